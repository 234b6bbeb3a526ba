"""The statistics that have a name and no parameters."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..formulas import Array
from .concordance import concordance_sums
from .data import UNBOUNDED, Bounds, two_columns
from .kernels import from_row_sums
from .statistic import OfOneColumn, Statistic, Summary, jackknife


class Mean(OfOneColumn):
    target = "MeanInterval"
    estimand = "the population mean"

    def summarize(self, rows: Array, bounds: Bounds) -> Summary:
        mean, squares = jackknife(rows - rows[0])
        return Summary(float(rows[0] + mean), squares / (len(rows) - 1) ** 2)


class Variance(OfOneColumn):
    target = "VarianceInterval"
    estimand = "the population variance"

    def summarize(self, rows: Array, bounds: Bounds) -> Summary:
        size = len(rows)
        centred = rows - rows[0]
        centred -= centred.mean()
        mean, squares = jackknife(np.square(centred, out=centred))
        return Summary(mean * size / (size - 1), squares * (size / (size - 1) / (size - 2)) ** 2)


class GiniMeanDifference(OfOneColumn):
    target = "GiniInterval"
    estimand = "the mean absolute difference of two independent rows"

    def summarize(self, rows: Array, bounds: Bounds) -> Summary:
        size, sums = len(rows), np.sort(rows)
        sums -= sums[0]
        # From rank j to rank j + 1, j rows recede by the gap between them and the others approach.
        steps = np.arange(2.0 - size, size, 2)
        steps *= np.diff(sums)
        sums[0], sums[1:] = sums.sum(), steps
        return Summary(*from_row_sums(np.cumsum(sums, out=sums)))


class KendallTau(Statistic[tuple[Array, Array]]):
    target = "KendallInterval"
    estimand = "the population value of Kendall's τₐ"

    def check_bounds(self, bounds: Any) -> Bounds:
        if bounds is not None:
            raise ValueError("kendall_tau takes no bounds: it depends on the ranks alone")
        return UNBOUNDED

    def read(self, data: Any, bounds: Bounds) -> tuple[tuple[Array, Array], int]:
        columns = two_columns(data)
        return columns, len(columns[0])

    def summarize(self, rows: tuple[Array, Array], bounds: Bounds) -> Summary:
        return Summary(*from_row_sums(concordance_sums(*rows)))


NAMED: Mapping[str, Statistic[Any]] = {
    "mean": Mean(),
    "variance": Variance(),
    "gini_mean_difference": GiniMeanDifference(),
    "kendall_tau": KendallTau(),
}
