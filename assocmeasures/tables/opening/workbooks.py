"""Reads a spreadsheet's cells as text: xlsx, and also xls, xlsb and ods."""

import datetime
import io
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING

from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import listed, warn
from assocmeasures.files.binaries import OLD_OFFICE, OPEN_DOCUMENT, WORKBOOK
from assocmeasures.files.sources import Source
from assocmeasures.tables.opening.batches import Row
from assocmeasures.tables.opening.grid import START_ROWS, Grid
from assocmeasures.tables.opening.workbook_size import trimmed, trimmed_ods
from assocmeasures.tables.results.record import ABOUT_TITLE

if TYPE_CHECKING:
    from python_calamine import CalamineSheet


def is_workbook(source: Source) -> bool:
    """By its first bytes, since some programs give the ending .xls to plain text."""
    is_named_so = source.suffix in (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
    kind = source.binary_kind
    return kind == WORKBOOK or (kind in (OLD_OFFICE, OPEN_DOCUMENT) and is_named_so)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # A panic in the library is no Exception.
        raise InputError(
            f"Cannot read the workbook {name} ({error}): copy its table to a new one, "
            "without a password."
        ) from None


def _is_about(sheet: "CalamineSheet") -> bool:
    return sheet.to_python(nrows=1)[0][0] == ABOUT_TITLE


def _filled_sheets(source: Source) -> list["CalamineSheet"]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with _reading(source.name), source.binary() as file:
        data = file.read()
        if source.binary_kind in (WORKBOOK, OPEN_DOCUMENT):
            data = (trimmed if source.binary_kind == WORKBOOK else trimmed_ods)(source.name, data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [
            book.get_sheet_by_name(about.name, load_merged_cells=False)
            for about in book.sheets_metadata
            if (about.typ, about.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        ]
    if filled := [sheet for sheet in sheets if sheet.height and not _is_about(sheet)]:
        return filled
    raise InputError(f"The workbook {source.name} is empty: give one that has rows.")


def _as_text(value: object) -> str:
    """As the spreadsheet shows it, but with every digit, and dates as 2024-03-01."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e18:
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value)


class Sheet(Grid):
    """The first sheet that holds a table, and not only a title or some remarks."""

    decimal = "."

    def __init__(self, source: Source) -> None:
        sheets = _filled_sheets(source)
        self._sheet = next((s for s in sheets if s.height > 1 and s.width > 1), sheets[0])
        self._others = [sheet for sheet in sheets if sheet is not self._sheet]
        self.name, self.how = source.name, f"in the sheet {self._sheet.name!r}"
        self.start = list(islice(self._rows_of(self._sheet), START_ROWS))

    def rows(self, first_line: int) -> Iterator[Row]:
        header = self._header_of(self._sheet)
        if alike := [repr(s.name) for s in self._others if header and self._header_of(s) == header]:
            raise InputError(
                f"In {self.name}, the sheet {self._sheet.name!r} has the same columns as "
                f"{listed(alike)}. Save the one that you mean as a file of its own, or copy all "
                "their rows to one sheet."
            )
        if others := [repr(sheet.name) for sheet in self._others]:
            warn(
                f"Only the sheet {self._sheet.name!r} of {self.name} is read, and not "
                f"{listed(others)}. To read another, save it as a file of its own."
            )
        return (row for row in self._rows_of(self._sheet) if row.line >= first_line)

    def ragged(self, row: Row, width: int) -> Row:
        fault = (
            f"the cell {row.filled[-1]!r:.40} stands in column {row.width}, which has no name. "
            "Name that column in the header, or remove the cell."
        )
        return row._replace(fault=fault)

    def _header_of(self, sheet: "CalamineSheet") -> list[str]:
        """The first row that is wider than a title."""
        return next((row.filled for row in self._rows_of(sheet) if len(row.filled) > 1), [])

    def _rows_of(self, sheet: "CalamineSheet") -> Iterator[Row]:
        with _reading(self.name):
            for line, values in enumerate(sheet.iter_rows(), 1):
                if values.count("") < len(values) and any(cells := list(map(_as_text, values))):
                    yield Row(line, cells)
