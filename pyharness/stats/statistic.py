"""What a statistic must supply, and what is read for it from its Lean statement."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import numpy as np

from ..formulas import Array, Node, Statement, evaluate, statement
from .data import UNBOUNDED, Bounds, as_bounds, floats, one_column

Rows = TypeVar("Rows")


def theorem_name(claim: Statement) -> str:
    """The Lean theorem that proves `claim`."""
    *library, _, name = claim.name.split(".")
    return ".".join([*library, "Solution", name[0].lower() + name[1:]])


def value_at(node: Node, variables: Mapping[str, float], estimator: float = 0) -> float:
    """A formula of a claim, at its variables and a value of the variance estimator."""
    inputs = {name: estimator for name in node.symbols if name.startswith("estimator")}
    return float(evaluate(node, {**variables, **inputs}))


def jackknife(values: Array) -> tuple[float, float]:
    """The mean of leave-one-out values and their sum of squares about it. Overwrites them."""
    mean = values.mean()
    values -= mean
    return float(mean), float(np.einsum("i,i", values, values))


@dataclass(frozen=True)
class Summary:
    """What the interval needs of a sample."""

    centre: float
    estimator: float
    variables: Mapping[str, float] = field(default_factory=dict)
    """The variables of the claim, but for `n`, `δ`, `lo` and `hi`."""
    limits: Bounds = UNBOUNDED
    """The range of the parameter, where the claim does not state it."""


class Statistic(ABC, Generic[Rows]):
    """A function of `n` rows, for which `n + 1` rows give an interval."""

    target: str
    """The Lean statement of its interval."""
    estimand: str
    """What the interval covers. `{n}` stands for one fewer than the number of rows."""
    declared = ""
    """What the user vouches for, beyond the bounds."""
    needs_bounds = True

    @property
    def claim(self) -> Statement:
        return statement(f"WeakInteractions.{self.target}")

    def check_bounds(self, bounds: Any) -> Bounds:
        return as_bounds(bounds, required=self.needs_bounds)

    @abstractmethod
    def read(self, data: Any, bounds: Bounds) -> tuple[Rows, int]:
        """The validated rows, and their number."""

    @abstractmethod
    def summarize(self, rows: Rows, bounds: Bounds) -> Summary:
        """The centre and the variance estimator, for at least `fewest_rows` rows."""

    def variables(self, n: int) -> Mapping[str, float]:
        """`Summary.variables`, for a sample of `n + 1` rows."""
        return {}

    @property
    def fewest_rows(self) -> int:
        """One more than the least `n` that the hypotheses of the claim allow."""
        return 2 + max(int(h.args[0].label) for h in self.claim.hypotheses if h.symbols == {"n"})

    def interactions(self, variables: Mapping[str, float]) -> dict[str, float]:
        """The `a` and `b` of its weak interactions."""
        arguments = self.claim.arguments("Covers")
        return {name: value_at(arguments[name], variables) for name in "ab"}


class OfOneColumn(Statistic[Array]):
    """A statistic of one column of numbers."""

    def read(self, data: Any, bounds: Bounds) -> tuple[Array, int]:
        column = one_column(floats(data, bounds))
        return column, len(column)


class Declared(Statistic[Array]):
    """A statistic of rows of any shape, whose constants the user declares."""

    needs_bounds = False

    def read(self, data: Any, bounds: Bounds) -> tuple[Array, int]:
        rows = floats(data, bounds).view()
        rows.flags.writeable = False
        return rows, len(rows)

    @staticmethod
    def probes(rows: Array, bounds: Bounds) -> Array:
        """Rows at which to test the declaration: the extreme ones, and others evenly spaced."""
        flat = rows.reshape(len(rows), -1)[:, :8]
        spaced = np.linspace(0, len(rows) - 1, 24).astype(int)
        chosen = rows[np.unique([*flat.argmin(axis=0), *flat.argmax(axis=0), *spaced])]
        ends = [end for end in bounds if np.isfinite(end) and rows[0].size == 1]
        return np.concatenate([np.reshape(ends, (-1, *rows.shape[1:])), chosen]) if ends else chosen

    @staticmethod
    def require(what: str, differences: Array | float, allowed: float, size: float) -> None:
        """Refuse if a difference of values of about `size` exceeds what was declared."""
        seen = np.abs(differences).max()
        if seen > allowed * (1 + 1e-9) + 64 * np.spacing(size):
            raise ValueError(
                f"the data contradict the declaration: {what} is {seen:.6g}, but at most "
                f"{allowed:.6g} is declared"
            )
