"""The sums over documents that a trend needs, and the counts that its figure needs.

Time is scaled to run from 0 to 1, and is called u. A word has the count x in a document of size n.
"""

from dataclasses import replace
from typing import TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from assocmeasures import Floats, kit

Ints: TypeAlias = NDArray[np.int64]

SUMS = ("f", "docs", "ux", "xx", "uxx", "uuxx", "xn", "uxn", "uuxn")
_SCALE = 2.0**34
"""A fraction is summed as a whole number of these parts, so that the order cannot matter."""
_BATCH = 1 << 19


def document_sums(words: Ints, x: Ints, u: Floats, n: Ints, size: int) -> Ints:
    """From each word's count in each document that has it: the whole parts, then the fractions."""
    xx, xn = x * x.astype(float), x * n.astype(float)
    terms = x, np.ones(len(x)), u * x, xx, u * xx, u * u * xx, xn, u * xn, u * u * xn
    sums = np.zeros((2, len(SUMS), size), np.int64)
    for place, term in enumerate(terms):
        fraction, whole = np.modf(term)
        np.add.at(sums[0, place], words, whole.astype(np.int64))
        if SUMS[place].startswith("u"):
            np.add.at(sums[1, place], words, np.rint(fraction * _SCALE).astype(np.int64))
    return sums.reshape(2 * len(SUMS), size)


def by_name(sums: Ints) -> dict[str, Floats]:
    whole, fractions = sums.reshape(2, len(SUMS), -1)
    return dict(zip(SUMS, whole + fractions / _SCALE, strict=True))


def size_sums(groups: Ints, n: Ints, count: int) -> Ints:
    """For each time: its documents that are not empty, their sizes, and the squares of those."""
    sums = np.zeros((3, count), np.int64)
    for row, term in zip(sums, (n > 0, n, n * n), strict=True):
        np.add.at(row, groups, term)
    return sums


def _group(block: kit.Block) -> int:
    assert block.group is not None
    return block.group


class TrendCounter(kit.Counter):
    """Key: the word. Sums: `document_sums`. Total: `size_sums`. `u` has each group's time."""

    def __init__(self, u: Floats) -> None:
        self._u = u
        self._sizes = np.zeros((3, len(u)), np.int64)
        self._sums = np.zeros((2 * len(SUMS), 0), np.int64)
        self._words: list[Ints] = []
        self._documents: list[Ints] = []
        self._groups: list[int] = []
        """Of the documents that have ended since the last batch."""
        self._held = 0

    def add(self, block: kit.Block) -> None:
        is_end, is_word = block.ends_document, block.ids >= 0
        self._words.append(block.ids[is_word].astype(np.int64))
        self._documents.append(len(self._groups) + np.cumsum(is_end)[is_word])
        self._groups += [_group(block)] * int(is_end.sum())
        self._held += len(block.ids)
        # To add up a batch costs as much as the vocabulary is long, however few its tokens.
        if self._groups and self._held > max(_BATCH, 4 * (size := len(block.words(0)))):
            self._add_batch(size)

    def _add_batch(self, size: int) -> None:
        words, documents = (np.concatenate(own) for own in (self._words, self._documents))
        ended = np.searchsorted(documents, len(self._groups))
        pairs, x = np.unique(documents[:ended] * size + words[:ended], return_counts=True)
        document, word = np.divmod(pairs, max(size, 1))
        groups = np.array(self._groups, np.int64)
        n = np.bincount(documents[:ended], minlength=len(groups))
        sums = document_sums(word, x, self._u[groups[document]], n[document], size)
        sums[:, : self._sums.shape[1]] += self._sums
        self._sums, self._sizes = sums, self._sizes + size_sums(groups, n, len(self._u))
        self._words, self._documents = [words[ended:]], [documents[ended:] - len(groups)]
        self._groups, self._held = [], 0

    def drain(self, vocabulary: pa.Array) -> kit.Counts:
        self._words.append(np.empty(0, np.int64))
        self._documents.append(np.empty(0, np.int64))
        self._add_batch(len(vocabulary))
        return replace(kit.Counts.of_each_word(vocabulary, *self._sums), totals=(self._sizes,))


class PeriodCounter(kit.Counter):
    """Total: each of a few words' counts in each period. `period_of` has each group's."""

    def __init__(self, period_of: Ints, words: int) -> None:
        self._period_of = period_of
        self._f = np.zeros((period_of.max() + 1, words), np.int64)

    def add(self, block: kit.Block) -> None:
        np.add.at(self._f[self._period_of[_group(block)]], block.ids[block.ids >= 0], 1)

    def drain(self, vocabulary: pa.Array) -> kit.Counts:
        return kit.Counts.of_totals(self._f)
