"""The Lean names that the documentation cites."""

import re
from dataclasses import dataclass
from pathlib import Path

MAP = Path("docs/map.md")


@dataclass(frozen=True)
class Row:
    """A row of the map from the papers to Lean, in Markdown but for its `names`."""

    result: str
    names: list[str]
    departure: str


def read_map(root: Path) -> list[Row]:
    """The rows of the tables headed `| Result | Lean | Departure |`."""
    path, rows, inside = root / MAP, [], False
    for line in path.read_text(encoding="utf-8").splitlines() if path.is_file() else []:
        cells = [cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
        if not cells or cells == ["Result", "Lean", "Departure"]:
            inside = bool(cells)
        elif inside and cells[0].strip("-:"):
            result, names, departure = [*cells, "", ""][:3]
            rows.append(Row(result, re.findall(r"`([^`]+)`", names), departure))
    return rows


def cited_names(root: Path, libraries: set[str]) -> set[str]:
    """The names in the map, and the qualified names of declarations on any page."""
    namespaces = "|".join(map(re.escape, {*libraries, "MeasureTheory", "ProbabilityTheory"}))
    names = {name for row in read_map(root) for name in row.names}
    for page in [*root.glob("*.md"), *root.glob("docs/*.md")]:
        text = page.read_text(encoding="utf-8")
        names.update(re.findall(rf"`((?:{namespaces})\.[^`\s]+)(?<!\.lean)`", text))
    return names
