"""Reads the tables whose columns have names and types: Parquet, and those in memory."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
import pyarrow as pa

from assocmeasures.base.errors import InputError, UsageError
from assocmeasures.base.threads import in_threads
from assocmeasures.files.sources import Source
from assocmeasures.tables.opening.batches import BATCH_ROWS, Batch, Table, batch_of
from assocmeasures.text.vocabulary import is_long, numbered


def _counted_from_one(parts: Iterable[pa.RecordBatch]) -> Iterator[Batch]:
    first = 1
    for part in parts:
        yield Batch(pa.Table.from_batches([part]), first + np.arange(len(part)))
        first += len(part)


class ParquetTable(Table):
    how = "Parquet"

    def __init__(self, source: Source) -> None:
        self.name, self._source = source.name, source.unpacked()
        with self._opened() as file:
            self._schema, self._rows = file.schema_arrow, file.metadata.num_rows
            self._is_flat = len(set(self._schema.names)) == len(file.schema)

    @contextmanager
    def _opened(self) -> Iterator[Any]:
        from pyarrow.parquet import ParquetFile

        try:
            with ParquetFile(self._source.path, pre_buffer=False) as file:
                yield file
        except (pa.ArrowException, OSError, ValueError) as error:
            raise InputError(
                f"{self.name} is a damaged Parquet file ({error}): copy it again."
            ) from None

    @property
    def columns(self) -> list[str]:
        return list(self._schema.names)

    def batches(self, columns: Sequence[str]) -> Iterator[Batch]:
        for field in self._schema:
            if field.name in columns and "pandas.period" in f"{field.type} {field.metadata}":
                raise InputError(
                    f"{self.name} stores the periods of {field.name} as numbers: convert "
                    "that column with astype(str) before saving it."
                )
        with self._opened() as file:
            yield from _counted_from_one(file.iter_batches(BATCH_ROWS, columns=columns))

    def whole(self) -> Batch:
        """A long table's text is numbered as it is read, and so is never held whole."""
        if not (is_long(self._rows) and self._is_flat):
            with self._opened() as file:
                return Batch(file.read(), _numbers(self._rows))
        columns, are_numbered = zip(*in_threads(self._column, self._schema, None), strict=True)
        cells = pa.table(list(columns), self.columns, metadata=self._schema.metadata)
        return Batch(cells, _numbers(self._rows), (), tuple(compress(self.columns, are_numbered)))

    def _column(self, field: pa.Field) -> tuple[pa.Array | pa.ChunkedArray, bool]:
        with self._opened() as file:
            if field.type in (pa.string(), pa.large_string()):
                batches = file.iter_batches(columns=[field.name], use_threads=False)
                if (column := numbered((batch[0] for batch in batches), self._rows)) is not None:
                    return column, True
            return file.read([field.name], use_threads=False)[0], False


def _numbers(rows: int) -> Any:
    """In the smallest type, as a long table keeps them until it is scored."""
    return np.arange(1, rows + 1, dtype=np.min_scalar_type(rows + 1))


class MemoryTable(Table):
    how = "in memory"

    def __init__(self, given: Any, name: str) -> None:
        if not hasattr(given, "columns"):
            raise UsageError(
                f"Give {name} as a path, or as an Arrow, pandas or Polars table. "
                "For a pandas Series, call reset_index first."
            )
        self.name, self._given = name, given

    @cached_property
    def _arrow(self) -> pa.Table:
        given = self._given
        try:
            # Polars' own conversion avoids the view types, from which Arrow cannot take rows.
            return given.to_arrow() if hasattr(given, "to_arrow") else pa.table(given)
        except (pa.ArrowException, TypeError, ValueError) as error:
            fault = f"Cannot read {self.name} ({error}): give each column one type."
            raise InputError(fault) from None

    @property
    def columns(self) -> list[str]:
        return list(self._arrow.column_names)

    def batches(self, columns: Sequence[str]) -> Iterator[Batch]:
        return _counted_from_one(self._arrow.select(columns).to_batches(BATCH_ROWS))

    def whole(self) -> Batch:
        return Batch(self._arrow, _numbers(len(self._arrow)))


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

    def batches(self, columns: Sequence[str]) -> Iterator[Batch]:
        series, numbers = dict(self._series), np.arange(1, len(self._given) + 1)
        for start in range(0, len(numbers), BATCH_ROWS):
            rows = slice(start, start + BATCH_ROWS)
            parts = {name: series[name][rows] for name in columns}
            values = {
                name: [None if gap else cell for cell, gap in zip(cells, cells.isna(), strict=True)]
                for name, cells in parts.items()
            }
            yield batch_of(values, numbers[rows])
