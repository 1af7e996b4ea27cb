"""Reads a word list in JSON: an array of entries, or an object whose arrays are named pools."""

import json
import re
from collections.abc import Iterator
from typing import Any

from assocmeasures.base.errors import InputError
from assocmeasures.files.sources import Source
from assocmeasures.tables.word_lists.pools import Pool

_START = re.compile(r'(\s*+(//|/\*|#|```).*+)*+\s*(\[\s*["\[]|\{\s*")')
"""Also below comments or a Markdown fence: the JSON is then refused, and not read line by line."""
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def _parsed(source: Source, text: str) -> Any:
    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        named: dict[str, Any] = {}
        for key, value in pairs:
            if key in named and isinstance(value, list | dict):
                raise InputError(f"{source.name} has the name {key!r:.40} twice: keep one.")
            named[key] = value
        return named

    try:
        return json.loads(text, object_pairs_hook=once_each)
    except (ValueError, RecursionError) as error:
        line, cause = getattr(error, "lineno", 1), getattr(error, "msg", "too large")
        if cause == "Extra data" and text.lstrip().startswith("{"):
            return None  # JSON Lines.
        raise InputError(
            f"{source.name}, line {line}: this is no valid JSON ({cause}). Write the list as "
            '["sad", "low"], or named lists as {"gloom": ["sad", "low"]}.'
        ) from None


def _entry(source: Source, entry: object) -> str:
    if not isinstance(entry, str) or _NOT_TEXT.search(entry):
        shown = json.dumps(entry)
        raise InputError(f"{source.name} holds {shown:.40}, which is no word: remove or quote it.")
    return entry.strip()


def _pools(source: Source, entries: list[Any]) -> Iterator[Pool]:
    """An array among the entries is a pool without a name."""
    for entry in entries:
        if isinstance(entry, list):
            words = [word for item in entry if (word := _entry(source, item))]
            yield from [Pool(tuple(words))] if words else []
        elif text := _entry(source, entry):
            yield Pool.parse(text)


def _named_pools(source: Source, lists: dict[str, Any], outer: str = "") -> Iterator[Pool]:
    for key, entries in lists.items():
        name = outer + _entry(source, key)
        if isinstance(entries, dict):
            yield from _named_pools(source, entries, f"{name}.")
        elif not isinstance(entries, list):
            raise InputError(
                f"In {source.name}, {name!r:.40} is no array of words: make it one, or remove it."
            )
        elif words := Pool.union(list(_pools(source, entries))).words:
            yield Pool(words, name)
        else:
            raise InputError(
                f"In {source.name}, {name!r:.40} is empty: give it a word, or remove it."
            )


def _opens(start: str) -> bool:
    return not start.strip() or bool(re.search(r"(?m)^\s*[\[{]", start))


def json_pools(source: Source, encoding: str, start: str) -> list[Pool] | None:
    """None if the file, which has this `start`, is no JSON, or is a table with rows or columns."""
    if not _START.match(start) and not (source.suffix == ".json" and _opens(start)):
        return None
    with source.text(encoding) as file:
        text = file.read()
    whole = _parsed(source, text) if text.strip() else []
    if isinstance(whole, list):
        return None if whole and isinstance(whole[0], dict) else list(_pools(source, whole))
    if whole is None or "word" in map(str.lower, whole):
        return None
    if all(isinstance(value, int | float) for value in whole.values()):  # Words and their weights.
        return list(_pools(source, list(whole)))
    return list(_named_pools(source, whole))
