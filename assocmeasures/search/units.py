"""Turns a text into its phrases, so that they are counted as words are."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base.arrays import Bools, Ints, joined, to_numpy
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.reader import Needs
from assocmeasures.counting.counters import Ngrams
from assocmeasures.counting.open_corpus import OpenCorpus
from assocmeasures.search.frequent_runs import KnownRuns
from assocmeasures.search.options import Phrasing
from assocmeasures.search.query import Finder, Query
from assocmeasures.tables.word_lists.pools import Pool, members, wildcard_expression
from assocmeasures.text.blocks import DOCUMENT, GAP, Block
from assocmeasures.text.carry import WholeSentences, WordMap
from assocmeasures.text.vocabulary import Vocabulary, finder

if TYPE_CHECKING:
    from assocmeasures.search.patterns.counter import Pattern


class _Phrases:
    def __init__(self) -> None:
        self._phrases = Vocabulary()

    def words(self, start: int = 0) -> pa.Array:
        return self._phrases.words(start)


def _among_marks(ids: Ints, starts: Ints, marks: Ints) -> tuple[Ints, Ints]:
    """The ids, which start at rising places, and those of `marks` that are below 0."""
    places = np.flatnonzero(marks < 0)
    before = np.searchsorted(starts, places)
    return np.insert(ids, before, marks[places]), np.insert(starts, before, places)


def _document_ends(block: Block) -> Ints:
    return np.where(block.ids == DOCUMENT, np.int32(DOCUMENT), np.int32(0))


class _Runs(_Phrases):
    def __init__(self, n: int) -> None:
        super().__init__()
        self._ngrams = Ngrams(n)

    def feed(self, block: Block) -> tuple[Ints, Ints]:
        ends, columns = self._ngrams.feed(block)
        words = block.words(0).take(np.stack(columns, axis=1).ravel())
        phrases = joined(words, len(columns) * np.arange(1, len(ends) + 1), " ")
        ids = self._phrases.add_words(phrases)
        return _among_marks(ids, ends - (len(columns) - 1), _document_ends(block))


class _KnownRuns:
    def __init__(self, known: KnownRuns) -> None:
        self._known, self._ngrams = known, Ngrams(known.n)
        self._ids = WordMap(finder(known.words), np.int32(-1))

    def words(self, start: int = 0) -> pa.Array:
        return self._known.labels[start:]

    def feed(self, block: Block) -> tuple[Ints, Ints]:
        ends, columns = self._ngrams.feed(block)
        table = self._ids.table(block.words)
        ids = self._known.find([table[column] for column in columns])
        return _among_marks(ids, ends - (len(columns) - 1), _document_ends(block))


class _Pools:
    """Gives a gap for each token, and each hit of a pool. The pools' names differ."""

    def __init__(self, pools: Sequence[Pool]) -> None:
        self._names = pa.array([pool.label for pool in pools], pa.large_string())
        self._finder, self._sentences = Finder(Query(pools)), WholeSentences()
        self._held = 0

    def words(self, start: int = 0) -> pa.Array:
        return self._names[start:]

    def feed(self, block: Block) -> tuple[Ints, Ints]:
        held, self._held = self._held, self._held + len(block.ids)
        if not (settled := self._sentences.feed(block)):
            return np.empty(0, np.int32), np.empty(0, np.intp)
        self._held -= len(settled.ids)
        found, marks = self._finder.in_block(settled), _document_ends(settled)
        marks[settled.ids >= 0] = GAP
        ids, places = _among_marks(found.entry.astype(np.int32), found.start, marks)
        return ids, places - held


class _Matches(_Phrases):
    def __init__(self, pattern: "Pattern", keeps_size: bool) -> None:
        super().__init__()
        self._matcher, self._keeps_size = pattern.matcher(), keeps_size
        self._held = 0

    def feed(self, block: Block) -> tuple[Ints, Ints]:
        held, self._held = self._held, self._held + len(block.ids)
        if not (matched := self._matcher.feed(block)):
            return np.empty(0, np.int32), np.empty(0, np.intp)
        settled, found, [phrases] = matched
        self._held -= len(settled.ids)
        order, marks = np.argsort(found.start), _document_ends(settled)
        if self._keeps_size:
            marks[settled.ids >= 0] = GAP
        ids = self._phrases.add_words(phrases.take(order))
        ids, places = _among_marks(ids, found.start[order], marks)
        return ids, places - held


def pattern_for(units: Phrasing, reading: Reading) -> "Pattern | None":
    """Its matches count as wholes, so by default none lies within another."""
    if units.pattern is None:
        return None
    from assocmeasures.search.patterns.counter import Pattern

    span, longest = (f"{reading.attribute}*",), units.match == "longest"
    nested = units.nested or "drop"
    return Pattern(units.pattern, span, longest=longest, keep_case=reading.keep_case, nested=nested)


def needs_for_pools(pools: Sequence[Pool]) -> Needs:
    return Needs(rewriter=partial(_Pools, pools), keeps_size=True)


def needs_for(units: Phrasing, reading: Reading, known: KnownRuns | None = None) -> Needs:
    """If some runs are `known`, all others count as one."""
    if pattern := pattern_for(units, reading):
        return Needs(
            pattern.attributes,
            rewriter=partial(_Matches, pattern, units.keeps_size),
            unit="token" if units.keeps_size else "matching phrase",
            keeps_size=units.keeps_size,
        )
    if units.ngram > 1:
        runs = partial(_KnownRuns, known) if known else partial(_Runs, units.ngram)
        return Needs(rewriter=runs, unit=f"{units.ngram}-word phrase")
    return Needs()


def stopped_units(
    corpora: Sequence[OpenCorpus], words: pa.Array, are_phrases: bool
) -> Bools | None:
    """Which are on a stop list, if there is one. A phrase is stopped by its first or last word."""
    if not (corpora := [corpus for corpus in corpora if corpus.stop_list]):
        return None

    def on_a_list(labels: pa.Array) -> Bools:
        return np.any([corpus.stop_list.meet(labels) for corpus in corpora], axis=0)

    stopped = on_a_list(words)
    if are_phrases:
        parts = pc.split_pattern(words, " ")
        coded, offsets = parts.values.dictionary_encode(), to_numpy(parts.offsets)
        is_listed = on_a_list(coded.dictionary)[to_numpy(coded.indices)]
        stopped |= is_listed[offsets[:-1]] | is_listed[offsets[1:] - 1]
    return stopped


def rows_with(entries: Sequence[Pool], labels: pa.Array, are_phrases: bool) -> list[Ints]:
    """For each entry, the rows that are one of its words or, if they are phrases, have one."""
    if not are_phrases:
        return members(entries, labels)
    rows = []
    for entry in entries:
        choices = "|".join(wildcard_expression(word, r"\S*", r"\S") for word in entry.words)
        fits = pc.match_substring_regex(labels, f"(^| )({choices})( |$)")
        rows.append(np.flatnonzero(to_numpy(fits)))
    return rows


def node_numbers(entries: Sequence[Pool], rows: Sequence[Ints], count: int) -> Ints:
    """For each of `count` rows, the entry that has it among its `rows`, or -1.

    Of several, it is the first that has no wildcard, or else the first.
    """
    numbers = np.full(count, -1)
    for number in reversed(np.argsort([entry.has_wildcard for entry in entries], kind="stable")):
        numbers[rows[number]] = number
    return numbers
