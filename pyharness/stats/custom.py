"""A user's own function, with declared weak interactions."""

import math
import sys
import time
from collections.abc import Callable, Iterator, Mapping

import numpy as np

from ..formulas import Array
from .data import Bounds, as_bounds, real
from .statistic import Declared, Summary, jackknife

_SPOT_CHECKS = 40
_REPORT_EVERY = 2.0


class CustomStatistic(Declared):
    """Any function of `n` rows. Given `N = n + 1` rows, the interval covers its expectation.

    Parameters
    ----------
    function : callable
        Maps an array of `n` rows to a number, computed in double precision.
    a, b : float
        Replacing one row changes the function by at most `a / n`, and replacing another changes
        that change by at most `b / n²`. Sampled differences that contradict this are refused, but
        passing that test proves nothing.
    symmetric : bool
        Whether the order of the rows is irrelevant. The cost is then N evaluations, not N², and the
        interval is narrower.
    limits : (float, float), optional
        The range of the function, to which the interval is cut.
    progress : bool
        Whether to state the cost, and report progress, on standard error.
    max_evaluations : int
        More than this is refused before any is made.
    """

    estimand = "the expected value of the function at {n} rows"

    def __init__(
        self,
        function: Callable[[Array], float],
        a: float,
        b: float,
        *,
        symmetric: bool = False,
        limits: Bounds | None = None,
        progress: bool = True,
        max_evaluations: int = 10_000_000,
    ) -> None:
        self.function, self.a, self.b = function, real("a", a), real("b", b)
        self.symmetric, self.progress, self.max_evaluations = symmetric, progress, max_evaluations
        self.limits = as_bounds(limits, required=False)
        self.target = "ConfidenceInterval" if symmetric else "TwoSidedInterval"
        self.declared = (
            f"a{' symmetric' * symmetric} function with ({a:g}, {b:g})-weak interactions"
        )

    def variables(self, n: int) -> Mapping[str, float]:
        return {"a": self.a, "b": self.b}

    def interactions(self, variables: Mapping[str, float]) -> dict[str, float]:
        return {"a": self.a, "b": self.b}

    def _at(self, rows: Array, *changes: tuple[int, Array]) -> float:
        rows = rows.copy()
        for index, row in changes:
            rows[index] = row
        value = self.function(rows)
        if np.ndim(value) or not math.isfinite(value):
            raise ValueError(f"the function must return one finite number; got {value!r}")
        if not self.limits[0] <= value <= self.limits[1]:
            raise ValueError(f"the function returned {value}, outside its limits {self.limits}")
        return float(value)

    def _test_declaration(self, rows: Array, bounds: Bounds) -> None:
        sample, n, probes = rows[:-1], len(rows) - 1, self.probes(rows, bounds)
        rng, whole = np.random.default_rng(0), self._at(sample)
        extremes = probes[np.argsort(probes.reshape(len(probes), -1)[:, 0])[[0, -1]]]
        for check in range(_SPOT_CHECKS):
            k, m = (0, n - 1) if check < 2 else rng.choice(n, 2, replace=n == 1)
            ys, zs = (extremes if check % 2 else rng.choice(probes, 2) for _ in range(2))
            corners = np.array([[self._at(sample, (m, z), (k, y)) for z in zs] for y in ys])
            size = np.abs(corners).max()
            for first in (np.diff(corners, axis=0), np.diff(corners, axis=1)):
                self.require("the effect of one row (a / n)", first, self.a / n, size)
            mixed = np.diff(np.diff(corners, axis=0))
            self.require("the interaction of two rows (b / n²)", mixed, self.b / n**2, size)
            if self.symmetric:
                change = self._at(rng.permutation(sample)) - whole
                # A sum in another order rounds differently, by far less than one row can matter.
                self.require("the effect of reordering", change, 1e-9 * self.a / n, 16 * size)

    def _indices(self, size: int, evaluations: int) -> Iterator[int]:
        reported = started = time.monotonic()
        for index in range(size):
            if self.progress and (now := time.monotonic()) > reported + _REPORT_EVERY and index:
                left, reported = (now - started) * (size / index - 1), now
                done = evaluations * index // size
                print(
                    f"{done:,} of {evaluations:,} evaluations, {left:.0f} s left", file=sys.stderr
                )
            yield index

    def summarize(self, rows: Array, bounds: Bounds) -> Summary:
        size, n = len(rows), len(rows) - 1
        evaluations = size if self.symmetric else size * size
        if evaluations > self.max_evaluations:
            raise ValueError(
                f"{size} rows need {evaluations:,} evaluations, above max_evaluations = "
                f"{self.max_evaluations:,}. Raise it, or declare the function symmetric if it is."
            )
        if self.progress:
            print(
                f"Evaluating the function {evaluations:,} times on {n:,} rows, after "
                f"{_SPOT_CHECKS} tests of its declaration",
                file=sys.stderr,
            )
        self._test_declaration(rows, bounds)
        values, squares = np.empty(size), 0.0
        for j in self._indices(size, evaluations):
            others = np.delete(rows, j, axis=0)
            values[j] = self._at(others)
            if not self.symmetric:
                changes = values[j] - np.array([self._at(others, (k, rows[j])) for k in range(n)])
                self.require("the effect of one row (a / n)", changes, self.a / n, abs(values[j]))
                squares += changes @ changes
        if not self.symmetric:
            return Summary(float(values[-1]), squares / (2 * size), self.variables(n), self.limits)
        self.require(
            "the effect of one row (a / n)", np.ptp(values), self.a / n, 16 * abs(values[0])
        )
        return Summary(*jackknife(values), self.variables(n), self.limits)
