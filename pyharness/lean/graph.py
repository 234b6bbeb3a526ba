"""The declarations of a project, and the axioms that each one rests on."""

import json
import tempfile
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from .errors import SetupError
from .process import run
from .project import Project

ALLOWED_AXIOMS = ("propext", "Classical.choice", "Quot.sound")
_NAME_CLASH = 3


@dataclass(frozen=True)
class Declaration:
    """A node of the graph. `PyharnessAudit.lean` describes the fields."""

    name: str
    module: str
    kind: str
    line: int | None
    uses: list[str]
    allowed: int
    isClaim: bool
    proves: str | None
    refutes: str | None


class Graph:
    """Declarations that can be imported together, so that a name has one meaning."""

    def __init__(self, declarations: Sequence[Declaration]) -> None:
        self.declarations = declarations
        self._users: dict[str, list[str]] = defaultdict(list)
        for declaration in declarations:
            for used in declaration.uses:
                self._users[used].append(declaration.name)
        axioms = dict.fromkeys(
            [*ALLOWED_AXIOMS, *(d.name for d in declarations if d.kind == "axiom")]
        )
        self._toward = {axiom: self.dependents([axiom, *self._hidden(axiom)]) for axiom in axioms}

    def _hidden(self, axiom: str) -> list[str]:
        bit = 1 << ALLOWED_AXIOMS.index(axiom) if axiom in ALLOWED_AXIOMS else 0
        return [d.name for d in self.declarations if d.allowed & bit]

    def dependents(self, names: Iterable[str]) -> dict[str, str | None]:
        """All that rests on `names`, each with its next step on a shortest way there."""
        toward: dict[str, str | None] = dict.fromkeys(names)
        queue = deque(toward)
        while queue:
            name = queue.popleft()
            for user in self._users[name]:
                if user not in toward:
                    toward[user] = name
                    queue.append(user)
        return toward

    def axioms(self, name: str) -> list[str]:
        """The axioms on which `name` rests."""
        return [axiom for axiom, toward in self._toward.items() if name in toward]

    def leads_to(self, declaration: Declaration, axiom: str) -> bool:
        """Whether it rests on `axiom` itself, and not just a theorem of the same name elsewhere."""
        return declaration.name == axiom or not self._toward[axiom].keys().isdisjoint(
            declaration.uses
        )

    def chain(self, name: str, axiom: str) -> list[str]:
        """A shortest chain of references from `name` to an `axiom` that is not allowed."""
        chain = [name]
        while step := self._toward[axiom][chain[-1]]:
            chain.append(step)
        return chain


def read_graphs(project: Project, modules: Sequence[str]) -> list[Graph]:
    """The graph of the built `modules`: one, unless some of them declare the same name."""
    program = project.program("PyharnessAudit")
    with tempfile.TemporaryDirectory() as scratch:
        script, output = Path(scratch, "Main.lean"), Path(scratch, "graph.json")
        script.write_text("import PyharnessAudit\nunsafe def main := PyharnessAudit.main\n")
        lists = ("\n".join(names) for names in (ALLOWED_AXIOMS, project.layout.modules, modules))
        done = run(project.tool("lean", "--run", script, output, *lists, extra=[program]))
        if done.code == 0:
            return [Graph([Declaration(**node) for node in json.loads(output.read_bytes())])]
    if done.code != _NAME_CLASH or len(modules) == 1:
        raise SetupError(f"the compiled modules could not be read: {done.output.strip()}")
    half = len(modules) // 2
    return read_graphs(project, modules[:half]) + read_graphs(project, modules[half:])
