"""Cuts a text into equal stretches, which stand in for documents where it has too few."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Ints
from assocmeasures.base.messages import Advance
from assocmeasures.corpus.reader import Shard
from assocmeasures.text.blocks import SENTENCE, Block

MOST_STRETCHES = 1024


def stretch_count(tokens: int, smaller: int) -> int:
    """For a side of so many tokens, where the smaller side has `smaller`.

    The smaller side gets 32, and the larger gets stretches of the same length. A stretch of far
    more than 100,000 tokens would only cost power.
    """
    return min(MOST_STRETCHES, max(32, 32 * tokens // smaller, tokens // 100_000))


@dataclass(frozen=True)
class _Stretched:
    """A shard that starts at the token `first`, of `tokens` that make `count` stretches."""

    shard: Shard
    first: int
    tokens: int
    count: int

    @property
    def size(self) -> int:
        return self.shard.size

    def words(self, start: int = 0) -> pa.Array:
        return self.shard.words(start)

    def blocks(self, advance: Advance) -> Iterator[Block]:
        """No document ends in them. A mark belongs to the stretch of the next word."""
        done = self.first
        for block in self.shard.blocks(advance):
            block = replace(block, ids=np.maximum(block.ids, SENTENCE))
            is_word = block.ids >= 0
            after = done + int(np.count_nonzero(is_word))
            numbers = range(self._stretch_of(done), self._stretch_of(after) + 1)
            cuts = []
            if len(numbers) > 1:
                last_words = [self._start_of(number) - 1 - done for number in numbers[1:]]
                cuts = (np.flatnonzero(is_word)[last_words] + 1).tolist()
            for number, ends in zip(numbers, pairwise([0, *cuts, len(is_word)]), strict=True):
                if ends[0] < ends[1]:
                    yield replace(block.part(slice(*ends)), stretch=number)
            done = after

    def _stretch_of(self, token: int) -> int:
        return min(token * self.count // self.tokens, self.count - 1)

    def _start_of(self, stretch: int) -> int:
        return -(-stretch * self.tokens // self.count)


def stretched(shards: Sequence[Shard], tokens: Sequence[int], count: int) -> list[Shard]:
    """Shards whose blocks each lie in one stretch, given the tokens of each shard."""
    firsts = accumulate(tokens, initial=0)
    return [
        _Stretched(shard, first, sum(tokens), count)
        for shard, first in zip(shards, firsts, strict=False)
    ]


class Borders:
    """Remembers where stretches start, for those who hold ids back from one block to the next.

    A place is counted from the start of the latest block, so that of an id held back is negative.
    """

    def __init__(self) -> None:
        self._starts: list[int] = []
        self._stretches: list[int | None] = []
        self._latest = self._next = 0

    def note(self, stretch: int | None, length: int) -> None:
        """Another block has come."""
        self._latest, self._next = self._next, self._next + length
        if self._stretches[-1:] != [stretch]:
            self._starts.append(self._latest)
            self._stretches.append(stretch)

    def runs(self, places: Ints | range) -> Iterator[tuple[int | None, slice]]:
        """The part of some rising places that lies in each stretch."""
        if not len(places):
            return
        first = bisect_right(self._starts, places[0] + self._latest) - 1
        cuts = [bisect_left(places, start - self._latest) for start in self._starts[first + 1 :]]
        parts = pairwise([0, *cuts, len(places)])
        for stretch, (start, stop) in zip(self._stretches[first:], parts, strict=True):
            if start < stop:
                yield stretch, slice(start, stop)
