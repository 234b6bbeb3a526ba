"""Ask the elaborated project for its statements, its declarations and the linters' verdict."""

import json
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .errors import LeanError
from .process import run
from .project import Project


def _elaborate(project: Project, imports: Iterable[str], text: str, *extra: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        script = Path(scratch, "Query.lean")
        script.write_text("".join(f"import {m}\n" for m in imports) + text, encoding="utf-8")
        done = run(project.tool("lean", script, extra=extra))
    if done.code:
        raise LeanError(done.output.replace(f"{scratch}/", "").strip())


def _ask(
    project: Project, modules: Iterable[str], key: str, names: Iterable[str]
) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as scratch:
        request, reply = Path(scratch, "request.json"), Path(scratch, "reply.json")
        request.write_text(json.dumps({"statements": [], "names": [], key: list(names)}))
        paths = " ".join(json.dumps(str(path), ensure_ascii=False) for path in (request, reply))
        text = f"run_meta PyharnessExport.answer {paths}\n"
        _elaborate(project, [*modules, "PyharnessExport"], text, project.program("PyharnessExport"))
        answers = json.loads(reply.read_bytes())[key]
        return {name: answers[name] for name in json.loads(request.read_bytes())[key]}


def export_statements(
    project: Project, modules: Iterable[str], names: Iterable[str]
) -> dict[str, Any]:
    """The expression tree of each closed proposition in `names`, which `modules` declare."""
    project.progress("Exporting the statements")
    return _ask(project, modules, "statements", names)


def describe(project: Project, names: Iterable[str]) -> dict[str, Any]:
    """The module, lines and docstring of each of `names`, or None if it is not declared."""
    project.progress("Looking up declarations")
    return _ask(project, project.layout.modules, "names", names)


def lint(project: Project) -> None:
    """Run the linters that Mathlib runs on its environment. Raises `LeanError` on a complaint."""
    project.progress("Running Mathlib's linters")
    roots = sorted({module.split(".")[0] for module in project.layout.modules})
    _elaborate(project, project.layout.modules, "".join(f"#lint- in {root}\n" for root in roots))
