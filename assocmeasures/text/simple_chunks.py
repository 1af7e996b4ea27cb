"""A short cut for most chunks: Latin words among marks that need no context, marked bytewise."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.text.languages import DOTLESS_I
from assocmeasures.text.words import CHUNK_END, GAP, STOP, TITLES

_LETTERS = "[[:alnum:]ß-öø-ÿāćčěğīıłńōřśşšūž]+"  # Bytes have a lower case only in ASCII.
_WORD = rf"{_LETTERS}(['_-]{_LETTERS})*|\d\.\d"
_SIMPLE = rf"""^([][()"/%$,;:+*?!–—“”]|{_WORD})*(\.[)"”]*)?\x00$"""
# An emoticon, a link, an elision or an abbreviation.
_SEEMS_SIMPLE = rf"^[:;]|://|'[^st]|(?i)(\b|_)({TITLES}|[a-z])\."
# Each dash and curly quote is the byte E2 and two of these, which none of the letters above has.
_REST_OF_WIDE_MARKS = b"\x80\x93\x94\x9c\x9d"
_HELD_COMMA, _HELD_POINT = 0xFE, 0xFF  # UTF-8 has neither.
_MARKS = bytes.maketrans(
    b'][()"/%$,;:+*\xe2?!.' + bytes([_HELD_COMMA, _HELD_POINT]), f"{14 * GAP}{3 * STOP},.".encode()
)


def _split(text: bytes) -> pa.Array:
    """Each chunk with its end."""
    offsets = np.r_[0, np.flatnonzero(np.frombuffer(text, np.uint8) == ord(CHUNK_END)) + 1]
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(text)]
    return pa.Array.from_buffers(pa.large_string(), len(offsets) - 1, buffers)


def _bytes(chunks: pa.Array) -> bytes:
    _, offsets, text = chunks.buffers()
    return text[: np.frombuffer(offsets, np.int64)[len(chunks)]].to_pybytes()


def _with_numbers_held(text: bytes) -> bytes:
    """Hide each comma and point between digits from `_MARKS`."""
    data = np.frombuffer(text, np.uint8).copy()
    is_digit = (data >= ord("0")) & (data <= ord("9"))
    between = np.flatnonzero(is_digit[:-2] & is_digit[2:]) + 1
    data[between[data[between] == ord(",")]] = _HELD_COMMA
    data[between[data[between] == ord(".")]] = _HELD_POINT
    return data.tobytes()


class SortedChunks:
    """Tells the simple chunks from the hard ones, which need the full rules."""

    def __init__(self, chunks: str, language: str | None) -> None:
        self._text = (chunks + CHUNK_END).encode()
        parts, doubtful = _split(self._text), _SEEMS_SIMPLE
        if language:  # Any word may be one of its abbreviations.
            doubtful = r"\.|" + ("I|" if language in DOTLESS_I else "") + doubtful
        self._is_hard = pc.or_(
            pc.invert(pc.match_substring_regex(parts, _SIMPLE)),
            pc.match_substring_regex(parts, doubtful),
        )
        self.hard = _bytes(parts.filter(self._is_hard)).decode()

    def as_if_simple(self, keep_case: bool) -> bytes:
        """All the chunks, marked up in a way that suits the simple ones and garbles the others."""
        text = self._text if keep_case else self._text.lower()
        return _with_numbers_held(text).translate(_MARKS, _REST_OF_WIDE_MARKS)

    def merged(self, as_if_simple: bytes, hard: str) -> str:
        marked = pc.replace_with_mask(_split(as_if_simple), self._is_hard, _split(hard.encode()))
        return _bytes(marked)[:-1].decode()
