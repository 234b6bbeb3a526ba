"""Exported arithmetic as LaTeX."""

from ..formulas import Node

_SUM, _PRODUCT, _ATOM = range(3)
_RELATIONS = {"le": r"\le", "lt": "<", "eq": "=", "ne": r"\ne"}
_TRANSPARENT = ("def", "pos", "finite")


def _name(label: str) -> str:
    head, *rest = (
        w if len(w) == 1 else rf"\mathrm{{{w}}}" for w in label.replace("'", "′").split()
    )
    return head + ("(" + r"\,".join(rest) + ")" if rest else "")


def _at(node: Node, level: int) -> str:
    text, own = _print(node)
    return text if own >= level else rf"\left({text}\right)"


def _print(node: Node) -> tuple[str, int]:
    args = node.args
    match node.op:
        case "num":
            return node.label, _ATOM
        case "var" | "input":
            given = rf"\left[{', '.join(map(latex, args))}\right]" if args else ""
            return _name(node.label) + given, _ATOM
        case op if op in _TRANSPARENT:
            return _print(args[0])
        case "add":
            return f"{latex(args[0])} + {latex(args[1])}", _SUM
        case "sub" | "tsub":
            return f"{latex(args[0])} - {_at(args[1], _PRODUCT)}", _SUM
        case "neg":
            return f"-{_at(args[0], _PRODUCT)}", _SUM
        case "mul" | "emul":
            if args[0].label == "1":
                return _print(args[1])
            return rf"{_at(args[0], _PRODUCT)} \cdot {_at(args[1], _PRODUCT)}", _PRODUCT
        case "div" | "ediv" | "floordiv":
            return rf"\frac{{{latex(args[0])}}}{{{latex(args[1])}}}", _PRODUCT
        case "pow":
            return f"{{{_at(args[0], _ATOM)}}}^{{{latex(args[1])}}}", _PRODUCT
        case "sqrt":
            return rf"\sqrt{{{latex(args[0])}}}", _ATOM
        case "abs":
            return rf"\left|{latex(args[0])}\right|", _ATOM
        case "top":
            return r"\infty", _ATOM
        case "prob":
            return r"\Pr(\text{event})", _ATOM
        case op if op in _RELATIONS:
            return f"{latex(args[0])} {_RELATIONS[op]} {latex(args[1])}", _SUM
    return rf"\{node.op}\left({', '.join(map(latex, args))}\right)", _ATOM


def latex(node: Node) -> str:
    """A number or a comparison."""
    return _print(node)[0]
