"""Pieces of formulas, written to keep their digits near independence and in huge samples."""

import numpy as np

from assocmeasures.base.arrays import Floats
from assocmeasures.measures.two_by_two import Tables


def _halves(x: Floats) -> tuple[Floats, Floats]:
    """Split each number into two of 26 bits, whose products are exact."""
    scaled = x * (2.0**27 + 1)
    high = scaled - (scaled - x)
    return high, x - high


def _exact_product(x: Floats, y: Floats) -> tuple[Floats, Floats | float]:
    """The rounded product, and what the rounding lost (Dekker 1971)."""
    product = x * y
    large = product >= 2.0**53  # Below this, a product of counts loses nothing.
    if not large.any():
        return product, 0.0
    (x1, x2), (y1, y2) = _halves(x), _halves(y)
    return product, np.where(large, ((x1 * y1 - product) + x1 * y2 + x2 * y1) + x2 * y2, 0)


def determinant(t: Tables) -> Floats:
    """O11 O22 - O12 O21: positive for attraction, negative for repulsion."""
    diagonal, diagonal_rest = _exact_product(t.o11, t.o22)
    across, across_rest = _exact_product(t.o12, t.o21)
    return (diagonal - across) + (diagonal_rest - across_rest)


def excess(t: Tables) -> Floats:
    """O11 - E11. O22 exceeds E22 by as much, and the other two cells fall short by as much."""
    return determinant(t) / t.n


def deviance(observed: Floats, expected: Floats, difference: Floats) -> Floats:
    """O ln(O / E) - (O - E), given O - E. It is never negative, so sums of it do not cancel.

    Where O is close to E, its own two terms cancel, and a series takes over (Loader 2000).
    """
    v = difference / (observed + expected)
    squared = v * v
    series = v * (difference + observed * squared * (2 / 3 + squared * (2 / 5)))
    if (is_near := squared < 2.5e-5).all():
        return series
    direct = observed * np.log(observed / expected) - difference
    np.copyto(direct, expected, where=observed == 0)
    return np.where(is_near, series, direct)
