"""Files as people save them give the clean file's numbers, or a message."""

import json
from dataclasses import asdict

import pandas as pd
import pytest
from conftest import pyharness

from pyharness import confidence_interval
from pyharness.stats.files import read_columns

X, Y = [0.5, 1.25, 3, 0], [4, 2, 2, 1]
CLEAN = "x,y\n0.5,4\n1.25,2\n3,2\n0,1\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN.upper(),
        "X\n" + CLEAN,
        "X,x\n4,0.5\n2,1.25\n2,3\n1,0\n",
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",,\n"),
        "\n\n" + CLEAN.replace("\n", "\n\n") + "\n",
        CLEAN.replace("3,2\n", ",\n  \n3,2\n"),
        "Survey results,\n,\n" + CLEAN,
        "Survey, wave 2\n" + CLEAN,
        'x,y\n0.5,"1 High Street,\nTown, County"\n1.25,\n3,\n0,\n',
        "sep=;\n" + CLEAN.replace(",", ";"),
        '"a\nnote","x","y"\n"one, two;\nthree","0,5",4\n,"1,25",2\n,3,2\né,0,1\n',
        "price, net;x;y\n1,0;0.5;4\n2;1.25;2\n3;3;2\n4;0;1\n",
        "x\n0.5\n1.25\n3\n0\n\n\n",
    ],
)
def test_the_same_numbers(text):
    assert read_columns(text.encode(), ["x"]).values[0].tolist() == X


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x\n1\n\n2\n", "row 3 of column 'x' is missing"),
        ("x\r\n\r\n1\r\n2\r\n", "row 2 of column 'x' is missing"),
        ('x\n1\n2\n""\n', "row 4 of column 'x' is missing"),
        ("x,y\n1,1\n\n,2\n", "row 4 of column 'x' is missing"),
        ("x,y\n1,1\nNA,2\n", "row 3 of column 'x' holds 'NA'"),
        ("x,y\n50%,1\n", "not a plain number"),
        ("x;y\n1,234;1\n5;1\n", "',' is ambiguous"),
        ("x;y\n1.234;1\n5;1\n", r"'\.' is ambiguous"),
        ("x;y\n1,5;1\n2.5;1\n", "the decimal mark is a comma"),
        ('x,y\n0.5,1\n"1,138.41",1\n', "row 3 .* has a thousands separator"),
        ("x\n1,5\n2,5\n", "pass --decimal ,"),
        ("x,y\n1,1\n1,5,2\n", "Row #3: Expected 2 columns, got 3"),
        ('x,y\n1,a\n2,"b\n3,c\n4,d\n', "quotation mark on line 3"),
        ('x,y\n1,"\n2,b\n3,"\n4,d\n', "quotation mark on line 2"),
        pytest.param('x,y\n1,"\n' + "2,b\n" * 50_000, "quotation mark on line 2", id="long cell"),
        ("x\ntrue\nmaybe\n", "row 3 .* neither true nor false"),
        ("a,b,c,x\r1,p,q,1\r,,Total,1\r,,Count,1\r", "labelled 'Total'"),
        ("x,x\n1,2\n", "2 columns are called 'x'"),
        ("a;b\n1;2\n", "no column 'x'. The columns are 'a', 'b'"),
        ("a,b\nx,2\n3,4\n", "no column 'x'"),
        ("name,x\na,1\nb,2\nTotal,3\n", "labelled 'Total'"),
        ("x,y\n", "no rows"),
        ("", "empty"),
    ],
)
def test_a_message_and_never_another_number(text, message):
    with pytest.raises(ValueError, match=message):
        read_columns(text.encode(), ["x"])


def test_the_options_settle_what_is_ambiguous():
    assert read_columns(b"x\n1,234\n", ["x"], decimal=",").values[0].tolist() == [1.234]
    with pytest.raises(ValueError, match="--encoding"):
        read_columns(CLEAN.encode("utf-16"), ["x"])
    assert read_columns(CLEAN.encode("utf-16"), ["x"], encoding="utf-16").values[0].tolist() == X


def test_truth_values_are_ones_and_zeros():
    assert read_columns(b"x\nTRUE\nFalse\ntrue\n", ["x"]).values[0].tolist() == [1, 0, 1]


def test_large_integers_stay_distinct():
    [column] = read_columns(f"x\n{2**60}\n{2**60 + 1}\n".encode(), ["x"]).values
    assert column.tolist() == [2**60, 2**60 + 1]


def test_parquet():
    table = pd.DataFrame({"x": X, "gap": pd.array([1, None, 1, 1]), "text": list("abcd")})
    content = table.to_parquet()
    assert read_columns(content, ["x"]).values[0].tolist() == X
    for name, message in [("gap", "row 2 .* missing"), ("text", "not numbers"), ("z", "no column")]:
        with pytest.raises(ValueError, match=message):
            read_columns(content, [name])


@pytest.mark.parametrize("statistic", ["mean", "variance", "gini_mean_difference", "kendall_tau"])
def test_the_command_gives_the_result_of_the_function(statistic, tmp_path):
    path = tmp_path / "résumé [1] *.dat"
    path.write_text(CLEAN)
    if statistic == "kendall_tau":
        options, expected = ["x", "y"], confidence_interval((X, Y), statistic)
    else:
        options = ["x", "--bounds", "-1e1", "5"]
        expected = confidence_interval(X, statistic, bounds=(-10, 5))
    options = ["--statistic", statistic, "--column", *options]
    fields = {**asdict(expected), "confidence_interval": expected.confidence_interval._asdict()}
    assert json.loads(pyharness("interval", path, "--json", *options).stdout) == fields
    assert pyharness("interval", "-", *options, input=CLEAN).stdout == f"{expected}\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-", "--bounds", 0, 2], "standard input: row 5 holds 3.0, which is outside"),
        (["-"], "bounds is required"),
        (["absent.csv", "--bounds", 0, 2], "No such file"),
        (["-", "--column", "y"], "takes 1 --column"),
    ],
)
def test_the_command_names_the_cause(arguments, message):
    options = ["--column", "x", "--statistic", "mean"]
    done = pyharness("interval", *arguments, *options, input="\n" + CLEAN)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
