"""L-statistics: weighted sums of order statistics."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from ..formulas import Array
from .data import Bounds, real
from .statistic import OfOneColumn, Summary, jackknife

MAX_ROWS = 100_000_000


class LStatistic(OfOneColumn):
    """The sum of `weight(i / n) / n` times the `i`-th smallest of `n` values.

    Parameters
    ----------
    weight : callable
        Maps an array of ranks in (0, 1] to their weights. The interval is valid for any weights,
        but it narrows with more rows only if they are continuous in the rank.
    """

    target = "LStatisticInterval"
    estimand = "the expected L-statistic of {n} rows"

    def __init__(self, weight: Callable[[Array], ArrayLike]) -> None:
        self.weight = weight

    def weights(self, n: int) -> Array:
        """The weights of `n` order statistics."""
        return np.broadcast_to(np.asarray(self.weight(np.arange(1.0, n + 1) / n), float) / n, n)

    def _weigh(self, n: int) -> tuple[Array, Mapping[str, float]]:
        if n > MAX_ROWS:
            raise ValueError(f"an L-statistic takes at most {MAX_ROWS} rows")
        weights = self.weights(n)
        largest = np.maximum(weights.max(), -weights.min())
        if not np.isfinite(largest):
            rank = np.argmin(np.isfinite(weights)) + 1
            raise ValueError(f"the weight of rank {rank} of {n} is not finite")
        steps = np.diff(weights)
        return weights, {"w₁": largest, "w₂": max(steps.max(initial=0), -steps.min(initial=0))}

    def variables(self, n: int) -> Mapping[str, float]:
        return self._weigh(n)[1]

    def summarize(self, rows: Array, bounds: Bounds) -> Summary:
        weights, variables = self._weigh(len(rows) - 1)
        ordered, total = np.sort(rows), weights.sum()
        least = ordered[0]
        ordered -= least
        without_least = least * total + np.einsum("i,i", weights, ordered[1:])
        # Leaving out rank j + 1 in place of rank j lowers the statistic by a weighted gap.
        gaps = np.diff(ordered)
        gaps *= weights
        np.cumsum(gaps, out=ordered[1:])
        lowered, squares = jackknife(ordered)
        # It is extreme where the lowest values sit at one bound and the rest at the other.
        heads = np.cumsum(weights, out=gaps) if weights.min() < 0 else np.array([total])
        low, high = bounds
        ends = [
            high * total - (high - low) * h for h in (heads.max(initial=0), heads.min(initial=0))
        ]
        return Summary(float(without_least - lowered), squares, variables, (ends[0], ends[1]))


class SmoothTrimmedMean(LStatistic):
    """A mean whose weights, which sum to 1, fall to 0 towards both ends.

    Parameters
    ----------
    trim : float
        The share of the rows at each end that has no weight.
    ramp : float
        The share next to it over which the weight rises linearly. A longer ramp narrows the
        interval.
    """

    estimand = "the expected smoothly trimmed mean of {n} rows"

    def __init__(self, trim: float = 0.05, ramp: float = 0.2) -> None:
        self.trim, self.ramp = real("trim", trim), real("ramp", ramp)
        if not (self.ramp > 0 and self.trim + self.ramp <= 0.5):
            raise ValueError(
                f"ramp must be positive and trim + ramp at most 0.5; got {trim}, {ramp}"
            )

    def weights(self, n: int) -> Array:
        lower = np.clip(np.arange(0.5, n / 2 + 0.25) - n * self.trim, 0, n * self.ramp)
        weights = np.concatenate([lower, lower[: n // 2][::-1]])
        if not (total := weights.sum()):
            raise ValueError(f"{n + 1} rows are too few to trim {self.trim} from each end")
        weights /= total
        return weights
