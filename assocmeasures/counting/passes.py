"""One pass over one shard, wherever it runs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from assocmeasures.base.messages import Advance
from assocmeasures.corpus.reader import Rewriter, Shard
from assocmeasures.counting.count_kernels import translate
from assocmeasures.counting.counters import Counter
from assocmeasures.counting.merge import Merge
from assocmeasures.counting.stretches import Borders
from assocmeasures.text.blocks import Block
from assocmeasures.text.carry import WordMap
from assocmeasures.text.vocabulary import finder


class Size(NamedTuple):
    """A shard's words, and the units that a rewriter made of them."""

    tokens: int
    units: int


class _Text:
    """A shard's blocks as the counters are to see them."""

    def __init__(self, shard: Shard, rewriter: Rewriter | None) -> None:
        self._shard, self._rewriter = shard, rewriter
        self.words = (rewriter or shard).words
        self.size = Size(0, 0)

    def blocks(self, advance: Advance) -> Iterator[Block]:
        borders = Borders()
        for block in self._shard.blocks(advance):
            tokens = units = int(np.count_nonzero(block.ids >= 0))
            if self._rewriter:
                borders.note(block.stretch, len(block.ids))
                ids, places = self._rewriter.feed(block)
                units = int(np.count_nonzero(ids >= 0))
                for stretch, part in borders.runs(places):
                    yield Block(ids[part], self.words, stretch=stretch, group=block.group)
            else:
                yield block
            self.size = Size(self.size.tokens + tokens, self.size.units + units)


@dataclass(frozen=True)
class Pass:
    """What is counted.

    Args:
        kinds: Each makes a counter.
        vocabulary: If given, its ids are used, and other words are removed.
        least: Rows of the first kind with a smaller count may be left out, but not of its margins.
        rewriter: Makes the units that are counted in place of words.
    """

    kinds: Sequence[Callable[[], Counter]]
    vocabulary: pa.Array | None = None
    least: int = 0
    rewriter: Callable[[], Rewriter] | None = None

    def run(self, shard: Shard, merges: Sequence[Merge], batch_rows: int, advance: Advance) -> Size:
        """Feed a merge for each kind."""
        counters = [
            (kind(), merge.feeder()) for kind, merge in zip(self.kinds, merges, strict=True)
        ]
        text = _Text(shard, self.rewriter() if self.rewriter else None)
        words = text.words if self.vocabulary is None else self.vocabulary.slice
        new_ids = None if self.vocabulary is None else WordMap(finder(words(0)), np.int32(-1))
        for block in text.blocks(advance):
            if new_ids:
                kept = np.empty_like(block.ids)
                length = translate(block.ids, new_ids.table(block.words), kept)
                block = Block(kept[:length], words, stretch=block.stretch, group=block.group)
            for counter, add in counters:
                for part in block.parts(max(batch_rows // counter.rows_a_token, 1 << 8)):
                    counter.add(part)
                    # To drain costs as much as the vocabulary is long, however few the rows.
                    if counter.waiting > batch_rows and counter.waiting > len(words(0)):
                        add(counter.drain(words(0)))
        for counter, add in counters:
            add(counter.drain(words(0)))
        return text.size
