"""Joins the words that a hyphen breaks at the end of a line."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from threading import Lock

import regex

from assocmeasures.text.line_breaks import JOINED

_SOFT_HYPHEN = "\u00ad".encode()
_HYPHENS = (b"-", "\u2010".encode(), _SOFT_HYPHEN)
# The form feed is how pdftotext starts a page.
_TO_NEXT_LINE = rb"[ \t]*+(?>\r\n?|\n)[ \t\f]*+(?=\S)"
_BREAKS = [re.compile(b"(%b)%b" % (hyphen, _TO_NEXT_LINE)) for hyphen in _HYPHENS]
"""One for each hyphen, since a search for a fixed start is many times quicker."""
_PART = r"[\p{L}\p{M}\p{N}]"
_LAST_PART = regex.compile(rf"(?r){_PART}+\Z")
# In "Ein- und Ausgang" the hyphen stands for a part that is left out.
_FIRST_PART = regex.compile(rf"(?!(?:und|oder)(?!\S)){_PART}+")
_WORD = regex.compile(rf"{_PART}+(?:[-\u2010]{_PART}+)*")
_LONGEST_PART = 200
_counting = Lock()

Parts = tuple[str, str]


def _breaks(text: bytes) -> Iterator[tuple[re.Match[bytes], Parts]]:
    """Each hyphen and line break within a word, and the parts of the word on its two sides."""
    for pattern in _BREAKS[:1] if text.isascii() else _BREAKS:
        for found in pattern.finditer(text):
            start, stop = found.span()
            before = text[max(start - _LONGEST_PART, 0) : start].decode(errors="replace")
            after = text[stop : stop + _LONGEST_PART].decode(errors="replace")
            if (first := _LAST_PART.search(before)) and (second := _FIRST_PART.match(after)):
                yield found, (first[0].casefold(), second[0].casefold())


def with_whole_words(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, in pieces of which none ends in a hyphen."""
    held: list[bytes] = []
    for piece in filter(None, pieces):
        held.append(piece)
        if not piece.endswith(_HYPHENS):
            yield b"".join(held)
            held = []
    yield b"".join(held)


def _hyphenated(pieces: Iterable[bytes]) -> frozenset[Parts]:
    """The parts of words that a text more often writes with a hyphen between them than as one."""
    chunks: Counter[bytes] = Counter()
    for piece in pieces:
        chunks.update(piece.split())
    whole: Counter[str] = Counter()
    parted: Counter[Parts] = Counter()
    for chunk, count in chunks.items():
        if (bare := chunk.strip(b".,;:!?()\"'")).isalnum():  # Most are plain, and need no search.
            whole[bare.decode().lower()] += count
            continue
        for word in _WORD.findall(chunk.decode(errors="replace").casefold()):
            parts = word.replace("\u2010", "-").split("-")
            for part in parts:
                whole[part] += count
            for pair in pairwise(parts):
                parted[pair] += count
    return frozenset(pair for pair, count in parted.items() if count > whole["".join(pair)])


class BrokenWords:
    """For one file or text. Only if it has a broken word is it read through for its spellings."""

    def __init__(self, read: Callable[[], Iterable[bytes]]) -> None:
        self._read = read
        self._hyphenated: frozenset[Parts] | None = None

    def joined(self, piece: bytes) -> bytes:
        """As many bytes, with `JOINED` for each break, and for its hyphen unless that stays."""
        if not (breaks := list(_breaks(piece))):
            return piece
        text = bytearray(piece)
        for found, parts in breaks:
            stays = found[1] != _SOFT_HYPHEN and self._keeps_hyphen(parts)
            start = found.end(1) if stays else found.start()
            text[start : found.end()] = JOINED * (found.end() - start)
        return bytes(text)

    def _keeps_hyphen(self, parts: Parts) -> bool:
        if parts[0][-1].isdigit() or parts[1][0].isdigit():  # As in 1914-18 and 20-year.
            return True
        with _counting:
            if self._hyphenated is None:
                self._hyphenated = _hyphenated(self._read())
        return parts in self._hyphenated
