"""The standard deviation, the normality certificate, planning, and generalization."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Lasso

import pyharness as ph

COINS = np.arange(100_001) % 2


def test_the_interval_for_the_standard_deviation_of_a_mean():
    x = (np.arange(10_001) % 10 == 0) * 1
    result = ph.standard_deviation_interval(x, "mean", bounds=(0, 1))
    margin = np.sqrt(2 * np.log(2 / 0.05)) / 10_000
    assert result.confidence_interval == pytest.approx(
        (result.estimate - margin, result.estimate + margin)
    )
    assert result.confidence_interval.low < 0.3 / 100 < result.confidence_interval.high


def test_the_normality_certificate():
    result = ph.normality_certificate(COINS, "mean", bounds=(0, 1))
    assert result.distance == pytest.approx((16 + 32) / np.sqrt(100_000), rel=1e-3)
    assert result.informative
    for data in (COINS[:20], 0 * COINS, COINS * 1e-6):
        result = ph.normality_certificate(data * 1e-20, "mean", bounds=(0, 1e-20))
        assert result.distance == np.inf
        assert "no better than" in str(result)


@pytest.mark.parametrize("statistic", ["mean", ph.SmoothTrimmedMean()])
def test_the_rows_needed_are_the_fewest_that_suffice(statistic):
    rows = ph.rows_needed(statistic, 0.05, bounds=(0, 1))
    widths = [
        np.ptp(ph.confidence_interval(COINS[:size], statistic, bounds=(0, 1)).confidence_interval)
        for size in (rows, rows - 1)
    ]
    assert widths[0] <= 0.05 < widths[1]


def test_a_pilot_of_rare_events_needs_fewer_rows():
    rare = (np.arange(100_000) % 100 == 0) * 1
    rows = ph.rows_needed("mean", 0.005, bounds=(0, 1), pilot=rare[:2000])
    assert rows < ph.rows_needed("mean", 0.005, bounds=(0, 1)) / 10
    interval = ph.confidence_interval(rare[:rows], "mean", bounds=(0, 1)).confidence_interval
    assert np.ptp(interval) == pytest.approx(0.005, rel=0.01)
    with pytest.raises(ValueError, match="needs more than"):
        ph.rows_needed("mean", 1e-12, bounds=(0, 1))


@pytest.mark.parametrize(
    ("n_cells", "gap", "theorem"),
    [
        (100, 0.0601, "theorem1Sharp"),
        (10**6, 0.0795, "theorem1Occupied"),
        (None, 0.0795, "theorem1Occupied"),
    ],
)
def test_the_bound_from_cell_labels(n_cells, gap, theorem):
    labels = np.arange(10_000) % 100
    for cells in (labels, pd.Series(labels.astype(str)), np.column_stack(divmod(labels, 10))):
        result = ph.robustness_bound(cells, epsilon=0.1, max_loss=2, n_cells=n_cells)
        assert result.gap == pytest.approx(0.1 + 2 * gap, abs=2e-4)
        assert result.theorem == f"XuMannorRobust.Solution.{theorem}"


def test_bad_and_useless_cells():
    assert not ph.robustness_bound(range(50), epsilon=0, max_loss=1).informative
    for missing in (None, np.nan, pd.NA, (1, np.nan)):
        with pytest.raises(ValueError, match=r"row 1 .* has no label"):
            ph.robustness_bound(["a", missing], epsilon=0, max_loss=1)
    with pytest.raises(ValueError, match="n_cells"):
        ph.robustness_bound([1, 2, 3], epsilon=0, max_loss=1, n_cells=2)


@pytest.mark.parametrize(("features", "informative"), [(1, True), (30, False)])
def test_the_bound_for_a_fitted_lasso(features, informative):
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, (20_000, features))
    y = x[:, 0] / 2 + rng.uniform(-0.2, 0.2, len(x))
    coef = Lasso(alpha=0.05, fit_intercept=False, tol=1e-10).fit(x, y).coef_
    result = ph.lasso_bound(x, y, coef, penalty=0.1, bounds=(-1, 1))
    cuts = np.arange(1.0, 100)
    second = 2 / cuts + np.sqrt((cuts ** (features + 1) * np.log(2) + np.log(20)) / (2 * len(x)))
    assert result.gap == pytest.approx((1 + np.mean(y**2) / 0.2) * second.min())
    assert result.informative == informative
    with pytest.raises(ValueError, match="twice scikit-learn's alpha"):
        ph.lasso_bound(x, y, coef, penalty=0.05, bounds=(-1, 1))
