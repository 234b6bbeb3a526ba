"""Maurer–Pontil: normal approximation."""

from itertools import product
from math import comb

import numpy as np
from scipy.special import ndtr, ndtri

from ..formulas import Array, Values, evaluate
from .cases import LEVELS, SIMULATED_LEVELS, Case, Context, Instances, Simulation, check, column
from .models import Count, Table, functions, random_table

LIBRARY = "WeakInteractions"


def distance_to_normal(values: Array, weights: Array) -> float:
    """The Wasserstein distance from a standardized finite law to the standard normal law."""
    order = np.argsort(values)
    atoms, weights = values[order] - weights @ values, weights[order]
    atoms = atoms / np.sqrt(weights @ atoms**2)
    # The monotone coupling sends each atom to the normal quantiles between `low` and `high`.
    edges = ndtri(np.clip(np.concatenate([[0], np.cumsum(weights[:-1]), [1]]), 0, 1))
    low, high = edges[:-1], edges[1:]

    def primitive(z: Array) -> Array:
        return np.asarray(atoms * ndtr(z) + np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi))

    return float(
        np.sum(2 * primitive(np.clip(atoms, low, high)) - primitive(low) - primitive(high))
    )


def _inputs(function: Table | Count) -> Values:
    """With the best test function, shifted to have mean 0 under the normal law."""
    distance = distance_to_normal(function.values, function.weights)
    return {**function.model.inputs(), "integral h f": distance, "integral h": 0}


@check(LIBRARY, "Theorem3", "Theorem3Sharp")
def distance(context: Context) -> Instances:
    return (Case(function.label, _inputs(function)) for function in functions(context))


@check(LIBRARY, "Corollary4")
def rate(context: Context) -> Instances:
    p = column([0.5, 0.6, 1])
    for function in functions(context):
        largest = np.sqrt(function.model.variance) * function.model.n**p
        yield Case(function.label, {**_inputs(function), "p": p, "C": largest})


@check(LIBRARY, "Theorem6", bound=["a"])
def certificate(context: Context) -> Instances:
    for function in functions(context, identical=True):
        samples = function.samples()
        values = {**_inputs(function), **samples.inputs(), "δ": LEVELS}
        yield Case(function.label, values, samples.weights)
    n, p = 150, 0.4

    def outcomes(x: Array) -> Values:
        below = np.count_nonzero(x < p, axis=1)
        return {"estimator f": below * (n + 1 - below) / (n + 1)}

    values = {**_inputs(Count("the sum", lambda k: k, n, p)), "δ": SIMULATED_LEVELS}
    yield Simulation(f"the number of {n} uniforms below {p}", values, n + 1, outcomes)


def _chatterjee_inputs(context: Context, function: Table) -> Values:
    table, weights, n = function.table, function.weights, function.table.ndim
    points = np.indices(table.shape).reshape(n, -1)
    x, other = points[:, :, None], points[:, None, :]

    def difference(j: int, replaced: tuple[bool, ...]) -> Array:
        base = [other[k] if replaced[k] else x[k] for k in range(n)]
        return np.asarray(table[tuple(base)] - table[(*base[:j], other[j], *base[j + 1 :])])

    none = (False,) * n
    total = sum(
        difference(j, none) * difference(j, subset) / (comb(n, sum(subset)) * (n - sum(subset)))
        for subset in product([False, True], repeat=n)
        for j in range(n)
        if not subset[j]
    )
    integrand = context.statement.definition("t")
    t = evaluate(integrand, dict.fromkeys(integrand.symbols, total)) @ weights
    cubes = sum(weights @ np.abs(difference(j, none)) ** 3 @ weights for j in range(n))
    return {
        "sd f P": np.sqrt(function.model.variance),
        "sd t P": np.sqrt(weights @ (t - weights @ t) ** 2),
        "sum integral P": cubes,
        "integral P h": distance_to_normal(function.values, weights),
        "integral h": 0,
    }


@check(LIBRARY, "Theorem10")
def chatterjee(context: Context) -> Instances:
    coins = [
        Table(f"one Bernoulli({p})", np.arange(2.0), [np.array([1 - p, p])]) for p in (0.5, 0.1)
    ]
    for function in coins + [
        random_table(context.rng, identical=False) for _ in context.repeats(30)
    ]:
        yield Case(function.label, _chatterjee_inputs(context, function))
