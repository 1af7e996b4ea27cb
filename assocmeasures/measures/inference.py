"""The p-values of the textbook tests."""

import math

import numpy as np

from assocmeasures.base.arrays import Floats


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
