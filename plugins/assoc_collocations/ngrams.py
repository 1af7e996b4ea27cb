"""Longer units. Each way to cut one in two is a table, and its row is the weakest of them."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa

from assoc_collocations.listing import Lister
from assoc_collocations.pairs import over_documents
from assoc_collocations.study import Study
from assocmeasures.base import Ints, joined, to_numpy
from assocmeasures.corpus import Needs
from assocmeasures.counting import Counts, Documents, Merge, Ngrams
from assocmeasures.engine import Marginals, Rows
from assocmeasures.text import Block


class NgramCounter(Lister):
    """Keys: `n` adjacent words. Sum: how often."""

    def __init__(self, n: int, documents: Documents | None = None) -> None:
        super().__init__(documents, words=n)
        self._ngrams = Ngrams(n)

    def add(self, block: Block) -> None:
        ends, words = self._ngrams.feed(block)
        self.note_at(block.ids, ends, *words)


def _backward(study: Study, merge: Merge) -> Merge:
    """A partition has all units with one first word, and so gives the counts of their starts.

    For those of their ends, they are merged again with their words reversed. The sums are then
    the unit's count, those of its starts, and any docs and dp. That merge adds nothing up, so the
    bits of dp travel as a whole number.
    """
    backward = study.text.workplace.merge(shared=2, is_distinct=True)
    add = backward.feeder()

    def with_starts(counts: Counts) -> None:
        spread: list[Ints] = []
        if study.document_sizes is not None:
            counts, docs, dp = over_documents(counts, study.document_sizes)
            spread = [docs, dp.view(np.int64)]
        starts = counts.by_prefix(len(counts.keys) - 1, np.arange(len(counts)))
        add(replace(counts, keys=counts.keys[::-1], sums=(counts.f, *starts, *spread)))

    merge.sweep(with_starts)
    return backward


def _joined(vocabulary: pa.Array, words: Ints, used: Ints) -> pa.Array:
    """One label for each row of ids, from the places that are used."""
    return joined(vocabulary.take(words[used]), np.cumsum(used.sum(axis=1)), " ")


class _Scorer:
    def __init__(self, study: Study, merge: Merge, total: int, family_size: int) -> None:
        self._study, self._total, self._family_size = study, total, family_size
        self._is_stopped = study.text.stop_list.holds(merge.words)
        self.narrowing = study.engine.narrowing(merge.rows)

    def contenders(self, backward: Counts) -> pa.Table:
        """The columns of the units of a partition that may reach the result."""
        study, n = self._study, len(backward.keys)
        kept = backward.frequent(study.scoring.min_freq or 0)  # Rare units get no label.
        ends = backward.by_prefix(n - 1, kept)[::-1]
        own = backward.take(kept)
        words, starts = np.stack(own.keys[::-1], axis=1), np.stack(own.sums[1:n])
        cuts = (self._tables(own.f, *cut) for cut in zip(starts, ends, strict=True))
        scores = np.stack([study.engine.lead_scores(rows) for rows in cuts])
        cut, each = np.argmin(np.where(np.isnan(scores), np.inf, scores), 0), np.arange(len(kept))
        in_w1 = np.arange(n) <= cut[:, None]
        columns = {
            "w1": _joined(own.vocabulary, words, in_w1),
            "w2": _joined(own.vocabulary, words, ~in_w1),
            "f": own.f,
            "f1": starts[cut, each],
            "f2": ends[cut, each],
            "stopped": self._is_stopped[words[:, 0]] | self._is_stopped[words[:, -1]],
        }
        if study.document_sizes is not None:
            columns |= study.spread_columns(own.sums[n], own.sums[n + 1].view(np.float64))
        table = pa.table(columns)
        return table.take(self.narrowing.contenders(self.rows(table)))

    def rows(self, table: pa.Table) -> Rows:
        w1, w2, *others = table.columns
        f, f1, f2, stopped, *spread = (to_numpy(column.combine_chunks()) for column in others)
        rows = self._tables(f, f1, f2)
        rows = rows.with_columns(**dict(zip(("docs", "dp"), spread, strict=False)))
        columns = rows.columns.add_column(0, "w2", w2).add_column(0, "w1", w1)
        documents = spread[0] if spread else None
        return replace(rows, columns=columns, stopped=stopped, documents=documents)

    def _tables(self, f: Ints, f1: Ints, f2: Ints) -> Rows:
        return Rows.of_signatures(f, f1, f2, self._total, self._family_size)


def score(study: Study) -> pa.Table:
    n = study.pairing.ngram
    [merge] = study.count(Needs(), partial(NgramCounter, n))
    margins = merge.margins
    marginals = Marginals.of_sums(margins[0], margins[-1])
    study.describe(merge.words, marginals, f"run of {n} words", "try a smaller --ngram")
    backward = _backward(study, merge)
    family_size = math.prod(int(np.count_nonzero(margin)) for margin in margins)
    scorer = _Scorer(study, backward, marginals.n, family_size)
    contenders = pa.concat_tables(backward.sweep(scorer.contenders)).combine_chunks()
    return study.engine.score([scorer.narrowing.completed(scorer.rows(contenders))])
