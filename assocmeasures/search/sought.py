"""What a job is to count: all words, all runs of some length, or a few entries that are named."""

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Bools, Ints
from assocmeasures.counting.open_corpus import OpenCorpus
from assocmeasures.engine.options import Words
from assocmeasures.search.entries import search_entries
from assocmeasures.search.hits import find_hits
from assocmeasures.search.options import Phrasing
from assocmeasures.search.query import Query
from assocmeasures.search.units import needs_for, node_numbers, rows_with, stopped_units


class Sought:
    """From the options `node` and `ngram`.

    If there are `labels`, those are the rows, and `hits` finds them. Otherwise a scan with `needs`
    counts everything, and `keeps` tells which rows are wanted.
    """

    def __init__(self, text: OpenCorpus, node: Words | None, ngram: int = 1) -> None:
        self._text, self._are_phrases = text, ngram > 1
        self._pools = [] if node is None else search_entries(text, node, "--node")
        self.needs = needs_for(Phrasing(ngram=ngram), text.reading)
        self.entries = [pool.entry for pool in self._pools]
        """As they could be typed again."""
        self.labels = [] if self._are_phrases else [pool.label for pool in self._pools]

    def hits(self, text: OpenCorpus) -> tuple[Ints, Ints, Ints]:
        """In the corpus or a part: each hit's label and document, and the documents' sizes."""
        hits = find_hits(text, Query(self._pools))
        return hits.entry, hits.document, hits.document_sizes

    def keeps(self, words: pa.Array) -> Bools:
        """The rows that no stop list removes and, of phrases, that have a node if any is named."""
        stopped = stopped_units([self._text], words, self._are_phrases)
        self._text.stop_list.warn_if_unmet()
        kept = np.ones(len(words), bool) if stopped is None else ~stopped
        if self._pools and self._are_phrases:
            rows = rows_with(self._pools, words, are_phrases=True)
            kept &= node_numbers(self._pools, rows, len(words)) >= 0
        return kept
