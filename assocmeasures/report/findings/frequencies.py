"""The findings of `frequencies`."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Floats, Ints, to_numpy
from assocmeasures.base.messages import counted, listed
from assocmeasures.corpus.corpus import CorpusLike, unpack
from assocmeasures.report.findings import methods
from assocmeasures.report.findings.base import Findings, in_words
from assocmeasures.report.findings.evidence import Evidence, Query
from assocmeasures.search.options import Phrasing
from assocmeasures.search.units import pattern_for

if TYPE_CHECKING:
    from assocmeasures.report.figures.canvas import Canvas

_MOST_DESCRIBED = 3


class FrequencyFindings(Findings):
    def __init__(self, result: pa.Table) -> None:
        super().__init__(result)
        # A result of the first release has none of these settings.
        self._nodes: list[str] = self.settings.get("node") or []
        self._pattern, self._ngram = self.settings.get("pattern"), self.settings.get("ngram", 1)
        self.by: str | None = self.settings.get("by") if self.group_columns else None
        self.noun = "phrase" if self._pattern or self._ngram > 1 else "word"
        self.has_rates = not self._absent_column("per_million")
        self._is_of_entries = bool(self._nodes) and self.noun == "word"

    def lacking(self) -> str:
        return self._absent_column("word", "f")

    def ranked(self, rows: Ints) -> Ints:
        return rows[np.argsort(-self.numbers("f")[rows], kind="stable")]

    def kept(self, rows: Ints, top: int) -> Ints:
        return super().kept(rows, max(top, len(self._nodes)))

    @cached_property
    def values(self) -> Floats:
        """What a figure shows."""
        return self.numbers("per_million" if self.has_rates else "f")

    @cached_property
    def commonest(self) -> list[str]:
        """The distinct words, by their counts in all groups together."""
        words = self.result["word"].cast(pa.large_string()).combine_chunks().dictionary_encode()
        sums = np.bincount(to_numpy(words.indices), self.numbers("f"))
        return list(words.dictionary.take(np.argsort(-sums, kind="stable")).to_pylist())

    def through_groups(self, word: str) -> Floats:
        """A word's value in each group, or NaN where it has no row."""
        is_word = to_numpy(self.result["word"]) == word
        own = (self.values[rows[is_word[rows]]] for rows in self.listed_groups.values())
        return np.array([values[0] if len(values) else np.nan for values in own])

    def title(self) -> str:
        what = f"{self.noun.capitalize()} frequencies"
        if self._is_of_entries and len(self._nodes) <= _MOST_DESCRIBED:
            what = f"Frequency of {in_words([f'“{node}”' for node in self._nodes])}"
        by = f", by {self.by}" if self.by else ""
        return f"{what} in {self.settings['corpus']['name']}{by}"

    def summary(self) -> list[str]:
        is_sorted = (np.diff(self.numbers("f")) <= 0).all() and not self.by
        order = ", commonest first" if is_sorted else ""
        rate = " and its rate per million words" if self.has_rates else ""
        size = self.size("row" if self._is_of_entries or self.by else self.noun)
        if self.by:
            size += f" in {counted(len(self.listed_groups), 'group')}"
            rate += " of its group" if rate else ""
        sentences = [f"The result has {size}{order}, each with its count{rate}."]
        if self.by and self._is_of_entries and self.has_rates:
            sentences += map(self._course, self.commonest[:_MOST_DESCRIBED])
        if not self._absent_column("docs"):
            sentences.append("docs is the number of documents that have it.")
        if not self._absent_column("dp"):
            sentences.append("dp runs from 0, if it is spread evenly over them, toward 1.")
        return sentences

    def _course(self, word: str) -> str:
        groups, rates = list(self.listed_groups), self.through_groups(word)
        if not np.nanmax(rates):
            return f"“{word}” does not occur."
        high, low = int(np.nanargmax(rates)), int(np.nanargmin(rates))
        start = f"“{word}” is commonest in {groups[high]} ({rates[high]:,.1f} per million)"
        if lacking := [groups[i] for i in np.flatnonzero(rates == 0)]:
            return f"{start}, and does not occur in {listed(lacking, 5)}."
        if rates[high] == rates[low]:
            return f"“{word}” occurs {rates[high]:,.1f} times per million words."
        return f"{start}, and rarest in {groups[low]} ({rates[low]:,.1f})."

    def methods(self) -> list[str]:
        return [*self._design(), *super().methods()]

    def _design(self) -> Iterator[str]:
        settings, what = self.settings, "the words"
        if self._pattern:
            nested = "also" if settings["nested"] == "keep" else "but not"
            what = (
                f"the {settings['match'] or 'shortest'} matches of the pattern {self._pattern}, "
                f"{nested} those within another"
            )
        elif self._ngram > 1:
            what = f"the runs of {self._ngram} words without punctuation between them"
        elif self._nodes:
            what = in_words(self._nodes)
        yield f"In {settings['corpus']['name']}, we counted {what}."
        if self._nodes and not self._is_of_entries:
            yield f"Only the phrases with one of these were kept: {', '.join(self._nodes)}."
        yield from methods.reading(settings["corpus"])
        if self.by:
            yield f"The texts were grouped by {self.by}, and rates are of each group's tokens."
        if settings.get("dispersion"):
            yield "Dispersion over the documents is the deviation of proportions, DP (Gries 2008)."
        if least := settings.get("min_docs"):
            yield f"Only rows that were in at least {counted(least, 'document')} were kept."
        yield from methods.selection(settings | {"by": None, "min_docs": None})

    def draw(self, canvas: "Canvas") -> None:
        from assocmeasures.report.figures import rates

        if not len(self.result):
            canvas.nothing()
        elif self.by and self._is_of_entries:
            rates.through_groups(canvas, self)
        else:
            rates.commonest(canvas, self)

    def evidence(self, corpora: Sequence[CorpusLike]) -> Evidence:
        f, pools = self.numbers("f"), self.settings.get("pools", {})
        each = max(Evidence.ROWS // len(self.groups), 1)
        rows = np.concatenate([own[f[own] > 0][:each] for own in self.groups.values()])
        rows = rows[: Evidence.ROWS]
        queries = [
            Query(word, pools.get(word, [word]), group=self.group_of(row) if self.by else None)
            for row, word in zip(rows, self.result["word"].take(rows).to_pylist(), strict=True)
        ]
        match, nested = self.settings.get("match"), self.settings.get("nested")
        units = Phrasing(pattern=self._pattern, match=match, nested=nested)
        pattern = pattern_for(units, unpack(corpora[0]).reading)
        return Evidence().search(
            corpora[0], queries, by=self.by, pattern=pattern, has_wildcards=bool(pools)
        )
