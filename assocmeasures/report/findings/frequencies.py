"""The findings of `frequencies`."""

import pyarrow as pa

from assocmeasures.corpus.corpus import Corpus
from assocmeasures.counting.scan import Scan
from assocmeasures.report.findings import methods
from assocmeasures.report.findings.base import Findings
from assocmeasures.report.findings.evidence import ROWS, Evidence, Query


class FrequencyFindings(Findings):
    def __init__(self, result: pa.Table, corpus: Corpus) -> None:
        super().__init__(result)
        self._corpus = corpus

    def title(self) -> str:
        return f"Word frequencies in {self.settings['corpus']['name']}"

    def summary(self) -> list[str]:
        return [
            f"The result has {self.size('word')}, commonest first, "
            "each with its count and its rate per million words."
        ]

    def methods(self) -> list[str]:
        return [
            f"We counted the words of {self.settings['corpus']['name']}.",
            *methods.reading(self.settings["corpus"]),
            *methods.selection(self.settings),
            *super().methods(),
        ]

    def evidence(self) -> Evidence:
        queries = [Query(word, [word]) for word in self.result["word"][:ROWS].to_pylist()]
        return Evidence().search(Scan(self._corpus, None, None), queries)
