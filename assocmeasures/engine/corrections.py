"""Corrects p-values for the number of tests."""

import numpy as np

from assocmeasures.base.arrays import Floats
from assocmeasures.engine.options import Correction

LEVEL = 0.05
"""The q up to which sentences and figures call a row significant."""


def adjust(p: Floats, correction: Correction, family_size: int | None) -> Floats:
    """The q of each p. Members of the family beyond those given count as p = 1.

    A missing p is no test: it stays missing, and adds nothing to the default family size.
    """
    if correction == "none":
        return p
    tests = int(np.count_nonzero(~np.isnan(p)))
    size = float(max(tests, family_size or 0))
    if correction == "bonferroni":
        return np.minimum(p * size, 1)
    order = np.argsort(p)[:tests]
    q = np.full(len(p), np.nan)
    q[order] = _stepwise(p[order], correction, size)
    return q


def adjust_among(p: Floats, others: Floats, correction: Correction) -> tuple[Floats, Floats]:
    """The q of each p, and those of the `others` of its family and itself, in no order.

    To sort many values is far quicker than to find their order.
    """
    family = np.concatenate([p, others])
    if correction in ("none", "bonferroni"):
        q = adjust(family, correction, None)
        return q[: len(p)], q
    rising = np.sort(family)[: np.count_nonzero(~np.isnan(family))]
    q = _stepwise(rising, correction, float(len(rising)))
    return np.r_[q, np.nan][rising.searchsorted(p)], q


def _stepwise(rising: Floats, correction: Correction, size: float) -> Floats:
    place = np.arange(len(rising), dtype=float)
    if correction == "holm":
        return np.minimum(np.maximum.accumulate(rising * (size - place)), 1)
    return np.minimum(np.minimum.accumulate((rising * size / (place + 1))[::-1])[::-1], 1)
