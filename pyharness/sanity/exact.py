"""Judge a statement on instances that are evaluated exactly."""

from typing import Any

import numpy as np

from ..formulas import Array, Evaluation, Node, Statement, for_all
from .cases import Case
from .variants import FACTOR, Variant

_OCTAVES_BELOW, _OCTAVES_ABOVE = 24, 8
_BISECTIONS = 16


def hypotheses_met(statement: Statement, evaluation: Evaluation) -> Array:
    """Whether each case meets every hypothesis."""
    met = np.ones(1, bool)
    for hypothesis in statement.hypotheses:
        met = met & for_all(evaluation(hypothesis, assumed=True))
    return met


class Judged:
    """A `Case` evaluated: whether each instance `met` the hypotheses, and whether it `holds`."""

    def __init__(self, statement: Statement, case: Case) -> None:
        for name, value in case.values.items():
            if not callable(value) and np.isnan(value).any():
                raise ValueError(f"{case.label}: `{name}` is NaN")
        self._statement, self.case = statement, case
        self._evaluation = Evaluation(case.values, case.weights, volatile=[FACTOR])
        self.met, self.holds = np.broadcast_arrays(
            hypotheses_met(statement, self._evaluation), self._holds(statement.conclusion, 1)
        )

    def _holds(self, conclusion: Node, factor: Array | float) -> Array:
        self._evaluation.values[FACTOR] = factor
        return for_all(self._evaluation(conclusion))

    def witness(self) -> str:
        """An instance that fails: its label, its numbers, and the two sides of the conclusion."""
        index = np.flatnonzero(self.met & ~self.holds)[0]

        def is_scalar(value: Any) -> bool:
            return not callable(value) and np.shape(value)[-1:] in ((), (1,))

        def show(value: Any) -> str:
            return f"{np.broadcast_to(value, self.met.shape).flat[index]:.6g}"

        variables = {node.label for node in self._statement.tree.walk() if node.op == "var"}
        given = [(k, v) for k, v in self.case.values.items() if k in variables and is_scalar(v)]
        text = ", ".join([self.case.label, *(f"{k} = {show(v)}" for k, v in given)])
        conclusion = self._statement.conclusion.unfolded
        if conclusion.op in ("le", "lt", "eq"):
            left, right = map(self._evaluation, conclusion.args)
            if is_scalar(left) and is_scalar(right):
                text += f": {show(left)} against the claimed {show(right)}"
        return text

    def mildest_factor(self, variant: Variant) -> Array:
        """For each instance, the largest factor on the bound that makes it false, or 0."""
        low = np.where(self.holds, -_OCTAVES_BELOW, 0.0)
        high = np.where(self.holds, 0.0, _OCTAVES_ABOVE)
        rejected = self.met & ~self._holds(variant.conclusion, 2**low)
        for _ in range(_BISECTIONS if rejected.any() else 0):
            middle = (low + high) / 2
            holds = self._holds(variant.conclusion, 2**middle)
            low, high = np.where(holds, low, middle), np.where(holds, middle, high)
        never_repaired = high == _OCTAVES_ABOVE
        return np.where(rejected & ~never_repaired, 2**low, 0)

    def size(self, variant: Variant) -> Array:
        """For each instance, the bound, averaged over the outcomes if it varies with them."""
        total = np.atleast_1d(sum(np.abs(self._evaluation(term)) for term in variant.terms))
        weights = self.case.weights if total.shape[-1] > 1 else None
        average = np.average(total, axis=-1, weights=weights, keepdims=True)
        return np.broadcast_to(average, self.met.shape)
