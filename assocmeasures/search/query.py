"""What a search looks for, and how that is found among some tokens."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base.arrays import Bools, Ints, ids_in
from assocmeasures.corpus.lookup import BlockTokens, Lookup, Tokens
from assocmeasures.search.matching import Found, Phrases, longest_word, outward
from assocmeasures.tables.word_lists.pools import Pool
from assocmeasures.text.blocks import Block
from assocmeasures.text.carry import WordFlags
from assocmeasures.text.vocabulary import finder

if TYPE_CHECKING:
    from assocmeasures.search.patterns.counter import Pattern


@dataclass(frozen=True)
class Query:
    """Either `entries` or a `pattern`.

    Args:
        entries: Words, pools and phrases, as the corpus spells them. Each is found on its own.
        pattern: Its matches are the hits of the entry 0.
        items: If given, the entries are the matches with these values of the pattern's `pair`.
        near: For each entry, what must stand in its window. It is a hit for each one that does.
        sides: The places of the window to the left and to the right.
        vocabulary: If given, other words are no hits, and take no place in a window.
        is_literal: A `*` is no wildcard, since the entries are words of the corpus.
    """

    entries: Sequence[Pool] = ()
    pattern: "Pattern | None" = None
    items: Sequence[Sequence[str]] = ()
    near: Sequence[Pool] = ()
    sides: tuple[int, int] = (0, 0)
    vocabulary: pa.Array | None = None
    is_literal: bool = False


class Finder:
    """Finds a query's hits, in the order of the text. It serves one vocabulary, which may grow."""

    def __init__(self, query: Query) -> None:
        self._query = query
        self._matcher = query.pattern and query.pattern.matcher()
        self._entries = Phrases(query.entries, longest_word, query.is_literal)
        number: dict[Pool, int] = {}
        self._near_of = np.array([number.setdefault(pool, len(number)) for pool in query.near])
        # A phrase is in a window if the end that faces the node is.
        self._before = Phrases(list(number), lambda phrase: len(phrase) - 1, query.is_literal)
        self._after = Phrases(list(number), lambda phrase: 0, query.is_literal)
        self._is_skipped: WordFlags | None = None
        if query.vocabulary is not None:
            find = finder(query.vocabulary)
            self._is_skipped = WordFlags(lambda words: find(words) < 0)

    def in_block(self, block: Block) -> Found:
        """The block holds whole sentences."""
        tokens = BlockTokens(block)
        if self._matcher:
            return self._finished(tokens, self._matches(block))
        return self._from_anchors(tokens, self._entries.anchors_among(block.ids, tokens.words))

    def by_lookup(self, lookup: Lookup) -> Found:
        """Not for a pattern."""
        words = self._entries.anchor_words(lookup.words)
        return self._from_anchors(lookup, lookup.positions(words))

    def _from_anchors(self, tokens: Tokens, anchors: Ints) -> Found:
        if not len(anchors):
            return Found.joined([])
        _, found = self._entries.at(tokens, anchors.astype(np.int64))
        return self._finished(tokens, found.without_nested())

    def _matches(self, block: Block) -> Found:
        assert self._matcher
        if not (matched := self._matcher.feed(replace(block, places=None))):
            return Found.joined([])
        _, matches, items = matched
        start, last, first, second = (column.astype(np.int64) for column in matches)
        if not self._query.items:
            return Found(np.zeros_like(start), start, last + 1, start, last + 1)
        wanted = pa.array(map("\0".join, self._query.items), items[0].type)
        entry = ids_in(wanted, pc.binary_join_element_wise(*items, pa.scalar("\0", wanted.type)))
        if len(items) == 1:
            return Found(entry, start, last + 1, start, last + 1).take(entry >= 0)
        return Found(entry, first, first + 1, second, second + 1).take(entry >= 0)

    def _finished(self, tokens: Tokens, found: Found) -> Found:
        is_skipped = self._is_skipped.table(tokens.words.slice) if self._is_skipped else None
        if is_skipped is not None:
            found = found.take(~is_skipped[tokens.ids(found.start)])
        if self._query.near:
            found = self._with_neighbours(tokens, found, is_skipped)
        return found.in_order()

    def _with_neighbours(self, tokens: Tokens, found: Found, is_skipped: Bools | None) -> Found:
        left, right = self._query.sides
        pairs = []
        for phrases, window in (
            (self._before, outward(tokens, found.start, -1, left, is_skipped)),
            (self._after, outward(tokens, found.stop - 1, 1, right, is_skipped)),
        ):
            for rows, positions, _ in window:
                places, others = phrases.at(tokens, positions)
                own = np.flatnonzero(others.entry == self._near_of[found.entry[rows[places]]])
                own = own[np.diff(places[own], prepend=-1) != 0]  # One for each place.
                entry, start, stop, *_ = found.take(rows[places[own]])
                pairs.append(Found(entry, start, stop, others.start[own], others.stop[own]))
        return Found.joined(pairs)
