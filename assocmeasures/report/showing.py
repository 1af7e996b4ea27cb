"""Shows a result to a Python user, in a terminal or in a notebook."""

import io

import pyarrow as pa

from assocmeasures.base.errors import UsageError
from assocmeasures.report.findings.finding import checked_result
from assocmeasures.report.terminal.view import Excerpt, new_console, print_view


class Shown:
    """What `show` has shown. `str` gives it as text."""

    def __init__(self, excerpt: Excerpt) -> None:
        self._excerpt = excerpt

    def __str__(self) -> str:
        print_view(self._excerpt, new_console(text := io.StringIO()))
        return text.getvalue()

    def _repr_html_(self) -> str:
        from assocmeasures.report.page.building import fragment

        return fragment(self._excerpt)

    def __repr__(self) -> str:
        """Python's prompt would repeat the table."""
        return ""

    def _ipython_display_(self) -> None:
        """A notebook would repeat it, where `show` is the last line of a cell."""


def show(result: pa.Table, *, top: int | None = None) -> Shown:
    """Print a result as a command does in a terminal. A notebook gets an HTML table.

    Of a long result it shows the first rows of each group, or `top` of them.
    """
    from rich.console import Console

    if top is not None and (not isinstance(top, int) or top < 1):
        raise UsageError(f"top takes a whole number from 1, not {top!r}.")
    shown = Shown(excerpt := Excerpt.of(checked_result(result), top, "top=N"))
    if Console().is_jupyter:
        from IPython.display import display

        display({"text/html": shown._repr_html_(), "text/plain": str(shown)}, raw=True)
    else:
        print_view(excerpt, new_console())
    return shown
