"""How a job speaks while it runs: warnings, lines of the summary, and progress."""

import logging
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from assocmeasures.base.errors import AssocWarning

Advance = Callable[[int], None]

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Listener:
    """Hears a job's reports. This one, for Python callers, logs them and prints nothing."""

    def note(self, text: str) -> None:
        """A line of the summary."""
        logging.getLogger("assocmeasures").info(text)

    def announce(self, text: str) -> None:
        """A line that cannot wait for the summary."""
        self.note(text)

    def caption(self, text: str) -> None:
        """A line that belongs under the result."""
        self.note(text)

    def reading(self, path: str | int, name: str) -> None:
        """A file, given by its path or its descriptor, is an input of the job."""

    def searching(self, folder: Path, finds: Callable[[str], bool]) -> None:
        """A file in the folder is part of the corpus, if `finds` accepts its name."""

    @contextmanager
    def progress(self, task: str, total: int) -> Iterator[Advance]:
        """A long step. Any thread may call the function with the work that it has just done."""
        yield lambda done: None


listener = Listener()


@contextmanager
def listening(new: Listener) -> Iterator[None]:
    global listener
    previous, listener = listener, new
    try:
        yield
    finally:
        listener = previous


_held_warnings: ContextVar[list[str] | None] = ContextVar("held_warnings", default=None)


@contextmanager
def aside() -> Iterator[list[str]]:
    """For a step that is repeated many times: drops its notes, and hands back its warnings."""
    held: list[str] = []
    token = _held_warnings.set(held)
    try:
        yield held
    finally:
        _held_warnings.reset(token)


def note(text: str) -> None:
    if text and _held_warnings.get() is None:
        listener.note(text)


def warn(text: str) -> None:
    if (held := _held_warnings.get()) is None:
        warnings.warn(text, AssocWarning, stacklevel=2)
    else:
        held.append(text)


def counted(number: int, noun: str) -> str:
    """As in "1 row" and "1,200 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str], most: int = 12) -> str:
    """As in "tea, milk and 30 more"."""
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def printable(text: str) -> str:
    """The text with its control characters spelt out, so that it cannot steer a terminal."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)
