"""Pairs of the distinct words of a sentence or a document."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assoc_collocations.choosing import MARK, Choice, as_counted, unmarked
from assoc_collocations.listing import Lister
from assoc_collocations.options import MOST_UNIT_WORDS
from assoc_collocations.pairs import Pairs
from assoc_collocations.study import Study
from assocmeasures import InputError
from assocmeasures.base import Ints, ids_in, ranges, to_numpy
from assocmeasures.corpus import Needs
from assocmeasures.counting import Counts, Documents, Tally
from assocmeasures.engine import Marginals
from assocmeasures.tables import Pool, members
from assocmeasures.text import DOCUMENT, GAP, Block, WordFlags

_LOW_HALF = 0xFFFFFFFF


class Units:
    """The distinct words of each unit. The named pools are words too, and have the first ids."""

    def __init__(self, within: str, nodes: Sequence[Pool]) -> None:
        self._highest_end = DOCUMENT if within == "document" else GAP - 1
        self._names = [MARK + pool.name for pool in nodes if pool.name]
        self._pools = [WordFlags(pool.holds) for pool in nodes if pool.name]
        self._open: Ints = np.empty(0, np.int64)

    def feed(self, block: Block) -> tuple[Ints, Ints, Ints]:
        """For the units that end in the block: where, how many words each has, and those words."""
        ids = block.ids
        ends = np.flatnonzero(ids <= self._highest_end)
        places = np.flatnonzero(ids >= 0)
        unit = np.searchsorted(ends, places).astype(np.int64) << 32
        keys = [self._open, unit | (ids[places] + len(self._pools))]
        for pool, flags in enumerate(self._pools):
            keys.append(unit[flags.of(ids[places], block.words)] | pool)
        distinct = np.unique(np.concatenate(keys))
        bounds = np.searchsorted(distinct >> 32, np.arange(len(ends) + 1))
        words = distinct & _LOW_HALF
        self._open = words[bounds[-1] :]
        return ends, np.diff(bounds), words[: bounds[-1]]

    @property
    def open_size(self) -> int:
        return len(self._open)

    def words(self, block: Block, start: int) -> pa.Array:
        """As `Block.words`, with the pools."""
        if start >= len(self._names):
            return block.words(start - len(self._names))
        return self.vocabulary(block.words(0))[start:]

    def vocabulary(self, words: pa.Array) -> pa.Array:
        return pa.concat_arrays([pa.array(self._names, words.type), words])


class _UnitCounter(Tally):
    """Key: a word. Sum: the units with it. Total: the units of each size, up to the limit."""

    def __init__(self, within: str, nodes: Sequence[Pool], corpus: str) -> None:
        super().__init__(words=1)
        self._units, self._is_limited = Units(within, nodes), not nodes
        self._sizes = np.zeros(MOST_UNIT_WORDS + 1, np.int64)
        smaller = "--within sentence" if within == "document" else "--line-breaks boundary"
        self._refusal = (
            f"A {within} of {corpus} has more than {MOST_UNIT_WORDS:,} distinct words, which is "
            f"the limit of --within. Choose some words with --node, or make smaller units with "
            f"{smaller} or --documents block."
        )

    def add(self, block: Block) -> None:
        _, sizes, words = self._units.feed(block)
        if self._is_limited and sizes.max(initial=self._units.open_size) > MOST_UNIT_WORDS:
            raise InputError(self._refusal)
        np.add.at(self._sizes, np.minimum(sizes, MOST_UNIT_WORDS), 1)
        self.note(words)

    def drain(self, vocabulary: pa.Array) -> Counts:
        sizes, self._sizes = self._sizes, np.zeros_like(self._sizes)
        return replace(super().drain(self._units.vocabulary(vocabulary)), totals=(sizes,))


class _UnitPairCounter(Lister):
    """Keys: two words of a unit, in any order or with a node first. Sum: the units with both."""

    def __init__(
        self, within: str, nodes: Sequence[Pool], largest: int, documents: Documents | None = None
    ) -> None:
        super().__init__(documents, words=2)
        self._units = Units(within, nodes)
        self._is_node = WordFlags(Pool.union(list(map(as_counted, nodes))).holds) if nodes else None
        self.rows_a_token = max(largest // 2, 1)

    def add(self, block: Block) -> None:
        ends, sizes, words = self._units.feed(block)
        stops = np.repeat(np.cumsum(sizes), sizes)
        if self._is_node is None:
            first = np.arange(len(words))
            starts = first + 1
        else:
            first = np.flatnonzero(self._is_node.of(words, partial(self._units.words, block)))
            starts = (stops - np.repeat(sizes, sizes))[first]
        times = stops[first] - starts
        places = np.repeat(np.repeat(ends, sizes)[first], times)
        self.note_at(
            block.ids, places, np.repeat(words[first], times), words[ranges(starts, times)]
        )

    def drain(self, vocabulary: pa.Array) -> Counts:
        counts = super().drain(self._units.vocabulary(vocabulary))
        return replace(counts, mirrored=self._is_node is None)


def _earlier_first(by_label: Ints, counts: Counts) -> Pairs:
    x, y = counts.keys
    flip = by_label[y] < by_label[x]
    return Pairs(counts.vocabulary, np.where(flip, y, x), np.where(flip, x, y), counts.f)


def _once_for_nodes(study: Study, words: pa.Array, by_label: Ints) -> Callable[[Counts], Counts]:
    """Drops a node with itself, a pool with its own words, and one order of two nodes."""
    choice = Choice(study.entries, words, "first")
    named = [pool for pool in study.nodes if pool.name]
    pools = ids_in(words, pa.array([as_counted(pool).label for pool in named], words.type))
    own_words = list(zip(pools, members(named, words), strict=True))

    def once(counts: Counts) -> Counts:
        x, y = counts.keys
        keep = (choice.node_of(y, x) < 0) | (by_label[x] < by_label[y])
        for pool, ids in own_words:
            keep &= ~((x == pool) & np.isin(y, ids)) & ~((y == pool) & np.isin(x, ids))
        return counts.take(np.flatnonzero(keep))

    return once


def score(study: Study) -> pa.Table:
    """The words are counted first, so that a unit beyond the limit is refused before any pair."""
    text, within, nodes = study.text, str(study.pairing.within), study.nodes
    study.entries = list(map(as_counted, nodes))
    needs = Needs(whole_documents=within == "document")
    each = text.scan(needs).count(partial(_UnitCounter, within, nodes, text.name))
    [sizes] = each.totals
    largest = int(np.flatnonzero(sizes).max())
    lister = partial(_UnitPairCounter, within, nodes, largest)
    [merge] = study.count(needs, lister, least=study.least)
    words = merge.words
    f = np.append(each.by_id()[0], 0)[ids_in(each.vocabulary, words)]
    is_word = ~to_numpy(pc.starts_with(each.vocabulary, MARK))
    distinct = int(np.count_nonzero(each.by_id()[0][is_word]))
    marginals = Marginals(f, f, int(sizes[1:].sum()), distinct * (distinct - 1) // 2)
    study.describe(words, marginals, within, "")
    labels = pa.table({"label": unmarked(words), "word": words})
    order = pc.sort_indices(labels, [("label", "ascending"), ("word", "ascending")])
    by_label = np.argsort(to_numpy(order))
    if not nodes:
        return study.score(merge, marginals, partial(_earlier_first, by_label))
    return study.score(merge, marginals, chosen=_once_for_nodes(study, words, by_label))
