"""The test of a bias: a score test of two rates, on counts divided by their burstiness."""

from dataclasses import dataclass

import numpy as np

from assocmeasures.base import Floats, Ints
from assocmeasures.engine import BurstTest, Events, Spread
from assocmeasures.measures import critical_z, normal_log_p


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


def _burstiness(one: Spread, two: Spread) -> Floats:
    """Where a document feeds both rows."""
    size_a, size_b = float(one.sizes.n), float(two.sizes.n)
    rate = (one.f + two.f) / (size_a + size_b)
    by_other_size = one.sums[:, 5].astype(float) + two.sums[:, 5]
    mixed = one.sums[:, 4] - rate * by_other_size + rate**2 * float(one.sizes.nm)
    by_documents = (
        one.squares(rate) / size_a**2
        + two.squares(rate) / size_b**2
        - 2 * mixed / (size_a * size_b)
    )
    return np.maximum(1, by_documents / (rate * (1 / size_a + 1 / size_b)))
