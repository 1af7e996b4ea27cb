"""Reads files of plain text."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing
from copy import copy
from dataclasses import replace
from typing import Self

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Bools, Ints
from assocmeasures.base.messages import aside
from assocmeasures.corpus.documents.extracting import extracted, is_document
from assocmeasures.corpus.editing.edits import edits_for
from assocmeasures.corpus.editing.gutenberg import book_in, is_gutenberg
from assocmeasures.corpus.markup.reading import EXTRACTED, PIECE_CHARACTERS, markup_of
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.plain.disguises import (
    TagTally,
    columns_in,
    is_all_markup,
    refusal,
)
from assocmeasures.corpus.plain.origins import Origins
from assocmeasures.corpus.plain.plain_text import PlainText
from assocmeasures.corpus.plain.segments import Segment
from assocmeasures.corpus.reader import Records
from assocmeasures.files.binaries import PDF
from assocmeasures.files.sources import Source, is_utf8
from assocmeasures.tables.opening.text_tables import refuse_table
from assocmeasures.text import blocks
from assocmeasures.text.line_breaks import RARE_BREAKS
from assocmeasures.text.samples import SAMPLE_BYTES, SAMPLED_BYTES, spread
from assocmeasures.text.scripts import may_lack_spaces

_WORTH_A_LOOK = re.compile("<pre|start of th|small print", re.IGNORECASE)
"""In markup: what may be wrapped, and what may have a licence."""
_SIGNS_IN_XML = ("<br", ":br", "<pre", "&lt;br", "&lt;pre", "&#", "gutenberg", "small print")
"""The same, and what may stand for any character."""


def _start_of(whole: Segment) -> str:
    texts = whole.texts(SAMPLE_BYTES, lambda _: None)
    with aside(), closing(texts):
        return next(texts, "")


def _start_as_utf8(source: Source, encoding: str, size: int) -> bytes:
    start = source.start(size)
    return start if is_utf8(encoding) else source.decode(start, encoding).encode(errors="replace")


def _has_nothing_to_judge(source: Source, encoding: str) -> bool:
    """Whether the start of an XML file's text is sure to tell nothing, and need not be parsed."""
    start = _start_as_utf8(source, encoding, 2 * PIECE_CHARACTERS).lower()
    has_sign = any(sign.encode() in start for sign in (*_SIGNS_IN_XML, *RARE_BREAKS))
    return not has_sign and not may_lack_spaces(start)


class TextFiles(PlainText):
    def __init__(self, name: str, sources: list[Source], reading: Reading) -> None:
        super().__init__(reading)
        self.name, self.sources = name, sources
        self._ends: Bools = np.ones(len(sources), bool)
        self._wrapped: set[Source] = set()
        self._books: set[Source] = set()
        self._extracted: dict[Source, Source] = {}
        """These three are shared with the corpus's parts."""
        self._whole: TextFiles | None = None
        self._is_judged = False
        self._made: dict[bool, list[Segment]] | None = None

    def for_one_question(self) -> Self:
        """A reader that judges each file only once. A later question may find them changed."""
        own = copy(self)
        own._made = {}
        return own

    def describe(self) -> str:
        wrapped, books = (
            len(own.intersection(self.sources)) for own in (self._wrapped, self._books)
        )
        return self._describe("file", len(self.sources), wrapped, books)

    @property
    def has_wrapped_text(self) -> bool:
        return bool(self._wrapped)

    def size(self) -> int:
        return sum(source.size() for source in self.sources)

    def may_have_documents(self) -> bool:
        return self._ends.sum() > 1 or self._reading.documents in ("block", "line")

    def records(self, columns: Sequence[str]) -> Records:
        names, each = [source.name for source in self.sources], np.arange(len(self.sources))
        return Records(names, each, each, {}, [], names.__getitem__, self._part)

    def _origins(self) -> tuple[pa.Array, Callable[[Source], Origins]]:
        number = {source: i for i, source in enumerate(self.sources)}
        number |= {text: number[own] for own, text in self._extracted.items() if own in number}
        names = pa.array([source.name for source in self.sources], pa.string())
        return names, lambda source: Origins.of_rows([(0, number[source], 1, True)])

    def _part(self, files: Ints, ends: Bools) -> Self:
        part = self.for_one_question()
        part._whole = self._whole or self
        part.sources, part._ends = [self.sources[i] for i in files], ends
        return part

    def _segments(self, lines: bool) -> list[Segment]:
        made = {} if self._made is None else self._made
        if lines not in made:
            made[lines] = self._judged(lines)
        return made[lines]

    def _judged(self, lines: bool) -> list[Segment]:
        tally = TagTally()
        segments = [
            self._segment(source, lines, tally, b"\0" if ends else b"\n")
            for source, ends in zip(self.sources, self._ends, strict=True)
        ]
        if not self._whole and not self._is_judged:
            tally.judge()
            self._is_judged = True
        elif self._whole and tally.is_markup and not self._whole._is_judged:
            self._whole._segments(lines)  # What is much in one group may be a stray in the corpus.
        return segments

    def _segment(self, source: Source, lines: bool, tally: TagTally, end: bytes = b"\0") -> Segment:
        whole, sample, is_long = self._opened(source)
        if is_book := is_gutenberg(sample):
            self._books.add(source)
        if is_long:
            start = _start_as_utf8(source, whole.encoding, SAMPLED_BYTES)
            sample = spread(book_in(start) if is_book else start)
        elif is_book:
            sample = book_in(sample.encode(errors="replace")).decode()
        tags = None if whole.markup else self._tags_in(sample)
        if tags and is_all_markup(sample, tags):
            raise refusal(source.name, tags)
        tally.add(source.name, sample, tags)
        self._check_script(source.name, sample)
        is_spoken = whole.markup == "subtitles"
        wrapped = self._wraps(source.name, sample, lines, is_spoken or source.binary_kind == PDF)
        if wrapped:
            self._wrapped.add(source)
        else:
            self._wrapped.discard(source)
        whole = replace(whole, wrapped=wrapped, end=end) if wrapped or end != whole.end else whole
        # In subtitles, a hyphen at a line's end is a speaker breaking off.
        joins_words = wrapped and not is_spoken and not self._spelling.is_verbatim
        edits = edits_for(whole.all_pieces, is_book, wrapped, joins_words, self._ignoring)
        return replace(whole, edits=edits) if edits else whole

    def _opened(self, source: Source) -> tuple[Segment, str, bool]:
        """The file as its format has it, its text's start, and whether plain text goes on."""
        encoding, input_format = self._reading.encoding, self._reading.input_format
        if is_document(source, input_format):
            if source not in self._extracted:
                self._extracted[source] = extracted(source)
            text = self._extracted[source]
            whole = Segment(text, "utf-8", False, 0, text.size(), decoded=True, markup=EXTRACTED)
            return whole, _start_of(whole), False
        sample = source.decode(start := source.start(SAMPLE_BYTES), encoding)
        if input_format == "auto":
            refuse_table(source, encoding, sample)
        # A vertical file may start as XML does.
        markup = markup_of(source, "" if columns_in(sample) else sample, input_format)
        is_odd = source.packing or markup or any(mark in sample for mark in RARE_BREAKS)
        decoded = bool(is_odd) or not is_utf8(encoding)
        size = source.size() if source.packing or len(start) == SAMPLE_BYTES else len(start)
        own = source.holding(start)
        whole = Segment(own, encoding, False, 0, size, decoded=decoded, markup=markup)
        if not markup:
            return whole, sample, len(start) == SAMPLE_BYTES
        is_plain = sample.isascii() and not _WORTH_A_LOOK.search(sample)
        is_plain = is_plain or (markup == "xml" and _has_nothing_to_judge(source, encoding))
        return whole, "" if is_plain and markup != "subtitles" else _start_of(whole), False

    def check(self, source: Source) -> None:
        """Raise what reading one file would raise."""
        segment = replace(self._segment(source, False, TagTally()), decoded=True)
        deque(segment.pieces(blocks.BLOCK_BYTES, lambda _: None), maxlen=0)
