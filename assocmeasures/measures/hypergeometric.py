"""The tail of the hypergeometric distribution, in bounded time for a table of any size.

With the margins fixed, step k of the tail is the table (O11 + k, O12 - k, O21 - k, O22 + k).
The tail is the probability of step 0, times the sum of all steps relative to it.
"""

import numpy as np

from assocmeasures.base.arrays import Bools, Floats
from assocmeasures.measures.arithmetic import determinant, deviance
from assocmeasures.measures.likelihood import llr
from assocmeasures.measures.two_by_two import Tables

_DIRECTIONS = np.array([[1.0], [-1.0], [-1.0], [1.0]])
_NEGLIGIBLE = 36
"""Steps below exp(-36) of the first are lost in its rounding."""
_QUADRATURE_POINTS = 24


def _cells(t: Tables) -> Floats:
    return np.stack([t.o11, t.o12, t.o21, t.o22])


def _some(t: Tables, rows: Bools) -> Tables:
    return Tables(*_cells(t)[:, rows])


def _stirling_rest(x: Floats) -> Floats:
    """ln x! - (x ln x - x), which stays small."""
    from scipy.special import gammaln, xlogy

    rest = np.log(2 * np.pi * x) / 2 + (1 / 12 - (1 / 360 - 1 / 1260 / (x * x)) / (x * x)) / x
    small = x[x < 30]
    rest[x < 30] = gammaln(small + 1) - xlogy(small, small) + small
    return rest


def _log_probability(t: Tables) -> Floats:
    """The large parts of the nine log factorials add up to -G2 / 2, which is known precisely."""
    margins = sum(map(_stirling_rest, (t.r1, t.r2, t.c1, t.c2)))
    return margins - sum(map(_stirling_rest, (t.n, *_cells(t)))) - np.abs(llr(t)) / 2


def _sum_by_steps(t: Tables) -> Floats:
    total, term = np.ones(len(t)), np.ones(len(t))
    rows, cells = np.arange(len(t)), _cells(t)
    while len(rows):
        (a, b, c, d), part = cells, np.zeros(len(rows))
        for k in range(8):
            term *= np.maximum(b - k, 0) * np.maximum(c - k, 0) / ((a + (k + 1)) * (d + (k + 1)))
            part += term
        total[rows] += part
        going = np.flatnonzero(term > np.exp(-_NEGLIGIBLE))
        rows, term, cells = rows[going], term[going], cells[:, going] + 8 * _DIRECTIONS
    return total


def _slope_and_curvature(t: Tables) -> tuple[Floats, Floats]:
    """How quickly the logarithm of a step's probability falls at step 0, and how that grows."""
    m = _cells(t) + 0.5
    difference = determinant(t) + ((t.o11 + t.o22) - (t.o12 + t.o21)) / 2
    return np.log1p(difference / (m[1] * m[2])), (1 / m).sum(axis=0)


def _sum_by_integral(t: Tables) -> Floats:
    """Euler and Maclaurin's formula, for steps that lie on a smooth curve."""
    m = _cells(t) + 0.5  # About this point, Stirling's series has no term in ln m.
    slope, curvature = _slope_and_curvature(t)
    reach = 2 * _NEGLIGIBLE / (slope + np.sqrt(slope**2 + 2 * _NEGLIGIBLE * curvature))
    integral = np.zeros(len(t))
    for point, weight in zip(*np.polynomial.legendre.leggauss(_QUADRATURE_POINTS), strict=True):
        k = reach * (point + 1) / 2
        fall = slope * k
        for cell, shift in zip(m, _DIRECTIONS * k, strict=True):
            fall += deviance(cell + shift, cell, shift) + shift / (24 * cell * (cell + shift))
        integral += weight * reach / 2 * np.exp(-fall)
    skew = (_DIRECTIONS / m**2).sum(axis=0)
    first = -slope - skew / 24  # The curve's derivatives at step 0.
    third = first**3 - 3 * first * curvature + skew
    fifth = first**5 - 10 * first**3 * curvature + 15 * first * curvature**2
    return integral + 1 / 2 - first / 12 + third / 720 - fifth / 30240


def _log_falling_tail(t: Tables) -> Floats:
    """For tables with O11 > E11."""
    slope, curvature = _slope_and_curvature(t)
    smooth = (slope < 0.2) & (curvature < 1 / 400)  # Otherwise, some 200 steps are enough.
    total = np.empty(len(t))
    total[smooth] = _sum_by_integral(_some(t, smooth))
    total[~smooth] = _sum_by_steps(_some(t, ~smooth))
    return _log_probability(t) + np.log(total)


def log_upper_tail(t: Tables) -> Floats:
    """ln P(the joint count is at least O11), given the margins."""
    log_p = np.zeros(len(t))
    above = determinant(t) > 0
    log_p[above] = _log_falling_tail(_some(t, above))
    # Otherwise take 1 - P(at most O11 - 1). With the columns swapped, that is an upper tail too.
    below = ~above & (t.o11 >= 1) & (t.o22 >= 1)
    a, b, c, d = _cells(t)[:, below]
    log_p[below] = np.log1p(-np.exp(_log_falling_tail(Tables(b + 1, a - 1, d - 1, c + 1))))
    return log_p
