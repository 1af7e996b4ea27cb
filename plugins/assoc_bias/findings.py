"""The findings of `bias`."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

import pyarrow as pa

from assoc_bias.vocabulary import Vocabulary
from assocmeasures import AssocError, Corpus
from assocmeasures.base.messages import aside, counted
from assocmeasures.counting.scan import Scan
from assocmeasures.report.findings import methods
from assocmeasures.report.findings.contrast import ContrastFindings
from assocmeasures.report.findings.evidence import ROWS, Evidence, Query, without_lines
from assocmeasures.search.phrases import with_full_stops
from assocmeasures.tables.word_lists.pools import Pool

if TYPE_CHECKING:
    from assocmeasures.report.figures.canvas import Canvas


class BiasFindings(ContrastFindings):
    def __init__(self, result: pa.Table, corpus: Corpus, jobs: int | None) -> None:
        super().__init__(result)
        self._corpus, self._jobs = corpus, jobs

    def design(self) -> Iterator[str]:
        settings = self.settings
        yield (
            f"Following Valentini et al. (2023), we counted how often each target occurs in "
            f"{settings['corpus']['name']} within {counted(settings['window'], 'word')} of a word "
            f"for {self.a} or for {self.b}, in the same sentence."
        )
        yield from super().design()
        yield from methods.reading(settings["corpus"])
        if (least := settings["vocab_min_freq"]) > 1:
            yield f"Words seen fewer than {least:,} times were removed before windows were formed."
        yield "A target's table has the two groups' contexts as rows, and the target in column 1."

    def absent(self) -> list[str]:
        """Of single words: the vocabulary here has no phrases."""
        words = [word for pool in (*self._pools("a"), *self._pools("b")) for word in pool.words]
        with aside(), suppress(AssocError):  # The report's lines say why it cannot be read again.
            return self._vocabulary.absent([Pool((w,)) for w in words if not self._is_phrase(w)])
        return []

    def _is_phrase(self, entry: str) -> bool:
        job = self._job
        return " " in entry or bool(
            job.drops_punctuation and with_full_stops([entry], job.normalise)
        )

    def _pools(self, name: str) -> list[Pool]:
        return list(map(Pool.parse, self.settings[name] or ()))

    @cached_property
    def _job(self) -> Scan:
        return Scan(self._corpus, self._jobs, None)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary.of(self._job, self.settings["vocab_min_freq"])

    def draw(self, canvas: "Canvas") -> None:
        from assocmeasures.report.figures import clouds, trends

        if self.settings["c"] is None:
            (clouds.by_frequency if self.q is None else clouds.volcano)(canvas, self)
        elif (dates := trends.dates_of(list(self.groups))) is not None:
            trends.trends(canvas, self, dates)
        else:
            super().draw(canvas)

    def evidence(self) -> Evidence:
        settings = self.settings
        a, b, c = map(self._pools, "abc")
        if settings["by"] is not None:
            return without_lines("--by")
        if any(self._is_phrase(word) for pool in (*a, *b, *c) for word in pool.words):
            return without_lines("phrases in the word lists")
        vocabulary = self._vocabulary

        def words(pools: list[Pool]) -> set[str]:
            found = (vocabulary.words.take(ids).to_pylist() for ids in vocabulary.ids(pools))
            return {word for some in found for word in some}

        listed, sides = {pool.label: pool for pool in c}, (settings["window"],) * 2
        groups = [(self.a, words(a), self.numbers("f_a")), (self.b, words(b), self.numbers("f_b"))]
        rows = self.leaders(ROWS // 2)
        queries = [
            Query(f"{name} near {label}", words([listed[name]]) if c else [name], (), near, sides)
            for row, name in zip(rows, self.names(rows), strict=True)
            for label, near, f in groups
            if f[row]
        ]
        return Evidence().search(self._job, queries, set(vocabulary.words.to_pylist()))
