"""Splits the words of one side as the other side's are, where that can be done."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assoc_keywords.lists import Lists
from assoc_keywords.options import Units
from assoc_keywords.splitting import Split, Words
from assocmeasures import InputError
from assocmeasures.base import aside, note
from assocmeasures.corpus import Contents, Needs
from assocmeasures.text import APOSTROPHES, WORDS, Spelling, expect

Read: TypeAlias = Contents | Lists

_SAMPLE_FILES, _SAMPLE_WORDS = 5, 20_000
"""At the share that is notable, a sample has 20 of the words that show a split."""
_FINEST_FIRST = Split.APOSTROPHES, Split.BESIDE_APOSTROPHES, Split.CLITICS, Split.ELISIONS


def _name(side: Read) -> str:
    return side.name if isinstance(side, Lists) else side.reader.name


def _first_words(contents: Contents) -> Counter[str]:
    shards = contents.reader.shards(1, Needs())
    expect(sum(shard.size for shard in shards))
    blocks = (block for shard in shards for block in shard.blocks(lambda _: None))
    runs = (block.words(0).take(block.ids[block.ids >= 0][:_SAMPLE_WORDS]) for block in blocks)
    words = (word for run in runs for word in run.to_pylist())
    return Counter(islice(words, _SAMPLE_WORDS))


def _words(side: Read) -> Words:
    """Of a list, or of a corpus's start."""
    if isinstance(side, Lists):
        return Words.of(*side.entries(), is_list=True)
    sample = Counter[str]()
    with suppress(InputError):  # Counting reports the fault, or skips the file.
        if side.sources and side.reading.text_column is None:
            with aside():  # A reader of its own, since each gives a warning only once.
                first = Contents.of_files(_name(side), side.sources[:_SAMPLE_FILES], side.reading)
                sample = _first_words(first)
        else:
            sample = _first_words(side)
    words = pa.array(sample, pa.large_string())
    return Words.of(words, np.array(list(sample.values()), np.int64), is_list=False)


def _split_of(side: Read, words: Words) -> Split | None:
    """By the options, or else by the words."""
    if isinstance(side, Contents) and side.is_plain:
        if side.reading.tokenizer_name == APOSTROPHES.name:
            return Split.APOSTROPHES
        if side.reading.split_clitics:
            return Split.CLITICS
    return words.split()


def _can_be_split(side: Contents) -> bool:
    """Whether it is plain text, and the user has not said how to split it."""
    reading = side.reading
    is_told = reading.split_clitics or reading.keep_elisions
    return side.is_plain and reading.tokenizer_name == WORDS.name and not is_told


def _respelt(side: Contents, model: Read, habit: str, **options: Any) -> Contents:
    if side is not model:
        note(f"{_name(model)} {habit}, so {_name(side)} was split in the same way.")
    return side.respelt(replace(side.reading, **options))


def _pieces(entries: pa.Array, spelling: Spelling) -> pa.Array:
    text = "\0".join(pc.replace_substring(entries, " ", "\x1f").to_pylist())
    marked = spelling.split_further(spelling.fold(text)).replace(" ", "\x1e").replace("\x1f", " ")
    return pc.split_pattern(pa.array(marked.split("\0"), entries.type), "\x1e")


def _pieces_at_apostrophes(entries: pa.Array) -> pa.Array:
    trimmed = pc.replace_substring_regex(entries, r"^['’]+(\pL)|(\pL)['’]+$", r"\1\2")
    marked = pc.replace_substring_regex(trimmed, r"([\pL\pM\pN])['’]([\pL\pN])", "\\1\x1f\\2")
    return pc.split_pattern(marked, "\x1f")


def _as_the_model(side: Read, own: Split | None, model: Read, goal: Split, units: Units) -> Read:
    at_apostrophes = goal in (Split.APOSTROPHES, Split.BESIDE_APOSTROPHES)
    if own is Split.CLITICS and at_apostrophes:
        return side  # "did n't" cannot become "didn t".
    if isinstance(side, Lists):
        if units.are_phrases or (own is goal and not at_apostrophes):
            return side
        spelling = Spelling(WORDS, keep_case=True, split_clitics=goal is Split.CLITICS)
        pieces = _pieces_at_apostrophes if at_apostrophes else partial(_pieces, spelling=spelling)
        return side.with_split_entries(pieces)
    if not _can_be_split(side) or goal is Split.ELISIONS:  # The default splits those.
        return side
    options = {"tokenizer": APOSTROPHES.name} if at_apostrophes else {"split_clitics": True}
    return _respelt(side, model, goal.value, **options)


def _at_apostrophes(sides: list[Read], splits: list[Split | None], units: Units) -> list[Read]:
    """Split the coarser side as the finer one is."""
    if splits[0] is splits[1] and len(set(map(type, sides))) == 1:
        return sides
    for side, other, split in zip(sides, sides[::-1], splits[::-1], strict=True):
        if split is not Split.WHOLE_ELISIONS or isinstance(side, Lists) or not _can_be_split(side):
            continue
        # Ready-made tokens cannot be split, and neither can a list's phrases.
        if units.are_phrases if isinstance(other, Lists) else not _can_be_split(other):
            kept = _respelt(side, other, split.value, keep_elisions=True)
            return [kept if own is side else own for own in sides]
    goal = next((split for split in _FINEST_FIRST if split in splits), None)
    if goal is None and Split.WHOLE_ELISIONS in splits and len(set(map(type, sides))) == 2:
        text = next(side for side in sides if isinstance(side, Contents))
        goal = Split.ELISIONS if _can_be_split(text) else None  # Its start may have none.
    if goal is None:
        return sides
    model = sides[splits.index(goal) if goal in splits else 0]
    is_fixed = isinstance(model, Contents) and not _can_be_split(model)
    if goal is Split.BESIDE_APOSTROPHES and is_fixed:
        return sides  # No tokenizer of ours does that.
    return [
        _as_the_model(side, own, model, goal, units)
        for side, own in zip(sides, splits, strict=True)
    ]


def _at_hyphens(side: Read, model: Read, units: Units) -> Read:
    if isinstance(side, Lists):
        spelling = Spelling(WORDS, True, False, split_hyphens=True, keep_elisions=True)
        pieces = partial(_pieces, spelling=spelling)
        return side if units.are_phrases else side.with_split_entries(pieces)
    is_ours = side.is_plain and side.reading.tokenizer_name in (WORDS.name, APOSTROPHES.name)
    if not is_ours or side.reading.split_hyphens:
        return side
    return _respelt(side, model, "splits words at hyphens (to morrow)", split_hyphens=True)


def split_alike(sides: list[Read], units: Units) -> list[Read]:
    words = list(map(_words, sides))
    sides = _at_apostrophes(sides, list(map(_split_of, sides, words)), units)
    for own, other in (0, 1), (1, 0):
        is_split = isinstance(model := sides[other], Contents) and model.reading.split_hyphens
        if is_split or words[other].lacks_hyphens_of(words[own]):
            sides[own] = _at_hyphens(sides[own], model, units)
    return sides
