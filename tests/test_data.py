"""No interval without its guarantee."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

import pyharness as ph

VALUES = [0, 100, 127, 3, 90, 127] * 50


@pytest.mark.parametrize("statistic", ["mean", "variance", "gini_mean_difference"])
@pytest.mark.parametrize(
    "data",
    [
        *(
            np.array(VALUES, dtype)
            for dtype in (np.int8, np.uint8, np.uint64, np.float16, np.longdouble)
        ),
        np.ma.array(VALUES),
        tuple(VALUES),
        [Decimal(value) for value in VALUES],
        pd.Series(VALUES, index=VALUES),
        pd.Series(VALUES, dtype="Int8"),
        pd.Series(VALUES, dtype="int64[pyarrow]"),
        pd.DataFrame({"x": VALUES}),
    ],
)
def test_every_container_and_dtype_gives_the_same_result(data, statistic):
    expected = ph.confidence_interval(np.array(VALUES, float), statistic, bounds=(-128, 127))
    assert ph.confidence_interval(data, statistic, bounds=np.int8([-128, 127])) == expected


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([0, 1, np.nan, 9], r"row 2 .* is missing"),
        ([0, 9, np.nan], r"row 1 .* holds 9.0, which is outside the bounds \[0.0, 1.0\]"),
        ([0, 1, 0, -np.inf], r"row 3 .* not finite"),
        (np.ma.array([0, 1, 0], mask=[0, 1, 0]), r"row 1 .* is masked"),
        ([0, None, 1], r"row 1 .* holds None"),
        ([0, 1, "0.5"], r"row 2 .* holds '0.5'"),
        ([0, 1j], r"row 1 .* not a real number"),
        (pd.Series([0, 1, None], dtype="Int64"), "row 2"),
        (pd.Series([True, None], dtype="boolean"), "row 1"),
        (pd.Series(pd.to_datetime(["2020-01-01"] * 3)), "not a number"),
        ([[0], [1], [0, 1]], r"row 2 .* has the shape \(2,\)"),
        (np.zeros((5, 2)), r"one column is needed, but row 0 has the shape \(2,\)"),
        ([], "at least 2 rows are needed; got 0"),
        ([1], "at least 2 rows"),
        (iter([0, 1]), "must be a list"),
    ],
)
def test_bad_data_are_named(data, message):
    with pytest.raises(ValueError, match=message):
        ph.confidence_interval(data, "mean", bounds=(0, 1))


@pytest.mark.parametrize(
    ("statistic", "options", "message"),
    [
        ("mean", {}, "bounds is required"),
        (ph.SmoothTrimmedMean(), {}, "bounds is required"),
        ("mean", {"bounds": (1, 0)}, "low < high"),
        ("mean", {"bounds": (0, np.nan)}, "low < high"),
        ("mean", {"bounds": (0, np.inf)}, "must be finite"),
        ("variance", {"bounds": (0, 1e200)}, "must be finite"),
        ("mean", {"bounds": "01"}, "two numbers"),
        ("mean", {"bounds": (0, 1), "confidence_level": 95}, "below 1"),
        ("variance", {"bounds": (0, 1)}, "at least 3 rows"),
        ("median", {}, "must be one of"),
        (np.mean, {}, "CustomStatistic"),
        ("kendall_tau", {}, "two columns"),
        ("kendall_tau", {"bounds": (0, 1)}, "takes no bounds"),
        (ph.FreeEnergy(1), {"bounds": (0, 1)}, "a column for each model"),
        (ph.LStatistic(lambda t: t * np.nan), {"bounds": (0, 1)}, "not finite"),
    ],
)
def test_bad_arguments_are_named(statistic, options, message):
    with pytest.raises(ValueError, match=message):
        ph.confidence_interval([0, 1], statistic, **options)


def test_the_first_bad_row_of_either_column_is_named():
    table = pd.DataFrame({"x": [1, 2, 3, np.nan], "y": [1, np.inf, 3, 4]})
    for data in (table, table.to_numpy(), (table.x, table.y)):
        with pytest.raises(ValueError, match="row 1 "):
            ph.confidence_interval(data, "kendall_tau")
    with pytest.raises(ValueError, match=r"row 3 .* one column but not"):
        ph.confidence_interval(([1, 2, 3], [1, 2, 3, 4]), "kendall_tau")


def test_a_list_of_masked_rows_keeps_its_masks():
    rows = list(np.ma.masked_greater([[0, 1], [1, 0], [2, 0]], 1))
    with pytest.raises(ValueError, match=r"row 2 .* is masked"):
        ph.confidence_interval(rows, "kendall_tau")


@pytest.mark.parametrize("shape", [(50,), (50, 1)])
def test_a_declaration_is_tested_at_the_bounds(shape):
    statistic = ph.CustomStatistic(np.mean, 0.001, 0, symmetric=True)
    with pytest.raises(ValueError, match="contradict"):
        ph.confidence_interval(np.zeros(shape), statistic, bounds=(0, 1))


def test_integers_that_would_be_rounded_are_refused():
    for data in ([(2**60 + i, i / 7) for i in range(9)], (np.arange(9, dtype=object) + 2**60,) * 2):
        with pytest.raises(ValueError, match=r"row 1 .* subtract an offset"):
            ph.confidence_interval(data, "kendall_tau")
    with pytest.raises(ValueError, match=r"row 0 .* subtract an offset"):
        ph.confidence_interval(np.arange(9) + 2**60, "variance", bounds=(2**60, 2**60 + 2**10))


@pytest.mark.parametrize("statistic", [*list(ph.stats.NAMED)[:3], ph.SmoothTrimmedMean()])
def test_the_data_are_left_alone(statistic):
    data = np.array(VALUES, float)
    ph.confidence_interval(data, statistic, bounds=(0, 127))
    assert data.tolist() == VALUES
