"""Maurer–Pontil: concentration for independent variables."""

from collections.abc import Iterator

import numpy as np

from ..formulas import Array, Values
from .cases import LEVELS, SIMULATED_LEVELS, Case, Context, Instances, Simulation, check, column
from .models import Count, Table, Uniform, functions, random_table, uniform_mean, uniform_products

LIBRARY = "WeakInteractions"


def _thresholds(values: Array, mean: float) -> Array:
    """Deviations just short of ones that occur, where a tail is largest for its bound."""
    deviations = np.unique(np.abs(values - mean))
    deviations = deviations[deviations > 1e-9]
    picks = np.geomspace(1, len(deviations), 12).astype(int) - 1
    return column(0.9999 * deviations[np.unique(picks)])


def _exact(function: Table | Count, **extra: Array | float) -> Case:
    model = function.model
    values = {"f": function.values, "t": _thresholds(function.values, model.mean), "δ": LEVELS}
    if "δ" in extra:
        del values["t"]
    return Case(model.label, {**model.inputs(), **values, **extra}, function.weights)


def simulated(statistic: Uniform) -> Simulation:
    model = statistic.model
    levels = {"t": column([2, 5]) * np.sqrt(model.variance), "δ": SIMULATED_LEVELS}
    return Simulation(
        model.label, {**model.inputs(), **levels}, model.n, lambda x: {"f": statistic.value(x)}
    )


def _tails(context: Context, **extra: Array) -> Instances:
    yield from (_exact(function, **extra) for function in functions(context))
    yield simulated(uniform_mean(100))
    yield simulated(uniform_products(100))


@check(LIBRARY, "McDiarmid", "Inequality4", bound=["t"])
def tail_at_a_threshold(context: Context) -> Instances:
    return _tails(context)


@check(LIBRARY, "Bernstein", "BernsteinSharp", bound=["δ"])
def tail_at_a_level(context: Context) -> Instances:
    return _tails(context, δ=LEVELS)


@check(LIBRARY, "Inequality4Fails", bound=["t"])
def printed_inequality_4(_: Context) -> Instances:
    function = Count("the sum", lambda k: k, 5, 0.1)
    values = {**function.model.inputs(), "f": function.values, "t": 2.49}
    yield Case(function.label, values, function.weights)


@check(LIBRARY, "EfronSteinSharp", bound=["J"])
def efron_stein(context: Context) -> Instances:
    for function in functions(context):
        yield Case(function.label, function.model.inputs())


def _self_bounding(context: Context) -> Iterator[Table | Count]:
    for n, p in [(30, 0.5), (2000, 0.002), (20000, 0.002), (100_000, 0.01)]:
        yield Count("the sum", lambda k: k, n, p)
    yield Count("the root of the sum", np.sqrt, 200, 0.2)
    for _ in context.repeats(8):
        table = random_table(context.rng, identical=False)
        scaled = (table.table - table.values.min()) / table.model.first
        yield Table(table.label, scaled, table.laws)


def _self_bounding_instances(context: Context, **levels: Array) -> Instances:
    for function in _self_bounding(context):
        squares, largest = function.drops()
        least_a = np.max(squares / np.where(squares > 0, function.values, 1))
        case = _exact(function, a=least_a, b=largest.max(), **levels)
        drops = {"sum drop f": squares, "drop f": largest, "neg f": -function.values}
        yield Case(
            case.label, {**case.values, **drops, "integral f'": -function.model.mean}, case.weights
        )

    n = 60
    mean = uniform_mean(n)
    simulation = simulated(mean)

    def outcomes(x: Array) -> Values:
        drops = {"sum drop f": np.einsum("ij,ij->i", x, x) / n**2, "drop f": x.max(axis=1) / n}
        return {"f": mean.value(x), "neg f": -mean.value(x), **drops}

    values = {**simulation.values, "a": 1 / n, "b": 1 / n, "integral f'": -1 / 2}
    yield Simulation(simulation.label, values, n, outcomes)


@check(LIBRARY, "Theorem8", bound=["t"])
def self_bounding_tails(context: Context) -> Instances:
    return _self_bounding_instances(context)


@check(LIBRARY, "Corollary9Sharp", bound=["δ"])
def self_bounding_roots(context: Context) -> Instances:
    return _self_bounding_instances(context, δ=LEVELS)
