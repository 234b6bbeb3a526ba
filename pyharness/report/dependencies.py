"""The graph of the main results, drawn by Graphviz."""

import json
import shutil
import subprocess
from collections.abc import Collection, Mapping

from ..lean.errors import SetupError
from ..lean.graph import Graph


def require_graphviz() -> None:
    if not shutil.which("dot"):
        raise SetupError("the site needs Graphviz: put its `dot` on PATH")


def ancestors(graph: Graph, main: Collection[str]) -> dict[str, set[str]]:
    """For each main result, the others on which it rests."""
    found: dict[str, set[str]] = {name: set() for name in main}
    for name in main:
        for dependent in found.keys() & graph.dependents([name]).keys() - {name}:
            found[dependent].add(name)
    return found


def draw(
    rests_on: Mapping[str, set[str]],
    results: Mapping[str, tuple[str, str]],
    links: Mapping[str, str],
) -> str:
    """An SVG of `results`, each with its label and status, and all that they rest on."""
    shown = sorted(set(results).union(*(rests_on[name] for name in results)))

    def quote(text: str) -> str:
        return json.dumps(text, ensure_ascii=False)

    lines = [
        "digraph {rankdir=LR; nodesep=0.12; ranksep=0.3; edge [color=gray45, arrowsize=0.6];",
        'node [shape=box, style="rounded,filled", fontname="Helvetica", fontsize=11, height=0.3];',
    ]
    for name in shown:
        label, status = results.get(name, (name.split(".")[-1], "lemma"))
        colour = {"proved": "#c9ecd0", "refuted": "#f8d3cf"}.get(status, "#f2f2f2")
        attributes = {"label": label, "tooltip": name, "fillcolor": colour, "href": links[name]}
        lines.append(
            f"{quote(name)} [{', '.join(f'{k}={quote(v)}' for k, v in attributes.items())}];"
        )
        implied = set().union(*(rests_on[other] for other in rests_on[name]))
        lines += [f"{quote(other)} -> {quote(name)};" for other in sorted(rests_on[name] - implied)]
    source = "\n".join([*lines, "}"]).encode()
    svg = subprocess.run(["dot", "-Tsvg"], input=source, capture_output=True, check=True).stdout
    return svg[svg.index(b"<svg") :].decode()
