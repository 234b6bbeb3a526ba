"""What a check is: a generator of instances of a statement."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..formulas import Array, Statement, Values


@dataclass(frozen=True)
class Case:
    """Instances that are evaluated exactly. See `Evaluation` for the axes of the values."""

    label: str
    values: Values
    weights: Array | None = None
    remark: str = ""
    """What the report should say of it."""


@dataclass(frozen=True)
class Simulation:
    """Instances whose probabilities are estimated.

    `outcomes` maps an array of uniform numbers, `width` to a trial, to the inputs that are random.
    """

    label: str
    values: Values
    width: int
    outcomes: Callable[[Array], Values]


@dataclass(frozen=True)
class Wrong:
    """A false variant, shown by instances on which the conclusion must fail."""

    label: str
    cases: Sequence[Case]


@dataclass(frozen=True)
class Context:
    """What a check is given: its statement, its own random numbers, and a multiple of its work."""

    statement: Statement
    rng: np.random.Generator
    effort: int = 1

    def repeats(self, count: int) -> range:
        """The indices of `count` random instances, or more in a thorough run."""
        return range(count * self.effort)


Instances = Iterable[Case | Simulation | Wrong]
Generator = Callable[[Context], Instances]


@dataclass(frozen=True)
class Check:
    """The instances of a statement, and the symbols that mark the terms of its bound."""

    instances: Generator
    bound: frozenset[str]


CHECKS: dict[str, Check] = {}


def check(
    library: str, *targets: str, bound: Iterable[str] = ()
) -> Callable[[Generator], Generator]:
    """Register a generator of instances for some targets of a library.

    The wrong variants shrink the summands of a comparison that mention a symbol in `bound`, and
    the whole right side of a comparison that mentions none.
    """

    def register(instances: Generator) -> Generator:
        for target in targets:
            CHECKS[f"{library}.{target}"] = Check(instances, frozenset(bound))
        return instances

    return register


def column(values: ArrayLike) -> Array:
    """One case for each of `values`."""
    return np.reshape(np.asarray(values, float), (-1, 1))


LEVELS = column([0.95, 0.5, 0.2, 0.05, 1e-3, 1e-8, 1e-30, 1e-120])
"""Values of δ for exact cases. Constants are sharp, if at all, in the far tail."""

SIMULATED_LEVELS = column([0.3, 0.05])
