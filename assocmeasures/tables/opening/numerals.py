"""Reads numbers as people write them: with grouped digits, or a decimal comma."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base.arrays import Bools, to_numpy

MISSING = ("", "NA", "NaN", "nan")
PLAIN = r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"

_GAPS = "'’ \xa0\u2009\u202f"
_HEAD = r"[-+]?[1-9]\d{0,2}"
_OTHER = {".": ",", ",": "."}
_LOOSE = re.compile(rf"[-+]?\.?\d([\d.,{_GAPS}]*\d)?([eE][-+]?\d+)?%?", re.ASCII)


def _grouped(decimal: str) -> str:
    return rf"{_HEAD}([{_OTHER[decimal]}{_GAPS}]\d{{3}})+([{decimal}]\d+)?"


def _fraction(decimal: str) -> str:
    return rf"[-+]?\d+[{decimal}]\d+([eE][-+]?\d+)?"


def two_way(marks: str = ".,") -> str:
    """The pattern of 1.234, which is about one in some countries and a thousand in others."""
    return rf"{_HEAD}[{marks}]\d{{3}}"


LOCAL = "|".join([_grouped("."), _grouped(","), _fraction(",")])


def is_number(cell: str) -> bool:
    """Whether a cell has the look of a number in any notation."""
    return bool(_LOOSE.fullmatch(cell))


def matches(text: pa.ChunkedArray, pattern: str) -> Bools:
    return to_numpy(pc.match_substring_regex(text, f"^({pattern})$").fill_null(False))


def is_missing(text: pa.ChunkedArray) -> Bools:
    return to_numpy(pc.is_in(text, value_set=pa.array(MISSING)))


def _settled_mark(text: pa.ChunkedArray, doubtful: Bools) -> str | None:
    """The decimal mark, if cells such as 0,5 or 1.234.567 show it."""
    neutral = doubtful | matches(text, rf"[-+\d{_GAPS}]*")
    votes = {
        mark: int((matches(text, f"{_fraction(mark)}|{_grouped(mark)}") & ~neutral).sum())
        for mark in _OTHER
    }
    return max(votes, key=votes.__getitem__) if any(votes.values()) else None


def decimal_mark(text: pa.ChunkedArray, usual: str, *, whole: bool) -> str | None:
    """A column's decimal mark, or None where it leaves a doubt.

    `usual` is the mark that goes with the file's separator, if one does, and `whole` says that
    the column should hold whole numbers.
    """
    doubtful = matches(text, two_way())
    if settled := _settled_mark(text, doubtful):
        return settled
    cells = text.filter(doubtful)
    marks = [mark for mark in _OTHER if matches(cells, two_way(mark)).any()]
    if len(marks) != 1:
        return None if marks else "."
    [mark] = marks
    if usual == ".":
        return usual
    # Where 12 has no decimals and no 1234 goes ungrouped, 1.234 is grouped.
    fits_grouping = matches(text, r"-?\d{1,3}").any() and not matches(text, r"\d{4,}").any()
    if whole:
        return _OTHER[mark] if fits_grouping else None
    if mark == (usual or ".") or (mark == "." and not fits_grouping):
        return mark
    # A writer that drops the decimals of 12 would not keep the last zero of 1.230.
    return _OTHER[mark] if fits_grouping and matches(cells, ".*0").any() else None


def mark_by_grouping(counts: pa.ChunkedArray) -> str | None:
    """The decimal mark of a table, if these whole numbers group their digits with the other."""
    for mark, other in _OTHER.items():
        is_grouped = matches(counts, rf"{_HEAD}([{other}]\d{{3}})+").any()
        if is_grouped and decimal_mark(counts, "", whole=True) == mark:
            return mark
    return None


def plain(text: pa.ChunkedArray, decimal: str) -> pa.ChunkedArray:
    """Numbers with a decimal point and no grouping. Other cells become null."""
    grouped = matches(text, _grouped(decimal))
    if grouped.any():
        bare = pc.replace_substring_regex(text, f"[{_OTHER[decimal]}{_GAPS}]", "")
        text = pc.if_else(grouped, bare, text)
    if decimal == ",":
        text = pc.replace_substring(pc.replace_substring(text, ".", "?"), ",", ".")
    return pc.if_else(matches(text, f"{PLAIN}|-?[iI]nf"), text, None)
