"""P-values, and their correction for many tests."""

import math

import numpy as np

from assocmeasures.arrays import Floats
from assocmeasures.options import Correction

LEVEL = 0.05
"""The q up to which sentences and figures call a row significant."""


def normal_log_p(z: Floats) -> Floats:
    """The natural logarithm of the two-sided p. It stays finite where p underflows."""
    x = np.abs(z) / math.sqrt(2)
    # SciPy is slow to import.
    p = np.fromiter(map(math.erfc, x.ravel().tolist()), float).reshape(x.shape)
    with np.errstate(all="ignore"):
        u = 0.5 / x**2
        series = np.log1p(-u * (1 - 3 * u * (1 - 5 * u * (1 - 7 * u))))
        return np.where(x < 25, np.log(p), series - x**2 - np.log(x * math.sqrt(math.pi)))


def chi_squared_log_p(statistic: Floats) -> Floats:
    """The same for a signed statistic that is chi-squared with one degree of freedom."""
    return normal_log_p(np.sqrt(np.abs(statistic)))


def critical_z(confidence: float) -> float:
    from statistics import NormalDist

    return -NormalDist().inv_cdf((1 - confidence) / 2)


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
