"""A closed proposition, taken apart into hypotheses and conclusions."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from .tree import COMPARISONS, Node


def short_name(name: str) -> str:
    """`Library.Target` for the Lean name of a target."""
    return f"{name.split('.')[0]}.{name.split('.')[-1]}"


@dataclass(frozen=True)
class Statement:
    """One exported proposition, under its Lean name."""

    name: str
    exported: Mapping[str, Any]

    @property
    def inputs(self) -> Mapping[str, str]:
        """The Lean text of each input and predicate, by name."""
        return dict(self.exported["inputs"])

    @cached_property
    def tree(self) -> Node:
        return Node.parse(self.exported["tree"])

    @property
    def negated(self) -> bool:
        """Whether it denies a claim. The parts below are then those of that claim."""
        return self.tree.op == "not"

    @cached_property
    def _spine(self) -> tuple[list[Node], Node]:
        hypotheses = []
        node = self.tree.args[0] if self.negated else self.tree
        while node.op in ("forall", "def", "implies"):
            *assumed, node = node.args
            hypotheses += assumed
        return hypotheses, node

    @property
    def hypotheses(self) -> list[Node]:
        return self._spine[0]

    @property
    def conclusion(self) -> Node:
        return self._spine[1]

    @cached_property
    def comparisons(self) -> list[Node]:
        """What the conclusion asserts of numbers. A probability stands for what its event does."""
        return list(_asserted(self.conclusion))

    def definition(self, name: str) -> Node:
        """The integrand of a local function that holds a constant."""
        return Node.parse(self.exported["definitions"][name])

    def arguments(self, definition: str) -> Mapping[str, Node]:
        """The numeric arguments with which the statement uses one of its definitions."""
        return next(
            n.parameters for n in self.tree.walk() if n.op == "def" and n.label == definition
        )


def _asserted(node: Node) -> Iterator[Node]:
    if node.op in COMPARISONS:
        events = [inner.args[0] for inner in node.walk() if inner.op == "prob"]
        if not events:
            yield node
        for event in events:
            yield from _asserted(event)
    else:
        for arg in node.args[1:] if node.op == "implies" else node.args:
            yield from _asserted(arg)


def parse_export(export: Mapping[str, Any]) -> dict[str, Statement]:
    """The statements of an export, by `Library.Target`."""
    return {short_name(name): Statement(name, exported) for name, exported in export.items()}


@cache
def load() -> Mapping[str, Statement]:
    """The statements that ship with this package, by `Library.Target`."""
    return parse_export(json.loads(Path(__file__).with_name("statements.json").read_bytes()))


def statement(name: str) -> Statement:
    """The shipped statement `Library.Target`."""
    return load()[name]
