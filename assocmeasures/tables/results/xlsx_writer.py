"""Writes a result as an Excel workbook."""

import io
import math
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from assocmeasures.base import temporary
from assocmeasures.base.errors import AssocError
from assocmeasures.base.messages import counted, warn
from assocmeasures.tables.results.record import ABOUT_TITLE
from assocmeasures.tables.results.writers import as_text, each_batch, is_number

MOST_ROWS, _MOST_COLUMNS, _MOST_CHARACTERS = 1_048_575, 16_384, 32_767

About = dict[str, list[tuple[str, str]]]
"""Names and their texts, under headings."""


def _values(column: pa.Array) -> list[Any]:
    return list((column if is_number(column.type) else as_text(column)).to_pylist())


def _write_string(sheet: Any, row: int, place: int, text: str) -> None:
    if text.startswith("<r>"):  # XlsxWriter would take it for rich text, and not escape it.
        sheet.write_rich_string(row, place, "<", "r", text[2:])
    elif text:
        sheet.write_string(row, place, text)


class _Sheet:
    def __init__(self, book: Workbook, table: pa.Table) -> None:
        self._sheet, self._row, self.cut_cells = book.add_worksheet("result"), 0, 0
        self._sheet.freeze_panes(1, 0)
        self._sheet.autofilter(0, 0, len(table), table.num_columns - 1)
        self._sheet.set_row(0, None, book.add_format({"bold": True}))
        for place, name in enumerate(table.column_names):
            sample = [] if is_number(table[place].type) else _values(table[place][:200])
            self._sheet.set_column(place, place, min(max(8, *map(len, [name, *sample])) + 4, 60))
            self._write_text(place, name)

    def add(self, batch: pa.RecordBatch) -> None:
        for values in zip(*map(_values, batch.columns), strict=True):
            self._row += 1
            for place, value in enumerate(values):
                if isinstance(value, str):
                    self._write_text(place, value)
                elif value is not None and math.isfinite(value):
                    self._sheet.write_number(self._row, place, value)
                elif value is not None and math.isinf(value):  # Excel has no such number.
                    self._write_text(place, str(value))

    def _write_text(self, place: int, text: str) -> None:
        if len(units := text.encode("utf-16-le")) > 2 * _MOST_CHARACTERS:  # As Excel counts them.
            text = units[: 2 * _MOST_CHARACTERS].decode("utf-16-le", "ignore")
            self.cut_cells += 1
        _write_string(self._sheet, self._row, place, text)


def _add_about(book: Workbook, about: About) -> None:
    sheet, bold = book.add_worksheet("about"), book.add_format({"bold": True})
    wrapped = book.add_format({"text_wrap": True, "valign": "top"})
    sheet.set_column(0, 0, 30, wrapped)
    sheet.set_column(1, 1, 110, wrapped)
    sheet.write_string(0, 0, ABOUT_TITLE, bold)
    row = 0
    for heading, entries in about.items():
        row += 2
        sheet.write_string(row, 0, heading, bold)
        for entry in entries:
            row += 1
            for place, text in enumerate(entry):
                _write_string(sheet, row, place, text[:_MOST_CHARACTERS])


def _workbook(table: pa.Table, folder: Path, about: About | None) -> io.BytesIO:
    book = Workbook(
        data := io.BytesIO(), {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
    )
    book.set_properties({"created": datetime(2000, 1, 1)})  # The same result, the same bytes.
    each_batch(table, (sheet := _Sheet(book, table)).add)
    if about:
        _add_about(book, about)
    try:
        book.close()
    except FileCreateError as error:
        raise error.args[0] from None
    if sheet.cut_cells:
        warn(
            f"Cut to Excel's limit of {_MOST_CHARACTERS:,} characters: "
            f"{counted(sheet.cut_cells, 'cell')}. Any other format keeps them whole."
        )
    return data


def why_too_large(table: pa.Table) -> str | None:
    """With the remedy. None if the table fits in a sheet."""
    for size, most, noun in (
        (len(table), MOST_ROWS, "rows under its header"),
        (table.num_columns, _MOST_COLUMNS, "columns"),
    ):
        if size > most:
            return (
                f"An Excel sheet holds {most:,} {noun}, and the result has {size:,}: "
                "cut it with --top or --min-freq, or write .csv or .parquet."
            )
    return None


def write_xlsx(table: pa.Table, file: BinaryIO, about: About | None = None) -> None:
    if reason := why_too_large(table):
        raise AssocError(reason)
    with temporary.folder_in(temporary.default_folder()) as folder:
        file.write(_workbook(table, folder, about).getbuffer())
