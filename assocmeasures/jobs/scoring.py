"""Scores plain numbers and arrays, with no labels, cut-offs or order."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from assocmeasures.base.arrays import Bools, Floats
from assocmeasures.base.errors import InputError, UsageError
from assocmeasures.engine.options import MeasureLike, Scoring
from assocmeasures.engine.scorer import chosen_scorers
from assocmeasures.measures.two_by_two import Tables

_ROUNDING = 1e-12
"""Sums of the same weights in another order differ by less than this share."""


def score(
    measure: MeasureLike,
    o11: ArrayLike | None = None,
    o12: ArrayLike | None = None,
    o21: ArrayLike | None = None,
    o22: ArrayLike | None = None,
    *,
    f: ArrayLike | None = None,
    f1: ArrayLike | None = None,
    f2: ArrayLike | None = None,
    total: ArrayLike | None = None,
) -> Any:
    """Score 2x2 tables, given by their four cells or by `f`, `f1`, `f2` and `total`.

    `measure` is a name such as "pmi" or "simple_maths:k=100", a `Measure` or a function. The
    counts need not be whole. Numbers give a float. Arrays are broadcast against each other, and
    give a NumPy array of that shape, in their order. An undefined score is NaN.
    """
    scorer, *others = chosen_scorers(Scoring(measure))
    if others:
        raise UsageError("score takes one measure: call it once for each.")
    cells = {"o11": o11, "o12": o12, "o21": o21, "o22": o22}
    signature = {"f": f, "f1": f1, "f2": f2, "total": total}
    given = {name: value for name, value in (cells | signature).items() if value is not None}
    if given.keys() not in (cells.keys(), signature.keys()):
        raise UsageError(
            "score takes a measure, and then either o11, o12, o21 and o22, or f=, f1=, f2= and "
            f"total=. It got {', '.join(given) or 'no counts'}."
        )
    counts = _broadcast({name: _counts(name, value) for name, value in given.items()})
    if scorer.measure.name == "fisher":
        for name, values in zip(given, counts, strict=True):
            _refuse(values % 1 != 0, name, "is not whole, as fisher needs: round it, or use llr")
    if "f" in given:
        counts = _cells_of_signature(*counts)
    scores = scorer.score(Tables(*map(np.ravel, counts))).reshape(counts[0].shape)
    return scores + 0.0 if scores.ndim else float(scores) + 0.0  # A copy, and no -0.0.


def _refuse(is_wrong: Bools, name: str, fault: str) -> None:
    if is_wrong.any():
        place = str(np.argwhere(is_wrong)[0].tolist()) if is_wrong.ndim else ""
        raise InputError(f"{name}{place} {fault}.")


def _counts(name: str, given: Any) -> Floats:
    try:
        values = np.asarray(given)
        is_text = values.dtype == object and any(isinstance(v, str) for v in values.flat)
        if is_text or values.dtype.kind not in "biufO":
            raise TypeError
        values = values.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            f"{name} must be a number or an array of numbers, with no text and none missing. "
            f"It is a {type(given).__name__} that holds something else."
        ) from None
    is_masked = np.ma.getmaskarray(given) if np.ma.isMaskedArray(given) else False
    _refuse(np.isnan(values) | is_masked, name, "is missing: give a count, or leave that table out")
    _refuse((values < 0) | (values == math.inf), name, "is no count: give a number of 0 or more")
    return values


def _broadcast(counts: Mapping[str, Floats]) -> list[Floats]:
    try:
        return list(np.broadcast_arrays(*counts.values()))
    except ValueError:
        shapes = ", ".join(f"{name} {values.shape}" for name, values in counts.items())
        raise InputError(
            f"The shapes of the counts do not fit: {shapes}. Give arrays of one length, "
            "or single numbers."
        ) from None


def _cells_of_signature(f: Floats, f1: Floats, f2: Floats, total: Floats) -> list[Floats]:
    o12, o21 = _rest(f1, f), _rest(f2, f)
    o22 = _rest(total, f1 + o21)
    _refuse(o12 < 0, "f", "exceeds f1, which must include it")
    _refuse(o21 < 0, "f", "exceeds f2, which must include it")
    _refuse(o22 < 0, "total", "is less than f1 + f2 - f: give the size of the whole sample")
    return [f, o12, o21, o22]


def _rest(whole: Floats, part: Floats) -> Floats:
    """Their difference, without the rounding that hides a 0. Whole counts differ by 1 or more."""
    rest = whole - part
    return np.where(np.abs(rest) < np.minimum(_ROUNDING * whole, 0.5), 0.0, rest)
