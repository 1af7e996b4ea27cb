"""Shows a result as a table that fits the terminal."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import IO, Any

import pyarrow as pa
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from assocmeasures.base.messages import listed, printable
from assocmeasures.engine.families import group_names
from assocmeasures.measures.two_by_two import Tables
from assocmeasures.report.findings.finding import findings_of, is_as_made
from assocmeasures.report.terminal.cells import Column, cell_text
from assocmeasures.report.terminal.fitting import Fit, fit
from assocmeasures.report.terminal.lines import CONCORDANCE, show_lines
from assocmeasures.report.terminal.panels import show_panels
from assocmeasures.tables.results.record import command_of, settings_of, summary_of

_RANGES = (("ci_low", "ci_high"), ("bias_min", "bias_max"))
_USUAL_ROWS, _USUAL_ROWS_OF_A_GROUP = 20, 6
_ALL_UP_TO = 100
"""An unranked table, such as the list of measures, is shown whole up to a few screens."""


@dataclass(frozen=True)
class Excerpt:
    """The rows to show, and a sentence on those that are left out, if any are."""

    result: pa.Table
    left_out: str

    @classmethod
    def of(cls, result: pa.Table, top: int | None, remedy: str) -> "Excerpt":
        """`top` is as `--top`. Without it, a result that was not cut yet gets the usual one."""
        settings, total = settings_of(result), len(result)
        is_both = settings.get("side") == "both"
        groups = [n for n in result.column_names[:2] if n in group_names(result.column_names)]
        most = _USUAL_ROWS if "rows_before_top" in settings else _ALL_UP_TO
        if settings.get("in_panels"):  # They stand side by side.
            most *= 2
        is_asked = settings.get("top") or command_of(result) in ("explain", "measures")
        if not top and not is_asked and total > most:
            rows = _USUAL_ROWS_OF_A_GROUP if groups and settings.get("measure") else _USUAL_ROWS
            top = rows // 2 if is_both else rows
        remark = ""
        if top:
            findings = findings_of(result)
            result, remark = findings.cut(top), findings.cut_remark
        elif is_as_made(result):
            top, total = settings.get("top"), settings.get("rows_before_top", total)
        if not top or total <= len(result):
            return cls(result, "")
        which = f"{top:,} from each end" if is_both else f"the first {top:,}"
        if groups:
            which += f" of each {' and '.join(groups)}"
        which += remark
        rest = f"{total - len(result):,} of {total:,} rows left out"
        return cls(result, f"{rest}, after {which}: see {remedy}.")


def new_console(file: IO[str] | None = None) -> Console:
    return Console(file=file, markup=False, emoji=False, highlight=False, force_jupyter=False)


def _plain_table(gap: int = 2) -> Table:
    return Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, gap - 1, 0, 0))


def _show_records(console: Console, result: pa.Table) -> None:
    """Each row as a list of its fields, for rows of long text."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="bold", no_wrap=True)
    grid.add_column(overflow="fold")
    for row in result.to_pylist():
        for name, value in row.items():
            if value:
                text = cell_text(value, None)
                lines = text.replace(" | ", "\n") if name == "other_tools" else text
                grid.add_row(name.replace("_", " "), Text(lines))
        grid.add_row()
    console.print(grid)


def _show_two_by_two(console: Console, settings: dict[str, Any]) -> None:
    t = Tables(*([settings[cell]] for cell in ("o11", "o12", "o21", "o22")))
    observed = [(t.o11, t.o12, t.r1), (t.o21, t.o22, t.r2), (t.c1, t.c2, t.n)]
    expected = [(t.e11, t.e12), (t.e21, t.e22)]
    for title, rows, decimals in (("observed", observed, 0), ("expected", expected, 2)):
        table = _plain_table()
        table.add_column(title)
        for name in ("column 1", "column 2", "total")[: len(rows)]:
            table.add_column(name, justify="right", overflow="fold")
        for name, cells in zip(("row 1", "row 2", "total"), rows, strict=False):
            table.add_row(
                name, *(cell_text(float(x[0]) if decimals else int(x[0]), 2) for x in cells)
            )
        console.print(table, "")


def _table(fitted: Fit, rows: Iterable[int]) -> Table:
    table = _plain_table(fitted.gap)
    for column, width in zip(fitted.columns, fitted.widths, strict=True):
        table.add_column(
            Text(printable(column.name)),
            justify="right" if column.is_number else "left",
            width=width,
            no_wrap=column.is_number,
            overflow="fold",
        )
    for row in rows:
        table.add_row(*(Text(column.cells[row]) for column in fitted.columns))
    return table


def _groups(columns: list[Column]) -> list[Column]:
    names = group_names([column.name for column in columns])
    return [column for column in columns[:2] if column.name in names]


def _sections(headings: Sequence[Column], size: int) -> Iterator[tuple[str, Iterable[int]]]:
    return groupby(range(size), lambda row: ", ".join(column.cells[row] for column in headings))


def _show_rows(console: Console, columns: list[Column], measures: list[str]) -> list[str]:
    """Returns the names of the columns that had no room."""
    size, headings = len(columns[0].cells), _groups(columns)
    # A short name, such as a year, is best read down a column.
    if not size or all(c.name != "relation" and c.full_width <= 10 for c in headings):
        headings = []
    if len(headings) == len(columns):
        headings = []
    columns = [column for column in columns if column not in headings]
    fitted = fit(columns, measures, console.width)
    for heading, rows in _sections(headings, size) if headings else [("", range(size))]:
        if headings:
            console.print(heading, style="bold")
        console.print(_table(fitted, rows), "")
    return [column.name for column in columns if column not in fitted.columns]


def _notes(columns: list[Column], notes: Column) -> Iterator[str]:
    """Each distinct note once, after the labels of its rows."""
    groups = _groups(columns)
    labels = [c for c in columns[len(groups) :][:2] if not c.is_number] or columns[:1]
    rows: dict[str, list[str]] = {}
    for row, note in enumerate(notes.cells):
        place = "".join(f" ({column.cells[row]})" for column in groups)
        rows.setdefault(note, []).append(" ".join(c.cells[row] for c in labels) + place)
    return (f"{listed(names, 20)}: {note}" for note, names in rows.items() if note)


def _columns(result: pa.Table) -> list[Column]:
    names = result.column_names
    ends: dict[str, tuple[str, ...]] = {
        end: pair for pair in _RANGES if set(pair) <= set(names) for end in pair
    }
    if "slope" in names:  # One far end would round away the digits of all others.
        ends |= dict.fromkeys(("ci_low", "ci_high"), ("slope",))
    return [Column.of(n, result[n], *(result[end] for end in ends.get(n, ()))) for n in names]


def print_view(excerpt: Excerpt, console: Console, remedy: str = "-o FILE") -> None:
    """`remedy` is the way to see the columns that have no room."""
    result, command = excerpt.result, command_of(excerpt.result)
    if command in ("measures", "plugins") and "plugin" in result.column_names:
        _show_records(console, result)
        return
    columns, settings, captions = _columns(result), settings_of(result), summary_of(result).captions
    if command == "explain" and "o11" in settings:
        _show_two_by_two(console, settings)
    # Under the table, notes leave room for the numbers.
    notes = next((c for c in columns[1:] if c.name == "note" and not c.is_number), None)
    columns = [column for column in columns if column is not notes and column.name != "selected_by"]
    hidden = []
    if result.column_names[: len(CONCORDANCE)] == CONCORDANCE:
        show_lines(console, columns)
    elif settings.get("in_panels") and (panels := findings_of(result).panels()):
        show_panels(console, panels)
    else:
        hidden = _show_rows(
            console, columns, [n for n in settings.get("measure", []) if n in result.column_names]
        )
    for line in (*captions, *(_notes(columns, notes) if notes else ())):
        console.print(printable(line))
    if excerpt.left_out:
        console.print(excerpt.left_out, style="dim")
    if hidden:
        console.print(printable(f"No room for {', '.join(hidden)}: see {remedy}."), style="dim")
