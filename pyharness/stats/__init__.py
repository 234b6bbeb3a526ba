"""Estimators and intervals: what a statistician imports."""

from .custom import CustomStatistic
from .data import BadRowError
from .free_energy import FreeEnergy
from .generalization import lasso_bound, robustness_bound
from .interval import (
    confidence_interval,
    normality_certificate,
    rows_needed,
    standard_deviation_interval,
)
from .kernels import UStatistic, VStatistic
from .named import NAMED
from .order import LStatistic, SmoothTrimmedMean
from .results import ConfidenceInterval, GeneralizationBound, IntervalResult, NormalityCertificate

__all__ = [
    "NAMED",
    "BadRowError",
    "ConfidenceInterval",
    "CustomStatistic",
    "FreeEnergy",
    "GeneralizationBound",
    "IntervalResult",
    "LStatistic",
    "NormalityCertificate",
    "SmoothTrimmedMean",
    "UStatistic",
    "VStatistic",
    "confidence_interval",
    "lasso_bound",
    "normality_certificate",
    "robustness_bound",
    "rows_needed",
    "standard_deviation_interval",
]
