"""Opens a table of texts or of metadata, and knows one that was given as prose."""

import re
from dataclasses import replace
from itertools import chain, islice, pairwise

from assocmeasures.base.errors import InputError
from assocmeasures.files.sources import Source
from assocmeasures.tables.opening.batches import Row, Table
from assocmeasures.tables.opening.delimited import Delimited
from assocmeasures.tables.opening.dialects import QUOTED_NAMES, dialect_of_texts
from assocmeasures.tables.opening.grid import TITLE_ROWS, GridTable
from assocmeasures.tables.opening.headers import has_row_names
from assocmeasures.tables.opening.opener import open_table

_CHECKED_BYTES = 1 << 27
"""A file of this size is checked for its encoding in about a second."""
_ENDINGS = (".csv", ".tsv", ".jsonl", ".ndjson", ".jl", ".json", ".parquet", ".xlsx")
_HEADER = re.compile(r'"?[\w .-]{0,30}+"?([\t,;|](?! )"?[\w .-]{1,30}+"?)+\r?')
_TEXT_NAME = re.compile(
    r'(?i)(^|[\t,;|"_])(text|body|content|sentence|utterance|tweet|review|comment)($|[\t,;|"\r])'
)
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')


def _header_among(name: str, rows: list[Row], column: str) -> Row:
    """The row that names `column`, or else the first with several cells."""
    rows = [Row(row.line, [cell.strip() for cell in row.cells]) for row in rows if row.filled]
    if not rows:
        raise InputError(f"{name} is empty: give a table with a header and rows.")
    naming = (row for row in rows if column.lower() in map(str.lower, row.filled))
    return next(chain(naming, (row for row in rows if len(row.filled) > 1), rows))


def _is_valid(table: Table) -> bool:
    return not any(batch.invalid for batch in table.batches([]))


def _delimited_table(grid: Delimited, column: str) -> Table:
    source, encoding = grid.source, grid.encoding
    with source.text(encoding) as file:  # No header is longer than this limit.
        lines = [file.readline(1 << 16) for _ in range(TITLE_ROWS + 1)]
    if "\0" in lines[0] and (fault := source.not_text(encoding)):
        raise fault
    dialects = [dialect_of_texts(*pair, source.suffix) for pair in pairwise(lines)]
    rows = [
        Row(number, dialect.cells(line))
        for number, (line, dialect) in enumerate(zip(lines, dialects, strict=False), 1)
        if not line.lower().startswith("sep=")
    ]
    header = _header_among(source.name, rows, column)
    dialect, may_be_r = dialects[header.line - 1], lines[header.line - 1].startswith('"')
    as_r_writes = Delimited(source, encoding, replace(dialect, backslashes=may_be_r))
    below = list(islice(as_r_writes.rows(header.line + 1), TITLE_ROWS))
    names = header.cells
    if has_row_names(as_r_writes, header, below) and (may_be_r or dialect.separator == "\t"):
        dialect, names = as_r_writes.dialect, ["", *names]
    elif dialect.separator == " ":
        dialect = as_r_writes.dialect

    def table(quoted: bool) -> Table:
        own = replace(dialect, quoted=quoted, is_one_column=len(names) == 1)
        least = Row(header.line, names).width
        return GridTable(Delimited(source, encoding, own), header.line + 1, names, least)

    # In a TSV, a quote is part of the text unless the rows make no sense that way.
    return table(dialect.quoted or (not _is_valid(table(False)) and _is_valid(table(True))))


def open_text_table(
    given: object, encoding: str, column: str | None, name: str = "the table"
) -> Table:
    """`column`, if known, tells the header from a title. `name` is for a table in memory."""
    opened = open_table(given, encoding, name, texts=column or "")
    if isinstance(opened, Table):
        return opened
    if isinstance(opened, Delimited):
        return _delimited_table(opened, column or "")
    header = _header_among(opened.name, opened.start[:TITLE_ROWS], column or "")
    return GridTable(opened, header.line + 1, header.cells[: header.width], header.width)


def is_named_as_table(source: Source) -> bool:
    return source.suffix in _ENDINGS


def _heads_texts(line: str, rest: str) -> bool:
    """Whether it is a header such as id,date,text, in a pipe or a spreadsheet's .txt file."""
    found = _HEADER.fullmatch(line)
    return bool(found and _TEXT_NAME.search(line) and found[1][0] in rest.partition("\n")[0])


def refuse_table(source: Source, encoding: str, sample: str) -> None:
    """Read as prose, a table's header, ids and dates would count as words."""
    first, _, rest = sample.lstrip().partition("\n")
    is_json = _JSON_START.match(sample) or (is_named_as_table(source) and _JSON_START.match(rest))
    if not (is_json or is_named_as_table(source) or _heads_texts(first, rest)):
        return
    has_cells = any(separator in first for separator in ",\t;|")
    if not (is_json or has_cells or first.startswith(("{", "[")) or QUOTED_NAMES.fullmatch(first)):
        return
    if source.size() < _CHECKED_BYTES and (fault := source.not_text(encoding)):
        raise fault  # A frequency list with such a fault was not known for one.
    is_header = len(first) < 1000 and first[0] not in "{[" and "\r" not in first.strip()
    cause = (
        "has a header and no rows: give a table that has some"
        if is_header and not rest.strip()
        else "is a table: name its column of texts with --text-column"
    )
    raise InputError(f"{source.name} {cause}, or read all of it as text with --input-format text.")
