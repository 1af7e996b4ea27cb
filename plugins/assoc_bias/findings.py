"""The findings of `bias`."""

from collections.abc import Iterator, Sequence

from assoc_bias.vocabulary import Vocabulary
from assocmeasures.base import counted
from assocmeasures.corpus import CorpusLike
from assocmeasures.counting import OpenCorpus
from assocmeasures.report import (
    ContrastFindings,
    Evidence,
    Query,
)
from assocmeasures.search import PhraseJoiner
from assocmeasures.tables import Pool


class BiasFindings(ContrastFindings):
    def design(self) -> Iterator[str]:
        settings = self.settings
        yield (
            f"Following Valentini et al. (2023), we counted how often each target occurs in "
            f"{settings['corpus']['name']} within {counted(settings['window'], 'word')} of a word "
            f"for {self.a} or for {self.b}, in the same sentence."
        )
        yield from super().design()
        yield from self.reading(settings["corpus"])
        if (least := settings["vocab_min_freq"]) > 1:
            yield f"Words seen fewer than {least:,} times were removed before windows were formed."
        yield "A target's table has the two groups' contexts as rows, and the target in column 1."

    def _pools(self, name: str) -> list[Pool]:
        return list(map(Pool.parse, self.settings[name] or ()))

    def _occurs(self, count: str) -> list[bool]:
        if count not in self.result.column_names:
            return [True] * len(self.result)
        return list(self.numbers(count) > 0)

    def evidence(self, corpora: Sequence[CorpusLike]) -> Evidence:
        settings = self.settings
        a, b, c = map(self._pools, "abc")
        if settings["by"] is not None:
            return Evidence.without("--by")
        text = OpenCorpus(corpora[0])
        if PhraseJoiner.of([*a, *b, *c], text.wording):
            return Evidence.without("phrases in the word lists")
        vocabulary = Vocabulary.of(text.scan(), settings["vocab_min_freq"])

        def words(pools: list[Pool]) -> set[str]:
            found = (vocabulary.words.take(ids).to_pylist() for ids in vocabulary.ids(pools))
            return {word for some in found for word in some}

        listed, sides = {pool.label: pool for pool in c}, (settings["window"],) * 2
        groups = [(self.a, words(a), self._occurs("f_a")), (self.b, words(b), self._occurs("f_b"))]
        rows = self.leaders(Evidence.ROWS // 2)
        queries = [
            Query(f"{name} near {label}", words([listed[name]]) if c else [name], (), near, sides)
            for row, name in zip(rows, self.names(rows), strict=True)
            for label, near, f in groups
            if f[row]
        ]
        return Evidence().search(corpora[0], queries, set(vocabulary.words.to_pylist()))
