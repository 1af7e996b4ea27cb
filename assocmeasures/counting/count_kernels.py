"""Kernels that count ids. Negative ids are marks."""

import numpy as np

from assocmeasures.base.arrays import Ints
from assocmeasures.text.instructions import prefetch
from assocmeasures.text.jit import kernel

U64 = np.uint64  # An unsigned index spares numba the test for a negative one.
_AHEAD = 24


@kernel
def tally(ids: Ints, counts: Ints) -> None:
    """Marks are counted at the end of `counts`, since to leave them out would take a branch."""
    for i in range(len(ids)):
        prefetch(counts, U64(max(ids[U64(min(i + _AHEAD, len(ids) - 1))], 0)))
        counts[ids[i]] += 1


@kernel
def translate(ids: Ints, new_ids: Ints, kept: Ints) -> int:
    """Give each word its new id, and drop it where that is negative. Return the new length."""
    count = 0
    for old in ids:
        new = new_ids[U64(old)] if old >= 0 else old
        kept[U64(count)] = new
        count += 1 if old < 0 or new >= 0 else 0
    return count


@kernel
def sort_rows(keys: Ints, starts: Ints, order: Ints) -> None:
    """A counting sort: the rows with key `k` go to `order[starts[k] : starts[k + 1]]`."""
    for key in keys:
        starts[U64(key + 2)] += 1
    for key in range(2, len(starts)):
        starts[key] += starts[key - 1]
    for row in range(len(keys)):
        cursor = U64(keys[row] + 1)
        order[U64(starts[cursor])] = row
        starts[cursor] += 1


@kernel
def number_pairs(
    starts: Ints, order: Ints, second: Ints, number_of: Ints, numbers: Ints, examples: Ints
) -> int:
    """Give equal pairs one number, from rows sorted by their first key. Return how many."""
    count = 0
    for first in range(len(starts) - 2):
        begin = count
        for j in range(starts[first], starts[first + 1]):
            row = U64(order[U64(j)])
            key = U64(second[row])
            is_new = number_of[key] < begin
            numbers[row] = number_of[key] = count if is_new else number_of[key]
            examples[U64(count)] = row
            count += 1 if is_new else 0
    return count


@kernel
def add_at(places: Ints, values: Ints, sums: Ints) -> None:
    for i in range(len(places)):
        sums[U64(places[i])] += values[i]


@kernel
def add_lines_at(places: Ints, values: Ints, sums: Ints) -> None:
    for i in range(len(places)):
        for k in range(values.shape[1]):
            sums[U64(places[i]), k] += values[i, k]


@kernel
def look_up(table: Ints, places: Ints, values: Ints) -> None:
    """As `take`, which would first copy the places to a wider type."""
    for i in range(len(places)):
        values[i] = table[U64(places[i])]
