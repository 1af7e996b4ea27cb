"""Rows of text cells, from a text file or a sheet, before any row is known to be the header."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base.messages import counted
from assocmeasures.tables.opening.batches import BATCH_ROWS, Batch, Row, Table

START_ROWS = 2000
"""A file's layout is judged by these: enough to outvote any preface, and quick to read."""
TITLE_ROWS = 30
"""A header is looked for this far. Exports have a few lines above it, and prose has more."""


def usual(widths: Iterable[int]) -> int:
    """The commonest width. Of two that tie, the one seen later: titles come first."""
    return max(reversed((seen := Counter(widths)).keys()), key=seen.__getitem__, default=0)


def mostly(flags: Iterable[object]) -> bool:
    """True of some, and of all but one or a tenth: a bad row must not change how a file is read."""
    truths = list(map(bool, flags))
    return any(truths) and truths.count(False) <= max(len(truths) > 2, len(truths) // 10)


def is_filled(column: pa.ChunkedArray) -> bool:
    return bool(pc.max(pc.binary_length(column)).as_py())


class Grid(ABC):
    name: str
    how: str
    decimal: str
    is_spaced = False
    """Whether only spaces part the cells, as they do the words of prose."""
    spans_lines = False
    start: list[Row]
    """The first rows."""

    @abstractmethod
    def rows(self, first_line: int) -> Iterator[Row]: ...

    def batches(self, first_line: int, least: int, width: int) -> Iterator[Batch]:
        """From a line on. A row fits with `least` cells or more, and none filled past `width`."""
        rows = self.rows(first_line)
        while some := list(islice(rows, BATCH_ROWS)):
            yield self.batch(some, least, width)

    def batch(self, rows: Iterable[Row], least: int, width: int) -> Batch:
        valid, invalid = [], []
        for row in rows:
            if row.fault or len(row.cells) < least or any(row.cells[width:]):
                invalid.append(self.ragged(row, width))
            else:
                valid.append(row)
        columns = list(zip(*(row.resized(width) for row in valid), strict=True)) or [()] * width
        cells = pa.table({str(i): pa.array(own, pa.string()) for i, own in enumerate(columns)})
        return Batch(cells, np.array([row.line for row in valid], np.int64), invalid)

    def ragged(self, row: Row, width: int) -> Row:
        fault = row.fault or (
            f"this row has {counted(len(row.cells), 'cell')}, but the table has "
            f"{counted(width, 'column')}, {self.how}. Give every row the same cells, put quotes "
            "around a cell that holds the separator, and start any line above the header with #."
        )
        return row._replace(fault=fault)

    def unescaped(self, cells: pa.Table) -> pa.Table:
        """For a format in which only all the cells together show whether they are escaped."""
        return cells


class GridTable(Table):
    """The rows of a grid from a line on, under these names. A row needs `least` cells."""

    unit, is_untyped = "line", True

    def __init__(self, grid: Grid, first_line: int, names: list[str], least: int) -> None:
        self._grid, self._first_line, self._names, self._least = grid, first_line, names, least
        self.name, self.how, self.decimal = grid.name, grid.how, grid.decimal
        self.spans_lines = grid.spans_lines

    @property
    def columns(self) -> list[str]:
        return self._names

    def _batches(self) -> Iterator[Batch]:
        for batch in self._grid.batches(self._first_line, self._least, len(self._names)):
            yield batch._replace(cells=batch.cells.rename_columns(self._names))

    def batches(self, columns: Sequence[str]) -> Iterator[Batch]:
        return (batch._replace(cells=batch.cells.select(columns)) for batch in self._batches())

    def whole(self) -> Batch:
        stored = self.stored()
        return stored._replace(cells=self._grid.unescaped(stored.cells))

    def stored(self) -> Batch:
        none = pa.table([pa.array([], pa.string())] * len(self._names), self._names)
        batches = list(self._batches()) or [Batch(none, np.empty(0, np.int64))]
        cells = pa.concat_tables(batch.cells for batch in batches)
        numbers = np.concatenate([batch.numbers for batch in batches])
        return Batch(cells, numbers, [row for batch in batches for row in batch.invalid])
