"""Finds listed phrases in a text, and makes one token of each."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base.arrays import Bools, Ints, ids_in, joined, ranges, to_numpy
from assocmeasures.counting.wording import Wording
from assocmeasures.tables.word_lists.pools import Pool, is_wildcard
from assocmeasures.text.blocks import GAP, Block
from assocmeasures.text.carry import WordFlags, WordMap
from assocmeasures.text.vocabulary import Vocabulary

Phrase = tuple[str, ...]
Words = Callable[[int], pa.Array]

_FULL_STOP = "."


class PhraseFinder:
    """Finds phrases as they are spelt."""

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        number: dict[str, int] = {}
        self._phrases = {tuple(number.setdefault(w, len(number)) for w in p) for p in phrases}
        self._size = len(number)
        self._numbers = WordMap(partial(ids_in, pa.array(number, pa.large_string())), np.int64(-1))
        self._lengths = {len(phrase) for phrase in self._phrases}
        self._openings = np.unique([-1, *(p[0] * self._size + p[1] for p in self._phrases)])

    def find(self, ids: Ints, words: Words) -> list[tuple[int, int]]:
        """The start and the length of every occurrence, also where they overlap."""
        numbers = self._numbers.of(ids, words)
        listed = np.flatnonzero((numbers[:-1] >= 0) & (numbers[1:] >= 0))
        openings = numbers[listed] * self._size + numbers[listed + 1]
        nearest = self._openings.take(np.searchsorted(self._openings, openings), mode="clip")
        return [
            (start, length)
            for start in listed[nearest == openings].tolist()
            for length in self._lengths
            if start + length <= len(ids)
            and tuple(numbers[start : start + length].tolist()) in self._phrases
        ]

    @staticmethod
    def without_overlaps(found: Iterable[tuple[int, int]]) -> tuple[Ints, Ints]:
        """The starts and lengths that are left when an earlier one in the list wins."""
        taken: set[int] = set()
        kept = []
        for start, length in found:
            if taken.isdisjoint(places := range(start, start + length)):
                taken.update(places)
                kept.append((start, length))
        starts, lengths = np.array(kept, np.int64).reshape(-1, 2).T
        return starts, lengths


def _matching(*words: str) -> WordFlags:
    return WordFlags(Pool(words).holds)


def with_full_stops(entries: Iterable[str], normalise: Callable[[str], str]) -> dict[str, Phrase]:
    """The entries such as "mr. darcy" and "u.s.", each cut into its words and inner full stops."""
    dotted = {}
    for entry in entries:
        parts = [normalise(part.strip()) for part in re.split(r"(?<!\d)\.", entry.rstrip("."))]
        if len(parts) > 1 and all(parts):
            dotted[entry] = tuple(f" {_FULL_STOP} ".join(parts).split())
    return dotted


def _starts(tests: list[WordFlags | None], ids: Ints, words: Words) -> list[int]:
    """Where a run of words passes the tests. None stands for punctuation."""
    starts = np.arange(max(len(ids) - len(tests) + 1, 0))
    for k, test in enumerate(tests):
        starts = starts[test.of(ids[starts + k], words) if test else ids[starts + k] == GAP]
    return list(starts.tolist())


def _is_one_letter(words: pa.Array) -> Bools:
    return to_numpy(pc.match_substring_regex(words, r"^\pL$"))


def _among_more_initials(starts: list[int], length: int, ids: Ints, is_letter: Bools) -> Bools:
    """Which runs of initials are part of a longer one, as "u.s." is of "U.S.S.R."."""
    margin = 3  # A full stop, a letter and its full stop.
    first = np.array(starts, np.int64) + margin
    last = first + length - 1
    is_mark, is_gap = np.pad(ids < 0, margin), np.pad(ids == GAP, margin)
    is_letter = np.pad(is_letter, margin)
    before = is_letter[first] & is_gap[first - 1] & is_letter[first - 2]
    return before | (is_letter[last] & is_gap[last + 1] & is_letter[last + 2] & is_mark[last + 3])


class PhraseJoiner:
    """Rewrites a shard with each phrase as one word, longest first. They may have wildcards.

    `dotted` is from `with_full_stops`.
    """

    def __init__(self, phrases: list[Phrase], dotted: Mapping[str, Phrase]) -> None:
        open_ended = [phrase for phrase in phrases if any(map(is_wildcard, phrase))]
        self._spelt = PhraseFinder(set(phrases) - set(open_ended))
        self._open_ended: list[list[WordFlags | None]] = [
            list(map(_matching, phrase)) for phrase in open_ended
        ]
        self._dotted = {
            entry: [None if word == _FULL_STOP else _matching(word) for word in phrase]
            for entry, phrase in dotted.items()
        }
        every = [*phrases, *dotted.values()]
        self._may_go_on = _matching(*(word for phrase in every for word in phrase[:-1]))
        self._is_letter = WordFlags(_is_one_letter)
        self._vocabulary = Vocabulary()
        self._new_ids = WordMap(self._vocabulary.add_words, np.int32(0))
        self._held: Ints = np.empty(0, np.int32)

    @classmethod
    def of(cls, pools: Iterable[Pool], wording: Wording) -> Callable[[], "PhraseJoiner"] | None:
        """The rewriter for the phrases and abbreviations among some entries, if there are any."""
        words = [word for pool in pools for word in pool.words]
        phrases = [tuple(word.split()) for word in words if " " in word]
        dotted = with_full_stops(words, wording.normalise) if wording.drops_punctuation else {}
        return partial(cls, phrases, dotted) if phrases or dotted else None

    def words(self, start: int = 0) -> pa.Array:
        return self._vocabulary.words(start)

    def feed(self, block: Block) -> tuple[Ints, Ints]:
        ids, held = np.concatenate([self._held, block.ids]), len(self._held)
        goes_on = self._may_go_on.of(ids, block.words)
        if self._dotted:
            goes_on = goes_on | self._is_letter.of(ids, block.words)
            goes_on[1:] |= goes_on[:-1] & (ids[1:] == GAP)
        cut = np.flatnonzero(~goes_on).max(initial=-1) + 1
        ids, self._held = ids[:cut], ids[cut:]
        found = self._spelt.find(ids, block.words)
        for tests in self._open_ended:
            found += [(start, len(tests)) for start in _starts(tests, ids, block.words)]
        entry_at = self._dotted_entries(ids, block.words)
        found = sorted([*found, *entry_at], key=lambda one: (-one[1], one[0]))
        starts, lengths = PhraseFinder.without_overlaps(found)
        new = np.where(ids < 0, ids, self._new_ids.of(ids, block.words))
        places = ranges(starts, lengths)
        phrases = joined(block.words(0).take(np.maximum(ids[places], 0)), np.cumsum(lengths), " ")
        if entry_at:
            entries = map(entry_at.get, zip(starts.tolist(), lengths.tolist(), strict=True))
            phrases = pc.coalesce(pa.array(entries, phrases.type), phrases)
        new[starts] = self._vocabulary.add_words(phrases)
        kept: Bools = np.ones(len(ids), bool)
        kept[places], kept[starts] = False, True
        return new[kept], np.flatnonzero(kept) - held

    def _dotted_entries(self, ids: Ints, words: Words) -> dict[tuple[int, int], str]:
        """The entry at each start and length."""
        found: dict[tuple[int, int], str] = {}
        for entry, tests in self._dotted.items():
            if not (starts := _starts(tests, ids, words)):
                continue
            is_part = _among_more_initials(starts, len(tests), ids, self._is_letter.of(ids, words))
            found |= {(start, len(tests)): entry for start in compress(starts, ~is_part)}
        return found
