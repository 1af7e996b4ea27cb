"""Parses running text in which each word has its tag, as in "The/DT cat/NN"."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow.compute as pc

from assocmeasures.base.arrays import to_numpy
from assocmeasures.base.messages import Advance
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.tagged.lines import Lines
from assocmeasures.corpus.tagged.spans import Span
from assocmeasures.corpus.tagged.tokens import (
    BLANK_LINE,
    FILE_END,
    LINE_END,
    TEXT,
    Marks,
    Tokens,
    Wanted,
    final_tokens,
    with_spaces,
)
from assocmeasures.files.sources import Source
from assocmeasures.text.blocks import SENTENCE


def attributes(source: Source, reading: Reading) -> list[str]:
    return ["word", "pos"]


def first_cut(ahead: bytes, span: Span, documents: str | None) -> int | None:
    if documents == "auto":
        return None
    is_wrapped = documents is None and span.reading.line_breaks == "space"
    found = re.search(rb"\n[ \t\r]*\n" if is_wrapped or documents == "block" else rb"\n", ahead)
    return found.end() if found else None


def parse(span: Span, wanted: Wanted, advance: Advance) -> Iterator[Tokens]:
    return (_tokens(lines, span.reading, wanted) for lines in span.pieces(advance))


def _tokens(lines: Lines, reading: Reading, wanted: Wanted) -> Tokens:
    is_blank, is_text_end, separator = lines.are_blank(), lines.are_text_ends(), reading.tagged
    filled = np.flatnonzero(~is_blank)
    split = pc.utf8_split_whitespace(lines.trimmed.take(filled))
    items, rows = split.flatten(), np.repeat(filled, to_numpy(split.value_lengths()))
    halves = pc.split_pattern(items, separator, max_splits=1, reverse=True)
    parts, bounds = halves.flatten(), to_numpy(halves.offsets)
    words, tags = parts.take(bounds[:-1]), parts.take(bounds[1:] - 1)
    shorter = np.minimum(to_numpy(pc.binary_length(words)), to_numpy(pc.binary_length(tags)))
    if len(wrong := np.flatnonzero((np.diff(bounds) < 2) | (shorter == 0))):
        raise lines.fault(
            rows[wrong[0]],
            f"{items[wrong[0]].as_py()!r:.40} is not word{separator}TAG. "
            "Tag it, or correct --tagged.",
        )
    columns = {"word": words, "pos": tags}
    if TEXT in wanted:
        columns[TEXT] = with_spaces(words, np.zeros(len(words), bool))
    finals = final_tokens(words)
    marks = [Marks(SENTENCE, finals + 1, lines.first + rows[finals])]
    for kind, is_marked in [
        (SENTENCE, is_blank | (reading.line_breaks != "space")),
        (BLANK_LINE, is_blank),
        (LINE_END, ~is_text_end),
        (FILE_END, is_text_end),
    ]:
        marked = np.flatnonzero(is_marked)
        marks.append(Marks(kind, np.searchsorted(rows, marked, "right"), lines.first + marked))
    return Tokens.of(lines.file, lines.first + rows, columns, marks)
