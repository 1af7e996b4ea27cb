"""Finds how words are spread over the rest, where documents have texts in several groups.

The rest's share of a document is one document, which sums over groups would cut up.
"""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assoc_keywords.counting import Text
from assoc_keywords.samples import Sample
from assocmeasures.base import Bools, NothingToCountError, aside, to_numpy
from assocmeasures.corpus import Needs
from assocmeasures.counting import Groups
from assocmeasures.engine import Spread


class Rests:
    def __init__(self, groups: Groups, needs: Needs) -> None:
        self._groups, self._needs = groups, replace(needs, whole_documents=True)
        self._group_of, self._document_of = groups.partition.group_of, groups.partition.document_of
        self._is_grouped = self._group_of >= 0
        self._laid_out: tuple[pa.Array, Spread] | None = None

    def spread(self, group: int, words: pa.Array) -> Spread:
        """Only the group's own documents differ from the whole, so only they are counted again."""
        is_own = self._group_of == group
        is_touched = np.isin(self._document_of, self._document_of[is_own]) & self._is_grouped
        if 2 * is_touched.sum() > self._is_grouped.sum():  # The rest itself is less to count.
            return _spread(self._sample(self._is_grouped & ~is_own), words)
        if not self._laid_out or self._laid_out[0] is not words:
            self._laid_out = words, _spread(self._sample(self._is_grouped), words)
        spread = self._laid_out[1] - _spread(self._sample(is_touched), words)
        if (is_left := is_touched & ~is_own).any():
            with suppress(NothingToCountError):
                spread += _spread(self._sample(is_left), words)
        return spread

    def _sample(self, is_in: Bools) -> Sample:
        with aside():
            return Text(self._groups.of_records(np.flatnonzero(is_in)).scan(self._needs)).whole()


def _spread(sample: Sample, words: pa.Array) -> Spread:
    places = to_numpy(pc.index_in(sample.words, words).fill_null(-1))
    spread = sample.laid_out(words, places).documents
    assert spread
    return spread
