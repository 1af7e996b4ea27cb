"""Reads JSON Lines, and JSON that holds a list of rows or an object of columns."""

import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice, zip_longest
from typing import Any

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Ints
from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import counted, warn
from assocmeasures.base.threads import ahead_in_threads
from assocmeasures.files.sources import Source
from assocmeasures.tables.opening.batches import (
    BATCH_ROWS,
    Batch,
    Row,
    Table,
    batch_of,
    stored_columns,
)
from assocmeasures.tables.opening.json_lines import regular_lines
from assocmeasures.tables.opening.nesting import Path, is_single, paths_in_value, value_at

Item = tuple[int, Any]
"""A row's number, and its object or else the `Row` that tells its fault."""

_NESTED = re.compile(r'\{\s*"[^"]*"\s*:\s*[\[{]')
_PART_CHARACTERS = 1 << 21
_NAMING_ROWS = 10_000
"""A file that is streamed has the keys of so many rows, which take a moment to read."""


def _parsed(text: str, line: int) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        line, cause = line + getattr(error, "lineno", 1) - 1, getattr(error, "msg", "too large")
        return Row(line, [], f"this is no JSON object ({cause}). Put a whole one on each line.")


def _rows_in(whole: Any, column: str | None) -> list[Any]:
    """From a list of rows, or from one object of columns or of rows, as pandas writes it."""
    if not isinstance(whole, dict):
        return whole if isinstance(whole, list) else [whole]
    parts = list(whole.values())
    if all(isinstance(part, list) for part in parts):
        return [dict(zip(whole, cells, strict=True)) for cells in zip_longest(*parts)]
    if not all(isinstance(part, dict) for part in parts):
        return [whole]
    key = (column or "").partition(".")[0]
    if any(name not in whole and name in parts[0] for name in (column, key)) or all(
        map(str.isdecimal, whole)
    ):
        return parts
    keys = dict.fromkeys(chain.from_iterable(parts))
    return [{name: cells.get(key) for name, cells in whole.items()} for key in keys]


def _keys(items: Iterable[Item]) -> list[str]:
    """In the order of the file, which tells a pair's first item."""
    return list(dict.fromkeys(key for _, item in items if isinstance(item, dict) for key in item))


def _with_infinities(values: list[Any]) -> list[Any]:
    """Among numbers, the strings "inf" and "-inf" are how our results write them."""
    if {value for value in values if isinstance(value, str)} <= {"inf", "-inf"}:
        return [float(value) if isinstance(value, str) else value for value in values]
    return values


def _items_of(lines: Iterable[str], first: int) -> Iterator[Item]:
    stripped = enumerate(map(str.strip, lines), first)
    return ((number, _parsed(line, number)) for number, line in stripped if line)


def _objects(items: Iterable[Item]) -> tuple[list[dict[str, Any]], Ints]:
    """The valid rows, and their numbers."""
    rows = {number: item for number, item in items if isinstance(item, dict)}
    return list(rows.values()), np.array(list(rows), np.int64)


def _invalid(items: list[Item]) -> list[Row]:
    return [
        item if isinstance(item, Row) else Row(number, [], "this is no JSON object. Remove it.")
        for number, item in items
        if not isinstance(item, dict)
    ]


class JsonTable(Table):
    """`column` is the key of the texts, if it has some."""

    how = "JSON"

    def __init__(self, source: Source, encoding: str, column: str | None) -> None:
        self.name, self._source, self._encoding = source.name, source, encoding
        self._column = column
        with source.text(encoding) as file:
            lines = filter(None, map(str.strip, file))
            first, second = next(lines, ""), next(lines, "")
        is_named_so = source.suffix in (".jsonl", ".ndjson", ".jl")
        is_row = first.endswith("}") and (second or is_named_so or not _NESTED.match(first))
        has_lines = first.startswith("{") and (is_row or second.startswith("{"))
        self.unit = "line" if has_lines else "row"

    def items(self) -> Iterator[Item]:
        with self._source.text(self._encoding) as file:
            if self.unit == "line":
                yield from _items_of(file, 1)
                return
            # jq writes one indented object after another.
            text, joints = re.subn(r"\n\}(?=\s*\{)", "\n},", file.read())
        if isinstance(whole := _parsed(f"[{text}]" if joints else text, 1), Row):
            raise InputError(f"{self.name}, line {whole.line}: {whole.fault}")
        yield from enumerate(_rows_in(whole, self._column), 1)

    @cached_property
    def columns(self) -> list[str]:
        start = list(islice(self.items(), _NAMING_ROWS))
        if keys := _keys(start):
            return keys
        for row in _invalid(start):
            raise InputError(f"{self.place(row.line)}: {row.fault}")
        raise InputError(f"{self.name} has no rows: give a table that has some.")

    def _inner_paths(self) -> Iterator[Path]:
        for row in _objects(islice(self.items(), _NAMING_ROWS))[0]:
            yield from paths_in_value(row, ())

    def _single_names(self) -> Iterator[str]:
        rows, _ = _objects(islice(self.items(), BATCH_ROWS))
        is_flat = all(is_single(row.values(), ()) for row in rows)
        names = self.columns if is_flat else self.names
        return (name for name in names if is_flat or is_single(rows, self.path(name)))

    def whole(self) -> Batch:
        items = list(self.items())
        rows, numbers = _objects(items)
        values = {key: _with_infinities([row.get(key) for row in rows]) for key in _keys(items)}
        return batch_of(values, numbers, _invalid(items))

    def stored(self) -> Batch:
        items = list(self.items())
        rows, numbers = _objects(items)
        self._with_key(items, self.named(self._column or "", "--text-column"))
        values = {key: [row.get(key) for row in rows] for key in _keys(items)}
        return Batch(pa.table(stored_columns(values)), numbers, _invalid(items))

    def _list_batches(self, column: str) -> Iterator[Batch]:
        return self.batches([column], as_lists=True)

    def batches(self, columns: Sequence[str], as_lists: bool = False) -> Iterator[Batch]:
        paths = {name: self.path(name) for name in columns}
        text = next((own for own in columns if own.lower() == (self._column or "").lower()), None)
        lacking: list[int] = []
        for part in self._parts(paths, text):
            if isinstance(part, Batch):
                yield part
                continue
            lacking += self._with_key(part, text) if text else []
            rows, numbers = _objects(part)
            values = {name: [value_at(row, path) for row in rows] for name, path in paths.items()}
            yield batch_of(values, numbers, _invalid(part), as_lists=as_lists)
        if lacking:
            warn(
                f"{self.name} has {counted(len(lacking), 'row')} without the key {text!r}, first "
                f"in {self.unit} {lacking[0]}. Such a row counts as having no text. If its text is "
                "under another key, rename that key."
            )

    def _parts(self, paths: dict[str, Path], text: str | None) -> Iterator[Batch | list[Item]]:
        """A batch where Arrow can read the lines, which is far quicker, and else their items."""
        if self.unit != "line":
            items = self.items()
            yield from iter(lambda: list(islice(items, BATCH_ROWS)), [])
            return
        first = 1
        with self._source.text(self._encoding) as file:
            parts = iter(lambda: file.read(_PART_CHARACTERS) + file.readline(), "")
            read = ahead_in_threads(lambda part: (part, regular_lines(part, paths, text)), parts)
            for part, cells in read:
                if cells is not None:
                    yield Batch(cells, first + np.arange(len(cells)))
                    first += len(cells)
                else:
                    lines = list(io.StringIO(part, newline=""))
                    yield list(_items_of(lines, first))
                    first += len(lines)

    def _with_key(self, items: list[Item], text: str) -> list[int]:
        """The key of the texts may vary in its letter case. Gives the rows that lack it."""
        key, *inner = self.path(text)
        lacking = []
        for number, item in items:
            if isinstance(item, dict) and key not in item:
                if alike := [own for own in item if own.lower() == key.lower()]:
                    item[key] = item.pop(alike[0])
                else:
                    lacking.append(number)
            elif inner and isinstance(item, dict) and value_at(item[key], tuple(inner)) is None:
                lacking.append(number)
        return lacking
