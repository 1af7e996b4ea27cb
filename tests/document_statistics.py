"""The methods of docs/statistics.md, written plainly, as a reference for tests.

Counts are float arrays of [documents, words], and sizes are [documents], all above 0.
"""

import itertools
import math

import numpy as np
from scipy.optimize import brentq
from scipy.special import betainc, expit, ndtr, ndtri

Z = ndtri(0.975)


def stretches(tokens, smaller=None):
    """A side's tokens, cut into stretches. `smaller` is the size of the smaller side."""
    size = len(tokens)
    count = min(1024, max(32, 32 * size // (smaller or size), size // 100_000))
    starts = [-(-k * size // count) for k in range(count + 1)]
    return [tokens[start:end] for start, end in itertools.pairwise(starts) if end > start]


def burst(x, n):
    t, total = x.sum(0), n.sum()
    if len(n) == 1:
        return 0 * t
    return ((x - np.outer(n, t / total)) ** 2).sum(0) / np.maximum(t, 1) / (1 - n @ n / total**2)


def phi0(x, n):
    t = x.sum(0)
    pearson = ((1 / n) @ x**2 * n.sum() / t - t) / (len(n) - 1)
    return np.maximum(1, np.maximum(burst(x, n), pearson))


def _upper_tail(a, b, share):
    return ((betainc(a, b + 1, share) if a else 1) + (betainc(a + 1, b, share) if b else 0)) / 2


def _lowest_log_odds(a, b):
    if not a or _upper_tail(a, b, expit(-700)) > 0.025:
        return -math.inf
    return brentq(lambda odds: _upper_tail(a, b, expit(odds)) - 0.025, -700, 700, xtol=1e-12)


def _two_rates(counts_a, size_a, counts_b, size_b):
    share, offset = size_a / (size_a + size_b), math.log(size_a / size_b)
    rows = []
    for a, b in zip(counts_a, counts_b, strict=False):
        tail = _upper_tail(a, b, share) if a / size_a > b / size_b else _upper_tail(b, a, 1 - share)
        ends = _lowest_log_odds(a, b) - offset, -_lowest_log_odds(b, a) - offset
        rows.append((min(1, 2 * tail), *np.divide(ends, math.log(2))))
    return np.transpose(rows)


def keywords(x1, n1, x2, n2):
    """For each word: phi, p, and the 95% interval of log_ratio."""
    size_a, size_b = n1.sum(), n2.sum()
    within = (size_b * burst(x1, n1) + size_a * burst(x2, n2)) / (size_a + size_b)
    phi = np.maximum(phi0(np.vstack([x1, x2]), np.r_[n1, n2]), within)
    p, low, high = _two_rates(x1.sum(0) / phi, size_a, x2.sum(0) / phi, size_b)
    return phi, np.maximum(p, 1 / math.comb(len(n1) + len(n2), len(n1))), low, high


def keywords_against_list(x, n, counts, size):
    """The same, for words that are commoner in the text than in a list of `size` tokens."""
    phi = phi0(x, n)
    return phi, *_two_rates(x.sum(0) / phi, n.sum(), counts / phi, size)


def bias(xa, na, xb, nb):
    """For each word: phi, p, and the 95% interval of bias."""
    a, b, size_a, size_b = xa.sum(0), xb.sum(0), na.sum(), nb.sum()
    r = (a + b) / (size_a + size_b)
    s = (((xa - np.outer(na, r)) / size_a - (xb - np.outer(nb, r)) / size_b) ** 2).sum(0)
    by_tokens = r * (1 / size_a + 1 / size_b)
    phi = np.maximum(1, s / by_tokens)
    p = 2 * ndtr(-abs(a / size_a - b / size_b) / np.sqrt(phi * by_tokens))
    a, b = a / phi, b / phi
    h = Z * np.sqrt(a * b / (a + b) + Z**2 / 4)
    with np.errstate(divide="ignore", invalid="ignore"):
        low, high = (
            np.log((a + Z**2 / 2 + k) / (b + Z**2 / 2 - k) * size_b / size_a) for k in (-h, h)
        )
    return phi, p, np.where(a > 0, low, -np.inf), np.where(b > 0, high, np.inf)


def difference(first, second):
    """For each word: the p of a difference in bias. Each group is (xa, na, xb, nb)."""
    groups = first, second
    theta = sum(xa.sum(0) * nb.sum() / (na + nb).sum() for xa, na, _, nb in groups)
    theta = theta / sum(xb.sum(0) * na.sum() / (na + nb).sum() for _, na, xb, nb in groups)
    steps, variance = [], 0
    for xa, na, xb, nb in groups:
        t, share = xa.sum(0) + xb.sum(0), theta * na.sum() / (theta * na.sum() + nb.sum())
        v = t * share * (1 - share)
        residuals = xa * (1 - share) - xb * share - np.outer(na / na.sum() - nb / nb.sum(), v)
        steps.append((xa.sum(0) - t * share) / v)
        variance = variance + np.maximum(v, (residuals**2).sum(0)) / v**2
    return 2 * ndtr(-abs(steps[0] - steps[1]) / np.sqrt(variance))


def two_lists(xa, ya, xb, yb):
    """From each document's counts of X and of Y near A and near B: phi."""
    na, nb = xa + ya, xb + yb
    size_a, size_b = na.sum(), nb.sum()
    r = (xa.sum() + xb.sum()) / (size_a + size_b)
    by_tokens = r * (1 - r) * (1 / size_a + 1 / size_b)
    return max(1, (((xa - r * na) / size_a - (xb - r * nb) / size_b) ** 2).sum() / by_tokens)
