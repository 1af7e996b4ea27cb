"""Counts each word with those that follow it."""

import numpy as np
import pyarrow as pa

from assocmeasures.base import Ints
from assocmeasures.counting import Counter, Counts
from assocmeasures.text import SENTENCE, Block, kernel, prefetch

U64 = np.uint64  # An unsigned index spares numba the test for a negative one.
_AHEAD = 24


@kernel
def sort_followers(ids: Ints, reach: int, starts: Ints, followers: Ints) -> None:
    """A counting sort of the `reach` ids after each id, but for the last ones, by that id.

    Those of the word `w` go to `followers[starts[w + 1] : starts[w + 2]]`, and those of marks
    before. From a mark on, followers are negative.
    """
    stop = len(ids) - reach
    for i in range(stop):
        starts[U64(max(ids[i], -1) + 3)] += reach
    for word in range(2, len(starts)):
        starts[word] += starts[word - 1]
    for i in range(stop):
        prefetch(starts, U64(max(ids[U64(min(i + 2 * _AHEAD, stop))], -1) + 2))
        prefetch(followers, U64(starts[U64(max(ids[U64(min(i + _AHEAD, stop - 1))], -1) + 2)]))
        cursor = U64(max(ids[i], -1) + 2)
        at, ended = starts[cursor], 0
        starts[cursor] = at + reach
        for k in range(reach):
            ended = min(ended, ids[U64(i + 1 + k)])
            followers[U64(at + k)] = ids[U64(i + 1 + k)] if ended == 0 else -1


@kernel
def count_followers(starts: Ints, followers: Ints, row: Ints, pairs: Ints) -> int:
    """List each word, each of its sorted followers once, and how often. Return how many.

    `row` is one dense row of counts, reused for each word. Its first place takes the negative ones.
    """
    count = U64(0)
    for word in range(len(starts) - 3):
        begin, row[0] = count, 1
        for j in range(starts[word + 1], starts[word + 2]):
            place = U64(followers[U64(j)] + 1)
            pairs[1, count] = followers[U64(j)]
            count += U64(row[place] == 0)
            row[place] += 1
        for j in range(begin, count):
            place = U64(pairs[1, j] + 1)
            pairs[0, j], pairs[2, j], row[place] = word, row[place], 0
    return np.int64(count)  # type: ignore[return-value]


class PairCounter(Counter):
    """Keys: a word, and one that follows it. Sum: how often.

    The second is adjacent or, given a `reach`, up to so many places on, past any punctuation.
    """

    def __init__(self, reach: int | None = None) -> None:
        self._skips_gaps, self._reach = reach is not None, reach or 1
        self._ids: list[Ints] = []
        self.rows_a_token = self._reach

    def add(self, block: Block) -> None:
        self._ids.append(block.without_gaps() if self._skips_gaps else block.ids)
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
