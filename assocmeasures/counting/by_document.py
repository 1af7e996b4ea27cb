"""A pass in which each occurrence is listed with its document."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from assocmeasures.base import messages
from assocmeasures.base.arrays import Ints
from assocmeasures.base.messages import Advance
from assocmeasures.corpus.reader import Needs, Shard
from assocmeasures.counting.counters import Counter
from assocmeasures.counting.merge import Merge
from assocmeasures.counting.open_corpus import OpenCorpus
from assocmeasures.counting.passes import Pass, Size
from assocmeasures.text.blocks import DOCUMENT


class Documents:
    """Numbers the documents of one of several shards, so that no two shards share a number."""

    def __init__(self, shard: int = 0, shards: int = 1) -> None:
        self._next, self._step = shard, shards
        self._ended: list[Ints] = []
        self._open = 0

    def of(self, ids: Ints, places: Ints) -> Ints:
        """The document at some places of the next ids. Each id of the shard must come once."""
        ends = np.flatnonzero(ids == DOCUMENT)
        numbers = self._next + self._step * np.searchsorted(ends, places)
        words = np.bincount(np.searchsorted(ends, np.flatnonzero(ids >= 0)), None, len(ends) + 1)
        words[0] += self._open
        self._ended.append(words[:-1])
        self._open, self._next = int(words[-1]), self._next + self._step * len(ends)
        return numbers

    def sizes(self) -> Ints:
        """The words of each document so far."""
        return np.concatenate([*self._ended, [self._open]])


def merges_by_document(
    corpus: OpenCorpus,
    needs: Needs,
    kind: Callable[[Documents], Counter],
    *others: Callable[[], Counter],
) -> tuple[list[Merge], Ints]:
    """A merge for each kind, and the words of each document by its number.

    It runs on this machine, since a cluster's tasks do not know their shard's number.
    """
    place, reader = corpus.workplace, corpus.scan().reader
    shards = reader.shards(place.budget.threads, replace(needs, whole_documents=True))
    documents = [Documents(number, len(shards)) for number in range(len(shards))]
    merges = [place.merge() for _ in (kind, *others)]

    def count(number: int, shard: Shard, advance: Advance) -> Size:
        work = Pass([partial(kind, documents[number]), *others])
        return work.run(shard, merges, place.budget.batch_rows, advance)

    with messages.progress(f"Counting {corpus.name}", sum(s.size for s in shards)) as advance:
        tokens = sum(size.tokens for size in place.on_threads(count, shards, advance))
    corpus.report(tokens, needs.unit, reader)
    each = [own.sizes() for own in documents]
    sizes = np.zeros((max(map(len, each)), len(shards)), np.int64)
    for number, own in enumerate(each):
        sizes[: len(own), number] = own
    return merges, sizes.ravel()
