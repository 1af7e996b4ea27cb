"""Shows a result as small tables side by side, each under its heading."""

from rich.console import Console, Group
from rich.table import Table
from rich.text import Text

from assocmeasures.base.messages import printable
from assocmeasures.report.findings.base import Panel
from assocmeasures.report.terminal.cells import Column

_GAP = 3
_ENOUGH_OF_THE_LAST = 14
"""A panel's last column is cut short, down to so many characters, to make room for another."""


def _columns(panel: Panel) -> list[Column]:
    columns = map(Column.of, panel.table.column_names, panel.table.columns)
    return [
        Column("score", column.cells, True) if column.name == panel.score else column
        for column in columns
    ]


def _least_width(columns: list[Column]) -> int:
    *others, last = columns
    kept = min(last.full_width, _ENOUGH_OF_THE_LAST) if last.name == "example" else last.full_width
    return sum(column.full_width + 1 for column in others) + kept


def _drawn(panel: Panel, columns: list[Column], width: int) -> Group:
    table = Table(box=None, padding=(0, 1, 0, 0), pad_edge=False, header_style="dim")
    room = width - sum(column.full_width + 1 for column in columns[:-1])
    for column in columns:
        is_example = column.name == "example"
        table.add_column(
            Text(printable(column.name)),
            justify="right" if column.is_number else "left",
            style="dim" if is_example else "",
            max_width=max(room, 1) if is_example else None,
            no_wrap=is_example or column.is_number,
            overflow="ellipsis" if is_example else "fold",
        )
    for row in zip(*(column.cells for column in columns), strict=True):
        table.add_row(*map(Text, row))
    before, after = map(printable, panel.heading)
    heading = Text.assemble(before, (printable(panel.word), "italic"), after, style="bold")
    return Group(heading, table, "")


def show_panels(console: Console, panels: list[Panel]) -> None:
    columns = list(map(_columns, panels))
    across = max((console.width + _GAP) // (max(map(_least_width, columns)) + _GAP), 1)
    across = min(across, max(console.width // 50, 2))  # Beyond two, examples get the room.
    width = (console.width + _GAP) // across - _GAP
    grid = Table.grid(padding=(0, _GAP, 0, 0))
    for _ in range(across):
        grid.add_column(width=width)
    drawn = [_drawn(panel, own, width) for panel, own in zip(panels, columns, strict=True)]
    for first in range(0, len(drawn), across):
        grid.add_row(*drawn[first : first + across])
    console.print(grid)
