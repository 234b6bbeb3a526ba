"""Evaluate a tree on NumPy arrays, with Lean's conventions."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .tree import COMPARISONS, Node

Values = Mapping[str, Any]
"""An array-like for each variable and input. For an input, a function of its arguments will do."""

Array = NDArray[Any]

RELATIVE_TOLERANCE = 1e-9
ABSOLUTE_TOLERANCE = 1e-13


def _divide(x: Array, y: Array) -> Array:
    return x / np.where(y == 0, np.inf, y)


def _power(x: Array, y: Array) -> Array:
    """`Real.rpow`, which extends the powers with a natural exponent."""
    size = np.where(x == 0, y == 0, np.abs(x) ** y)
    return np.where(x < 0, size * np.cos(np.pi * y), size)


_OPERATIONS: Mapping[str, Callable[..., Any]] = {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "div": _divide,
    "neg": np.negative,
    "pow": _power,
    "min": np.minimum,
    "max": np.maximum,
    "abs": np.abs,
    "exp": np.exp,
    "sqrt": lambda x: np.sqrt(np.maximum(x, 0)),
    "log": lambda x: np.log(np.where(x == 0, 1, np.abs(x))),
    "pos": lambda x: np.maximum(x, 0),
    "tsub": lambda x, y: np.maximum(x - y, 0),
    "floordiv": lambda x, y: np.floor(_divide(x, y)),
    "emul": lambda x, y: np.where((x == 0) | (y == 0), 0, x * y),
    "ediv": lambda x, y: np.where((x == 0) | np.isinf(y), 0, x / y),
    "finite": lambda x: np.where(np.isinf(x), 0, x),
    "top": lambda: np.float64(np.inf),
    "and": np.logical_and,
    "or": np.logical_or,
}


def _compare(op: str, x: Array, y: Array, floor: float) -> Array:
    if op == "lt":
        return x < y
    if op == "le":
        return x <= y + (RELATIVE_TOLERANCE * np.abs(y) + floor)
    return np.asarray(np.isclose(x, y, RELATIVE_TOLERANCE, floor) == (op == "eq"))


def for_all(truth: Array) -> Array:
    """Whether `truth` holds all along its last axis."""
    return np.asarray(np.atleast_1d(truth).all(axis=-1, keepdims=True))


class Evaluation:
    """The values of a tree's nodes at given `values`.

    The last axis of an array runs over outcomes, which have the probabilities `weights`, or over
    the instances of a universal quantifier. Other axes run over separate cases. An existential
    quantifier takes its witness from `values`. A hypothesis that is not arithmetic, such as
    measurability, is assumed unless `values` decides it. `≤` and `=` allow for rounding.

    Results are remembered, but for those that depend on the names in `volatile`, which may be
    assigned again through `values`. A result put in `known` overrides the node.
    """

    def __init__(
        self, values: Values, weights: ArrayLike | None = None, volatile: Collection[str] = ()
    ) -> None:
        self.values = dict(values)
        self.known: dict[Node, Array] = {}
        self._weights = weights
        self._volatile = frozenset(volatile)

    def __call__(self, node: Node, *, assumed: bool = False, in_event: bool = False) -> Array:
        """The value of `node`, which is `assumed` if it stands as a hypothesis."""
        with np.errstate(all="ignore"):
            return self._value(node, assumed, in_event)

    def _value(self, node: Node, assumed: bool, in_event: bool) -> Array:
        if node in self.known:
            return self.known[node]
        value = self._compute(node, assumed, in_event)
        if self._volatile.isdisjoint(node.symbols):
            self.known[node] = value
        return value

    def _compute(self, node: Node, assumed: bool, in_event: bool) -> Array:
        def operands() -> list[Array]:
            return [self._value(arg, assumed, in_event) for arg in node.args]

        match node.op:
            case "num":
                return np.asarray(float(node.label))
            case "var" | "input" | "pred":
                if node.op == "pred" and assumed and node.label not in self.values:
                    return np.asarray(True)
                given = self.values[node.label]
                kind = bool if node.op == "pred" else float
                return np.asarray(given(*operands()) if callable(given) else given, kind)
            case "def" | "exists":
                return operands()[0]
            case "forall":
                return operands()[0] if in_event else for_all(operands()[0])
            case "not":
                return np.logical_not(self._value(node.args[0], not assumed, in_event))
            case "implies":
                premise = self._value(node.args[0], True, in_event)
                return ~premise | self._value(node.args[1], assumed, in_event)
            case "iff":
                return np.asarray(np.equal(*(self._value(a, False, in_event) for a in node.args)))
            case "prob":
                if self._weights is None:
                    raise ValueError("a probability needs the weights of the outcomes")
                event = self._value(node.args[0], True, True)
                return np.asarray(np.sum(event * np.asarray(self._weights), -1, keepdims=True))
            case op if op in COMPARISONS:
                # Probabilities are sums of positive terms, so even tiny ones are accurate.
                floor = 0 if node.args[0].unfolded.op == "prob" else ABSOLUTE_TOLERANCE
                left, right = operands()
                return _compare(op, left, right, floor)
        return np.asarray(_OPERATIONS[node.op](*operands()))


def evaluate(node: Node, values: Values) -> Array:
    """The value of `node`. Raises `KeyError` with the name of a value that is missing."""
    return Evaluation(values)(node)
