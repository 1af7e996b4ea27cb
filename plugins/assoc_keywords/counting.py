"""Counts a text by the unit that its test needs: documents if there are enough, else stretches."""

from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa

from assoc_keywords.samples import Sample, Union
from assocmeasures.base import Floats, Ints
from assocmeasures.counting import Counter, Counts, DocumentSums, Scan
from assocmeasures.text import DOCUMENT, Block, kernel, prefetch

ENOUGH_DOCUMENTS = 3

U64 = np.uint64
_AHEAD = 16


@kernel
def add_excess(
    ids: Ints, by_gaps: bool, rates: Floats, counts: Ints, met: Ints, state: Ints, sums: Ints
) -> None:
    """Add up a word's counts, and the lengths, of the documents in which it is above its rate."""
    length, distinct = state[0], state[1]
    for i, word in enumerate(ids):
        prefetch(counts, max(ids[U64(min(i + _AHEAD, len(ids) - 1))], 0))
        if word >= 0:
            met[U64(distinct)] = word
            distinct += 1 if counts[U64(word)] == 0 else 0
            counts[U64(word)] += 1
            length += 0 if by_gaps else 1
        elif word == DOCUMENT:
            for k in range(distinct):
                own, later = U64(met[k]), met[U64(min(k + _AHEAD, distinct - 1))]
                prefetch(rates, later)
                prefetch(sums, 2 * later)
                is_above = counts[own] > rates[own] * length
                sums[own, 0] += counts[own] * is_above
                sums[own, 1] += length * is_above
                counts[own] = 0
            length = distinct = 0
        elif by_gaps:
            length += 1
    state[0], state[1] = length, distinct


class _ExcessCounter(Counter):
    """Gries's DP is half the sum, over documents, of |a word's share there - the document's share|.

    Both shares sum to 1, so DP is also the sum of the positive differences alone. Those are in
    documents that hold the word, but in which depends on its total. So DP takes a pass of its own.
    """

    def __init__(self, rates: Floats, by_gaps: bool) -> None:
        self._rates, self._by_gaps = rates, by_gaps
        self._open = [np.zeros(size, np.int64) for size in (len(rates), len(rates) + 1, 2)]
        self._sums = np.zeros((len(rates), 2), np.int64)

    def add(self, block: Block) -> None:
        counts, met, state = self._open
        add_excess(block.ids, self._by_gaps, self._rates, counts, met, state, self._sums)

    def drain(self, vocabulary: pa.Array) -> Counts:
        return Counts.of_totals(self._sums)


class _SpreadCounter(Counter):
    def __init__(self, keeps_size: bool) -> None:
        self._sums = DocumentSums(width=1, words=0) if keeps_size else DocumentSums(width=1)

    def add(self, block: Block) -> None:
        self._sums.add(block.ids, stretch=block.stretch)

    def drain(self, vocabulary: pa.Array) -> Counts:
        return self._sums.drain(vocabulary)


class Text:
    """One side, or one group. Each way of counting it takes a pass, when it is first asked for."""

    def __init__(self, scan: Scan, with_dp: bool = False) -> None:
        self.scan, self._with_dp = scan, with_dp
        self._with_documents = scan.needs.whole_documents
        self._whole: Sample | None = None
        self._by_stretches: dict[int, Sample] = {}

    @property
    def documents(self) -> int:
        return self.whole().document_count if self._with_documents else 1

    def whole(self) -> Sample:
        if self._whole is None:
            self._whole = self._by_documents() if self._with_documents else self._by_tokens()
        return self._whole

    def in_stretches(self, smaller: int | None = None, known: Sample | None = None) -> Sample:
        """With what is `known` of its documents. See `Scan.stretch_count` for `smaller`."""
        count = self.scan.stretch_count(smaller)
        if count not in self._by_stretches:
            sample = self._spread(count)
            if known := known or self._whole:
                union = Union([known, sample])
                sample = replace(union.sample(0), stretches=union.sample(1).stretches)
            self._by_stretches[count] = sample
        return self._by_stretches[count]

    def _by_tokens(self) -> Sample:
        counts = self.scan.count()
        [f] = counts.by_id()
        return Sample(self.scan.corpus.name, counts.vocabulary, f, counts.corpus_size)

    def _by_documents(self) -> Sample:
        own = self._spread(None)
        if not self._with_dp or own.document_count < 2:
            return own
        counter = partial(_ExcessCounter, own.f / own.n, self.scan.needs.keeps_size)
        [sums] = self.scan.count(counter, vocabulary=own.words).totals
        with np.errstate(invalid="ignore"):
            return replace(own, dp=np.maximum(sums[:, 0] / own.f - sums[:, 1] / own.n, 0))

    def _spread(self, stretches: int | None) -> Sample:
        counter = partial(_SpreadCounter, self.scan.needs.keeps_size)
        counts = self.scan.count(counter, stretches=stretches)
        [spread] = DocumentSums.spreads(counts)
        sample = Sample(self.scan.corpus.name, counts.vocabulary, spread.f, counts.corpus_size)
        return replace(sample, stretches=spread) if stretches else replace(sample, documents=spread)
