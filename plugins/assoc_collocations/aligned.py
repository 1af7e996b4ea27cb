"""Pairs of words from the same line of two texts."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, cast

import numpy as np
import pyarrow as pa

from assoc_collocations.study import Study
from assocmeasures import Corpus, InputError
from assocmeasures.base import Ints, counted, ids_in, ranges
from assocmeasures.corpus import Needs
from assocmeasures.counting import Counts, Merge, OpenCorpus
from assocmeasures.engine import Marginals, sums_by_id
from assocmeasures.text import DOCUMENT


@dataclass(frozen=True)
class _Lines:
    """The distinct words of each line: those of line i are `ids[bounds[i] : bounds[i + 1]]`."""

    vocabulary: pa.Array
    ids: Ints
    bounds: Ints

    @classmethod
    def of(cls, text: OpenCorpus) -> "_Lines":
        keys, lines = [], 0
        for block in text.scan(Needs(lines=True)).stream():
            line = lines + np.cumsum(block.ids == DOCUMENT)
            keys.append(np.unique((line << 32 | block.ids)[block.ids >= 0]))
            lines += int(np.count_nonzero(block.ids == DOCUMENT))
        both = np.unique(np.concatenate(keys))
        bounds = np.searchsorted(both >> 32, np.arange(lines + 1))
        return cls(block.words(0), (both & 0xFFFFFFFF).astype(np.int32), bounds)

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def frequencies(self, vocabulary: pa.Array) -> Ints:
        """The number of lines that hold each word of another vocabulary."""
        return sums_by_id(ids_in(vocabulary, self.vocabulary)[self.ids], 1, len(vocabulary))


def _cross(ours: _Lines, theirs: _Lines, text: OpenCorpus) -> Merge:
    """Each word of a line with each of the other's."""
    place, lengths = text.workplace, np.diff(ours.bounds)
    partners = np.repeat(np.diff(theirs.bounds), lengths)
    first_partner = np.repeat(theirs.bounds[:-1], lengths)
    ends = np.cumsum(partners)
    cuts = [*np.searchsorted(ends, range(0, ends[-1], max(place.budget.batch_rows, 1))), len(ends)]
    merge, words = place.merge(), pa.concat_arrays([ours.vocabulary, theirs.vocabulary])
    add = merge.feeder()
    for part in (slice(*ends) for ends in pairwise([0, *cuts])):
        times = partners[part]
        second = theirs.ids[ranges(first_partner[part], times)] + len(ours.vocabulary)
        add(Counts(words, (np.repeat(ours.ids[part], times), second), (np.ones_like(second),)))
    return merge


def score(study: Study) -> pa.Table:
    text, other = study.text, study.pairing.aligned
    if not isinstance(other, Corpus):
        other = Corpus(cast(Any, other), **vars(text.reading))
    other_text = OpenCorpus(other, text.workplace)
    study.aligned_name = other_text.name
    ours, theirs = _Lines.of(text), _Lines.of(other_text)
    if len(ours) != len(theirs):
        raise InputError(
            f"{text.name} has {counted(len(ours), 'line')} and {other_text.name} has "
            f"{len(theirs):,}: aligned texts need the same number, empty lines included."
        )
    merge = _cross(ours, theirs, text)
    words, listed = merge.words, Marginals.of_sums(*merge.margins)
    text.stop_list.pools += other_text.stop_list.pools
    study.describe(words, listed.f1, len(ours), "line", "")
    f1, f2 = ours.frequencies(words), theirs.frequencies(words)
    return study.score(merge, replace(listed, f1=f1, f2=f2, n=len(ours)))
