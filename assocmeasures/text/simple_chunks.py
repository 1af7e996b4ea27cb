"""A short cut for most chunks: Latin words among marks that need no context, marked bytewise."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.text.languages import DOTLESS_I
from assocmeasures.text.words import CHUNK_END, ELIDED, GAP, STOP, TITLES

_WIDE_MARKS = "–—“”"
_LETTERS = "[[:alnum:]ß-öø-ÿāćčēěğīıłńōřśşšūž]+"  # Bytes have a lower case only in ASCII.
_SIMPLE = rf"""^([][()"/%$,;:+*?!{_WIDE_MARKS}]|{_LETTERS}(['-]{_LETTERS})*)*(\.[)"”]*)?\x00$"""
# A number, an emoticon, a link, an abbreviation or an elision.
_SEEMS_SIMPLE = rf"\d,\d|^[:;]|://|(?i)(^|\PL)(({TITLES}|\pL)\.|({ELIDED})')"
_MARKS = bytes.maketrans(b'][()"/%$,;:+*?!.', (13 * GAP + 3 * STOP).encode())


def _split(text: bytes) -> pa.Array:
    """Each chunk with its end."""
    offsets = np.r_[0, np.flatnonzero(np.frombuffer(text, np.uint8) == ord(CHUNK_END)) + 1]
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(text)]
    return pa.Array.from_buffers(pa.large_string(), len(offsets) - 1, buffers)


def _bytes(chunks: pa.Array) -> bytes:
    _, offsets, text = chunks.buffers()
    return text[: np.frombuffer(offsets, np.int64)[len(chunks)]].to_pybytes()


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
        """All the chunks, marked up in a way that is right for the simple ones."""
        text = self._text if keep_case else self._text.lower()
        for mark in _WIDE_MARKS:
            text = text.replace(mark.encode(), GAP.encode())
        return text.translate(_MARKS)

    def merged(self, as_if_simple: bytes, hard: str) -> str:
        marked = pc.replace_with_mask(_split(as_if_simple), self._is_hard, _split(hard.encode()))
        return _bytes(marked)[:-1].decode()
