"""Keeps blocks in a temporary file, as 32-bit ids."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa

from assocmeasures.base.messages import Advance
from assocmeasures.corpus.reader import Shard
from assocmeasures.files.sources import spool
from assocmeasures.text.blocks import Block

RECORD_UP_TO = 1 << 30
"""Bytes of text. The temporary folder may be in memory, so a larger corpus is read again."""


class RecordingShard:
    """Writes down a shard's first pass, since reading ids is far quicker than reading text."""

    def __init__(self, shard: Shard, folder: Path) -> None:
        self._shard: Shard | None = shard
        self._folder, self.size = folder, shard.size
        self._lengths_and_groups: list[tuple[int, int | None]] = []
        self._attributes: list[str] = []

    def words(self, start: int = 0) -> pa.Array:
        return self._shard.words(start) if self._shard else self._vocabulary[start:]

    def blocks(self, advance: Advance) -> Iterator[Block]:
        return self._recorded(self._shard, advance) if self._shard else self._replayed(advance)

    def _recorded(self, shard: Shard, advance: Advance) -> Iterator[Block]:
        with spool("the corpus", self._folder) as (self._source, file):
            for block in shard.blocks(advance):
                self._lengths_and_groups.append((len(block.ids), block.group))
                self._attributes = list(block.attributes)
                for column in (block.ids, *block.attributes.values()):
                    file.write(np.ascontiguousarray(column, np.int32).data)
                yield block
        # The shard's tables of chunks are large, and no longer needed.
        self._shard, self._vocabulary, self.size = None, shard.words(), self._source.size()

    def _replayed(self, advance: Advance) -> Iterator[Block]:
        width = 1 + len(self._attributes)
        with self._source.binary() as file:
            for length, group in self._lengths_and_groups:
                ids, *others = np.fromfile(file, np.int32, width * length).reshape(width, length)
                advance(width * ids.nbytes)
                attributes = dict(zip(self._attributes, others, strict=True))
                yield Block(ids, self.words, attributes, group=group)


def recording(shards: list[Shard], columns: int, folder: Path) -> list[Shard]:
    """Shards for a job of several passes: recording ones, where there is room for that."""
    size = columns * sum(shard.size for shard in shards)
    try:
        room = shutil.disk_usage(folder).free
    except OSError:
        return shards
    fits = size <= RECORD_UP_TO and 8 * size <= room  # At worst, each byte gives two ids.
    return [RecordingShard(shard, folder) for shard in shards] if fits else shards
