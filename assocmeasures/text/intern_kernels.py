"""Kernels that turn bytes into ids. `eights[i]` is the 8 bytes of a text from `i` on."""

import numpy as np
from numpy.typing import NDArray

from assocmeasures.base.arrays import Bytes, Ints
from assocmeasures.text.instructions import lowest_bit, prefetch
from assocmeasures.text.jit import helper, kernel

U64 = np.uint64
Eights = NDArray[np.uint64]

SPACE = 1
"""In a table of separators: a byte that only separates. 0 is part of a word, below 0 a mark."""
SHORT = 11
"""A slot holds a word of up to so many bytes whole. Longer ones are compared in the store."""
AHEAD = 64
"""Spans whose slots are fetched together."""
NO_TOKEN = -8
"""Below every mark."""

_FIRST_BYTES = np.array([(1 << 8 * n) - 1 for n in range(9)], np.uint64)
_SHORT_KEYS = np.array(
    [[_FIRST_BYTES[min(n, 8)], _FIRST_BYTES[max(n - 8, 0)], n << 32] for n in range(SHORT + 1)]
    + [[0, 0, 1 << 40]],
    np.uint64,
).T.copy()
"""By a word's length: the masks of its two parts, and that length in its place."""
_LOW_HALF = U64(0xFFFFFFFF)
_ODD = U64(0x9E3779B97F4A7C15)


@kernel
def find_spans(data: Bytes, flags: Eights, separators: Ints, starts: Ints, stops: Ints) -> int:
    """List the words of a text that ends in a separator. A mark is listed in place of a start.

    `flags` has a bit for each byte that may be a separator. Where a word ends cannot be predicted,
    so nothing but the walk over those bits branches.
    """
    count, start = U64(0), 0
    for k in range(len(flags)):
        bits = flags[k]
        while bits:
            end = 64 * k + lowest_bit(bits)
            bits &= bits - U64(1)
            kind = separators[data[U64(end)]]
            starts[count], stops[count] = start, end
            count += U64((kind != 0) & (end > start))
            starts[count], stops[count] = kind, end
            count += U64(kind < 0)
            start = end + 1 if kind else start
    return np.int64(count)  # type: ignore[return-value]


@helper
def _load(eights: Eights, start: int, length: int) -> U64:
    """Up to 8 bytes, as one number."""
    return U64(eights[U64(start)] & _FIRST_BYTES[U64(min(length, 8))])


@helper
def _mix(state: U64, value: U64) -> U64:
    product = (state ^ value) * _ODD
    return product ^ (product >> U64(32))


@helper
def _short_key(eights: Eights, start: U64, length: U64) -> tuple[U64, U64]:
    """A word's first 8 bytes; then 3 more, and its length. A long word gets a key of no word."""
    n = min(length, U64(SHORT + 1))
    rest = eights[start + U64(8)] & _SHORT_KEYS[1, n]
    return eights[start] & _SHORT_KEYS[0, n], rest << U64(40) | _SHORT_KEYS[2, n]


@helper
def _key(eights: Eights, start: int, length: int) -> tuple[U64, U64]:
    """The same for any word. In place of 3 more bytes, a long one has a hash of all its rest."""
    if length <= SHORT:
        return _short_key(eights, U64(start), U64(length))
    rest = U64(0)
    for done in range(8, length, 8):
        rest = _mix(rest, _load(eights, start + done, length - done))
    return eights[U64(start)], (rest >> U64(40) << U64(8) | U64(min(length, 255))) << U64(32)


@helper
def _hash(head: U64, tail: U64) -> U64:
    """Only its highest bits depend on the whole key."""
    return U64((head ^ tail >> U64(29)) * _ODD)


@helper
def _first_slot(slots: Eights, head: U64, tail: U64) -> U64:
    return U64(_hash(head, tail) >> U64(64 - lowest_bit(U64(len(slots)))) & ~U64(1))


@helper
def _same(eights: Eights, start: int, store: Eights, offset: int, length: int) -> bool:
    difference = U64(0)
    for done in range(8, length, 8):
        left = length - done
        difference |= _load(eights, start + done, left) ^ _load(store, offset + done, left)
    return bool(difference == 0)


@helper
def _look_ahead(eights: Eights, starts: Ints, stops: Ints, slots: Eights, keys: Eights) -> None:
    """Note each span's key and first slot, and have that slot fetched."""
    for i in range(len(starts)):
        head, tail = _key(
            eights, max(int(starts[i]), 0), int(stops[i] - starts[i]) * (starts[i] >= 0)
        )
        slot = _first_slot(slots, head, tail)
        prefetch(slots, slot)
        keys[U64(3 * i)], keys[U64(3 * i + 1)], keys[U64(3 * i + 2)] = head, tail, slot


@kernel
def recognise(
    eights: Eights, starts: Ints, stops: Ints, slots: Eights, keys: Eights, ids: Ints, rest: Ints
) -> int:
    """As `intern`, for the marks and for the short words that stand in their first slot.

    That is most spans, and needs no branch. List the `rest`, and return how many they are.
    """
    count = U64(0)
    for first in range(0, len(starts), AHEAD):
        size = min(AHEAD, len(starts) - first)
        for k in range(size):
            start = U64(max(starts[U64(first + k)], 0))
            head, tail = _short_key(eights, start, U64(stops[U64(first + k)]) - start)
            slot = _first_slot(slots, head, tail)
            prefetch(slots, slot)
            keys[U64(3 * k)], keys[U64(3 * k + 1)], keys[U64(3 * k + 2)] = head, tail, slot
        for k in range(size):
            head, tail, slot = keys[U64(3 * k)], keys[U64(3 * k + 1)], keys[U64(3 * k + 2)]
            i, word = U64(first + k), (slots[slot + U64(1)] ^ tail) - U64(1)
            is_other = (slots[slot] ^ head | word >> U64(31)) != 0
            found = np.int32(word)
            ids[i], rest[count] = starts[i] if starts[i] < 0 else found, i
            count += U64(is_other & (starts[i] >= 0))
    return np.int64(count)  # type: ignore[return-value]


@kernel
def intern(
    eights: Eights,
    starts: Ints,
    stops: Ints,
    slots: Eights,
    store: Eights,
    offsets: Ints,
    count: int,
    keys: Eights,
    ids: Ints,
) -> int:
    """Give each span its word's id, and return the number of words. Marks pass through.

    `slots` is an open hash table of two numbers a word: its key, with 1 + its id in the low half.
    """
    last = U64(len(slots) - 2)
    for i in range(len(starts)):
        k = U64(3 * (i & (AHEAD - 1)))
        if k == 0:
            _look_ahead(eights, starts[i : i + AHEAD], stops[i : i + AHEAD], slots, keys)
        start = int(starts[i])
        if start < 0:
            ids[i] = start
            continue
        length = int(stops[i]) - start
        head, tail, slot = keys[k], keys[k + U64(1)], keys[k + U64(2)]
        while True:
            held = slots[slot + U64(1)]
            word = np.int64(held & _LOW_HALF) - 1
            if word < 0:
                slots[slot], slots[slot + U64(1)] = head, tail | U64(count + 1)
                offsets[count + 1] = offsets[count] + length
                for done in range(0, length, 8):
                    store[offsets[count] + done] = eights[start + done]
                ids[i] = count
                count += 1
                break
            if slots[slot] == head and held & ~_LOW_HALF == tail:  # noqa: SIM102
                if length <= SHORT or (
                    offsets[word + 1] - offsets[word] == length
                    and _same(eights, start, store, offsets[word], length)
                ):
                    ids[i] = word
                    break
            slot = (slot + U64(2)) & last
    return count


@kernel
def rehash(old: Eights, slots: Eights) -> None:
    """Of words that collide, the earlier, which is mostly the commoner, stays in front."""
    last = U64(len(slots) - 2)
    for k in range(0, len(old), 2):
        if old[k + 1]:
            slot = _first_slot(slots, old[k], old[k + 1] & ~_LOW_HALF)
            while slots[slot + U64(1)]:
                slot = (slot + U64(2)) & last
            slots[slot], slots[slot + U64(1)] = old[k], old[k + 1]


@kernel
def hash_words(store: Eights, offsets: Ints, hashes: Eights) -> None:
    """A hash of each word's text that is the same in every process and on every machine."""
    for word in range(len(hashes)):
        start = int(offsets[word])
        head, tail = _key(store, start, int(offsets[word + 1]) - start)
        hashes[word] = _mix(_hash(head, tail) >> U64(32), _ODD)


@kernel
def join_words(store: Bytes, offsets: Ints, end: int, text: Bytes) -> None:
    for word in range(len(offsets) - 1):
        shift = word - offsets[0]
        for k in range(offsets[word], offsets[word + 1]):
            text[U64(k + shift)] = store[U64(k)]
        text[offsets[word + 1] + shift] = end


@kernel
def expand(chunks: Ints, table: Ints, tokens: Ints, ids: Ints) -> int:
    """Write the tokens of all chunks, and return how many. See `Lexicon` for the table.

    A mark, as a negative index, finds itself at the table's end.
    """
    count = U64(0)
    for i in range(len(chunks)):
        prefetch(table, U64(2 * max(chunks[min(i + AHEAD, len(chunks) - 1)], 0)))
        first, second = table[chunks[i], 0], table[chunks[i], 1]
        if second >= NO_TOKEN:
            ids[count], ids[count + U64(1)] = first, second
            count += U64(1) + U64(second != NO_TOKEN)
        else:
            for k in range(first, first + NO_TOKEN - 1 - second):
                ids[count] = tokens[U64(k)]
                count += U64(1)
    return np.int64(count)  # type: ignore[return-value]
