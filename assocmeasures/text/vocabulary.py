"""Numbers distinct strings, exactly, in the order in which they are met."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from assocmeasures.base.arrays import Bytes, Ints, coded
from assocmeasures.text import intern_kernels as kernels
from assocmeasures.text import jit

T = TypeVar("T", bound=np.generic)

_PADDING = 72
"""Kernels look up to so far past the end of a text."""
_BATCH = 1 << 16
ARROW_ENCODES_UP_TO = 5_000_000
"""Arrow numbers so many labels in about the time that the kernels take to load."""


def separators(spaces: bytes, marks: dict[bytes, int]) -> Ints:
    """What each byte means to `Vocabulary.add_text`. Only those up to the space can separate."""
    table = np.zeros(256, np.int8)
    table[list(spaces)] = kernels.SPACE
    table[[ord(byte) for byte in marks]] = list(marks.values())
    return table


def with_room(array: NDArray[T], size: int) -> NDArray[T]:
    """The array, or a copy that is at least `size` long."""
    if len(array) >= size:
        return array
    larger = np.empty((2 * size, *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger


def _eights(data: Bytes) -> kernels.Eights:
    return np.ndarray(len(data) - 7, "<u8", data.data, strides=(1,))


def _slots_for(words: int) -> kernels.Eights:
    return np.zeros(1 << (3 * words + 1).bit_length(), np.uint64)


class Vocabulary:
    def __init__(self, expected: int = 0) -> None:
        self._count = 0
        self._slots = _slots_for(expected)
        self._store = np.zeros(_PADDING, np.uint8)
        self._offsets = np.zeros(1, np.int64)
        self._text = np.empty(0, np.uint8)
        self._scratch = np.empty(0, np.int32)
        self._keys = np.empty(3 * kernels.AHEAD, np.uint64)

    def __len__(self) -> int:
        return self._count

    def reserve(self, words: int) -> None:
        """Make room for so many in all."""
        if 3 * words >= len(self._slots):  # Two numbers a word, and at most two thirds full.
            old, self._slots = self._slots, _slots_for(words)
            kernels.rehash(old, self._slots)

    def add_text(self, text: bytes, table: Ints) -> Ints:
        """The ids and marks of a text, which is cut at the separators in `table`."""
        return self._intern(*self._spans(text, table))

    def add_placed_text(self, text: bytes, table: Ints) -> tuple[Ints, Ints, Ints]:
        """The same, with where each starts and stops. A mark is empty, at its separator."""
        data, starts, stops = self._spans(text, table)
        return self._intern(data, starts, stops), np.where(starts < 0, stops, starts), stops.copy()

    def _spans(self, text: bytes, table: Ints) -> tuple[Bytes, Ints, Ints]:
        size = len(text) + 1
        data = self._padded(np.frombuffer(text, np.uint8))
        data[len(text)], data[size:] = ord(" "), 255
        flags = np.packbits(data[: size + -size % 64] <= ord(" "), bitorder="little").view("<u8")
        self._scratch = with_room(self._scratch, 2 * size + 2)
        starts, stops = self._scratch[: 2 * size + 2].reshape(2, size + 1)
        spans = kernels.find_spans(data, flags, table, starts, stops)
        return data, starts[:spans], stops[:spans]

    def add_words(self, words: pa.Array | pa.ChunkedArray) -> Ints:
        """The id of each string."""
        ids, done = np.empty(len(words), np.int32), 0
        for chunk in getattr(words, "chunks", [words]):
            _, offsets, text = chunk.buffers()
            width = np.dtype(np.int32 if chunk.type == pa.string() else np.int64)
            for start in range(0, len(chunk), _BATCH):
                size = min(_BATCH, len(chunk) - start)
                at = width.itemsize * (chunk.offset + start)
                bounds = np.frombuffer(offsets, width, size + 1, at)
                data = self._padded(np.frombuffer(text, np.uint8)[bounds[0] : bounds[-1]])
                spans = (bounds - bounds[0]).astype(np.int32, copy=False)
                ids[done : done + size] = self._intern(data, spans[:-1], spans[1:])
                done += size
        return ids

    def words(self, start: int = 0) -> pa.Array:
        """The strings from the id `start` on. They are not checked to be UTF-8."""
        buffers = [None, pa.py_buffer(self._offsets), pa.py_buffer(self._store)]
        return pa.Array.from_buffers(pa.large_string(), self._count - start, buffers, offset=start)

    def sizes(self, start: int) -> Ints:
        """The bytes of each string from the id `start` on."""
        return np.diff(self._offsets[start : self._count + 1])

    def joined(self, start: int, end: bytes) -> bytes:
        """The strings from the id `start` on, each followed by the byte `end`."""
        offsets = self._offsets[start : self._count + 1]
        text = np.empty(offsets[-1] - offsets[0] + len(offsets) - 1, np.uint8)
        kernels.join_words(self._store, offsets, ord(end), text)
        return text.tobytes()

    def stable_hashes(self, start: int = 0) -> kernels.Eights:
        hashes = np.empty(self._count - start, np.uint64)
        kernels.hash_words(_eights(self._store), self._offsets[start:], hashes)
        return hashes

    def _padded(self, text: Bytes) -> Bytes:
        self._text = with_room(self._text, len(text) + _PADDING)
        self._text[: len(text)] = text
        return self._text[: len(text) + _PADDING]

    def _intern(self, data: Bytes, starts: Ints, stops: Ints) -> Ints:
        if not self._count:
            return self._add(data, starts, stops)
        ids, rest = np.empty(len(starts), np.int32), np.empty(len(starts), np.intp)
        left = kernels.recognise(_eights(data), starts, stops, self._slots, self._keys, ids, rest)
        rest = rest[:left]
        ids[rest] = self._add(data, starts.take(rest), stops.take(rest))
        return ids

    def _add(self, data: Bytes, starts: Ints, stops: Ints) -> Ints:
        """Kernels cannot grow an array, so first make room for every span to be a new word."""
        most = self._count + len(starts)
        self.reserve(most)
        self._store = with_room(self._store, self._offsets[self._count] + len(data))
        self._offsets = with_room(self._offsets, most + 1)
        ids = np.empty(len(starts), np.int32)
        known = self._slots, _eights(self._store), self._offsets, self._count
        self._count = kernels.intern(_eights(data), starts, stops, *known, self._keys, ids)
        return ids


def finder(words: pa.Array) -> Callable[[pa.Array], Ints]:
    """Finds strings among distinct words, or gives -1. It is for many calls of `ids_in`."""
    known = Vocabulary(len(words))
    known.add_words(words)

    def find(strings: pa.Array) -> Ints:
        ids = known.add_words(strings)
        return np.where(ids < len(words), ids, np.int32(-1))

    return find


def is_long(rows: int) -> bool:
    return rows > ARROW_ENCODES_UP_TO


def numbered(parts: Iterable[pa.Array], rows: int) -> pa.DictionaryArray | None:
    """The parts of a long column of text as ids and their distinct strings, unless one is null."""
    jit.expect(rows)
    vocabulary, ids, done = Vocabulary(), np.empty(rows, np.int32), 0
    for part in parts:
        if part.null_count:
            return None
        ids[done : done + len(part)] = vocabulary.add_words(part)
        done += len(part)
    return coded(ids, vocabulary.words())


def encoded(labels: pa.ChunkedArray) -> pa.DictionaryArray:
    """A column of text without nulls, as ids and their distinct strings."""
    if is_long(len(labels)):
        return numbered(labels.chunks, len(labels))
    return labels.dictionary_encode().combine_chunks()
