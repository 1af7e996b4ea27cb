"""Tells the file and the line of each part of a running text."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from assocmeasures.base.arrays import Bools, Ints
from assocmeasures.files.sources import Source

Row = tuple[int, int, int, bool]
"""One of `Origins`."""

_STEP = 1 << 20


class Origins(NamedTuple):
    """The rising offsets at which texts start, and where each stands in its file.

    Unless a text `has_lines` there, all of it stands in that line or row.
    """

    offsets: Ints
    file_of: Ints
    lines: Ints
    has_lines: Bools

    @classmethod
    def of_rows(cls, rows: Sequence[Row]) -> "Origins":
        offsets, file_of, lines, has_lines = np.array(rows, np.int64).reshape(-1, 4).T
        return cls(offsets, file_of, lines, has_lines.astype(bool))

    def rows(self, start: int, stop: int, shift: int) -> list[Row]:
        """Those of the texts that start in a range, with their offsets shifted."""
        within = slice(*np.searchsorted(self.offsets, [start, stop]))
        columns = (self.offsets[within] + shift, *(column[within] for column in self[1:]))
        return list(zip(*(column.tolist() for column in columns), strict=True))

    def row_at(self, source: Source, offset: int) -> tuple[int, int, bool]:
        """The file and the line at any offset of the source, and whether its text has lines."""
        text = int(np.searchsorted(self.offsets, offset, "right")) - 1
        line, has_lines = int(self.lines[text]), bool(self.has_lines[text])
        if has_lines:
            line += breaks_between(source, int(self.offsets[text]), offset)
        return int(self.file_of[text]), line, has_lines

    def each_line(self, breaks: Ints) -> "Origins":
        """With a row for each line too, given the offsets just after the line breaks."""
        text = np.searchsorted(self.offsets, breaks, "right") - 1
        earlier = np.searchsorted(breaks, self.offsets, "right")
        lines = self.lines[text] + np.arange(1, len(breaks) + 1) - earlier[text]
        added = Origins(breaks, self.file_of[text], lines, self.has_lines[text])
        kept = added.has_lines & (breaks > self.offsets[text])
        columns: list[NDArray[Any]] = [
            np.concatenate([own, new[kept]]) for own, new in zip(self, added, strict=True)
        ]
        order = np.argsort(columns[0], kind="stable")
        return Origins(*(column[order] for column in columns))


def line_starts(text: bytes) -> Ints:
    """The offsets just after the line breaks, of which a CR before an LF is none."""
    data = np.frombuffer(text, np.uint8)
    is_break = data == ord("\n")
    if b"\r" in text:
        is_break |= (data == ord("\r")) & ~np.r_[is_break[1:], False]
    return np.flatnonzero(is_break) + 1


def breaks_between(source: Source, start: int, stop: int) -> int:
    if start == stop:
        return 0
    count, last = 0, b""
    with source.binary() as file:
        file.seek(start)
        while text := file.read(min(_STEP, stop - file.tell())):
            count += len(line_starts(text)) - (last + text[:1] == b"\r\n")
            last = text[-1:]
    return count
