"""Xu and Mannor's bounds on the distance between the expected loss and the training loss."""

import math
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from ..formulas import Array, Statement, Values, evaluate, statement
from .data import BadRowError, as_bounds, failure_probability, floats, one_column, real
from .results import GeneralizationBound
from .statistic import theorem_name

_OPTIMALITY_TOLERANCE = 1e-3


def _gap(claim: Statement, values: Values, **by_head: Any) -> Array:
    bound = claim.comparisons[-1].args[1]
    inputs = {
        name: by_head[name.split()[0]] for name in bound.symbols if name.split()[0] in by_head
    }
    return evaluate(bound, {**values, **inputs})


def _labels(cells: Any) -> list[Hashable]:
    if isinstance(cells, str) or not isinstance(cells, Iterable):
        raise ValueError(f"cells must hold a label for each row; got {type(cells).__name__}")
    rows = cells.to_numpy() if hasattr(cells, "to_numpy") else cells
    rows = rows.tolist() if isinstance(rows, np.ndarray) else rows
    labels = [tuple(row) if isinstance(row, list | np.ndarray) else row for row in rows]
    if not labels:
        raise ValueError("at least 1 row is needed; got 0")
    return labels


def _is_missing(label: Any) -> bool:
    if isinstance(label, tuple):
        return any(map(_is_missing, label))
    return label is None or str(label == label) != "True"  # NaN, NaT and pandas.NA


def robustness_bound(
    cells: Any,
    *,
    epsilon: float,
    max_loss: float,
    n_cells: int | None = None,
    confidence_level: float = 0.95,
) -> GeneralizationBound:
    """The generalization bound of a robust algorithm, from the cells of its training rows.

    Parameters
    ----------
    cells : iterable
        The label of the cell of each training row. The partition must be finite, and fixed before
        the data are seen.
    epsilon : float
        The most by which the learned loss differs between a training row and any point of its cell.
    max_loss : float
        The loss lies between 0 and this.
    n_cells : int, optional
        The number of cells. Without it, only the occupied cells count. With it, the bound that
        counts all cells is used if it beats that one when every cell is occupied. The choice
        thus never depends on the data.
    confidence_level : float

    Returns
    -------
    GeneralizationBound
    """
    labels = _labels(cells)
    occupied = set(labels)
    if any(map(_is_missing, occupied)):
        raise BadRowError(next(i for i, x in enumerate(labels) if _is_missing(x)), "has no label")
    values = {
        "n": len(labels),
        "ε": real("epsilon", epsilon),
        "M": real("max_loss", max_loss),
        "δ": failure_probability(confidence_level),
    }
    claim = statement("XuMannorRobust.Theorem1Occupied")
    if n_cells is not None:
        values["K"] = real(
            "n_cells, which counts the occupied cells too,", n_cells, least=len(occupied)
        )
        every_cell = statement("XuMannorRobust.Theorem1Sharp")
        if _gap(every_cell, values) <= _gap(claim, values, ncard=min(values["K"], len(labels))):
            claim = every_cell
    gap = float(_gap(claim, values, ncard=len(occupied)))
    return GeneralizationBound(
        gap=gap,
        trivial_gap=values["M"],
        confidence_level=float(confidence_level),
        rows=len(labels),
        assumptions=f"independent rows from one law; a loss in [0, {max_loss:g}]; "
        f"{epsilon:g}-robustness on a partition fixed in advance",
        theorem=theorem_name(claim),
        informative=gap < max_loss,
    )


def _require_solution(x: Array, y: Array, w: Array, penalty: float) -> None:
    pull = 2 * (y - x @ w) @ x / (len(y) * penalty)
    error = np.where(w == 0, np.abs(pull) - 1, np.abs(pull - np.sign(w)))
    if error.max() > _OPTIMALITY_TOLERANCE:
        raise ValueError(
            f"coef does not minimize mean((y - X @ coef)²) + {penalty:g} ‖coef‖₁: the optimality "
            f"condition of column {error.argmax()} is off by {error.max():.2g} of the penalty. Fit "
            "with no intercept and a tight tolerance. The penalty is twice scikit-learn's alpha."
        )


def lasso_bound(
    X: Any,
    y: Any,
    coef: Any,
    *,
    penalty: float,
    bounds: tuple[float, float],
    confidence_level: float = 0.95,
) -> GeneralizationBound:
    """The generalization bound, in absolute error, of a fitted Lasso without an intercept.

    It holds for all penalties at once, so the penalty may be tuned on the same rows. It grows
    exponentially with the number of features, and is informative for a few at most.

    Parameters
    ----------
    X, y : array_like
        The features, a column each, and the responses.
    coef : array_like
        A minimizer of `mean((y - X @ coef)²) + penalty · ‖coef‖₁`. Anything else is refused.
    penalty : float
    bounds : (float, float)
        A range that holds every feature and the response, known before the data are seen.
    confidence_level : float

    Returns
    -------
    GeneralizationBound
    """
    low, high = checked = as_bounds(bounds, required=True)
    x, response, w = floats(X, checked), one_column(floats(y, checked)), one_column(floats(coef))
    x = x[:, None] if x.ndim == 1 else x
    if x.shape != (len(response), len(w)) or not x.size:
        raise ValueError(
            f"X must have a row for each of the {len(response)} responses and a column for each of "
            f"the {len(w)} coefficients, at least one of each; got the shape {x.shape}"
        )
    if not real("penalty", penalty):
        raise ValueError("penalty must be positive")
    _require_solution(x, response, w, penalty)
    # Cubes of side γ, `cuts` to an edge, cover the box. The data enter the bound as a common
    # factor, so the best number of cuts does not depend on them.
    cuts = np.unique(np.geomspace(1, len(x) + 1, 400).round())
    with np.errstate(over="ignore"):
        cubes = np.minimum(cuts ** (len(w) + 1), 1e300)
    claim, radius = statement("XuMannorRobust.LassoGeneralization"), max(-low, high)
    values = {"n": len(x), "c": penalty, "ρ": radius, "γ": (high - low) / cuts}
    gaps = _gap(
        claim,
        {**values, "δ": failure_probability(confidence_level)},
        meanSquare=np.mean(response**2),
        coveringNumber=cubes,
    )
    gap, trivial = float(gaps.min()), radius * (1 + math.fsum(np.abs(w)))
    return GeneralizationBound(
        gap=gap,
        trivial_gap=trivial,
        confidence_level=float(confidence_level),
        rows=len(x),
        assumptions=f"independent rows from one law; features and response in [{low:g}, {high:g}]",
        theorem=theorem_name(claim),
        informative=gap < trivial,
    )
