"""Puts spaces between the words of Chinese, Japanese and Thai."""

import threading
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

import regex

from assocmeasures.text.languages import require

_LONGEST_RUN = 4000
"""Letters without punctuation. Sudachi refuses more than 49,149 bytes at once."""

_JOINS = regex.compile(r"_[^\W_]")
"""As in a phrase that `compound` has joined."""

_own = threading.local()


def _chinese(run: str) -> Iterable[str]:
    return import_module("rjieba").cut(run)


@cache
def _japanese_dictionary() -> Any:
    return import_module("sudachipy").Dictionary(dict="core")


def _japanese(run: str) -> Iterable[str]:
    if not hasattr(_own, "sudachi"):  # Two threads cannot use one tokenizer.
        _own.sudachi = _japanese_dictionary().tokenizer()
    return (word.surface() for word in _own.sudachi.tokenize(run))


def _thai(run: str) -> Iterable[str]:
    return import_module("pythainlp.tokenize").word_tokenize(run, engine="newmm")


class Segmenter(NamedTuple):
    packages: tuple[str, ...]
    runs: regex.Pattern[str]
    cut: Callable[[str], Iterable[str]]


def _runs(letters: str) -> regex.Pattern[str]:
    """A selector of a letter's shape belongs to it, and a radical is no letter."""
    return regex.compile(
        rf"(?V1)[[{letters}]&&[\p{{L}}\p{{Nl}}]]"
        rf"[[{letters}\p{{Variation_Selector}}]&&[\p{{L}}\p{{M}}\p{{Nl}}]]{{0,{_LONGEST_RUN}}}"
    )


SEGMENTERS = {
    "zh": Segmenter(("rjieba",), _runs(r"\p{Han}"), _chinese),
    "ja": Segmenter(
        ("sudachipy", "sudachidict_core"), _runs(r"\p{Han}\p{Hiragana}\p{Katakana}ーｰﾞﾟ"), _japanese
    ),
    "th": Segmenter(("pythainlp",), _runs(r"\p{Thai}"), _thai),
}


def require_packages(language: str) -> None:
    for package in SEGMENTERS[language].packages if language in SEGMENTERS else ["spacy"]:
        require(package, f"--language {language}")


def segmented(text: str, language: str) -> str:
    """Words in other scripts stay as they are."""
    _, runs, cut = SEGMENTERS[language]

    def spaced(run: regex.Match[str]) -> str:
        start, stop = run.span()
        before, after = text[max(0, start - 2) : start], text[stop : stop + 2]
        if _JOINS.fullmatch(before[::-1]) or _JOINS.fullmatch(after):
            return run[0]
        # A full stop may belong to an abbreviation, as in the Thai พ.ศ.
        words = " ".join(cut(run[0]))
        return ("" if before.endswith(".") else " ") + words + ("" if after[:1] == "." else " ")

    return runs.sub(spaced, text, concurrent=False)
