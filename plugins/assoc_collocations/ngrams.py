"""Longer units. Each way to cut one in two is a table, and its row is the weakest of them."""

import math
from dataclasses import replace
from functools import partial
from itertools import count

import numpy as np
import pyarrow as pa

from assoc_collocations.study import Study
from assocmeasures.base import Ints, joined
from assocmeasures.counting import Counts, Merge, Ngrams, Tally
from assocmeasures.engine import Rows
from assocmeasures.text import Block


class NgramCounter(Tally):
    """Keys: `n` adjacent words. Sum: how often."""

    def __init__(self, n: int) -> None:
        super().__init__(words=n)
        self._ngrams = Ngrams(n)

    def add(self, block: Block) -> None:
        self.note(*self._ngrams.feed(block)[1])


def _frequent(study: Study, merge: Merge) -> tuple[Ints, Ints, Ints, Ints]:
    """The frequent units' words and counts, and the counts of their starts and of their ends.

    A partition has all units with one first word. For the ends, they are merged again, backward.
    """
    backward, tickets = study.text.workplace.merge(shared=2, is_distinct=True), count(1)
    add, least = backward.feeder(), study.engine.scoring.min_freq or 0

    def starts(counts: Counts) -> tuple[Ints, ...]:
        kept = counts.frequent(least)  # Rare units get no label.
        marks = np.zeros(len(counts), np.int64)
        marks[kept] = next(tickets) << 32 | np.arange(len(kept))
        add(replace(counts, keys=counts.keys[:0:-1], sums=(counts.f, marks)))
        words = np.stack([key[kept] for key in counts.keys])
        return marks[kept], words, counts.f[kept], counts.by_prefix(len(words) - 1, kept)

    def ends(counts: Counts) -> tuple[Ints, ...]:
        kept = np.flatnonzero(marks := counts.sums[1])
        return marks[kept], counts.by_prefix(len(counts.keys), kept)[::-1]

    def in_order(parts: list[tuple[Ints, ...]]) -> list[Ints]:
        marks, *columns = (np.concatenate(c, axis=-1) for c in zip(*parts, strict=True))
        order = np.argsort(marks)
        return [column[..., order] for column in columns]

    words, f, first_parts = in_order(merge.sweep(starts))
    return words.T, f, first_parts, in_order(backward.sweep(ends))[0]


def _joined(vocabulary: pa.Array, words: Ints, used: Ints) -> pa.Array:
    """One label for each row of ids, from the places that are used."""
    return joined(vocabulary.take(words[used]), np.cumsum(used.sum(axis=1)), " ")


def score(study: Study) -> pa.Table:
    text, engine, n = study.text, study.engine, study.pairing.ngram
    [merge] = text.scan().merges(partial(NgramCounter, n))
    vocabulary, margins = merge.words, merge.margins
    total, family_size = int(margins[0].sum()), math.prod(int(np.count_nonzero(m)) for m in margins)
    study.describe(vocabulary, margins[0], total, f"run of {n} words", "try a smaller --ngram")
    words, f, starts, ends = _frequent(study, merge)

    def rows_at(f1: Ints, f2: Ints) -> Rows:
        return Rows.of_signatures(f, f1, f2, total, family_size)

    scores = np.stack([engine.lead_scores(rows_at(*cut)) for cut in zip(starts, ends, strict=True)])
    cut, each = np.argmin(np.where(np.isnan(scores), np.inf, scores), axis=0), np.arange(len(f))
    rows = rows_at(starts[cut, each], ends[cut, each])
    in_w1 = np.arange(n) <= cut[:, None]
    columns = rows.columns.add_column(0, "w2", _joined(vocabulary, words, ~in_w1))
    columns = columns.add_column(0, "w1", _joined(vocabulary, words, in_w1))
    stopped = np.logical_or(*text.stop_list.holds(vocabulary)[words[:, [0, -1]].T])
    return engine.score([replace(rows, columns=columns, stopped=stopped)])
