"""Parses vertical files: a token on each line, and tags on lines of their own."""

import re
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base.arrays import Ints, coded, ranges, to_numpy
from assocmeasures.base.messages import Advance
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.tagged.elements import OpenElements, tags_of, unescaped
from assocmeasures.corpus.tagged.lines import Lines
from assocmeasures.corpus.tagged.spans import Span, sample_of
from assocmeasures.corpus.tagged.tokens import (
    ALL,
    BLANK_LINE,
    ELEMENTS,
    EMPTY_SENTENCE,
    FILE_END,
    TEXT,
    Marks,
    Tokens,
    Wanted,
    final_tokens,
    text,
    with_spaces,
)
from assocmeasures.engine.options import names_in
from assocmeasures.files.sources import Source
from assocmeasures.text.blocks import DOCUMENT, SENTENCE

_PLAIN_START_TAG = r"^<([[:alpha:]]+) [^<>\t]*[^/<>\t]>$"
_HAS_SENTENCES = re.compile(r"^[ \t]*<s[\s>]", re.MULTILINE | re.IGNORECASE)
_CUTS = {
    "auto": re.compile(rb"\n(?=<(?i:text|doc)(?: [^<\t\n]*)?>\r?\n)"),
    "block": re.compile(rb"\n[ \t\r]*\n"),
}
_AFTER_SENTENCE = re.compile(rb"\n[ \t]*</[sS]>\r?\n")
_AFTER_FULL_STOP = re.compile(rb"\n\.(?:\t[^\n]*|\r?)\n")

# What a tag does, beside ending a document.
_OPENS, _CLOSES, _IS_EMPTY, _PARAGRAPH, _GLUE, _NOTHING = range(6)
_EFFECTS = {"text": DOCUMENT, "doc": DOCUMENT, "p": _PARAGRAPH, "g": _GLUE}


def attributes(source: Source, reading: Reading) -> list[str]:
    return [name for name in names_in(reading.columns) if name != "_"]


def first_cut(ahead: bytes, span: Span, documents: str | None) -> int | None:
    if documents in _CUTS:
        cut = _CUTS[documents]
    elif _HAS_SENTENCES.search(sample_of(span.source, span.reading)):
        cut = _AFTER_SENTENCE
    else:
        cut = _AFTER_FULL_STOP if names_in(span.reading.columns)[0] == "word" else _CUTS["block"]
    return found.end() if (found := cut.search(ahead)) else None


def _effect(tag: re.Match[str]) -> int:
    element = (tag[2] or "").lower()
    if element != "s":
        return _EFFECTS.get(element, _NOTHING)
    if tag[0].endswith("/>"):
        return _IS_EMPTY
    return _CLOSES if tag[1] else _OPENS


@lru_cache(1 << 12)
def _effects(line: str) -> list[int]:
    return list(map(_effect, tags_of(line)))


def _tags_in(lines: Lines) -> tuple[Ints, Ints]:
    """Each tag's row and effect."""
    rows = np.flatnonzero(to_numpy(pc.starts_with(lines.trimmed, "<")))
    # Without their attributes, few lines differ.
    bare = pc.replace_substring_regex(lines.trimmed.take(rows), _PLAIN_START_TAG, r"<\1>")
    distinct = bare.dictionary_encode()
    effects = list(map(_effects, distinct.dictionary.to_pylist()))
    counts, own = np.array(list(map(len, effects)), np.intp), to_numpy(distinct.indices)
    flat = np.array([effect for some in effects for effect in some], np.int32)
    return np.repeat(rows, counts[own]), flat[ranges((counts.cumsum() - counts)[own], counts[own])]


def _values(fields: pa.Array) -> pa.Array:
    if (has_entity := pc.match_substring(fields, "&").fill_null(False)).true_count:
        plain = pa.array(map(unescaped, fields.filter(has_entity).to_pylist()), fields.type)
        fields = pc.replace_with_mask(fields, has_entity, plain)
    fields = pc.utf8_trim_whitespace(fields)
    is_empty = pc.equal(pc.binary_length(fields), 0)
    return pc.if_else(is_empty, text("_"), fields) if pc.any(is_empty).as_py() else fields


def _last_cut(data: bytes) -> int:
    """Before a token's line, so that a <g/> stays with the token before it."""
    end = len(data) - 1
    while (end := data.rfind(b"\n", 0, end)) >= 0:
        if data[end + 1] != ord("<"):
            return end + 1
    return 0


def parse(span: Span, wanted: Wanted, advance: Advance) -> Iterator[Tokens]:
    return map(_Parser(span, wanted).tokens, span.pieces(advance, _last_cut))


class _Parser:
    def __init__(self, span: Span, wanted: Wanted) -> None:
        self._wanted = wanted
        names = names_in(span.reading.columns)
        self._columns = {name: column for column, name in enumerate(names) if name != "_"}
        self._has_sentences = bool(_HAS_SENTENCES.search(sample_of(span.source, span.reading)))
        self._is_empty = False
        """Whether the latest of all tokens and <s> tags is a start tag."""
        self._elements = OpenElements()

    def tokens(self, lines: Lines) -> Tokens:
        tag_rows, effects = _tags_in(lines)
        is_token = ~lines.are_blank()
        blank, text_ends = np.flatnonzero(~is_token), np.flatnonzero(lines.are_text_ends())
        is_token[tag_rows] = False
        rows = np.flatnonzero(is_token)
        columns = self._attributes(lines, rows)
        if TEXT in self._wanted:
            glued = np.searchsorted(rows, tag_rows[effects == _GLUE]) - 1
            columns[TEXT] = with_spaces(columns["word"], np.isin(np.arange(len(rows)), glued))
        if ELEMENTS in self._wanted:
            columns[ELEMENTS] = self._around(lines, rows, np.union1d(tag_rows, text_ends))

        def marks(kinds: int | Ints, marked: Ints) -> Marks:
            return Marks(kinds, np.searchsorted(rows, marked, "right"), lines.first + marked)

        kinds = self._kinds(effects, np.searchsorted(rows, tag_rows), len(rows))
        found = [marks(kinds[kinds < 0], tag_rows[kinds < 0])]
        found += [marks(BLANK_LINE, blank), marks(FILE_END, text_ends)]
        if not self._has_sentences:  # Then they end as in plain text.
            found.append(marks(SENTENCE, np.r_[blank, rows[final_tokens(columns["word"])]]))
        return Tokens.of(lines.file, lines.first + rows, columns, found)

    def _attributes(self, lines: Lines, rows: Ints) -> dict[str, pa.Array]:
        names = [name for name in self._columns if name == "word" or name in self._wanted]
        # The error for a short line says what it does have.
        if ALL in self._wanted or (lines.widths[rows] <= self._columns[names[-1]]).any():
            names = list(self._columns)
        return {name: _values(lines.field(rows, self._columns[name])) for name in names}

    def _kinds(self, effects: Ints, tokens_before: Ints, tokens: int) -> Ints:
        """The mark that each tag gives, or a number that is not negative."""
        kinds = effects.copy()
        own = np.flatnonzero(np.isin(effects, (_OPENS, _CLOSES, _IS_EMPTY)))
        opens = np.r_[self._is_empty, effects[own] == _OPENS]
        is_empty = opens & (np.diff(tokens_before[own], prepend=0, append=tokens) == 0)
        self._is_empty = bool(is_empty[-1])
        ends_empty = (effects[own] == _IS_EMPTY) | (is_empty[:-1] & (effects[own] == _CLOSES))
        kinds[own] = np.where(ends_empty, EMPTY_SENTENCE, SENTENCE)
        if not self._has_sentences:
            kinds[effects == _PARAGRAPH] = SENTENCE
        return kinds

    def _around(self, lines: Lines, rows: Ints, changes: Ints) -> pa.Array:
        """The column `ELEMENTS`."""
        states = [self._elements.as_json()]
        for line in lines.trimmed.take(changes).to_pylist():
            if not line:  # The end of a text.
                self._elements = OpenElements()
            for tag in tags_of(line):
                self._elements.follow(tag)
            states.append(self._elements.as_json())
        distinct = pa.array(states).dictionary_encode()
        return coded(
            to_numpy(distinct.indices)[np.searchsorted(changes, rows)], distinct.dictionary
        )
