"""The statements exported from Lean, and their evaluation on NumPy arrays."""

from .evaluate import Array, Evaluation, Values, evaluate, for_all
from .statement import Statement, load, parse_export, short_name, statement
from .tree import Node

__all__ = [
    "Array",
    "Evaluation",
    "Node",
    "Statement",
    "Values",
    "evaluate",
    "for_all",
    "load",
    "parse_export",
    "short_name",
    "statement",
]
