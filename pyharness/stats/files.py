"""Read columns of numbers from CSV, TSV and Parquet, with PyArrow."""

import contextlib
import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from ..formulas import Array

_DELIMITERS = ",;\t"
_HEADER_ROWS = 20
_FOOTER_ROWS = 3
_NUMBER = r"(?i)^[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|nan|inf|infinity)$"
_TRUTH = r"(?i)^(true|false)$"
_GROUPED = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$"
_TOTAL = re.compile(r"(grand |sub)?totals?:?|(sum|average|mean):?", re.IGNORECASE)


@dataclass(frozen=True)
class Columns:
    """Columns of a file, each row's number in a spreadsheet, and the blank rows skipped."""

    values: list[Array]
    rows: Array
    blank: int = 0


@dataclass(frozen=True)
class _Header:
    delimiter: str
    names: list[str]
    lines: int


def _matches(name: str, names: Sequence[str]) -> list[int]:
    """The columns called `name`, or else those that differ from it only in case."""
    alike = [index for index, other in enumerate(names) if other.casefold() == name.casefold()]
    return [index for index in alike if names[index] == name] or alike


def _position(name: str, names: Sequence[str]) -> int:
    found = _matches(name, names)
    if not found:
        raise ValueError(
            f"there is no column {name!r}. The columns are {', '.join(map(repr, names))}"
        )
    if len(found) > 1:
        raise ValueError(f"{len(found)} columns are called {name!r}")
    return found[0]


def _find_header(text: str, wanted: Sequence[str]) -> _Header:
    """The top row, but for blank lines and titles, under the delimiter that shows the columns."""

    def fit(header: _Header) -> tuple[int, ...]:
        shown = sum(bool(_matches(name, header.names)) for name in wanted)
        return shown, len(set(wanted) & set(header.names)), len(header.names), -header.lines

    candidates = []
    for delimiter in _DELIMITERS:
        reader = csv.reader(
            io.StringIO(text[: 1 << 20], newline=""), delimiter=delimiter, skipinitialspace=True
        )
        may_have_begun = False
        for row in islice(reader, _HEADER_ROWS):
            names = [name.strip() for name in row]
            filled = [name for name in names if name]
            has_number = any(re.match(_NUMBER, name) for name in filled)
            if filled and not (has_number and may_have_begun):
                candidates.append(_Header(delimiter, names, reader.line_num))
            if has_number or set(wanted) & set(names):
                break
            may_have_begun |= len(filled) > 1
    if not candidates:
        raise ValueError("it is empty")
    return max(candidates, key=fit)


def _read_text(text: str, header: _Header, positions: Sequence[int]) -> list[Any]:
    """The columns at `positions` as trimmed text, with a row for each line."""
    names = [str(position) for position in range(len(header.names))]
    # In one column a comma may be a decimal mark, so nothing may split the line.
    delimiter = header.delimiter if len(names) > 1 else "\x1f"
    # Only without threads does an error name its row.
    table = pyarrow.csv.read_csv(
        pa.BufferReader(text.encode()),
        pyarrow.csv.ReadOptions(column_names=names, skip_rows=header.lines, use_threads=False),
        pyarrow.csv.ParseOptions(
            delimiter=delimiter, ignore_empty_lines=False, newlines_in_values='"' in text
        ),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()),
            include_columns=[names[position] for position in set(positions)],
        ),
    )
    return [pc.utf8_trim_whitespace(table[names[position]]) for position in positions]


def _refuse_summary(text: str, header: _Header) -> None:
    """Refuse a total or an average among the last rows."""
    lines = text.rstrip(f"\n {_DELIMITERS}").rsplit("\n", _FOOTER_ROWS + header.lines)
    for line in lines[header.lines :][-_FOOTER_ROWS:]:
        cells = filter(None, re.split(r'\s*[",;\t]\s*', line.strip()))
        if label := next(filter(_TOTAL.fullmatch, islice(cells, 2)), None):
            raise ValueError(
                f"a row at its end is labelled {label!r}. Remove it if it is a summary, or else "
                "move it up"
            )


def _refuse_stray_quote(text: str, header: _Header, position: int) -> None:
    """Refuse a quoted cell that runs from one line that reads as a row over another."""

    def is_row(line: str) -> bool:
        cells = line.split(header.delimiter)
        return len(cells) >= len(header.names) and bool(
            re.match(_NUMBER, cells[position].strip(' "').replace(",", "."))
        )

    lines = text.split("\n")[header.lines :]
    reader, start = csv.reader(lines, delimiter=header.delimiter), 0
    with contextlib.suppress(csv.Error):  # a cell too long to hold is tested below like any other
        for _ in reader:
            if reader.line_num > start + 1 and sum(map(is_row, lines[start : reader.line_num])) > 1:
                break
            start = reader.line_num
    if sum(map(is_row, lines[start : reader.line_num])) > 1:
        raise ValueError(
            f"a quotation mark on line {header.lines + start + 1} takes the next rows into one "
            "cell. Close it or remove it"
        )


def _is_empty(columns: Sequence[Any]) -> Array:
    return np.asarray(
        np.all([_to_numpy(pc.binary_length(column)) == 0 for column in columns], axis=0)
    )


def _to_numpy(column: Any) -> Array:
    # Unlike `to_numpy`, this does not import pandas, which takes longer than most files do.
    return np.from_dlpack(column.combine_chunks()) if len(column) else np.empty(0)


def _refuse_first(bad: Any, column: Any, name: str, rows: Array, problem: str) -> None:
    if pc.any(bad).as_py():
        index = pc.indices_nonzero(bad)[0].as_py()
        value = column[index].as_py()
        what = f"holds {value!r}, {problem}" if value else "is missing"
        raise ValueError(f"row {rows[index]} of column {name!r} {what}")


def _decimal_mark(column: Any, name: str, rows: Array, header: _Header) -> str:
    commas = pc.match_substring(column, ",")
    mark = "," if pc.any(commas).as_py() else "."
    if mark == "," or header.delimiter == ";":
        marked = pc.match_substring(column, mark)
        proves_decimal = pc.and_not(marked, pc.match_substring_regex(column, _GROUPED))
        if not pc.any(proves_decimal).as_py() or (mark == "," and len(header.names) == 1):
            problem = (
                f"in which {mark!r} is ambiguous. If it is the decimal mark, pass --decimal {mark}"
            )
            _refuse_first(marked, column, name, rows, problem)
    return mark


def _parse(column: Any, name: str, rows: Array, mark: str) -> Array:
    text = column
    if mark == ",":
        points = pc.match_substring(column, ".")
        problem = "which has a thousands separator. Save the numbers without one"
        _refuse_first(pc.and_(points, pc.match_substring(column, ",")), column, name, rows, problem)
        _refuse_first(points, column, name, rows, "but the decimal mark is a comma")
        text = pc.replace_substring(column, ",", ".")
    try:
        values = _to_numpy(text.cast(pa.float64()))
    except pa.ArrowInvalid:
        if pc.match_substring_regex(text[:1], _TRUTH)[0].as_py():
            bad = pc.invert(pc.match_substring_regex(text, _TRUTH))
            _refuse_first(bad, column, name, rows, "which is neither true nor false")
            return _to_numpy(text.cast(pa.bool_()).cast(pa.float64()))
        bad = pc.invert(pc.match_substring_regex(text, _NUMBER))
        _refuse_first(bad, column, name, rows, "which is not a plain number")
        raise
    if (
        np.abs(values).max(initial=0) >= 2**53
        and pc.all(pc.match_substring_regex(text, r"^-?\d+$")).as_py()
    ):
        return _to_numpy(text.cast(pa.int64()))
    return values


def _read_delimited(text: str, wanted: Sequence[str], decimal: str | None) -> Columns:
    text = text.rstrip("\n \x1a") + "\n"
    header = _find_header(text, wanted)
    positions = [_position(name, header.names) for name in wanted]
    if len(header.names) > 1 and ("\n " in text or "\n\t" in text):
        text = re.sub(r"(?m)^[ \t]+$", "", text)
    _refuse_summary(text, header)
    lines = text.count("\n") - header.lines
    if lines <= 0:
        raise ValueError("it has a header but no rows")
    columns = _read_text(text, header, positions)
    if len(columns[0]) < lines:
        _refuse_stray_quote(text, header, positions[0])
    keep = np.ones(len(columns[0]), bool)
    if len(header.names) > 1 and _is_empty(columns).any():
        keep = ~_is_empty(_read_text(text, header, range(len(header.names))))
        columns = [column.filter(keep) for column in columns]
    rows = header.lines + 1 + np.flatnonzero(keep)
    values = [
        _parse(column, name, rows, decimal or _decimal_mark(column, name, rows, header))
        for column, name in zip(columns, wanted, strict=True)
    ]
    return Columns(values, rows, len(keep) - len(rows))


def _read_parquet(content: bytes, wanted: Sequence[str]) -> Columns:
    from pyarrow.parquet import ParquetFile

    file = ParquetFile(pa.BufferReader(content))
    names = file.schema_arrow.names
    wanted = [names[_position(name, names)] for name in wanted]
    table = file.read(list(set(wanted)))
    rows, values = 1 + np.arange(len(table)), []
    for name in wanted:
        column, types = table[name], pa.types
        _refuse_first(column.is_null(), column, name, rows, "")
        if types.is_boolean(column.type) or types.is_decimal(column.type):
            column = column.cast(pa.float64())
        if not (types.is_integer(column.type) or types.is_floating(column.type)):
            raise ValueError(f"column {name!r} holds {column.type}, not numbers")
        values.append(_to_numpy(column))
    return Columns(values, rows)


def read_columns(
    content: bytes, names: Sequence[str], *, encoding: str = "utf-8-sig", decimal: str | None = None
) -> Columns:
    """The columns `names` of a file. Raises `ValueError` rather than guess at a number."""
    if content.startswith(b"PAR1"):
        return _read_parquet(content, names)
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding).read()
    except (UnicodeError, LookupError) as error:
        raise ValueError(
            f"it is neither Parquet nor text in {encoding} ({error}). Save it as CSV in UTF-8, or "
            "pass --encoding, such as cp1252 or utf-16"
        ) from None
    try:
        return _read_delimited(text, [name.strip() for name in names], decimal)
    except csv.Error as error:
        raise ValueError(f"its header cannot be read: {error}") from None
