"""Expression trees, as `PyharnessExport.lean` writes them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

COMPARISONS = ("le", "lt", "eq", "ne")
_NAMED = ("var", "input", "pred")


@dataclass(frozen=True, eq=False)
class Node:
    """An operation and its operands.

    `label` is the value of a numeral, or the name of a variable, input, predicate, bound variable
    or unfolded definition. `parameters` holds the numeric arguments of an unfolded definition.
    """

    op: str
    args: tuple["Node", ...] = ()
    label: str = ""
    parameters: Mapping[str, "Node"] = field(default_factory=dict)

    @classmethod
    def parse(cls, tree: list[Any]) -> Self:
        """Read the JSON form, `[op, ...]`."""
        match tree:
            case ["def", name, parameters, body]:
                parsed = {key: cls.parse(value) for key, value in parameters.items()}
                return cls("def", (cls.parse(body),), name, parsed)
            case ["forall" | "exists" as op, name, _, body]:
                return cls(op, (cls.parse(body),), name)
            case ["num" | "var" | "input" | "pred" as op, label, *args]:
                return cls(op, tuple(map(cls.parse, args)), str(label))
        return cls(tree[0], tuple(map(cls.parse, tree[1:])))

    @cached_property
    def symbols(self) -> frozenset[str]:
        """The variables, inputs and predicates on which its value depends."""
        own = [self.label] if self.op in _NAMED else []
        return frozenset(own).union(*(arg.symbols for arg in self.args))

    @property
    def unfolded(self) -> "Node":
        """The body of a definition, and any other node itself."""
        return self.args[0].unfolded if self.op == "def" else self

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, from left to right."""
        yield self
        for arg in self.args:
            yield from arg.walk()

    def substitute(self, replacements: Mapping["Node", "Node"]) -> "Node":
        """A tree with some nodes replaced. It shares the subtrees that do not change."""
        if self in replacements:
            return replacements[self]
        args = tuple(arg.substitute(replacements) for arg in self.args)
        return self if args == self.args else Node(self.op, args, self.label, self.parameters)
