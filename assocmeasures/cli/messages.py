"""Everything that goes to standard error: warnings, progress and the summary."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from assocmeasures.base.messages import Advance, Listener, printable

if TYPE_CHECKING:
    from rich.console import Console

    from assocmeasures.cli.guard import Guard

_BAR_AFTER_SECONDS = 0.3


@cache
def _console() -> "Console":
    from rich.console import Console

    return Console(stderr=True, markup=False, emoji=False, highlight=False)


def say(text: str, style: str = "") -> None:
    if sys.stderr.isatty():
        _console().print(printable(text), style=style)
    else:
        print(printable(text), file=sys.stderr)


def show_warning(message: Warning | str, *_: object, **__: object) -> None:
    say(f"Warning: {message}", "yellow")


class CommandListener(Listener):
    """Shows progress at once. The summary is said when the command is done."""

    def __init__(self, quiet: bool, guards: "Sequence[Guard]") -> None:
        self._quiet, self._guards = quiet, guards

    def note(self, text: str) -> None:
        pass

    def announce(self, text: str) -> None:
        if not self._quiet:
            say(text, "dim")

    def reading(self, path: str | int, name: str) -> None:
        for guard in self._guards:
            guard.reading(path, name)

    def searching(self, folder: Path, finds: Callable[[str], bool]) -> None:
        for guard in self._guards:
            guard.searching(folder, finds)

    @contextmanager
    def progress(self, task: str, total: int) -> Iterator[Advance]:
        if self._quiet or not sys.stderr.isatty():
            yield lambda done: None
            return
        from rich.progress import (
            BarColumn,
            Progress,
            TaskProgressColumn,
            TextColumn,
            TimeRemainingColumn,
        )

        label = TextColumn("{task.description}", markup=False)
        left = TimeRemainingColumn(compact=True), TextColumn("left")
        bar = Progress(
            label, BarColumn(), TaskProgressColumn(), *left, console=_console(), transient=True
        )
        task_id = bar.add_task(printable(task), total=total)
        due, lock = time.monotonic() + _BAR_AFTER_SECONDS, Lock()

        def advance(done: int) -> None:
            with lock:
                bar.advance(task_id, done)
                if time.monotonic() > due:
                    bar.start()

        try:
            yield advance
        finally:
            if bar.live.is_started:
                bar.stop()
