"""Turns a part of an index into blocks."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Ints, ranges
from assocmeasures.base.messages import Advance
from assocmeasures.corpus.index.attributes import Attribute
from assocmeasures.corpus.index.codes import NO_TOKEN, PUNCTUATION, SENTENCE_END
from assocmeasures.corpus.index.layout import Layout, Piece, gathered
from assocmeasures.corpus.index.spans import Spans
from assocmeasures.corpus.index.store import Store
from assocmeasures.text import blocks
from assocmeasures.text.blocks import DOCUMENT, GAP, MARKS, SENTENCE, Block
from assocmeasures.text.places import BREAK, Places
from assocmeasures.text.vocabulary import Vocabulary

BYTES_A_POSITION = 4
_BIAS = MARKS + 1
"""Added to the ids in a table, so that its zeros stand for what has not been met."""


def block_size() -> int:
    return blocks.BLOCK_BYTES // BYTES_A_POSITION + 1


@dataclass(frozen=True)
class Text:
    """The tokens of a layout.

    Args:
        counted: The attribute that is counted.
        document_marks: The stored marks that end a document, such as those of lines.
        has_documents: Whether the layout's documents end one too.
    """

    layout: Layout
    counted: Attribute
    document_marks: tuple[int, ...]
    has_documents: bool = True

    def codes(self, piece: Piece) -> Ints:
        return piece.of(self.counted.store[f"{self.counted.part}.ids"], SENTENCE_END)

    def document_ends(self, piece: Piece, codes: Ints) -> Ints:
        ends = piece.document_ends if self.has_documents else piece.document_ends[:0]
        if not self.document_marks:
            return ends
        is_end = np.logical_or.reduce([codes == mark for mark in self.document_marks])
        is_end[ends] = True
        return np.flatnonzero(is_end)

    def cuts(self, count: int, whole_documents: bool) -> list[tuple[int, int]]:
        """At most `count` ranges of places, each of whole sentences or documents."""
        length, cuts = self.layout.length, [0]
        share = max(length // count + 1, block_size())
        while cuts[-1] < length:
            cuts.append(self._end_from(min(cuts[-1] + share, length), whole_documents))
        return list(pairwise(cuts))

    def _end_from(self, start: int, whole_documents: bool) -> int:
        if whole_documents and not self.document_marks:
            ends = self.layout.document_ends
            return int(ends[min(int(np.searchsorted(ends, start)), len(ends) - 1)]) + 1
        for place, piece in self.layout.pieces(start, self.layout.length, block_size()):
            codes = self.codes(piece)
            if whole_documents:
                ends = self.document_ends(piece, codes)
            else:  # A passage's end, so that the lines of a concordance are whole too.
                ends = np.flatnonzero((codes > PUNCTUATION) & (codes < SENTENCE_END))
            if len(ends):
                return place + int(ends[0]) + 1
        return self.layout.length


class _Numbering:
    """Gives stored codes the ids of a shard, whose vocabulary so has only what it has met."""

    def __init__(self, attribute: Attribute, vocabulary: Vocabulary, spells_gaps: bool) -> None:
        self._attribute, self._vocabulary, self._spells_gaps = attribute, vocabulary, spells_gaps
        # A negative code finds its place from the end.
        self._table = np.zeros(2 * attribute.stored_values - PUNCTUATION, np.int32)
        self._table[PUNCTUATION + 1 :] = SENTENCE + _BIAS
        self._table[NO_TOKEN] = GAP + _BIAS

    def ids(self, codes: Ints) -> Ints:
        ids = self._table.take(codes)
        if len(places := np.flatnonzero(ids == 0)):
            self._learn(np.unique(new := codes[places]).astype(np.int64))
            ids[places] = self._table.take(new)
        ids -= _BIAS
        return ids

    def _learn(self, codes: Ints) -> None:
        if not self._spells_gaps:
            self._table[codes[codes < 0]] = GAP + _BIAS
            codes = codes[codes >= 0]
        new_ids = self._attribute.new_ids(np.where(codes < 0, PUNCTUATION - codes, codes))
        words = self._attribute.values.take(new_ids)
        self._table[codes] = self._vocabulary.add_words(words) + _BIAS


class IndexShard:
    def __init__(
        self, text: Text, cut: tuple[int, int], attributes: Mapping[str, Attribute], places: bool
    ) -> None:
        self._text, self._cut, self._attributes, self._places = text, cut, attributes, places
        self.size = BYTES_A_POSITION * (cut[1] - cut[0])
        self._vocabulary = Vocabulary()

    def words(self, start: int = 0) -> pa.Array:
        return self._vocabulary.words(start)

    def blocks(self, advance: Advance) -> Iterator[Block]:
        text, store = self._text, self._text.counted.store
        counted, spans = _Numbering(text.counted, self._vocabulary, False), Spans(store)
        numberings = {
            name: _Numbering(attribute, self._vocabulary, True)
            for name, attribute in self._attributes.items()
            if attribute.has_values
        }
        for _, piece in text.layout.pieces(*self._cut, block_size()):
            ids = counted.ids(codes := text.codes(piece))
            ids[ends := text.document_ends(piece, codes)] = DOCUMENT
            attributes = {}
            for name, attribute in self._attributes.items():
                part = store[f"{attribute.part}.ids"]
                if name in numberings:
                    attributes[name] = numberings[name].ids(piece.of(part, SENTENCE_END))
                    attributes[name][ends] = DOCUMENT
                else:
                    attributes[name] = piece.of(part, 0).astype(np.int32)
            advance(BYTES_A_POSITION * len(ids))
            places = _places(store, spans, piece) if self._places else None
            yield Block(ids, self.words, attributes, places=places)


def _places(store: Store, spans: Spans, piece: Piece) -> Places:
    begins, ends = spans.offsets(piece.starts), spans.offsets(piece.stops)
    text, sizes = gathered(store["text"], begins, ends), piece.stops - piece.starts
    positions = ranges(piece.starts, sizes)
    # Each range's text follows that of the last, and the break that ends an open one.
    limits = np.cumsum(ends - begins + piece.is_open) - piece.is_open
    shifts, breaks = np.repeat(limits - ends, sizes), limits[piece.is_open]
    starts, stops = (own + shifts for own in spans.of(positions))
    files, lines = spans.lines(positions)
    is_new = (np.diff(files, prepend=-1) != 0) | (np.diff(lines, prepend=-1) != 0)
    line_starts = starts[is_new]
    line_starts[:1] = 0
    store.release()
    return Places(
        np.insert(text, breaks - np.arange(len(breaks)), BREAK),
        np.insert(starts, piece.added, breaks),
        np.insert(stops, piece.added, breaks),
        line_starts,
        lines[is_new],
        files[is_new],
        spans.files,
    )
