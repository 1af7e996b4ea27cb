"""Tells hard-wrapped text from text whose lines are sentences or paragraphs, and unwraps it."""

import re
from itertools import pairwise

import numpy as np

JOINED = b"\x17"
"""Fills the place of the line break within a broken word. Tokenizers drop it."""
IGNORED = b"\x18"
"""Stands for text that was left out, and is a gap."""

RARE_BREAKS = {"\x85": "\n", "\u2028": "\n", "\u2029": "\n\n"}

_WIDTHS = range(30, 161)
_FINAL = re.compile(r"[.!?…。।॥؟۔]")
_CLOSED = re.compile(_FINAL.pattern + r"\W{0,3}$")
_LONE_BREAK = re.compile(rb"\n(?![ \t\v\f]*\n)")
_BREAK_AND_SPACE = re.compile(rb"\n[ \t\v\f]")
_WIDE_SPACES = tuple(
    chr(code).encode() for code in (0xA0, 0x1680, *range(0x2000, 0x200C), 0x202F, 0x205F, 0x3000)
)
_WIDE_INDENT = re.compile(rb"\n[ \t]*+(?:(?:%b)[ \t]*+)++" % b"|".join(_WIDE_SPACES))
_OPENS_INDENT = np.isin(np.arange(256), [*b" \t", *(space[0] for space in _WIDE_SPACES)])


def is_wrapped(sample: str) -> bool:
    """Whether lines mostly break in mid-sentence, where the next word would not have fitted."""
    lines = list(map(str.rstrip, sample.splitlines()))
    lengths = sorted(map(len, filter(None, lines)))
    if len(lengths) < 2:
        return False
    width = lengths[len(lengths) * 9 // 10]
    if width not in _WIDTHS or not _FINAL.search(sample):
        return False
    breaks = [(a, b) for a, b in pairwise(lines) if a and b and not _CLOSED.search(a[-4:])]
    forced = [(a, b.lstrip()) for a, b in breaks if len(a) + 1 + len(b.split()[0]) > 0.9 * width]
    verse = sum(b[0].isupper() and not b.isupper() for _, b in forced) > 0.8 * len(forced)
    if len(forced) == len(breaks) == 1:  # Little to go by, so it must be within a clear sentence.
        [(above, below)] = breaks
        is_prose = above != above.lower() and _CLOSED.search(sample.rstrip()[-4:])
        return bool(is_prose) and below.lstrip()[0].islower() and len(lengths) <= 5
    # By their text and not their number, or the short lines of an index would outweigh a book.
    full, broken = (sum(len(a) for a, _ in pairs) for pairs in (forced, breaks))
    return len(forced) >= 2 and full >= max(0.6 * broken, 0.2 * sum(lengths)) and not verse


def common_breaks(text: str) -> str:
    for rare, common in RARE_BREAKS.items():
        text = text.replace(rare, common)
    return text


def before_spaces(text: bytes, end: int) -> int:
    """Where the spaces of any kind that reach up to `end` start."""
    while True:
        if text[end - 1 : end].isspace():
            end = len(text[:end].rstrip())
        if not text.endswith(_WIDE_SPACES, 0, end):
            # The first bytes may be the rest of such a space.
            return 0 if end < 3 and not text[:end].isascii() else end
        while text.endswith(_WIDE_SPACES, 0, end):
            end -= 2 if text[end - 2] == 0xC2 else 3


def _may_have_wide_indent(text: bytes) -> bool:
    """Far quicker than the search itself."""
    if text.isascii():
        return False
    data = np.frombuffer(text, np.uint8)
    return bool(_OPENS_INDENT[data[np.flatnonzero(data[:-1] == ord("\n")) + 1]].any())


def plain_breaks(text: bytes, wrapped: bool, space: bytes = b" ") -> bytes:
    """The text with one kind of line break, and with those alone that end a sentence."""
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if wrapped and _may_have_wide_indent(text):  # A line of no-break spaces is blank.
        text = _WIDE_INDENT.sub(b"\n ", text)
    return _LONE_BREAK.sub(space, text).replace(b"\n", b"\n\n") if wrapped else text


def breaks_in_place(text: bytes, wrapped: bool) -> bytes:
    """As `plain_breaks`, but no other byte changes its place."""
    if b"\r" in text:
        text = text.replace(b"\r\n", b" \n").replace(b"\r", b"\n")
    if wrapped and _may_have_wide_indent(text):
        text = _WIDE_INDENT.sub(lambda indent: b"\n".ljust(len(indent[0])), text)
    return _BREAK_AND_SPACE.sub(b"\n\n", _LONE_BREAK.sub(b" ", text)) if wrapped else text
