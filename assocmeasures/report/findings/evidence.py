"""Finds a few lines of the corpus for each of some rows, spread evenly over their hits."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, ClassVar

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Ints
from assocmeasures.corpus.corpus import Contents, CorpusLike
from assocmeasures.counting.open_corpus import OpenCorpus
from assocmeasures.search import query
from assocmeasures.search.hits import Hits, find_hits
from assocmeasures.search.lines import context, substrings
from assocmeasures.tables.word_lists.pools import Pool

if TYPE_CHECKING:
    from assocmeasures.search.patterns.counter import Pattern

LINES = 5

_WIDTH = 60


@dataclass(frozen=True)
class Query:
    """One of `words`, which may be phrases, with one of any `near` in its window.

    In a search by a pattern, `words` are the items of a match. `group` is a label of `--by`.
    """

    title: str
    words: Collection[str]
    near: Collection[str] = ()
    group: str | None = None


@dataclass(frozen=True)
class Line:
    """`parts` are context and found words in turn, with context first and last."""

    place: str
    parts: list[str]


@dataclass
class Evidence:
    """Lines of the corpus under their titles, and what a reader should know about them."""

    ROWS: ClassVar[int] = 20
    """How many of a result's rows are worth quoting."""

    lines: list[tuple[str, list[Line]]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def search(
        self,
        corpus: CorpusLike | Contents,
        queries: Sequence[Query],
        *,
        by: str | None = None,
        pattern: "Pattern | None" = None,
        sides: tuple[int, int] | None = None,
        vocabulary: pa.Array | None = None,
        has_wildcards: bool = False,
    ) -> "Evidence":
        """Words outside `vocabulary` take no place in a window, which has these `sides`."""
        whole = OpenCorpus(corpus)
        groups = None if by is None else whole.groups(by)
        shared = query.Query(
            pattern=pattern,
            sides=sides or (0, 0),
            vocabulary=vocabulary,
            is_literal=not has_wildcards,
        )
        found: dict[str | None, Iterator[list[Line]]] = {}
        for label in dict.fromkeys(one.group for one in queries):
            own = [one for one in queries if one.group == label]
            is_there = not groups or label in groups.labels
            text = groups.part(groups.labels.index(str(label))) if groups and is_there else whole
            found[label] = iter(self.lines_in(text, _search(own, shared)) if is_there else [])
        for one in queries:
            title = f"{one.title} ({one.group})" if groups else one.title
            self.lines.append((title, next(found[one.group], [])))
        return self

    def lines_in(self, text: OpenCorpus, search: query.Query) -> list[list[Line]]:
        """For each of its entries or items."""
        return _lines(text, search)

    @classmethod
    def of_words(
        cls, corpus: CorpusLike, words: Sequence[str], entries: Collection[str] = ()
    ) -> "Evidence":
        """Lines for each of some words or phrases, which may be the labels of `entries`."""
        pools = {pool.label: pool.words for pool in map(Pool.parse, entries)}
        queries = [Query(word, pools.get(word, [word])) for word in words]
        return cls().search(corpus, queries, has_wildcards=bool(pools))

    @classmethod
    def of_hits(
        cls, titles: Sequence[str], counts: Sequence[int], runs: Iterable[Sequence[Hits]]
    ) -> "Evidence":
        """For a job that finds hits itself: those of each title, in each run of the text."""
        wanted = [_spread(np.arange(count)) for count in counts]
        lines: list[list[Line]] = [[] for _ in titles]
        for run in runs:
            for number, hits in enumerate(run):
                own = wanted[number]
                here = own[(own >= 0) & (own < len(hits))]
                lines[number] += (_line(hits.take(np.array([row]))) for row in here)
                wanted[number] = own - len(hits)
        return cls(list(zip(titles, lines, strict=True)))

    @classmethod
    def without(cls, cause: str) -> "Evidence":
        return cls(remarks=[f"No lines are shown with {cause}: assoc concordance finds them."])


def _spread(rows: Ints) -> Ints:
    """The middle one of each of `LINES` equal parts."""
    if len(rows) <= LINES:
        return rows
    return rows[(2 * np.arange(LINES) + 1) * len(rows) // (2 * LINES)]


def _search(queries: Sequence[Query], shared: query.Query) -> query.Query:
    if shared.pattern:
        return replace(shared, items=[list(one.words) for one in queries])
    near = [Pool(tuple(one.near)) for one in queries if one.near]
    return replace(shared, entries=[Pool(tuple(one.words)) for one in queries], near=near)


def _lines(text: OpenCorpus, search: query.Query) -> list[list[Line]]:
    queries = search.items or search.entries
    hits = find_hits(text, search)
    chosen = [_spread(np.flatnonzero(hits.entry == entry)) for entry in range(len(queries))]
    hits = hits.placed(np.sort(np.concatenate(chosen)))
    lines: list[list[Line]] = [[] for _ in queries]
    for row, entry in enumerate(hits.entry):
        lines[entry].append(_line(hits.take(np.array([row]))))
    return lines


def _line(hit: Hits) -> Line:
    tokens, (start, stop, other_start, other_stop) = hit.tokens, np.concatenate(hit.found[1:])
    firsts, stops = np.array(sorted({(start, stop), (other_start, other_stop)})).T
    cuts = np.column_stack([tokens.spans(firsts)[0], tokens.spans(stops - 1)[1]]).ravel()
    left, goes_back = context(tokens, cuts[:1], -1, _WIDTH)
    right, goes_on = context(tokens, cuts[-1:], 1, _WIDTH)
    parts = [
        ("…" if goes_back[0].as_py() else "") + left[0].as_py(),
        *substrings(tokens, cuts[:-1], cuts[1:]).to_pylist(),
        right[0].as_py().rstrip() + ("…" if goes_on[0].as_py() else ""),
    ]
    [file], [line] = tokens.origins(firsts[:1])
    return Line(f"{file.as_py()}, line {line:,}", [re.sub(r"\s+", " ", part) for part in parts])
