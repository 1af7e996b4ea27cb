"""Reads the rows of a table of texts in JSON or JSON Lines."""

import json
import re
from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import Any

from assocmeasures.base.errors import InputError
from assocmeasures.files.sources import Source

Item = dict[str, Any]

_NESTED = re.compile(r'\{\s*"[^"]*"\s*:\s*[\[{]')


def _parsed(name: str, text: str, line: int) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        line, cause = line + getattr(error, "lineno", 1) - 1, getattr(error, "msg", "too large")
        return InputError(
            f"{name}, line {line}: this is no JSON object ({cause}). "
            "Put one whole object on each line."
        )


def _rows_in(whole: Any, column: str | None) -> list[Any]:
    """From a list of rows, or from one object of columns or of rows, as pandas writes it."""
    if not isinstance(whole, dict):
        return whole if isinstance(whole, list) else [whole]
    parts = list(whole.values())
    if all(isinstance(part, list) for part in parts):
        return [dict(zip(whole, cells, strict=True)) for cells in zip_longest(*parts)]
    if not all(isinstance(part, dict) for part in parts):
        return [whole]
    if column not in whole and column in parts[0]:
        return parts
    keys = dict.fromkeys(chain.from_iterable(parts))
    return [{name: cells.get(key) for name, cells in whole.items()} for key in keys]


class JsonRows:
    """They are numbered by `unit`."""

    def __init__(self, source: Source, encoding: str, column: str | None) -> None:
        self._source, self._encoding, self._column = source, encoding, column
        with source.text(encoding) as file:
            lines = filter(None, map(str.strip, file))
            first, is_alone = next(lines, ""), next(lines, None) is None
        is_whole = first == "{" or first.startswith("[") or (is_alone and _NESTED.match(first))
        self.unit = "row" if is_whole else "line"

    def __iter__(self) -> Iterator[tuple[int, Item | InputError]]:
        for number, item in self._values():
            if not isinstance(item, dict | InputError):
                place = f"{self._source.name}, {self.unit} {number}"
                item = InputError(f"{place}: this is no JSON object. Remove it.")
            yield number, item

    def _values(self) -> Iterator[tuple[int, Any]]:
        name = self._source.name
        with self._source.text(self._encoding) as file:
            if self.unit == "line":
                lines = ((number, line.strip()) for number, line in enumerate(file, 1))
                yield from ((n, _parsed(name, line, n)) for n, line in lines if line)
            elif isinstance(whole := _parsed(name, file.read(), 1), InputError):
                raise whole
            else:
                yield from enumerate(_rows_in(whole, self._column), 1)
