"""Tells how a side's words were split at apostrophes, and splits the other side alike."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from enum import Enum
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures import InputError
from assocmeasures.base import Ints, aside, to_numpy
from assocmeasures.corpus import Contents
from assocmeasures.text import APOSTROPHES, CLITICS, WORDS, Spelling

NOTABLE_SHARE = 0.001
"""Of a text's tokens. In English the clitics have several times as much, and stray forms less."""
_SAMPLE_FILES, _SAMPLE_WORDS = 5, 20_000
"""At that share, a sample has 20 of them."""

_NEGATED = ("didn", "doesn", "isn", "wasn", "hasn", "hadn", "couldn", "wouldn", "shouldn")
_ELIDED = ("qu", "jusqu", "lorsqu")
# These are words too, so they count only in a list, where a wrong guess refuses nothing.
_PERHAPS_NEGATED, _PERHAPS_ELIDED = ("don", "ll", "ve"), ("dell", "nell")


class Split(Enum):
    """The value ends the sentence "The list ..."."""

    WHOLE = "keeps words with an apostrophe whole (didn't, she's)"
    CLITICS = "splits words as the BNC does (did n't, she 's)"
    APOSTROPHES = "splits words at apostrophes (didn t, she s)"
    BESIDE_APOSTROPHES = "splits words beside apostrophes (didn 't, l' eau)"


def split_of(entries: pa.Array, f: Ints, *, is_list: bool) -> Split | None:
    """What some words or phrases, with their counts, show. None if they show nothing."""
    parts = pc.split_pattern(pc.replace_substring(pc.utf8_lower(entries), "’", "'"), " ")
    words, f = pc.list_flatten(parts), f[to_numpy(pc.list_parent_indices(parts))]

    def tokens(*forms: str) -> int:
        return int(f[to_numpy(pc.is_in(words, pa.array(forms, words.type)))].sum())

    def matching(expression: str) -> int:
        return int(f[to_numpy(pc.match_substring_regex(words, expression))].sum())

    # Both halves must be there, as "didn" and "t", or "qu" and "l".
    negated = tokens(*_NEGATED, *(_PERHAPS_NEGATED if is_list else ()))
    elided = _ELIDED + (_PERHAPS_ELIDED if is_list else ())
    bare = min(negated, tokens("t")) + min(tokens(*elided), tokens("l"))
    beside = min(negated, tokens("'t")) + min(tokens(*(f"{w}'" for w in elided)), tokens("l'"))
    whole = matching(r"\pL'\pL") - tokens("n't")
    if beside > max(bare, tokens("n't")):  # Such a side has lone clitics too.
        split, evidence = Split.BESIDE_APOSTROPHES, matching(r"^'\pL|\pL'$")
    elif bare > tokens(*CLITICS):
        split, evidence = Split.APOSTROPHES, bare
    else:
        split, evidence = Split.CLITICS, tokens(*CLITICS)
    if whole >= evidence:
        split, evidence = Split.WHOLE, whole
    return split if evidence > (0 if is_list else NOTABLE_SHARE * f.sum()) else None


def can_be_split(contents: Contents) -> bool:
    """Whether it is plain text, and the user has not said how to split it."""
    reading = contents.reading
    is_default = reading.tokenizer_name == WORDS.name and not reading.split_clitics
    return is_default and contents.is_plain


def split_of_text(contents: Contents) -> Split | None:
    """By the options, or else by the corpus's first words."""
    reader, reading = contents.reader, contents.reading
    if contents.is_plain and reading.tokenizer_name == APOSTROPHES.name:
        return Split.APOSTROPHES
    if contents.is_plain and reading.split_clitics:
        return Split.CLITICS
    sample = Counter[str]()
    with suppress(InputError):  # Counting reports the fault, or skips the file.
        if contents.sources and reading.text_column is None:
            with aside():  # A reader of its own, since each gives a warning only once.
                first = Contents.of_files(reader.name, contents.sources[:_SAMPLE_FILES], reading)
                sample = _first_words(first)
        else:
            sample = _first_words(contents)
    words = pa.array(sample, pa.large_string())
    return split_of(words, np.array(list(sample.values()), np.int64), is_list=False)


def _first_words(contents: Contents) -> Counter[str]:
    passages = contents.reader.passages([""])
    words = (word for passage in passages for word in passage.words if word)
    return Counter(islice(words, _SAMPLE_WORDS))


def split_text(contents: Contents, split: Split) -> Contents:
    """For a text that `can_be_split`."""
    if split is Split.CLITICS:
        return contents.respelt(replace(contents.reading, split_clitics=True))
    return contents.respelt(replace(contents.reading, tokenizer=APOSTROPHES.name))


def split_entries(entries: pa.Array, f: Ints, split: Split) -> tuple[pa.Array, Ints]:
    """A list's words in their pieces, each of which occurs as often as the word did."""
    if split is Split.CLITICS:
        spelling = Spelling(WORDS, keep_case=True, split_clitics=True)
        text = "\0".join(pc.replace_substring(entries, " ", "\x1f").to_pylist())
        marked = pa.array(spelling.split_further(spelling.fold(text)).split("\0"), entries.type)
        parts = pc.split_pattern(marked, " ")
        words = pc.replace_substring(pc.list_flatten(parts), "\x1f", " ")
    else:
        trimmed = pc.replace_substring_regex(entries, r"^['’]+(\pL)|(\pL)['’]+$", r"\1\2")
        marked = pc.replace_substring_regex(trimmed, r"([\pL\pM\pN])['’]([\pL\pN])", "\\1\x1f\\2")
        parts = pc.split_pattern(marked, "\x1f")
        words = pc.list_flatten(parts)
    return words, f[to_numpy(pc.list_parent_indices(parts))]
