"""Parses a tagged file, with its documents ending where the user wants them to."""

from collections.abc import Iterator
from itertools import chain, groupby

from assocmeasures.base.messages import Advance
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.tagged.formats import (
    BLANK_LINE,
    EMPTY_SENTENCE,
    WORD_AND_TAG,
    Event,
    Format,
    Lines,
)
from assocmeasures.files.sources import Source
from assocmeasures.text.blocks import DOCUMENT, SENTENCE
from assocmeasures.text.line_breaks import SAMPLE_BYTES

TEXT_END = "\x1c"
"""A line of its own, which stands between the texts of a spool."""


def file_events(
    source: Source,
    kind: Format,
    reading: Reading,
    advance: Advance,
    *,
    by_line: bool = False,
    with_structure: bool = False,
) -> Iterator[Event]:
    """`by_line` makes a document of each sentence, or each line of them, even if it is empty."""
    with source.text(reading.encoding) as file:
        sample = file.read(SAMPLE_BYTES)
    if "\0" in sample and (fault := source.not_text(reading.encoding)):
        raise fault
    count = 0

    def numbered() -> Iterator[tuple[int, str]]:
        nonlocal count
        with source.text(reading.encoding) as file:
            done = 0
            for count, line in enumerate(file, 1):
                yield count, line.rstrip("\r\n")
                if count % 4096 == 0:
                    advance(file.buffer.tell() - done)
                    done = file.buffer.tell()

    for is_end, text in groupby(numbered(), lambda line: line[1] == TEXT_END):
        if is_end:
            continue
        events = kind.parse(Lines(source.name, sample, text, reading, with_structure))
        events = _with_documents(events, "auto" if by_line else reading.documents)
        if not by_line and reading.documents != "line":
            yield from (event for event in events if event[1] != EMPTY_SENTENCE)
            yield count, DOCUMENT
        elif kind is WORD_AND_TAG:
            yield from _each_line_a_document(events)
        else:
            yield from _each_sentence_a_document(events)


def _with_documents(events: Iterator[Event], documents: str) -> Iterator[Event]:
    for number, token in events:
        if token != BLANK_LINE:
            yield number, SENTENCE if token == DOCUMENT and documents == "file" else token
        elif documents == "block":
            yield number, DOCUMENT


def _each_line_a_document(events: Iterator[Event]) -> Iterator[Event]:
    line = 0
    for number, token in events:
        if line and number > line:
            yield line, DOCUMENT
        line = number
        yield number, token
    if line:
        yield line, DOCUMENT


def _each_sentence_a_document(events: Iterator[Event]) -> Iterator[Event]:
    is_open = False
    for number, token in chain(events, [(0, SENTENCE)]):
        if is_open or isinstance(token, dict) or token == EMPTY_SENTENCE:
            is_open = isinstance(token, dict)
            yield number, token if is_open else DOCUMENT
