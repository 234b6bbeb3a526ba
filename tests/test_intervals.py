"""The fast intervals against slow ones, computed straight from the Lean statements."""

import json
from itertools import permutations, product

import numpy as np
import pytest
from astropy.stats import jackknife_stats
from conftest import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.stats import kendalltau

import pyharness as ph
from pyharness.formulas import evaluate, statement
from pyharness.sanity.models import largest_differences
from pyharness.stats.concordance import concordance_sums

BOUNDS = (-1, 2)
PRIOR = np.array([0.2, 3])


def pairs(kernel):
    return lambda x: np.mean([kernel(y, z) for y, z in permutations(x, 2)])


def bump(y, z):
    return np.exp(-((y - z) ** 2)) + np.sin(y + z)


def wave(t):
    return np.cos(4 * t)


def trapezoid(x):
    ranks = (np.arange(len(x)) + 0.5) / len(x)
    return np.average(np.sort(x), weights=np.interp(ranks, [0.1, 0.3, 0.7, 0.9], [0, 1, 1, 0]))


def free_energy(beta):
    return lambda x: np.logaddexp.reduce(np.log(PRIOR) - beta * x.mean(axis=0))


# The statistic, its definition, and its number of columns.
STATISTICS = {
    "mean": ("mean", np.mean, 1),
    "variance": ("variance", lambda x: np.var(x, ddof=1), 1),
    "gini": ("gini_mean_difference", pairs(lambda y, z: abs(y - z)), 1),
    "kendall": ("kendall_tau", pairs(lambda y, z: np.sign(y - z).prod()), 2),
    "u": (ph.UStatistic(bump, 3), pairs(bump), 1),
    "v": (ph.VStatistic(bump, 3), lambda x: bump(x[:, None], x).mean(), 1),
    "l": (
        ph.LStatistic(wave),
        lambda x: np.mean(wave(np.arange(1, len(x) + 1) / len(x)) * np.sort(x)),
        1,
    ),
    "trimmed": (ph.SmoothTrimmedMean(0.1, 0.2), trapezoid, 1),
    "warm": (ph.FreeEnergy(0.3, PRIOR), free_energy(0.3), 2),
    "cold": (ph.FreeEnergy(3000, PRIOR), free_energy(3000), 2),
}


def bounds_of(name):
    return None if name == "kendall" else BOUNDS


def slow_estimator(f, x):
    total = 0
    for j, i in permutations(range(len(x)), 2):
        replaced = x.copy()
        replaced[i] = x[j]
        total += (f(np.delete(x, j, 0)) - f(np.delete(replaced, j, 0))) ** 2
    return total / (2 * len(x))


def interactions(statistic, n):
    statistic = ph.stats.NAMED.get(statistic, statistic)
    variables = {"n": n, "lo": BOUNDS[0], "hi": BOUNDS[1], **statistic.variables(n)}
    return statistic.interactions(variables)


def radius(target, **values):
    return float(evaluate(statement(f"WeakInteractions.{target}").comparisons[-1].args[1], values))


@pytest.mark.parametrize("name", STATISTICS)
@settings(max_examples=25)
@given(data=st.data())
def test_the_closed_forms_agree_with_the_definitions(name, data):
    statistic, f, columns = STATISTICS[name]
    shape = (data.draw(st.integers(3, 7)), *[2] * (columns - 1))
    x = data.draw(arrays(float, shape, elements=st.floats(*BOUNDS) | st.integers(*BOUNDS)))
    result = ph.confidence_interval(x, statistic, bounds=bounds_of(name))
    centre = np.mean([f(np.delete(x, j, 0)) for j in range(len(x))])
    assert result.estimate == pytest.approx(centre, abs=1e-9)
    assert result.standard_error == pytest.approx(np.sqrt(slow_estimator(f, x)), abs=1e-9)


@pytest.mark.parametrize("name", STATISTICS)
def test_the_radius_is_that_of_the_general_theorem(name):
    statistic, _, columns = STATISTICS[name]
    x = np.random.default_rng(0).beta(8, 8, (3000, columns)).squeeze() * 3 - 1
    result = ph.confidence_interval(x, statistic, bounds=bounds_of(name), confidence_level=0.9)
    values = {"n": 2999, "δ": 0.1, "estimator f": result.standard_error**2}
    expected = radius("ConfidenceInterval", **values, **interactions(statistic, 2999))
    low, high = result.confidence_interval
    if name != "cold":
        assert (result.estimate - low, high - result.estimate) == pytest.approx(
            (expected, expected)
        )
    assert low < result.estimate < high


@pytest.mark.parametrize("name", STATISTICS)
def test_the_constants_bound_the_differences(name):
    statistic, f, columns = STATISTICS[name]
    points = list(product([-1, 0.3, 2], repeat=columns))
    table = [f(np.array(x).squeeze()) for x in product(points, repeat=3)]
    first, second = largest_differences(np.reshape(table, (len(points),) * 3))
    constants = interactions(statistic, 3)
    assert 3 * first <= constants["a"] + 1e-9
    assert 9 * second <= constants["b"] + 1e-9


@pytest.mark.parametrize("name", ["mean", "variance", "trimmed", "v"])
def test_the_estimator_is_a_rescaled_outside_jackknife(name):
    statistic, f, _ = STATISTICS[name]
    x = np.random.default_rng(1).uniform(*BOUNDS, 300)
    result = ph.confidence_interval(x, statistic, bounds=BOUNDS)
    assert result.standard_error == pytest.approx(jackknife_stats(x, f)[2] * np.sqrt(300 / 299))


@given(st.integers(2, 140), st.integers(1, 100), st.integers(0, 1000))
def test_concordance_with_ties(rows, levels, seed):
    x = np.random.default_rng(seed).integers(0, levels, (rows, 2))
    slow = np.sign(x[:, None] - x).prod(axis=2).sum(axis=1)
    assert sorted(concordance_sums(*x.T)) == sorted(slow)


def test_kendall_agrees_with_scipy_without_ties_and_keeps_large_integers_apart():
    rng = np.random.default_rng(2)
    x = rng.permutation(70_000)
    y = x + rng.normal(0, 30_000, len(x))
    result = ph.confidence_interval((x + 2**62, y), "kendall_tau")
    assert result.estimate == pytest.approx(kendalltau(x, y).statistic)


@pytest.mark.parametrize("name", ["mean", "variance", "gini", "trimmed"])
def test_an_offset_changes_nothing(name):
    x = np.random.default_rng(3).integers(0, 1025, 50_000) / 1024
    near, far = (
        ph.confidence_interval(x + offset, STATISTICS[name][0], bounds=(offset, offset + 1))
        for offset in (0, 1e9)
    )
    shift = 1e9 * (name in ("mean", "trimmed"))
    assert far.standard_error == pytest.approx(near.standard_error, rel=1e-9)
    assert far.estimate - shift == pytest.approx(near.estimate, abs=1e-6 if shift else 1e-12)


@pytest.mark.parametrize("name", STATISTICS)
def test_constant_data_give_a_positive_width(name):
    statistic, _, columns = STATISTICS[name]
    result = ph.confidence_interval(
        np.ones((500, columns)).squeeze(), statistic, bounds=bounds_of(name)
    )
    low, high = result.confidence_interval
    assert low <= result.estimate <= high
    assert low < high


@pytest.mark.parametrize(
    ("name", "limits"),
    [
        ("mean", BOUNDS),
        ("variance", (0, 9 / 4)),
        ("gini", (0, 3 / 2)),
        ("kendall", (-1, 1)),
        ("trimmed", BOUNDS),
    ],
)
def test_a_trivial_interval_is_the_range_of_the_parameter_and_says_so(name, limits):
    statistic, _, columns = STATISTICS[name]
    x = np.column_stack([[-1, 2, 2]] * columns)
    result = ph.confidence_interval(x, statistic, bounds=bounds_of(name), confidence_level=0.999)
    assert result.confidence_interval == pytest.approx(limits)
    assert not result.informative
    assert "no better than" in str(result)


def test_each_named_theorem_is_recorded_as_proved():
    recorded = json.loads((ROOT / "verified.json").read_text())["targets"]
    for name, (statistic, _, columns) in STATISTICS.items():
        x = np.ones((5, columns)).squeeze()
        theorem = ph.confidence_interval(x, statistic, bounds=bounds_of(name)).theorem
        module, _, short = theorem.rpartition(".Solution.")
        assert recorded[f"{module}.Claims.{short[0].upper()}{short[1:]}"] == "proved"


class TestCustomStatistic:
    x = np.random.default_rng(4).random(40)

    def test_a_symmetric_function_costs_one_evaluation_a_row(self, capsys):
        custom = ph.confidence_interval(self.x, ph.CustomStatistic(np.mean, 1, 0, symmetric=True))
        named = ph.confidence_interval(self.x, "mean", bounds=(0, 1))
        assert custom.confidence_interval == pytest.approx(named.confidence_interval)
        assert custom.theorem == "WeakInteractions.Solution.confidenceInterval"
        assert "40 times on 39 rows" in capsys.readouterr().err

    def test_any_other_is_centred_on_the_first_rows(self):
        def f(x):
            return np.mean(x * np.linspace(0, 1, len(x)))

        result = ph.confidence_interval(self.x, ph.CustomStatistic(f, 1, 0, progress=False))
        values = {"n": 39, "δ": 0.05, "a": 1, "b": 0, "estimator f": slow_estimator(f, self.x)}
        assert result.estimate == f(self.x[:-1])
        assert result.confidence_interval.high == pytest.approx(
            f(self.x[:-1]) + radius("TwoSidedInterval", **values)
        )

    @pytest.mark.parametrize(
        ("statistic", "message"),
        [
            (ph.CustomStatistic(np.mean, 0.5, 0), "effect of one row"),
            (ph.CustomStatistic(np.max, 1, 1, symmetric=True), "contradict"),
            (ph.CustomStatistic(np.var, 1, 0.1), "interaction of two rows"),
            (ph.CustomStatistic(lambda x: x[0] / 39, 1, 0, symmetric=True), "reordering"),
            (ph.CustomStatistic(lambda x: np.nan, 1, 0), "one finite number"),
            (ph.CustomStatistic(lambda x: 1 / 0, 1, 0, max_evaluations=100), "1,600 evaluations"),
            (ph.UStatistic(np.subtract, 2), "asymmetry"),
            (ph.UStatistic(np.add, 0.5), "an oscillation"),
            (ph.UStatistic(np.multiply, 1, 0.1), "mixed oscillation"),
            (ph.UStatistic(np.add, 1, limits=(0, 1)), "limits"),
            (ph.VStatistic(lambda y, z: 1.0, 1), "must broadcast"),
        ],
    )
    def test_a_contradicted_declaration_is_refused(self, statistic, message):
        with pytest.raises(ValueError, match=message):
            ph.confidence_interval(self.x, statistic)

    def test_a_function_that_sorts_in_place_harms_nothing(self):
        def sorting(x):
            x.sort()
            return x.mean()

        before = self.x.copy()
        result = ph.confidence_interval(self.x, ph.CustomStatistic(sorting, 1, 0, symmetric=True))
        assert result.estimate == pytest.approx(before.mean())
        assert (self.x == before).all()


def test_a_kernel_of_rows_across_blocks():
    x = np.random.default_rng(5).integers(0, 9, (700, 2))
    kernel = ph.UStatistic(lambda y, z: np.sign(y - z).prod(axis=-1), 2, limits=(-1, 1))
    general, named = (ph.confidence_interval(x, s) for s in (kernel, "kendall_tau"))
    assert general.confidence_interval == pytest.approx(named.confidence_interval)
