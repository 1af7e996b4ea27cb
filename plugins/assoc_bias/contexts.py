"""Counts the words near each group: a few rows of the co-occurrence matrix, never the whole."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from assocmeasures import InputError
from assocmeasures.base import Ints, ranges
from assocmeasures.counting import Borders, Counter, Counts, DocumentSums
from assocmeasures.text import DOCUMENT, GAP, MARKS, Block, Lookaround, helper, kernel

WIDEST = 10_000
"""A wider window stands for the whole sentence, which must not be longer than this."""
_EVENTS_AT_ONCE = 1 << 17


@helper
def _window(ids: Ints, centre: int, window: int) -> tuple[int, int]:
    low, high = centre, centre + 1
    while low > max(centre - window, 0) and ids[low - 1] >= 0:
        low -= 1
    while high < min(centre + window + 1, len(ids)) and ids[high] >= 0:
        high += 1
    return low, high


@kernel
def count_contexts(
    ids: Ints, start: int, stop: int, row_of: Ints, window: int, near: Ints, sizes: Ints
) -> None:
    """Around each word of `ids[start:stop]` that has a row, add to that row of `near`.

    A mark, as a negative index, finds no row at the end of `row_of`.
    """
    for i in range(start, stop):
        if row_of[ids[i]] >= 0:
            low, high = _window(ids, i, window)
            sizes[ids[i]] += high - low - 1
            for j in range(low, high):
                near[row_of[ids[i]], ids[j]] += 1 if j != i else 0


@kernel
def list_contexts(
    ids: Ints, span: Ints, group_of: Ints, window: int, words: Ints, groups: Ints
) -> int:
    """List those words with their groups, and the ends of documents, as far as there is room.

    Return how many. The start of `span` moves to the place to go on from.
    """
    count = 0
    for i in range(span[0], span[1]):
        if group_of[ids[i]] >= 0 or ids[i] == DOCUMENT:
            low, high = _window(ids, i, window) if ids[i] >= 0 else (i, i + 1)
            if count + high - low > len(words):
                span[0] = i
                return count
            for j in range(low, high):
                words[count], groups[count] = ids[j], group_of[max(ids[i], 0)]
                count += 1 if j != i or ids[i] < 0 else 0
    span[0] = span[1]
    return count


def _check_window(window: int, ids: Ints) -> None:
    if window > WIDEST and np.diff(np.r_[-1, np.flatnonzero(ids < 0), len(ids)]).max() > WIDEST + 1:
        raise InputError(
            f"The text has a sentence of more than {WIDEST:,} words, so --window can be at most "
            f"{WIDEST:,}: lower it, or put each sentence on a line of its own."
        )


@dataclass(frozen=True, eq=False)
class Plan:
    """What is counted, in the ids of one vocabulary.

    Args:
        group_of: For each word, 0 in A, 1 in B, and else -1.
        window: Places on either side.
        by_word: Whether each word of the groups gets a row, rather than each group.
        pools: The targets that have several words.
        among: If given, the only words that make up a document's contexts.
    """

    group_of: Ints
    window: int
    by_word: bool
    pools: list[Ints]
    among: Ints | None = None

    @property
    def members(self) -> Ints:
        return np.flatnonzero(self.group_of >= 0)


class ContextCounter(Counter):
    """Totals: the rows, and each word's number of contexts."""

    def __init__(self, plan: Plan) -> None:
        self._plan, size = plan, len(plan.group_of)
        self._group_of = np.pad(plan.group_of, (0, MARKS), constant_values=-1)
        self._row_of = self._group_of.copy()
        if plan.by_word:
            self._row_of[plan.members] = np.arange(len(plan.members))
        self._near = np.zeros((self._row_of.max() + 1, size), np.int64)
        self._sizes = np.zeros(size, np.int64)
        self._around = Lookaround(plan.window)

    def add(self, block: Block) -> None:
        self._count(*self._around.feed(block))

    def _count(self, ids: Ints, start: int, stop: int) -> None:
        _check_window(window := self._plan.window, ids)
        count_contexts(ids, start, stop, self._row_of, window, self._near, self._sizes)

    def drain(self, vocabulary: pa.Array) -> Counts:
        return Counts.of_totals(self._near, self._sizes)


def item_labels(words: pa.Array, plan: Plan) -> pa.Array:
    """The words, and then the pools under names that no word can have."""
    pools = pa.array([f"\0{number}" for number in range(len(plan.pools))], words.type)
    return pa.concat_arrays([words, pools])


class SpreadCounter(ContextCounter):
    """The same totals, after those of `DocumentSums`, whose items are words and pools."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        size, pools = len(plan.group_of), plan.pools
        self._documents, self._borders = DocumentSums(width=2, words=size), Borders()
        self._events = np.empty((2, 0), np.int32)
        # Each word stands for itself, and for each pool that has it.
        own = np.arange(size) if plan.among is None else plan.among
        words = np.concatenate([own, *pools])
        items = np.r_[own, np.repeat(size + np.arange(len(pools)), list(map(len, pools)))]
        self._items = items[np.argsort(words, kind="stable")].astype(np.int32)
        self._lengths = np.bincount(words, minlength=size)
        self._starts = np.cumsum(self._lengths) - self._lengths

    def add(self, block: Block) -> None:
        """A co-occurrence belongs to the stretch of its word of A or B, which may have waited."""
        ids, start, stop = self._around.feed(block)
        self._count(ids, start, stop)
        new = int(np.count_nonzero(block.ids != GAP))
        self._borders.note(block.stretch, new)
        old = len(ids) - new
        for stretch, part in self._borders.runs(range(start - old, stop - old)):
            self._add_contexts(ids, start + part.start, start + part.stop, stretch)

    def _add_contexts(self, ids: Ints, start: int, stop: int, stretch: int | None) -> None:
        if self._events.shape[1] < (room := max(_EVENTS_AT_ONCE, len(ids))):
            self._events = np.empty((2, 2 * room), np.int32)
        span, (words, groups) = np.array([start, stop]), self._events
        while span[0] < stop:
            count = list_contexts(ids, span, self._group_of, self._plan.window, words, groups)
            items, sides = self._with_pools(words[:count], groups[:count])
            self._documents.add(items, len(self._lengths) + len(self._plan.pools), sides, stretch)

    def _with_pools(self, words: Ints, groups: Ints) -> tuple[Ints, Ints]:
        if not self._plan.pools:
            return words, groups
        known = np.maximum(words, 0)
        lengths = np.where(words < 0, 1, self._lengths[known])
        items, words = self._items[ranges(self._starts[known], lengths)], words.repeat(lengths)
        return np.where(words < 0, words, items), groups.repeat(lengths)

    def drain(self, vocabulary: pa.Array) -> Counts:
        counts = self._documents.drain(item_labels(vocabulary, self._plan))
        return replace(counts, totals=(*counts.totals, self._near, self._sizes))
