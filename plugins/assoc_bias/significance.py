"""The test of a bias: a score test of two rates, on counts divided by their burstiness."""

import math
from dataclasses import dataclass

import numpy as np

from assocmeasures import Tables
from assocmeasures.base import Floats, Ints
from assocmeasures.engine import BurstTest, Events, Scorer, Spread
from assocmeasures.measures import critical_z, log_odds_se, normal_log_p, odds_ratio


@dataclass(frozen=True)
class BiasTest(BurstTest):
    spreads: tuple[Spread, Spread]

    def burstiness(self, index: Ints) -> Floats:
        if not all(self.sizes):
            return np.full(len(index), np.nan)
        return _burstiness(*(spread.take(index) for spread in self.spreads))

    def log_p(self, events: Events) -> Floats:
        a, b, size_a, size_b = events.a, events.b, events.size_a, events.size_b
        return normal_log_p((a * size_b - b * size_a) / np.sqrt((a + b) * size_a * size_b))

    def lower_end(self, events: Events, level: float) -> Floats:
        a, b, z = events.a, events.b, critical_z(1 - level)
        half_width = z * np.sqrt(a * b / (a + b) + z**2 / 4)
        # (a + z²/2 - h) (a + z²/2 + h) is known, which spares a small `a` the difference.
        lower = a**2 * (1 + z**2 / (a + b)) / (a + z**2 / 2 + half_width)
        return np.log(lower / (b + z**2 / 2 + half_width))


@dataclass(frozen=True)
class TwoListsTest:
    """The normal test of a log odds ratio. `table` is smoothed, and tokens have no `spreads`."""

    spreads: tuple[Spread, Spread] | None
    table: Tables

    def _burstiness(self) -> Floats:
        if not self.spreads:
            return np.ones(1)
        if not all(spread.sizes.n for spread in self.spreads):
            return np.full(1, np.nan)
        with np.errstate(all="ignore"):
            return _burstiness(*self.spreads, is_share=True)

    def se(self) -> Floats:
        with np.errstate(all="ignore"):
            return log_odds_se(self.table) * np.sqrt(self._burstiness())

    def p(self, index: Ints) -> dict[str, Floats]:
        with np.errstate(all="ignore"):
            log_p = normal_log_p(np.log(odds_ratio(self.table)) / self.se())[index]
        return {"p": np.exp(log_p), "log10_p": log_p / math.log(10)}

    def interval(self, index: Ints, scorer: Scorer, score: Floats, se: Floats) -> dict[str, Floats]:
        se = se * np.sqrt(self._burstiness()[index])
        low, high = scorer.interval(score, se)
        return {"se": se, "ci_low": low, "ci_high": high}


def _burstiness(one: Spread, two: Spread, *, is_share: bool = False) -> Floats:
    """Where a document feeds both rows. A share varies as a binomial count does."""
    size_a, size_b = float(one.sizes.n), float(two.sizes.n)
    rate = (one.f + two.f) / (size_a + size_b)
    by_other_size = one.sums[:, 5].astype(float) + two.sums[:, 5]
    mixed = one.sums[:, 4] - rate * by_other_size + rate**2 * float(one.sizes.nm)
    by_documents = (
        one.squares(rate) / size_a**2
        + two.squares(rate) / size_b**2
        - 2 * mixed / (size_a * size_b)
    )
    variance = rate * (1 - rate) if is_share else rate
    return np.maximum(1, by_documents / (variance * (1 / size_a + 1 / size_b)))
