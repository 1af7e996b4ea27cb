"""What every format is opened as: named columns, in Arrow batches whose rows know their place."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base.arrays import Ints, decoded, to_numpy
from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import counted, listed, warn

BATCH_ROWS = 4096
"""Enough to spread Arrow's cost for a call, and few enough for rows that are whole articles."""
_ROWS_NAMED = 10
"""So many numbers fit the line of a warning."""


class Row(NamedTuple):
    """A row that is not blank, with its cells unpadded. An invalid one has a `fault`."""

    line: int
    cells: list[str]
    fault: str = ""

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

    def resized(self, width: int) -> list[str]:
        return self.cells[:width] + [""] * (width - len(self.cells))


class Batch(NamedTuple):
    cells: pa.Table
    numbers: Ints
    """The line, or else the number, of each row."""
    invalid: Sequence[Row] = ()
    """The rows of this stretch of the file that could not be read."""
    numbered: tuple[str, ...] = ()
    """Columns of text that were read as ids and their distinct strings."""


@dataclass
class LeftOut:
    """The invalid rows of a table. `skip` is `--skip-invalid`, or None where that is no remedy."""

    name: str
    unit: str
    skip: bool | None
    numbers: list[int] = field(default_factory=list)
    first: str = ""

    def add(self, number: int, fault: str) -> None:
        message = f"{self.name}, {self.unit} {number}: {fault}"
        if not self.skip:
            hint = "" if self.skip is None else " --skip-invalid leaves such rows out."
            raise InputError(message + hint) from None
        self.first = self.first or message
        self.numbers.append(number)

    def require_rest(self, rows: int) -> None:
        if self.numbers and not rows:
            raise InputError(f"--skip-invalid leaves no row. {self.first}")

    def report(self) -> None:
        if total := len(self.numbers):
            named = ", ".join(map(str, sorted(self.numbers)[:_ROWS_NAMED]))
            rest = f" and {total - _ROWS_NAMED:,} more" if total > _ROWS_NAMED else ""
            units = f"{self.unit}s" if total > 1 else self.unit
            warn(
                f"Left out {counted(total, 'invalid row')} of {self.name}: {units} {named}{rest}. "
                f"For example, {self.first}"
            )


def column_named(table: str, columns: Sequence[str], name: str) -> str | None:
    """A column's own name, given in any letter case."""
    found = [own for own in columns if own == name]
    found = found or [own for own in columns if own.lower() == name.lower()]
    if len(found) > 1:
        raise InputError(f"{table} has the columns {listed(found)}: rename all but one.")
    return found[0] if found else None


def required_column(table: str, columns: Sequence[str], name: str, flag: str) -> str:
    if (found := column_named(table, columns, name)) is None:
        names = listed([f"{own!r:.40}" for own in columns], 20)
        raise InputError(f"{table} has no column {name!r}: give {flag} one of {names}.")
    return found


def cell_text(value: object) -> str:
    if isinstance(value, float):  # pandas turns a column of years with a gap into floats.
        return "" if math.isnan(value) else f"{value:.0f}" if value % 1 == 0 else str(value)
    return "" if value is None else str(value)


def _texts_or_faults(name: str, values: list[Any], faults: dict[int, str]) -> pa.Array:
    """A value that is no text adds its place to `faults`."""
    texts = []
    for place, value in enumerate(values):
        text = cell_text(value)
        if isinstance(value, list | dict | bytes | tuple | np.ndarray):
            faults[place] = (
                f"the column {name} holds {text:.40}, which is not text. "
                "Make it a string, or name another column."
            )
        elif "\0" in text or text.encode(errors="replace").decode() != text:
            faults[place] = (
                f"the column {name} holds a NUL or a lone surrogate. "
                "Decode it with its true encoding."
            )
        texts.append("" if place in faults else text)
    return pa.array(texts, pa.large_string())


def _without(batch: Batch, faults: dict[int, str]) -> Batch:
    if not faults:
        return batch
    kept = np.delete(np.arange(len(batch.numbers)), list(faults))
    invalid = [Row(int(batch.numbers[place]), [], fault) for place, fault in faults.items()]
    return Batch(batch.cells.take(kept), batch.numbers[kept], sorted([*batch.invalid, *invalid]))


def batch_of(values: dict[str, list[Any]], numbers: Ints, invalid: Sequence[Row] = ()) -> Batch:
    """From Python's values. Lists and objects stay what they are; a mixed column becomes text."""
    faults: dict[int, str] = {}
    columns = {}
    for name, cells in values.items():
        try:
            columns[name] = pa.array(cells)
        except (pa.ArrowException, ValueError, TypeError, OverflowError):
            columns[name] = _texts_or_faults(name, cells, faults)
    return _without(Batch(pa.table(columns), numbers, invalid), faults)


def _as_text(name: str, column: pa.ChunkedArray, faults: dict[int, str]) -> pa.Array:
    if (column := decoded(column)).type in (pa.string(), pa.large_string()):
        text = column.fill_null("").cast(pa.large_string()).combine_chunks()
        if not to_numpy(pc.match_substring_regex(text, r"\x00")).any():
            return text
    return _texts_or_faults(name, column.to_pylist(), faults)


class Table(ABC):
    name: str
    how: str
    """Ends a line of the summary, as in "separated by tabs"."""
    unit = "row"
    decimal = "."
    """The decimal mark that is usual in such a file, if one is."""
    is_untyped = False
    """Whether all cells are text, as in CSV, so that numbers are known by their look."""
    spans_lines = False
    """Whether a line break in a cell is one in the file too."""

    @property
    @abstractmethod
    def columns(self) -> Sequence[str]: ...

    @abstractmethod
    def batches(self, columns: Sequence[str]) -> Iterator[Batch]:
        """These columns, a part of the file at a time."""

    @abstractmethod
    def whole(self) -> Batch: ...

    def place(self, number: int) -> str:
        return f"{self.name}, {self.unit} {number}"

    def has(self, column: str) -> bool:
        return column.lower() in map(str.lower, self.columns)

    def left_out(self, skip: bool | None) -> LeftOut:
        return LeftOut(self.name, self.unit, skip)

    def texts(self, columns: Sequence[str], flag: str, left_out: LeftOut) -> Iterator[Batch]:
        """The valid rows, as strings. `flag` is the option that names the columns."""
        names = [required_column(self.name, self.columns, name, flag) for name in columns]
        for batch in self.batches(list(dict.fromkeys(names))):
            faults: dict[int, str] = {}
            cells = pa.table([_as_text(name, batch.cells[name], faults) for name in names], names)
            valid = _without(batch._replace(cells=cells), faults)
            for row in valid.invalid:
                left_out.add(row.line, row.fault)
            yield valid

    def rows(self, columns: Sequence[str], left_out: LeftOut) -> Iterator[tuple[int, list[str]]]:
        """As `texts`, a row at a time."""
        for batch in self.texts(columns, "the option", left_out):
            cells = zip(*(column.to_pylist() for column in batch.cells.columns), strict=True)
            yield from zip(batch.numbers.tolist(), map(list, cells), strict=True)
