"""Finds the header of a table, below any comments and titles, and reads the rows under it."""

from itertools import pairwise

from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import note
from assocmeasures.tables.opening.batches import Batch, Row, Table
from assocmeasures.tables.opening.count_table import CountTable
from assocmeasures.tables.opening.delimited import Delimited
from assocmeasures.tables.opening.grid import TITLE_ROWS, Grid, GridTable, is_filled, mostly, usual
from assocmeasures.tables.opening.numerals import is_number
from assocmeasures.tables.opening.totals import is_total_line

_COUNT_NAMES = {"f", "freq", "frequency", "count", "n", "f1", "o11", "f_target", "f_a"}


def _is_comment(row: Row) -> bool:
    heads_row_numbers = (
        row.cells[0] == "#" and len(row.filled) > 2 and " " not in "".join(row.cells)
    )
    return row.cells[0].startswith("#") and not heads_row_numbers


def _has_number(row: Row) -> bool:
    return any(map(is_number, row.cells))


def _heads_counts(row: Row, below: list[Row]) -> bool:
    """Whether a row names a count, and numbers stand under that name."""
    places = [i for i, cell in enumerate(row.cells) if cell.lower() in _COUNT_NAMES]
    below = below[:8]  # A title has other titles and the header below it, and not only numbers.
    shifts = [(other, other.width == len(row.cells) + 1) for other in below]  # R's row names.
    cells = [other.cells[i + s] for other, s in shifts for i in places if i + s < other.width]
    return not _has_number(row) and 2 * sum(map(is_number, cells)) >= len(cells) > 0


def _header(rows: list[Row]) -> Row:
    """Of rows with two cells or more: one that names a count, else the first of full width."""
    width = usual(len(row.filled) for row in rows[1:])
    top = rows[:TITLE_ROWS]
    named = [row for i, row in enumerate(top) if _heads_counts(row, rows[i + 1 :])]
    if named := [row for row in named if len(row.filled) >= width - 1]:
        # A title may have the word too, but not as many cells.
        return next((row for row in named if len(row.filled) >= width), named[0])
    for row, below in pairwise(top):
        if _has_number(row) and not _has_number(below):  # A detail of the export.
            continue
        lacks_row_names = _has_number(below) and not _has_number(row) and below.width >= width
        if len(row.filled) >= width - lacks_row_names:
            return row
    return rows[0]


def has_row_names(grid: Grid, header: Row, below: list[Row]) -> bool:
    """R's write.table gives them no cell in the header."""
    rows = [row for row in below if row.width == len(header.cells) + 1]
    names = {row.cells[0] for row in rows}
    if 2 * len(rows) <= len(below) or len(names) < len(rows):
        return False
    dialect = grid.dialect if isinstance(grid, Delimited) else None
    is_quoted = dialect and dialect.quoted and (dialect.separator in "\t " or dialect.backslashes)
    are_labels = all(is_number(cell) for row in rows for cell in row.cells[1:])
    return bool(is_quoted) or are_labels or all(map(str.isdecimal, names))


def _names_of_bare_list(first: Row, below: list[Row]) -> list[str] | None:
    """Names for the columns, if a row is no header but the first of labels with a count."""
    rows, width = [first, *below], first.width
    counts = [i for i in range(width) if mostly(is_number(row.resized(width)[i]) for row in rows)]
    if width > 3 or len(counts) != 1 or not is_number(first.cells[place := counts[0]]):
        return None
    names = ["w1", "w2"] if width == 3 else ["word"]
    names.insert(place, "f")
    is_header = first.filled == ["0", "1", "2"][:width] or first.cells[0] == names[0]
    numbers_rows = all(row.resized(width)[place] == str(n) for n, row in enumerate(rows, 1))
    return None if is_header or (below and numbers_rows) else names


def _find_header(grid: Grid, header: Row | None) -> tuple[int, list[str]]:
    """The line below the header, and a name for each column."""
    rows = [row for row in grid.start if len(row.filled) > 1 and not _is_comment(row)]
    is_given, header = header is not None, header or (_header(rows) if rows else None)
    below = [row for row in rows if header and row.line > header.line]
    if header and not is_given and (names := _names_of_bare_list(header, below)):
        first = header
        # What stands right above may be a pair with a hashtag, or a faulty one, and must be read.
        for row in reversed(grid.start[: grid.start.index(header)]):
            is_pair = _names_of_bare_list(row, below) == names and row.cells[0][:2] != "# "
            is_faulty = row.line + 1 == first.line and len(row.filled) > 1 and not _is_comment(row)
            if not (is_pair or is_faulty):
                break
            first = row
        note(f"{grid.name} has no header. From line {first.line}, it is read as {' '.join(names)}.")
        return first.line, names
    if header is None or (grid.is_spaced and not is_given and not _heads_counts(header, below)):
        raise InputError(
            f"{grid.name} has no header with two or more columns: "
            "separate the columns with tabs, commas or semicolons, and name them in the first line."
        )
    above = grid.start[: grid.start.index(header)]
    if not is_given:
        _refuse_other_headers(grid.name, above, header, below)
    if not all(map(_is_comment, above)):
        note(f"The header of {grid.name} is line {header.line}; what is above is left out.")
    row_names = [""] if has_row_names(grid, header, below) else []
    return header.line + 1, row_names + header.cells


def _refuse_other_headers(name: str, above: list[Row], header: Row, below: list[Row]) -> None:
    """Without numbers below its names, a header looks like a title or like any other row."""
    is_above_numbers = below and _has_number(below[0]) and not _has_number(header)
    if is_above_numbers or header.cells[0].lower() in ("w1", "word"):
        return
    if above and (last := above[-1]).line == header.line - 1 and _is_comment(last):
        names = [cell.lstrip("# ") for cell in last.filled]
        if len(names) == len(header.cells) and " " not in "".join(names):
            raise InputError(
                f"{name}, line {last.line} may be a comment or the header. If it is the header, "
                "remove its #. If it is a comment, put an empty line below it."
            )
    if len(below) < 2 or _has_number(first := below[0]):
        return
    stands_apart = first.line - header.line > below[1].line - first.line
    if stands_apart and set(first.filled).isdisjoint(c for row in below[1:] for c in row.filled):
        raise InputError(
            f"{name}, line {header.line} may be a title or the header. If it is a title, start it "
            "with #. If it is the header, remove the empty lines below it."
        )


def headed_table(opened: Table | Grid, skip: bool | None, header: Row | None = None) -> CountTable:
    """All the rows. `header` is a grid's, if the caller knows it."""
    if isinstance(opened, Table):
        return CountTable.of(opened, opened.whole(), skip)
    first_line, names = _find_header(opened, header)
    table = GridTable(opened, first_line, names, Row(first_line, names).width)
    cells, numbers, invalid, _ = table.whole()
    invalid = [row for row in invalid if not (row.text.startswith("# ") and row.width == 1)]
    if invalid and is_total_line(invalid[-1]):
        note(f"Left out: the last row of {table.name}, which is a total.")
        invalid = invalid[:-1]
    kept = [i for i, name in enumerate(names) if name or is_filled(cells[i])]
    if unnamed := [i for i in kept[1:] if not names[i]]:  # The first holds R's row names.
        raise InputError(
            f"{table.name}, line {first_line - 1}: column {unnamed[0] + 1} has no "
            "name. Name every column in one header line, and start any line above it with #."
        )
    return CountTable.of(table, Batch(cells.select(kept), numbers, invalid), skip)
