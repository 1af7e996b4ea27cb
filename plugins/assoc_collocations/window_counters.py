"""Counts around chosen words, and the marginals of all pairs without counting any."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pyarrow as pa

from assoc_collocations.listing import Lister
from assoc_collocations.pair_counter import PairCounter
from assocmeasures.base import Bools, Ints
from assocmeasures.counting import Counter, Counts, Documents, lengthened
from assocmeasures.text import Block, Lookaround, WordFlags, kernel

Sides = tuple[int, int]
WordTest = Callable[[pa.Array], Bools]


@kernel
def count_places(ids: Ints, start: int, stop: int, left: int, right: int, sums: Ints) -> None:
    """Add up, for each word, the places in its windows and the windows that it is in."""
    begin = 0
    for end in range(len(ids) + 1):
        if end == len(ids) or ids[end] < 0:
            for i in range(max(begin, start), min(end, stop)):
                before, after, word = i - begin, end - 1 - i, np.uint64(ids[i])
                sums[word, 0] += min(left, before) + min(right, after)
                sums[word, 1] += min(right, before) + min(left, after)
            begin = end + 1


@kernel
def list_neighbours(ids: Ints, centres: Ints, left: int, right: int, found: Ints) -> int:
    """List the centre's word, the neighbour the signed distance and the centre's place.

    Return how many.
    """
    count = 0
    for i in centres:
        for step, reach in ((-1, left), (1, right)):
            j = i + step
            while abs(j - i) <= reach and 0 <= j < len(ids) and ids[j] >= 0:
                found[0, count], found[1, count], found[2, count] = ids[i], ids[j], j - i
                found[3, count] = i
                count += 1
                j += step
    return count


def _lookaround(sides: Sides | None) -> tuple[Sides, Lookaround]:
    """Without `sides`, the window is the adjacent word, and punctuation ends it."""
    return sides or (0, 1), Lookaround(max(sides or (0, 1)), skips_gaps=sides is not None)


class WindowCounter(Counter):
    """Keys: a word, and one in its window. Sum: how often.

    Only what follows a word is counted: y is to the left of x as often as x follows y.
    """

    def __init__(self, sides: Sides) -> None:
        self._sides = sides
        self._counters = {reach: PairCounter(reach) for reach in sides if reach}
        self.rows_a_token = sum(self._counters)

    def add(self, block: Block) -> None:
        for counter in self._counters.values():
            counter.add(block)
        self.waiting = sum(counter.waiting for counter in self._counters.values())

    def drain(self, vocabulary: pa.Array) -> Counts:
        following = {reach: counter.drain(vocabulary) for reach, counter in self._counters.items()}
        (left, right), self.waiting = self._sides, 0
        if left == right:
            return replace(following[left], mirrored=True)
        parts = [following[right]] if right else []
        parts += [replace(following[left], keys=following[left].keys[::-1])] if left else []
        return Counts.stacked(parts)


class MarginalCounter(Counter):
    """Key: the word. Sums: the pairs that it starts, and those that it ends."""

    def __init__(self, sides: Sides | None) -> None:
        self._sides, self._around = _lookaround(sides)
        self._sums: Ints = np.zeros((0, 2), np.int64)

    def add(self, block: Block) -> None:
        if (size := len(block.words(0))) > len(self._sums):
            self._sums = lengthened(self._sums, 2 * size)
        count_places(*self._around.feed(block), *self._sides, self._sums)

    def drain(self, vocabulary: pa.Array) -> Counts:
        sums = lengthened(self._sums, len(vocabulary))[: len(vocabulary)]
        return Counts.of_each_word(vocabulary, *sums.T.copy())


class NodeCounter(Lister):
    """Keys: a node, and a word in its window. Code: their signed distance. Sum: how often.

    With `either_side`, it lists the adjacent pairs that have a node on any side.
    """

    def __init__(
        self,
        sides: Sides | None,
        node: WordTest,
        documents: Documents | None = None,
        *,
        partner: WordTest | None = None,
        either_side: bool = False,
    ) -> None:
        self._sides, self._around = _lookaround(sides)
        self._is_node, self._either_side = WordFlags(node), either_side
        self._is_partner = partner and WordFlags(partner)
        self.rows_a_token = sum(self._sides)
        super().__init__(documents, words=2, codes=1)

    def add(self, block: Block) -> None:
        ids, start, stop = self._around.feed(block)
        is_centre = self._is_node.of(ids, block.words)
        if self._either_side:
            is_centre[:-1] |= is_centre[1:] & (ids[:-1] >= 0)
        centres = start + np.flatnonzero(is_centre[start:stop])
        found = np.empty((4, len(centres) * sum(self._sides)), np.int32)
        found = found[:, : list_neighbours(ids, centres, *self._sides, found)]
        if self._is_partner:
            found = found[:, self._is_partner.of(found[1], block.words)]
        self.note_at(ids[start:stop], found[3] - start, *found[:3])


class WindowLister(NodeCounter):
    """Gives what `WindowCounter` or, without `sides`, `PairCounter` does, and the documents."""

    def __init__(self, sides: Sides | None, documents: Documents) -> None:
        self._is_mirrored = sides is not None and sides[0] == sides[1]
        if sides and self._is_mirrored:
            sides = 0, sides[1]
        super().__init__(sides, lambda words: np.ones(len(words), bool), documents)

    def drain(self, vocabulary: pa.Array) -> Counts:
        counts = super().drain(vocabulary)
        return replace(counts, codes=counts.codes[1:], mirrored=self._is_mirrored)
