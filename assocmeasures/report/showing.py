"""Shows a result to a Python user, in a terminal or in a notebook."""

import io

import pyarrow as pa
from rich.console import Console

from assocmeasures.base.errors import UsageError
from assocmeasures.base.messages import printable
from assocmeasures.report.findings.finding import checked_result
from assocmeasures.report.terminal.view import Excerpt, new_console, print_view
from assocmeasures.tables.results.record import summary_of


class Shown:
    """What `show` has shown. `str` gives it as text."""

    def __init__(self, excerpt: Excerpt) -> None:
        self._excerpt, notes = excerpt, summary_of(excerpt.result).notes
        # It is said of the run, and so stays true of a result that was filtered since.
        self._summary = f"When the result was made: {' '.join(notes)}" if notes else ""

    def print(self, console: Console) -> None:
        print_view(self._excerpt, console, "save()")
        if self._summary:
            console.print(printable(self._summary), style="dim")

    def __str__(self) -> str:
        self.print(new_console(text := io.StringIO()))
        return text.getvalue()

    def _repr_html_(self) -> str:
        from assocmeasures.report.page.building import fragment

        return fragment(self._excerpt, self._summary)

    def __repr__(self) -> str:
        """Python's prompt would repeat the table."""
        return ""

    def _ipython_display_(self) -> None:
        """A notebook would repeat it, where `show` is the last line of a cell."""


def show(result: pa.Table, *, top: int | None = None) -> Shown:
    """Print a result as a command does in a terminal. A notebook gets an HTML table.

    Of a long result it shows the first rows of each group, or `top` of them.
    """
    if top is not None and (not isinstance(top, int) or top < 1):
        raise UsageError(f"top takes a whole number from 1, not {top!r}.")
    shown = Shown(Excerpt.of(checked_result(result), top, "top=N"))
    if Console().is_jupyter:
        from IPython.display import display

        display({"text/html": shown._repr_html_(), "text/plain": str(shown)}, raw=True)
    else:
        shown.print(new_console())
    return shown
