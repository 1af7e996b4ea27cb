"""Reads groups, or any other records of a partition, from one pass over the corpus."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa

from assocmeasures.base import messages
from assocmeasures.base.arrays import Ints
from assocmeasures.base.messages import Advance
from assocmeasures.corpus.columns.partition import Partition
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.reader import Needs, Reader, Shard
from assocmeasures.counting.group_store import GroupStore, Written
from assocmeasures.counting.workplace import Workplace
from assocmeasures.text.blocks import Block

LARGE_GROUP = 16 << 20
"""Bytes. Groups of this size gain nothing from sharing a pass, and each is worth a cluster."""


class Pieces:
    """What each document has in each group, by group and then by document."""

    def __init__(
        self, whole: Reader, reading: Reading, partition: Partition, place: Workplace
    ) -> None:
        self.whole, self.partition, self._place = whole, partition, place
        grouped = np.flatnonzero(partition.group_of >= 0)
        keys = partition.document_of[grouped], partition.group_of[grouped]
        self.records = grouped[np.lexsort(keys)]
        documents, groups = partition.document_of[self.records], partition.group_of[self.records]
        self._ends = (np.diff(documents, append=-1) != 0) | (np.diff(groups, append=-1) != 0)
        self.documents, self.groups = documents[self._ends], groups[self._ends]
        self.of_record = np.full(len(partition.group_of), -1)
        self.of_record[self.records] = self._ends.cumsum() - self._ends
        # Where a record holds many documents, their ends do not show where a piece ends.
        self.are_stored = (
            reading.documents not in ("line", "block")
            and whole.size() < LARGE_GROUP * len(partition.labels)
            and 8 * whole.size() < shutil.disk_usage(place.budget.folder).free
        )
        self._stores: dict[tuple[str, ...], GroupStore] = {}

    def store(self, needs: Needs) -> GroupStore | None:
        if not self.are_stored or needs.lines or needs.places:
            return None
        if needs.attributes not in self._stores:
            self._stores[needs.attributes] = self._written(needs.attributes)
        return self._stores[needs.attributes]

    def _written(self, attributes: tuple[str, ...]) -> GroupStore:
        place, reader = self._place, self.partition.records.part(self.records, self._ends)
        shards = reader.shards(place.shard_count(reader), Needs(attributes, whole_documents=True))

        def write(_: int, shard: Shard, advance: Advance) -> Written:
            return Written.of(shard, attributes, place.budget.folder, advance)

        with messages.progress(f"Reading {reader.name}", reader.size()) as advance:
            store = GroupStore(place.on_threads(write, place.read(shards), advance), attributes)
        assert len(store.lengths) == len(self.groups), "A reader ends each document once."
        return store


class Part:
    """A reader of whole pieces. For what the store does not hold, it reads their text."""

    def __init__(self, pieces: Pieces, records: Ints) -> None:
        self._all, self._records = pieces, records
        own = np.unique(pieces.of_record[records])
        self._pieces = own[np.argsort(pieces.documents[own], kind="stable")]
        self._ends = np.diff(pieces.documents[self._pieces], append=-1) != 0
        self.name, self.describe = pieces.whole.name, pieces.whole.describe

    @cached_property
    def _text(self) -> Reader:
        return self._all.partition.reader_of(self._records)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._text, name)

    def size(self) -> int:
        if not self._all.are_stored:
            return self._text.size()
        return self._all.whole.size() * len(self._records) // len(self._all.records)

    def may_have_documents(self) -> bool:
        """A group of one document still adds it to the other groups' rest."""
        return self._all.whole.may_have_documents()

    def shards(self, count: int, needs: Needs) -> list[Shard]:
        if store := self._all.store(needs):
            return store.shards(self._pieces, self._ends, count)
        return self._text.shards(count, needs)


class AllGroups(Part):
    """Each of its blocks lies in one group, and says in which."""

    def __init__(self, pieces: Pieces) -> None:
        super().__init__(pieces, pieces.records)

    def size(self) -> int:
        return self._all.whole.size()

    def shards(self, count: int, needs: Needs) -> list[Shard]:
        groups, partition = self._all.groups, self._all.partition
        if store := self._all.store(needs):
            return store.shards(np.arange(len(groups)), np.ones(len(groups), bool), count, groups)
        return [
            _InGroup(shard, group)
            for group in np.unique(groups).tolist()
            for shard in partition.reader_of(partition.members(group)).shards(count, needs)
        ]


@dataclass(frozen=True)
class _InGroup:
    shard: Shard
    group: int

    @property
    def size(self) -> int:
        return self.shard.size

    def words(self, start: int = 0) -> pa.Array:
        return self.shard.words(start)

    def blocks(self, advance: Advance) -> Iterator[Block]:
        return (replace(block, group=self.group) for block in self.shard.blocks(advance))
