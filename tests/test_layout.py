"""Imports run one way, in Python and in Lean."""

import ast
import re
import subprocess
import sys
from importlib.util import resolve_name

import pytest
from conftest import ROOT

LAYERS = {"formulas": [], "lean": [], "stats": ["formulas"], "sanity": ["formulas", "stats"]}
LAYERS["report"] = [*LAYERS]
LAYERS["cli"] = [*LAYERS]
LIBRARIES = ["Concentration", "XuMannorRobust", "TierneyMH", "WeakInteractions"]


def lean_imports(path):
    return re.findall(
        r"^(?:public )?(?:meta )?import (?:all )?(\S+)", path.read_text(), re.MULTILINE
    )


@pytest.mark.parametrize("layer", LAYERS)
def test_python(layer):
    imported = set()
    for path in (ROOT / "pyharness" / layer).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), f"pyharness.{layer}")
                imported |= {f"{module}.{alias.name}" for alias in node.names}
            elif isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
    used = {name.split(".")[1] for name in imported if name.startswith("pyharness.")}
    assert {layer} <= used <= {layer, *LAYERS[layer]}


@pytest.mark.parametrize("library", LIBRARIES)
def test_lean(library):
    paths = sorted((ROOT / library).rglob("*.lean"))
    for path in paths:
        allowed = {"Mathlib"} if path.stem == "Challenge" else {"Mathlib", "Concentration", library}
        imports = lean_imports(path)
        assert {name.split(".")[0] for name in imports} <= allowed, path
        assert "Mathlib" not in imports, path
    modules = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in paths]
    assert sorted(lean_imports(ROOT / f"{library}.lean")) == sorted(modules)


def test_an_interval_starts_no_process_and_loads_only_numpy():
    script = """if True:
        import sys, pyharness
        pyharness.confidence_interval([0, 1], "mean", bounds=(0, 1))
        print(*{"subprocess", "scipy", "pandas", "pyarrow", "pyharness.lean"} & set(sys.modules))
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []
