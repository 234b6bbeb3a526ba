"""The library and the package, used from outside the checkout."""

import json
import os
import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT, write

from pyharness.lean.packages import OVERRIDES, write_overrides


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the files of this checkout as they are now."""
    copy = tmp_path_factory.mktemp("repository")
    for name in call("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    git = ["git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Snapshot"]):
        call(*git, *step)
    return copy


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, repository, tmp_path_factory):
    """Run the command of a fresh installation. Its dependencies are those of these tests."""
    home = tmp_path_factory.mktemp(request.param)
    pip, source = [sys.executable, "-m", "pip"], f"git+{repository.as_uri()}"
    if request.param == "wheel":
        call(*pip, "wheel", "--no-deps", "-w", home, source)
        [source] = home.glob("*.whl")
    call(sys.executable, "-m", "venv", "--without-pip", home / "venv")
    call(*pip, "--python", home / "venv/bin/python", "install", "--no-deps", source)
    [packages] = home.glob("venv/lib/*/site-packages")
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    where = call(
        home / "venv/bin/python", "-c", "import pyharness as p; print(p.__file__)", cwd=home
    )
    assert Path(where.strip()).parent == packages / "pyharness"
    assert (packages / "pyharness/py.typed").exists()
    return lambda *args, **options: call(home / "venv/bin/pyharness", *args, cwd=home, **options)


def test_interval_and_sanity_need_no_lean(installed):
    env = os.environ | {"PATH": ""}
    options = ["--column", "x", "--statistic", "mean", "--bounds", 0, 1, "--json"]
    assert (
        json.loads(installed("interval", "-", *options, input="x\n0\n1\n", env=env))["estimate"]
        == 0.5
    )
    assert "1 of 1 verdicts" in installed("sanity", "McDiarmid", env=env)


def test_audit_of_another_project(installed, toy, tmp_path):
    env = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    assert "Sound." in installed("audit", toy({"Toy.lean": "theorem one : 1 = 1 := rfl"}), env=env)


def test_verify_of_a_checkout(installed, checkout):
    assert installed("verify", checkout.root).endswith("Verified.\n")


def test_a_lake_project_requires_this_one_by_git(checkout, repository, tmp_path):
    url, revision = repository.as_uri(), call("git", "rev-parse", "HEAD", cwd=repository).strip()
    manifest = json.loads((ROOT / "lake-manifest.json").read_text())
    ours = {
        "type": "git",
        "name": "finiteSample",
        "url": url,
        "rev": revision,
        "inputRev": revision,
    }
    inherited = [package | {"inherited": True} for package in manifest["packages"]]
    manifest |= {"name": "user", "packages": [ours | {"inherited": False}, *inherited]}
    lakefile = f"""
        name = "user"
        [[require]]
        name = "finiteSample"
        git = "{url}"
        rev = "{revision}"
        [[lean_lib]]
        name = "User"
    """
    write(tmp_path, {"lakefile.toml": lakefile, "lake-manifest.json": json.dumps(manifest)})
    shutil.copy(ROOT / "lean-toolchain", tmp_path)
    shutil.copy(ROOT / "examples/Tour.lean", tmp_path / "User.lean")
    write_overrides(checkout.packages, tmp_path / OVERRIDES)
    lake = checkout.toolchain.bin / "lake"
    call(lake, "resolve-deps", cwd=tmp_path)
    shutil.copytree(ROOT / ".lake/build", tmp_path / ".lake/packages/finiteSample/.lake/build")
    assert "Built User" in call(lake, "build", "User", cwd=tmp_path)
