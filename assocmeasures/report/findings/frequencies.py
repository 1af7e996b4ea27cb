"""The findings of `frequencies`."""

from collections.abc import Sequence

import numpy as np

from assocmeasures.base.arrays import Ints
from assocmeasures.corpus.corpus import CorpusLike
from assocmeasures.report.findings import methods
from assocmeasures.report.findings.base import Findings
from assocmeasures.report.findings.evidence import Evidence, Query


class FrequencyFindings(Findings):
    def lacking(self) -> str:
        return self._absent_column("word", "f")

    def ranked(self, rows: Ints) -> Ints:
        return rows[np.argsort(-self.numbers("f")[rows], kind="stable")]

    def title(self) -> str:
        return f"Word frequencies in {self.settings['corpus']['name']}"

    def summary(self) -> list[str]:
        order = ", commonest first" if (np.diff(self.numbers("f")) <= 0).all() else ""
        rate = "" if self._absent_column("per_million") else " and its rate per million words"
        return [f"The result has {self.size('word')}{order}, each with its count{rate}."]

    def methods(self) -> list[str]:
        return [
            f"We counted the words of {self.settings['corpus']['name']}.",
            *methods.reading(self.settings["corpus"]),
            *methods.selection(self.settings),
            *super().methods(),
        ]

    def evidence(self, corpora: Sequence[CorpusLike]) -> Evidence:
        words = self.result["word"].take(self.ranked(np.arange(len(self.result)))[: Evidence.ROWS])
        return Evidence().search(corpora[0], [Query(word, [word]) for word in words.to_pylist()])
