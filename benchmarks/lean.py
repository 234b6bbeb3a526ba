"""The cost of the axiom audit beside importing the same modules."""

import tempfile
from functools import partial
from pathlib import Path

from timing import compare, header

from pyharness.lean.graph import read_graphs
from pyharness.lean.process import run
from pyharness.lean.project import Project


def check(project: Project, path: Path) -> None:
    done = run(project.tool("lean", path))
    assert done.code == 0, done.output


def audit_cost(project: Project) -> None:
    modules = list(project.layout.modules)
    project.program("PyharnessAudit")
    with tempfile.TemporaryDirectory() as directory:
        imports = Path(directory, "Imports.lean")
        imports.write_text("".join(f"import {module}\n" for module in modules))
        header()
        audit, reference = partial(read_graphs, project, modules), partial(check, project, imports)
        compare("The axiom audit", audit, "importing the modules", reference, 2)


if __name__ == "__main__":
    project = Project(Path(__file__).parents[1])
    project.build()
    audit_cost(project)
