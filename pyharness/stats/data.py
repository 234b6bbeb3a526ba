"""Validation of data and arguments. Nothing is dropped, clipped or inferred."""

import math
import sys
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np

from ..formulas import Array

Bounds = tuple[float, float]
UNBOUNDED: Bounds = (-math.inf, math.inf)
WIDTHS = (1e-60, 1e60)
"""The narrowest and widest bounds whose fourth powers are safe in double precision."""
_ROUNDED = "holds an integer too large for double precision; subtract an offset"


class BadRowError(ValueError):
    """A row that voids the guarantee. `row` counts from 0."""

    def __init__(self, row: int, problem: str) -> None:
        super().__init__(row, problem)
        self.row, self.problem = row, problem

    def __str__(self) -> str:
        return f"row {self.row} (counting from 0) {self.problem}"


def real(name: str, value: object, *, least: float = 0) -> float:
    """`value` as a finite float that is at least `least`."""
    if isinstance(value, int) and abs(value) > sys.float_info.max:
        raise ValueError(f"{name} is too large for double precision")
    if not (isinstance(value, Real | Decimal) and least <= float(value) < math.inf):
        raise ValueError(f"{name} must be a finite number, at least {least:g}; got {value!r}")
    return float(value)


def failure_probability(confidence_level: float) -> float:
    """The δ of the theorems."""
    if not (isinstance(confidence_level, Real) and 0 < 1 - float(confidence_level) < 1):
        raise ValueError(
            f"confidence_level must be above 0 and below 1, like 0.95; got {confidence_level!r}"
        )
    return 1 - float(confidence_level)


def as_bounds(bounds: Any, *, required: bool) -> Bounds:
    """The pair `(low, high)`, which must be given and finite if it is `required`."""
    if bounds is None:
        if required:
            raise ValueError(
                "bounds is required: give (low, high), the range that the values could take. It "
                "must be known before the data are seen, so it is never inferred from them."
            )
        return UNBOUNDED
    try:
        low, high = (float(end + 0) for end in bounds)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"bounds must be two numbers, (low, high); got {bounds!r}") from None
    if not low < high:
        raise ValueError(f"bounds must have low < high; got ({low}, {high})")
    if required and not WIDTHS[0] <= high - low <= WIDTHS[1]:
        raise ValueError(
            f"bounds must be finite, {WIDTHS[0]:g} to {WIDTHS[1]:g} apart; got ({low}, {high})"
        )
    return low, high


def _first_row(bad: Array) -> int:
    return int(np.unravel_index(np.argmax(bad), bad.shape)[0])


def _as_array(data: Any) -> Array:
    try:
        array = np.asarray(data)
    except ValueError:
        shapes = [np.asarray(row, object).shape for row in data]
        row = next((i for i, shape in enumerate(shapes) if shape != shapes[0]), 0)
        raise BadRowError(row, f"has the shape {shapes[row]}, but row 0 has {shapes[0]}") from None
    if array.ndim == 0:
        raise ValueError(f"data must be a list, array or table of rows; got {type(data).__name__}")
    if array.dtype.kind in "biuf":
        return array
    if array.dtype.kind in "mM":
        raise BadRowError(0, f"holds a {array.dtype}, not a number")
    array = np.asarray(data, object)
    for index, value in np.ndenumerate(array):
        if not isinstance(value, Real | Decimal | np.bool_):
            raise BadRowError(index[0], f"holds {value!r}, which is not a real number")
    try:
        return array.astype(float)
    except OverflowError as error:
        raise ValueError(f"the data do not fit in double precision: {error}") from None


def _refuse_rounded(data: Any) -> None:
    """Refuse an integer that lost digits because it shares a container with other types."""
    for index, value in np.ndenumerate(np.asarray(data, object)):
        if isinstance(value, Integral) and int(float(value)) != int(value):
            raise BadRowError(index[0], _ROUNDED)


def numbers(data: Any, bounds: Bounds = UNBOUNDED) -> Array:
    """`data` as an array in its own dtype, with each value present, finite and within `bounds`."""
    array = _as_array(data)
    low, high = bounds
    if array.ndim > 1 and isinstance(data, list | tuple) and any(map(np.ma.is_masked, data)):
        data = np.ma.array(data)
    masked = isinstance(data, np.ma.MaskedArray) and np.ma.is_masked(data)
    if array.size:
        least, most = float(array.min()), float(array.max())
        if masked or not (low <= least <= most <= high and math.isfinite(most - least)):
            values = array.astype(float)
            mask = np.ma.getmaskarray(data) if masked else np.zeros(array.shape, bool)
            bad = mask | ~np.isfinite(values) | (values < low) | (values > high)
            if bad.any():
                value = values[bad][0]
                problem = (
                    "is masked"
                    if mask[bad][0]
                    else "is missing (NaN)"
                    if np.isnan(value)
                    else f"holds {value}, which is not finite"
                    if np.isinf(value)
                    else f"holds {value}, which is outside the bounds [{low}, {high}]"
                )
                raise BadRowError(_first_row(bad), problem)
        converted = array.dtype.kind == "f" and getattr(data, "dtype", None) is not array.dtype
        if converted and max(-least, most) >= 2**53:
            _refuse_rounded(data)
    return array


def floats(data: Any, bounds: Bounds = UNBOUNDED) -> Array:
    """`numbers` in double precision."""
    array = numbers(data, bounds)
    if array.dtype.kind in "iu" and array.size and max(-bounds[0], bounds[1]) >= 2**53:
        rounded = (array > 2**53) | (array < -(2**53))
        if rounded.any():
            raise BadRowError(_first_row(rounded), _ROUNDED)
    return array.astype(float, copy=False)


def one_column(array: Array) -> Array:
    """`array` as a vector."""
    if array.shape[1:] not in ((), (1,)):
        raise ValueError(f"one column is needed, but row 0 has the shape {array.shape[1:]}")
    return array.reshape(-1)


def two_columns(data: Any) -> tuple[Array, Array]:
    """The columns of a table, or the members of a pair of columns, each in its own dtype."""
    if isinstance(data, tuple) and len(data) == 2:
        columns = list(data)
    elif hasattr(data, "iloc") and data.shape[1:] == (2,):
        columns = [data.iloc[:, 0], data.iloc[:, 1]]
    else:
        array = numbers(data)
        if array.shape[1:] != (2,):
            raise ValueError(
                f"two columns are needed, but row 0 has the shape {array.shape[1:]}. Give "
                "separate columns as a tuple, (x, y)"
            )
        return array[:, 0], array[:, 1]
    checked, errors = [], []
    for column in columns:
        try:
            checked.append(one_column(numbers(column)))
        except BadRowError as error:
            errors.append(error)
    if errors:
        raise min(errors, key=lambda error: error.row)
    first, second = checked
    if len(first) != len(second):
        raise BadRowError(min(len(first), len(second)), "is in one column but not in the other")
    return first, second
