"""The cost of the audit and of checking our Lean, and the sizes of its files and theorems."""

import re
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from timing import compare, header, seconds

from pyharness.lean.graph import read_graphs
from pyharness.lean.process import run
from pyharness.lean.project import Project

SAMPLE = 6
"""The files timed from each library, evenly spaced in alphabetical order."""
OPTIONS = [
    "-DautoImplicit=false",
    "-DmaxSynthPendingDepth=3",
    "-Dweak.linter.mathlibStandardSet=true",
]


def check(project: Project, path: Path) -> None:
    done = run(project.tool("lean", *OPTIONS, path))
    assert done.code == 0, done.output


def import_cost(project: Project, text: str) -> float:
    """The CPU time of a file that has the header of `text` and nothing else."""
    lines = re.findall(r"^(?:module\b|(?:public )?(?:meta )?import ).*\n", text, re.MULTILINE)
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "Header.lean")
        path.write_text("".join(lines))
        return seconds(partial(check, project, path), 1)


def audit_cost(project: Project) -> None:
    modules = list(project.layout.modules)
    project.program("PyharnessAudit")
    with tempfile.TemporaryDirectory() as directory:
        imports = Path(directory, "Imports.lean")
        imports.write_text("".join(f"import {module}\n" for module in modules))
        header()
        audit, reference = partial(read_graphs, project, modules), partial(check, project, imports)
        compare("The axiom audit", audit, "importing the modules", reference, 2)


def describe(project: Project, name: str, paths: list[Path]) -> None:
    texts = [path.read_text() for path in paths]
    pattern = r"^(?:@\[.*\] )?(?:private |protected )?(?:theorem|lemma) .*\n(?:[ |].*\n)*"
    theorems = [
        found.count("\n") for text in texts for found in re.findall(pattern, text, re.MULTILINE)
    ]
    lines = np.array([text.count("\n") for text in texts])
    sample = ((np.arange(SAMPLE) + 0.5) * len(paths) / SAMPLE).astype(int)
    cpu = sum(seconds(partial(check, project, paths[index]), 1) for index in sample)
    imports = sum(import_cost(project, texts[index]) for index in sample)
    thousands = lines[sample].sum() / 1000
    median, decile, longest = np.percentile(theorems, [50, 90, 100])
    print(
        f"| {name} | {cpu / thousands:.0f} s | {(cpu - imports) / thousands:.0f} s | "
        f"{np.median(lines):.0f} | {median:.0f} | {decile:.0f} | {longest:.0f} |"
    )


if __name__ == "__main__":
    project = Project(Path(__file__).parents[1])
    project.build()
    audit_cost(project)
    mathlib = next(p.directory for p in project.packages if p.name == "mathlib" and p.directory)
    built = mathlib / ".lake/build/lib/lean"
    theirs = [
        p.relative_to(built).with_suffix(".lean")
        for p in built.glob("Mathlib/Probability/**/*.olean")
    ]
    ours = [
        p for p in project.layout.modules.values() if len(p.parts) > 1 and p.stem != "Challenge"
    ]
    print(
        "\n| Library | CPU for 1,000 lines | Without imports | Median file | Median theorem "
        "| Nine in ten | Longest |"
    )
    print("|---|---|---|---|---|---|---|")
    describe(project, "This one", [project.root / path for path in sorted(ours)])
    describe(project, "`Mathlib/Probability`", [mathlib / path for path in sorted(theirs)])
