"""Lists where each word stands, and how far from the two ends of its sentences.

The first gives a word's hits. The second gives its `f1` and `f2` in any window.
"""

from collections.abc import Iterator
from functools import partial
from threading import Event, Lock

import numpy as np

from assocmeasures.base.arrays import Ints
from assocmeasures.base.messages import progress
from assocmeasures.base.threads import in_threads
from assocmeasures.corpus.index.codes import (
    DISTANCE_BITS,
    FARTHEST,
    NO_TOKEN,
    PUNCTUATION,
    SENTENCE_END,
    SIDES,
)
from assocmeasures.counting.budget import Budget
from assocmeasures.search.indexing.writer import BATCH, StoppedError, Writer
from assocmeasures.text.instructions import prefetch
from assocmeasures.text.jit import kernel

# A slot is a token's position, its two distances, and whether a word is next to it on each side.
_LOW_BITS = 2 * DISTANCE_BITS + 2
MOST_POSITIONS = 1 << (63 - _LOW_BITS)
U64 = np.uint64  # An unsigned index spares numba the test for a negative one.
_AHEAD = 24
_BYTES_A_SLOT = 24
"""With its position, and its share of the rows of distances."""
_MOST_SLOTS = 1 << 26
"""Half a gigabyte for each thread. More would save little."""


@kernel
def list_tokens(
    ids: Ints, start: int, around: Ints, low: int, high: int, words: Ints, slots: Ints
) -> int:
    """List the word, less `low`, and the slot of each token from `low` up to `high`. Say how many.

    `ids` has one more id at each end. `around` is how many words of the first sentence come before
    them, and how many of the last one come after.
    """
    begin, last, count = 1, len(ids) - 1, 0
    while begin < last:
        end, length = begin, 0
        while end < last and not PUNCTUATION < ids[U64(end)] < NO_TOKEN:
            length += int(ids[U64(end)] >= 0)
            end += 1
        before = int(around[0]) if begin == 1 else 0
        length += before + (int(around[1]) if end == last else 0)
        for i in range(begin, end):
            word = int(ids[U64(i)])
            slot = (start + i - 1) << DISTANCE_BITS | min(before, FARTHEST)
            slot = slot << DISTANCE_BITS | min(length - 1 - before, FARTHEST)
            slot = slot << 2 | int(ids[U64(i - 1)] >= 0) << 1 | int(ids[U64(i + 1)] >= 0)
            # Any other token is overwritten: a branch here could not be foreseen, and is slower.
            words[U64(count)], slots[U64(count)] = word - low, slot
            count += (word >= low) & (word < high)
            before += word >= 0
        begin = end + 1
    return count


@kernel
def fill_slots(words: Ints, listed: Ints, cursors: Ints, slots: Ints) -> None:
    """Put each listed slot in the next place of its word."""
    last = len(words) - 1
    for i in range(len(words)):
        prefetch(cursors, U64(words[U64(min(i + 2 * _AHEAD, last))]))
        prefetch(slots, U64(cursors[U64(words[U64(min(i + _AHEAD, last))])]))
        word = U64(words[i])
        slots[U64(cursors[word])] = listed[i]
        cursors[word] += 1


@kernel
def count_distances(slots: Ints, f: Ints, side: int, seen: Ints, rows: Ints, sums: Ints) -> int:
    """For each word, list its distances on one side in order, and how often each occurs.

    `sums` gets each word's number of rows, and of neighbours. Return the number of all rows.
    """
    count, at, shift = 0, 0, 2 + DISTANCE_BITS * (1 - side)
    for word in range(len(f)):
        first, farthest, neighbours = count, -1, 0
        for i in range(at, at + f[word]):
            distance = slots[i] >> shift & ((1 << DISTANCE_BITS) - 1)
            seen[distance] += 1
            farthest = max(farthest, distance)
            neighbours += slots[i] >> (1 - side) & 1
        for distance in range(farthest + 1):
            if seen[distance]:
                rows[0, count], rows[1, count], seen[distance] = distance, seen[distance], 0
                count += 1
        sums[0, word], sums[1, word] = count - first, neighbours
        at += f[word]
    return count


class Postings:
    """Each pass over the ids sorts a range of words, as many as fit in memory."""

    def __init__(self, writer: Writer, name: str, f: Ints, kind: str, budget: Budget) -> None:
        self._writer, self._name, self._f, self._kind = writer, name, f, kind
        self._length, self._threads = writer.length(f"{name}.ids"), budget.threads
        self._bounds = np.r_[0, np.cumsum(f)]
        room = budget.room // (budget.threads * _BYTES_A_SLOT)
        # In a very large corpus the passes would cost more than the sorting.
        most = max(_MOST_SLOTS, self._length // (4 * budget.threads))
        self._slots = max(min(room, most, self._length // budget.threads + 1), BATCH)
        self._sums = np.zeros((len(SIDES), 2, len(f)), np.int64)
        self._totals = np.zeros((len(SIDES), FARTHEST + 1), np.int64)
        self._greatest = 0
        self._lock, self._stop = Lock(), Event()

    def write(self) -> None:
        writer, name, words = self._writer, self._name, list(self._ranges())
        writer.new(f"{name}.positions", self._kind)
        writer.array(f"{name}.positions.bounds", self._kind, self._bounds)
        with progress("Listing each word's places", len(words)) as advance:

            def sort(own: range) -> None:
                self._sort(own)
                advance(1)

            in_threads(sort, words, self._threads, self._stop)
        for side, (rows, neighbours), totals in zip(SIDES, self._sums, self._totals, strict=True):
            writer.array(f"{name}.{side}.bounds", self._kind, np.r_[0, np.cumsum(rows)])
            writer.array(f"{name}.{side}.neighbours", self._kind, neighbours)
            writer.array(f"{name}.{side}.totals", "<i8", totals)
            writer.new(part := f"{name}.{side}", "<u4" if self._greatest < 1 << 32 else "<i8")
            writer.new(f"{part}.has_room", "|u1")
            for own in words:
                found = writer.get(piece := f"{part}.{own.start}", 0, writer.length(piece))
                farthest = found[np.cumsum(rows[own.start : own.stop]) - 1] % (1 << DISTANCE_BITS)
                writer.append(part, found)
                writer.append(f"{part}.has_room", farthest > 0)
                writer.remove(piece)

    def _ranges(self) -> Iterator[range]:
        low = 0
        while low < len(self._f):
            fitting = np.searchsorted(self._bounds, self._bounds[low] + self._slots, "right") - 1
            yield range(low, high := max(int(fitting), low + 1))
            low = high

    def _sort(self, words: range) -> None:
        first, f = int(self._bounds[words.start]), self._f[words.start : words.stop]
        put = partial(self._writer.put, f"{self._name}.positions")
        if len(words) > 1:
            slots = np.empty(f.sum(), np.int64)
            cursors = self._bounds[words.start : words.stop] - first
            for tokens in self._tokens(words):
                fill_slots(*tokens, cursors, slots)
            found = [self._distances(slots, f, side, words) for side in range(len(SIDES))]
            for at in range(0, len(slots), BATCH):
                put(first + at, slots[at : at + BATCH] >> _LOW_BITS)
        else:  # One word may not fit, but its tokens come in order.
            counts = np.zeros((len(SIDES), FARTHEST + 1), np.int64)
            for _, slots in self._tokens(words):
                put(first, slots >> _LOW_BITS)
                first += len(slots)
                for side in range(len(SIDES)):
                    distances, times = self._distances(slots, np.array([len(slots)]), side, words)
                    counts[side, distances] += times
            found = [np.array([np.flatnonzero(own), own[own > 0]]) for own in counts]
            self._sums[:, 0, words.start] = np.count_nonzero(counts, axis=1)
        for side, (distances, times) in enumerate(found):
            name = f"{self._name}.{SIDES[side]}.{words.start}"
            self._writer.array(name, "<i8", rows := times << DISTANCE_BITS | distances)
            with self._lock:
                self._greatest = max(self._greatest, int(rows.max()))
                np.add.at(self._totals[side], distances, times)

    def _distances(self, slots: Ints, f: Ints, side: int, words: range) -> Ints:
        rows = np.empty((2, np.minimum(f, FARTHEST + 1).sum()), np.int64)
        sums, seen = np.empty((2, len(f)), np.int64), np.zeros(FARTHEST + 1, np.int64)
        count = count_distances(slots, f, side, seen, rows, sums)
        self._sums[side, :, words.start : words.stop] += sums
        return rows[:, :count]

    def _tokens(self, wanted: range) -> Iterator[tuple[Ints, Ints]]:
        """As `list_tokens` gives them. Each batch takes the place of the last."""
        words, slots = np.empty(BATCH, np.int64), np.empty(BATCH, np.int64)
        for start in range(0, self._length, BATCH):
            if self._stop.is_set():
                raise StoppedError
            stop = min(start + BATCH, self._length)
            around = np.array([self._words_from(start, -1), self._words_from(stop, 1)])
            ids = self._ids(start - 1, stop + 1)
            count = list_tokens(ids, start, around, wanted.start, wanted.stop, words, slots)
            yield words[:count], slots[:count]

    def _words_from(self, border: int, direction: int) -> int:
        """The words between a border and its sentence's start or end, as far as they matter."""
        words = 0
        while words < FARTHEST:
            start, stop = sorted((border, border := border + direction * FARTHEST))
            ids = self._ids(start, stop)[::direction]
            if len(ends := np.flatnonzero((ids > PUNCTUATION) & (ids < NO_TOKEN))):
                return words + int(np.count_nonzero(ids[: ends[0]] >= 0))
            words += int(np.count_nonzero(ids >= 0))
        return words

    def _ids(self, start: int, stop: int) -> Ints:
        """Beyond both ends of the corpus, sentences end."""
        first, last = (min(max(border, 0), self._length) for border in (start, stop))
        ids: Ints = self._writer.get(f"{self._name}.ids", first, last).astype(np.int32, copy=False)
        if (first, last) == (start, stop):
            return ids
        before = min(max(-start, 0), stop - start)
        return np.pad(ids, (before, stop - start - before - len(ids)), constant_values=SENTENCE_END)
