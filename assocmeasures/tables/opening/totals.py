"""Tells a row of totals from a row about the word "total"."""

import re
from contextlib import suppress

import numpy as np

from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import note
from assocmeasures.tables.opening.batches import Row
from assocmeasures.tables.opening.count_table import CountTable
from assocmeasures.tables.opening.numerals import is_number

_NAMES = "totals?|totaal|totale|sum|all|summe|gesamt|gesamtergebnis|insgesamt"
_LABEL = re.compile(
    rf"\[?(grand |total )?({_NAMES})( tokens| words| général| general)?\]? ?:?", re.IGNORECASE
)


def says_total(label: str) -> bool:
    return bool(_LABEL.fullmatch(label))


def is_total_line(row: Row) -> bool:
    """Such a label, and then only numbers."""
    label = " ".join(cell for cell in row.filled if not is_number(cell))
    return says_total(label) and is_number(row.filled[-1])


def cells_of(table: CountTable, row: int) -> list[str]:
    values = (column[row].as_py() for column in table.table.columns)
    return ["" if value is None else str(value).strip() for value in values]


def _is_sum(table: CountTable, name: str) -> bool:
    with suppress(InputError):  # The column's own faults are told later.
        counts = table.unchecked_counts(name)
        return bool(0 < counts[-1] == np.nansum(counts[:-1], dtype=float))
    return False


def _ends_in_totals(table: CountTable) -> bool:
    last, above = (cells_of(table, row) for row in (-1, -2))
    labels = [cell for cell in last if cell and not is_number(cell)]
    if not all(map(says_total, labels)):
        return False
    pairs = list(zip(last, above, strict=True))
    lacks_label = any(other and not cell and not is_number(other) for cell, other in pairs)
    if not (labels or lacks_label):
        return False
    names = table.table.column_names
    sums = [_is_sum(table, name) for name, cell in zip(names, last, strict=True) if is_number(cell)]
    may_be_word = all(label.isalpha() and label.islower() for label in labels)
    if lacks_label:  # It is no pair. Its count may be that of a list that was cut since.
        return any(sums) or (bool(sums) and not may_be_word)
    is_sure = not may_be_word or (all(sums) and len(set(labels)) == 1)
    return len(table.table) > 2 and any(sums) and is_sure


def without_totals(table: CountTable) -> CountTable:
    """A table less its last row, if that is labelled as a total and is one."""
    last = len(table.table) - 1
    if last < 1 or not _ends_in_totals(table):
        return table
    note(f"Left out: the last row of {table.name}, which is a total.")
    return table.without(np.arange(last + 1) == last)
