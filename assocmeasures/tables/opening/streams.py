"""Reads the tables that Python gives a batch at a time, and never holds one whole."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import pyarrow as pa

from assocmeasures.base.errors import InputError
from assocmeasures.files.sources import spool
from assocmeasures.tables.opening.batches import BATCH_ROWS
from assocmeasures.tables.opening.typed_tables import ArrowTable


def is_table(given: object) -> bool:
    """By its class, since a lazy table may work to answer. A Series is a stream of one column."""
    kind = type(given)
    if any(hasattr(kind, name) for name in ("columns", "column_names", "scanner")):
        return True
    is_column = hasattr(kind, "dtype") or hasattr(kind, "type")
    return hasattr(kind, "__arrow_c_stream__") and not is_column


def _tables(given: Any) -> Iterator[pa.Table]:
    """At least one, so that the columns are known."""
    if hasattr(given, "collect_batches"):  # A Polars LazyFrame.
        yield given.limit(0).collect().to_arrow()
        yield from (frame.to_arrow() for frame in given.collect_batches(chunk_size=BATCH_ROWS))
    elif hasattr(given, "with_format"):  # A Hugging Face Dataset or IterableDataset.
        yield from given.with_format("arrow").iter(BATCH_ROWS)
    else:
        is_dataset = hasattr(given, "scanner")
        stream = given.scanner().to_reader() if is_dataset else given
        reader = pa.RecordBatchReader.from_stream(stream)
        yield reader.schema.empty_table()
        yield from (pa.Table.from_batches([batch]) for batch in reader)


class StreamTable(ArrowTable):
    """Keeps the rows in a temporary file: a stream ends, and a query may change their order."""

    how = "from a stream"

    def __init__(self, given: Any, name: str) -> None:
        self.name, tables = name, _tables(given)
        try:
            if (first := next(tables, None)) is None:
                raise InputError(f"{name} has no rows: give a table that has some.")
            self._schema = first.schema
            with spool(name) as (self._source, file), pa.ipc.new_stream(file, first.schema) as out:
                for table in chain([first], tables):
                    same = table if table.schema == first.schema else table.cast(first.schema)
                    out.write_table(same, BATCH_ROWS)
        except (pa.ArrowException, TypeError, ValueError) as error:
            fault = f"Cannot read {name} ({error}): give a table in which each column has one type."
            raise InputError(fault) from None

    @property
    def schema(self) -> pa.Schema:
        return self._schema

    def parts(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        with pa.OSFile(self._source.path) as file:
            for part in pa.ipc.open_stream(file):
                yield part if list(columns) == self.columns else part.select(columns)
