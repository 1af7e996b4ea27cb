"""Leaves out what `--ignore` matches."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import regex

from assocmeasures.base.errors import UsageError
from assocmeasures.text.expressions import Allowance
from assocmeasures.text.line_breaks import IGNORED, JOINED

# In texts that were unwrapped before they came here, \v stands for each line break.
_LINE = re.compile(r"[^\r\n\v\0]+")
_UNWRAPPED_PARAGRAPH = re.compile(r"(?<![^\r\n\0])[^\r\n\v\0]*+\v[^\r\n\0]*+")
_PARAGRAPH = re.compile(
    r"(?<![^\r\n\0])[^\S\r\n]*+[^\s\0](?:[^\r\n\0]++|(?>\r\n?|\n)(?=[^\S\r\n]*+[^\s\0]))*+"
)
_UNSEEN = re.compile(rf"{JOINED.decode()}+|(?<!\s)\s*[\r\n\v]\s*")
"""What an expression does not see: the breaks within words, and all but one space at the others."""
_MASKS = re.compile(IGNORED * 2 + b"*")
"""A search for a fixed start is many times quicker than one for a repeat."""


class Ignoring:
    """Each expression sees each line, and in wrapped text then each paragraph as one line."""

    def __init__(self, expressions: Sequence[str]) -> None:
        self._patterns = [regex.compile(expression) for expression in expressions]
        self._allowance = Allowance(expressions)

    def masked(self, piece: bytes, wrapped: bool) -> bytes:
        """Whole lines or paragraphs, with `IGNORED` and spaces for the bytes of each match."""
        try:
            with self._allowance.running() as timeout:
                masking = _Masking(self._patterns, timeout)
                text = masking.masked(piece.decode(), wrapped)
        except (TimeoutError, MemoryError):
            raise UsageError(
                f"--ignore tries too many ways to match the text that starts "
                f"{masking.latest[:40]!r}. {Allowance.advice()}"
            ) from None
        return _MASKS.sub(lambda masks: IGNORED.ljust(len(masks[0])), text.encode())


@dataclass
class _Masking:
    """The work on one piece."""

    patterns: list[regex.Pattern[str]]
    timeout: Callable[[str], float | None]
    latest: str = ""

    def masked(self, text: str, wrapped: bool) -> str:
        text = _LINE.sub(self._masked_unit, text)
        if wrapped or "\v" in text:
            paragraph = _PARAGRAPH if wrapped else _UNWRAPPED_PARAGRAPH
            text = paragraph.sub(self._masked_paragraph, text)
        return text

    def _masked_paragraph(self, paragraph: re.Match[str]) -> str:
        has_one_line = _LINE.fullmatch(paragraph[0].strip())
        return paragraph[0] if has_one_line else self._masked_unit(paragraph)

    def _masked_unit(self, unit: re.Match[str]) -> str:
        if not (spans := self._spans(unit[0].rstrip())):
            return unit[0]
        text, parts, done = unit[0], [], 0
        for start, stop in sorted(spans):  # Those of two expressions may overlap.
            parts += [text[done:start], _LINE.sub(_mask, text[max(start, done) : stop])]
            done = max(done, stop)
        return "".join([*parts, text[done:]])

    def _spans(self, text: str) -> list[tuple[int, int]]:
        if text.isprintable():
            return self._matches(text)
        seen = _UNSEEN.sub(lambda unseen: " " if unseen[0].isspace() else "", text)
        spans = self._matches(seen)
        places = _places_of_seen(text) if spans else []
        return [(places[start], places[stop - 1] + 1) for start, stop in spans]

    def _matches(self, text: str) -> list[tuple[int, int]]:
        self.latest, seconds = text, self.timeout(text)
        spans = []
        for pattern in self.patterns:
            for match in pattern.finditer(text, concurrent=False, timeout=seconds):
                if match[0]:
                    spans.append(match.span())
        return spans


def _mask(found: re.Match[str]) -> str:
    return IGNORED.decode() * len(found[0].encode())


def _places_of_seen(text: str) -> list[int]:
    places: list[int] = []
    done = 0
    for unseen in _UNSEEN.finditer(text):
        places += range(done, unseen.start() + 1 if unseen[0].isspace() else unseen.start())
        done = unseen.end()
    return [*places, *range(done, len(text))]
