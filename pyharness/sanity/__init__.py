"""Numerical checks of the exported statements, one module a topic."""

from . import (  # noqa: F401  (importing a topic registers its checks)
    concentration,
    detailed_balance,
    estimator,
    examples,
    intervals,
    lasso,
    normal,
    peskun,
    robustness,
)
from .runner import FALSE_ALARM_BUDGET, Result, run, run_check, select

__all__ = ["FALSE_ALARM_BUDGET", "Result", "run", "run_check", "select"]
