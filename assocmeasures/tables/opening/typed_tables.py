"""Reads the tables whose columns have names and types: Arrow's, and those of pandas."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa

from assocmeasures.base.errors import InputError
from assocmeasures.tables.opening.batches import BATCH_ROWS, Batch, Table, batch_of, stored_columns
from assocmeasures.tables.opening.nesting import (
    Path,
    array_at,
    is_single,
    paths_in_array,
    paths_in_value,
    value_at,
)

_BYTES = (pa.binary(), pa.large_binary(), pa.binary_view())


def row_numbers(rows: int) -> Any:
    """In the smallest type, as a long table keeps them until it is scored."""
    return np.arange(1, rows + 1, dtype=np.min_scalar_type(rows + 1))


class ArrowTable(Table):
    """What can give Arrow's batches, again and again."""

    @property
    @abstractmethod
    def schema(self) -> pa.Schema: ...

    @abstractmethod
    def parts(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        """Of whole columns, whose names do not reach into cells."""

    @property
    def columns(self) -> list[str]:
        return list(self.schema.names)

    def _inner_paths(self) -> Iterator[Path]:
        nested = [field for field in self.schema if pa.types.is_nested(field.type)]
        start = next(self.parts([field.name for field in nested]), None) if nested else None
        for field in nested:
            cells = pa.array([], field.type) if start is None else start[field.name]
            yield from paths_in_array(cells, (field.name,))

    def _single_names(self) -> Iterator[str]:
        for name in self.names:
            key, *inner = self.path(name)
            empty = pa.nulls(0, self.schema.types[self.columns.index(key)])
            kind = array_at(empty, tuple(inner)).type
            if not (pa.types.is_nested(kind) or kind in _BYTES):
                yield name

    def batches(self, columns: Sequence[str]) -> Iterator[Batch]:
        paths, first = list(map(self.path, columns)), 1
        for part in self.parts(list(dict.fromkeys(path[0] for path in paths))):
            cells = [array_at(part[path[0]], path[1:]) for path in paths]
            yield Batch(pa.table(cells, list(columns)), first + np.arange(len(part)))
            first += len(part)

    def whole(self) -> Batch:
        cells = pa.Table.from_batches(self.parts(self.columns), self.schema)
        return Batch(cells, row_numbers(len(cells)))


class MemoryTable(ArrowTable):
    how = "in memory"

    def __init__(self, given: Any, name: str) -> None:
        self.name, self._given = name, given

    @cached_property
    def _arrow(self) -> pa.Table:
        given = self._given
        try:
            # Polars' own conversion avoids the view types, from which Arrow cannot take rows.
            return given.to_arrow() if hasattr(type(given), "to_arrow") else pa.table(given)
        except (pa.ArrowException, TypeError, ValueError) as error:
            fault = f"Cannot read {self.name} ({error}): give each column one type."
            raise InputError(fault) from None

    @property
    def schema(self) -> pa.Schema:
        return self._arrow.schema

    def parts(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        return iter(self._arrow.select(columns).to_batches(BATCH_ROWS))

    def whole(self) -> Batch:
        return Batch(self._arrow, row_numbers(len(self._arrow)))


def _values(cells: Any, keys: Path) -> list[Any]:
    gaps = cells.isna()
    return [None if gap else value_at(cell, keys) for cell, gap in zip(cells, gaps, strict=True)]


class PandasTable(MemoryTable):
    """Arrow would refuse an unused column of mixed types, and make a period a number."""

    @cached_property
    def _series(self) -> list[tuple[str, Any]]:
        frame = self._given
        series = [(str(own), cells.array) for own, cells in frame.items()]
        for level, own in enumerate(frame.index.names):
            is_plain = own is None and frame.index.dtype.kind == "i"
            if not is_plain and own not in list(frame.columns):
                series.append((str(own or "index"), frame.index.get_level_values(level).array))
        return series

    @property
    def columns(self) -> list[str]:
        return [name for name, _ in self._series]

    def _inner_paths(self) -> Iterator[Path]:
        for name, cells in self._series:
            for cell in islice(cells, BATCH_ROWS):
                yield from paths_in_value(cell, (name,))

    def _single_names(self) -> Iterator[str]:
        series = dict(self._series)
        for name in self.names:
            key, *inner = self.path(name)
            if is_single(series[key][:BATCH_ROWS], tuple(inner)):
                yield name

    def batches(self, columns: Sequence[str], as_lists: bool = False) -> Iterator[Batch]:
        series, numbers = dict(self._series), np.arange(1, len(self._given) + 1)
        paths = {name: self.path(name) for name in columns}
        for start in range(0, len(numbers), BATCH_ROWS):
            rows = slice(start, start + BATCH_ROWS)
            values = {name: _values(series[p[0]][rows], p[1:]) for name, p in paths.items()}
            yield batch_of(values, numbers[rows], as_lists=as_lists)

    def _list_batches(self, column: str) -> Iterator[Batch]:
        return self.batches([column], as_lists=True)

    def stored(self) -> Batch:
        values = {name: _values(cells, ()) for name, cells in self._series}
        return Batch(pa.table(stored_columns(values)), row_numbers(len(self._given)))
