"""Tests the cells of one column against one condition."""

import operator
import os
import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal

from assocmeasures.base.errors import UsageError
from assocmeasures.corpus.columns.dates import date_in
from assocmeasures.corpus.columns.metadata import stem_of
from assocmeasures.corpus.columns.values import Column
from assocmeasures.corpus.conditions import Condition

Test = Callable[[str], bool | None]
"""Of a value. None if it is not of the kind that the condition needs."""

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,4})?", re.IGNORECASE)
_WHOLE_DATE = re.compile(r"\d{4}-\d\d-\d\d")
ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def plain(value: str) -> str:
    """Case and spaces make no difference between values."""
    return unicodedata.normalize("NFC", " ".join(value.casefold().split()))


def number_in(value: str) -> Decimal | None:
    return Decimal(value) if _NUMBER.fullmatch(value) else None


def entries(condition: Condition) -> list[str]:
    return [entry.strip() for entry in condition.value.split(",")]


def _fits(pieces: list[str], value: str) -> bool:
    """Whether a value has the pieces in order, with anything between them."""
    first, *middle, last = pieces
    at = len(first)
    for piece in middle:
        if (at := value.find(piece, at)) < 0:
            return False
        at += len(piece)
    return value.startswith(first) and value[at:].endswith(last)


def one_of(wanted: list[str], column: Column) -> Test:
    """A file also goes by its name without the ending, and 1960 is 1960.0 too."""
    exact = set(map(plain, wanted))
    patterns = [entry.split("*") for entry in exact if "*" in entry]
    # A code such as 007 is not the number 7.
    numbers = {number_in(entry) for entry in exact if not re.match(r"0\d", entry)} - {None}
    days = {date_in(entry) for entry in exact if _WHOLE_DATE.fullmatch(entry)} - {None}

    def test(value: str) -> bool:
        forms = {value := plain(value)}
        if column.names_files and not column.period:
            forms |= {os.path.basename(value), stem_of(os.path.basename(value))}
        if forms & exact or any(_fits(pieces, form) for pieces in patterns for form in forms):
            return True
        if "." in value + "".join(wanted) and number_in(value) in numbers:
            return True
        return bool(days) and date_in(value) in days

    return test


def in_order(condition: Condition, column: Column, flag: str) -> Test:
    """Dates are compared as far as the limit goes, so date<=1950 keeps all of that year."""
    holds = ORDERS[condition.sign]
    limit = number_in(condition.value)
    last = None if ":" in condition.value else date_in(condition.value)
    if last and len(last) == 1 and limit is None:
        last = None  # It says more than a year, but not clearly.
    if limit is None and not last:
        raise UsageError(
            f"{flag} {condition} compares with neither a number nor a date: give one such as "
            "1880 or 1957-03-09. For a second condition, repeat the option."
        )
    cells = [cell for cell in column.distinct[0] if number_in(cell) is not None]
    are_days = not column.period and all(len(cell) == 8 and date_in(cell) for cell in cells)

    def test(value: str) -> bool | None:
        number = None if are_days and last else number_in(value)
        if limit is not None and number is not None:
            return bool(holds(number, limit))
        date = date_in(value) if column.period else column.date(value)
        if not (date and last) or (len(date) < len(last) and date == last[: len(date)]):
            return None
        return bool(holds(date[: len(last)], last))

    return test
