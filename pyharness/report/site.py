"""The blueprint: a static site made from a verification, so that no status is set by hand."""

import json
import re
import shutil
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ..formulas import Node, parse_export, short_name
from ..lean.audit import Target
from ..lean.errors import LeanError
from ..lean.export import describe
from ..lean.graph import read_graphs
from ..lean.project import Project
from . import dependencies, markup
from .latex import latex
from .paper_map import MAP, read_map
from .plots import plot_check
from .record import FORMULAS
from .tables import check_verdict, numbers, tally
from .verification import Verification

_MENU = {"errata": "Errata", "map": "Papers to Lean", "intervals": "Intervals", "trust": "Trust"}
_PRINTED = {
    "Inequality4": "Inequality4Fails",
    "Corollary2Lower": "Corollary2LowerFails",
    "Theorem1Occupied": "Theorem1",
}
"""The target that has the printed constants, where it is not the name without `Sharp`."""


class Blueprint:
    """The pages for a project that has passed its `verification`."""

    def __init__(self, project: Project, verification: Verification) -> None:
        self.project, self.verification = project, verification
        self.targets = verification.audit.targets
        self.rows = read_map(project.root)
        if not self.rows or not all(row.names for row in self.rows):
            raise LeanError(f"{MAP} has an empty list of declarations")
        [self.graph] = read_graphs(project, list(project.layout.modules))
        self.declared = {d.name: d for d in self.graph.declarations}
        mapped = {name for row in self.rows for name in row.names}
        stated = {target.module for target in self.targets}
        wanted = mapped | {d.name for d in self.declared.values() if d.module in stated}
        self.about = describe(project, wanted | {t.theorem for t in self.targets if t.theorem})
        if unknown := sorted(name for name in mapped if self.about[name] is None):
            raise LeanError(f"{MAP} lists unknown declarations: {', '.join(unknown)}")
        main = {n for n in mapped if n in self.declared and self.declared[n].kind == "theorem"}
        main |= {target.theorem for target in self.targets if target.theorem}
        self.rests_on = dependencies.ancestors(self.graph, main)
        self.statements = parse_export(json.loads((project.root / FORMULAS).read_bytes()))

    def _source(self, module: str) -> str:
        return (self.project.root / self.project.layout.modules[module]).read_text(encoding="utf-8")

    def _source_link(self, name: str) -> str | None:
        found = self.declared.get(name)
        return f"source.{found.module}.html#L-{found.line}" if found else None

    @cached_property
    def _links(self) -> dict[str, str]:
        links = {name: self._source_link(name) or "" for name in self.rests_on}
        return links | {t.theorem: f"{short_name(t.name)}.html" for t in self.targets if t.theorem}

    def _excerpt(self, name: str) -> str:
        about = self.about[name]
        return "\n".join(
            self._source(about["module"]).splitlines()[about["first"] - 1 : about["last"]]
        )

    def _definitions(self, name: str, seen: set[str]) -> Iterator[str]:
        for used in self.declared[name].uses:
            if used not in seen and (self.about.get(used) or {}).get("first"):
                seen.add(used)
                yield self._excerpt(used)
                yield from self._definitions(used, seen)

    def _drawing(self, targets: list[Target]) -> Markup:
        results = {t.theorem: (t.name.split(".")[-1], str(t.status)) for t in targets if t.theorem}
        return Markup(dependencies.draw(self.rests_on, results, self._links))

    def _bounds(self, name: str) -> list[Markup]:
        statement = self.statements[name]

        def is_bound(node: Node) -> bool:
            return node.op in ("le", "lt", "eq") and node.args[0].op != "num"

        tails = [
            node
            for node in statement.conclusion.walk()
            if is_bound(node) and node.args[0].unfolded.op == "prob" and "δ" not in node.symbols
        ]
        shown = dict.fromkeys(map(latex, [*filter(is_bound, statement.comparisons), *tails]))
        return [markup.mathematics(text, "block") for text in shown]

    def _result(self, target: Target, directory: Path) -> dict[str, Any]:
        name = short_name(target.name)
        library, own = name.split(".")
        printed = f"{library}.{_PRINTED.get(own, own.removesuffix('Sharp'))}"
        check = next(check for check in self.verification.checks if check.target == name)
        plot = plot_check(check, directory / "plots")
        theorem = target.theorem
        return {
            "title": own,
            "name": name,
            "target": target,
            "summary": self.about[target.name]["doc"] or "",
            "words": theorem and self.about[theorem]["doc"],
            "lean": self._excerpt(target.name),
            "definitions": "\n\n".join(self._definitions(target.name, set())),
            "statement_link": self._source_link(target.name),
            "proof_link": theorem and self._source_link(theorem),
            "bounds": self._bounds(name),
            "inputs": self.statements[name].inputs,
            "printed": printed if printed != name and printed in self.statements else None,
            "printed_bounds": self._bounds(printed) if printed in self.statements else [],
            "rows": [row for row in self.rows if {target.name, theorem} & set(row.names)],
            "check": check,
            "verdict": check_verdict(check),
            "plot": plot and plot.relative_to(directory).as_posix(),
            "graph": theorem and self._drawing([target]),
        }

    def _page(self, path: Path) -> Markup:
        """A page of the manual, with each Lean name linked to its source."""

        def link(found: re.Match[str]) -> str:
            address = self._source_link(Markup(found[1]).unescape())
            return (
                Markup('<a href="{}">{}</a>').format(address, Markup(found[0]))
                if address
                else found[0]
            )

        html = str(markup.markdown(path.read_text(encoding="utf-8")))
        html = re.sub(r'href="([\w-]+)\.md', r'href="\1.html', html)
        return Markup(re.sub(r"<code>([^<]+)</code>", link, html))

    def write(self, directory: Path) -> None:
        """Write the site. All its links are relative, so it works from disk."""
        templates = Environment(
            loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined
        )
        templates.filters |= {
            "markdown": markup.markdown,
            "inline": markup.inline_markdown,
            "lean": markup.lean,
            "numbers": numbers,
        }
        docs = self.project.root / "docs"
        templates.globals["pages"] = {p: n for p, n in _MENU.items() if (docs / f"{p}.md").exists()}
        directory.mkdir(parents=True, exist_ok=True)

        def render(template: str, file: str, **values: Any) -> None:
            self.project.progress(f"[site] Writing {file}")
            (directory / file).write_text(
                templates.get_template(template).render(values), encoding="utf-8"
            )

        render("style.css", "style.css", highlighting=Markup(markup.highlighting_style()))
        libraries: dict[str, list[dict[str, Any]]] = {}
        for target in self.targets:
            result = self._result(target, directory)
            libraries.setdefault(target.module.rpartition(".")[0], []).append(result)
            render("result.html", f"{result['name']}.html", **result)
        summary = tally((target.name, target.status) for target in self.targets)
        departures = self.verification.audit.departures
        render(
            "index.html",
            "index.html",
            title="Results",
            libraries=libraries,
            summary=summary,
            departures=departures,
        )
        graphs = {
            name: self._drawing([r["target"] for r in results])
            for name, results in libraries.items()
        }
        render("graph.html", "graph.html", title="Dependencies", graphs=graphs)
        for module, path in self.project.layout.modules.items():
            source = markup.lean(self._source(module), anchors=True)
            render("source.html", f"source.{module}.html", title=path.as_posix(), source=source)
        for path in sorted(docs.iterdir()):
            if path.suffix == ".md":
                render(
                    "page.html",
                    f"{path.stem}.html",
                    title=path.stem.capitalize(),
                    body=self._page(path),
                )
            elif path.is_file():
                shutil.copyfile(path, directory / path.name)
