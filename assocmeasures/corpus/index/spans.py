"""Where an index's tokens stand in its text, and in the files that it was made from."""

from functools import cached_property

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Ints, ranges
from assocmeasures.corpus.index.codes import GROUP, LEAD_BITS, WIDE
from assocmeasures.corpus.index.store import Store
from assocmeasures.text.places import BREAK

_BATCH = 1 << 13
"""Positions, whose groups so stay in the processor's cache."""
_LEAD = (1 << LEAD_BITS) - 1


class Spans:
    def __init__(self, store: Store) -> None:
        self._store = store

    @cached_property
    def files(self) -> pa.Array:
        return self._store.strings("files.names")

    def of(self, positions: Ints) -> tuple[Ints, Ints]:
        """Where the tokens start and stop in the text."""
        starts, stops = np.empty((2, len(positions)), np.int64)
        for at in range(0, len(positions), _BATCH):
            own = slice(at, at + _BATCH)
            groups, within = np.divmod(positions[own], GROUP)
            is_new = np.diff(groups, prepend=-1) != 0
            firsts, ends, lengths = self._groups(groups[is_new])
            rows = np.cumsum(is_new) - 1
            stops[own] = firsts[rows] + ends[rows, within]
            starts[own] = stops[own] - lengths[rows, within]
        return starts, stops

    def offsets(self, positions: Ints) -> Ints:
        """Where the text is cut before each position: after a break, if one leads up to it."""
        length, text = len(self._store["spans"]), self._store["text"]
        before = self.of(np.maximum(positions - 1, 0))[0]
        cuts = np.where(
            positions < length, self.of(np.minimum(positions, length - 1))[0], len(text)
        )
        between = ranges(before, cuts - before)
        is_break = text.take(between) == BREAK
        rows = np.repeat(np.arange(len(cuts)), cuts - before)[is_break]
        cuts[rows] = 0
        np.maximum.at(cuts, rows, between[is_break] + 1)
        return np.select([positions == 0, positions < length], [0, cuts], len(text))

    def lines(self, positions: Ints) -> tuple[Ints, Ints]:
        """Each token's file, and its line."""
        store = self._store
        lines = store["lines.firsts"].last_up_to(positions)
        runs = store["runs.firsts"].last_up_to(lines)
        numbers = store["runs.lines"].take(runs) + lines - store["runs.firsts"].take(runs)
        return store["runs.files"].take(runs), numbers

    def _groups(self, groups: Ints) -> tuple[Ints, Ints, Ints]:
        """Each group's offset in the text, its tokens' ends from there, and their lengths."""
        store = self._store
        codes = store["spans"].rows(groups, GROUP)
        lengths = codes >> LEAD_BITS
        steps = lengths + (codes & _LEAD)
        kind: type[np.signedinteger] = np.int16
        if (is_wide := codes == WIDE).any():
            rows, columns = np.nonzero(is_wide)
            earlier = np.arange(len(rows)) - np.searchsorted(rows, rows)
            wide = store["groups.wide"].take(groups[rows]) + earlier
            kind = np.int64
            lengths, steps = lengths.astype(kind), steps.astype(kind)
            lengths[rows, columns] = store["wide.lengths"].take(wide)
            steps[rows, columns] = lengths[rows, columns] + store["wide.leads"].take(wide)
        return store["groups.offsets"].take(groups), np.cumsum(steps, 1, kind), lengths
