"""Reads a condition of `--where`, such as year>=1880."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from assocmeasures.base.errors import UsageError

_CONDITION = re.compile(r"([^<>=!]+)(!=|==|<=|>=|[=<>])(?![<>=])(.*)", re.DOTALL)


class Condition(NamedTuple):
    column: str
    sign: str
    value: str

    def __str__(self) -> str:
        return "".join(self)

    @classmethod
    def of(cls, text: object, flag: str = "--where") -> "Condition":
        found = _CONDITION.fullmatch(text.strip()) if isinstance(text, str) else None
        if not found or (not found[3] and found[2] not in ("=", "!=")):
            raise UsageError(
                f"{flag} takes a condition such as gender=F, genre=news,essay, file!=notes* or "
                f"'year>=1880', not {text!r:.60}. In a shell, put quotes around one with < or >."
            )
        return cls(found[1].strip(), found[2].replace("==", "="), found[3].strip())


def conditions_in(given: object, flag: str = "--where") -> tuple[str, ...] | None:
    """One condition or several, checked, each once. None if there are none."""
    if given is None:
        return None
    is_list = isinstance(given, list | tuple | set)
    texts: Iterable[object] = given if is_list else [given]  # type: ignore[assignment]
    return tuple(dict.fromkeys(str(Condition.of(text, flag)) for text in texts)) or None
