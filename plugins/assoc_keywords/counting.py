"""Counts a text by the unit that its test needs: documents if there are enough, else stretches."""

from dataclasses import replace
from functools import partial

import pyarrow as pa

from assoc_keywords.dispersion import deviation_of_proportions
from assoc_keywords.samples import Sample, Union
from assocmeasures.counting.counters import Counter
from assocmeasures.counting.counts import Counts
from assocmeasures.counting.document_sums import DocumentSums
from assocmeasures.counting.scan import Scan
from assocmeasures.text.blocks import Block

ENOUGH_DOCUMENTS = 3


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
        if self._with_dp and own.document_count > 1:
            return replace(own, dp=deviation_of_proportions(self.scan, own.words, own.f, own.n))
        return own

    def _spread(self, stretches: int | None) -> Sample:
        counter = partial(_SpreadCounter, self.scan.needs.keeps_size)
        counts = self.scan.count(counter, stretches=stretches)
        [spread] = DocumentSums.spreads(counts)
        sample = Sample(self.scan.corpus.name, counts.vocabulary, spread.f, counts.corpus_size)
        return replace(sample, stretches=spread) if stretches else replace(sample, documents=spread)
