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
    place = np.arange(tests)
    q = np.full(len(p), np.nan)
    if correction == "holm":
        q[order] = np.maximum.accumulate(p[order] * (size - place))
    else:
        q[order] = np.minimum.accumulate((p[order] * size / (place + 1))[::-1])[::-1]
    return np.minimum(q, 1)
