"""Maurer–Pontil: the seminorms of the examples, by brute force on finite sets of points."""

from collections.abc import Callable
from itertools import combinations, product

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, log_softmax, logsumexp, softmax

from ..formulas import Array, Values
from .cases import Case, Context, Instances, check
from .models import largest_differences

LIBRARY = "WeakInteractions"


def _table(f: Callable[[Array], Array | float], points: Array, n: int) -> Array:
    """`f` at every sample of `n` of the points."""
    values = [f(np.array(sample)) for sample in product(points, repeat=n)]
    return np.array(values).reshape((len(points),) * n + np.shape(values[0]))


def _differences(context: Context, table: Array, which: int = 0) -> Values:
    """The largest differences of `table`, as the inputs of the `which`-th `SeminormsLE`."""
    uses = [node for node in context.statement.tree.walk() if node.label == "SeminormsLE"]
    names = [
        node.label for node in uses[which].walk() if node.op == "input" and "diff" in node.label
    ]
    return dict(zip(names, largest_differences(table), strict=True))


def _measurable(context: Context) -> Values:
    """Every function on a finite space is measurable."""
    return {name: True for name in context.statement.inputs if name.startswith("Measurable")}


@check(LIBRARY, "VStatistic", "UStatistic")
def kernel_statistics(context: Context) -> Instances:
    increasing = context.statement.name.endswith("UStatistic")
    for n, m, extremal in [(3, 1, True), (3, 2, True), (9, 2, True), (5, 3, True)] + [
        (4, 2, False)
    ] * (3 * context.effort):
        x = np.indices((2,) * n)
        tuples = list(combinations(range(n), m) if increasing else product(range(n), repeat=m))
        parity = (-1.0) ** np.indices((2,) * m).sum(axis=0)
        kernels = [parity if extremal else context.rng.uniform(-1, 1, parity.shape) for _ in tuples]
        table = np.mean(
            [k[tuple(x[list(j)])] for k, j in zip(kernels, tuples, strict=True)], axis=0
        )
        values = {"n": n, "m": m, "κ": np.abs(kernels).max(), **_differences(context, table)}
        yield Case(f"order {m}, n = {n}", values)


@check(LIBRARY, "Theorem11")
def l_statistics(context: Context) -> Instances:
    n = 3
    for index in context.repeats(8):
        points = np.concatenate([[0, 1], context.rng.random(2)])
        heights = np.arange(1.0, n + 1) if index == 0 else context.rng.normal(size=n)
        table = _table(np.sort, points, n) @ heights / n
        y, y2, z, z2, rest = np.indices((len(points),) * 5).reshape(5, -1)
        (low, high), (low2, high2) = (
            np.sort(points[[y, y2]], axis=0),
            np.sort(points[[z, z2]], axis=0),
        )
        first = table[y, z, rest] - table[y2, z, rest]
        values = {
            "n": n,
            "t": 1,
            "F": np.abs(heights).max(),
            "a": np.abs(heights).max(),
            "b": n * np.abs(np.diff(heights)).max(),
            **_measurable(context),
            "diff f": first,
            "diff diff f": first - table[y, z2, rest] + table[y2, z2, rest],
            "val": points[y],
            "val'": points[y2],
            "diam inter uIcc": np.maximum(np.minimum(high, high2) - np.maximum(low, low2), 0),
        }
        yield Case(f"piecewise linear weights {heights.round(2)}", values)


@check(LIBRARY, "Lemma7")
def chain_rule(context: Context) -> Instances:
    corners = np.add.outer([0, 1e-3], [0, 1e-3])
    tables = [corners, corners + np.pi / 2]
    tables += [
        context.rng.normal(size=(3, 3, 3)) / 10**k for k in range(3) for _ in context.repeats(5)
    ]
    for table in tables:
        first, second = largest_differences(table)
        values = {
            "n": table.ndim,
            "M": first,
            "J": table.ndim * second,
            **dict.fromkeys(["c₁", "c₂", "norm F'", "norm F''"], 1),
            **_differences(context, table),
            **_differences(context, np.sin(table), 1),
        }
        yield Case(f"the sine of a function on {table.size} points", values)


def _gibbs_case(context: Context, losses: Array, β: float, n: int, rest: int, truth: int) -> Case:
    """`losses` has a row for each model and a column for each point.

    Two arguments range over all points, and the others stay at the point `rest`. The law is a mass
    at the point `truth`. The prior makes the posterior nearly uniform.
    """
    log_prior = β * losses[:, rest, None, None]
    total = losses[:, :, None] + losses[:, None, :] + (n - 2) * losses[:, rest, None, None]
    posterior, reference = log_prior - β * total / n, log_prior - β * losses[:, truth, None, None]
    log_ratio = log_softmax(posterior, axis=0) - log_softmax(reference, axis=0)
    values = {
        "n": n,
        "β": β,
        "l": losses.ravel(),
        **_measurable(context),
        **_differences(context, logsumexp(posterior, axis=0)),
        **_differences(context, (softmax(posterior, axis=0) * log_ratio).sum(axis=0), 1),
    }
    return Case(f"{len(losses)} models, β = {β:.3g}, n = {n}", values)


@check(LIBRARY, "GibbsSharp")
def gibbs(context: Context) -> Instances:
    yield _gibbs_case(context, np.array([[0.0, 1]]), 1, 2, 0, 0)
    # Four models, whose losses are two independent bits, their sum modulo 2, and the complements.
    bits = np.array([[0.0, 1, 0, 1], [0, 0, 1, 1], [0, 1, 1, 0]]).T
    for β in (0.3, 3, 30):
        yield _gibbs_case(context, np.hstack([bits, 1 - bits]), β, 2000, 2, 5)
    for _ in context.repeats(20):
        yield _gibbs_case(context, context.rng.random((3, 3)), context.rng.uniform(0.1, 8), 3, 0, 1)


def _regularization_case(context: Context, lam: float, n: int, rest: float, scale: float) -> Case:
    """The loss `scale · log(1 + exp(-t))` on the line, with all but two arguments at `rest`."""

    def risk(x: Array, w: Array | float) -> Array:
        return np.asarray(scale * np.logaddexp(0, -np.multiply.outer(w, x)) @ shares)

    def fit(x: Array) -> float:
        reach = scale / lam
        return brentq(
            lambda w: 2 * lam * w - scale * shares @ (x * expit(-x * w)), -reach, reach, xtol=1e-15
        )

    def gap(pair: Array) -> float:
        x = np.append(pair, rest)
        w = fit(x)
        return float(scale * np.logaddexp(0, w) - risk(x, w))

    shares = np.array([1, 1, n - 2]) / n
    reach = scale / (4 * lam)
    t = np.linspace(-reach, reach, 201)
    slope = expit(-t)
    derivatives = scale * np.array(
        [slope, slope * (1 - slope), slope * (1 - slope) * (1 - 2 * slope)]
    )
    # The third derivative peaks between grid points, where it is `scale / (6 √3)`.
    bounds = np.abs(derivatives).max(axis=1) * [1, 1, 1.01]
    x = np.array([1, -1, rest])
    best = fit(x)
    rivals = best + np.array([-1, -0.01, 0.01, 1])
    values = {
        "n": n,
        "lam": lam,
        "k": np.repeat([1, 2, 3], len(t)),
        "t": np.tile(t, 3),
        "deriv l": -scale / 2,
        "iteratedDeriv l": derivatives.ravel(),
        "L": lambda k: bounds[k.astype(int) - 1],
        "sum l inner": n * risk(x, best),
        "norm g": abs(best),
        "sum l inner'": n * risk(x, rivals),
        "norm": np.abs(rivals),
        **_measurable(context),
        **_differences(context, _table(gap, np.array([-1, -0.4, 0.4, 1]), 2)),
    }
    return Case(f"the logistic loss, λ = {lam:.3g}, n = {n}", values)


@check(LIBRARY, "RegularizationSharp")
def regularization(context: Context) -> Instances:
    for n, rest in product([2, 50], [-1, 0, 1]):
        yield _regularization_case(context, 0.999, n, rest, 0.01)
    for _ in context.repeats(10):
        lam, rest, scale = context.rng.uniform([0.05, -1, 0.1], [1, 1, 3])
        yield _regularization_case(context, lam, 5, rest, scale)
