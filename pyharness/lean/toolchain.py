"""Find Lean, or fetch it with elan."""

import os
import re
import shutil
import tempfile
import threading
import urllib.error
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from .errors import SetupError
from .process import Command, Progress, run

ELAN_INSTALLER = "https://elan.lean-lang.org/elan-init.sh"
PROBE_SECONDS = 4.0
DOWNLOAD_PATIENCE = 300.0


@dataclass(frozen=True)
class Toolchain:
    """An installed Lean: its directory of programs, its version and its commit."""

    bin: Path
    version: str
    commit: str


def reachable(url: str) -> bool:
    """Whether `url` answers within a few seconds, the name lookup included."""
    answered = threading.Event()

    def probe() -> None:
        try:
            urllib.request.urlopen(url, timeout=PROBE_SECONDS).close()
        except (OSError, ValueError):
            return
        answered.set()

    thread = threading.Thread(target=probe, daemon=True)
    thread.start()
    thread.join(PROBE_SECONDS)
    return answered.is_set()


def download(command: Command, progress: Progress) -> None:
    """Run a command that uses the network, and stop it if it stalls."""
    done = run(command, on_output=progress, patience=DOWNLOAD_PATIENCE)
    if done.code:
        raise SetupError(f"`{' '.join(map(str, command.args))}` failed:\n{done.output.strip()}")


def _elan_bin() -> Path:
    return Path(os.environ.get("ELAN_HOME") or Path.home() / ".elan") / "bin"


def _which(name: str) -> Path | None:
    found = shutil.which(name) or shutil.which(name, path=_elan_bin())
    return Path(found) if found else None


def _install_elan(progress: Progress) -> Path:
    progress("Installing elan")
    with tempfile.NamedTemporaryFile(suffix=".sh") as script:
        with urllib.request.urlopen(ELAN_INSTALLER, timeout=DOWNLOAD_PATIENCE) as response:
            script.write(response.read())
        script.flush()
        options = ["-y", "--no-modify-path", "--default-toolchain", "none"]
        download(Command(["sh", script.name, *options]), progress)
    return _elan_bin() / "elan"


def _describe(lean: list[str | Path], root: Path) -> Toolchain:
    prefix, banner = (
        run(Command([*lean, flag], root), patience=30) for flag in ("--print-prefix", "--version")
    )
    found = re.search(r"version ([^,\s]+),.*commit (\w+)", banner.output)
    if prefix.code or not found:
        raise SetupError(f"Lean does not start: {prefix.output.strip()}")
    return Toolchain(Path(prefix.output.splitlines()[-1]) / "bin", found[1], found[2])


def find_toolchain(
    root: Path, pin: str | None, *, online: bool, exact: bool, progress: Progress
) -> Toolchain:
    """The Lean to use for the project in `root`, whose `lean-toolchain` says `pin`.

    This is the Lean beside the `lake` on PATH. If there is none, or if `exact` and it is not the
    pinned one, elan provides it, and downloads only if `online`.
    """
    pin = os.environ.get("ELAN_TOOLCHAIN") or pin
    lake, elan = _which("lake"), _which("elan")
    if lake and not (pin and elan and elan.parent == lake.parent):
        found = _describe([lake.parent / "lean"], root)
        if not (exact and pin) or pin.endswith(found.version):
            return found
    if pin and elan:
        # Without `--install`, `elan run` fails at once when it lacks the toolchain.
        lean: list[str | Path] = [elan, "run", pin, "lean"]
        if run(Command([*lean, "--version"], root), patience=30).code == 0:
            return _describe(lean, root)
    if not (pin and online and reachable(ELAN_INSTALLER)):
        raise SetupError(
            f"Lean is missing{f' ({pin})' if pin else ''} and cannot be downloaded. Put its `lake` "
            "on PATH: install it with elan, or as conda-forge's `lean4`."
        )
    elan = elan or _install_elan(progress)
    download(Command([elan, "toolchain", "install", pin], root), progress)
    return _describe([elan, "run", pin, "lean"], root)
