"""Partial counts, and how rows with equal keys are added up."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Ints
from assocmeasures.counting.count_kernels import add_at, look_up, number_pairs, sort_rows


@dataclass(frozen=True, eq=False)
class Counts:
    """Columns of ids into `vocabulary`, and columns to add.

    Args:
        keys: With `codes`, which are small whole numbers, they are a row's key. Before the merge,
            a key may have several rows.
        totals: They belong to no key, and have the same shapes in every shard.
        mirrored: The merge gives (x, y) and (y, x) one row, with a sum for each order.
        margins: If rows are missing: each word's sum in each of the keys, with those rows.
        corpus_size: Of a whole pass: the tokens that it read, or the units made of them.
        is_dense: The rows are one for each word, in order.
        by_word: More sums, beside the rows: a table with a line for each word, in order.
    """

    vocabulary: pa.Array
    keys: tuple[Ints, ...]
    sums: tuple[Ints, ...]
    codes: tuple[Ints, ...] = ()
    totals: tuple[Ints, ...] = ()
    mirrored: bool = False
    margins: tuple[Ints, ...] = ()
    corpus_size: int = 0
    is_dense: bool = False
    by_word: Ints | None = None

    @classmethod
    def of_totals(cls, *totals: Ints) -> "Counts":
        return replace(cls.of_each_word(pa.array([], pa.large_string())), totals=totals)

    @classmethod
    def of_each_word(cls, vocabulary: pa.Array, *sums: Ints) -> "Counts":
        """From columns that are indexed by id."""
        return cls(vocabulary, (np.arange(len(vocabulary), dtype=np.int32),), sums, is_dense=True)

    @staticmethod
    def stacked(parts: Sequence["Counts"]) -> "Counts":
        """The rows of counts that share a vocabulary."""
        columns = zip(*(part.columns for part in parts), strict=True)
        return parts[0].with_columns([np.concatenate(column) for column in columns])

    def __len__(self) -> int:
        return len(self.keys[0])

    @property
    def columns(self) -> tuple[Ints, ...]:
        return *self.keys, *self.codes, *self.sums

    @property
    def f(self) -> Ints:
        return self.sums[0] + self.sums[1] if self.mirrored and self.sums[1:] else self.sums[0]

    @property
    def is_of_each_word(self) -> bool:
        """Whether they are dense, and still have the keys that they were made with."""
        is_dense = self.is_dense and len(self.keys) == 1 and not self.codes
        return is_dense and np.array_equal(self.keys[0], np.arange(len(self.vocabulary)))

    def with_columns(self, columns: Sequence[Ints]) -> "Counts":
        words, width = len(self.keys), len(self.keys) + len(self.codes)
        keys, codes, sums = columns[:words], columns[words:width], columns[width:]
        return replace(self, keys=tuple(keys), codes=tuple(codes), sums=tuple(sums), is_dense=False)

    def take(self, rows: Ints) -> "Counts":
        return self.with_columns([column.take(rows) for column in self.columns])

    def frequent(self, least: int) -> Ints:
        """The rows with such a count, or else the commonest, for the warning about --min-freq."""
        return np.flatnonzero((f := self.f) >= min(least, f.max(initial=0)))

    def by_id(self) -> list[Ints]:
        """The sums for each word of the vocabulary, as the first key."""
        if self.is_of_each_word:
            return [column.astype(np.int64) for column in self.sums]
        return [added(self.keys[0], column, len(self.vocabulary)) for column in self.sums]

    def summed_margins(self) -> tuple[Ints, ...]:
        return self.margins or tuple(added(key, self.f, len(self.vocabulary)) for key in self.keys)

    def by_prefix(self, length: int, rows: Ints) -> Ints:
        """For some rows: the count of all that share their first key, first two, and so on."""
        numberings = _numberings(self.keys[:length])
        return np.stack([added(ids, self.f, size)[ids[rows]] for ids, size, _ in numberings])

    def numbered(self) -> tuple[Ints, Ints]:
        """A number for each row, shared by rows with the same words, and one row of each number."""
        return number_rows(self.keys)

    def added_up(self) -> "Counts":
        """With one row for each distinct key."""
        numbers, examples = number_rows([*self.keys, *self.codes])
        keys = [taken(key, examples) for key in (*self.keys, *self.codes)]
        return self.with_columns([*keys, *(added(numbers, s, len(examples)) for s in self.sums)])


def added(places: Ints, values: Ints, size: int) -> Ints:
    add_at(places, np.ascontiguousarray(values), sums := np.zeros(size, np.int64))
    return sums


def taken(table: Ints, places: Ints) -> Ints:
    look_up(np.ascontiguousarray(table), places, values := np.empty(len(places), table.dtype))
    return values


def sorted_rows(keys: Ints, size: int) -> tuple[Ints, Ints]:
    """Where the rows of each key start in their order, and that order."""
    starts, order = np.zeros(size + 2, np.int32), np.empty(len(keys), np.int32)
    sort_rows(keys, starts, order)
    return starts, order


def _numberings(keys: Sequence[Ints]) -> Iterator[tuple[Ints, int, Ints]]:
    numbers, count = keys[0], int(keys[0].max(initial=-1)) + 1
    examples = np.empty(len(numbers) + 1, np.int32)
    yield numbers, count, examples
    for key in keys[1:]:
        starts, order = sorted_rows(numbers, count)
        key = key - least if (least := key.min(initial=0)) else key
        numbers, stale = np.empty(len(key), np.int32), np.full(key.max(initial=0) + 1, -1, np.int32)
        count = number_pairs(starts, order, key, stale, numbers, examples)
        yield numbers, count, examples[:count]


def number_rows(keys: Sequence[Ints]) -> tuple[Ints, Ints]:
    """A number for each row, shared by rows with equal keys, and one row of each number."""
    [(numbers, _, examples)] = deque(_numberings(keys if keys[1:] else [*keys, *keys]), maxlen=1)
    return numbers, examples
