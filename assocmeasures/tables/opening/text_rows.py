"""A table of texts in any format, whose chosen columns are read a row at a time."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import listed
from assocmeasures.files.skipping import Skipped

Row = tuple[int, Sequence[object] | InputError]
"""A row's number or first line, and its cells or what is wrong with it."""

TITLE_LINES = 20


def cell_text(value: object) -> str:
    if isinstance(value, float):  # pandas turns a column of years with a gap into floats.
        return "" if math.isnan(value) else f"{value:.0f}" if value % 1 == 0 else str(value)
    return "" if value is None else str(value)


@dataclass(frozen=True)
class TextTable:
    """`read` gives the rows, with the cells of the given columns. They are numbered by `unit`."""

    name: str
    columns: Sequence[str]
    read: Callable[[list[str]], Iterator[Row]]
    unit: str = "line"
    spans_lines: bool = False
    """Whether a line break in a cell is one in the file too."""

    def place(self, number: int) -> str:
        return f"{self.name}, {self.unit} {number}"

    def has(self, column: str) -> bool:
        return bool(self._named(column))

    def rows(
        self, columns: Sequence[str], flag: str, skipped: Skipped | None = None
    ) -> Iterator[tuple[int, list[str]]]:
        found, skipped = [self._find(column, flag) for column in columns], skipped or Skipped(False)
        for number, cells in self.read(found):
            if isinstance(cells, InputError):
                skipped.add(cells)
                continue
            for column, cell in zip(found, cells, strict=True):
                if isinstance(cell, (list, dict, bytes, tuple, np.ndarray)):
                    fault = (
                        f"{self.place(number)}: the column {column} holds {cell!r:.40}, which is "
                        "not text. Make it a string, or name another column."
                    )
                    skipped.add(InputError(fault))
                    break
            else:
                yield number, list(map(cell_text, cells))

    def _named(self, column: str) -> list[str]:
        exact = [own for own in self.columns if own == column]
        return exact or [own for own in self.columns if own.lower() == column.lower()]

    def _find(self, column: str, flag: str) -> str:
        if len(found := self._named(column)) > 1:
            raise InputError(f"{self.name} has the columns {listed(found)}: rename all but one.")
        if not found:
            names = listed([f"{name!r:.40}" for name in self.columns], 20)
            raise InputError(f"{self.name} has no column {column!r}: give {flag} one of {names}.")
        return found[0]


def header_among(rows: list[tuple[int, list[str]]], column: str | None) -> tuple[int, list[str]]:
    """The row that names `column`, or else the first with several cells."""
    naming = (row for row in rows if column and column.lower() in map(str.lower, row[1]))
    return next(chain(naming, (row for row in rows if sum(map(bool, row[1])) > 1), rows))
