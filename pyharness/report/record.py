"""The committed record of a successful verification, for machines that cannot repeat it."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from ..lean.audit import Audit
from ..lean.modules import lean_files

RECORD = Path("verified.json")
FORMULAS = Path("pyharness/formulas/statements.json")
_PINS = ("lakefile.lean", "lakefile.toml", "lake-manifest.json", "lean-toolchain")


def digest(root: Path, paths: Iterable[Path]) -> str:
    """A hash of the names and contents of those of `paths`, from `root`, that exist."""
    total = hashlib.sha256()
    for path in sorted(paths):
        if (root / path).is_file():
            total.update(path.as_posix().encode() + b"\0")
            total.update(hashlib.sha256((root / path).read_bytes()).digest())
    return total.hexdigest()


def source_digest(root: Path) -> str:
    """A hash of the Lean sources, the pins, and the formulas exported from them."""
    sources = [path for path in lean_files(root) if path.parts[0] not in ("build", "site")]
    return digest(root, [*sources, *map(Path, _PINS), FORMULAS])


def write_record(root: Path, sources: str, audit: Audit) -> None:
    targets = {target.name: target.status for target in audit.targets}
    text = json.dumps({"digest": sources, "targets": targets}, indent=1, sort_keys=True)
    (root / RECORD).write_text(text + "\n", encoding="utf-8")


def recorded_statuses(root: Path) -> dict[str, str]:
    """Each target's recorded status. Raises `ValueError` unless the record covers the sources."""
    try:
        record = json.loads((root / RECORD).read_bytes())
        recorded, statuses = record["digest"], dict(record["targets"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{RECORD} cannot be read ({error}); run `make verify`") from error
    if recorded != source_digest(root):
        raise ValueError(
            f"{RECORD} does not cover the Lean sources as they are now. Run `make verify` where "
            "Mathlib is available, and commit the record."
        )
    return statuses
