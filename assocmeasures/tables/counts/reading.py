"""Reads a table of counts, or a gold standard."""

import numpy as np
import pyarrow as pa

from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import counted, note
from assocmeasures.tables.counts.spellings import spelt_alike
from assocmeasures.tables.opening.batches import LeftOut, Table
from assocmeasures.tables.opening.count_table import CountTable
from assocmeasures.tables.opening.grid import Grid
from assocmeasures.tables.opening.headers import headed_table
from assocmeasures.tables.opening.opener import open_table
from assocmeasures.tables.opening.totals import without_totals
from assocmeasures.tables.word_lists.plain_lists import plain_list


def _read(opened: Table | Grid, skip_invalid: bool) -> CountTable:
    table = headed_table(opened, skip_invalid)
    note(f"Read {table.name}: {counted(len(table.table), 'row')}, {opened.how}.")
    return spelt_alike(without_totals(table))


def read_count_table(
    table: object, encoding: str, name: str = "the table", *, skip_invalid: bool = False
) -> CountTable:
    """With `skip_invalid`, unreadable rows are left out, and `CountTable.valid` reports them."""
    return _read(open_table(table, encoding, name, skip_invalid=skip_invalid), skip_invalid)


def read_table_or_list(
    given: object, encoding: str, name: str, *, skip_invalid: bool = False
) -> CountTable:
    """A table, or a plain list as a table of one unnamed column."""
    opened = open_table(given, encoding, name, skip_invalid=skip_invalid)
    if isinstance(opened, Table) or (items := plain_list(opened)) is None:
        return _read(opened, skip_invalid)
    if not items:
        raise InputError(f"There is no item in {opened.name}: put one on each line.")
    cells, lines = pa.table({"": list(items.values())}), np.array(list(items))
    left_out = LeftOut(opened.name, "line", skip_invalid)
    return spelt_alike(CountTable(opened.name, cells, lines, left_out, is_untyped=True))
