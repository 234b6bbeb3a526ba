"""Xu–Mannor: generalization, quantiles and weak robustness.

The sample space has no atoms, and the algorithms see the counts of its cells, so that an
enumeration of the counts is exact. Each algorithm is the worst that its hypotheses allow.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, product

import numpy as np
from scipy.stats import binom, multinomial

from ..formulas import Array, Values
from .cases import (
    LEVELS,
    SIMULATED_LEVELS,
    Case,
    Context,
    Instances,
    Simulation,
    Wrong,
    check,
    column,
)
from .models import binomial_law

LIBRARY = "XuMannorRobust"
Algorithm = Callable[[Array, Array], Values]
"""Maps the counts of the cells, one row an outcome, and their probabilities to random inputs."""


def count_law(n: int, p: Array) -> tuple[Array, Array]:
    """Every way for `n` draws to fall into cells with probabilities `p`, and its probability."""
    if len(p) == 2:
        first, weights = binomial_law(n, p[0])
        return np.column_stack([first, n - first]), weights
    bars = np.array(list(combinations(range(n + len(p) - 1), len(p) - 1)))
    counts = np.diff(bars, axis=1, prepend=-1, append=n + len(p) - 1) - 1
    return counts, multinomial.pmf(counts, n, p)


def _equal_cell_counts(x: Array, cells: int) -> Array:
    below = [(x < edge / cells).sum(axis=1, dtype=np.int16) for edge in range(1, cells)]
    return np.diff(below, axis=0, prepend=0, append=x.shape[1]).T


def _instances(context: Context, algorithm: Algorithm, fixed: Values) -> Instances:
    laws = [(n, np.array([p, 1 - p])) for n, p in [(1, 0.5), (30, 0.5), (60, 0.1), (2000, 0.5)]]
    laws += [(25, np.full(3, 1 / 3)), (4, np.full(8, 1 / 8))]
    laws += [(12, context.rng.dirichlet(np.ones(3))) for _ in context.repeats(3)]
    for n, p in laws:
        counts, weights = count_law(n, p)
        levels = {"δ": LEVELS, "t": column(np.geomspace(0.5 / np.sqrt(n), 0.5, len(LEVELS)))}
        values = {**fixed, "n": n, "K": len(p), **levels, **algorithm(counts, p)}
        yield Case(f"{n} draws into cells of probability {p.round(3)}", values, weights)
    for n, cells in [(150, 2), (150, 5)]:
        levels = {"δ": SIMULATED_LEVELS, "t": column([0.3, 0.45]) * np.sqrt(cells / 6)}

        def outcomes(x: Array, cells: int = cells) -> Values:
            return algorithm(_equal_cell_counts(x, cells), np.full(cells, 1 / cells))

        values = {**fixed, "n": n, "K": cells, **levels}
        yield Simulation(f"{n} uniforms in {cells} equal cells", values, n, outcomes)


def _loss(largest: float, epsilon: float) -> Values:
    """A loss with values from 0 to `largest`, which varies by `epsilon` inside a good cell."""
    return {"M": largest, "l": [0, largest], "ε": epsilon, "l A": 0, "l A'": epsilon}


def _shortfall(counts: Array, p: Array) -> Array:
    return np.asarray(np.maximum(p - counts / counts[0].sum(), 0))


@check(LIBRARY, "BretagnolleHuberCarol", bound=["t"])
def deviation(context: Context) -> Instances:
    def total(counts: Array, p: Array) -> Values:
        return {"sum frequency real": np.abs(counts / counts[0].sum() - p).sum(axis=1)}

    return _instances(context, total, {})


@check(LIBRARY, "Theorem1", "Theorem1Sharp", "Theorem1Occupied", bound=["δ"])
def generalization(context: Context) -> Instances:
    largest, epsilon = 3.0, 0.01

    def algorithm(counts: Array, p: Array) -> Values:
        """The loss is high on cells that the sample underweights, and lower at sample points."""
        gap = epsilon + (largest - epsilon) * _shortfall(counts, p).sum(axis=1)
        return {"gap l A": gap, "ncard ofPred Exists": np.count_nonzero(counts, axis=1)}

    return _instances(context, algorithm, _loss(largest, epsilon))


def _good(counts: Array, bad: Array) -> Values:
    good = counts.sum(axis=1) - bad
    return {"good": good, "card": good}


@check(LIBRARY, "Theorem4Sharp", bound=["δ"])
def pseudo_robustness(context: Context) -> Instances:
    def all_good(counts: Array, p: Array) -> Values:
        gap = 0.01 + 0.99 * _shortfall(counts, p).sum(axis=1)
        return {"gap l A": gap, **_good(counts, 0 * counts[:, 0])}

    def memorize_first_cell(counts: Array, p: Array) -> Values:
        """The loss is also high on the first cell, but 0 at its sample points, which are bad."""
        some_good = counts[:, 1:].any(axis=1)
        gap = some_good * (p[0] + _shortfall(counts, p)[:, 1:].sum(axis=1))
        return {"gap l A": gap, **_good(counts, some_good * counts[:, 0])}

    yield from _instances(context, all_good, _loss(1, 0.01))
    yield from _instances(context, memorize_first_cell, _loss(1, 0))


def quantile(cdf: Array, level: Array) -> Array:
    """The lower quantile of a law on 0, 1, 2, ..., whose distribution function is the last axis."""
    return np.asarray(sum(cdf[..., k] < level - 1e-12 for k in range(cdf.shape[-1] - 1)), float)


def truncated_mean(cdf: Array, level: Array) -> Array:
    """What the lowest `level` of the mass of the same law contributes to its mean."""
    return np.asarray(sum(np.maximum(level - cdf[..., k], 0) for k in range(cdf.shape[-1] - 1)))


@check(LIBRARY, "Theorem5", "Theorem5Sharp", bound=["δ"])
def quantiles(context: Context) -> Instances:
    def algorithm(counts: Array, p: Array, *, bad: int) -> Values:
        """The loss is 0 on the first half of the cells and 1 on the rest."""
        half, n = len(p) // 2, counts[0].sum()
        test = np.array([p[:half].sum(), 1])
        train = np.column_stack([counts[:, :half].sum(axis=1) / n, np.ones(len(counts))])
        return {
            "quantile test": lambda level: quantile(test, level),
            "quantile train": lambda level: quantile(train, level),
            "truncatedMean test": lambda level: truncated_mean(test, level),
            "truncatedMean train": lambda level: truncated_mean(train, level),
            **_good(counts, np.full(len(counts), min(bad, n - 1))),
        }

    for level, bad in [(0.5, 0), (0.500001, 0), (0.6, 2)]:
        fixed = {**_loss(1, 0), "β": level}
        yield from _instances(context, partial(algorithm, bad=bad), fixed)


def _limit_cases(coverage: Callable[[int], float]) -> Iterator[Case]:
    """Coin tosses, a periodic training sequence, and limits read off at a large `n`."""
    n, negligible = 6_000_000, 0.005
    methods: dict[str, Callable[[float], tuple[float, float]]] = {
        "a constant loss": lambda _: (0.5, 0.5),
        "the loss z": lambda _: (0, 1),
        "the majority vote": lambda ones: (1, 0) if ones > 0.5 else (0, 1),
        "the mean with squared loss": lambda ones: (ones**2, (1 - ones) ** 2),
    }
    for (name, method), p, ones in product(methods.items(), [1 / 3, 1 / 2], [1 / 3, 1 / 2, 1]):
        at_zero, at_one = method(ones)
        slope = at_one - at_zero
        # The least tolerance that a set of test samples of the wanted probability meets.
        counts = np.arange(*binom.interval(1 - 1e-12, n, p))
        errors = np.abs(slope * (counts / n - ones))
        order = np.argsort(errors)
        covered = np.cumsum(binom.pmf(counts, n, p)[order]) >= coverage(n)
        tolerance = errors[order][covered][0] if coverage(n) else 0
        values = {
            **_loss(1, 0),
            "Generalizes l A": abs(slope * (p - ones)) < negligible,
            "IsWeaklyRobust l A": tolerance < negligible,
        }
        yield Case(f"{name}, p = {p:.2f}, a share {ones:.2f} of ones in training", values)


@check(LIBRARY, "Theorem8")
def weak_robustness(_: Context) -> Instances:
    yield from _limit_cases(lambda n: 1 - 1 / n)
    yield Wrong("sets of any probability", list(_limit_cases(lambda _: 0)))
