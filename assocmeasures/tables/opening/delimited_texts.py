"""Reads a table of texts in CSV or TSV, or as R writes it."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any

from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import counted
from assocmeasures.files.sources import Source
from assocmeasures.tables.opening.text_rows import TITLE_LINES, Row, TextTable, header_among

SEPARATORS = ",\t;|"
QUOTED_NAMES = re.compile(r'"[^"]*"( "[^"]*")+\s*')


def _delimited_rows(
    source: Source, encoding: str, skip: int, escaped: bool, **dialect: Any
) -> Iterator[tuple[int, list[str] | InputError]]:
    """With `escaped`, a backslash comes before a quote within a cell, as R writes it."""
    again: list[str] = []
    taken: list[str] = []

    def lines(rest: Iterator[str]) -> Iterator[str]:
        while line := again.pop() if again else next(rest, ""):
            taken.append(line)
            yield line.replace('\\"', '""') if escaped else line

    with source.text(encoding) as file:
        number, rest = skip + 1, islice(file, skip, None)
        while True:
            try:
                for cells in csv.reader(lines(rest), strict=True, **dialect):
                    if any(map(str.strip, cells)):
                        yield number, cells
                    number += len(taken)
                    taken.clear()
                return
            except csv.Error as error:
                fault = (
                    f"{source.name}, line {number}: the quotes of this row do not match ({error}). "
                    'Put a text that holds a " within quotes, and write each of its own as "".'
                )
            yield number, InputError(fault)
            again += taken[:0:-1]  # An open quote has swallowed the rows below it.
            number += 1
            taken.clear()


def _separator(line: str, suffix: str) -> str:
    if QUOTED_NAMES.fullmatch(line):  # As R's write.table has them.
        return " "
    return max(("\t" if suffix == ".tsv" else ",") + SEPARATORS, key=line.count)


def _has_row_names(lines: list[str], names: list[str], separator: str) -> bool:
    """R starts each row with its name, for which the header has no cell."""
    header, first = (*lines, "")[:2]
    is_quoted = header.startswith('"') and first.startswith('"')
    if not is_quoted and not (separator == "\t" and re.match(r"\d+\t", first)):
        return False
    quoting: Any = csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE
    text = (line.replace('\\"', '""') for line in lines[1:])
    rows = list(filter(None, csv.reader(text, delimiter=separator, quoting=quoting)))
    if lines[-1]:  # The last row may be cut off.
        rows = rows[:-1] or rows
    widths = {len(cells) for cells in rows}
    return widths == {len(names) + 1} and any(cells[-1] for cells in rows)


def delimited_table(source: Source, encoding: str, column: str | None) -> TextTable:
    with source.text(encoding) as file:
        lines = [file.readline(1 << 16).replace("\0", "") for _ in range(TITLE_LINES)]
    separators = [_separator(line, source.suffix) for line in lines]
    candidates = [
        (number, [cell.strip() for cell in cells])
        for number, (line, separator) in enumerate(zip(lines, separators, strict=True), 1)
        for cells in csv.reader([line], delimiter=separator, skipinitialspace=True)
        if any(map(str.strip, cells)) and not line.lower().startswith("sep=")
    ]
    if not candidates:
        raise InputError(f"{source.name} is empty: give a table with a header and rows.")
    header_line, names = header_among(candidates, column)
    line, separator = lines[header_line - 1], separators[header_line - 1]
    if len(names) == 1 and (named := re.match(r'"\d+"([ \t;])"', "".join(lines[header_line:]))):
        separator = named[1]
    csv.field_size_limit(2**31 - 1)
    row_names = _has_row_names(lines[header_line - 1 :], names, separator)
    escaped = line.startswith('"') and (row_names or separator == " ")

    def rows(quoted: bool, places: Sequence[int] = ()) -> Iterator[Row]:
        quoting = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
        dialect = {"delimiter": separator, "quoting": quoting, "skipinitialspace": True}
        for number, cells in _delimited_rows(source, encoding, header_line, escaped, **dialect):
            if isinstance(cells, InputError):
                yield number, cells
                continue
            del cells[:row_names]
            if len(names) == 1:  # Nothing else can be meant by a separator.
                cells = [f"{separator} ".join(cells)]
            if len(cells) < sum(map(bool, names)) or any(cells[len(names) :]):
                fault = (
                    f"{source.name}, line {number}: this row has {counted(len(cells), 'cell')}, "
                    f"but the header (line {header_line}) has {len(names)}. Give each row all "
                    "cells, and put a text that holds a separator or a line break within quotes."
                )
                yield number, InputError(fault)
            else:
                cells += [""] * (len(names) - len(cells))
                yield number, [cells[i] for i in places]

    @cache
    def is_quoted() -> bool:
        """In a TSV, a quote is part of the text unless the rows make no sense that way."""
        if separator != "\t" or line.startswith('"') or '\t"' in line:
            return True
        return _has_fault(rows(False)) and not _has_fault(rows(True))

    def read(columns: list[str]) -> Iterator[Row]:
        return rows(is_quoted(), list(map(names.index, columns)))

    return TextTable(source.name, names, read, spans_lines=True)


def _has_fault(rows: Iterator[Row]) -> bool:
    return any(isinstance(cells, InputError) for _, cells in rows)
