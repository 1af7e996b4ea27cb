"""How a job speaks while it runs: warnings, lines of the summary, and progress."""

import logging
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from inspect import currentframe
from itertools import takewhile
from pathlib import Path
from traceback import walk_stack
from typing import Any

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

    def warn(self, text: str) -> None:
        """Python shows the warning with the line that called us, and not with one of ours."""
        modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_stack(currentframe()))
        ours = takewhile(lambda name: name.startswith(("assocmeasures", "assoc_")), modules)
        warnings.warn(text, AssocWarning, stacklevel=len(list(ours)) + 1)

    def reading(self, path: str | int, name: str) -> None:
        """A file, given by its path or its descriptor, is an input of the job."""

    def searching(self, folder: Path, finds: Callable[[str], bool]) -> None:
        """A file in the folder is part of the corpus, if `finds` accepts its name."""

    @contextmanager
    def progress(self, task: str, total: int) -> Iterator[Advance]:
        """A long step. Any thread may call the function with the work that it has just done."""
        yield lambda done: None


@dataclass
class Summary:
    """What a call has said: the lines of its summary, those under its result, and its warnings."""

    notes: list[str] = field(default_factory=list)
    captions: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Call:
    """The work under way in this thread. `in_threads` hands it on to the threads that it starts.

    Args:
        summaries: Its own comes last, after those of the calls that it is a part of.
        paths: Each path that it has opened, and what a shared result may say in its place.
        held: Where its warnings go, while it works `aside`.
    """

    listener: Listener = field(default_factory=Listener)
    summaries: tuple[Summary, ...] = ()
    paths: dict[str, str] = field(default_factory=dict)
    held: list[str] | None = None


_call: ContextVar[Call | None] = ContextVar("call", default=None)


def current_call() -> Call:
    return _call.get() or Call()


@contextmanager
def _changed(**changes: Any) -> Iterator[Call]:
    token = _call.set(call := replace(current_call(), **changes))
    try:
        yield call
    finally:
        _call.reset(token)


def listening(listener: Listener) -> AbstractContextManager[Call]:
    """Within this, the listener hears this thread's calls, and no other thread's."""
    return _changed(listener=listener)


def new_call() -> AbstractContextManager[Call]:
    """Within this, what is said is also kept, in the last of the call's `summaries`."""
    return _changed(summaries=(*current_call().summaries, Summary()))


def is_within_a_job() -> bool:
    """Whether this call is a part of another, so that what it opens serves only one question."""
    return len(current_call().summaries) > 1


def recall(earlier: Call) -> None:
    """Take over the summary and the paths of an earlier call. No listener hears them again."""
    call, said = current_call(), earlier.summaries[-1]
    call.paths.update(earlier.paths)
    for summary in call.summaries:
        summary.notes += [text for text in said.notes if text not in summary.notes]
        summary.warnings += [text for text in said.warnings if text not in summary.warnings]


@contextmanager
def aside() -> Iterator[list[str]]:
    """For a step that is repeated many times: drops its notes, and hands back its warnings."""
    held: list[str] = []
    with _changed(held=held):
        yield held


def note(text: str) -> None:
    """A line of the summary."""
    call = current_call()
    if text and call.held is None:
        for summary in call.summaries:
            summary.notes.append(text)
        call.listener.note(text)


def caption(text: str) -> None:
    """A line that belongs under the result."""
    call = current_call()
    for summary in call.summaries:
        summary.captions.append(text)
    call.listener.caption(text)


def warn(text: str) -> None:
    """The result stands, but may not be what was meant."""
    call = current_call()
    if call.held is not None:
        call.held.append(text)
        return
    for summary in call.summaries:
        summary.warnings.append(text)
    call.listener.warn(text)


def announce(text: str) -> None:
    """A line about this run and not about its result, which no summary keeps."""
    current_call().listener.announce(text)


def progress(task: str, total: int) -> AbstractContextManager[Advance]:
    """A long step. Any thread may call the function with the work that it has just done."""
    return current_call().listener.progress(task, total)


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
