"""Opens a user's table, whatever its format."""

import os
import re

import pyarrow as pa

from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import counted, note
from assocmeasures.files.finding import one_source
from assocmeasures.files.sources import Source
from assocmeasures.tables.counts.spellings import spelt_alike
from assocmeasures.tables.opening.count_table import CountTable
from assocmeasures.tables.opening.delimited import Delimited
from assocmeasures.tables.opening.grid import Grid
from assocmeasures.tables.opening.headers import headed_table
from assocmeasures.tables.opening.totals import without_totals
from assocmeasures.tables.opening.typed_tables import typed_format, typed_table
from assocmeasures.tables.opening.workbooks import Sheet, is_workbook
from assocmeasures.tables.word_lists.plain_lists import plain_list

_MARKUP = re.compile(rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html|\?xml|table)[\s>]")


def open_grid(source: Source, encoding: str) -> Grid:
    """The cells of a workbook or of a text file."""
    if is_workbook(source):
        return Sheet(source)
    with source.binary() as file:
        is_markup = _MARKUP.match(file.read(256))
    if source.binary_kind or is_markup:
        raise InputError(
            f"{source.name} is {source.binary_kind[0] if source.binary_kind else 'HTML or XML'}, "
            "not a table or a list. Copy its rows to a spreadsheet, and save that as xlsx, CSV or "
            "plain text."
        )
    return Delimited(source, encoding)


def opened(given: object, encoding: str) -> object:
    """A `Grid` for a text file or a workbook, a `Source` for another file, else what is given."""
    if isinstance(given, str | os.PathLike):
        given = one_source(given)
    if isinstance(given, Source) and not typed_format(given):
        return open_grid(given, encoding)
    return given


def read_count_table(
    table: object, encoding: str, name: str = "the table", *, skip_invalid: bool = False
) -> CountTable:
    """From a path, or from an Arrow, pandas or Polars table, which messages call `name`.

    With `skip_invalid`, ragged rows are left out, and `CountTable.valid` reports them.
    """
    if isinstance(table := opened(table, encoding), Grid):
        result, how = headed_table(table, skip_invalid), table.how
    else:
        result, how = typed_table(table, encoding, name)
    note(f"Read {result.name}: {counted(len(result.table), 'row')}, {how}.")
    return spelt_alike(without_totals(result))


def read_table_or_list(
    given: object, encoding: str, name: str, *, skip_invalid: bool = False
) -> CountTable:
    """A table, or a plain list as a table of one unnamed column."""
    given = opened(given, encoding)
    if not isinstance(given, Grid) or (items := plain_list(given)) is None:
        return read_count_table(given, encoding, name, skip_invalid=skip_invalid)
    if not items:
        raise InputError(f"There is no item in {given.name}: put one on each line.")
    column = pa.table({"": list(items.values())})
    return spelt_alike(CountTable(given.name, column, list(items).__getitem__))
