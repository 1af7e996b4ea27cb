"""Reads the tables whose columns have names and types: Parquet, JSON, and those in memory."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import compress
from typing import Any

import pyarrow as pa

from assocmeasures.base.errors import InputError, UsageError
from assocmeasures.base.threads import in_threads
from assocmeasures.files.sources import Source
from assocmeasures.tables.opening.count_table import CountTable
from assocmeasures.text.vocabulary import is_long, numbered

_JSON_START = re.compile(rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"')
_JSON_COUNTS = re.compile(r'\s*\{(\s*"([^"\\]|\\.)*"\s*:\s*\d+\s*,)+\s*(?P<rest>.*)', re.DOTALL)
_FIRST_ROWS = 200
_FIRST_CHARACTERS = 1 << 16


def typed_format(source: Source) -> str | None:
    """The format that a file's first bytes give away."""
    start = source.start(256)
    return "Parquet" if start.startswith(b"PAR1") else "JSON" if _JSON_START.match(start) else None


@contextmanager
def open_parquet(source: Source) -> Iterator[Any]:
    from pyarrow.parquet import ParquetFile

    source = source.unpacked()
    try:
        with ParquetFile(source.path, pre_buffer=False) as parquet:
            yield parquet
    except (pa.ArrowException, OSError, ValueError) as error:
        raise InputError(
            f"{source.name} is a damaged Parquet file ({error}): copy it again."
        ) from None


@contextmanager
def _as_json(name: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, OverflowError, RecursionError, pa.ArrowException) as error:
        raise InputError(
            f"Cannot read {name} as JSON ({error}): "
            "give it one object a row, and each column one type."
        ) from None


def _read_parquet(source: Source) -> CountTable:
    """A long table's text is numbered as it is read, and so is never held whole."""

    def read(field: pa.Field) -> tuple[pa.Array | pa.ChunkedArray, bool]:
        with open_parquet(source) as own:
            if field.type in (pa.string(), pa.large_string()):
                batches = own.iter_batches(columns=[field.name], use_threads=False)
                if (column := numbered((batch[0] for batch in batches), rows)) is not None:
                    return column, True
            return own.read([field.name], use_threads=False)[0], False

    source = source.unpacked()
    with open_parquet(source) as parquet:
        schema, rows = parquet.schema_arrow, parquet.metadata.num_rows
        if not is_long(rows) or len(set(schema.names)) < len(parquet.schema):  # Or it is nested.
            return CountTable(source.name, parquet.read())
    columns, are_numbered = zip(*in_threads(read, schema, None), strict=True)
    table = pa.table(list(columns), schema.names, metadata=schema.metadata)
    return CountTable(source.name, table, numbered=tuple(compress(schema.names, are_numbered)))


def _json_column(values: list[Any]) -> pa.Array:
    """Among numbers, the strings "inf" and "-inf" are how our results write infinities."""
    strings = {value for value in values if isinstance(value, str)}
    if strings and strings <= {"inf", "-inf"}:
        values = [float(value) if isinstance(value, str) else value for value in values]
    return pa.array(values)


def _json_table(rows: list[Any]) -> pa.Table:
    """With the columns in the order of the file, which tells a pair's first item."""
    if not all(isinstance(row, dict) for row in rows):
        raise ValueError("a row is no object")
    names = dict.fromkeys(name for row in rows for name in row)
    return pa.table({name: _json_column([row.get(name) for row in rows]) for name in names})


def _read_json(source: Source, encoding: str) -> CountTable:
    with source.text(encoding) as file:
        text = file.read().rstrip()
    if text.lstrip().startswith("{"):  # JSON Lines, made a list with its line numbers intact.
        text = "[" + re.sub(r"\}[ \t\r]*\n", "},\n", text) + "]"
    with _as_json(source.name):
        return CountTable(source.name, _json_table(json.loads(text)))


def first_rows(source: Source, kind: str, encoding: str) -> pa.Table:
    """The start of a file, however long the rest."""
    if kind == "Parquet":
        with open_parquet(source) as parquet:
            batch = next(parquet.iter_batches(_FIRST_ROWS), None)
        return _with_rows(source.name, pa.table({} if batch is None else batch))
    with source.text(encoding) as file:
        text = file.read(_FIRST_CHARACTERS)
    rows: list[object] = []
    stop = 0
    with _as_json(source.name):
        with suppress(ValueError):  # Where the text is cut off.
            while len(rows) < _FIRST_ROWS:
                row, stop = json.JSONDecoder().raw_decode(text, text.index("{", stop))
                rows.append(row)
        return _with_rows(source.name, _json_table(rows))


def is_json_mapping(source: Source, encoding: str) -> bool:
    """Whether a JSON file is one object, from words to counts."""
    with source.text(encoding) as file:
        found = _JSON_COUNTS.match(file.read(2000))
    # What is left is the last entry, or one that the start has cut off.
    return bool(found and re.fullmatch(r'("([^"\\]|\\.?)*("[\s:\d}]*)?)?', found["rest"]))


def json_mapping(source: Source, encoding: str) -> object:
    with source.text(encoding) as file:
        text = file.read()
    with _as_json(source.name):
        return json.loads(text)


def from_memory(table: object, name: str) -> pa.Table:
    if not hasattr(table, "columns"):
        raise UsageError(
            f"Give {name} as a path, or as an Arrow, pandas or Polars table. "
            "For a pandas Series, call reset_index first."
        )
    try:
        # Polars' own conversion avoids the view types, from which Arrow cannot take rows.
        return table.to_arrow() if hasattr(table, "to_arrow") else pa.table(table)
    except (pa.ArrowException, TypeError, ValueError) as error:
        raise InputError(f"Cannot read {name} ({error}): give each column one type.") from None


def _with_rows(name: str, table: pa.Table) -> pa.Table:
    if not len(table):
        raise InputError(f"{name} has a header and no rows: give a table that has some.")
    return table


def check_table(name: str, table: pa.Table) -> None:
    times = Counter(_with_rows(name, table).column_names)
    if repeated := [column for column in times if times[column] > 1]:
        raise InputError(
            f"{name} has more than one column named {repeated[0]!r}: give each a name of its own."
        )


def typed_table(given: object, encoding: str, name: str) -> tuple[CountTable, str]:
    """A table, and its format for the summary. `name` is for one that is in memory."""
    if isinstance(given, Source):
        how = str(typed_format(given))
        table = _read_parquet(given) if how == "Parquet" else _read_json(given, encoding)
    else:
        table, how = CountTable(name, from_memory(given, name)), "in memory"
    check_table(table.name, table.table)
    return table, how
