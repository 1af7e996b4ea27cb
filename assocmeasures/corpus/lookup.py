"""Tokens by their positions, which is how the surroundings of hits are read."""

from typing import Protocol, runtime_checkable

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Bytes, Ints
from assocmeasures.text.blocks import SENTENCE, Block
from assocmeasures.text.places import Places


class Tokens(Protocol):
    """Ids and marks as blocks have them, numbered from 0. Positions may come in any order.

    `text`, `spans` and `origins` are as in `Places`.
    """

    @property
    def words(self) -> pa.Array:
        """The distinct words as they are counted, by id."""

    def text(self, starts: Ints, stops: Ints) -> Bytes:
        """All of it, of which only these ranges will be read. They may run past its ends."""

    def ids(self, positions: Ints) -> Ints:
        """Before the first position and after the last stands `SENTENCE`."""

    def spans(self, positions: Ints) -> tuple[Ints, Ints]:
        """Where the tokens start and stop in `text`."""

    def origins(self, positions: Ints) -> tuple[pa.Array, Ints]:
        """The name of each token's file, and its line."""


class BlockTokens:
    """The tokens of one block. Only with its places does it have a text."""

    def __init__(self, block: Block) -> None:
        self._block, self.words = block, block.words(0)

    def text(self, starts: Ints, stops: Ints) -> Bytes:
        return self._places.text

    def ids(self, positions: Ints) -> Ints:
        is_within = (positions >= 0) & (positions < len(self._block.ids))
        return np.where(is_within, self._block.ids.take(positions, mode="clip"), SENTENCE)

    def spans(self, positions: Ints) -> tuple[Ints, Ints]:
        return self._places.starts[positions], self._places.stops[positions]

    def origins(self, positions: Ints) -> tuple[pa.Array, Ints]:
        files, lines = self._places.origins(positions)
        return self._places.files.take(files), lines

    @property
    def _places(self) -> Places:
        assert self._block.places
        return self._block.places


class WindowSums(Protocol):
    """The marginals of the list of all pairs of a word and one in its window."""

    @property
    def total(self) -> int: ...

    @property
    def possible_pairs(self) -> int:
        """The words that start any pair, times those that end any."""

    def of(self, words: Ints) -> tuple[Ints, Ints]:
        """For some distinct ids: the pairs that each starts, and those that it ends."""


class Lookup(Tokens, Protocol):
    """A whole corpus that can tell where a word stands, without a pass."""

    def positions(self, words: Ints) -> Ints:
        """Of all the tokens of some distinct ids, in rising order."""

    def document_sizes(self) -> Ints:
        """The words of each document, in the order of the corpus's blocks."""

    def locate(self, positions: Ints) -> tuple[Ints, Ints]:
        """Each token's place in `document_sizes`, and the words before it in that document."""

    def window_sums(self, sides: tuple[int, int] | None) -> WindowSums | None:
        """Without `sides`, of adjacent words. None if they take a pass."""


@runtime_checkable
class LooksUp(Protocol):
    """A reader that has a quicker way to find words than to read its blocks."""

    def lookup(self) -> Lookup | None:
        """None if, under its options, the blocks have to be read after all."""
