"""Finding Lean and its packages, offline and online, and stopping cleanly."""

import http.server
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest
from conftest import audit, pyharness, write

from pyharness.lean import process, toolchain
from pyharness.lean.errors import SetupError
from pyharness.lean.project import Project

PIN = "1" * 40
DEPENDENCY = {
    "lakefile.toml": """
        name = "mathlib"
        [[lean_lib]]
        name = "Mathlib"
    """,
    "Mathlib.lean": "theorem given : 1 = 1 := rfl",
}


def dependent_project(toy, url="http://127.0.0.1:9/mathlib"):
    entry = {"type": "git", "name": "mathlib", "url": url, "rev": PIN, "inherited": False}
    entry |= {"configFile": "lakefile.toml", "inputRev": PIN}
    return toy(
        {
            "lakefile.toml": f"""
                name = "toy"
                [[require]]
                name = "mathlib"
                git = "{url}"
                rev = "{PIN}"
                [[lean_lib]]
                name = "Toy"
            """,
            "lake-manifest.json": json.dumps({"version": "1.1.0", "packages": [entry]}),
            "lean-toolchain": "leanprover/lean4:v4.0.0",
            "Toy.lean": "import Mathlib\ntheorem ours : 1 = 1 := given",
        }
    )


@pytest.fixture
def store(tmp_path, monkeypatch, lean):
    monkeypatch.setenv("PYHARNESS_PACKAGES", str(tmp_path / "store"))
    return tmp_path / "store"


@pytest.fixture
def real_lean(lean):
    prefix = subprocess.check_output(["lean", "--print-prefix"], text=True)
    return Path(prefix.strip()) / "bin"


def test_packages_are_used_as_they_are_and_never_compiled(toy, store, real_lean, monkeypatch):
    monkeypatch.setenv("PATH", f"{real_lean}:{os.environ['PATH']}")
    root = dependent_project(toy)
    code, report = audit(root)
    assert code == 2
    assert f"missing from {store}: mathlib" in report["error"]

    package = write(store / "mathlib", DEPENDENCY)
    code, report = audit(root)
    assert code == 2
    assert "would rebuild mathlib" in report["error"]
    assert not list(package.rglob("Mathlib.olean"))

    subprocess.run(["lake", "build", "Mathlib"], cwd=package, check=True, capture_output=True)
    [compiled] = package.rglob("Mathlib.olean")
    built = compiled.stat().st_mtime_ns
    code, report = audit(root)
    assert code == 0
    assert "not its pin leanprover/lean4:v4.0.0" in report["departures"][0]
    assert "mathlib is not a git checkout" in report["departures"][1]

    Project(root).keep_overrides()
    subprocess.run(["lake", "build", "Toy"], cwd=root, check=True, capture_output=True)

    write(package, {"Mathlib.lean": "theorem given : 1 = 1 := by decide"})
    assert audit(root)[0] == 2
    assert compiled.stat().st_mtime_ns == built


def test_missing_lean_is_named(toy, store, tmp_path):
    env = os.environ | {"PATH": str(tmp_path), "ELAN_HOME": str(tmp_path)}
    code, report = audit(toy({"lean-toolchain": "leanprover/lean4:v4.0.0"}), env=env)
    assert code == 2
    assert "Lean is missing (leanprover/lean4:v4.0.0)" in report["error"]


def test_a_directory_that_is_no_project(tmp_path):
    done = pyharness("audit", tmp_path / "absent")
    assert done.returncode == 2
    assert "is not a Lake project" in done.stderr
    assert not (tmp_path / "absent").exists()


def test_a_server_that_never_answers_is_given_up(monkeypatch):
    monkeypatch.setattr(toolchain, "PROBE_SECONDS", 0.2)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert not toolchain.reachable(f"http://127.0.0.1:{silent.getsockname()[1]}")


def test_a_command_that_stalls_is_stopped():
    with pytest.raises(SetupError, match="printed nothing"):
        process.run(process.Command(["sleep", "600"]), patience=0.1)


def test_online_elan_installs_the_pin_and_lake_fetches_the_cache(toy, tmp_path, monkeypatch):
    log, home, fake = tmp_path / "calls", tmp_path / "home", tmp_path / "toolchain"
    scripts = {
        "elan": f"""#!/bin/sh
            echo "elan $*" >> {log}
            [ "$1" = run ] && shift 3 && exec {fake}/bin/lean "$@"
            exit 0""",
        "bin/lean": f"""#!/bin/sh
            [ "$1" = --version ] && echo 'Lean (version 4.0.0, commit abc, Release)' || echo {fake}
        """,
        "bin/lake": f"""#!/bin/sh
            shift 3; echo "lake $*" >> {log}; mkdir -p .lake/packages/mathlib""",
    }
    for name in scripts:
        (write(fake, scripts) / name).chmod(0o755)
    installer = (
        f'echo "init $*" >> {log}; mkdir -p {home}/.elan/bin; cp {fake}/elan {home}/.elan/bin'
    )

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(installer.encode())

    tools = tmp_path / "tools"
    tools.mkdir()
    for name in ("sh", "mkdir", "cp"):
        (tools / name).symlink_to(shutil.which(name))
    for name in ("PYHARNESS_PACKAGES", "ELAN_HOME", "ELAN_TOOLCHAIN"):
        monkeypatch.delenv(name, raising=False)
    for name, value in {"HOME": home, "PATH": tools, "no_proxy": "127.0.0.1"}.items():
        monkeypatch.setenv(name, str(value))
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(toolchain, "ELAN_INSTALLER", url)
        project = Project(dependent_project(toy, url))
        server.shutdown()
    assert [call for call in log.read_text().splitlines() if "elan run" not in call] == [
        "init -y --no-modify-path --default-toolchain none",
        "elan toolchain install leanprover/lean4:v4.0.0",
        "lake exe cache get",
    ]
    assert project.packages[0].directory == project.root / ".lake/packages/mathlib"


@pytest.mark.parametrize("interrupt", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_no_lean_behind(toy, interrupt):
    root = toy({"Toy.lean": '#eval do IO.FS.writeFile "started" ""; IO.sleep 600000'})
    harness = subprocess.Popen(
        [sys.executable, "-m", "pyharness", "audit", root],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not (root / "started").exists():
        assert harness.poll() is None
        time.sleep(0.05)
    children = psutil.Process(harness.pid).children(recursive=True)
    assert "lean" in [child.name() for child in children]
    harness.send_signal(interrupt)
    assert harness.communicate()[1].endswith("pyharness: interrupted\n")
    assert harness.returncode == 130
    _, alive = psutil.wait_procs(children, timeout=10)
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
