"""The entries of a word list, and the words of a vocabulary that they stand for."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base.arrays import Bools, Ints, places_of, to_numpy
from assocmeasures.text.whole_tokens import is_link
from assocmeasures.text.words import as_a_name

# Without a space or a pool, as in the tag Case=Nom, an equals sign is part of a word.
_NAMED = re.compile(r"([^=\w]*+\w[^=]*?)(?:\s=|=\s|=(?=.*[+*]))\s*([^\s=].*)")
_CONTRACTION = re.compile(r"(?i)\w+(?:(?P<not>n['’]t)|['’](?:s|re|ve|ll|d|m))")

_AT_ONCE, _NARROWING = 256, 16
"""Arrow looks for a few hundred pieces of words in about the time that it takes for one."""

ONE_LETTER = "\ufdd0"
"""A `?` that is a wildcard. Unicode keeps this code out of texts."""


def is_wildcard(word: str) -> bool:
    return ONE_LETTER in word or ("*" in word and word.strip("*") != "")


@dataclass(frozen=True)
class Pool:
    """One entry of a list: a word, or several that count as one, as in `care = nurse+nurs*`."""

    words: tuple[str, ...]
    name: str | None = None

    @classmethod
    def parse(cls, entry: str) -> "Pool":
        name = None
        if is_link(entry):  # Its + and = are its own.
            return cls((entry,))
        if named := _NAMED.fullmatch(entry):
            name, entry = named[1].strip(), named[2]
        words = tuple(" ".join(word.split()) for word in entry.split("+"))
        return cls(words if all(words) else (entry,), name)

    @classmethod
    def union(cls, pools: Sequence["Pool"]) -> "Pool":
        return cls(tuple(word for pool in pools for word in pool.words))

    def holds(self, vocabulary: pa.Array) -> Bools:
        """For each word of a vocabulary, whether the pool has it."""
        listed = np.zeros(len(vocabulary), bool)
        if self.words:
            listed[members([self], vocabulary)[0]] = True
        return listed

    def expression(self) -> re.Pattern[str]:
        """Matches the whole of any word that the pool has."""
        return re.compile("|".join(map(wildcard_expression, self.words)) or "(?!)", re.DOTALL)

    def with_bare_name(self) -> "Pool":
        """Where no word holds an equals sign, `care=nurse` is a named entry too."""
        if is_link(self.label):
            return self
        named = Pool.parse(self.label.replace("=", " = ", 1))
        return named if named.name and not self.name else self

    @property
    def label(self) -> str:
        return self.name or self._typed

    @property
    def _typed(self) -> str:
        return "+".join(self.words).replace(ONE_LETTER, "?")

    @property
    def entry(self) -> str:
        """As it could be typed again."""
        return f"{self.name} = {self._typed}" if self.name else self.label

    @property
    def has_wildcard(self) -> bool:
        return any(map(is_wildcard, self.words))

    def normalised(self, normalise: Callable[[str], str]) -> "Pool":
        return replace(self, words=tuple(dict.fromkeys(map(normalise, self.words))))


def with_pieces(stop_list: list[Pool], normalise: Callable[[str], str]) -> list[Pool]:
    """Where a corpus splits contractions, the stop word "didn't" also stops "didn" and "t".

    Before another clitic stands a word in its own right, as in "let's", which is not stopped.
    """
    pieces: list[str] = []
    for word in (word for pool in stop_list for word in pool.words):
        if found := _CONTRACTION.fullmatch(word):
            first, *clitics = normalise(word).split(" ")
            pieces += [first, *clitics] if clitics and found["not"] else clitics
    return stop_list + [Pool((piece,)) for piece in pieces]


def wildcard_expression(word: str, star: str = ".*", one: str = ".") -> str:
    """A regular expression for a whole word, which both Python and Arrow read alike."""
    parts = word.split("*") if is_wildcard(word) else [word]
    whole = star.join(re.sub(r"[^\w\s\x80-\U0010ffff]", r"\\\g<0>", part) for part in parts)
    # A stem's sigma is not final.
    return re.sub("[σς]", "[σς]", whole).replace(ONE_LETTER, one) if is_wildcard(word) else whole


def _longest_piece(wildcard: str) -> str:
    """A regular expression without repeats, which any word that fits the wildcard contains."""
    pieces = re.split(f"[*σς{ONE_LETTER}]", wildcard)
    place = pieces.index(max(pieces, key=len))
    start, end = "^" if place == 0 else "", "$" if place == len(pieces) - 1 else ""
    return start + wildcard_expression(pieces[place]) + end


def _fitting(
    wildcards: list[str], words: pa.Array, ids: Ints, star: str, at_once: int = _AT_ONCE
) -> Iterator[tuple[str, list[int]]]:
    """The ids that fit each wildcard. Ever smaller batches of wildcards narrow the words down."""
    for start in range(0, len(wildcards), at_once):
        batch = wildcards[start : start + at_once]
        if len(batch) == 1:
            fits = pc.match_substring_regex(words, f"(?s)^{wildcard_expression(batch[0], star)}$")
            yield batch[0], ids[to_numpy(fits)].tolist()
        else:
            fits = pc.match_substring_regex(words, "|".join(map(_longest_piece, batch)))
            fewer = max(at_once // _NARROWING, 1)
            yield from _fitting(batch, words.filter(fits), ids[to_numpy(fits)], star, fewer)


def members(pools: Sequence[Pool], vocabulary: pa.Array, star: str = ".*") -> list[Ints]:
    """The ids of each pool's words in a vocabulary, each once. `star` is what `*` matches."""
    words = list({word for pool in pools for word in pool.words})
    names = {name: word for word in words if (name := as_a_name(word)) != word}
    ids = places_of(vocabulary, [*words, *names])
    found: dict[str, list[int]] = {}
    for word, i in zip(vocabulary.take(ids).to_pylist(), ids.tolist(), strict=True):
        found.setdefault(word, []).append(i)
        if word in names:
            found.setdefault(names[word], []).append(i)
    wildcards = sorted(filter(is_wildcard, words))
    if wildcards:
        found.update(_fitting(wildcards, vocabulary, np.arange(len(vocabulary)), star))
    return [
        np.array(sorted({i for word in pool.words for i in found.get(word, [])}), np.int64)
        for pool in pools
    ]
