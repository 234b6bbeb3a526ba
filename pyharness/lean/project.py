"""A Lake project with its toolchain and dependencies in place."""

import hashlib
import os
import re
import tempfile
import tomllib
from collections.abc import Iterable
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

from . import packages
from .errors import LeanError, SetupError
from .modules import LAKEFILES, Layout, find_layout
from .process import Command, Progress, run, silent
from .toolchain import DOWNLOAD_PATIENCE, download, find_toolchain, reachable

_NEEDS_REBUILD = 3  # the exit code of `lake build --no-build`


class Project:
    """The Lake project in `root`. Raises `SetupError` unless Lean and its packages can be had."""

    def __init__(self, root: Path, progress: Progress = silent) -> None:
        self.root = root.resolve()
        self.progress = progress
        if not any((self.root / name).is_file() for name in LAKEFILES):
            raise SetupError(f"{root} is not a Lake project: it has no {' or '.join(LAKEFILES)}")
        self.scratch = self.root / ".lake" / "pyharness"
        self.scratch.mkdir(parents=True, exist_ok=True)
        pin = self.root / "lean-toolchain"
        self.pin = pin.read_text(encoding="utf-8-sig").strip() if pin.is_file() else None

        self.packages = packages.locate(self.root)
        self.online = not (packages.store_is_chosen() or any(p.shared for p in self.packages))
        missing = [p for p in self.packages if p.directory is None and p.remote]
        if missing and not (self.online and reachable(missing[0].entry["url"])):
            raise SetupError(
                f"compiled packages are missing from {packages.store()}: "
                f"{', '.join(p.name for p in missing)}. Put each there under its Lake name, or set "
                "PYHARNESS_PACKAGES to where they are. With a network and no such directory, "
                "they are downloaded."
            )
        self._has_mathlib = any(p.name == "mathlib" for p in self.packages)
        self.toolchain = find_toolchain(
            self.root,
            self.pin,
            online=self.online,
            exact=self.online and self._has_mathlib,
            progress=progress,
        )
        packages.write_overrides(self.packages, self.scratch / "packages.json")
        if missing:
            self._fetch()

    def _lake(self, *args: str | Path) -> Command:
        path = f"{self.toolchain.bin}{os.pathsep}{os.environ.get('PATH', '')}"
        options = ["--no-ansi", "--keep-toolchain", f"--packages={self.scratch / 'packages.json'}"]
        env = {name: value for name, value in os.environ.items() if name != "LEAN_PATH"}
        env |= {"PATH": path, "GIT_TERMINAL_PROMPT": "0", "LAKE_NO_CACHE": "1"}
        return Command([self.toolchain.bin / "lake", *options, *args], self.root, env)

    def _fetch(self) -> None:
        self.progress("Downloading the dependencies")
        fetch = ("exe", "cache", "get") if self._has_mathlib else ("resolve-deps",)
        download(self._lake(*fetch), self.progress)
        self.packages = packages.locate(self.root)
        packages.write_overrides(self.packages, self.scratch / "packages.json")

    def keep_overrides(self) -> None:
        """Let plain `lake build` and editors find the packages that the harness found."""
        if any(package.shared for package in self.packages):
            packages.write_overrides(self.packages, self.root / packages.OVERRIDES)

    def departures(self) -> list[str]:
        """A line for Lean, and for each package, that differs from its pin."""
        found = list(packages.departures(self.packages))
        if self.pin and not self.pin.endswith(self.toolchain.version):
            found.insert(0, f"Lean is {self.toolchain.version}, not its pin {self.pin}")
        return found

    @cached_property
    def _config(self) -> dict[str, Any]:
        path = self.root / "lakefile.toml"
        if (self.root / "lakefile.lean").is_file():
            path = self.scratch / "lakefile.toml"
            path.unlink(missing_ok=True)
            done = run(self._lake("translate-config", "toml", path))
            if done.code:
                raise LeanError(done.output.strip())
        try:
            config = tomllib.loads(path.read_text(encoding="utf-8"))
        except ValueError as error:
            raise LeanError(f"{path.name}: {error}") from error
        unpinned = [r["name"] for r in config.get("require", []) if "path" not in r]
        if unpinned and not (self.root / "lake-manifest.json").is_file():
            raise SetupError(
                f"nothing pins {', '.join(unpinned)}: run `lake update` in {self.root}"
            )
        return config

    @cached_property
    def layout(self) -> Layout:
        """The Lean files on disk."""
        try:
            return find_layout(self.root, self._config)
        except KeyError as error:
            raise LeanError(f"a target in the lakefile lacks its {error}") from error

    def _targets(self) -> list[str]:
        return [f"+{module}" for module in self.layout.modules]

    def check_packages(self) -> str | None:
        """Raise `SetupError` if a build would compile a protected package.

        Returns Lake's log if the project too is up to date.
        """
        self.progress("Checking the compiled packages")
        for may_fetch in (self.online and self._has_mathlib, False):
            command = self._lake("build", "--no-build", *self._targets())
            done = run(command, patience=DOWNLOAD_PATIENCE)
            if done.code != _NEEDS_REBUILD:
                return None if done.code else done.output
            pending = re.findall(r"^- (\S+)$", done.output, re.MULTILINE)
            stale = {
                package.name: target
                for target in pending
                for package in self.packages
                if package.protected and target not in self.layout.modules and package.owns(target)
            }
            if not stale:
                return None
            if not (may_fetch and reachable(self.packages[0].entry["url"])):
                break
            self._fetch()
        raise SetupError(
            "compiled packages are incomplete or stale, and the harness never compiles them. Lake "
            f"would rebuild {', '.join(f'{name} (from {at})' for name, at in stale.items())}. "
            f"Provide them compiled by Lean {self.toolchain.version} under PYHARNESS_PACKAGES, or "
            "run `lake exe cache get` with a network."
        )

    def build(self) -> list[str]:
        """Build every module on disk, and return the warnings about them."""
        log = self.check_packages()
        if log is None:
            self.progress("Building")
            done = run(self._lake("build", *self._targets()), on_output=self._show_build)
            log = re.sub(r"^(trace:|✔).*\n", "", done.output, flags=re.MULTILINE)
            if done.code:
                raise LeanError(log.strip())
        own = tuple(f"{path}:" for path in self.layout.modules.values())
        warnings = re.findall(r"^warning: (?:\./)*(.*)$", log, re.MULTILINE)
        return [warning for warning in warnings if warning.startswith(own)]

    def _show_build(self, output: str) -> None:
        for step in re.findall(r"\[\d+/\d+\] Built \S+", output):
            self.progress(step)

    @cached_property
    def search_path(self) -> list[Path]:
        """The directories of compiled modules."""
        done = run(self._lake("env"))
        found = re.search(r"^LEAN_PATH=(.*)$", done.output, re.MULTILINE)
        if not found:
            raise LeanError(done.output.strip())
        return [self.root / entry for entry in found[1].split(os.pathsep)]

    def compiled(self, module: str) -> list[Path]:
        """The parts of the `.olean` of one of the project's modules."""
        name = Path(*(part.strip("«»") for part in module.split(".")))
        own = next(
            directory
            for directory in reversed(self.search_path)
            if directory.is_relative_to(self.root) and (directory / f"{name}.olean").is_file()
        )
        parts = (own / f"{name}.olean{suffix}" for suffix in ("", ".server", ".private"))
        return [part for part in parts if part.is_file()]

    def tool(self, name: str, *args: str | Path, extra: Iterable[Path] = ()) -> Command:
        """A program of the toolchain that sees the project's modules, and those in `extra`."""
        env = os.environ | {
            "LEAN_PATH": os.pathsep.join(map(str, [*extra, *self.search_path])),
            "LEAN_SYSROOT": str(self.toolchain.bin.parent),
        }
        return Command([self.toolchain.bin / name, *args], self.root, env)

    def program(self, name: str) -> Path:
        """The directory in which the Lean program `name` of this package is compiled."""
        source = files(__package__).joinpath(f"{name}.lean").read_bytes()
        key = hashlib.sha256(source + self.toolchain.commit.encode()).hexdigest()[:16]
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "pyharness" / key
        if not (cache / f"{name}.olean").is_file():
            self.progress(f"Compiling {name}")
            cache.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=cache) as scratch:
                Path(scratch, f"{name}.lean").write_bytes(source)
                lean = self.toolchain.bin / "lean"
                done = run(Command([lean, "-o", f"{name}.olean", f"{name}.lean"], Path(scratch)))
                if done.code:
                    raise SetupError(
                        f"{name} is not for Lean {self.toolchain.version}:\n{done.output}"
                    )
                Path(scratch, f"{name}.olean").replace(cache / f"{name}.olean")
        return cache
