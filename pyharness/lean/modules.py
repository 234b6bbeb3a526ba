"""List a project's modules from disk, whether or not anything imports them."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

LAKEFILES = ("lakefile.lean", "lakefile.toml")


@dataclass
class Layout:
    """The Lean files of a project, by their paths from its root."""

    modules: dict[str, Path] = field(default_factory=dict)
    """Those that Lake can build, by module name."""
    excluded: list[Path] = field(default_factory=list)
    """Those in the directory of a library whose globs leave them out."""
    outside: list[Path] = field(default_factory=list)
    """Those that belong to no library or executable."""


def lean_files(root: Path) -> Iterator[Path]:
    """Every Lean file of the project, but for hidden directories and nested projects."""
    seen = {root.resolve()}

    def enter(path: Path) -> bool:
        nested = any((path / name).exists() for name in (*LAKEFILES, "pyvenv.cfg"))
        looped = path.is_symlink() and path.resolve() in seen
        if path.is_symlink():
            seen.add(path.resolve())
        return not (path.name.startswith(".") or nested or looped)

    for directory, children, files in os.walk(root, followlinks=True):
        children[:] = sorted(name for name in children if enter(Path(directory, name)))
        for name in sorted(files):
            if name.endswith(".lean") and name not in LAKEFILES and not name.startswith("."):
                yield Path(directory, name).relative_to(root)


def _parts(name: str) -> tuple[str, ...]:
    return tuple(part.strip("«»") for part in name.split("."))


def _below(module: tuple[str, ...], parent: tuple[str, ...]) -> bool:
    return module[: len(parent)] == parent


def _matches(module: tuple[str, ...], glob: str) -> bool:
    *stem, last = pattern = _parts(glob)
    if last in "*+":
        return _below(module, tuple(stem)) and (last == "*" or len(module) > len(stem))
    return module == pattern


def _module(path: Path, package: dict[str, Any], target: dict[str, Any]) -> tuple[str, ...]:
    source = Path(os.path.normpath(Path(package.get("srcDir", "."), target.get("srcDir", "."))))
    return path.relative_to(source).with_suffix("").parts if path.is_relative_to(source) else ()


def find_layout(root: Path, package: dict[str, Any]) -> Layout:
    """Sort the files under `root` by the Lake configuration `package`, in its TOML form."""
    layout = Layout()
    for path in lean_files(root):
        built: tuple[str, ...] = ()
        inside = False
        for executable in package.get("lean_exe", []):
            module = _module(path, package, executable)
            if module == _parts(executable.get("root", executable["name"])):
                built = module
        for library in package.get("lean_lib", []):
            module = _module(path, package, library)
            roots = library.get("roots", [library["name"]])
            globs = library.get("globs", roots)
            globs = [globs] if isinstance(globs, str) else globs
            parents = [parent for parent in map(_parts, roots) if _below(module, parent)]
            inside |= bool(parents)
            # Lake builds what a glob matches, and all that lies below a root that a glob matches.
            if any(_matches(name, glob) for name in (module, *parents) for glob in globs):
                built = module
        if built:
            layout.modules[".".join(p if p.isidentifier() else f"«{p}»" for p in built)] = path
        else:
            (layout.excluded if inside else layout.outside).append(path)
    return layout
