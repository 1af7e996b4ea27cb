"""Cuts a stream of text anew, for a step that needs whole lines or paragraphs."""

import re
from collections.abc import Iterable, Iterator

from assocmeasures.text.line_breaks import before_spaces

LINE_END = re.compile(rb"[\r\n\0]")
PARAGRAPH_END = re.compile(rb"(?>\r\n?|\n)[ \t]*+[\r\n]|\0")
_BLANKS = bytes(byte if byte in b"\r\n\0" else ord(" ") for byte in range(256))


def cut_at(end: re.Pattern[bytes], pieces: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, in pieces that stop only at the spaces around an `end`.

    Here as everywhere, a piece ends where a chunk does, so that it splits no run of spaces.
    """
    held: list[bytes] = []
    for piece in pieces:
        if found := end.search(piece):
            stop = before_spaces(piece, found.start())
            if text := b"".join([*held, piece[:stop]]):
                yield text
            held, piece = [], piece[stop:]
        held.append(piece)
    yield b"".join(held)


def blanked(text: bytes) -> bytes:
    """Spaces in place of all but the line breaks."""
    return text.translate(_BLANKS)
