"""Reads JSON Lines, and JSON that holds a list of rows or an object of columns."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice, zip_longest
from typing import Any

import numpy as np

from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import counted, warn
from assocmeasures.files.sources import Source
from assocmeasures.tables.opening.batches import BATCH_ROWS, Batch, Row, Table, batch_of

Item = tuple[int, Any]
"""A row's number, and its object or else the `Row` that tells its fault."""

_NESTED = re.compile(r'\{\s*"[^"]*"\s*:\s*[\[{]')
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
    if (column not in whole and column in parts[0]) or all(map(str.isdecimal, whole)):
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


def _batch(items: list[Item], columns: Sequence[str], has_scores: bool = False) -> Batch:
    rows = [item for _, item in items if isinstance(item, dict)]
    numbers = np.array([number for number, item in items if isinstance(item, dict)], np.int64)
    invalid = [
        item if isinstance(item, Row) else Row(number, [], "this is no JSON object. Remove it.")
        for number, item in items
        if not isinstance(item, dict)
    ]
    values = {name: [row.get(name) for row in rows] for name in columns}
    if has_scores:
        values = {name: _with_infinities(cells) for name, cells in values.items()}
    return batch_of(values, numbers, invalid)


class JsonTable(Table):
    """`column` is the key of the texts, if it has some. Arrow's reader would make dates of them."""

    how = "JSON"

    def __init__(self, source: Source, encoding: str, column: str | None) -> None:
        self.name, self._source, self._encoding = source.name, source, encoding
        self._column = column
        with source.text(encoding) as file:
            lines = filter(None, map(str.strip, file))
            first, second = next(lines, ""), next(lines, "")
        is_row = first.endswith("}") and (second or not _NESTED.match(first))
        has_lines = first.startswith("{") and (is_row or second.startswith("{"))
        self.unit = "line" if has_lines else "row"

    def items(self) -> Iterator[Item]:
        with self._source.text(self._encoding) as file:
            if self.unit == "line":
                lines = ((number, line.strip()) for number, line in enumerate(file, 1))
                yield from ((number, _parsed(line, number)) for number, line in lines if line)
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
        for row in _batch(start, []).invalid:
            raise InputError(f"{self.place(row.line)}: {row.fault}")
        raise InputError(f"{self.name} has no rows: give a table that has some.")

    def whole(self) -> Batch:
        items = list(self.items())
        return _batch(items, _keys(items), has_scores=True)

    def batches(self, columns: Sequence[str]) -> Iterator[Batch]:
        wanted = (self._column or "").lower()
        text = next((own for own in columns if own.lower() == wanted), None)
        items = self._with_key(text) if text else self.items()
        while some := list(islice(items, BATCH_ROWS)):
            yield _batch(some, columns)

    def _with_key(self, text: str) -> Iterator[Item]:
        """The key of the texts may vary in its letter case."""
        lacking, first = 0, 0
        for number, item in self.items():
            if isinstance(item, dict) and text not in item:
                if alike := [key for key in item if key.lower() == text.lower()]:
                    item[text] = item[alike[0]]
                else:
                    lacking, first = lacking + 1, first or number
            yield number, item
        if lacking:
            warn(
                f"{self.name} has {counted(lacking, 'row')} without the key {text!r}, first in "
                f"{self.unit} {first}. Such a row has no text: rename its key if it should."
            )
