"""Opens a table of texts, whatever its format."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

import pyarrow as pa

from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import counted, warn
from assocmeasures.files.sources import Source
from assocmeasures.tables.opening.delimited_texts import QUOTED_NAMES, SEPARATORS, delimited_table
from assocmeasures.tables.opening.json_rows import JsonRows
from assocmeasures.tables.opening.text_rows import TITLE_LINES, Row, TextTable, header_among
from assocmeasures.tables.opening.typed_tables import from_memory, open_parquet, typed_format
from assocmeasures.tables.opening.workbooks import is_workbook, sheet_rows

_CHECKED_BYTES = 1 << 27
_ENDINGS = (".csv", ".tsv", ".jsonl", ".ndjson", ".jl", ".json", ".parquet", ".xlsx")
_HEADER = re.compile(r'"?[\w .-]{0,30}"?([\t,;|](?! )"?[\w .-]{1,30}"?)+\r?')
_TEXT_NAME = re.compile(
    r'(?i)(^|[\t,;|"_])(text|body|content|sentence|utterance|tweet|review|comment)($|[\t,;|"\r])'
)
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')


def _batch_rows(batches: Iterable[pa.RecordBatch], columns: list[str]) -> Iterator[Row]:
    cells = (zip(*(batch[name].to_pylist() for name in columns), strict=True) for batch in batches)
    return enumerate(chain.from_iterable(cells), 1)


def _pandas(frame: Any, name: str) -> TextTable:
    """Arrow would refuse an unused column of mixed types, and make a period a number."""
    columns = [(str(own), cells) for own, cells in frame.items()]
    for level, own in enumerate(frame.index.names):
        is_plain = own is None and frame.index.dtype.kind == "i"
        if not is_plain and own not in list(frame.columns):
            columns.append((str(own or "index"), frame.index.get_level_values(level)))

    def values(cells: Any) -> Iterator[object]:
        return (None if gap else cell for cell, gap in zip(cells, cells.isna(), strict=True))

    def read(wanted: list[str]) -> Iterator[Row]:
        return enumerate(zip(*(values(dict(columns)[own]) for own in wanted), strict=True), 1)

    return TextTable(name, [own for own, _ in columns], read, "row")


def table_in_memory(given: object, name: str) -> TextTable:
    if hasattr(given, "iloc") and hasattr(given, "columns"):
        return _pandas(given, name)
    table = from_memory(given, name)
    read = partial(_batch_rows, table.to_batches(4096))
    return TextTable(name, table.column_names, read, "row")


def _parquet(source: Source) -> TextTable:
    def read(columns: list[str]) -> Iterator[Row]:
        with open_parquet(source) as file:
            for field in map(file.schema_arrow.field, columns):
                if "pandas.period" in f"{field.type} {field.metadata}":
                    raise InputError(
                        f"{source.name} stores the periods of {field.name} as numbers: convert "
                        "that column with astype(str) before saving it."
                    )
            yield from _batch_rows(file.iter_batches(4096, columns=set(columns)), columns)

    with open_parquet(source) as file:
        return TextTable(source.name, file.schema_arrow.names, read, "row")


def _workbook(source: Source, column: str | None) -> TextTable:
    rows = list(sheet_rows(source))
    header, names = header_among(rows[:TITLE_LINES], column)

    def read(columns: list[str]) -> Iterator[Row]:
        places = list(map(names.index, columns))
        return ((number, [cells[i] for i in places]) for number, cells in rows if number > header)

    return TextTable(source.name, names, read, "row")


def _json(source: Source, encoding: str, column: str | None) -> TextTable:
    items = JsonRows(source, encoding, column)

    def read(columns: list[str]) -> Iterator[Row]:
        text = next((own for own in columns if column and own.lower() == column.lower()), None)
        lacking, first = 0, 0
        for number, item in items:
            if text and isinstance(item, dict) and text not in item:
                if alike := [key for key in item if str(key).lower() == text.lower()]:
                    item[text] = item[alike[0]]
                else:
                    lacking, first = lacking + 1, first or number
            yield number, list(map(item.get, columns)) if isinstance(item, dict) else item
        if lacking:
            warn(
                f"{source.name} has {counted(lacking, 'row')} without the key {text!r}, first in "
                f"{items.unit} {first}. Such a row has no text: rename its key if it should."
            )

    start = [item for _, item in islice(items, 10_000)]
    if not any(isinstance(item, dict) for item in start):
        raise next(
            (item for item in start if isinstance(item, InputError)),
            InputError(f"{source.name} has no rows: give a table that has some."),
        )
    names = dict.fromkeys(name for item in start if isinstance(item, dict) for name in item)
    return TextTable(source.name, list(names), read, items.unit)


def open_text_table(source: Source, encoding: str, column: str | None) -> TextTable:
    """`column`, if known, tells the header from a title."""
    if kind := typed_format(source):
        is_parquet = kind == "Parquet"
        return _parquet(source.unpacked()) if is_parquet else _json(source, encoding, column)
    if is_workbook(source):
        return _workbook(source, column)
    return delimited_table(source, encoding, column)


def is_named_as_table(source: Source) -> bool:
    return source.suffix in _ENDINGS


def _heads_texts(line: str, rest: str) -> bool:
    """Whether it is a header such as id,date,text, in a pipe or a spreadsheet's .txt file."""
    found = _TEXT_NAME.search(line[:1000]) and _HEADER.fullmatch(line)
    return bool(found and found[1][0] in rest.partition("\n")[0])


def refuse_table(source: Source, encoding: str, sample: str) -> None:
    """Read as prose, a table's header, ids and dates would count as words."""
    first, _, rest = sample.lstrip().partition("\n")
    is_json = _JSON_START.match(sample)
    if not (is_json or is_named_as_table(source) or _heads_texts(first, rest)):
        return
    has_cells = any(separator in first for separator in SEPARATORS)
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
