"""Fits a rate that changes by a constant factor, and tests it across documents.

docs/statistics.md has the formulas. Here time runs from 0 to 1.
"""

import math
from collections.abc import Mapping
from statistics import NormalDist

import numpy as np
from scipy.special import ndtr

from assoc_trends.sums import Ints
from assocmeasures import Floats

_KNOTS = 1024
_AT_AN_END = 1e-9
"""A mean time so near the first or the last has no finite slope."""


class _Slopes:
    """The slope under which the tokens' mean time is m, tabulated once for all words.

    Against the log odds of m, the slope is nearly a straight line, and cubics between knots fit it.
    """

    def __init__(self, u: Floats, n: Ints) -> None:
        times = np.unique(u)
        # From here on, all other times together weigh next to nothing beside the end.
        far = 25 + math.log(n.sum())
        ends = -math.asinh(far / times[1]), math.asinh(far / (1 - times[-2]))
        self._slopes = np.sinh(np.linspace(*ends, _KNOTS))
        self._odds, self._steepness = np.empty((2, _KNOTS))
        for knot, slope in enumerate(self._slopes):
            weights = n * np.exp(slope * (u - (slope > 0)))
            weights /= weights.sum()
            mean, rest = (weights * u).sum(), (weights * (1 - u)).sum()
            self._odds[knot] = math.log(mean / rest)
            self._steepness[knot] = mean * rest / (weights * (u - mean) ** 2).sum()

    def at(self, mean: Floats) -> Floats:
        inner = np.clip(mean, _AT_AN_END, 1 - _AT_AN_END)
        odds = np.log(inner / (1 - inner))
        left = np.clip(np.searchsorted(self._odds, odds) - 1, 0, _KNOTS - 2)
        width = self._odds[left + 1] - self._odds[left]
        s, rise = (odds - self._odds[left]) / width, self._slopes[left + 1] - self._slopes[left]
        first, second = (self._steepness[knot] * width - rise for knot in (left, left + 1))
        slope = self._slopes[left] + s * rise + s * (1 - s) * ((1 - s) * first - s * second)
        return np.where(np.abs(mean - inner) > 0, np.sign(mean - 0.5) * np.inf, slope)


def fit(
    sums: Mapping[str, Floats], u: Floats, sizes: Ints, confidence: float, by_tokens: bool
) -> dict[str, Floats]:
    """`slope`, `ci_low`, `ci_high` and `p`, from each word's sums and each time's sizes."""
    _, n, nn = sizes
    middle = (n * u).sum() / n.sum()
    c = u - middle
    spread, t = (n * c**2).sum() / n.sum(), sums["f"]
    rate = t / n.sum()

    def weighted(name: str) -> Floats:
        """The sum of c² times that term."""
        return sums[f"uu{name}"] - 2 * middle * sums[f"u{name}"] + middle**2 * sums[name]

    variance = spread * t
    if not by_tokens:
        by_time = weighted("xx") - 2 * rate * weighted("xn") + rate**2 * (c**2 * nn).sum()
        pooled = sums["xx"] - 2 * rate * sums["xn"] + rate**2 * nn.sum(dtype=float)
        variance = np.maximum(variance, np.maximum(by_time, spread * pooled))
    slopes, z = _Slopes(u[n > 0], n[n > 0]), -NormalDist().inv_cdf((1 - confidence) / 2)
    with np.errstate(invalid="ignore"):  # A named word may not occur.
        mean, se = sums["ux"] / t, np.sqrt(variance) / t
        return {
            "slope": slopes.at(mean),
            "ci_low": slopes.at(mean - z * se),
            "ci_high": slopes.at(mean + z * se),
            "p": 2 * ndtr(-np.abs(mean - middle) / se),
        }
