"""Wrong variants of a statement: its bounds multiplied by a factor."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..formulas import Node, Statement

FACTOR = "the factor"


@dataclass(frozen=True)
class Variant:
    """A conclusion in which `terms` are multiplied by the variable `FACTOR`."""

    conclusion: Node
    terms: list[Node]


def _summands(node: Node, symbols: frozenset[str]) -> Iterator[Node]:
    if symbols.isdisjoint(node.symbols):
        return
    if node.op in ("add", "sub", "def") or (node.op == "input" and node.label not in symbols):
        for arg in node.args:
            yield from _summands(arg, symbols)
    else:
        yield node


def _bounds(statement: Statement, symbols: frozenset[str]) -> Iterator[list[Node]]:
    random = any(node.op == "prob" for node in statement.conclusion.walk())
    for comparison in statement.comparisons:
        left, right = comparison.args
        marked = [*_summands(right, symbols)] or [*_summands(left, symbols)]
        if marked:
            yield marked
        elif not random and left.op != "num" and right.label != "0":
            yield [right]


def _scale(statement: Statement, terms: list[Node]) -> Variant:
    scaled = {term: Node("mul", (Node("var", label=FACTOR), term)) for term in terms}
    return Variant(statement.conclusion.substitute(scaled), terms)


def one_bound_each(statement: Statement, symbols: frozenset[str]) -> list[Variant]:
    """A variant for each comparison that has a bound, so that none hides behind another."""
    return [_scale(statement, terms) for terms in _bounds(statement, symbols)]


def all_bounds(statement: Statement, symbols: frozenset[str]) -> Variant:
    """The variant that scales every bound at once."""
    return _scale(statement, [term for terms in _bounds(statement, symbols) for term in terms])
