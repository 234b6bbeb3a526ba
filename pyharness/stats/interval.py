"""Intervals and certificates for a statistic, from the formulas that Lean exports."""

import bisect
import math
from dataclasses import dataclass
from typing import Any

from ..formulas import Node, statement
from .data import UNBOUNDED, Bounds, failure_probability, real
from .named import NAMED
from .results import ConfidenceInterval, IntervalResult, NormalityCertificate
from .statistic import Statistic, Summary, theorem_name, value_at

MAX_PLANNED_ROWS = 2**50


def _resolve(statistic: str | Statistic[Any]) -> Statistic[Any]:
    if isinstance(statistic, Statistic):
        return statistic
    if isinstance(statistic, str) and statistic in NAMED:
        return NAMED[statistic]
    raise ValueError(
        f"statistic must be one of {', '.join(map(repr, NAMED))}, or a UStatistic, VStatistic, "
        "LStatistic, SmoothTrimmedMean or FreeEnergy. Wrap a function of your own as "
        f"CustomStatistic(function, a, b). Got {statistic!r}."
    )


@dataclass(frozen=True)
class _Fit:
    """A statistic evaluated on a sample."""

    statistic: Statistic[Any]
    bounds: Bounds
    n: int
    confidence_level: float
    summary: Summary

    @classmethod
    def of(
        cls, data: Any, statistic: str | Statistic[Any], bounds: Any, confidence_level: float
    ) -> "_Fit":
        statistic = _resolve(statistic)
        failure_probability(confidence_level)
        checked = statistic.check_bounds(bounds)
        rows, size = statistic.read(data, checked)
        if size < statistic.fewest_rows:
            raise ValueError(f"at least {statistic.fewest_rows} rows are needed; got {size}")
        return cls(
            statistic,
            checked,
            size - 1,
            float(confidence_level),
            statistic.summarize(rows, checked),
        )

    @property
    def variables(self) -> dict[str, float]:
        return {**self.summary.variables, **_variables(self.n, self.bounds, self.confidence_level)}

    @property
    def interactions(self) -> dict[str, float]:
        return {**self.variables, **self.statistic.interactions(self.variables)}

    @property
    def assumptions(self) -> str:
        within = (
            "" if self.bounds == UNBOUNDED else "values in [{:.15g}, {:.15g}]".format(*self.bounds)
        )
        return "; ".join(
            filter(None, ["independent rows from one law", within, self.statistic.declared])
        )

    def result(
        self, estimate: float, ends: Bounds, limits: Bounds, estimand: str, theorem: str
    ) -> IntervalResult:
        if not all(map(math.isfinite, (*ends, self.summary.estimator))):
            raise ValueError("the interval overflows double precision; rescale the data")
        low, high = math.nextafter(ends[0], -math.inf), math.nextafter(ends[1], math.inf)
        low, high = (float(min(max(end, limits[0]), limits[1])) for end in (low, high))
        return IntervalResult(
            estimate=estimate,
            standard_error=math.sqrt(self.summary.estimator),
            confidence_interval=ConfidenceInterval(low, high),
            confidence_level=self.confidence_level,
            rows=self.n + 1,
            estimand=estimand.format(n=self.n),
            assumptions=self.assumptions,
            theorem=theorem,
            informative=(low, high) != limits,
        )


def _variables(n: int, bounds: Bounds, confidence_level: float) -> dict[str, float]:
    return {"n": n, "lo": bounds[0], "hi": bounds[1], "δ": failure_probability(confidence_level)}


def _ends(comparisons: list[Node], variables: dict[str, float], estimator: float = 0) -> Bounds:
    """The ends of a claim `x ∈ Icc low high`, from its two comparisons."""
    low, high = comparisons[0].args[0], comparisons[1].args[1]
    return value_at(low, variables, estimator), value_at(high, variables, estimator)


def confidence_interval(
    data: Any,
    statistic: str | Statistic[Any],
    *,
    bounds: tuple[float, float] | None = None,
    confidence_level: float = 0.95,
) -> IntervalResult:
    """A confidence interval that holds for every law and at every sample size.

    Parameters
    ----------
    data : array_like
        Independent rows from one law. Kendall's τₐ takes two columns, or a tuple `(x, y)`.
    statistic : str or statistic object
        "mean", "variance", "gini_mean_difference" or "kendall_tau"; or a `UStatistic`,
        `VStatistic`, `LStatistic`, `SmoothTrimmedMean`, `FreeEnergy` or `CustomStatistic`.
    bounds : (float, float)
        The range that the values could take, known before the data are seen. Kendall's τₐ takes
        none. It is optional where the user declares the constants: for a kernel or a custom
        function.
    confidence_level : float
        The least probability with which the interval covers its parameter.

    Returns
    -------
    IntervalResult

    Raises
    ------
    ValueError
        If the guarantee would not hold. The message names the first bad row.

    Examples
    --------
    >>> result = confidence_interval([0, 1, 1, 0, 1] * 200, "mean", bounds=(0, 1))
    >>> [round(end, 3) for end in result.confidence_interval]
    [0.555, 0.645]
    """
    fit = _Fit.of(data, statistic, bounds, confidence_level)
    claim, summary, variables = fit.statistic.claim, fit.summary, fit.variables
    *stated_range, coverage = claim.comparisons
    radius = value_at(coverage.args[1], variables, summary.estimator)
    limits = _ends(stated_range, variables) if stated_range else summary.limits
    ends = (summary.centre - radius, summary.centre + radius)
    return fit.result(summary.centre, ends, limits, fit.statistic.estimand, theorem_name(claim))


def standard_deviation_interval(
    data: Any,
    statistic: str | Statistic[Any],
    *,
    bounds: tuple[float, float] | None = None,
    confidence_level: float = 0.95,
) -> IntervalResult:
    """An interval for the standard deviation of the statistic of all rows but one.

    This is the quantity that `standard_error` estimates, not the spread of a single row. The
    parameters are those of `confidence_interval`.
    """
    fit = _Fit.of(data, statistic, bounds, confidence_level)
    claim, variables = statement("WeakInteractions.Corollary2"), fit.interactions
    ends = _ends(claim.comparisons, variables, fit.summary.estimator)
    limits = (0, variables["a"] / (2 * math.sqrt(fit.n)))  # by the Efron–Stein inequality
    estimand = "the standard deviation of the statistic of {n} rows"
    return fit.result(math.sqrt(fit.summary.estimator), ends, limits, estimand, theorem_name(claim))


def normality_certificate(
    data: Any,
    statistic: str | Statistic[Any],
    *,
    bounds: tuple[float, float] | None = None,
    confidence_level: float = 0.95,
) -> NormalityCertificate:
    """A bound on how far the law of the statistic of all rows but one is from normal.

    The parameters are those of `confidence_interval`.
    """
    fit = _Fit.of(data, statistic, bounds, confidence_level)
    claim, variables = statement("WeakInteractions.Theorem6"), fit.interactions
    test = next(node for node in claim.conclusion.walk() if node.op == "implies").args[0]
    needed, seen, distance = (
        value_at(node, variables, fit.summary.estimator)
        for node in (*test.args, claim.comparisons[-1].args[1])
    )
    if not 0 < needed <= seen:
        distance = math.inf
    return NormalityCertificate(
        distance=distance,
        confidence_level=fit.confidence_level,
        rows=fit.n + 1,
        assumptions=fit.assumptions,
        theorem=theorem_name(claim),
        informative=distance < math.sqrt(2),
    )


def rows_needed(
    statistic: str | Statistic[Any],
    width: float,
    *,
    bounds: tuple[float, float] | None = None,
    confidence_level: float = 0.95,
    pilot: Any = None,
) -> int:
    """The fewest rows for which `confidence_interval` is at most `width` wide, whatever the data.

    With the rows of a `pilot` study, the answer is for data of the same variance. It is then an
    estimate, and often far smaller. The other parameters are those of `confidence_interval`.
    """
    resolved = _resolve(statistic)
    checked = resolved.check_bounds(bounds)
    if not real("width", width):
        raise ValueError("width must be positive")
    fit = None if pilot is None else _Fit.of(pilot, resolved, bounds, confidence_level)

    def suffices(rows: int) -> bool:
        n = rows - 1
        variables = {**resolved.variables(n), **_variables(n, checked, confidence_level)}
        largest = resolved.interactions(variables)["a"] ** 2 / (2 * n)
        estimator = largest if fit is None else fit.summary.estimator * fit.n / n
        return 2 * value_at(resolved.claim.comparisons[-1].args[1], variables, estimator) <= width

    enough = resolved.fewest_rows
    while not suffices(enough):
        enough *= 2
        if enough > MAX_PLANNED_ROWS:
            raise ValueError(f"a width of {width} needs more than {MAX_PLANNED_ROWS:.0e} rows")
    return bisect.bisect_left(
        range(enough), True, max(enough // 2, resolved.fewest_rows), key=suffices
    )
