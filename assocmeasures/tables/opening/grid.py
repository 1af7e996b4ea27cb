"""Rows of text cells, from a text file or a sheet, before any row is known to be the header."""

from abc import ABC, abstractmethod
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import pyarrow as pa

from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import counted
from assocmeasures.tables.opening.count_table import SKIP_HINT, CountTable

START_ROWS = 2000
_BATCH_ROWS = 1 << 14


class Row(NamedTuple):
    """A row that is not blank, with its cells unpadded."""

    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def width(self) -> int:
        """Up to the last cell that is filled."""
        return next((i for i in range(len(self.cells), 0, -1) if self.cells[i - 1]), 0)

    @property
    def text(self) -> str:
        return " ".join(self.filled)

    def fits(self, least: int, most: int) -> bool:
        return least <= len(self.cells) and (len(self.cells) <= most or self.width <= most)

    def resized(self, width: int) -> list[str]:
        return self.cells[:width] + [""] * (width - len(self.cells))


def usual(widths: Iterable[int]) -> int:
    """The commonest width. Of two that tie, the one seen later: titles come first."""
    return max(reversed((seen := Counter(widths)).keys()), key=seen.__getitem__, default=0)


def mostly(flags: Iterable[object]) -> bool:
    """True of some, and of all but one or a tenth: a bad row must not change how a file is read."""
    truths = list(map(bool, flags))
    return any(truths) and truths.count(False) <= max(len(truths) > 2, len(truths) // 10)


@dataclass(frozen=True)
class Body:
    """The rows below a header: those that fit as columns of text, and the others."""

    columns: list[pa.ChunkedArray]
    line_of: Callable[[int], int]
    ragged: list[Row]


class Grid(ABC):
    name: str
    how: str
    """Ends a line of the summary, as in "separated by tabs"."""
    decimal: str
    is_spaced = False
    """Whether only spaces part the cells, as they do the words of prose."""
    start: list[Row]
    """The first rows."""

    @abstractmethod
    def rows(self, first_line: int) -> Iterator[Row]: ...

    def body(self, first_line: int, least: int, width: int) -> Body:
        """From a line on. A row fits with `least` cells or more, and none filled past `width`."""
        chunks: list[list[pa.Array]] = [[] for _ in range(width)]
        lines, ragged = array("q"), []
        rows = self.rows(first_line)
        while batch := list(islice(rows, _BATCH_ROWS)):
            fitting = []
            for row in batch:
                if row.fits(least, width):
                    fitting.append(row.resized(width))
                    lines.append(row.line)
                else:
                    ragged.append(row)
            for column, cells in zip(chunks, zip(*fitting, strict=True), strict=False):
                column.append(pa.array(cells, pa.string()))
        return Body([pa.chunked_array(c, pa.string()) for c in chunks], lines.__getitem__, ragged)

    def table(self, body: Body, names: Sequence[str], skip_invalid: bool) -> CountTable:
        if body.ragged and not (skip_invalid and len(body.columns[0])):
            row = body.ragged[0]
            raise InputError(
                f"{self.name}, line {row.line}: this row has {counted(len(row.cells), 'cell')}, "
                f"but the table has {counted(len(names), 'column')}, {self.how}. Give every row "
                f"the same cells, and start any line above the header with #. {SKIP_HINT}"
            )
        ragged = tuple(row.line for row in body.ragged)
        table = pa.table(body.columns, list(names))
        return CountTable(self.name, table, body.line_of, decimal=self.decimal, ragged=ragged)
