"""Finds words in text as it is spelt, for concordances."""

import re
from bisect import bisect, bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from assocmeasures.base.errors import InputError
from assocmeasures.corpus.markup.reading import running_text
from assocmeasures.corpus.plain.segments import Segment
from assocmeasures.corpus.reader import Passage
from assocmeasures.text import tokenizers
from assocmeasures.text.line_breaks import common_breaks

MARGIN = 1 << 17
"""Characters of context that are kept on both sides where a very long line is cut up."""

_CHUNK = re.compile(r"\S+")
_WORD_OR_STOP = re.compile(rf"\S+|{tokenizers.STOP}")
_LINE_BREAK = re.compile(r"\r\n?|\n")
_UP_TO_AN_END = re.compile(r"[^\r\n\0]*(?:\r\n?|[\n\0])|.+", re.DOTALL)


def token_passage(
    file: str, spellings: Sequence[str], words: Sequence[str | None], lines: Sequence[int]
) -> Passage:
    """From the tokens of one sentence. Here a word of None is punctuation."""
    starts = [0, *accumulate(len(spelling) + 1 for spelling in spellings)]
    tokens = [i for i, word in enumerate(words) if word is not None]

    def place(k: int) -> tuple[int, int, int]:
        return starts[tokens[k]], starts[tokens[k] + 1] - 1, lines[tokens[k]]

    return Passage(file, " ".join(spellings), [words[i] for i in tokens], place, range(len(tokens)))


class Origin(NamedTuple):
    """Where a text starts. Unless it `has_lines` there, all of it stands in that line or row."""

    file: str
    line: int
    has_lines: bool = True


Origins = Callable[[int], Origin]


@dataclass(frozen=True)
class _Unit:
    """Text from a line on. Only words that start in `own` are its to show."""

    origin: Origin
    text: str
    own: range


def _fragments(segment: Segment, origins: Origins) -> Iterator[tuple[Origin, str, bool]]:
    """Bounded runs of text with their origin, and whether a unit ends with each.

    A unit is a line, or a paragraph of hard-wrapped text.
    """
    name, line, has_lines = origins(0) if segment.spooled else Origin(segment.source.name, 1)
    if segment.markup:
        for pieces in running_text(segment.source, segment.encoding, segment.markup):
            for line, text in pieces:
                ends = "\n" in text and (text.isspace() or not segment.wrapped)
                yield Origin(name, line), text, ends
        yield Origin(name, line), "", True
        return
    texts, is_blank = 0, True
    with segment.source.text(segment.encoding) as file:
        while read := common_breaks(file.readline(MARGIN)):
            for text in _UP_TO_AN_END.findall(read):
                origin = Origin(name, line, has_lines)
                if text[-1] != "\0":
                    is_blank, ends_line = is_blank and text.isspace(), text[-1] in "\r\n"
                    yield origin, text, ends_line and (is_blank or not segment.wrapped)
                    line += ends_line and has_lines
                    is_blank = is_blank or ends_line
                elif segment.spooled:
                    yield origin, text[:-1], True
                    name, line, has_lines = origins(texts := texts + 1)
                else:
                    raise segment.source.not_text(segment.encoding) or InputError(name)
    yield Origin(name, line), "", True


def _units(segment: Segment, origins: Origins) -> Iterator[_Unit]:
    held: list[str] = []
    size, shown, start = 0, 0, Origin("", 0)
    for origin, fragment, ends in _fragments(segment, origins):
        start = start if held else origin
        held.append(fragment)
        size += len(fragment)
        if ends:
            yield _Unit(start, "".join(held), range(shown, size))
            held, size, shown = [], 0, 0
        elif size > 8 * MARGIN:
            text = "".join(held)
            yield _Unit(start, text, range(shown, size - MARGIN))
            if start.has_lines:
                passed = len(_LINE_BREAK.findall(text, 0, size - 2 * MARGIN))
                start = Origin(start.file, start.line + passed)
            held, size, shown = [text[-2 * MARGIN :]], 2 * MARGIN, MARGIN


class PassageFinder:
    """Tokenises, with the counting tokenizer, only the text in which one of `parts` stands."""

    def __init__(self, spelling: tokenizers.Spelling, parts: Sequence[str]) -> None:
        self._fold, self._lemmas = spelling.fold, spelling.lemmas
        # A sigma's lower case depends on what follows it, which a word's end may change.
        forms = "|".join(re.sub("[σς]", "[σς]", re.escape(part)) for part in parts)
        self._part = re.compile("" if spelling.lemmas else forms)
        mark_up = replace(spelling, lemmas={}).mark_up
        self._tokens = lru_cache(1 << 18)(lambda chunk: _WORD_OR_STOP.findall(mark_up(chunk)))

    def passages(self, segment: Segment, origins: Origins) -> Iterator[Passage]:
        for unit in _units(segment, origins):
            if self._part.search(self._fold(unit.text)):
                yield self._passage(unit)

    def _passage(self, unit: _Unit) -> Passage:
        found = [
            (token, chunk, k)
            for chunk in _CHUNK.finditer(unit.text)
            for k, token in enumerate(self._tokens(chunk[0]))
        ]
        file, line, has_lines = unit.origin
        breaks = [match.end() for match in _LINE_BREAK.finditer(unit.text)] if has_lines else []

        def place(i: int) -> tuple[int, int, int]:
            _, chunk, k = found[i]
            (start, stop), at = self._within(chunk[0], k), chunk.start()
            return at + start, at + stop, line + bisect(breaks, at)

        words = [None if t == tokenizers.STOP else self._lemmas.get(t, t) for t, _, _ in found]
        own = (
            bisect_left(found, at, key=lambda one: one[1].start())
            for at in (unit.own.start, unit.own.stop)
        )
        return Passage(file, unit.text, words, place, range(*own))

    def _within(self, chunk: str, k: int) -> tuple[int, int]:
        """Where a chunk's token stands in it, by finding the spelling of each token in turn."""
        span, folded = (0, 0), self._fold(chunk)
        for token in self._tokens(chunk)[: k + 1]:
            if token == tokenizers.STOP:
                continue
            if len(folded) == len(chunk) and (at := folded.find(token, span[1])) >= 0:
                span = at, at + len(token)
                continue
            spans = (
                (start, stop)
                for start in range(span[1], min(len(chunk), span[1] + 100))
                for stop in range(start + 1, min(start + 4 * len(token[:100]), len(chunk)) + 1)
            )
            if not (
                found := next((s for s in spans if self._fold(chunk[slice(*s)]) == token), None)
            ):
                return 0, len(chunk)  # A plugin's tokenizer has rewritten it.
            span = found
        return span
