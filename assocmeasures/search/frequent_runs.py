"""Counts runs of words within the memory cap, by finding the frequent ones first.

Most runs occur once, and a label and sums for each would outgrow any cap. So a first pass sends
them through the merge as keys of word ids. Later passes know the frequent ones alone.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base.arrays import Bools, Ints, joined, to_numpy
from assocmeasures.counting.counters import Ngrams, Tally
from assocmeasures.counting.counts import Counts
from assocmeasures.counting.open_corpus import OpenCorpus
from assocmeasures.counting.wording import StopList
from assocmeasures.text.blocks import Block

OTHER_RUNS = ""
"""The label of all runs that are not known. They stay in the size of their text and document."""

_BYTES_A_BYTE = 100
"""To hold every run takes some 20 bytes for each byte of text, and more if that is compressed."""


def has_too_many_runs(texts: Sequence[OpenCorpus]) -> bool:
    """Whether their runs might not all fit in memory."""
    size = sum(text.reader.size() for text in texts)
    return bool(texts) and size * _BYTES_A_BYTE > texts[0].workplace.budget.room


def with_other_runs(stopped: Bools | None, labels: pa.Array) -> Bools:
    """The rows that a stop list removes, if there is one, and that of `OTHER_RUNS`."""
    is_rest = to_numpy(pc.equal(labels, OTHER_RUNS))
    return is_rest if stopped is None else stopped | is_rest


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
    """Gathers the runs of `n` words that occur `least` times in some texts together.

    Once they are `known`, it has the number of all `distinct` runs, and of those that were frequent
    enough but were `omitted`, since they could not reach the top.
    """

    def __init__(self, first: OpenCorpus, n: int, least: int) -> None:
        self._n, self._least = n, least
        self._merge = first.workplace.merge(shared=4)  # Each text's own merge lives beside it.
        self._listed: list[pa.Array] = []
        self.distinct = self.omitted = 0

    @property
    def has_spaces(self) -> bool:
        """Whether a token holds one, so that two runs may have one label."""
        return bool(to_numpy(pc.match_substring(self._merge.words, " ")).any())

    def add_text(self, corpus: OpenCorpus) -> None:
        # The summary is to give the size that the later passes find.
        reported, corpus.reported = corpus.reported, (0, "token")
        [own] = corpus.scan().merges(partial(_RunCounter, self._n))
        corpus.reported = reported
        own.sweep(lambda counts: self._merge.feeder()(counts))

    def add_list(self, entries: pa.Array) -> None:
        """Each entry of a frequency list may pass the cut-off, so all are kept."""
        words = pc.split_pattern(entries, " ")
        self._listed.append(words.filter(pc.equal(pc.list_value_length(words), self._n)).flatten())

    def known(self, top: int | None = None, stop_list: StopList | None = None) -> KnownRuns:
        """Given a `top`, those that may be among so many, once a stop list has taken its own."""
        stops = stop_list.holds(self._merge.words) if stop_list else None

        def frequent(counts: Counts) -> tuple[Ints, int, int]:
            distinct, examples = len(counts), counts.take(np.empty(0, np.intp))
            if stops is not None:
                is_stopped = stops[counts.keys[0]] | stops[counts.keys[-1]]
                examples = counts.take(np.flatnonzero(is_stopped)[:1])  # They show that it was met.
                counts = counts.take(np.flatnonzero(~is_stopped))
            rows, omitted = counts.frequent(self._least), 0
            if top and len(f := counts.f[rows]) > top:
                is_near = f >= np.partition(f, -top)[-top]
                rows, omitted = rows[is_near], int(np.count_nonzero(~is_near))
            keys = Counts.stacked([examples, counts.take(rows)]).keys
            runs = np.column_stack(keys) if distinct else np.empty((0, self._n), np.int32)
            return runs, distinct, omitted

        runs, distinct, omitted = zip(*self._merge.sweep(frequent), strict=True)
        self.distinct, self.omitted = sum(distinct), sum(omitted)
        words = pa.concat_arrays([self._merge.words, *self._listed])
        listed = np.arange(len(self._merge.words), len(words)).reshape(-1, self._n)
        return KnownRuns(words, np.concatenate([*runs, listed]))
