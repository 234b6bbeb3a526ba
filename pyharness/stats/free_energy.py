"""The free energy of the Gibbs algorithm on finitely many models."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..formulas import Array
from .data import Bounds, floats, real
from .statistic import Statistic, Summary, jackknife


class FreeEnergy(Statistic[Array]):
    """`log Σ prior[k] exp(-beta · mean loss of model k)`.

    The data are losses, with a row for each observation and a column for each model. The models
    must be chosen without these observations.

    Parameters
    ----------
    beta : float
        The inverse temperature.
    prior : array_like, optional
        A positive weight for each model. By default they are equal and sum to 1.
    """

    target = "FreeEnergyInterval"
    estimand = "the expected free energy of {n} rows"
    declared = "models that do not depend on the rows"

    def __init__(self, beta: float, prior: ArrayLike | None = None) -> None:
        self.beta = real("beta", beta)
        self.prior = None if prior is None else np.array(prior, float)
        if self.prior is not None and not np.all((self.prior > 0) & np.isfinite(self.prior)):
            raise ValueError(f"prior must hold finite, positive weights; got {self.prior}")

    def variables(self, n: int) -> Mapping[str, float]:
        return {"β": self.beta}

    def read(self, data: Any, bounds: Bounds) -> tuple[Array, int]:
        losses = floats(data, bounds)
        if losses.ndim != 2 or not losses.shape[1]:
            raise ValueError(
                f"a column for each model is needed, but row 0 has the shape {losses.shape[1:]}"
            )
        if self.prior is not None and self.prior.shape != losses.shape[1:]:
            raise ValueError(
                f"prior has the shape {self.prior.shape}, but row 0 has {losses.shape[1:]}"
            )
        return losses, len(losses)

    def summarize(self, rows: Array, bounds: Bounds) -> Summary:
        (size, models), (low, high) = rows.shape, bounds
        log_prior = np.log(np.full(models, 1 / models) if self.prior is None else self.prior)
        energies = rows - low
        energies *= self.beta / (size - 1)
        exponents = log_prior - np.ones(size) @ energies
        whole = np.logaddexp.reduce(exponents)
        if self.beta * (high - low) / (size - 1) < 1:
            # Each row changes the free energy by little, and these functions keep its digits.
            changes = np.log1p(np.expm1(energies, out=energies) @ np.exp(exponents - whole))
        else:
            changes = np.logaddexp.reduce(energies + (exponents - whole), axis=1)
        mean, squares = jackknife(changes)
        mass = np.logaddexp.reduce(log_prior)
        limits = (mass - self.beta * high, mass - self.beta * low)
        return Summary(
            float(whole + mean - self.beta * low), squares, self.variables(size - 1), limits
        )
