"""The cost of an interval beside one evaluation of its statistic, and beside the bootstrap."""

import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy import stats
from timing import compare, header, seconds, show

import pyharness as ph

rng = np.random.default_rng(0)


def gini(x: np.ndarray, axis: int = -1) -> Any:
    n = x.shape[axis]
    return np.sort(x, axis) @ np.arange(1.0 - n, n, 2) / (n * (n - 1) / 2)


def trimmed(x: np.ndarray) -> Any:
    return np.sort(x) @ ph.SmoothTrimmedMean().weights(len(x))


def interval(data: Any, statistic: Any) -> Callable[[], object]:
    bounds = None if statistic == "kendall_tau" else (0, 1)
    return partial(ph.confidence_interval, data, statistic, bounds=bounds)


def python(*arguments: str) -> Callable[[], object]:
    return partial(subprocess.run, [sys.executable, *arguments], check=True, capture_output=True)


def in_memory(rows: int, repeats: int) -> None:
    x = rng.random(rows)
    y = x + rng.random(rows)
    for name, statistic, other, reference in [
        ("Mean", "mean", "`np.var`", np.var),
        ("Variance", "variance", "`np.var`", np.var),
        ("Gini", "gini_mean_difference", "sort and dot", gini),
        ("Trimmed mean", ph.SmoothTrimmedMean(), "sort and dot", trimmed),
    ]:
        compare(
            f"{name}, {rows:,} rows", interval(x, statistic), other, partial(reference, x), repeats
        )
    for name, pair in [("Kendall", (x, y)), ("Kendall with ties", (x.round(1), y.round(1)))]:
        reference = partial(stats.kendalltau, *pair)
        compare(
            f"{name}, {rows:,} rows",
            interval(pair, "kendall_tau"),
            "`kendalltau`",
            reference,
            repeats,
        )


def command_line(rows: int) -> None:
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "data.csv")
        path.write_text("x,y\n" + "".join(f"{value:.6f},1\n" for value in rng.random(rows)))
        options = ["--column", "x", "--statistic", "mean", "--bounds", "0", "1"]
        reference = python("-c", f"import pandas; pandas.read_csv({str(path)!r}).x.mean()")
        ours = python("-m", "pyharness", "interval", str(path), *options)
        compare(f"The command, {rows:,} rows", ours, "a pandas script", reference, 2)


def memory(rows: int) -> None:
    x = rng.random(rows)
    peaks = []
    for statistic in ph.stats.NAMED:
        tracemalloc.start()
        interval((x, x[::-1]) if statistic == "kendall_tau" else x, statistic)()
        peaks.append(f"{statistic} {tracemalloc.get_traced_memory()[1] / rows:.0f}")
        tracemalloc.stop()
    print(f"\nPeak bytes a row at {rows:,} rows: {', '.join(peaks)}.")


if __name__ == "__main__":
    header()
    in_memory(100, 50)
    in_memory(1_100_000, 3)  # just above a power of two, which is the worst size for Kendall
    compare(
        "`import pyharness`",
        python("-c", "import pyharness"),
        "`import numpy`",
        python("-c", "import numpy"),
        3,
    )
    command_line(100)
    command_line(1_000_000)
    sample = rng.random(10_000)
    ours = seconds(interval(sample, "gini_mean_difference"), 20)
    bootstrap = seconds(partial(stats.bootstrap, (sample,), gini), 1)
    print(
        f"\nGini at 10,000 rows takes {show(ours)}, and `scipy.stats.bootstrap` at its defaults "
        f"{show(bootstrap)}: {bootstrap / ours:,.0f} times as long."
    )
    memory(10_000_000)
