"""Decide whether a Lake project is sound, and which of its targets it proves."""

import re
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Self

from .errors import LeanError
from .graph import ALLOWED_AXIOMS, Declaration, Graph, read_graphs
from .project import Project
from .replay import replay

STATEMENT_MODULES = ("Challenge", "Claims")
"""The closed propositions in a module of one of these names are targets."""


@dataclass(frozen=True)
class Finding:
    """One reason not to trust the project."""

    kind: Literal["axiom", "kernel", "build", "unbuilt", "empty"]
    message: str
    declaration: str | None = None
    file: str | None = None
    line: int | None = None
    chain: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Target:
    """A closed proposition, and the theorem that settles it, if any."""

    name: str
    module: str
    status: Literal["proved", "refuted", "open"]
    theorem: str | None = None
    axioms: list[str] = field(default_factory=list)


@dataclass
class Audit:
    """The result of `audit`."""

    findings: list[Finding] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    modules: int = 0
    declarations: int = 0
    warnings: list[str] = field(default_factory=list)
    departures: list[str] = field(default_factory=list)
    not_audited: list[str] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)

    @property
    def sound(self) -> bool:
        return not self.findings

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """The inverse of `dataclasses.asdict`."""
        findings = [Finding(**finding) for finding in data["findings"]]
        targets = [Target(**target) for target in data["targets"]]
        return cls(**{**data, "findings": findings, "targets": targets})


def _as_written(name: str) -> str:
    return re.sub(r"^_private\..*?\.0\.", "", name)


def _axiom_findings(graph: Graph, files: Mapping[str, Path]) -> Iterator[Finding]:
    for d in graph.declarations:
        if d.module in files:
            for axiom in graph.axioms(d.name):
                if axiom not in ALLOWED_AXIOMS and graph.leads_to(d, axiom):
                    chain = [_as_written(name) for name in graph.chain(d.name, axiom)]
                    message = (
                        "is an axiom" if axiom == d.name else f"rests on the axiom {chain[-1]}"
                    )
                    yield Finding("axiom", message, chain[0], str(files[d.module]), d.line, chain)


def _kernel_finding(message: str, file: Path, declared: Sequence[Declaration]) -> Finding:
    culprit = next((d for d in declared if f"declaration '{d.name}'" in message), None)
    name, line = (_as_written(culprit.name), culprit.line) if culprit else (None, None)
    return Finding("kernel", f"the kernel rejects it: {message}", name, str(file), line)


def _targets(
    graph: Graph, own: Sequence[Declaration], unchecked: Sequence[str]
) -> Iterator[Target]:
    tainted = graph.dependents(unchecked)
    settled: dict[str, tuple[Literal["proved", "refuted"], str]] = {}
    for d in own:
        if d.name not in tainted and set(graph.axioms(d.name)) <= set(ALLOWED_AXIOMS):
            if d.proves:
                settled.setdefault(d.proves, ("proved", d.name))
            if d.refutes:
                settled.setdefault(d.refutes, ("refuted", d.name))
    for d in own:
        if d.isClaim and d.module.split(".")[-1] in STATEMENT_MODULES:
            if d.name in settled:
                status, theorem = settled[d.name]
                yield Target(d.name, d.module, status, theorem, graph.axioms(theorem))
            else:
                yield Target(d.name, d.module, "open")


def audit(project: Project, *, kernel: bool = True) -> Audit:
    """Build every module on disk, trace each declaration's axioms, and replay the `kernel`."""
    result = Audit(departures=project.departures())
    clock = time.perf_counter()

    def lap(step: str) -> None:
        nonlocal clock
        started, clock = clock, time.perf_counter()
        result.seconds[step] = round(clock - started, 2)

    try:
        files = project.layout.modules
        result.warnings = project.build() if files else []
    except LeanError as error:
        result.findings.append(Finding("build", f"the project does not compile:\n{error}"))
        return result
    lap("build")
    result.modules = len(files)
    result.not_audited = [str(path) for path in project.layout.outside]
    for path in project.layout.excluded:
        message = "lies in a library whose globs leave it out, so it cannot be audited"
        result.findings.append(Finding("unbuilt", message, file=str(path)))

    project.progress("Tracing axioms")
    graphs = read_graphs(project, list(files)) if files else []
    owned = [
        sorted(
            (d for d in g.declarations if d.module in files), key=lambda d: (d.module, d.line or 0)
        )
        for g in graphs
    ]
    declared = list({(d.module, d.name): d for own in owned for d in own}.values())
    result.declarations = len(declared)
    found = {repr(f): f for graph in graphs for f in _axiom_findings(graph, files)}
    result.findings += sorted(found.values(), key=lambda f: (len(f.chain), f.file, f.line or 0))
    if not declared:
        result.findings.append(Finding("empty", "nothing was audited: there is no declaration"))
    lap("axioms")

    rejected = replay(project, sorted({d.module for d in declared}) if kernel else [])
    for module, message in rejected.items():
        inside = [d for d in declared if d.module == module]
        result.findings.append(_kernel_finding(message, files[module], inside))
    lap("replay")

    unchecked = [d.name for d in declared if d.module in rejected]
    targets: dict[tuple[str, str], Target] = {}
    for graph, own in zip(graphs, owned, strict=True):
        for target in _targets(graph, own, unchecked):
            if target.theorem or (target.module, target.name) not in targets:
                targets[target.module, target.name] = target
    result.targets = sorted(targets.values(), key=lambda target: target.module.count("."))
    return result
