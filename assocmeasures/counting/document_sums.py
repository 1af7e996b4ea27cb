"""Collects, in one pass, the sums over documents or stretches that the tests need."""

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Ints
from assocmeasures.counting.counters import lengthened
from assocmeasures.counting.counts import Counts
from assocmeasures.counting.stretches import MOST_STRETCHES
from assocmeasures.engine.spread import HIGH_BITS, LOW_BITS, SUMS, Sizes, Spread
from assocmeasures.text.blocks import DOCUMENT, GAP
from assocmeasures.text.instructions import prefetch
from assocmeasures.text.jit import helper, kernel

U64 = np.uint64
ALL_WORDS = 2**31
_AHEAD = 16
_END = np.array([DOCUMENT], np.int32)


@helper
def _close(met: Ints, counts: Ints, lengths: tuple[int, int], sums: Ints, width: int) -> None:
    for k in range(len(met)):
        later = met[min(k + _AHEAD, len(met) - 1)] * width * SUMS
        prefetch(sums, later)
        prefetch(sums, later + width * SUMS - 1)
        item = U64(met[k])
        for x in range(width):
            count = counts[item, x]
            sums[item, x, 0] += count
            sums[item, x, 1] += 1 if count else 0
            sums[item, x, 2] += count * count
            sums[item, x, 3] += count * lengths[x]
            if width > 1:
                sums[item, x, 4] += count * counts[item, 1 - x]
                sums[item, x, 5] += count * lengths[1 - x]
            else:
                scaled = 2.0**HIGH_BITS * count * count / max(lengths[x], 1)
                sums[item, x, 4] += int(scaled)
                sums[item, x, 5] += int((scaled - int(scaled)) * 2.0**LOW_BITS)
        counts[item, 0] = counts[item, width - 1] = 0


@kernel
def add_documents(
    items: Ints,
    sides: Ints,
    words: int,
    open_: tuple[Ints, Ints, Ints],
    sums: Ints,
    closed: tuple[Ints, ...],
) -> int:
    """Count items in the open document, and add to `sums` at its end. Return how many ended.

    The open document is its counts, the items that it has met, and its lengths and their number.
    `closed` takes the lengths on each side. As a tuple, it tells the compiler how many there are.
    """
    counts, met, state = open_
    width, ended = len(closed), 0
    length, second_length, distinct = state[0], state[1] * (width - 1), state[width]
    for i in range(len(items)):
        prefetch(counts, max(items[U64(min(i + _AHEAD, len(items) - 1))], 0) * width)
        if items[i] >= 0:
            item, side = U64(items[i]), U64(sides[i] if width > 1 else 0)
            met[U64(distinct)] = item
            distinct += 1 if counts[item, 0] + counts[item, width - 1] == 0 else 0
            counts[item, side] += 1
            length += (items[i] < words) & (side == 0)
            second_length += (items[i] < words) & (side != 0)
        elif items[i] == DOCUMENT and (distinct or length):
            _close(met[:distinct], counts, (length, second_length), sums, width)
            closed[width - 1][ended], closed[0][ended] = second_length, length
            length, second_length, distinct, ended = 0, 0, 0, ended + 1
        elif words == 0 and items[i] == GAP:
            length += 1
    state[width - 1], state[0], state[width] = second_length, length, distinct
    return ended


class DocumentSums:
    """For documents that feed one row of a table, or both (`width`). See `Spread` for the sums.

    A document's length is its number of items below `words`: later ones are pools. If `words` is
    0, it is the number of gaps, which then stand for the tokens.
    """

    def __init__(self, width: int, words: int = ALL_WORDS) -> None:
        self._width, self._words = width, words
        self._counts: Ints = np.zeros((0, width), np.int64)
        self._met: Ints = np.zeros(1, np.int64)
        self._state = np.zeros(width + 1, np.int64)
        self._sums: Ints = np.zeros((0, width, SUMS), np.int64)
        self._totals = np.zeros((width, len(Sizes._fields)), object)
        self._stretch: int | None = None
        # A shard's first and last stretch may go on in another, so their counts are handed on.
        self._pieces: list[tuple[int, Ints, Ints]] = []
        self._piece_lengths = np.zeros((MOST_STRETCHES, width), np.int64)

    def add(
        self, items: Ints, size: int, sides: Ints | None = None, stretch: int | None = None
    ) -> None:
        """`size` is the number of distinct items so far."""
        if stretch != self._stretch and self._stretch is not None:
            if self._pieces:
                self._count(_END)
            else:
                self._hand_on(self._stretch)
        self._stretch = stretch
        if size > len(self._sums):
            self._make_room(2 * size)  # Pages that are never touched take no memory.
        self._count(items, sides)

    def drain(self, labels: pa.Array) -> Counts:
        """The sums are `by_word`. The rows are the pieces: an item, a stretch, and its counts."""
        if self._stretch is not None:
            self._hand_on(self._stretch)
        self._make_room(len(labels))
        stretches, items, counts = zip(
            (0, self._met[:0], self._counts[:0]), *self._pieces, strict=True
        )
        return Counts(
            labels,
            keys=(np.concatenate(items, dtype=np.int32),),
            sums=tuple(np.concatenate(counts).T),
            codes=(np.array(stretches, np.int32).repeat(list(map(len, items))),),
            totals=(self._totals, self._piece_lengths),
            by_word=self._sums[: len(labels)].reshape(-1, self._width * SUMS),
        )

    def spread(self, items: int) -> Spread:
        """Of so many items, where one row of the table has had all its documents here."""
        self._make_room(items)
        return Spread(self._sums[:items, 0].copy(), Sizes(*self._totals[0]))

    @classmethod
    def spreads(cls, counts: Counts) -> list[Spread]:
        """From what all shards gave, which it uses up: one for each row of the table."""
        [ids], [codes], (totals, lengths) = counts.keys, counts.codes, counts.totals[:2]
        assert counts.by_word is not None
        whole = cls(width := len(totals))
        whole._make_room(len(counts.vocabulary))
        whole._sums, whole._totals = counts.by_word.reshape(-1, width, SUMS), totals.copy()
        has_rows = np.bincount(codes, minlength=len(lengths)) > 0
        for stretch in np.flatnonzero(lengths.any(axis=1) | has_rows):
            rows = np.flatnonzero(codes == stretch)
            whole._met[: len(rows)] = ids[rows]
            whole._counts[ids[rows]] = np.column_stack([column[rows] for column in counts.sums])
            whole._state[:] = *lengths[stretch], len(rows)
            whole._count(_END)
        return [Spread(whole._sums[:, side], Sizes(*whole._totals[side])) for side in range(width)]

    def _count(self, items: Ints, sides: Ints | None = None) -> None:
        closed = np.empty((self._width, len(items)), np.int64)
        sides = np.empty(0, np.int32) if sides is None else sides
        open_ = self._counts, self._met, self._state
        ended = add_documents(items, sides, self._words, open_, self._sums, (*closed,))
        if not ended:
            return
        own = closed[:, :ended].astype(object)  # Python's integers cannot overflow.
        other = own[::-1]
        terms = own, own > 0, own * own, own * other, own + other > 0
        self._totals += np.column_stack([term.sum(axis=1) for term in terms])

    def _hand_on(self, stretch: int) -> None:
        items = self._met[: self._state[-1]].copy()
        self._pieces.append((stretch, items, self._counts[items]))
        self._piece_lengths[stretch] = self._state[:-1]
        self._counts[items] = self._state[:] = 0

    def _make_room(self, size: int) -> None:
        if size > len(self._sums):
            self._counts, self._sums = lengthened(self._counts, size), lengthened(self._sums, size)
            self._met = lengthened(self._met, size + 1)
