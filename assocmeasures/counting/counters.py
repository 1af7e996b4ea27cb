"""The ways of counting that several jobs share."""

from abc import ABC, abstractmethod

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Ints
from assocmeasures.counting.count_kernels import count_followers, sort_followers, tally
from assocmeasures.counting.counts import Counts
from assocmeasures.text.blocks import GAP, MARKS, SENTENCE, Block
from assocmeasures.text.carry import without_gaps


class Counter(ABC):
    """Counts one shard. It carries what it needs from one block to the next."""

    waiting = 0
    """The rows that it holds, if they grow with the text. It is then drained now and again."""
    rows_a_token = 1
    """At most. A wide window takes its text in smaller parts."""

    @abstractmethod
    def add(self, block: Block) -> None: ...

    @abstractmethod
    def drain(self, vocabulary: pa.Array) -> Counts:
        """The counts since the last call."""


def lengthened(counts: Ints, size: int) -> Ints:
    """The counts, with rows of zeros added if there are fewer than `size`."""
    longer = np.zeros((max(size, len(counts)), *counts.shape[1:]), np.int64)
    longer[: len(counts)] = counts
    return longer


class NoCounter(Counter):
    """For a pass that only finds the size of each shard."""

    def add(self, block: Block) -> None:
        pass

    def drain(self, vocabulary: pa.Array) -> Counts:
        return Counts.of_totals()


class WordCounter(Counter):
    """Key: the word, for every id in order. Sum: its frequency."""

    def __init__(self) -> None:
        self._f = np.zeros(MARKS, np.int64)

    def add(self, block: Block) -> None:
        if (size := len(block.words(0)) + MARKS) > len(self._f):
            self._f = lengthened(self._f[:-MARKS], 2 * size)
        tally(block.ids, self._f)

    def drain(self, vocabulary: pa.Array) -> Counts:
        size = len(vocabulary)
        return Counts.of_each_word(vocabulary, lengthened(self._f[:-MARKS], size)[:size])


class PairCounter(Counter):
    """Keys: a word, and one that follows it. Sum: how often.

    The second is adjacent or, given a `reach`, up to so many places on, past any punctuation.
    """

    def __init__(self, reach: int | None = None) -> None:
        self._skips_gaps, self._reach = reach is not None, reach or 1
        self._ids: list[Ints] = []
        self.rows_a_token = self._reach

    def add(self, block: Block) -> None:
        self._ids.append(without_gaps(block.ids) if self._skips_gaps else block.ids)
        self.waiting += len(block.ids) * self._reach

    def drain(self, vocabulary: pa.Array) -> Counts:
        """The last words of an open sentence wait for their followers."""
        reach, size = self._reach, len(vocabulary)
        ids = np.concatenate([*self._ids, np.full(reach, SENTENCE, np.int32)])
        last = ids[-2 * reach : -reach]
        tail = last[np.flatnonzero(last < 0).max(initial=-1) + 1 :]
        self._ids, self.waiting, ids = [tail.copy()], 0, ids[: len(ids) - len(tail)]
        starts, followers = (
            np.zeros(size + 3, np.int32),
            np.empty((len(ids) - reach) * reach, np.int32),
        )
        sort_followers(ids, reach, starts, followers)
        pairs = np.empty((3, len(followers) + 1), np.int32)
        first, second, f = pairs[
            :, : count_followers(starts, followers, np.zeros(size + 1, np.int32), pairs)
        ]
        return Counts(vocabulary, (first, second), (f,))


class Tally(Counter):
    """A counter that lists occurrences, one a row, and leaves it to the merge to add them up."""

    def __init__(self, words: int, codes: int = 0) -> None:
        self._words = words
        self._columns: list[list[Ints]] = [[] for _ in range(words + codes)]

    def note(self, *columns: Ints) -> None:
        """The columns of words, then those of codes."""
        for pieces, column in zip(self._columns, columns, strict=True):
            pieces.append(column.astype(np.int32))
        self.waiting += len(columns[0])

    def drain(self, vocabulary: pa.Array) -> Counts:
        columns = tuple(np.concatenate([np.empty(0, np.int32), *own]) for own in self._columns)
        self._columns, self.waiting = [[] for _ in columns], 0
        ones = np.ones(len(columns[0]), np.int32)
        return Counts(vocabulary, columns[: self._words], (ones,), columns[self._words :])


class Ngrams:
    """Finds the runs of `n` adjacent words."""

    def __init__(self, n: int) -> None:
        self._n = n
        self._tail: Ints = np.full(n - 1, GAP, np.int32)

    def feed(self, block: Block) -> tuple[Ints, list[Ints]]:
        """The places in the block where a run ends, and a column for each word of the runs."""
        ids = np.concatenate([self._tail, block.ids])
        self._tail = ids[len(block.ids) :]
        places = [ids[k : k + len(block.ids)] for k in range(self._n)]
        ends = np.flatnonzero(np.minimum.reduce(places) >= 0)
        return ends, [place.take(ends) for place in places]


class NgramCounter(Tally):
    """Keys: `n` adjacent words. Sum: how often."""

    def __init__(self, n: int) -> None:
        super().__init__(words=n)
        self._ngrams = Ngrams(n)

    def add(self, block: Block) -> None:
        self.note(*self._ngrams.feed(block)[1])
