"""Counts runs of words within the memory cap, by finding the frequent ones first.

Most runs occur once, and a label and sums for each would outgrow any cap. So a first pass sends
them through the merge as keys of word ids. Later passes know the frequent ones alone.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base.arrays import Ints, joined, to_numpy
from assocmeasures.base.messages import aside, warn
from assocmeasures.counting.counters import Ngrams, Tally
from assocmeasures.counting.counts import Counts
from assocmeasures.counting.open_corpus import OpenCorpus
from assocmeasures.text.blocks import Block

OTHER_RUNS = ""
"""The label of all runs that are not known. They stay in the size of their text and document."""


class _RunCounter(Tally):
    def __init__(self, n: int) -> None:
        super().__init__(n)
        self._ngrams = Ngrams(n)

    def add(self, block: Block) -> None:
        self.note(*self._ngrams.feed(block)[1])


class KnownRuns:
    """Some runs of `n` words, as a tree: each level has the sorted keys of the runs' starts."""

    def __init__(self, words: pa.Array, runs: Ints) -> None:
        """`runs` has a row of ids into `words` for each run. Both may have repeats."""
        coded = words.take(runs.ravel()).dictionary_encode()
        self.words, self.n = coded.dictionary, runs.shape[1]
        ids = to_numpy(coded.indices).reshape(runs.shape)
        self._levels: list[Ints] = []
        nodes = ids[:, 0]
        for column in ids.T[1:]:
            keys, nodes = np.unique(self._keys(nodes, column), return_inverse=True)
            self._levels.append(keys)
        # Where tokens hold spaces, two runs may have one label.
        texts = joined(self.words.take(ids.ravel()), self.n * np.arange(1, len(ids) + 1), " ")
        labels = pa.concat_arrays([pa.array([OTHER_RUNS], texts.type), texts]).dictionary_encode()
        self.labels = labels.dictionary
        self._label_of = np.zeros(len(self._levels[-1]), np.int32)
        self._label_of[nodes] = to_numpy(labels.indices)[1:]

    def _keys(self, nodes: Ints, ids: Ints) -> Ints:
        return nodes.astype(np.int64) * len(self.words) + ids

    def find(self, columns: Sequence[Ints]) -> Ints:
        """The place in `labels` of each run. A word that is not in `words` has the id -1."""
        rows = np.flatnonzero(np.minimum.reduce(columns) >= 0)
        nodes = columns[0][rows]
        for level, column in zip(self._levels, columns[1:], strict=True):
            keys = self._keys(nodes, column[rows])
            nodes = np.searchsorted(level, keys)
            is_known = level.take(nodes, mode="clip") == keys
            rows, nodes = rows[is_known], nodes[is_known]
        found = np.zeros(len(columns[0]), np.int32)
        found[rows] = self._label_of[nodes]
        return found


class FrequentRuns:
    """Gathers the runs of `n` words that occur `least` times in some texts together."""

    def __init__(self, first: OpenCorpus, n: int, least: int) -> None:
        self._n, self._least = n, least
        self._merge = first.workplace.merge(shared=4)  # Each text's own merge lives beside it.
        self._listed: list[pa.Array] = []

    def add_text(self, corpus: OpenCorpus) -> None:
        scan, reported = corpus.scan(), corpus.reported
        with aside() as warnings:  # The summary is that of the passes that follow.
            [own] = scan.merges(partial(_RunCounter, self._n))
        corpus.reported = reported
        for text in warnings:
            warn(text)
        own.sweep(lambda counts: self._merge.feeder()(counts))

    def add_list(self, entries: pa.Array) -> None:
        """Each entry of a frequency list may pass the cut-off, so all are kept."""
        words = pc.split_pattern(entries, " ")
        self._listed.append(words.filter(pc.equal(pc.list_value_length(words), self._n)).flatten())

    def known(self) -> KnownRuns:
        def frequent(counts: Counts) -> Ints:
            if not len(counts):
                return np.empty((0, self._n), np.int32)
            return np.column_stack(counts.take(counts.frequent(self._least)).keys)

        runs = self._merge.sweep(frequent)
        words = pa.concat_arrays([self._merge.words, *self._listed])
        listed = np.arange(len(self._merge.words), len(words)).reshape(-1, self._n)
        return KnownRuns(words, np.concatenate([*runs, listed]))
