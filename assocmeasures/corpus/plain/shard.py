"""Turns some segments of plain text into blocks of ids."""

from collections.abc import Iterator
from threading import Lock

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Ints
from assocmeasures.base.messages import Advance
from assocmeasures.corpus.plain.segments import Segment
from assocmeasures.text import blocks
from assocmeasures.text.blocks import GAP, Block
from assocmeasures.text.carry import WordFlags
from assocmeasures.text.lexicon import Lexicon
from assocmeasures.text.tokenizers import Spelling

_SMALL_FILE_BYTES = 1 << 14
_opening = Lock()


def _in_turn(texts: Iterator[bytes]) -> Iterator[bytes]:
    """Threads that open small files at once spend their time handing over the interpreter."""
    while True:
        with _opening:
            if (text := next(texts, None)) is None:
                return
        yield text


class TextShard:
    def __init__(
        self, segments: list[Segment], spelling: Spelling, documents: str, with_punctuation: bool
    ) -> None:
        self.size = sum(segment.size for segment in segments)
        self._segments = segments
        self._lexicon = Lexicon(spelling, documents, with_punctuation)
        self._with_punctuation, self._is_verbatim = with_punctuation, spelling.is_verbatim
        self._is_punctuation = WordFlags(lambda words: spelling.are_punctuation(words.to_pylist()))

    def words(self, start: int = 0) -> pa.Array:
        return self._lexicon.words.words(start)

    def blocks(self, advance: Advance) -> Iterator[Block]:
        texts = self._texts(advance)
        if self.size < _SMALL_FILE_BYTES * len(self._segments):
            texts = _in_turn(texts)
        try:
            yield from self._blocks(texts)
        except UnicodeDecodeError as error:
            faults = (segment.source.not_text(segment.encoding) for segment in self._segments)
            raise next(filter(None, faults), error) from None

    def _blocks(self, texts: Iterator[bytes]) -> Iterator[Block]:
        return map(self._block, self._lexicon.ids(texts))

    def _block(self, ids: Ints) -> Block:
        if not self._with_punctuation:
            return Block(ids, self.words)
        if self._is_verbatim:  # Ready-made tokens have no punctuation.
            return Block(ids, self.words, {"word": ids})
        is_punctuation = self._is_punctuation.of(ids, self.words)
        return Block(np.where(is_punctuation, np.int32(GAP), ids), self.words, {"word": ids})

    def _texts(self, advance: Advance) -> Iterator[bytes]:
        """Pieces of about a block's size. Small files share one."""
        size = blocks.BLOCK_BYTES
        pieces: list[bytes] = []
        held = 0
        for segment in self._segments:
            for piece in segment.pieces(size, advance):
                pieces.append(piece)
                held += len(piece)
                if 2 * held >= size:
                    yield b"".join(pieces)
                    pieces, held = [], 0
        yield b"".join(pieces)
