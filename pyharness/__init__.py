"""Finite-sample confidence intervals whose guarantees are proved in Lean.

Importing this package starts no process and needs no Lean.
"""

from .stats import (
    BadRowError,
    CustomStatistic,
    FreeEnergy,
    GeneralizationBound,
    IntervalResult,
    LStatistic,
    NormalityCertificate,
    SmoothTrimmedMean,
    UStatistic,
    VStatistic,
    confidence_interval,
    lasso_bound,
    normality_certificate,
    robustness_bound,
    rows_needed,
    standard_deviation_interval,
)

__all__ = [
    "BadRowError",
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
