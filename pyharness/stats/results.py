"""What the functions of `pyharness.stats` return."""

import math
from dataclasses import dataclass
from typing import NamedTuple


class ConfidenceInterval(NamedTuple):
    """The ends of an interval."""

    low: float
    high: float


def _describe(
    headline: str, result: "IntervalResult | NormalityCertificate | GeneralizationBound"
) -> str:
    level = f"{100 * result.confidence_level:.12g}%"
    lines = [
        headline,
        f"  holds with probability at least {level}, from {result.rows} rows",
        f"  assumes: {result.assumptions}",
        f"  theorem: {result.theorem}",
    ]
    if not result.informative:
        lines.append("  This is no better than what is known without the data.")
    return "\n".join(lines)


@dataclass(frozen=True)
class IntervalResult:
    """An estimate with a confidence interval that holds at this sample size.

    Attributes
    ----------
    estimate : float
        The centre of the interval, before that is cut to the values that the parameter can take.
    standard_error : float
        The root of the variance estimator of the statistic. The interval is not a multiple of it.
    confidence_interval : ConfidenceInterval
        Has `low` and `high`.
    confidence_level : float
    rows : int
    estimand, assumptions : str
        What the interval covers, and what must be true for the guarantee to hold.
    theorem : str
        The Lean theorem that proves the guarantee.
    informative : bool
        False if the interval holds every value that the parameter can take.
    """

    estimate: float
    standard_error: float
    confidence_interval: ConfidenceInterval
    confidence_level: float
    rows: int
    estimand: str
    assumptions: str
    theorem: str
    informative: bool

    def __str__(self) -> str:
        low, high = self.confidence_interval
        # Enough digits to show four of the width, however far from 0 the interval lies.
        ratio = max(abs(low), abs(high)) / (high - low) if high > low else 1
        digits = min(17, 4 + max(0, math.ceil(math.log10(ratio))))
        return _describe(
            f"{self.estimand[0].upper()}{self.estimand[1:]} lies in "
            f"[{low:.{digits}g}, {high:.{digits}g}]\n"
            f"  estimate {self.estimate:.{digits}g}, standard error {self.standard_error:.4g}",
            self,
        )


@dataclass(frozen=True)
class NormalityCertificate:
    """A bound on the Wasserstein distance from a standardized statistic to the normal law.

    `distance` is infinite if the variance estimate is too small to certify anything. It is
    `informative` if it is below √2, which bounds that distance for every standardized law. The
    other attributes are as in `IntervalResult`.
    """

    distance: float
    confidence_level: float
    rows: int
    assumptions: str
    theorem: str
    informative: bool

    def __str__(self) -> str:
        return _describe(f"The distance to the normal law is at most {self.distance:.4g}", self)


@dataclass(frozen=True)
class GeneralizationBound:
    """A bound on the distance between the expected loss and the training loss.

    `gap` is `informative` if it is below `trivial_gap`, the largest possible loss. The other
    attributes are as in `IntervalResult`.
    """

    gap: float
    trivial_gap: float
    confidence_level: float
    rows: int
    assumptions: str
    theorem: str
    informative: bool

    def __str__(self) -> str:
        return _describe(f"The expected loss is within {self.gap:.4g} of the training loss", self)
