"""Keeps an xlsx, xlsb or ods file from taking more memory than its table needs.

The library that reads it makes every cell between the first and the last that hold anything,
and a copy of a shared text for each cell that has it.
"""

import io
import re
import zipfile
from typing import NamedTuple

from assocmeasures.base.errors import InputError
from assocmeasures.files.packing import allowed_size, too_large

MOST_EMPTY_CELLS = 20_000_000
"""In a sheet that is nearly all empty. Each takes 32 bytes."""
EMPTY_TO_FILLED = 10
"""A sheet is nearly all empty with more than so many empty cells for each filled one."""

# The address of a cell that is not written as <c/>, which is an empty one.
_COLUMN = re.compile(rb""" r=["']([A-Z]{1,3})\d+["'][^<>]*+(?<!/)>""")
_ROW = re.compile(rb""" r=["'][A-Z]{1,3}(\d{1,10})["'][^<>]*+(?<!/)>""")
_CELL = re.compile(rb"<((?:\w+:)?c)(\s[^<>]*+)(?<!/)>(.*?)</\1>", re.DOTALL)
_IS_SHARED = rb"""t=["']s["']"""
_SHARED_NUMBER = re.compile(_IS_SHARED + rb"[^<>]*>\s*<(?:\w+:)?v>(\d{1,10})<")
_SHARED_START = re.compile(rb"<(?:\w+:)?si\s*/?>")
_UNSEEN = re.compile(rb"<[^<>]*>|&#(?:9|10|13|32|160|x[9AD]|x20|xA0);|_x000[9AD]_|\xc2\xa0")

_ODS_SHEET = re.compile(rb"(?=<table:table\s)")
_ODS_ROW = re.compile(
    rb"<table:table-row\b([^<>]*+)(?:(?<=/)>|>(.*?)</table:table-row>)", re.DOTALL
)
_ODS_CELL = re.compile(
    rb"<(table:(?:covered-)?table-cell)\b([^<>]*+)(?:(?<=/)>|>(.*?)</\1>)", re.DOTALL
)
_REPEATED = re.compile(rb""" table:number-(?:rows|columns)-repeated=["'](\d{1,10})["']""")
_BYTES_A_CELL = 32
_XLSB_ROW, _XLSB_FILLED_CELLS = 0, range(2, 12)
"""Kinds of record. Each starts with the number of its row or column."""


class _Extent(NamedTuple):
    filled: int
    height: int
    width: int

    @classmethod
    def of(cls, sheet: bytes) -> "_Extent":
        columns = _COLUMN.findall(sheet)
        last = max(set(columns), key=lambda letters: (len(letters), letters), default=b"")
        width = sum((letter - ord("@")) * 26**place for place, letter in enumerate(last[::-1]))
        height = max(map(int, _ROW.findall(sheet)), default=0)
        return cls(len(columns), height, width)

    @classmethod
    def of_ods(cls, sheet: bytes) -> "_Extent":
        """There, a row or a cell says how often it is repeated."""
        filled = height = width = rows = 0
        for of_row, cells in _ODS_ROW.findall(sheet):
            rows, columns = rows + (times := _repeats(of_row)), 0
            for _, of_cell, content in _ODS_CELL.findall(cells):
                columns += (own := _repeats(of_cell))
                if content or b"value-type" in of_cell:
                    filled, height, width = filled + times * own, rows, max(width, columns)
        return cls(filled, height, width)

    @classmethod
    def of_xlsb(cls, sheet: bytes) -> "_Extent":
        filled = height = width = row = at = 0
        while at < len(sheet):
            kind, at = _varint(sheet, at)
            size, at = _varint(sheet, at)
            number, at = 1 + int.from_bytes(sheet[at : at + 4], "little"), at + size
            if kind == _XLSB_ROW:
                row = number
            elif kind in _XLSB_FILLED_CELLS:
                filled, height, width = filled + 1, max(height, row), max(width, number)
        return cls(filled, height, width)

    def check(self, name: str) -> None:
        if self.is_nearly_empty and self.empty > MOST_EMPTY_CELLS:
            from xlsxwriter.utility import xl_col_to_name

            raise InputError(
                f"A sheet of {name} reaches to row {self.height:,} and column "
                f"{xl_col_to_name(self.width - 1)}, with more than {MOST_EMPTY_CELLS:,} empty "
                "cells. Delete what stands far from the table, or copy the table to a new workbook."
            )

    @property
    def empty(self) -> int:
        return self.height * self.width - self.filled

    @property
    def is_nearly_empty(self) -> bool:
        return self.empty > EMPTY_TO_FILLED * self.filled


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number of up to 4 bytes of 7 bits, and where it stops."""
    value = 0
    for shift in range(0, 28, 7):
        value, at = value | (data[at] & 0x7F) << shift, at + 1
        if data[at - 1] < 0x80:
            break
    return value, at


def _repeats(attributes: bytes) -> int:
    return int(found[1]) if (found := _REPEATED.search(attributes)) else 1


def _is_blank(xml: bytes) -> bool:
    return not _UNSEEN.sub(b"", xml).strip()


def _without_blanks(sheet: bytes, shared: list[bytes]) -> bytes:
    blanks = {number for number, text in enumerate(shared) if _is_blank(text)}

    def emptied(cell: re.Match[bytes]) -> bytes:
        number = _SHARED_NUMBER.search(cell[0])
        is_blank = int(number[1]) in blanks if number else _is_blank(cell[3])
        return b"<%b%b/>" % (cell[1], cell[2]) if is_blank else cell[0]

    return _CELL.sub(emptied, sheet)


def _size_of_texts(sheet: bytes, shared: list[bytes]) -> int:
    numbers = map(int, _SHARED_NUMBER.findall(sheet))
    return sum(len(shared[number]) for number in numbers if number < len(shared))


def trimmed(name: str, data: bytes) -> bytes:
    """The workbook, without the cells that hold only spaces if they stretch a sheet."""
    parts = _unzipped(data)
    texts = b"".join(xml for part, xml in parts.items() if part.lower().endswith("strings.xml"))
    shared = _SHARED_START.split(texts)[1:]
    longest, room, is_changed = max(map(len, shared), default=0), allowed_size(len(data)), False
    for part, sheet in parts.items():
        if re.fullmatch(r"(?i)xl/worksheets/(?!binaryIndex)[^/]+\.bin", part):
            _Extent.of_xlsb(sheet).check(name)
        if not re.fullmatch(r"(?i)xl/worksheets/[^/]+\.xml", part):
            continue
        extent = _Extent.of(sheet)
        if extent.filled * longest > room and _size_of_texts(sheet, shared) > room:
            raise too_large(name, "save it as CSV first")
        if extent.is_nearly_empty:
            parts[part], is_changed = _without_blanks(sheet, shared), True
            extent = _Extent.of(parts[part])
        extent.check(name)
    return _zipped(parts) if is_changed else data


def _ods_cell_if_filled(cell: re.Match[bytes]) -> bytes:
    is_text = b'value-type="string"' in cell[2] and b"string-value" not in cell[2]
    if not is_text or not _is_blank(cell[3] or b""):
        return cell[0]
    return b'<%b table:number-columns-repeated="%d"/>' % (cell[1], _repeats(cell[2]))


def trimmed_ods(name: str, data: bytes) -> bytes:
    """As `trimmed`."""
    parts = _unzipped(data)
    sheets, is_changed = _ODS_SHEET.split(parts.get("content.xml", b"")), False
    for number, sheet in enumerate(sheets):
        if (extent := _Extent.of_ods(sheet)).is_nearly_empty:
            sheets[number], is_changed = _ODS_CELL.sub(_ods_cell_if_filled, sheet), True
            extent = _Extent.of_ods(sheets[number])
        if extent.filled * _BYTES_A_CELL > allowed_size(len(data)):
            raise too_large(name, "save it as CSV first")
        extent.check(name)
    return _zipped(parts | {"content.xml": b"".join(sheets)}) if is_changed else data


def _unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {member: archive.read(member) for member in archive.namelist()}


def _zipped(parts: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for part, content in parts.items():
            archive.writestr(part, content)
    return file.getvalue()
