"""Finds a few lines of the corpus for each of some rows, in one bounded pass."""

import re
from collections import defaultdict
from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import ClassVar

from assocmeasures.corpus.corpus import Contents, CorpusLike
from assocmeasures.corpus.reader import Passage
from assocmeasures.counting.open_corpus import OpenCorpus
from assocmeasures.search.window import places_near

LINES = 5
MOST_WORDS = 3_000_000
"""Finding words as they are spelt is far slower than counting them."""

_WIDTH = 60


@dataclass(frozen=True)
class Query:
    """One of `words`, then at once those that `follow`, or else one of `near` within `sides`."""

    title: str
    words: Collection[str]
    follow: Sequence[str] = ()
    near: Collection[str] = ()
    sides: tuple[int, int] = (0, 0)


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
        vocabulary: Container[str] | None = None,
    ) -> "Evidence":
        """Words outside `vocabulary` take no place in a window."""
        job = OpenCorpus(corpus)
        if job.reading.skip_invalid:  # Only a whole pass tells which texts were left out.
            return self.without("--skip-invalid")
        found: list[list[Line]] = [[] for _ in queries]
        self.lines += zip((query.title for query in queries), found, strict=True)
        if queries and not _fill(job, queries, found, vocabulary):
            self.remarks.append(
                f"Only the first {MOST_WORDS:,} words of {job.name} were searched: "
                "assoc concordance searches all."
            )
        return self

    @classmethod
    def without(cls, cause: str) -> "Evidence":
        return cls(remarks=[f"No lines are shown with {cause}: assoc concordance finds them."])


def _fill(
    job: OpenCorpus,
    queries: Sequence[Query],
    found: list[list[Line]],
    vocabulary: Container[str] | None,
) -> bool:
    """False if the search was given up."""
    waiting: dict[str | None, list[tuple[Query, list[Line]]]] = defaultdict(list)
    for query, lines in zip(queries, found, strict=True):
        for word in query.words:
            waiting[word].append((query, lines))
    read, lacking = 0, LINES * len(queries)
    # Every passage is asked for, since what a reader skips cannot be counted toward the bound.
    for passage in job.passages([""]):
        if read >= MOST_WORDS:
            return False
        read += len(passage.own)
        for i in passage.own:
            for query, lines in waiting.get(passage.words[i], ()):
                if len(lines) < LINES and (places := _match(passage, i, query, vocabulary)):
                    lines.append(_line(passage, places))
                    lacking -= 1
        if not lacking:
            break
    return True


def _match(passage: Passage, i: int, query: Query, vocabulary: Container[str] | None) -> list[int]:
    """The places of the found words, if there are any."""
    words = passage.words
    if not query.near:
        run = range(i, i + 1 + len(query.follow))
        if tuple(words[i + 1 : run.stop]) != tuple(query.follow):
            return []
        gaps = (passage.text[passage.place(a)[1] : passage.place(b)[0]] for a, b in pairwise(run))
        return [] if "".join(gaps).strip() else list(run)  # Punctuation breaks adjacency.
    around = places_near(passage, i, query.sides, lambda w: vocabulary is None or w in vocabulary)
    near = sorted((k for k in around if words[k] in query.near), key=lambda k: abs(k - i))
    return sorted([i, near[0]]) if near else []


def _line(passage: Passage, places: list[int]) -> Line:
    spans = [passage.place(i) for i in places]
    cuts = [at for start, stop, _ in spans for at in (start, stop)]
    cuts = [max(cuts[0] - _WIDTH, 0), *cuts, cuts[-1] + _WIDTH]
    parts = [re.sub(r"\s+", " ", passage.text[a:b]) for a, b in pairwise(cuts)]
    if cuts[0]:
        parts[0] = "…" + re.sub(r"^\S* ", "", parts[0])
    if cuts[-1] < len(passage.text.rstrip()):
        parts[-1] = re.sub(r" \S*$", "", parts[-1]) + "…"
    return Line(f"{passage.file}, line {spans[0][2]:,}", parts)
