"""The one merge, for threads, spill files and a cluster.

Partial counts are filed in buckets by a stable hash of their first word's text. Equal keys so meet
in one bucket wherever they were counted, and a partition of some buckets is added up alone. Sums
for each word are no longer than the vocabulary, so they are added at once.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import pairwise
from threading import Lock
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa

from assocmeasures.base import messages
from assocmeasures.base.arrays import Ints
from assocmeasures.base.threads import in_threads
from assocmeasures.counting.budget import Budget
from assocmeasures.counting.count_kernels import add_at, add_lines_at
from assocmeasures.counting.counters import lengthened
from assocmeasures.counting.counts import Counts, sorted_rows, taken
from assocmeasures.counting.spill import SpillFile, StoredColumn
from assocmeasures.text.vocabulary import Vocabulary

R = TypeVar("R")

BUCKETS = 1024
PARTITION_ROWS = 1 << 19
"""Few enough for a partition's arrays to be reused, and to stay near the cache."""
COMPACT_ABOVE = 400 << 20
"""Bytes. From here on, rows in memory are added up whenever they have doubled."""


@dataclass(frozen=True, eq=False)
class _Run:
    """Rows in the order of their buckets, which start at `bounds`."""

    bounds: Ints
    columns: Sequence[Ints] | Sequence[StoredColumn]

    @property
    def nbytes(self) -> int:
        return sum(c.nbytes for c in self.columns if isinstance(c, np.ndarray))


class Merge:
    """Takes counts from any thread. `is_distinct` promises that no key will come twice."""

    def __init__(self, budget: Budget, is_distinct: bool = False) -> None:
        self._budget, self._is_distinct = budget, is_distinct
        self._lock, self._sums_lock = Lock(), Lock()
        self.is_spent = False
        self._vocabulary = Vocabulary()
        self._bucket_of = np.empty(0, np.int32)
        self._runs: list[_Run] = []
        self._unfiled: list[Ints] = []
        self._by_word: list[Ints] = []
        self._compact_above = COMPACT_ABOVE
        self._spill: SpillFile | None = None
        self._form = Counts.of_totals()
        """No row, but the columns, totals and margins of all."""

    @property
    def words(self) -> pa.Array:
        return self._vocabulary.words()

    @property
    def margins(self) -> tuple[Ints, ...]:
        """For counts of two keys or more: each word's sum in each of them."""
        return tuple(map(self._for_each_word, self._form.margins))

    @property
    def by_word(self) -> Ints | None:
        return self._for_each_word(self._by_word[0]) if self._by_word else None

    @property
    def totals(self) -> tuple[Ints, ...]:
        return self._form.totals

    @property
    def rows(self) -> int:
        """At least as many as there are distinct keys."""
        unfiled = len(self._vocabulary) if self._unfiled else 0
        return unfiled + sum(int(run.bounds[-1]) for run in self._runs)

    def feeder(self) -> Callable[[Counts], None]:
        """Adds counts whose vocabulary is one and the same, though it may grow."""
        ids = np.empty(0, np.int32)

        def add(counts: Counts) -> None:
            nonlocal ids
            with self._lock:
                self._vocabulary.reserve(len(counts.vocabulary))
                ids = np.r_[ids, self._vocabulary.add_words(counts.vocabulary[len(ids) :])]
            with self._sums_lock:
                if counts.by_word is not None:
                    self._by_word = self._added(self._by_word, ids, [counts.by_word])
                if counts.is_of_each_word:
                    self._unfiled = self._added(self._unfiled, ids, counts.sums)
                    counts = counts.take(np.empty(0, np.intp))
            counts = replace(counts, by_word=None)
            if not len(counts) and not counts.keys[1:]:
                with self._lock:
                    self._note(counts, ids, ())
                return
            with self._lock:
                self._find_buckets()
            margins = counts.summed_margins() if counts.keys[1:] else ()
            run = self._filed(replace(counts, keys=tuple(taken(ids, key) for key in counts.keys)))
            with self._lock:
                self._note(counts, ids, margins)
                self._runs.append(run)
                self._make_room()

        return add

    def sweep(self, work: Callable[[Counts], R]) -> list[R]:
        """`work` for the counts of each partition, on several threads. The merge is then spent."""
        self._file_words()
        ends = _bounds(self._runs)
        try:
            with messages.progress("Adding up", self.rows) as advance:

                def one(buckets: range) -> R:
                    result = work(self._partition(buckets))
                    advance(int(ends[buckets.stop] - ends[buckets.start]))
                    return result

                return in_threads(one, self._partitions(), self._budget.threads)
        finally:
            self.close()

    def whole(self) -> Counts:
        by_word = self.by_word
        if self._unfiled and not self._runs:
            counts = self._taken_unfiled()
            self.close()
        else:
            counts = Counts.stacked(self.sweep(lambda counts: counts))
        return replace(counts, totals=self.totals, margins=self.margins, by_word=by_word)

    def close(self) -> None:
        self._runs, self._unfiled, self._by_word, self.is_spent = [], [], [], True
        if self._spill:
            self._spill.close()

    def partition(self, buckets: range) -> Counts:
        """The sums of some buckets, without totals and margins."""
        self._file_words()
        return self._partition(buckets)

    def _partition(self, buckets: range) -> Counts:
        held = [self._piece([column[:0] for column in self._form.columns])]
        for piece in self._pieces(buckets):
            held.append(piece)
            # One common word can fill a bucket, but mostly with repeats.
            if (
                sum(map(len, held[1:])) > max(len(held[0]), 4 * PARTITION_ROWS)
                and not self._is_distinct
            ):
                held = [Counts.stacked(held).added_up()]
        return Counts.stacked(held) if self._is_distinct else Counts.stacked(held).added_up()

    def _find_buckets(self) -> None:
        hashes = self._vocabulary.stable_hashes(len(self._bucket_of))
        self._bucket_of = np.r_[self._bucket_of, (hashes % BUCKETS).astype(np.int32)]

    def _taken_unfiled(self) -> Counts:
        """The rows that came as one for each word. The merge then no longer has them."""
        sums, self._unfiled = self._unfiled, []
        return Counts.of_each_word(self.words, *map(self._for_each_word, sums))

    def _for_each_word(self, sums: Ints) -> Ints:
        size = len(self._vocabulary)
        return sums[:size] if len(sums) >= size else lengthened(sums, size)

    def _file_words(self) -> None:
        if self._unfiled:
            self._find_buckets()
            self._runs.append(self._filed(self._taken_unfiled()))

    def _filed(self, counts: Counts) -> _Run:
        buckets = taken(self._bucket_of, counts.keys[0])
        if counts.mirrored:  # Either word may come first.
            buckets = (buckets + taken(self._bucket_of, counts.keys[1])) % BUCKETS
        starts, order = sorted_rows(buckets, BUCKETS)
        return _Run(starts[:-1], [taken(column, order) for column in counts.columns])

    def _added(self, sums: Sequence[Ints], ids: Ints, more: Sequence[Ints]) -> list[Ints]:
        """Sums by the merge's ids, with more that are by a feeder's. They have room to spare."""
        size = len(self._vocabulary)
        olds = sums or [np.zeros((0, *own.shape[1:]), np.int64) for own in more]
        totals = [old if len(old) >= size else lengthened(old, 2 * size) for old in olds]
        for total, own in zip(totals, more, strict=True):
            add = add_lines_at if own.ndim > 1 else add_at
            add(ids[: len(own)], np.ascontiguousarray(own), total)
        return totals

    def _note(self, counts: Counts, ids: Ints, margins: Sequence[Ints]) -> None:
        old = self._form
        sums = self._added(old.margins, ids, margins)
        totals = tuple(map(np.add, old.totals, counts.totals)) or old.totals or counts.totals
        empty = counts.take(np.empty(0, np.intp))
        self._form = replace(empty, vocabulary=old.vocabulary, totals=totals, margins=tuple(sums))

    def _make_room(self) -> None:
        held = sum(run.nbytes for run in self._runs)
        if held > self._budget.stored_bytes:
            self._spill = spill = self._spill or SpillFile(self._budget.folder)
            for i, run in enumerate(self._runs):
                if columns := [c for c in run.columns if isinstance(c, np.ndarray)]:
                    self._runs[i] = _Run(run.bounds, spill.write(columns))
        elif self._compact_above < held < self._budget.stored_bytes // 2 and not (
            self._spill or self._is_distinct
        ):
            # The threads that count are soon waiting for the lock, so their cores are free.
            self._runs = in_threads(
                lambda some: self._filed(self._partition(some)),
                self._partitions(),
                self._budget.threads,
            )
            self._compact_above = max(2 * sum(run.nbytes for run in self._runs), COMPACT_ABOVE)

    def _partitions(self) -> list[range]:
        ends = _bounds(self._runs)
        size = min(PARTITION_ROWS, max(self._budget.batch_rows // 4, 1 << 12))
        cuts = np.searchsorted(ends, range(size, ends[-1], size))
        return [range(*ends) for ends in pairwise(sorted({0, *cuts.tolist(), BUCKETS}))]

    def _pieces(self, buckets: range) -> Iterator[Counts]:
        with ExitStack() as stack:
            file = self._spill and stack.enter_context(self._spill.reading())
            for run in self._runs:
                rows = slice(run.bounds[buckets.start], run.bounds[buckets.stop])
                if rows.stop > rows.start:
                    yield self._piece([_read(column, rows, file) for column in run.columns])

    def _piece(self, columns: Sequence[Ints]) -> Counts:
        counts = replace(self._form, vocabulary=self.words, totals=(), margins=()).with_columns(
            columns
        )
        if not counts.mirrored:
            return counts
        (x, y), (forward, *rest) = counts.keys, counts.sums
        backward, flip = rest[0] if rest else np.zeros_like(forward), x > y
        sums = np.where(flip, backward, forward), np.where(flip, forward, backward)
        return replace(counts, keys=(np.minimum(x, y), np.maximum(x, y)), sums=sums)


def _bounds(runs: Sequence[_Run]) -> Ints:
    """Where each bucket would start, if the runs were one."""
    return np.sum([np.zeros(BUCKETS + 1, np.int64), *(run.bounds for run in runs)], axis=0)


def _read(column: Ints | StoredColumn, rows: slice, file: Any) -> Ints:
    return column.read(file, rows) if isinstance(column, StoredColumn) else column[rows]


def merged(parts: Iterable[Counts], budget: Budget) -> Merge:
    """Of counts that have vocabularies of their own."""
    merge = Merge(budget)
    for part in parts:
        merge.feeder()(part)
    return merge
