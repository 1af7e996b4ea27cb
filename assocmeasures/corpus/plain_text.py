"""Reads files of plain text."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Self

import numpy as np

from assocmeasures import registry
from assocmeasures.arrays import Bools, Ints
from assocmeasures.corpus import blocks
from assocmeasures.corpus.blocks import Needs, Passage, Records, Shard, check_attributes
from assocmeasures.corpus.html_text import html_tag_in
from assocmeasures.corpus.lemmas import read_lemmas
from assocmeasures.corpus.line_breaks import RARE_BREAKS, SAMPLE_BYTES, is_wrapped
from assocmeasures.corpus.markup import markup_of
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.passages import PassageFinder
from assocmeasures.corpus.scripts import warn_if_unsegmented
from assocmeasures.corpus.segments import Segment, deal
from assocmeasures.corpus.tagged_formats import tagged_hint
from assocmeasures.corpus.text_shard import TextShard
from assocmeasures.corpus.tokenizers import WHITESPACE, WORDS, Spelling
from assocmeasures.io.files import Source, is_utf8
from assocmeasures.io.text_tables import refuse_table
from assocmeasures.report import aside, counted, warn

_KEPT_BYTES = 1 << 10
"""So short a file is not opened again: it takes no more memory than its name and settings."""


class PlainText:
    """What files and strings have in common: the tokenizer, and the rule for line breaks."""

    name: str

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        tokenizer = registry.tokenizers().find(reading.tokenizer).item
        self._spelling = Spelling(tokenizer, reading.keep_case, reading.split_clitics)
        if reading.lemmas is not None:
            lemmas = read_lemmas(reading.lemmas, reading.encoding, self._spelling.fold)
            self._spelling = replace(self._spelling, lemmas=lemmas)
        self._checks_script = tokenizer in (WORDS, WHITESPACE)
        self._checks_tags = reading.input_format == "auto" and not self._spelling.is_verbatim
        self._checks_lines = reading.documents == "line" and reading.line_breaks == "auto"

    def shards(self, count: int, needs: Needs) -> list[Shard]:
        check_attributes(self.name, (self._reading.attribute, *needs.attributes), ["word"])
        documents = "line" if needs.lines else self._reading.documents
        whole = documents if needs.whole_documents else None
        runs = deal(self._segments(needs.lines), count, blocks.BLOCK_BYTES, whole)
        return [TextShard(run, self._spelling, documents, bool(needs.attributes)) for run in runs]

    def passages(self, parts: Sequence[str]) -> Iterator[Passage]:
        check_attributes(self.name, [self._reading.attribute], ["word"])
        finder = PassageFinder(self._spelling, parts)
        for segment in self._segments(lines=False):
            yield from finder.passages(segment, self._origin)

    def normalise(self, word: str) -> str:
        return self._spelling.normalise(word)

    def fold(self, words: Sequence[str]) -> list[str]:
        text = "\0".join(word.replace("\0", " ") for word in words)  # One call is far quicker.
        return self._spelling.as_counted(text).split("\0")

    def _origin(self, text: int) -> tuple[str, int]:
        """Where a text of a spool comes from: a name, and its first line."""
        return f"text {text + 1}", 1

    def _segments(self, lines: bool) -> list[Segment]:
        raise NotImplementedError

    def _check_script(self, name: str, sample: str) -> None:
        """One warning is enough."""
        self._checks_script = self._checks_script and not warn_if_unsegmented(name, sample)

    def _check_tags(self, name: str, sample: str) -> None:
        if self._checks_tags and (tag := html_tag_in(sample)):
            self._checks_tags = False
            warn(
                f"{name} holds HTML, such as {tag!r}, whose tags count as words: use "
                "--input-format html, or --input-format text if they should."
            )

    def _wraps(self, name: str, sample: str, lines: bool = False) -> bool:
        """Whether the line breaks of one file or text are spaces."""
        wrapped = self._reading.line_breaks == "space"
        if self._reading.line_breaks == "auto" and not self._spelling.is_verbatim:
            wrapped = is_wrapped(sample)
        if wrapped and self._checks_lines:
            self._checks_lines = False
            warn(
                f"{name} looks hard-wrapped, so --documents line cuts its sentences into documents "
                "that are not independent. Use --documents block or file, or --line-breaks "
                "boundary if each line is a text."
            )
        return wrapped and not lines and self._reading.documents != "line"

    def _describe(self, unit: str, units: int, wrapped: int) -> str:
        kept = self._reading.keep_case or self._spelling.is_verbatim
        if not wrapped:
            breaks = "a line break ends a sentence"
        elif wrapped == units:
            breaks = "hard-wrapped, so a line break is a space"
        else:
            breaks = (
                f"{wrapped:,} hard-wrapped, where a line break is a space; "
                "elsewhere it ends a sentence"
            )
        clitics = "clitics split, " * self._reading.split_clitics
        return (
            f"{counted(units, unit)}; {self._spelling.tokenizer.name} tokenizer, {clitics}"
            f"{'case kept' if kept else 'lower case'}; {breaks}"
        )


class TextFiles(PlainText):
    def __init__(self, name: str, sources: list[Source], reading: Reading) -> None:
        super().__init__(reading)
        self.name, self.sources = name, sources
        self._ends: Bools = np.ones(len(sources), bool)
        self._wrapped = dict.fromkeys(sources, False)
        """Shared with the corpus's parts."""
        self._has_hinted = False

    def describe(self) -> str:
        return self._describe(
            "file", len(self.sources), sum(self._wrapped[s] for s in self.sources)
        )

    def size(self) -> int:
        return sum(source.size() for source in self.sources)

    def may_have_documents(self) -> bool:
        return self._ends.sum() > 1 or self._reading.documents in ("block", "line")

    def records(self, columns: Sequence[str]) -> Records:
        names, each = [source.name for source in self.sources], np.arange(len(self.sources))
        return Records(names, each, each, {}, [], names.__getitem__, self._part)

    def _part(self, files: Ints, ends: Bools) -> Self:
        part = copy(self)
        part.sources, part._ends = [self.sources[i] for i in files], ends
        return part

    def _segments(self, lines: bool) -> list[Segment]:
        return [
            self._segment(source, lines, b"\0" if ends else b"\n")
            for source, ends in zip(self.sources, self._ends, strict=True)
        ]

    def _segment(self, source: Source, lines: bool, end: bytes = b"\0") -> Segment:
        encoding, input_format = self._reading.encoding, self._reading.input_format
        sample = source.decode(start := source.start(SAMPLE_BYTES), encoding)
        hint = None
        if input_format == "auto":
            refuse_table(source, encoding, sample)
            if (hint := tagged_hint(sample)) and not self._has_hinted:
                self._has_hinted = True
                warn(f"{source.name} looks tagged, so its tags count as words: use {hint}.")
        markup = markup_of(source, "" if hint else sample, input_format)
        is_odd = source.packing or markup or any(mark in sample for mark in RARE_BREAKS)
        decoded = bool(is_odd) or not is_utf8(encoding)
        size = source.size() if source.packing or len(start) == SAMPLE_BYTES else len(start)
        segment = partial(Segment, source, encoding, start=0, stop=size, decoded=decoded)
        if markup and not (sample.isascii() and "<pre" not in sample.lower()):
            texts = segment(False, markup=markup).texts(SAMPLE_BYTES, lambda _: None)
            with aside(), closing(texts):
                sample = next(texts, "")
        elif markup:
            sample = ""  # Markup has made the line breaks plain.
        if not markup and not hint:
            self._check_tags(source.name, sample)
        self._check_script(source.name, sample)
        self._wrapped[source] = wrapped = self._wraps(source.name, sample, lines)
        return segment(wrapped, end=end, markup=markup, kept=start if size <= _KEPT_BYTES else b"")

    def check(self, source: Source) -> None:
        """Raise what reading one file would raise."""
        segment = replace(self._segment(source, lines=False), decoded=True)
        deque(segment.pieces(blocks.BLOCK_BYTES, lambda _: None), maxlen=0)
