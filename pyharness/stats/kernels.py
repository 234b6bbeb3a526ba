"""U- and V-statistics of order 2."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from ..formulas import Array
from .data import BadRowError, Bounds, as_bounds, real
from .statistic import Declared, Summary, jackknife

BLOCK = 256
MAX_ROWS = 1_000_000


def from_row_sums(sums: Array) -> tuple[float, float]:
    """The U-statistic and its variance estimator, from each row's sum against the others."""
    n = len(sums) - 1
    mean, squares = jackknife(sums)
    return mean / n, squares / (n * (n - 1) / 2) ** 2


class _KernelStatistic(Declared):
    declared = "a symmetric kernel with the declared oscillations"

    def __init__(
        self,
        kernel: Callable[[Array, Array], ArrayLike],
        oscillation: float,
        mixed_oscillation: float | None = None,
        *,
        limits: Bounds | None = None,
    ) -> None:
        self.kernel = kernel
        self.oscillation = real("oscillation", oscillation)
        mixed = 2 * self.oscillation if mixed_oscillation is None else mixed_oscillation
        self.mixed_oscillation = real("mixed_oscillation", mixed)
        self.limits = as_bounds(limits, required=False)

    def variables(self, n: int) -> Mapping[str, float]:
        return {"ω₁": self.oscillation, "ω₂": self.mixed_oscillation}

    def _block(self, left: Array, right: Array) -> Array:
        try:
            block = np.asarray(self.kernel(left[:, None], right[None]), float)
        except TypeError as error:
            error.add_note("The kernel is called on arrays and must broadcast, as NumPy's do.")
            raise
        if block.shape != (len(left), len(right)):
            raise ValueError(
                f"the kernel must broadcast: for arguments of shapes {left[:, None].shape} and "
                f"{right[None].shape} it gave {block.shape}, not {(len(left), len(right))}"
            )
        return block

    def _test_declaration(self, rows: Array, bounds: Bounds) -> None:
        probes = self.probes(rows, bounds)
        block = self._block(probes, probes)
        if not np.isfinite(block).all():
            y, z = probes[np.argwhere(~np.isfinite(block))[0]]
            raise ValueError(f"the kernel is not finite at ({y}, {z})")
        size, (low, high) = np.abs(block).max(), self.limits
        self.require("the asymmetry of the kernel", block - block.T, 0, size)
        self.require("an oscillation", np.ptp(block, axis=0), self.oscillation, size)
        mixed = np.ptp(block[:, None] - block, axis=2)
        self.require("a mixed oscillation", mixed, self.mixed_oscillation, size)
        self.require("its excess over its limits", block - np.clip(block, low, high), 0, size)

    def _sums(self, rows: Array, bounds: Bounds) -> tuple[Array, Array]:
        """Each row's sum against the others, and the kernel on the diagonal."""
        if len(rows) > MAX_ROWS:
            raise ValueError(f"a general kernel takes at most {MAX_ROWS} rows; got {len(rows)}")
        self._test_declaration(rows, bounds)
        sums, diagonal, ones = np.zeros(len(rows)), np.empty(len(rows)), np.ones(BLOCK)
        blocks = [slice(start, start + BLOCK) for start in range(0, len(rows), BLOCK)]
        for index, left in enumerate(blocks):
            for right in blocks[index:]:
                block = self._block(rows[left], rows[right])
                sums[left] += block @ ones[: block.shape[1]]
                if right is left:
                    diagonal[left] = block.diagonal()
                else:
                    sums[right] += ones @ block
        if not np.isfinite(sums).all():
            raise BadRowError(int(np.argmin(np.isfinite(sums))), "makes the kernel not finite")
        means = sums / len(rows)
        self.require("a mean oscillation", np.ptp(means), self.oscillation, np.abs(means).max())
        return sums - diagonal, diagonal


class UStatistic(_KernelStatistic):
    """The average of a symmetric kernel over pairs of distinct rows.

    Parameters
    ----------
    kernel : callable
        `kernel(y, z)` for arrays of rows that broadcast against each other. The columns of a row,
        if it has several, are the last axis. It is evaluated in blocks, N² / 2 times in all.
    oscillation : float
        A bound on `|κ(y, z) - κ(y', z)|`, for all rows that could occur.
    mixed_oscillation : float, optional
        A bound on `|κ(y, z) - κ(y', z) - κ(y, z') + κ(y', z')|`. Twice `oscillation` is always one.
    limits : (float, float), optional
        The range of the kernel, to which the interval is cut.
    """

    target = "UStatisticInterval"
    estimand = "the mean of the kernel at two independent rows"

    def summarize(self, rows: Array, bounds: Bounds) -> Summary:
        sums, _ = self._sums(rows, bounds)
        return Summary(*from_row_sums(sums), self.variables(len(rows) - 1), self.limits)


class VStatistic(_KernelStatistic):
    """The average of a symmetric kernel over all pairs of rows. See `UStatistic`."""

    target = "VStatisticInterval"
    estimand = "the expected V-statistic of {n} rows"

    def summarize(self, rows: Array, bounds: Bounds) -> Summary:
        sums, diagonal = self._sums(rows, bounds)
        n = len(rows) - 1
        removed, squares = jackknife(2 * sums + diagonal)
        centre = float(sums.sum() + diagonal.sum() - removed) / n**2
        return Summary(centre, squares / n**4, self.variables(n), self.limits)
