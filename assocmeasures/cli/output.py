"""Sends a command's result to a terminal, a pipe or a file, and its figure to a file."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar, cast

from assocmeasures.base import messages
from assocmeasures.base.errors import AssocError
from assocmeasures.base.flags import Options
from assocmeasures.base.messages import printable
from assocmeasures.cli.destinations import (
    Destination,
    Output,
    check_examples,
    check_figure,
    check_place,
    chosen_format,
)
from assocmeasures.cli.messages import CommandListener
from assocmeasures.cli.startup import spare_pandas
from assocmeasures.files.whole_file import whole_file

if TYPE_CHECKING:
    import pyarrow as pa

    from assocmeasures.report.findings.base import Findings
    from assocmeasures.report.findings.scored import Scored

S = TypeVar("S", bound=Options)

_PLAIN = "assocmeasures.report.findings.base:Findings"
_WITH_PATHS = ("tsv", "csv")
"""These keep a column of files as they were typed, so that a script can open the files."""


class _Terminal(io.BytesIO):
    """Prints whole lines as they come, with their control characters spelt out."""

    def write(self, data: Any) -> int:
        print(printable(bytes(data).decode()), end="")
        return len(data)


@contextmanager
def opened(path: Path | None, flag: str = "-o") -> Iterator[BinaryIO]:
    """A file, or else standard output."""
    try:
        if path:
            with whole_file(path) as file:
                yield file
            messages.note(f"Wrote {path}.")
        elif sys.stdout.isatty():
            yield _Terminal()
        else:
            with open(sys.stdout.fileno(), "wb", closefd=False) as stream:
                yield stream
    except BrokenPipeError:
        pass  # The reader has all that it wanted.
    except OSError as error:
        raise AssocError(
            f"Cannot write {path or 'the result'} ({error.strerror or error}): "
            f"make room, or give {flag} another place."
        ) from None


@contextmanager
def running(destination: Destination, figure: Path | None = None) -> Iterator[CommandListener]:
    """Check the destination before any work is done, and give the summary after it."""
    from assocmeasures.cli.guard import FileGuard, Guard

    guards = [Guard()]
    if path := destination.path:
        check_place(path, "-o")
        guards = [FileGuard(path, "output", "-o", destination.force)]
    if figure:
        check_figure(figure, path)
        guards.append(FileGuard(figure, "figure", "--plot", destination.force))
    spare_pandas()
    listener = CommandListener(destination.quiet, guards)
    with messages.listening(listener), listener.keeping_warnings():
        yield listener
    for line in listener.notes:
        listener.announce(line)


def _rescue_from_excel(result: "pa.Table", path: Path) -> None:
    """A result too large for a sheet is an error, but the work that it took is kept."""
    from assocmeasures.tables.results.writers import WRITERS
    from assocmeasures.tables.results.xlsx_writer import why_too_large

    if (reason := why_too_large(result)) and (os.path.isfile(path) or not os.path.exists(path)):
        names = (f"{path.stem}{f'-{n}' * (n > 1)}.csv" for n in count(1))
        spare = next(p for p in map(path.with_name, names) if p != path and not os.path.lexists(p))
        with opened(spare) as file:
            WRITERS["csv"](result, file)
        raise AssocError(f"{path} was not written, but all rows are in {spare}. {reason}")


class Delivery:
    """Call it with a command's result."""

    def __init__(self, output: Output, file_format: str, listener: CommandListener) -> None:
        self._output, self._format, self._listener = output, file_format, listener
        self._top: int | None = None

    def limited(self, options: S, rows: int = 20) -> S:
        """The options, with the `--top` that a terminal implies. A figure needs all rows."""
        if vars(options)["top"] or not self._output.is_view:
            return options
        change: dict[str, Any] = {"top": rows // (2 if vars(options).get("side") == "both" else 1)}
        if not self._output.figure_path:
            return replace(options, **change)
        self._top = change["top"]
        return options

    def __call__(self, result: "pa.Table", kind: str = _PLAIN, *context: object) -> None:
        """`kind` names a class of `Findings`, to be made from the result and the `context`.

        It is a name so that only a figure or a report waits for the import.
        """
        from assocmeasures.tables.results.record import shareable

        figure = self._output.figure_path
        public = cache(lambda: shareable(result))
        findings: Callable[[], Findings] = cache(lambda: resolve_name(kind)(public(), *context))
        if self._output.is_view:
            from assocmeasures.report.terminal.view import show

            shown = cast("Scored", findings()).cut(self._top) if self._top else result
            show(shown, self._listener.captions)
        else:
            self._write(result if self._format in _WITH_PATHS else public(), findings)
            self._listener.notes += self._listener.captions
        if figure:  # Last, so that its failure cannot lose the result.
            from assocmeasures.report.figures.rendering import rendered

            data = rendered(findings().draw, figure.suffix[1:].lower())
            with opened(figure, "--plot") as file:
                file.write(data)

    def _write(self, result: "pa.Table", findings: Callable[[], "Findings"]) -> None:
        from assocmeasures.tables.results.writers import WRITERS

        if self._format == "xlsx" and self._output.path:
            _rescue_from_excel(result, self._output.path)
        with opened(self._output.path) as file:
            if self._format == "html":
                from assocmeasures.report.page.building import page

                text = page(findings(), self._listener, self._output.examples)
                file.write(text.encode(errors="backslashreplace"))
            else:
                WRITERS[self._format](result, file)


@contextmanager
def delivering(output: Output) -> Iterator[Delivery]:
    """Run a command's work, which hands its result to what this yields."""
    file_format = chosen_format(output)
    check_examples(output, file_format)
    with running(output, output.figure_path) as listener:
        yield Delivery(output, file_format, listener)
