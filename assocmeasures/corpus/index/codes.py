"""The numbers of the format, which reading and writing share. None of them may ever change."""

# An attribute holds a word's id, from 0 up, or one of these.
NO_TOKEN = -1
"""A gap that has no spelling."""
SENTENCE_END = -2
LINE_END = -3
"""It ends a sentence too."""
BLANK_LINE = -4
"""The end of a line that holds nothing."""
PUNCTUATION = -9
"""Punctuation is this less its id. The numbers between are kept for later."""

GROUP = 32
"""Positions. Where each group of so many starts in the text is stored, and the words before it."""
LEAD_BITS = 2
"""A span is one byte: the token's length and, in these low bits, the bytes that lead up to it."""
WIDE = 255
"""Stands for a span that does not fit in a byte."""

SIDES = ("before", "after")
FARTHEST = 1000
"""Distances from a sentence's ends are counted up to this, which is the widest window."""
DISTANCE_BITS = 10
"""A row of distances is one number: a count and, in these low bits, the distance."""
