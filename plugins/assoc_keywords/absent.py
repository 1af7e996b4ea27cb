"""Spares a small group the scoring of all the words that only the rest has.

Such a word's score follows from its count alone, and its burstiness is that of the whole corpus.
So all that the result needs of most of them is their p, for the q of the other rows.
"""

import math
from functools import cached_property

import numpy as np
import pyarrow.compute as pc
from scipy.special import log_expit

from assoc_keywords.samples import Sample
from assoc_keywords.significance import least_p
from assocmeasures.base import Bools, Floats, Ints, aside, to_numpy
from assocmeasures.engine import Engine, Rows, Spread

_SAFELY_BELOW = 0.99
"""Leaves room for rounding, where a bound is compared with 1."""


class Family:
    """The words that pass the cut-offs, by their count and then by their spelling."""

    def __init__(self, whole: Sample, stopped: Bools | None, engine: Engine) -> None:
        self._engine = engine
        passes = whole.f >= max(engine.scoring.min_freq or 0, 1)
        ids = np.flatnonzero(passes if stopped is None else passes & ~stopped)
        ids = ids[to_numpy(pc.sort_indices(whole.words.take(ids)))]
        self.ids = ids[np.argsort(whole.f[ids], kind="stable")]
        self.whole = whole.take(self.ids)
        self.place_of = np.full(len(whole.f), -1)
        self.place_of[self.ids] = np.arange(len(self.ids))
        self._counts, starts = np.unique(self.whole.f, return_index=True)
        self._bounds = np.r_[starts, len(self.ids)]

    def needed(self, group: Sample, places: Ints, unit: str) -> tuple[Sample, Ints, Floats]:
        """The words to score for a group, the places of its own there, and the p of the others.

        `places` are those of its words in the family, or -1.
        """
        rows, others_p = self._needed(group, places[places >= 0], unit)
        if len(rows) == len(self.ids):
            return self.whole, places, others_p
        return self.whole.take(rows), np.where(places < 0, -1, rows.searchsorted(places)), others_p

    def _needed(self, group: Sample, present: Ints, unit: str) -> tuple[Ints, Floats]:
        engine, scoring = self._engine, self._engine.scoring
        is_absent = np.ones(len(self.ids), bool)
        is_absent[present] = False
        is_needed = ~is_absent
        everything = np.arange(len(self.ids)), np.empty(0)
        if engine.sorting_interval or not (scoring.top or scoring.max_q is not None):
            return everything
        by_count = self._by_count(group)
        if np.isnan(by_count["score"]).any():  # The warning counts such rows.
            return everything
        if not engine.has_p:
            p = np.full(len(self.ids), np.nan)
        elif unit == "tokens":
            p = np.repeat(np.exp(by_count["log_p"]), np.diff(self._bounds))
        else:
            p, is_unsure = self._p(group, unit)
            is_needed |= is_unsure
        absent = np.flatnonzero(is_absent)
        if scoring.max_q is None:
            is_needed[self._contenders(by_count["score"], absent)] = True
        else:  # No q is below its p, and a warning may have to name the least.
            is_needed |= (p <= scoring.max_q) | (p == p[absent].min(initial=1))
        return np.flatnonzero(is_needed), p[~is_needed]

    def _by_count(self, group: Sample) -> dict[str, Floats]:
        """What decides the order, for a word that the group lacks, by its count in the rest."""
        f, each = self._counts, np.arange(len(self._counts))
        rest = self.whole.n - group.n
        samples = {"target": (np.zeros_like(f), group.n), "reference": (np.minimum(f, rest), rest)}
        rows = Rows.of_samples(self.whole.words[: len(f)], samples)
        with aside():
            return self._engine.evaluator.evaluate(self._engine.deciding, rows, each, len(self.ids))

    def _contenders(self, scores: Floats, absent: Ints) -> Ints:
        """Those of the absent words that could reach either end of the list."""
        room = 2 * (self._engine.scoring.top or 0)
        starts = np.searchsorted(absent, np.asarray(self._bounds))
        sizes = np.minimum(np.diff(starts), room)
        ranked = np.sort(np.repeat(scores, sizes))
        if len(ranked) > 2 * room:
            sizes[(ranked[room - 1] < scores) & (scores < ranked[-room])] = 0
        within = np.arange(sizes.sum()) - np.repeat(sizes.cumsum() - sizes, sizes)
        return absent[np.repeat(starts[:-1], sizes) + within]

    def _p(self, group: Sample, unit: str) -> tuple[Floats, Bools]:
        """`KeywordTest.p` for a count of 0, and the words for which it may not hold.

        It fails where the rest's own `burst`, weighted by the group's share, exceeds the burstiness
        of the whole. That burst is at most (Σx² + r² Σn²) / (f evenness).
        """
        own, whole = getattr(group, unit).sizes, getattr(self.whole, unit).sizes
        events, bound = self._of_documents if unit == "documents" else self._of_stretches
        n, documents = whole.n - own.n, whole.documents - own.documents
        evenness = 1 - (whole.nn - own.nn) / max(n, 1) ** 2
        is_unsure = bound * (own.n * whole.n / max(n, 1) ** 2) >= _SAFELY_BELOW * evenness
        odds = math.log((self.whole.n - group.n) / group.n)
        log_p = math.log(2) + (events * log_expit(odds) - np.log(2))
        p = np.maximum(np.exp(np.minimum(log_p, 0)), least_p(own.documents, documents))
        return p, is_unsure

    @cached_property
    def _of_documents(self) -> tuple[Floats, Floats]:
        return _events_and_bound(self.whole.documents)

    @cached_property
    def _of_stretches(self) -> tuple[Floats, Floats]:
        return _events_and_bound(self.whole.stretches)


def _events_and_bound(spread: Spread | None) -> tuple[Floats, Floats]:
    assert spread
    f, phi = spread.f, spread.burstiness()
    return f / phi, (spread.sums[:, 2] / f + f * (spread.sizes.nn / spread.sizes.n**2)) / phi
