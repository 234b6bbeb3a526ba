"""The interval corollaries, with the centres and estimators that `pyharness.stats` computes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..formulas import Array, Values
from ..stats import NAMED, FreeEnergy, LStatistic, UStatistic, VStatistic
from ..stats.statistic import Statistic
from .cases import LEVELS, SIMULATED_LEVELS, Case, Context, Instances, Simulation, check
from .models import binomial_law

_BOUNDS = (0.0, 1.0)
_β = 2.0


@dataclass(frozen=True)
class _TwoPoints:
    """A statistic on data that take two values, so that the count of the second is sufficient."""

    statistic: Statistic[Any]
    points: Array
    of_count: Callable[[Array, int], Array]
    """The statistic of `n` rows, of which `k` take the second value, from its definition."""


def _unequal_pairs(k: Array, n: int) -> Array:
    return np.asarray(2 * k * (n - k) / (n * (n - 1)))


_BITS = np.arange(2.0)
_STATISTICS: Mapping[str, _TwoPoints] = {
    "MeanInterval": _TwoPoints(NAMED["mean"], _BITS, lambda k, n: k / n),
    "VarianceInterval": _TwoPoints(NAMED["variance"], _BITS, lambda k, n: _unequal_pairs(k, n) / 2),
    "GiniInterval": _TwoPoints(NAMED["gini_mean_difference"], _BITS, _unequal_pairs),
    "KendallInterval": _TwoPoints(NAMED["kendall_tau"], np.outer(_BITS, [1, 1]), _unequal_pairs),
    "UStatisticInterval": _TwoPoints(
        UStatistic(np.maximum, 1, 1), _BITS, lambda k, n: 1 - (n - k) * (n - k - 1) / (n * (n - 1))
    ),
    "VStatisticInterval": _TwoPoints(
        VStatistic(np.multiply, 1, 1), _BITS, lambda k, n: (k / n) ** 2
    ),
    "LStatisticInterval": _TwoPoints(
        LStatistic(lambda t: t), _BITS, lambda k, n: k * (2 * n - k + 1) / (2 * n**2)
    ),
    "FreeEnergyInterval": _TwoPoints(
        FreeEnergy(_β, [1, 0.01]),
        np.array([[0.0, 1], [1, 0]]),
        lambda k, n: np.log(np.exp(-_β * k / n) + 0.01 * np.exp(-_β * (n - k) / n)),
    ),
}


def _assumed(example: _TwoPoints, n: int) -> Values:
    """The inputs of the hypotheses on the kernel, the weights or the losses."""
    statistic = example.statistic
    if isinstance(statistic, UStatistic | VStatistic):
        y, y2, z, z2 = example.points[np.indices((2,) * 4).reshape(4, -1)]
        pairs = [(y, z), (z, y), (y2, z), (y, z2), (y2, z2)]
        return {"κ" + "'" * k: statistic.kernel(*pair) for k, pair in enumerate(pairs)}
    if isinstance(statistic, LStatistic):
        weights, ranks = statistic.weights(n), np.arange(n)
        return {"w": weights[:-1], "w'": weights[1:], "val": ranks[1:], "val'": ranks[:-1]}
    if isinstance(statistic, FreeEnergy):
        return {"ρ": statistic.prior, "l": example.points.ravel()}
    return {}


def _fixed(context: Context, example: _TwoPoints, n: int, p: float) -> Values:
    counts, weights = binomial_law(n, p)
    variables = example.statistic.variables(n)
    parameter = context.statement.comparisons[-1].args[0].args[0].args[1]
    return {
        "n": n,
        "lo": _BOUNDS[0],
        "hi": _BOUNDS[1],
        "K": 2,
        **variables,
        **_assumed(example, n),
        parameter.label: weights @ example.of_count(counts, n),
    }


def _random(context: Context, example: _TwoPoints, n: int, counts: Array) -> dict[str, Array]:
    """The centre and the estimator for `n + 1` rows, at each of `counts`."""
    summaries = []
    for k in counts:
        rows, _ = example.statistic.read(np.repeat(example.points, [n + 1 - k, k], axis=0), _BOUNDS)
        summaries.append(example.statistic.summarize(rows, _BOUNDS))
    error, radius = context.statement.comparisons[-1].args
    estimator = next(name for name in radius.symbols if name.startswith("estimator"))
    return {
        error.args[0].args[0].label: np.array([summary.centre for summary in summaries]),
        estimator: np.array([summary.estimator for summary in summaries]),
    }


@check("WeakInteractions", *_STATISTICS, bound=["δ"])
def coverage(context: Context) -> Instances:
    example = _STATISTICS[context.statement.name.split(".")[-1]]
    large = 600 if isinstance(example.statistic, UStatistic | VStatistic) else 6000
    for n, p in [(2, 0.5), (30, 0.1), (200, 0.5), (600, 0.15), (large, 0.8)]:
        counts, weights = binomial_law(n + 1, p)
        values = {
            **_fixed(context, example, n, p),
            **_random(context, example, n, counts),
            "δ": LEVELS,
        }
        yield Case(f"{n + 1} rows on two points, p = {p}", values, weights)

    n, p = 150, 0.3
    by_count = _random(context, example, n, np.arange(n + 2))

    def outcomes(x: Array) -> Values:
        counts = np.count_nonzero(x < p, axis=1)
        return {name: values[counts] for name, values in by_count.items()}

    values = {**_fixed(context, example, n, p), "δ": SIMULATED_LEVELS}
    yield Simulation(f"{n + 1} uniforms, cut at {p}", values, n + 1, outcomes)
