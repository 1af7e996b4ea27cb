"""The fields of a form. Each turns what was typed into options of a function."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import ClassVar

from assoc_explore.calls import WordList
from assoc_explore.overview import Overview
from assocmeasures import UsageError


def entries(text: str) -> WordList:
    """Chinese and Arabic keyboards have commas of their own."""
    return WordList(filter(None, map(str.strip, re.split(r"[,，、،\t\r\n]", text))))


def is_pattern(text: str) -> bool:
    return bool(re.search(r'\[|^".*"', text))


@dataclass(frozen=True)
class Field:
    """A line of text.

    Args:
        name: In the address, and of the option.
        default: What it holds before the user changes it. If empty, the option is left out.
        hint: Shown while it is empty.
        goes_with: A field without which this one means nothing.
        is_rare: It is shown only if the address fills it.
    """

    kind: ClassVar[str] = "text"
    name: str
    label: str
    default: str = ""
    hint: str = ""
    is_required: bool = False
    goes_with: str | None = None
    is_rare: bool = False

    def options(self, text: str, overview: Overview) -> dict[str, object]:
        return {self.name: text}


class Words(Field):
    kind = "words"

    def options(self, text: str, overview: Overview) -> dict[str, object]:
        return {self.name: entries(text)}


class LongWords(Words):
    kind = "list"


class Search(Field):
    """Words and phrases, or a CQL pattern."""

    kind = "search"

    def options(self, text: str, overview: Overview) -> dict[str, object]:
        if quoted := re.fullmatch(r'"(\w+(?: \w+)+)"', text):  # As in a web search.
            return {"node": entries(quoted[1])}
        return {"pattern": text} if is_pattern(text) else {"node": entries(text)}


class Headword(Field):
    kind = "search"

    def options(self, text: str, overview: Overview) -> dict[str, object]:
        return {"word": text}


class Number(Field):
    kind = "number"

    def options(self, text: str, overview: Overview) -> dict[str, object]:
        return {self.name: whole_number(text, self.label)}


def whole_number(text: str, label: str) -> int:
    if not re.fullmatch(r"\d{1,9}", text):
        raise UsageError(f"“{label}” takes a whole number, not {text!r:.40}.")
    return int(text)


@dataclass(frozen=True)
class Menu(Field):
    """Only a value of the menu reaches the function. `hint` names the choice of none."""

    kind = "menu"
    values: Callable[[Overview], Iterable[str]] = lambda _: ()
    read: Callable[[str], object] = str

    def choices(self, overview: Overview) -> list[str]:
        return list(self.values(overview))

    def options(self, text: str, overview: Overview) -> dict[str, object]:
        if text not in (choices := self.choices(overview)):
            raise UsageError(f"“{self.label}” has no {text!r:.40}: choose {', '.join(choices)}.")
        return {self.name: self.read(text)}
