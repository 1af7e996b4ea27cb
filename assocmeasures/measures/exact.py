"""Measures from exact distributions, which hold for the smallest counts and take no smoothing."""

import math

import numpy as np

from assocmeasures.base.arrays import Floats
from assocmeasures.base.errors import UsageError
from assocmeasures.measures.arithmetic import determinant
from assocmeasures.measures.declaring import Kind
from assocmeasures.measures.hypergeometric import log_upper_tail
from assocmeasures.measures.two_by_two import Tables

measure = Kind("exact")


@measure(
    citation="Pedersen (1996)",
    zero_cells="0 when O11 or O22 is 0.",
    raw_counts=True,
    log_p=log_upper_tail,
)
def fisher(t: Tables) -> Floats:
    """Fisher's exact test, -log10 of the one-sided p for attraction."""
    return log_upper_tail(t) / -math.log(10)


def _chance(hits: Floats, misses: Floats, odds: Floats) -> Floats:
    """P(so many hits or more), if a hit has these odds."""
    from scipy.special import betainc, betaincc

    chance, low = np.empty_like(odds), odds <= 1
    chance[low] = betainc(hits[low], misses[low] + 1, odds[low] / (1 + odds[low]))
    chance[~low] = betaincc(misses[~low] + 1, hits[~low], 1 / (1 + odds[~low]))
    return chance


def _least_odds(hits: Floats, misses: Floats, tail: float) -> Floats:
    """Clopper and Pearson's lower limit for a share s, as the odds s / (1 - s)."""
    from scipy.special import betainccinv, betaincinv

    # Find the smaller of s and 1 - s, since the other would have lost its digits.
    odds, few = np.empty_like(hits), hits <= misses
    share = betaincinv(hits[few], misses[few] + 1, tail)
    odds[few] = share / (1 - share)
    rest = betainccinv(misses[~few] + 1, hits[~few], tail)
    odds[~few] = (1 - rest) / rest
    # SciPy's inverses miss some roots, such as that of (1000, 1e9). Bisect for those.
    wrong = (hits > 0) & ~(np.abs(_chance(hits, misses, odds) / tail - 1) < 1e-6)
    log_odds = np.zeros(np.count_nonzero(wrong))
    for step in 350 / 2.0 ** np.arange(56 if wrong.any() else 0):
        too_high = _chance(hits[wrong], misses[wrong], np.exp(log_odds)) > tail
        log_odds += np.where(too_high, -step, step)
    odds[wrong] = np.exp(log_odds)
    return odds


@measure(
    citation="Evert (2022)",
    zero_cells="Always finite; 0 with an empty row or column.",
    raw_counts=True,
    base=2,
)
def lrc(t: Tables, *, alpha: float = 0.001) -> Floats:
    """Conservative log ratio: the end of its exact interval nearer 0, or 0 if that holds 0.

    The interval is Clopper and Pearson's for s = O11 / C1, two-sided at the level
    alpha / the size of the family, and its ends are taken as log2(s / (1 - s) x R2 / R1).
    """
    if not 0 < alpha < 1:
        raise UsageError(f"The alpha of lrc takes a number between 0 and 1, not {alpha}.")
    sign = np.sign(determinant(t))
    # For repulsion, the upper end is the lower one with the rows swapped.
    hits, misses, sizes = np.where(
        sign > 0, [t.o11, t.o21, t.r2 / t.r1], [t.o21, t.o11, t.r1 / t.r2]
    )
    odds = _least_odds(hits, misses, alpha / max(t.family_size, 1) / 2)
    return np.where(sign == 0, 0.0, sign * np.maximum(np.log2(odds * sizes), 0))
