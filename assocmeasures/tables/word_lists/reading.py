"""Reads WORDS: a comma list, a file with one entry a line, a table's column, or a Python list."""

import os
import re
from collections.abc import Iterable, Mapping
from numbers import Number
from typing import Any

from assocmeasures.base.errors import InputError, UsageError
from assocmeasures.base.messages import note
from assocmeasures.engine.options import Words
from assocmeasures.files.finding import one_source
from assocmeasures.files.sources import Source
from assocmeasures.tables.opening.batches import LeftOut, Row
from assocmeasures.tables.opening.count_table import CountTable
from assocmeasures.tables.opening.delimited import Delimited
from assocmeasures.tables.opening.grid import TITLE_ROWS, Grid
from assocmeasures.tables.opening.headers import headed_table
from assocmeasures.tables.opening.numerals import is_number
from assocmeasures.tables.opening.opener import open_table
from assocmeasures.tables.opening.streams import is_table
from assocmeasures.tables.opening.totals import without_totals
from assocmeasures.tables.word_lists.built_in import built_in_stop_list, is_built_in
from assocmeasures.tables.word_lists.json_lists import json_pools
from assocmeasures.tables.word_lists.liwc import dictionary_pools, is_dictionary
from assocmeasures.tables.word_lists.plain_lists import list_rows
from assocmeasures.tables.word_lists.pools import Pool
from assocmeasures.text.whole_tokens import is_emoticon

_ENDINGS = (
    "txt|text|csv|tsv|tab|dat|dic|lst|list|words|xlsx?|ods|jsonl?|parquet|md|docx?|pdf|gz|zip"
)
_LIKE_A_PATH = re.compile(rf"[^,]*[/\\][^,]*|.*\.({_ENDINGS})", re.IGNORECASE)
_START_BYTES = 4096
_COMMENTED = re.compile(r"\s*(;+\s|\|)|\S+\s+\|")


def _word_column(table: CountTable, skip: bool | None) -> list[str]:
    names = table.table.column_names
    if (name := table.find("word")) is None and len(names) > 1:
        raise InputError(
            f"{table.name} has the columns {table.columns()}: head the one with the entries word."
        )
    column = names[0] if name is None else name
    return without_totals(table).valid(lambda rows: rows.labels(column), bool(skip))[1].to_pylist()


def _header(grid: Grid) -> Row | None:
    """A row that has the cell `word` among others, with rows below it."""
    rows = [] if grid.is_spaced else grid.start[:-1][:TITLE_ROWS]
    rows = [row for row in rows if len(row.filled) > 1 and not row.text.startswith("# ")]
    rows = [row for row in rows if "word" in map(str.lower, row.cells)]
    # The cells cannot show a comment, since its mark may have been taken for a separator.
    lines = grid.lines() if rows and isinstance(grid, Delimited) else {}
    return next((row for row in rows if not _COMMENTED.match(lines.get(row.line, ""))), None)


def _is_table(grid: Grid) -> bool:
    """In a plain text file, `word` is a word even in the first line."""
    return not isinstance(grid, Delimited) or bool(re.search(r"(?i)\.[ct]sv(\.\w+)?$", grid.name))


def _below_header(grid: Grid, rows: list[Row]) -> list[Row]:
    for place, row in enumerate(rows[:-1][:TITLE_ROWS] if _is_table(grid) else []):
        if row.text.lower() in ("word", "words"):
            note(f"Line {row.line} of {grid.name} is its header.")
            return rows[place + 1 :]
        if " " not in row.text or "+" in row.text or rows[place + 1].line == row.line + 1:
            break  # Only a title, which stands apart, can be above the header.
    return rows


def _listed_entries(grid: Grid, skip: bool | None) -> list[str]:
    rows = _below_header(grid, list_rows(grid, is_word_list=True))
    if len(rows) == 1 and not is_number(rows[0].cells[-1]):  # One line of words.
        return [] if _is_table(grid) and rows[0].cells[0].lower() == "word" else rows[0].cells
    entries = [row.cells[0] for row in rows if len(row.cells) == 1]
    left_out = LeftOut(grid.name, "line", skip if entries else None)
    for row in rows:
        if len(row.cells) > 1:
            left_out.add(
                row.line,
                f"{', '.join(row.cells)[:40]!r} has more than one column. "
                "Put one entry on each line, or head the column of the entries word.",
            )
    left_out.report()
    return entries


def _stored_entries(given: object, encoding: str, skip: bool | None) -> list[str]:
    """From a file, or a table in memory."""
    opened = open_table(given, encoding, "the word list")
    header = _header(opened) if isinstance(opened, Grid) else None
    if isinstance(opened, Grid) and not header:
        entries = _listed_entries(opened, skip)
    else:
        entries = _word_column(headed_table(opened, skip, header), skip)
    if not any(entries):
        raise InputError(f"There is no word in {opened.name}: put one entry on each line.")
    return entries


def _structured_pools(source: Source, encoding: str, skip: bool | None) -> list[Pool] | None:
    """From JSON or a dictionary, or None for any other file."""
    if source.binary_kind:
        return None
    start = source.decode(source.start(_START_BYTES), encoding)
    if is_dictionary(source, start):
        pools: list[Pool] | None = dictionary_pools(source, encoding, skip)
    else:
        pools = json_pools(source, encoding, start)
    if pools == []:
        raise InputError(f"There is no word in {source.name}: give a list that has some.")
    return pools


def _is_path(words: str) -> bool:
    path = os.path.expanduser(words)
    if os.path.isdir(path):
        if not words.strip("."):
            return False
        raise InputError(
            f"{words} is a folder, not a word list: name a file in it. "
            f"If the word is meant, end it with a comma: {words},"
        )
    is_token = is_emoticon(words) or re.match(r"(?i)https?://|www\.", words)
    return os.path.exists(path) or bool(_LIKE_A_PATH.fullmatch(words) and not is_token)


def _named_pool(name: object, words: Any, encoding: str, skip: bool | None) -> Pool:
    if not isinstance(name, str) or not name.strip():
        raise UsageError(f"The name of a pool is a string with some text, not {name!r}: rename it.")
    if not (pools := read_words(words, encoding, skip)):
        raise UsageError(f"The pool {name} is empty: give it a word, or leave it out.")
    return Pool(tuple(word for pool in pools for word in pool.words), name.strip())


def read_words(words: Words, encoding: str, skip_invalid: bool | None = None) -> list[Pool]:
    """A mapping names its pools. One that maps words to numbers is a list of those words."""
    if isinstance(words, Mapping) and not all(isinstance(v, Number) for v in words.values()):
        return [_named_pool(name, own, encoding, skip_invalid) for name, own in words.items()]
    entries: list[Any]
    if isinstance(words, os.PathLike) or (isinstance(words, str) and _is_path(words)):
        source = one_source(words)
        if pools := _structured_pools(source, encoding, skip_invalid):
            return pools
        entries = _stored_entries(source, encoding, skip_invalid)
    elif is_table(words):
        entries = _stored_entries(words, encoding, skip_invalid)
    elif isinstance(words, str):
        entries = words.split(",")
    else:
        entries = list(words) if isinstance(words, Iterable) else [words]
    for entry in entries:
        if not isinstance(entry, str):
            raise UsageError(f"A word list holds strings, not {entry!r}: leave it out.")
        if re.search("[\0\ud800-\udfff]", entry):
            raise UsageError(f"The word {entry!a} is not UTF-8 text: type it again, or use a file.")
    return [Pool.parse(entry.strip()) for entry in entries if entry.strip()]


def _stop_words(item: str, encoding: str, skip: bool | None) -> list[Pool]:
    """One item of a comma list that names a built-in list."""
    if is_built_in(item):
        return built_in_stop_list(item)
    is_file = re.fullmatch(rf"(?i).*\.({_ENDINGS})", item) or (
        _LIKE_A_PATH.fullmatch(item) and os.path.exists(os.path.expanduser(item))
    )
    return read_words(item if is_file else [item], encoding, skip)


def read_stop_list(
    words: Words | None, encoding: str, skip_invalid: bool | None = None
) -> list[Pool]:
    """As `read_words`, where a language's name in a comma list stands for its built-in list."""
    if words is None:
        return []
    # As with a value that looks like a path, a comma after it alone asks for the word.
    if isinstance(words, str) and not (words.endswith(",") and is_built_in(words[:-1])):
        items = [item.strip() for item in words.split(",")]
        if any(map(is_built_in, items)):
            return [pool for item in items for pool in _stop_words(item, encoding, skip_invalid)]
    return read_words(words, encoding, skip_invalid)
