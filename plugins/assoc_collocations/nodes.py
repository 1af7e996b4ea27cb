"""The words around the hits of a node, which is a word, a phrase or a pattern.

The tables are those of the list of all pairs of a word and one in its window. A phrase takes from
that list the pairs to the left of its first word, and those to the right of its last. So f2 and N
are the same for every node, and no cell is negative.
"""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from assoc_collocations.study import Pairs
from assoc_collocations.window_counters import Sides
from assocmeasures import InputError
from assocmeasures.base import Ints, ranges, to_numpy
from assocmeasures.search import Hits


class Around:
    """Each hit counts for its own words, or all for the `name` of their pattern."""

    def __init__(self, hits: Hits, name: str | None) -> None:
        if name is None:
            # Two entries may have found the same tokens.
            is_new = (np.diff(hits.start, prepend=-1) != 0) | (np.diff(hits.stop, prepend=-1) != 0)
            hits = hits.take(is_new)
            coded = hits.words().dictionary_encode()
            labels, node = coded.dictionary, to_numpy(coded.indices)
        else:
            labels, node = pa.array([name]), np.zeros(len(hits), np.int64)
        self._hits, self._node = hits, node.astype(np.int64)
        self.labels = labels.cast(pa.large_string())
        self.f = np.bincount(node, minlength=len(labels))
        """The hits of each label."""
        self.collocates: Ints = np.empty(0, np.int64)
        """Once there are `pairs`: the words that follow the labels, by their ids in the hits."""

    def pairs(self, sides: Sides | None, fixedness: bool) -> Pairs:
        """Their vocabulary starts with the labels. Without `sides`, the adjacent word is taken."""
        left, right = sides or (0, 1)
        size, span = len(self._hits.tokens.words), left + right + 1
        keys = [
            (node * size + word) * span + distance + left
            for node, word, distance in self._neighbours(sides)
        ]
        distinct, f = np.unique(np.concatenate([np.empty(0, np.int64), *keys]), return_counts=True)
        pair_keys, places = np.divmod(distinct, span)
        _, example, pair = np.unique(pair_keys, return_index=True, return_inverse=True)
        first, second = np.divmod(pair_keys, size)
        self.collocates, second = np.unique(second, return_inverse=True)
        words = self._hits.tokens.words.take(self.collocates).cast(pa.large_string())
        each = Pairs(pa.concat_arrays([self.labels, words]), first, second + len(self.labels), f)
        return each.over_distances(places - left, pair, example, sides=True, fixedness=fixedness)

    def _neighbours(self, sides: Sides | None) -> Iterator[tuple[Ints, Ints, int]]:
        """The nodes and their words, for each signed distance."""
        hits = self._hits
        for side, reach, edges in zip((-1, 1), sides or (0, 1), self._edges(), strict=True):
            # Matches within each other may share an end, whose pairs are in the list only once.
            _, rows = np.unique(edges * len(self.labels) + self._node, return_index=True)
            if sides or side < 0:
                ids = hits.take(rows).neighbours(side, reach)
            else:
                ids = hits.tokens.ids(hits.stop[rows])[:, None]
            nodes = self._node[rows]
            for place, words in enumerate(ids.T, 1):
                yield nodes[words >= 0], words[words >= 0], side * place

    def _edges(self) -> tuple[Ints, Ints]:
        """The positions of each hit's first and last word. A match may end in punctuation."""
        hits = self._hits
        if (hits.tokens.ids(hits.start) >= 0).all() and (hits.tokens.ids(hits.stop - 1) >= 0).all():
            return hits.start, hits.stop - 1
        positions = ranges(hits.start, hits.stop - hits.start)
        words = np.unique(positions[hits.tokens.ids(positions) >= 0]).astype(np.int64)
        first, stop = np.searchsorted(words, hits.start), np.searchsorted(words, hits.stop)
        if (first == stop).any():
            raise InputError(
                "Some matches of the pattern are only punctuation, which has no place in a window: "
                "let the pattern take in a word too."
            )
        return words[first], words[stop - 1]
