"""Shows a concordance in a terminal, with the nodes under one another."""

import os
from itertools import groupby

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from assocmeasures.report.terminal.cells import Column

CONCORDANCE = ["file", "line", "left", "node", "right"]
_SHARE_OF_LABELS = 3
"""What stands before a line gets at most a third of the width, since the text matters most."""


def _last_cells(text: str, room: int) -> str:
    """The end of the text, set to the right of so many cells."""
    text = text[max(len(text) - 4 * room, 0) :]
    while cell_len(text) > room or (text and not cell_len(text[0])):
        text = text[1:]
    return " " * (room - cell_len(text)) + text


def _fitted(cells: list[str], room: int) -> list[str]:
    width = min(max(map(cell_len, cells), default=0), room)
    return [
        set_cell_size(cell, width)
        if cell_len(cell) <= width
        else set_cell_size(cell, width - 1) + "…"
        for cell in cells
    ]


def _labels(line: Column, others: list[list[str]], room: int) -> list[str]:
    """The columns that the user asked for, or the files, and last the number of the line."""
    each = max((room - line.full_width) // max(len(others), 1) - 1, 4)
    numbers = [cell.rjust(line.full_width) for cell in line.cells]
    return list(map(" ".join, zip(*(_fitted(own, each) for own in others), numbers, strict=True)))


def show_lines(console: Console, columns: list[Column]) -> None:
    """Each file's lines come under its name, unless they are few or sorted apart."""
    file, line, left, node, right, *shown = columns
    runs = [
        (name, list(rows)) for name, rows in groupby(range(len(file.cells)), file.cells.__getitem__)
    ]
    others = [column.cells for column in shown]
    if len(runs) > max(len(file.cells) // 3, 2) or len(runs) > len(set(file.cells)):
        runs = [("", list(range(len(file.cells))))]
        others = others or [list(map(os.path.basename, file.cells))]
    labels = _labels(line, others, console.width // _SHARE_OF_LABELS)
    taken = max(map(cell_len, labels), default=0) + min(node.full_width, console.width // 4)
    room = max((console.width - taken - 4) // 2, 0)
    for name, rows in runs:
        if name:
            console.print(name, style="bold")
        for i in rows:
            space = "" if right.cells[i].startswith(tuple(".,;:!?)")) else " "
            text = Text.assemble(
                (labels[i], "dim"),
                f"  {_last_cells(left.cells[i], room)} ",
                (node.cells[i], "bold"),
                space + right.cells[i],
            )
            console.print(text, no_wrap=True, overflow="crop")
    console.print()
