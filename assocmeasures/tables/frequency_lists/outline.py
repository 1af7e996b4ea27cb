"""Finds where the rows of a frequency list start, and its header if it has one."""

import re
from dataclasses import dataclass
from itertools import pairwise

from assocmeasures.tables.frequency_lists.sample import COUNT_NAMES, WORD_NAMES, Sample, key
from assocmeasures.tables.frequency_lists.sizes import size_in_title
from assocmeasures.tables.frequency_lists.spaced import Spaced
from assocmeasures.tables.opening.batches import Row
from assocmeasures.tables.opening.delimited import Delimited
from assocmeasures.tables.opening.grid import TITLE_ROWS, Grid, usual
from assocmeasures.tables.opening.numerals import is_number
from assocmeasures.tables.opening.totals import is_total_line

_BAD_COUNT = re.compile(r"([~<>]|[a-z.]+ )?\d+\S{0,3}|NA|N/A|n/a|NaN|nan|[iI]nf|#\S+[!?A]|[-?]")


@dataclass(frozen=True)
class Outline:
    grid: Grid
    above: list[Row]
    """Titles, comments and the header."""
    first_line: int
    sample: Sample


def is_comment(row: Row) -> bool:
    """A row about the word # or a hashtag is none."""
    if not row.cells[0].startswith("#") or row.cells[0].endswith(":"):
        return row.cells[0].startswith("#")
    words = row.text.split()
    if len(row.filled) > 1 and is_number(row.filled[1]):
        return False
    return len(words) > 1 or set(words[0]) == {"#"}


def _is_known_header(row: Row) -> bool:
    names = set(map(key, row.cells))
    if len(row.cells) < 2 or any(map(is_number, row.cells)):
        return False
    has_count = any(map(_BAD_COUNT.fullmatch, row.cells[1:]))
    return bool(names & set(COUNT_NAMES) or (names & set(WORD_NAMES) and not has_count))


def _heads_vector(row: Row) -> bool:
    return key(row.text) in (*COUNT_NAMES, "x")


def _is_entry(row: Row, spaced: bool) -> bool:
    if is_comment(row) or size_in_title(row) or _is_known_header(row):
        return False
    if len(row.filled) < 2:  # A word whose count is missing, or a title, or R's header.
        return row.cells[0].islower() and row.cells[0].isalpha() and not _heads_vector(row)
    if spaced:
        return is_number(row.filled[0]) or is_number(row.filled[-1])
    return any(map(is_number, row.cells)) or any(map(_BAD_COUNT.fullmatch, row.cells[1:]))


def _first_entry(rows: list[Row], spaced: bool) -> int | None:
    """The place of the first row of the list itself."""
    top = rows[: TITLE_ROWS + sum(map(is_comment, rows))]
    entries = [i for i, row in enumerate(top) if _is_entry(row, spaced)]
    if spaced:  # "Year: 2020" is no entry, unless they all have a colon.
        plain = [i for i in entries if not re.search(r"\w\w: ", rows[i].text)]
        entries = plain if 2 * len(plain) > len(entries) else entries
    # Details of the export, such as its year, may stand above a header.
    starts_with_word = entries[:1] == [0] and rows[0].text[0].islower()
    for i, (row, below) in enumerate(pairwise([] if spaced or starts_with_word else top)):
        names_count = any(key(cell) in COUNT_NAMES for cell in row.cells)
        if names_count and _is_known_header(row) and len(row.filled) >= len(below.filled) - 1:
            return i + 1
    if len(entries) > 2:
        first, second, third = (rows[i] for i in entries[:3])
        stands_apart = second.line - first.line > third.line - second.line
        if stands_apart and len(first.text.split()) > len(second.text.split()):
            return entries[1]  # A title that ends in a year.
    if spaced and entries[:1] == [1] and all(row.cells[0].isdecimal() for row in rows[:2]):
        return int(len(rows[0].filled) > 1)  # `uniq -c` counts empty lines too, and first.
    return entries[0] if entries else None


def _names(above: list[Row], rows: list[Row], spaced: bool) -> list[str]:
    """The header's cells, or empty names."""
    width = usual(row.width for row in rows)
    if above and not size_in_title(above[-1]):
        header = above[-1]
        is_known = _is_known_header(header)
        is_short = len(header.cells) == width - 1
        if is_short and (is_known or _heads_vector(header)):
            return ["", *header.cells]  # R gives its row names no cell.
        is_full = len(header.filled) >= width - (not header.cells[0]) and header.width >= width
        is_header = is_known or (is_full and not spaced and not is_comment(header))
        if is_header and (header.width == width or (header.width > width and not spaced)):
            return header.cells[: header.width]
    # A last column may be filled in a few rows only, but then the others have its separator.
    return [""] * max(width, min(usual(len(r.cells) for r in rows), max(r.width for r in rows)))


def lacks_entries(grid: Grid) -> bool:
    """Whether a header names counts, and has no words below it."""
    names = {key(cell) for row in grid.start[:1] for cell in row.cells}
    if len(grid.start) == 1 and (grid.is_spaced or names.isdisjoint(WORD_NAMES)):
        return False
    return not names.isdisjoint(COUNT_NAMES) and all(is_number(r.text) for r in grid.start[1:])


def outline(grid: Grid, *, start_only: bool) -> Outline | None:
    """None if no row near the start has a number beside something else."""
    spaced = grid.is_spaced
    if (place := _first_entry(grid.start, spaced)) is None:
        return None
    above, first_line = grid.start[:place], grid.start[place].line
    rows = [row for row in grid.start[place:] if not is_comment(row)] or grid.start[place:]
    if len(rows) > 1 and is_total_line(rows[-1]):
        rows.pop()
    if spaced:
        assert isinstance(grid, Delimited)
        header = above[-1] if above and _is_known_header(above[-1]) else None
        grid = Spaced(grid, header, rows, start_only)
        rows = list(map(grid.regrouped, rows))
    names = _names(above, rows, spaced)
    columns = [list(cells) for cells in zip(*(r.resized(len(names)) for r in rows), strict=True)]
    remarks = above[:-1] if any(names) else above
    titles = sum(not (is_comment(row) or size_in_title(row)) for row in remarks)
    return Outline(grid, above, first_line, Sample(names, columns, spaced, titles))
