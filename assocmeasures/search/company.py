"""Turns a text into the tokens near some words, so that these are counted as a whole text is."""

from functools import partial

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Ints
from assocmeasures.corpus.lookup import BlockTokens
from assocmeasures.corpus.reader import Needs
from assocmeasures.search.matching import outward
from assocmeasures.search.query import Finder, Query
from assocmeasures.tables.word_lists.pools import Pool
from assocmeasures.text.blocks import Block
from assocmeasures.text.carry import WholeSentences
from assocmeasures.text.vocabulary import Vocabulary


class _Company:
    """A token in several windows is kept once, since a test must not take it for two events."""

    def __init__(self, centres: Pool, sides: tuple[int, int]) -> None:
        self._finder, self._sides = Finder(Query([centres])), sides
        self._sentences, self._vocabulary = WholeSentences(), Vocabulary()
        self._held = 0

    def words(self, start: int = 0) -> pa.Array:
        return self._vocabulary.words(start)

    def feed(self, block: Block) -> tuple[Ints, Ints]:
        held, self._held = self._held, self._held + len(block.ids)
        if (whole := self._sentences.feed(block)) is None:
            return np.empty(0, np.int32), np.empty(0, np.intp)
        self._held -= len(whole.ids)
        found, tokens = self._finder.in_block(whole), BlockTokens(whole)
        is_kept, (left, right) = whole.ends_document, self._sides
        for edges, side, reach in ((found.start, -1, left), (found.stop - 1, 1, right)):
            for _, positions, _ in outward(tokens, edges, side, reach):
                is_kept[positions] = True
        ids = whole.ids[is_kept]
        ids[ids >= 0] = self._vocabulary.add_words(tokens.words.take(ids[ids >= 0]))
        return ids, np.flatnonzero(is_kept) - held


def needs_for_company(entries: list[Pool], sides: tuple[int, int]) -> Needs:
    """For the windows around some words and phrases, with so many places to the left and right."""
    return Needs(rewriter=partial(_Company, Pool.union(entries), sides), unit="nearby token")
