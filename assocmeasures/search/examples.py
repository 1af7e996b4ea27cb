"""Finds one line of the corpus for each of very many entries, in one pass.

It is the first sentence of a readable length that has the entry, or else the entry's first hit.
"""

from dataclasses import replace
from itertools import pairwise, takewhile

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Bools, Ints
from assocmeasures.base.messages import Advance
from assocmeasures.corpus.reader import Needs, Shard
from assocmeasures.counting.open_corpus import OpenCorpus
from assocmeasures.search.excerpts import Excerpts, Kept, shard_excerpts
from assocmeasures.search.lines import quotations
from assocmeasures.search.matching import Found
from assocmeasures.search.query import Finder, Query
from assocmeasures.text.blocks import GAP, Block

_SHORTEST, _LONGEST = 8, 40
"""Tokens. A shorter sentence is often a heading, and a longer one is too much for a cell."""
_TOKENS_AT_ONCE = 1 << 14
"""A common word is tried for each entry that has it, which takes memory."""


def _best(entries: Ints, is_readable: Bools) -> Ints:
    """For each entry that has hits, the number of the first readable one, or else of the first."""
    order = np.argsort(~is_readable, kind="stable")
    return order[np.unique(entries[order], return_index=True)[1]]


class _FirstHits(Finder):
    """Gives an entry's first hit and its first readable one, and then stops looking for it."""

    def __init__(self, query: Query) -> None:
        super().__init__(query)
        self._whole = query
        self._sought = np.arange(len(query.items or query.entries))
        self._is_met = np.zeros(len(self._sought), bool)
        self.is_done = np.zeros(len(self._sought), bool)
        self.is_readable: list[Bools] = []
        """For the hits that it has given."""

    def in_block(self, block: Block) -> Found:
        ends = np.r_[0, np.flatnonzero(block.ids < GAP) + 1, len(block.ids)]
        cuts = np.unique(ends[ends.searchsorted(range(0, len(block.ids), _TOKENS_AT_ONCE))])
        block, parts = replace(block, places=None), []
        for start, stop in pairwise(np.union1d(cuts, [len(block.ids)])):
            found = super().in_block(block.part(slice(start, stop))).moved(start.__add__)
            parts.append(self._new(found._replace(entry=self._sought[found.entry]), ends))
            self._narrow()
        return Found.joined(parts)

    def _new(self, found: Found, ends: Ints) -> Found:
        lengths = np.diff(ends)[ends.searchsorted(found.start, "right") - 1]
        is_readable = (lengths >= _SHORTEST) & (lengths <= _LONGEST)
        rows = np.sort(_best(found.entry, is_readable))
        entries = found.entry[rows]
        rows = rows[~np.where(is_readable[rows], self.is_done[entries], self._is_met[entries])]
        self._is_met[found.entry] = True
        self.is_done[found.entry[is_readable]] = True
        self.is_readable.append(is_readable[rows])
        return found.take(rows)

    def _narrow(self) -> None:
        left, query = np.flatnonzero(~self.is_done), self._whole
        if not query.pattern and 0 < 2 * len(left) < len(self._sought):
            near = [query.near[i] for i in left.tolist()] if query.near else ()
            super().__init__(
                replace(query, entries=[query.entries[i] for i in left.tolist()], near=near)
            )
            self._sought = left


def example_lines(corpus: OpenCorpus, query: Query) -> pa.Array:
    """For each of the query's entries or items. One that has no hit gets a null."""

    def search(_: int, shard: Shard, advance: Advance) -> tuple[Excerpts, list[Bools]]:
        finder = _FirstHits(query)
        blocks = takewhile(lambda _: not finder.is_done.all(), shard.blocks(advance))
        return shard_excerpts(blocks, finder, Kept.PASSAGES, None), finder.is_readable

    needs = Needs(query.pattern.attributes if query.pattern else (), places=True)
    shards = corpus.scan(needs).each_shard(search)
    whole = Excerpts.joined([excerpts for excerpts, _ in shards])
    is_readable = np.concatenate([np.empty(0, bool), *(own for _, all_ in shards for own in all_)])
    rows = _best(whole.found.entry, is_readable)
    count = len(query.items or query.entries)
    if not len(rows):
        return pa.nulls(count, pa.string())
    places = np.full(count, -1)
    places[whole.found.entry[rows]] = np.arange(len(rows))
    lines = quotations(whole.tokens, whole.found.take(rows), is_readable[rows])
    return lines.take(pa.array(places, mask=places < 0)).cast(pa.string())
