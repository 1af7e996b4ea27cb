"""Lets one reading of each TEI `choice` through to the reader of XML."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

_CORRECTED = ("corr", "reg", "expan")
"""An editor's readings, the most wanted first."""

Event = tuple[int, Callable[[], None]]
"""A line of the file, and the call that tells the reader what stands there."""


@lru_cache(maxsize=1024)
def local_name(tag: str) -> str:
    return tag.rpartition(":")[2].lower()


@dataclass
class _Choice:
    readings: list[tuple[str, list[Event]]] = field(default_factory=list)
    depth: int = 0
    """How many elements are open within it."""

    def chosen(self) -> list[Event]:
        corrected = (own for best in _CORRECTED for name, own in self.readings if name == best)
        return next(corrected, self.readings[0][1] if self.readings else [])


class Choices:
    """Holds back all within a choice until its end, since the corrected reading may come last."""

    def __init__(self, line: Callable[[], int]) -> None:
        self._current_line = line
        self._replayed_line = 0
        self.open: list[_Choice] = []

    @property
    def line(self) -> int:
        """Where that stands which the reader is being told."""
        return self._replayed_line or self._current_line()

    def begin(self) -> None:
        self.open.append(_Choice())

    def start(self, tag: str, tell: Callable[[], None]) -> None:
        choice = self.open[-1]
        if not choice.depth:
            choice.readings.append((local_name(tag), []))
        choice.depth += 1
        self.hold(tell)
        if local_name(tag) == "choice":
            self.begin()

    def hold(self, tell: Callable[[], None]) -> None:
        """What stands between the readings is only indentation."""
        if self.open[-1].depth:
            self.open[-1].readings[-1][1].append((self.line, tell))

    def end(self, tell: Callable[[], None]) -> None:
        if not self.open[-1].depth:
            events = self.open.pop().chosen()
            if not self.open:
                for self._replayed_line, call in events:
                    call()
                self._replayed_line = 0
                tell()
                return
            self.open[-1].readings[-1][1].extend(events)
        self.hold(tell)
        self.open[-1].depth -= 1
