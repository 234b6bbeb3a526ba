"""Maurer–Pontil: the variance estimator and the empirical bounds."""

import numpy as np

from .cases import LEVELS, SIMULATED_LEVELS, Case, Context, Instances, Simulation, Wrong, check
from .models import (
    Model,
    Table,
    drops_of,
    functions,
    random_table,
    uniform_mean,
    uniform_products,
)

LIBRARY = "WeakInteractions"


@check(
    LIBRARY,
    "Theorem1",
    "Theorem1Sharp",
    "Corollary2",
    "Corollary2Lower",
    "Theorem5",
    "Theorem5Sharp",
    "ConfidenceInterval",
    "TwoSidedInterval",
    bound=["δ"],
)
def empirical_bounds(context: Context) -> Instances:
    for function in functions(context, identical=True):
        samples = function.samples()
        values = {**function.model.inputs(), **samples.inputs(), "δ": LEVELS}
        yield Case(function.label, values, samples.weights)
    for statistic in (uniform_mean(150), uniform_products(150)):
        model = statistic.model
        values = {**model.inputs(), "δ": SIMULATED_LEVELS}
        yield Simulation(model.label, values, model.n + 1, statistic.sample_inputs)


@check(LIBRARY, "Unbiased")
def unbiased(context: Context) -> Instances:
    for function in functions(context, identical=True):
        samples = function.samples()
        mean = {"integral estimator f": samples.weights @ samples.estimator, "δ": 0.5}
        yield Case(function.label, {**function.model.inputs(), **mean})


def _jackknife_case(table: Table) -> Case:
    values, estimator = table.leave_one_out()
    squares = ((values - values.mean(axis=0)) ** 2).sum(axis=0)
    inputs = {"estimator f": estimator, "sum f removeNth": squares}
    return Case(table.label, {**inputs, "IsSymmetric f": table.model.symmetric})


@check(LIBRARY, "Jackknife")
def jackknife(context: Context) -> Instances:
    for _ in context.repeats(20):
        yield _jackknife_case(random_table(context.rng, identical=True, symmetric=True))
    difference = Table("x₁ - x₂", np.subtract.outer([0.0, 1], [0.0, 1]), [np.full(2, 0.5)] * 2)
    yield Wrong("without symmetry", [_jackknife_case(difference)])


@check(LIBRARY, "EstimatorSelfBoundFails")
def printed_self_bound(_: Context) -> Instances:
    points = np.arange(4)
    label = "the high bit of x₁ plus the low bit of x₂, on four points"
    table = Table(label, np.add.outer(points // 2, points % 2) * 1.0, [np.full(4, 0.25)] * 2)
    estimator = table.leave_one_out()[1]
    squares = (drops_of(estimator.reshape(4, 4, 4)) ** 2).sum(axis=0)
    worst = np.argmax(squares - estimator)
    at_worst = {"estimator f": estimator[worst], "sum drop estimator": squares[worst]}
    yield Case(label, {**table.model.inputs(), **at_worst})


@check(LIBRARY, "Corollary2LowerFails", bound=["δ"])
def printed_lower_bound(_: Context) -> Instances:
    # The sign of a difference sees only the order of three observations, so the outcomes on four
    # points stand for all. Each takes an equal share of the probability of its number of ties.
    q = 100_000
    order = np.sign(np.subtract.outer(np.arange(4.0), np.arange(4.0)))
    small = Table("", order, [np.full(4, 0.25)] * 2)
    distinct = np.array([len(set(x)) for x in np.ndindex(4, 4, 4)])
    chance = np.array([0, 1, 3 * (q - 1), (q - 1) * (q - 2)]) / q**2
    weights = chance[distinct] / np.bincount(distinct)[distinct]
    estimator = small.leave_one_out()[1]
    label = f"sign(x₁ - x₂), uniform on {q} points"
    first, second = small.model.first, small.model.second
    model = Model(label, 2, first, second, 0, 1 - 1 / q, weights @ estimator, False)
    yield Case(label, {**model.inputs(), "estimator f": estimator, "δ": 0.9999}, weights)
