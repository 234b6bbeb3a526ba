"""Every target has a check, and the checks can fail."""

import json
import tracemalloc
from copy import copy
from dataclasses import replace

import numpy as np
import pytest
from conftest import ROOT, pyharness
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.stats import binomtest, norm, wasserstein_distance

from pyharness import sanity
from pyharness.formulas import Statement, load, parse_export, short_name, statement
from pyharness.lean.export import export_statements
from pyharness.lean.process import run
from pyharness.sanity import concentration, models, monte_carlo, normal, robustness, variants
from pyharness.sanity.cases import CHECKS, LEVELS, Case
from pyharness.sanity.exact import Judged


def edited(name, old, new):
    original = statement(name)
    text = json.dumps(original.exported)
    assert json.dumps(old) in text
    return Statement(original.name, json.loads(text.replace(json.dumps(old), json.dumps(new))))


@pytest.mark.parametrize("target", load())
def test_each_target_has_its_expected_verdict_and_rejects_a_wrong_variant(target):
    result = sanity.run_check(statement(target))
    assert result.problems == []
    assert result.verdict == ("refuted" if target.endswith("Fails") else "holds")


def test_the_checks_are_those_of_the_recorded_targets():
    recorded = json.loads((ROOT / "verified.json").read_text())["targets"]
    assert set(map(short_name, recorded)) == set(load()) == set(CHECKS)


def test_a_target_without_a_check_fails():
    new = replace(statement("WeakInteractions.McDiarmid"), name="WeakInteractions.Challenge.New")
    assert sanity.run_check(new).problems == ["it has no check"]


def test_hypotheses_that_are_never_met_fail():
    positive = ["lt", ["num", 0], ["var", "n"]]
    never = edited("WeakInteractions.McDiarmid", positive, ["lt", ["var", "n"], ["num", 0]])
    assert "no exact case met the hypotheses" in sanity.run_check(never).problems


@pytest.mark.parametrize(
    ("target", "old", "new"),
    [
        ("WeakInteractions.EfronSteinSharp", 16, 33),
        ("WeakInteractions.McDiarmid", ["neg", ["num", 2]], ["neg", ["num", 2.1]]),
        ("WeakInteractions.VStatistic", 4, 3),
        ("WeakInteractions.VarianceInterval", ["sub", ["var", "hi"], ["var", "lo"]], ["num", 0.99]),
        ("TierneyMH.BarkerComparison", 2, 1.9),
        ("TierneyMH.FiniteSumsNotOrdered", 77, 76),
    ],
)
def test_a_slightly_wrong_constant_is_caught(target, old, new):
    old, new = (x if isinstance(x, list) else ["num", x] for x in (old, new))
    result = sanity.run_check(edited(target, old, new))
    assert result.verdict == "refuted"
    assert not result.passed


def test_a_constant_changed_in_lean_changes_the_verdict(checkout, tmp_path):
    source = (ROOT / "XuMannorRobust/Challenge.lean").read_text()
    changed = source.replace("Theorem1With.{u, v} (1 / 2)", "Theorem1With.{u, v} (9 / 20)")
    assert changed != source
    (tmp_path / "Changed.lean").write_text(changed)
    compile_it = ("-R", tmp_path, "-o", tmp_path / "Changed.olean", tmp_path / "Changed.lean")
    assert run(checkout.tool("lean", *compile_it)).code == 0
    project = copy(checkout)
    project.search_path = [*checkout.search_path, tmp_path]
    names = [f"XuMannorRobust.Challenge.{name}" for name in ("Theorem1", "Theorem1Sharp")]
    statements = parse_export(export_statements(project, ["Changed"], names))
    assert [sanity.run_check(s).verdict for s in statements.values()] == ["holds", "refuted"]


@st.composite
def tables(draw):
    n, points = draw(st.integers(1, 3)), draw(st.integers(2, 3))
    table = draw(arrays(float, (points,) * n, elements=st.integers(-5, 5)))
    law = draw(arrays(float, points, elements=st.integers(1, 50)))
    return models.Table("drawn", table, [law / law.sum()] * n)


@settings(max_examples=40)
@given(tables())
def test_the_bounds_hold_for_drawn_functions(table):
    if not table.model.first:
        table = models.Table("drawn", table.table + np.indices(table.table.shape)[0], table.laws)
    samples, inputs = table.samples(), {**table.model.inputs(), "δ": LEVELS}
    independent = Case("", {**inputs, "f": table.values, "t": LEVELS * 3}, table.weights)
    identical = Case("", {**inputs, **samples.inputs()}, samples.weights)
    for case, names in [
        (independent, ["McDiarmid", "EfronSteinSharp", "BernsteinSharp", "Inequality4"]),
        (identical, ["Theorem1Sharp", "Corollary2", "Theorem5Sharp", "TwoSidedInterval"]),
    ]:
        for name in names:
            judged = Judged(statement(f"WeakInteractions.{name}"), case)
            assert judged.met.all()
            assert judged.holds.all()


@given(arrays(float, 5, elements=st.integers(-9, 9)), st.floats(0.05, 0.95))
def test_counts_agree_with_the_full_enumeration(g, p):
    count = models.Count("g", lambda k: g[k.astype(int)], 4, p)
    table = models.Table("g", g[np.indices((2,) * 4).sum(axis=0)], [np.array([1 - p, p])] * 4)
    assert count.model.inputs() == pytest.approx(table.model.inputs())
    for name in ("of_first_rows", "estimator", "leave_one_out_mean"):
        first, second = (
            s.weights @ getattr(s, name) ** 2 for s in (count.samples(), table.samples())
        )
        assert first == pytest.approx(second)


def test_the_closed_forms_for_uniform_variables():
    x = np.random.default_rng(0).random((400_000, 5))
    for statistic in (models.uniform_mean(4), models.uniform_products(4)):
        values, model = statistic.value(x[:, :4]), statistic.model
        estimator = statistic.sample_inputs(x)["estimator f"]
        assert [values.mean(), values.var(), estimator.mean()] == pytest.approx(
            [model.mean, model.variance, model.efron_stein], rel=0.01
        )


def test_the_distance_to_the_normal_law_agrees_with_scipy():
    grid = norm.ppf((np.arange(200_000) + 0.5) / 200_000)
    expected = wasserstein_distance([-0.5, 2], grid, [0.8, 0.2])
    assert normal.distance_to_normal(np.array([3.0, 8]), np.array([0.8, 0.2])) == pytest.approx(
        expected, rel=1e-4
    )


def test_quantile_and_truncated_mean_of_ten_equal_atoms():
    cdf = np.arange(1, 11) / 10
    assert robustness.quantile(cdf, np.array(0.63)) == 6
    assert robustness.truncated_mean(cdf, np.array(0.63)) == pytest.approx(0.1 * 15 + 0.03 * 6)


def test_the_confidence_limit_inverts_the_exact_binomial_test():
    limit = monte_carlo.lower_confidence_limit(np.array(130), 1000, 1e-8)
    assert binomtest(130, 1000, float(limit), "greater").pvalue == pytest.approx(1e-8)


def test_memory_does_not_grow_with_the_trials():
    claim = statement("WeakInteractions.McDiarmid")
    variant = variants.all_bounds(claim, frozenset("t"))
    simulation = concentration.simulated(models.uniform_mean(100))
    peaks = []
    for trials in (20_000, 400_000):
        tracemalloc.start()
        monte_carlo.simulate(claim, variant, simulation, np.random.default_rng(0), trials, 1e-6)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


def test_a_thorough_run_does_not_depend_on_the_workers():
    statements = sanity.select(["McDiarmid", "Proposition5"])
    alone, together = (list(sanity.run(statements, 3, thorough=True, workers=w)) for w in (1, 2))
    assert alone == together
    assert all(result.passed for result in alone)


def test_the_command(tmp_path):
    done = pyharness("sanity", "Inequality4Fails", "Theorem1Sharp", "--seed", 7, "--plot", tmp_path)
    assert done.returncode == 0
    assert "the witness is the sum of 5 Bernoulli(0.1)" in done.stdout
    assert "3 of 3 verdicts are as expected" in done.stdout
    assert len(list(tmp_path.glob("*.png"))) == 3
    [row] = json.loads(pyharness("sanity", "Jackknife", "--json").stdout)
    assert row["rejected"] == ["without symmetry"]
    assert row["replay"] == "pyharness sanity WeakInteractions.Jackknife --seed 0"
    unknown = pyharness("sanity", "Theorem99")
    assert unknown.returncode == 2
    assert "no target is called 'Theorem99'" in unknown.stderr
