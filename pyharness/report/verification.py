"""Verify a checkout: build, audit, lint, export, and check every constant numerically."""

import contextlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from .. import sanity
from ..formulas import parse_export, short_name
from ..lean.audit import Audit, audit
from ..lean.errors import LeanError
from ..lean.export import describe, export_statements, lint
from ..lean.project import Project
from .paper_map import MAP, cited_names, read_map
from .record import FORMULAS, digest, source_digest, write_record

_PACKAGE = Path(__file__).parents[1]


@dataclass
class Verification:
    """The result of `verify`."""

    audit: Audit
    checks: list[sanity.Result] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    unchanged: bool = False
    """Whether nothing has changed since the run that gave this result."""

    @property
    def passed(self) -> bool:
        return self.audit.sound and not self.problems


def _export(project: Project, result: Audit) -> dict[str, Any]:
    modules = dict.fromkeys(target.module for target in result.targets)
    return export_statements(project, modules, [target.name for target in result.targets])


def _serialize(export: Mapping[str, Any]) -> str:
    def line(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"), sort_keys=True)

    return "{\n" + ",\n".join(f"{line(k)}:{line(v)}" for k, v in export.items()) + "\n}\n"


def update_formulas(project: Project) -> Path:
    """Write the statements of the checkout's targets where its package ships them."""
    result = audit(project, kernel=False)
    if not result.targets:
        raise LeanError("\n".join(f.message for f in result.findings) or "there is no target")
    path = project.root / FORMULAS
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(_serialize(_export(project, result)), encoding="utf-8")
    return path


def _stale_formulas(project: Project, export: Mapping[str, Any]) -> Iterator[str]:
    shipped = {}
    with contextlib.suppress(OSError, ValueError):
        shipped = json.loads((project.root / FORMULAS).read_bytes())
    stale = [name for name in {**shipped, **export} if shipped.get(name) != export.get(name)]
    if stale:
        yield f"{FORMULAS} is stale for {', '.join(map(short_name, stale))}: run `make formulas`"


def _documentation_problems(project: Project, result: Audit) -> Iterator[str]:
    modules, rows = project.layout.modules, read_map(project.root)
    cited = cited_names(project.root, {module.split(".")[0] for module in modules})
    cited -= {*modules, *(short_name(target.name) for target in result.targets)}
    for name, found in describe(project, sorted(cited)).items():
        if found is None:
            yield f"the documentation cites {name}, which is not declared"
    yield from (f"{MAP} gives no Lean name for {row.result}" for row in rows if not row.names)
    mapped = {name for row in rows for name in row.names}
    for target in result.targets:
        if target.theorem and mapped.isdisjoint([target.name, target.theorem]):
            yield f"{MAP} has no row for {target.theorem}"


def _check(project: Project) -> Verification:
    result = Verification(audit(project))
    if not result.audit.sound:
        return result
    result.problems += [f"linter warning at {warning}" for warning in result.audit.warnings]
    if not result.audit.targets:
        result.problems.append("there is no target: no Challenge module states a proposition")
        return result
    try:
        lint(project)
    except LeanError as error:
        result.problems.append(f"Mathlib's linters complain:\n{error}")
    try:
        result.problems += _documentation_problems(project, result.audit)
        export = _export(project, result.audit)
    except LeanError as error:
        result.problems.append(str(error))
        return result
    result.problems += _stale_formulas(project, export)
    for check in sanity.run(list(parse_export(export).values())):
        project.progress(f"[{len(result.checks) + 1}/{len(export)}] Checked {check.target}")
        result.checks.append(check)
        if not check.passed:
            reason = "; ".join(check.problems) or check.witness or "no witness was found"
            result.problems.append(f"the numerical check of {check.target} fails: {reason}")
    return result


def _inputs(project: Project) -> list[str]:
    """Everything but the build on which a verification depends."""
    root = project.root
    pages = [path.relative_to(root) for path in [*root.glob("*.md"), *root.glob("docs/*.md")]]
    harness = [p.relative_to(_PACKAGE) for p in _PACKAGE.rglob("*") if p.suffix in (".py", ".lean")]
    return [
        source_digest(root),
        digest(root, pages),
        digest(_PACKAGE, harness),
        project.toolchain.commit,
        *project.departures(),
    ]


def _build_products(project: Project) -> str:
    compiled = [part for module in project.layout.modules for part in project.compiled(module)]
    return digest(project.root, [part.relative_to(project.root) for part in compiled])


def _recall(project: Project, cache: Path, inputs: list[str]) -> Verification | None:
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        saved = json.loads(cache.read_bytes())
        if (
            saved["inputs"] == inputs
            and project.check_packages() is not None
            and saved["build"] == _build_products(project)
        ):
            checks = [sanity.Result(**check) for check in saved["checks"]]
            return Verification(Audit.from_dict(saved["audit"]), checks, unchanged=True)
    return None


def verify(project: Project) -> Verification:
    """Verify `project`, and on success write its record.

    A success is remembered in the project's `.lake`, and is repeated from there while the sources,
    the documentation, the harness, the toolchain and the build products stay the same.
    """
    project.keep_overrides()
    cache, inputs = project.scratch / "verification.json", _inputs(project)
    result = _recall(project, cache, inputs) or _check(project)
    if not result.unchanged and inputs != _inputs(project):
        result.problems.append("a file changed during the verification; run it again")
    if result.passed:
        write_record(project.root, inputs[0], result.audit)
        if not result.unchanged:
            saved = {"inputs": inputs, "build": _build_products(project), **asdict(result)}
            cache.write_text(json.dumps(saved))
    return result
