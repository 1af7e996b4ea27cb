"""Keeps users' regular expressions within limits of memory and time."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

LONGEST_EXPRESSION = 100_000
"""The library writes out each repeat as it compiles, at some hundred bytes a character."""
SPARE_SECONDS = 5
CHARACTERS_A_SECOND = 100_000
"""A sound expression takes a hundredth of the time that these two allow."""
USUAL_LENGTH = 100
"""A longer expression, such as a choice among many words, gets more time in proportion."""

_PART = re.compile(
    r"(?P<plus>\+)|\{(?P<least>\s*\d[\d\s]*)(?:,[\d\s]*)?\}"
    r"|\\[pPN]\{[^}]*\}|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|.",
    re.DOTALL,
)
_SHORT_TEXT = 200
"""Two repeats and no group cannot take more than a moment on so many characters."""
_GLANCE_SECONDS = 0.02
"""How often the thread's own clock is read, which costs more than a match."""


def why_too_long(expression: str) -> str | None:
    """With the remedy. None if the expression can be compiled."""
    groups, last = [0], 0
    for part in _PART.finditer(expression):
        if part["plus"] or part["least"]:
            least = 1 if part["plus"] else int("".join(part["least"].split())[:20])
            # One more copy serves for the rest, which counts where repeats are nested.
            copies = least + 1 if last > 1 else max(least, 1)
            groups[-1] += last * (copies - 1)
            last *= copies
        elif part[0] == "(":
            groups.append(0)
        else:
            last = groups.pop() if part[0] == ")" and len(groups) > 1 else 1
            groups[-1] += last
        if groups[-1] > LONGEST_EXPRESSION:
            return (
                f"has more than {LONGEST_EXPRESSION:,} characters once its repeats are written "
                "out: use smaller counts, or * in place of a count"
            )
    return None


class Allowance:
    """The processor time of some expressions, over all the texts that they are tried on.

    Each text earns time by its length. No more than the spare seconds can be saved up, so
    expressions that are slow on many texts are stopped as soon as those that hang on one.
    """

    def __init__(self, expressions: Sequence[str]) -> None:
        length = sum(map(len, expressions))
        self._rate = max(length / USUAL_LENGTH, 1) / CHARACTERS_A_SECOND
        self._left: float = SPARE_SECONDS
        self._is_simple = not any(
            re.search(r"(?<!\\)\(|\\\\\(", own) or len(re.findall(r"[*+?{]\??", own)) > 2
            for own in expressions
        )

    @staticmethod
    def advice() -> str:
        return (
            f"The limit is {SPARE_SECONDS} seconds, and one more for every "
            f"{CHARACTERS_A_SECOND:,} characters of text. Simplify the expression: a repeat "
            "within a repeat, as in (a+)+, is the usual cause."
        )

    @contextmanager
    def running(self) -> Iterator[Callable[[str], float | None]]:
        """Gives the timeout for each text in turn. Raises TimeoutError when the time is spent."""
        used, glance, characters = time.thread_time(), time.perf_counter(), 0

        def settle() -> None:
            nonlocal used, glance, characters
            now = time.thread_time()
            self._left = min(self._left + characters * self._rate - (now - used), SPARE_SECONDS)
            used, glance, characters = now, time.perf_counter(), 0
            if self._left < 0:
                raise TimeoutError

        def timeout(text: str) -> float | None:
            nonlocal characters
            if time.perf_counter() - glance > _GLANCE_SECONDS:
                settle()
            characters += len(text) + 1
            if self._is_simple and len(text) <= _SHORT_TEXT:
                return None
            return SPARE_SECONDS + len(text) * self._rate

        yield timeout
        settle()
