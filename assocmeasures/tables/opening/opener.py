"""The one way to open a user's table or list, whatever its format."""

import os
import re
from collections.abc import Mapping

import pyarrow as pa

from assocmeasures.base.errors import InputError, UsageError
from assocmeasures.files.finding import one_source
from assocmeasures.files.sources import Source
from assocmeasures.tables.opening.batches import Table
from assocmeasures.tables.opening.delimited import Delimited
from assocmeasures.tables.opening.dialects import Dialect
from assocmeasures.tables.opening.grid import Grid
from assocmeasures.tables.opening.json_rows import JsonTable
from assocmeasures.tables.opening.parquet import ParquetTable, is_parquet, open_folder
from assocmeasures.tables.opening.streams import StreamTable, is_table
from assocmeasures.tables.opening.typed_tables import MemoryTable, PandasTable
from assocmeasures.tables.opening.workbooks import Sheet, is_workbook

_JSON = re.compile(rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"')
_MARKUP = re.compile(rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html|\?xml|table)[\s>]")


def table_in_python(given: object, name: str) -> Table:
    if isinstance(given, Table):
        return given
    if isinstance(given, Mapping) and is_table(given):
        raise UsageError(f"Give one of the dataset's splits as {name}, such as dataset['train'].")
    if not is_table(given):
        raise UsageError(
            f"Give {name} as a path, or as an Arrow, pandas or Polars table. "
            "For a pandas Series, call reset_index first."
        )
    if hasattr(given, "iloc"):
        return PandasTable(given, name)
    is_at_hand = isinstance(given, pa.Table | pa.RecordBatch) or hasattr(given, "estimated_size")
    return MemoryTable(given, name) if is_at_hand else StreamTable(given, name)


def open_table(
    given: object,
    encoding: str,
    name: str = "the table",
    *,
    texts: str | None = None,
    skip_invalid: bool = False,
) -> Table | Grid:
    """From a path or a `Source`, or from a table in memory, which messages call `name`.

    A text file or a sheet gives a `Grid`, which is a `Table` once the caller has found its header.
    `texts` says that cells may be long texts, and names their column, or is empty.
    `skip_invalid` leaves out the invalid files of a folder.
    """
    if isinstance(given, str | os.PathLike):
        if os.path.isdir(os.path.expanduser(given)):
            return open_folder(given, skip_invalid)
        given = one_source(given)
    if not isinstance(given, Source):
        return table_in_python(given, name)
    start = given.start(256)
    if start.startswith(b"PAR1") or (not start and is_parquet(given)):
        return ParquetTable(given, given.name if texts else "")
    if _JSON.match(start):
        return JsonTable(given, encoding, texts)
    if is_workbook(given):
        return Sheet(given)
    if given.binary_kind or _MARKUP.match(start):
        raise InputError(
            f"{given.name} is {given.binary_kind[0] if given.binary_kind else 'HTML or XML'}, "
            "not a table or a list. Copy its rows to a spreadsheet, and save that as xlsx, CSV or "
            "plain text."
        )
    if texts is None:
        return Delimited(given, encoding)
    return Delimited(given, encoding, Dialect(",", quoted=True, has_texts=True))
