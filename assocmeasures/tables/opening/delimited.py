"""Reads a TSV or CSV file as cells of text, and finds the line that a row came from."""

import csv
import io
import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from assocmeasures.base.arrays import to_numpy
from assocmeasures.base.errors import InputError
from assocmeasures.files.sources import Source, is_utf8
from assocmeasures.tables.opening.count_table import CountTable
from assocmeasures.tables.opening.grid import START_ROWS, Body, Grid, Row
from assocmeasures.tables.results.escapes import CSV_FORMULA, unguarded, unquoted

_SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
_DECIMAL_MARKS = {",": ".", ";": ","}
_START_CHARACTERS = 1 << 17
_DECLARED = re.compile(r'"?sep=([\t;,| ])"?[\t;,|]*\r?\n?', re.IGNORECASE)
# The apostrophe that keeps a spreadsheet from taking a CSV label for a formula.
_ESCAPED = rf"^'('*{CSV_FORMULA})"
# In a quoted cell, as the word in a row of `uniq -c`, or in a number that stands between spaces.
_NOT_SEPARATING = re.compile(
    r'"[^"\t]+"|^ *\d+ [,;|]\s*$|^[,;|] \d+\s*$|(?<=[^,] )\d+(,\d+)+(?!\S)|(?<!\S)\d+(,\d+)+ '
)


def _first_lines(source: Source, encoding: str) -> list[str]:
    with source.text(encoding) as file:
        text = file.read(_START_CHARACTERS)
    if "\0" in text and (fault := source.not_text(encoding)):
        raise fault
    lines = io.StringIO(text, newline="").readlines()
    is_cut = len(text) == _START_CHARACTERS and len(lines) > 1
    return lines[: min(START_ROWS, len(lines) - is_cut)]


def _separator(lines: list[str]) -> str:
    """The one that most lines have. The later lines count double, as titles come first."""
    lines = [_NOT_SEPARATING.sub("x", line) for line in lines]
    lines = [re.sub(r"\d,\d", "", line) if re.search("[\t;]", line) else line for line in lines]
    lines += lines[len(lines) // 2 :]
    votes = {mark: sum(mark in line for line in lines) for mark in "\t;,|"}
    best = max(votes, key=votes.__getitem__)
    return best if 2 * votes[best] >= len(lines) else " "


def _is_quoted(lines: list[str], separator: str) -> bool:
    """Between tabs or spaces a bare quote may be a word, so the first row decides."""
    if separator not in "\t ":
        return True
    first = next((line for line in lines if separator in line.strip(" \r\n").rstrip()), "")
    if separator == " " and 2 * sum('"' in line for line in lines) <= len(lines):
        return False
    return bool(re.search(rf'(^|{separator}) *"[^"\t]+" *({separator}|\r?$)', first))


class Delimited(Grid):
    def __init__(self, source: Source, encoding: str) -> None:
        self.source, self.encoding, self.name = source, encoding, source.name
        lines = dict(enumerate(_first_lines(source, encoding), 1))
        if declared := _DECLARED.fullmatch(lines.get(1, "")):  # Excel's own first line.
            del lines[1]
        self.is_declared = bool(declared)
        filled = [line for line in lines.values() if line.strip()]
        sample = ([line for line in filled if not line.lstrip().startswith("#")] or filled)[:200]
        self.separator = declared[1] if declared else _separator(sample)
        self.quoted = _is_quoted(sample, self.separator)
        self.is_spaced = self.separator == " " and not self.quoted
        self.how = f"separated by {_SEPARATORS[self.separator]}"
        self.decimal = _DECIMAL_MARKS.get(self.separator, "")
        # A line at a time, so that a stray quote in a title swallows nothing.
        limit = csv.field_size_limit()
        rows = (Row(n, self._tidy(next(self._reader([t[:limit]])))) for n, t in lines.items())
        self.start = [row for row in rows if any(row.cells)]

    def rows(self, first_line: int) -> Iterator[Row]:
        with self.source.text(self.encoding) as file:
            reader = self._reader(islice(file, first_line - 1, None))
            line = first_line
            try:
                for cells in reader:
                    following = first_line + reader.line_num
                    runs_on = following > line + 1
                    if runs_on and any(re.search(self._swallowed, cell) for cell in cells):
                        raise self._open_quote(line)
                    if any(tidy := self._tidy(cells)):
                        yield Row(line, tidy)
                    line = following
            except csv.Error:
                raise self._open_quote(line) from None

    def body(self, first_line: int, least: int, width: int) -> Body:
        columns = None if self.separator == " " else self._regular_columns(first_line, width)
        if columns is None:
            return super().body(first_line, least, width)
        lines = array("q")

        def line_of(row: int) -> int:
            """Slow, and only for messages."""
            if row >= len(lines):
                lines[:] = array("q", (r.line for r in islice(self.rows(first_line), row + 1)))
            return lines[min(row, len(lines) - 1)]

        return Body(columns, line_of, [])

    def table(self, body: Body, names: Sequence[str], skip_invalid: bool) -> CountTable:
        """Only all its cells together show whether a TSV file escapes them."""
        if self.separator == "\t":
            cells = [pa.array(names, pa.string()), *body.columns]
            if (plain := cells if self.quoted else unquoted(cells)) is not None:
                header, *columns = unguarded(plain)
                names, body = header.to_pylist(), replace(body, columns=columns)
        return super().table(body, names, skip_invalid)

    def _regular_columns(self, first_line: int, width: int) -> list[pa.ChunkedArray] | None:
        """Arrow's quick reading, which serves where every row has the same cells."""
        first = next((row for row in self.start if row.line >= first_line), None)
        keys = [str(i) for i in range(max(width, len(first.cells) if first else 0))]
        encoding = "utf8" if is_utf8(self.encoding) else self.encoding
        try:
            with (
                self.source.binary() if self.source.packing else pa.OSFile(self.source.path) as file
            ):
                table = arrow_csv.read_csv(
                    file,
                    arrow_csv.ReadOptions(
                        skip_rows=first_line - 1, column_names=keys, encoding=encoding
                    ),
                    arrow_csv.ParseOptions(
                        delimiter=self.separator,
                        quote_char=self.quoted and '"',
                        newlines_in_values=self.quoted,
                        invalid_row_handler=self._skip_if_blank,
                    ),
                    # As text, so that `null`, `NA` and `007` stay words.
                    arrow_csv.ConvertOptions(column_types=dict.fromkeys(keys, pa.string())),
                )
        except (pa.ArrowInvalid, UnicodeError):
            return None
        if self.quoted and any(map(self._is_misread, table.columns)):
            return None
        columns = [self._unescaped(pc.utf8_trim_whitespace(column)) for column in table.columns]
        filled = [to_numpy(pc.binary_length(column)) > 0 for column in columns]
        if any(cells.any() for cells in filled[width:]):
            return None
        rows = np.logical_or.reduce(filled)
        return columns[:width] if rows.all() else [c.filter(rows) for c in columns[:width]]

    def _reader(self, lines: Iterable[str]) -> Any:
        quoting: Any = csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE
        return csv.reader(lines, delimiter=self.separator, quoting=quoting, skipinitialspace=True)

    def _skip_if_blank(self, row: arrow_csv.InvalidRow) -> str:
        return "error" if row.text.replace(self.separator, "").strip() else "skip"

    @property
    def _swallowed(self) -> str:
        """The pattern of a cell that holds further rows."""
        return rf"[\r\n].*[{self.separator}]"

    def _is_misread(self, column: pa.ChunkedArray) -> bool:
        """Arrow neither minds an open quote, nor sees a quote that follows a space."""
        return bool(pc.any(pc.match_substring_regex(column, f'{self._swallowed}|^ +"')).as_py())

    def _tidy(self, cells: list[str]) -> list[str]:
        cells = [cell.strip() for cell in cells]
        if self.separator in "\t ":
            return cells
        return [re.sub(_ESCAPED, r"\1", cell) if cell[:1] == "'" else cell for cell in cells]

    def _unescaped(self, column: pa.ChunkedArray) -> pa.ChunkedArray:
        if self.separator == "\t" or not pc.any(pc.starts_with(column, "'")).as_py():
            return column
        return pc.replace_substring_regex(column, _ESCAPED, r"\1")

    def _open_quote(self, line: int) -> InputError:
        return InputError(
            f"{self.name}, line {line}: a cell runs on over other rows. Close its quote, "
            'and write a " that is part of a label as """".'
        )
