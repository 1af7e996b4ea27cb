"""Arrow's quick reading of JSON Lines, which serves where the lines are all of one shape."""

import json
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa

from assocmeasures.tables.opening.nesting import Path, array_at

_TYPED_BY = 20
"""The lines in which a value is looked for that shows a column's type."""


def _first(kinds: Iterable[pa.DataType | None]) -> pa.DataType | None:
    return next((kind for kind in kinds if kind is not None), None)


def _type_along(value: Any, keys: Path) -> pa.DataType | None:
    """With nothing in it but these keys. Left to itself, Arrow would make dates of texts."""
    if isinstance(value, list):
        inner = _first(_type_along(item, keys) for item in value)
        return None if inner is None else pa.list_(inner)
    if not keys:
        return {str: pa.string(), int: pa.int64(), bool: pa.bool_()}.get(type(value))
    inner = _type_along(value.get(keys[0]), keys[1:]) if isinstance(value, dict) else None
    return None if inner is None else pa.struct({keys[0]: inner})


def _column(data: bytes, start: list[Any], path: Path) -> pa.Array:
    from pyarrow import json as arrow_json

    kind = _first(_type_along(row, path) for row in start)
    if kind is None:
        raise ValueError("The type is not known.")
    rows = arrow_json.read_json(
        pa.BufferReader(data),
        arrow_json.ReadOptions(block_size=len(data) + 1, use_threads=False),
        arrow_json.ParseOptions(pa.schema(list(kind)), unexpected_field_behavior="ignore"),
    )
    rows.validate(full=True)  # It lets a lone surrogate through.
    return array_at(rows[0].combine_chunks(), path[1:])


def regular_lines(text: str, paths: dict[str, Path], required: str | None) -> pa.Table | None:
    """A row for each line, or None. No line lacks the key of the column `required`."""
    data = text.encode(errors="surrogatepass")
    octets = np.frombuffer(data, np.uint8)
    starts = np.r_[0, np.flatnonzero(octets[:-1] == ord("\n")) + 1]
    if not paths or (octets[starts] != ord("{")).any():
        return None
    lines = len(starts)
    try:
        bounds = np.r_[starts, len(data)][: _TYPED_BY + 1]
        start = [json.loads(data[a:b]) for a, b in pairwise(bounds)]
        cells = pa.table({name: _column(data, start, path) for name, path in paths.items()})
    except (pa.ArrowException, ValueError, RecursionError):
        return None
    has_gaps = required is not None and cells[required].null_count
    if has_gaps and text.count(f'"{required}"') != lines:
        return None
    return cells if len(cells) == lines else None
