"""Locate a project's dependencies on disk, so that Lake has no reason to fetch or delete them."""

import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .errors import SetupError
from .process import Command, run

OVERRIDES = Path(".lake/package-overrides.json")


@dataclass(frozen=True)
class Package:
    """A git dependency: its entry in the manifest, and where it is on disk, if anywhere."""

    entry: dict[str, Any]
    directory: Path | None
    shared: bool
    """Whether it lies outside the project's own `.lake`."""

    @property
    def name(self) -> str:
        return str(self.entry["name"]).strip("«»")

    @property
    def remote(self) -> bool:
        """Whether fetching it needs a network."""
        return not self.entry["url"].startswith(("file:", "/", "."))

    @property
    def protected(self) -> bool:
        """Whether the harness must leave it as it is, and never compile it."""
        return self.shared or self.name == "mathlib"

    def owns(self, target: str) -> bool:
        """Whether the Lake target, a module or `package/target`, belongs to this package."""
        first = target.split(":")[0]
        return first.split("/")[0] == self.name or (
            self.directory is not None
            and (self.directory / f"{first.replace('.', '/')}.lean").is_file()
        )


def store() -> Path:
    """The directory of compiled packages."""
    chosen = os.environ.get("PYHARNESS_PACKAGES") or "~/.cache/lean-packages"
    return Path(chosen).expanduser().absolute()


def store_is_chosen() -> bool:
    """Whether the user has named the directory of compiled packages."""
    return bool(os.environ.get("PYHARNESS_PACKAGES"))


def _read(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {"packages": []}
    try:
        content: dict[str, Any] = json.loads(path.read_bytes())
        content["packages"] = [{**entry} for entry in content["packages"]]
    except (ValueError, KeyError, TypeError) as error:
        raise SetupError(f"{path} is not a Lake manifest: {error}") from error
    return content


def locate(root: Path) -> list[Package]:
    """The git dependencies in the manifest of the project in `root`.

    `PYHARNESS_PACKAGES` wins if it is set. Otherwise the project's own overrides and checkouts
    come before the default store.
    """
    manifest = _read(root / "lake-manifest.json")
    checkouts = root / manifest.get("packagesDir", ".lake/packages")
    overridden = {
        e["name"]: root / e["dir"] for e in _read(root / OVERRIDES)["packages"] if "dir" in e
    }
    packages = []
    for entry in manifest["packages"]:
        if entry.get("type") == "git":
            inner = Path(entry["name"].strip("«»"), entry.get("subDir") or "")
            places = [store() / inner, checkouts / inner]
            if not store_is_chosen():
                places = [overridden.get(entry["name"], places[1]), *reversed(places)]
            found = next((place for place in places if place.is_dir()), None)
            shared = found is not None and not found.is_relative_to(checkouts)
            packages.append(Package(entry, found, shared))
    return packages


def write_overrides(packages: Iterable[Package], path: Path) -> None:
    """Tell Lake, in the file `path`, to use each located package where it is."""
    kept = ("name", "scope", "inherited", "configFile", "manifestFile")
    entries = [
        {"type": "path", "dir": str(p.directory)} | {k: p.entry[k] for k in kept if k in p.entry}
        for p in packages
        if p.directory
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"schemaVersion": "1.1.0", "packages": entries}, indent=1))


def departures(packages: Iterable[Package]) -> Iterator[str]:
    """A line for each package that is not exactly at its pin."""
    for package in packages:
        if package.directory is None:
            continue
        pin = package.entry["rev"]
        git = ["git", "--no-optional-locks", "status", "--porcelain=v2", "--branch", "-uno"]
        top = package.directory.parents[len(Path(package.entry.get("subDir") or "").parts)]
        env = os.environ | {"GIT_CEILING_DIRECTORIES": str(top)}
        status = run(Command(git, package.directory, env))
        if status.code:
            yield f"{package.name} is not a git checkout, so it may differ from its pin {pin[:10]}"
            continue
        lines = status.output.splitlines()
        head = lines[0].split()[-1]
        edited = [line.split()[-1] for line in lines if not line.startswith("#")]
        if head != pin:
            yield f"{package.name} is at {head[:10]}, not at its pin {pin[:10]}"
        if edited:
            yield f"{package.name} has local changes in {', '.join(edited[:5])}"
