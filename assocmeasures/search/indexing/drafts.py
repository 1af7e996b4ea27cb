"""Writes down one shard as it is read, under its own ids."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Bytes, Ints
from assocmeasures.corpus.index import codes
from assocmeasures.corpus.index.codes import LEAD_BITS, PUNCTUATION, WIDE
from assocmeasures.search.indexing.writer import Writer
from assocmeasures.text.blocks import DOCUMENT, GAP, HEAD, Block
from assocmeasures.text.jit import kernel
from assocmeasures.text.places import BREAK, Places
from assocmeasures.text.vocabulary import with_room

PLACES = {
    "text": "|u1",
    "spans": "|u1",
    "wide.leads": "<i8",
    "wide.lengths": "<i8",
    "lines.firsts": "<i8",
    "lines.keys": "<i8",
}
LINE_BITS = 40
"""A line's key is its file's number, and in these low bits its own."""


@kernel
def encode_tokens(ids: Ints, values: Ints, stored: Ints, times: Ints) -> None:
    """Give each value its code, and count it as a word or as punctuation."""
    for i in range(len(ids)):
        value = values[i]
        if ids[i] >= 0:
            stored[i] = value
            times[np.uint64(value), 0] += 1
        elif ids[i] == GAP and value >= 0:
            stored[i] = PUNCTUATION - value
            times[np.uint64(value), 1] += 1
        else:
            stored[i] = codes.NO_TOKEN


@kernel
def encode_spans(starts: Ints, stops: Ints, last: int, spans: Bytes) -> None:
    """`last` is where the token before the first stops."""
    for i in range(len(starts)):
        lead, length = int(starts[i]) - last, int(stops[i]) - int(starts[i])
        fits = 0 <= lead < 1 << LEAD_BITS and 0 <= length < WIDE >> LEAD_BITS
        spans[i] = length << LEAD_BITS | lead if fits else WIDE
        last = int(stops[i])


class Draft:
    """Its first span is always a wide one, so that the text before the shard can be added to it."""

    def __init__(self, writer: Writer, number: int, attributes: Sequence[str]) -> None:
        self._writer, self._number, self._attributes = writer, number, attributes
        self.length = 0
        self.tail = 0
        """The bytes of text after the last token."""
        self.times = [np.zeros((0, 2), np.int64) for _ in attributes]
        """For each attribute and id: its tokens as a word, and as punctuation."""
        self.document_ends: list[Ints] = []
        self.words, self.files = pa.array([], pa.large_string()), pa.array([], pa.string())
        self._ends_line = True
        for part, kind in PLACES.items():
            writer.new(self.name(part), kind)
        for attribute in range(len(attributes)):
            writer.new(self.name(attribute), "<i4")

    def name(self, part: str | int) -> str:
        return f"draft-{self._number}.{part}"

    def add(self, block: Block) -> None:
        assert block.places
        self.words, self.files = block.words(0), block.places.files
        self._writer.append(self.name("text"), block.places.text)
        if not len(block.ids):
            self.tail += len(block.places.text)
            return
        marks = np.flatnonzero(block.ids < GAP)
        self._add_tokens(block, marks, self._mark_codes(block.places, marks))
        self._add_spans(block.places)
        self._add_lines(block.places, marks)
        self.document_ends.append(self.length + marks[block.ids[marks] == DOCUMENT])
        self.length += len(block.ids)

    def _add_tokens(self, block: Block, marks: Ints, mark_codes: Ints) -> None:
        for number, name in enumerate(self._attributes):
            stored = block.attributes[name]
            if name != HEAD:
                known = len(times := self.times[number])
                self.times[number] = times = with_room(times, len(self.words))
                times[known:] = 0
                encode_tokens(block.ids, stored, stored := np.empty(len(stored), np.int32), times)
                stored[marks] = mark_codes
            self._writer.append(self.name(number), stored)

    def _mark_codes(self, places: Places, marks: Ints) -> Ints:
        breaks = np.flatnonzero(places.text == BREAK).astype(places.starts.dtype)
        ends_line = np.zeros(len(places.starts) + 1, bool)  # One place late, to carry the last.
        ends_line[np.searchsorted(places.starts, breaks, "right")] = True
        ends_line[0], self._ends_line = self._ends_line, bool(ends_line[-1])
        line_end = np.where(ends_line[marks], codes.BLANK_LINE, codes.LINE_END)
        return np.where(ends_line[marks + 1], line_end, codes.SENTENCE_END)

    def _add_spans(self, places: Places) -> None:
        starts, stops = places.starts, places.stops
        encode_spans(starts, stops, -self.tail, spans := np.empty(len(starts), np.uint8))
        if not self.length:
            spans[0] = WIDE
        wide = np.flatnonzero(spans == WIDE)
        leads = starts[wide] - np.where(wide > 0, stops[wide - 1].astype(np.int64), -self.tail)
        self._writer.append(self.name("spans"), spans)
        self._writer.append(self.name("wide.leads"), leads)
        self._writer.append(self.name("wide.lengths"), stops[wide] - starts[wide])
        self.tail = len(places.text) - int(stops[-1])

    def _add_lines(self, places: Places, marks: Ints) -> None:
        """The first token of each line that has one. Marks stay with the line before."""
        firsts = np.searchsorted(places.starts, places.line_starts.astype(places.starts.dtype))
        tokens = firsts - np.searchsorted(marks, firsts)
        firsts = tokens + np.searchsorted(marks - np.arange(len(marks)), tokens, "right")
        has_token = np.diff(firsts, append=len(places.starts)) > 0
        keys = places.file_of.astype(np.int64) << LINE_BITS | places.lines
        self._writer.append(self.name("lines.firsts"), self.length + firsts[has_token])
        self._writer.append(self.name("lines.keys"), keys[has_token])
