"""Xu–Mannor: covers and the Lasso."""

from itertools import combinations, product

import numpy as np
from scipy.spatial.distance import cdist

from ..formulas import Array, Values, evaluate
from .cases import LEVELS, SIMULATED_LEVELS, Case, Context, Instances, Simulation, Wrong, check
from .robustness import LIBRARY, count_law

_COVERING_NUMBER = "coveringNumber"


def covering_number(distances: Array, radius: Array | float) -> int:
    """The fewest closed balls about points of a finite space that cover it."""
    inside = distances <= radius * (1 + 1e-12)
    return next(
        size
        for size in range(1, len(inside) + 1)
        if any(inside[list(c)].any(axis=0).all() for c in combinations(range(len(inside)), size))
    )


def _robustness(context: Context, distances: Array, losses: Array, values: Values) -> Values:
    """The inputs of `IsRobustOn`, for the best of all partitions into as many cells as it allows.

    The samples are the single points. Row `i` of `losses` is the loss learned from point `i`.
    """
    values = {**values, _COVERING_NUMBER: lambda radius: covering_number(distances, radius)}
    cells = int(evaluate(context.statement.arguments("IsRobustOn")["K"], values))
    labels = np.array(list(product(range(cells), repeat=len(losses))))
    changes = np.abs(losses - np.diag(losses)[:, None]) * (labels[:, :, None] == labels[:, None])
    allowed = evaluate(context.statement.comparisons[-1].args[1], values)
    best = changes[np.argmin((changes.max(axis=2) / (allowed + 1e-12)).max(axis=1))]
    points, partners = np.arange(len(losses)), best.argmax(axis=1)
    partners = np.where(best.any(axis=1), partners, points)
    left, right = (node.label for node in context.statement.comparisons[-1].args[0].args[0].args)
    pair = {left: np.diag(losses), right: losses[points, partners]}
    partition = {"Pairwise onFun Disjoint": True, "Eq iUnion": True}
    return {**values, **pair, **partition, "dist": distances[points, partners]}


@check(LIBRARY, "Theorem6")
def cover_to_partition(context: Context) -> Instances:
    lines = [np.arange(3.0)] + [context.rng.uniform(0, 4, 5) for _ in context.repeats(20)]
    for line in lines:
        distances = np.abs(np.subtract.outer(line, line))
        losses = distances * context.rng.uniform(0.5, 1, distances.shape)
        values = {"γ": 2, "ε": (losses * (distances <= 2)).max(axis=1)}
        yield Case(f"the points {line.round(2)}", _robustness(context, distances, losses, values))


def _objective(x: Array, y: Array, c: float, w: Array) -> Array:
    return np.asarray(np.mean((y - w @ x.T) ** 2, axis=-1) + c * np.abs(w).sum(axis=-1))


def solve_lasso(x: Array, y: Array, c: float) -> Array:
    """The best of the stationary points, one for each pattern of signs."""
    candidates = []
    for signs in map(np.array, product([-1, 0, 1], repeat=x.shape[1])):
        active = x * np.abs(signs)
        target = active.T @ y - len(y) * c * signs / 2
        candidates.append(np.linalg.lstsq(active.T @ active, target)[0])
    return min(map(np.asarray, candidates), key=lambda w: float(_objective(x, y, c, w)))


@check(LIBRARY, "LassoExists")
def existence(context: Context) -> Instances:
    def case(x: Array, y: Array, c: float) -> Case:
        w = solve_lasso(x, y, c)
        rivals = w + context.rng.normal(size=(600, len(w))) * np.geomspace(1e-4, 1e4, 600)[:, None]
        unbeaten = _objective(x, y, c, w) <= _objective(x, y, c, rivals).min() + 1e-12
        return Case(f"{len(y)} points, {len(w)} features", {"c": c, "IsLassoSolution": unbeaten})

    for _ in context.repeats(30):
        n, m = context.rng.integers(1, 4, 2)
        yield case(
            context.rng.normal(size=(n, m)), context.rng.normal(size=n), context.rng.random()
        )
    yield Wrong("a negative penalty", [case(np.zeros((1, 1)), np.ones(1), -1)])


@check(LIBRARY, "Example6", "Example6Sharp")
def lasso_robustness(context: Context) -> Instances:
    # From the point (y, c / y) the Lasso learns w = y² / 2c, the most that it can.
    c, γ = 0.5, 0.01
    sets = [np.array([3, c / 3]) + np.outer([0, γ / 2, γ], [1, -1])]
    sets += [1 + context.rng.normal(size=(5, 3)) * γ / 2 for _ in context.repeats(10)]
    for points in sets:
        y, x = points[:, 0], points[:, 1:]
        losses = np.array([np.abs(y - x @ solve_lasso(x[[i]], y[[i]], c)) for i in range(len(y))])
        values = {"c": c, "γ": γ, "meanSquare": y**2}
        inputs = _robustness(context, cdist(points, points, "chebyshev"), losses, values)
        yield Case(f"{len(y)} points near {points[0].round(2)}", inputs)


def _worst_penalty(mean_square: Array, mean_error: Array) -> Values:
    """If y = x, the Lasso shrinks the slope to w, and the gap is (1 - w) `mean_error`."""
    penalties = np.geomspace(0.01, 100, 9)[:, None]
    gaps = np.minimum(1, penalties / np.maximum(2 * mean_square, 1e-300)) * np.abs(mean_error)
    worst = np.argmax(gaps / (1 + mean_square / penalties), axis=0)
    gap = np.take_along_axis(gaps, worst[None], 0)[0]
    return {"c": penalties[worst, 0], "meanSquare": mean_square, "gap absoluteError": gap}


@check(LIBRARY, "LassoGeneralization", bound=["δ"])
def lasso_generalization(_: Context) -> Instances:
    fixed = {"ρ": 1, "norm": 1, "coe": 1}
    for n, p in [(20, 0.5), (200, 0.1), (2000, 0.5)]:
        counts, weights = count_law(n, np.array([p, 1 - p]))
        share = counts[:, 0] / n
        cover = {"γ": 1e-4, _COVERING_NUMBER: lambda r: covering_number(1 - np.eye(2), r)}
        values = {**fixed, **cover, "n": n, "δ": LEVELS, **_worst_penalty(share, share - p)}
        yield Case(f"{n} draws of y = x ~ Bernoulli({p})", values, weights)

    def outcomes(x: Array) -> Values:
        return _worst_penalty(np.einsum("ij,ij->i", x, x) / x.shape[1], x.mean(axis=1) - 1 / 2)

    cover = {"γ": 0.1, _COVERING_NUMBER: lambda radius: np.ceil(1 / (2 * radius))}
    values = {**fixed, **cover, "n": 200, "δ": SIMULATED_LEVELS}
    yield Simulation("200 draws of y = x, uniform on [0, 1]", values, 200, outcomes)
