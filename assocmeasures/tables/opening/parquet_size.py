"""Tells what a Parquet file expands to, before it is read."""

import os
from collections.abc import Sequence
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.files.packing import allowed_size, too_large

LONGEST_LABEL = 100
"""Values of up to so many bytes are not counted where they repeat, as a column of labels does."""
ROW_BYTES = 8
"""What a row takes once it is read, however little it holds."""
_SAMPLE_ROWS = 4096


def require_sound_size(name: str, path: str, metadata: Any, columns: Sequence[str]) -> None:
    """For the columns that are about to be read."""
    room, wanted = allowed_size(os.path.getsize(path)), set(columns)
    for number in range(metadata.num_row_groups):
        group = metadata.row_group(number)
        chunks = [
            chunk
            for chunk in map(group.column, range(group.num_columns))
            if not wanted.isdisjoint([chunk.path_in_schema, chunk.path_in_schema.split(".")[0]])
        ]
        room -= ROW_BYTES * max((chunk.num_values for chunk in chunks), default=group.num_rows)
        for chunk in chunks:
            size = chunk.total_uncompressed_size
            if size <= room and _may_repeat_texts(chunk):
                size = max(size, _size_of_texts(path, metadata, number, chunk))
            room -= size
        if room < 0:
            raise too_large(name, "save it as CSV first")


def _may_repeat_texts(chunk: Any) -> bool:
    """A dictionary stores a repeated text once. Varied short words need no closer look."""
    if chunk.physical_type != "BYTE_ARRAY" or not any("DICT" in own for own in chunk.encodings):
        return False
    known = chunk.statistics
    if not (known and known.has_min_max) or chunk.total_compressed_size < chunk.num_values:
        return True
    return max(len(known.min_raw), len(known.max_raw)) > LONGEST_LABEL


def _size_of_texts(path: str, metadata: Any, group: int, chunk: Any) -> int:
    """Judged by the first rows, which are read without writing out what repeats."""
    from pyarrow.parquet import ParquetFile

    column = [chunk.path_in_schema]
    with ParquetFile(
        path, metadata=metadata, read_dictionary=column, pre_buffer=False, buffer_size=1 << 16
    ) as file:
        batch = next(file.iter_batches(_SAMPLE_ROWS, [group], column, use_threads=False), None)
    if batch is None or not batch.num_columns:
        return 0
    values = batch[0]
    while values.type.num_fields:  # Down through lists and records.
        values = values.field(0) if pa.types.is_struct(values.type) else values.values
    if not pa.types.is_dictionary(values.type):
        return 0
    lengths = pc.binary_length(values.dictionary).take(values.indices)
    total = pc.sum(lengths.filter(pc.greater(lengths, LONGEST_LABEL))).as_py() or 0
    return int(total * chunk.num_values // max(len(values), 1))
