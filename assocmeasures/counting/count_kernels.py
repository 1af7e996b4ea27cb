"""Kernels that count ids. Negative ids are marks."""

import numpy as np

from assocmeasures.base.arrays import Ints
from assocmeasures.text.intrinsics import prefetch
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
def look_up(table: Ints, places: Ints, values: Ints) -> None:
    """As `take`, which would first copy the places to a wider type."""
    for i in range(len(places)):
        values[i] = table[U64(places[i])]
