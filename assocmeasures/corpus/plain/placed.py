"""Turns some segments of plain text into blocks that know their places."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Ints
from assocmeasures.base.messages import Advance
from assocmeasures.corpus.plain.origins import Origins, Row, line_starts
from assocmeasures.corpus.plain.segments import Segment
from assocmeasures.corpus.plain.shard import TextShard
from assocmeasures.files.sources import Source
from assocmeasures.text import blocks
from assocmeasures.text.blocks import Block
from assocmeasures.text.line_breaks import breaks_in_place, common_breaks
from assocmeasures.text.places import BREAK, Places
from assocmeasures.text.spans import PlacingLexicon
from assocmeasures.text.tokenizers import Spelling


def _pieces(segment: Segment, advance: Advance) -> Iterator[tuple[bytes, bytes]]:
    """As `Segment.pieces`, but each comes after as many bytes as they stand in the file."""
    raw = segment.raw_pieces(blocks.BLOCK_BYTES, advance)
    pairs = segment.edits.apply(raw) if segment.edits else ((piece, piece) for piece in raw)
    pairs = ((shown, breaks_in_place(counted, segment.wrapped)) for shown, counted in pairs)
    shown, counted = next(pairs)
    for pair in pairs:
        yield shown, counted
        shown, counted = pair
    if segment.end:
        counted = counted.removesuffix(b"\n")
    yield shown[: len(counted)] + segment.end, counted + segment.end


class _MarkupLines:
    """Hears from a parser of markup in which line of the file each piece of its text stands."""

    def __init__(self, file: int) -> None:
        self._file, self._size = file, 0
        self._waiting: deque[tuple[int, int]] = deque()

    def note(self, pieces: list[tuple[int, str]]) -> None:
        for line, text in pieces:
            self._waiting.append((self._size, line))
            self._size += len(common_breaks(text).encode())

    def rows(self, start: int, stop: int, shift: int) -> list[Row]:
        """As `Origins.rows`, for one range after another."""
        rows = []
        while self._waiting and self._waiting[0][0] < stop:
            offset, line = self._waiting.popleft()
            rows.append((offset + shift, self._file, line, False))
        return rows


class PlacedShard(TextShard):
    """`origins` tells where the texts of a spool come from, or gives a file's place in `files`."""

    def __init__(
        self,
        segments: list[Segment],
        spelling: Spelling,
        documents: str,
        with_punctuation: bool,
        files: pa.Array,
        origins: Callable[[Source], Origins],
    ) -> None:
        super().__init__(segments, spelling, documents, with_punctuation)
        self._lexicon = self._placing = PlacingLexicon(spelling, documents, with_punctuation)
        self._files, self._origins = files, origins
        self._waiting: deque[tuple[bytes, bytes, list[Row]]] = deque()
        """The texts that the lexicon has taken, but has not yet given the ids of."""
        self._last: list[Row] = []

    def running_text(self, advance: Advance) -> Iterator[tuple[bytes, Places]]:
        """For another tokenizer: the text as it is counted, and its places without any token."""
        none = np.empty(0, np.int32)
        for counted in self._texts(advance):
            yield counted, self._next_places(none, none)

    def _blocks(self, texts: Iterator[bytes]) -> Iterator[Block]:
        for ids, starts, stops in self._placing.placed_ids(texts):
            yield replace(self._block(ids), places=self._next_places(starts, stops))

    def _next_places(self, starts: Ints, stops: Ints) -> Places:
        shown, counted, rows = self._waiting.popleft()
        lines = Origins.of_rows(self._last + rows).each_line(line_starts(shown))
        self._last = [(0, lines.file_of[-1], lines.lines[-1], lines.has_lines[-1])]
        text = np.frombuffer(shown, np.uint8)
        if shown != counted or b"\0" in counted:
            seen = np.frombuffer(counted, np.uint8)
            text = np.where((text == BREAK) | (text == ord("\r")), np.uint8(ord(" ")), text)
            text[(seen == BREAK) | (seen == 0)] = BREAK
        return Places(text, starts, stops, lines.offsets, lines.lines, lines.file_of, self._files)

    def _texts(self, advance: Advance) -> Iterator[bytes]:
        pieces: list[tuple[bytes, bytes]] = []
        rows: list[Row] = []
        held, self._last = 0, []
        for segment in self._segments:
            own, done = self._origins(segment.source), segment.start
            rows.append((held, *own.row_at(segment.source, done)))
            lines = _MarkupLines(int(own.file_of[0])) if segment.markup else None
            heard = replace(segment, on_markup=lines.note) if lines else segment
            for shown, counted in _pieces(heard, advance):
                if lines or segment.spooled:
                    rows += (lines or own).rows(done, done + len(shown), held - done)
                pieces.append((shown, counted))
                done, held = done + len(shown), held + len(shown)
                if 2 * held >= blocks.BLOCK_BYTES:
                    yield self._joined(pieces, rows)
                    pieces, rows, held = [], [], 0
        if pieces:
            yield self._joined(pieces, rows)

    def _joined(self, pieces: list[tuple[bytes, bytes]], rows: list[Row]) -> bytes:
        shown, counted = (b"".join(own) for own in zip(*pieces, strict=True))
        self._waiting.append((shown, counted, rows))
        return counted
