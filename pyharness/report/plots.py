"""Plots of each bound against the truth."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from ..sanity import Result

_MARKERS = "o^sDvP"


def plot_check(check: Result, directory: Path) -> Path | None:
    """Draw a point for each exact case, unless the target has no bound. Returns the file."""
    points = np.array([point for point in check.points if 0 < point[1] < np.inf])
    if not len(points):
        return None
    figure = Figure(figsize=(5.2, 4.4), dpi=110, layout="constrained")
    axes = figure.subplots()
    for index, factor in enumerate(check.factors):
        _, bound, truth = points[points[:, 0] == index].T
        label = f"bound {index + 1}: slack {1 / factor:.3g}" if factor else None
        axes.loglog(truth, bound, _MARKERS[index % len(_MARKERS)], mfc="none", ms=5, label=label)
    # Cases in which the truth is all but 0 would squeeze the others into a corner.
    shown = points[points[:, 2] > 1e-4 * points[:, 1]]
    shown = shown if len(shown) else points
    ends = (shown[:, 1:].min() / 2, shown[:, 1:].max() * 2)
    axes.plot(ends, ends, color="0.4", lw=1, label="bound = truth", zorder=0)
    axes.fill_between(ends, ends, ends[0], color="tab:red", alpha=0.08, label="bound is false")
    axes.set(xlim=ends, ylim=ends, title=check.target)
    axes.set(xlabel="truth: the least value that the bound could have", ylabel="bound")
    axes.legend(fontsize="small", loc="lower right")
    directory.mkdir(parents=True, exist_ok=True)
    path = directory / f"{check.target}.png"
    figure.savefig(path)
    return path
