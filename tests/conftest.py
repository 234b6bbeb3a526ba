import json
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import settings

from pyharness.lean.errors import SetupError
from pyharness.lean.packages import locate
from pyharness.lean.project import Project

ROOT = Path(__file__).parents[1]
settings.register_profile("default", deadline=None)
settings.load_profile("default")


def pyharness(*args, **options):
    """Run the command as a user would. It must never show a traceback."""
    command = [sys.executable, "-m", "pyharness", *map(str, args)]
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def audit(root, **options):
    done = pyharness("audit", root, "--json", **options)
    return done.returncode, json.loads(done.stdout)


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return root


@pytest.fixture(scope="session")
def lean():
    if not shutil.which("lake"):
        pytest.fail("these tests run Lean: put `lake` on PATH")


@pytest.fixture
def toy(tmp_path, lean):
    """Make a Lake project without Mathlib, whose library is `Toy`."""

    def make(files):
        lakefile = {"lakefile.toml": 'name = "toy"\n[[lean_lib]]\nname = "Toy"\n'}
        return write(tmp_path / "a toy", files if "lakefile.lean" in files else lakefile | files)

    return make


@pytest.fixture(scope="session")
def checkout(lean):
    """This project, built. Skips only where Mathlib is absent or incomplete."""
    if any(package.directory is None for package in locate(ROOT)):
        pytest.skip("there is no compiled Mathlib; `make verify` provides it or says how")
    try:
        project = Project(ROOT)
        project.keep_overrides()
        project.build()
    except SetupError as error:
        pytest.skip(f"Mathlib is incomplete: {error}")
    return project
