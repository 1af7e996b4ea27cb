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
        vocabulary = Vocabulary.of(OpenCorpus(corpora[0]).scan(), settings["vocab_min_freq"])
        listed = {pool.label: pool.words for pool in c}
        groups = [(self.a, a, self._occurs("f_a")), (self.b, b, self._occurs("f_b"))]
        rows = self.leaders(Evidence.ROWS // 2)
        queries = [
            Query(
                f"{name} near {label}",
                listed.get(name, [name]),
                Pool.union(pools).words,
                self.group_of(row),
            )
            for row, name in zip(rows, self.result["word"].take(rows).to_pylist(), strict=True)
            for label, pools, f in groups
            if f[row]
        ]
        return Evidence().search(
            corpora[0],
            queries,
            by=settings["by"],
            sides=(settings["window"],) * 2,
            vocabulary=vocabulary.words,
            has_wildcards=True,
        )
