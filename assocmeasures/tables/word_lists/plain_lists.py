"""Reads a file of one column: typed by hand, or saved by a spreadsheet or R."""

import re

from assocmeasures.base.errors import InputError
from assocmeasures.tables.opening.batches import Row
from assocmeasures.tables.opening.delimited import Delimited
from assocmeasures.tables.opening.grid import Grid

_COMMENT = re.compile(r"(^|\s)#(\s.*|#.*|$)")
# Snowball's stop lists and some lexicons have comments of their own. A wink is an entry.
_WORD_LIST_COMMENT = re.compile(r"(^|\s)(?!;'?[-o^]?(?:[()]+|[DPpOo/\\])$)[|;].*")
# One that starts a line is part of an entry, as in ;), and so is the comma of 1,000.
_SEPARATOR = re.compile(r"(?<=.)(?:\t|;(?!$)|(?<!\d),|,(?!\d{3}(?!\d)))")
_QUOTED = re.compile(r'"((?:[^"]|"")+)"')
_ROW_NAME = re.compile(r'"\d*"[,; \t](?=".*"$)')
_FENCE = re.compile(r"(```+|~~~+) ?\w*")


def _without_comment(text: str) -> str:
    return _COMMENT.sub("", text.strip()).strip()


def _cells(line: str) -> list[str]:
    """The filled cells of a line. A separator that stands alone is one."""
    line = _without_comment(line)
    if len(line) == 1:
        return [line]
    line = _without_comment(line.rstrip(", "))
    if quoted := _QUOTED.fullmatch(line):
        return [text] if (text := _without_comment(quoted[1].replace('""', '"'))) else []
    cells = [cell.strip() for cell in _SEPARATOR.split(line)]
    cells = [quoted[1] if (quoted := _QUOTED.fullmatch(cell)) else cell for cell in cells]
    return [cell for cell in cells if cell not in ("", '""')]


def _without_word_list_comments(lines: dict[int, str]) -> dict[int, str]:
    """A mark alone on its line is an entry, unless the file has comments that start with it."""
    starts = {line[0] for line in lines.values() if len(line.split()) > 1}
    entries = {"|", ";"} - starts
    return {
        n: line if line in entries else _outside_quotes(line) for n, line in lines.items() if line
    }


def _outside_quotes(line: str) -> str:
    return line if _QUOTED.fullmatch(line) else _WORD_LIST_COMMENT.sub("", line)


def _inside_fence(name: str, lines: dict[int, str]) -> dict[int, str]:
    """A list copied from Markdown may stand between two lines of ```."""
    fences = [number for number, line in lines.items() if _FENCE.fullmatch(line)]
    if len(fences) < 2 or lines[fences[0]][0] != lines[fences[-1]][0]:
        return lines
    inside = {n: line for n, line in lines.items() if fences[0] < n < fences[1]}
    for number, line in lines.items():
        if number not in inside and number not in fences[:2] and _without_comment(line):
            raise InputError(
                f"{name}, line {number}: {line!r:.40} stands outside the block that starts in line "
                f"{fences[0]}. Keep only the entries, one on each line."
            )
    return inside


def _text_rows(text: Delimited, is_word_list: bool) -> list[Row]:
    lines = _inside_fence(text.name, text.lines())
    texts = list(lines.values())
    if len(texts) > 1 and all(map(_ROW_NAME.match, texts[1:])):
        lines = {n: _ROW_NAME.sub("", line, count=1) for n, line in lines.items()}
    if texts[:1] in (['"x"'], ['"","x"'], ['"";"x"']):  # R's header for a vector.
        del lines[next(iter(lines))]
    # A spreadsheet saves the empty columns on either side. A list of punctuation has none.
    words = [line for line in texts if any(map(str.isalnum, line)) and line[0] != "#"]
    if words and all(line[0] in ",;" and not line.startswith("; ") for line in words):
        lines = {n: line.lstrip(",; ") for n, line in lines.items()}
    if words and 2 * sum(line[-1] in ",;" for line in words) >= len(words):
        lines = {n: line.rstrip(",; ") for n, line in lines.items()}
    if is_word_list:
        lines = _without_word_list_comments(lines)
    return [Row(n, _cells(line)) for n, line in lines.items()]


def _cells_before_comment(cells: list[str]) -> list[str]:
    kept = (cell if len(cell) == 1 else _WORD_LIST_COMMENT.sub("", cell).strip() for cell in cells)
    return list(filter(None, kept))


def list_rows(grid: Grid, *, is_word_list: bool = False) -> list[Row]:
    """The filled cells of each row, without comments."""
    if isinstance(grid, Delimited):
        rows = _text_rows(grid, is_word_list)
    else:
        rows = [Row(r.line, [*filter(None, map(_without_comment, r.cells))]) for r in grid.rows(1)]
        if is_word_list:
            rows = [Row(row.line, _cells_before_comment(row.cells)) for row in rows]
    return [row for row in rows if row.cells]


def plain_list(grid: Grid) -> dict[int, str] | None:
    """The items by their lines, or None if most rows have several cells."""
    rows = [row for row in grid.start if _without_comment(row.text)]
    if not grid.is_spaced and 2 * sum(len(row.filled) > 1 for row in rows) > len(rows):
        return None
    return {row.line: " ".join(row.cells) for row in list_rows(grid)}
