"""Draw docs/width.png: the width and coverage of 95% intervals for a mean of zeros and ones.

Every count of ones is enumerated, so the curves have no sampling error.
"""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from scipy.stats import binom

from pyharness.formulas import evaluate, statement

DELTA = 0.05
ROWS = np.geomspace(30, 1e6, 28).astype(int)


def intervals(ones: np.ndarray, rows: int) -> dict[str, np.ndarray]:
    """The ends of each interval, for each count."""
    n, mean = rows - 1, ones / rows
    values = {
        "n": n,
        "a": 1,
        "b": 0,
        "estimator f": ones * (rows - ones) / (rows * n**2),
        "integral f": 0,
    }

    def around(target: str, delta: float) -> np.ndarray:
        radius = statement(f"WeakInteractions.{target}").comparisons[-1].args[1]
        return np.clip(
            mean + np.array([[-1], [1]]) * evaluate(radius, {**values, "δ": delta}), 0, 1
        )

    hoeffding = np.sqrt(np.log(2 / DELTA) / (2 * rows))
    return {
        "pyharness": around("ConfidenceInterval", DELTA),
        "Theorem 5 as printed": around("Theorem5", DELTA / 2),
        "McDiarmid": np.clip([mean - hoeffding, mean + hoeffding], 0, 1),
        "percentile bootstrap": binom.ppf([[DELTA / 2], [1 - DELTA / 2]], rows, mean) / rows,
    }


def measure(p: float, rows: int) -> dict[str, tuple[float, float]]:
    """The expected width and the coverage of each interval."""
    low, high = binom.interval(1 - 1e-10, rows, p)
    ones = np.arange(low, high + 1)
    weights = binom.pmf(ones, rows, p)
    return {
        name: (weights @ (high - low), weights @ ((low <= p) & (p <= high)))
        for name, (low, high) in intervals(ones, rows).items()
    }


if __name__ == "__main__":
    figure = Figure(figsize=(9, 6.2), dpi=100, layout="constrained")
    panels = figure.subplots(2, 2, sharex=True, sharey="row")
    for (top, bottom), (title, p) in zip(
        panels.T, [("Easy", 0.3), ("Rare events", 0.002)], strict=True
    ):
        results = [measure(p, rows) for rows in ROWS]
        for name, style in zip(results[0], ["-", "-.", ":", "--"], strict=True):
            width, coverage = np.transpose([result[name] for result in results])
            top.loglog(ROWS, width, style, label=name, lw=2)
            bottom.semilogx(ROWS, coverage, style, lw=2)
        top.set_title(f"{title}: P(1) = {p}")
        bottom.axhline(1 - DELTA, color="0.6", lw=0.8, zorder=0)
        bottom.set_xlabel("rows")
        for rows in (100, 10_000, 1_000_000):
            cells = (
                f"{width:.2g} ({100 * cover:.1f}%)" for width, cover in measure(p, rows).values()
            )
            print(f"| {p} | {rows:,} | {' | '.join(cells)} |")
    panels[0, 0].set_ylabel("expected width")
    panels[1, 0].set_ylabel("coverage")
    panels[0, 0].legend()
    figure.savefig(Path(__file__).parents[1] / "docs/width.png")
