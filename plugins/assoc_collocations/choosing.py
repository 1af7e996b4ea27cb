"""The rows that `--node` chooses, and the rows of its named pools."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base import Bools, Ints
from assocmeasures.counting import Counts
from assocmeasures.engine import Marginals
from assocmeasures.search import node_numbers
from assocmeasures.tables import Pool, members

MARK = "\ufdd1"
"""It keeps a pool's name apart from a word that is spelt alike. No text has this code."""


def as_counted(pool: Pool) -> Pool:
    """For a way of pairing that has counted a named pool itself, as one marked word."""
    return Pool((MARK + pool.name,)) if pool.name else pool


def unmarked(words: pa.Array) -> pa.Array:
    return pc.replace_substring(words, MARK, "")


class Choice:
    """The entries of `--node` among some words. `side` is first, second or either.

    The named pools get the ids that follow those of the words.
    """

    def __init__(self, entries: Sequence[Pool], words: pa.Array, side: str) -> None:
        self._entries, self._side, self._size = entries, side, len(words)
        ids = members(entries, words)
        self.pools = [own for entry, own in zip(entries, ids, strict=True) if entry.name]
        self._members = list(ids)
        names: list[str] = []
        for number, entry in enumerate(entries):
            if entry.name:
                ids[number] = np.array([len(words) + len(names)])
                names.append(entry.name)
        self.labels = words
        if entries:
            self.labels = pa.concat_arrays([unmarked(words), pa.array(names, words.type)])
        self._number = node_numbers(entries, ids, len(self.labels))

    def node_of(self, first: Ints, second: Ints) -> Ints:
        """For each pair, the number of the entry that it is shown for, or -1."""
        if self._side != "either":
            return self._number[first if self._side == "first" else second]
        return np.where(self._number[first] >= 0, self._number[first], self._number[second])

    def absent(self, f1: Ints, f2: Ints) -> list[str]:
        """The entries that stand in no pair, given the words' counts on each side."""
        f = {"first": f1, "second": f2, "either": f1 + f2}[self._side]
        found = zip(self._entries, self._members, strict=True)
        return [entry.label.replace(MARK, "") for entry, ids in found if not f[ids].any()]

    def with_pools(self, marginals: Marginals) -> Marginals:
        if not self.pools:
            return marginals
        f1, f2 = (
            np.append(f[: self._size], [f[ids].sum() for ids in self.pools])
            for f in (marginals.f1, marginals.f2)
        )
        return replace(marginals, f1=f1, f2=f2)

    def pooled(self, counts: Counts) -> Counts:
        """The chosen rows, and a copy of each row of a pool's words under the pool's id.

        Each pool is counted as if its words alone had been replaced by its name.
        """
        first, second = counts.keys
        parts = [counts.take(np.flatnonzero(self.node_of(first, second) >= 0))]
        for pool, ids in enumerate(self.pools, self._size):
            is_first, is_second = np.isin(first, ids), np.isin(second, ids)
            keys = np.where(is_first, pool, first), np.where(is_second, pool, second)
            rows = np.flatnonzero(self._on_side(is_first, is_second))
            parts.append(replace(counts, keys=keys).take(rows))
        return Counts.stacked(parts)

    def _on_side(self, first: Bools, second: Bools) -> Bools:
        return {"first": first, "second": second, "either": first | second}[self._side]
