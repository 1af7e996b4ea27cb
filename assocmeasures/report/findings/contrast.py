"""The findings of every kind of bias."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pyarrow as pa

from assocmeasures.base.messages import listed
from assocmeasures.report.findings.base import in_words
from assocmeasures.report.findings.scored import Scored

if TYPE_CHECKING:
    from assocmeasures.report.figures.canvas import Canvas


class ContrastFindings(Scored):
    noun = "target"

    def __init__(self, result: pa.Table) -> None:
        super().__init__(result)
        self.a, self.b = self.settings["a_label"], self.settings["b_label"]
        self.sides = f"nearer to {self.a}", f"nearer to {self.b}"

    def title(self) -> str:
        return f"Nearer to {self.a} or to {self.b}?"

    def summary(self) -> list[str]:
        a, b = (listed(self.settings[name]) for name in "ab")
        return [f"Words for {self.a}: {a}. Words for {self.b}: {b}.", *super().summary()]

    def design(self) -> Iterator[str]:
        for label, words in ((self.a, self.settings["a"]), (self.b, self.settings["b"])):
            yield f"The words listed for {label} were: {', '.join(words)}."
        if absent := self.settings.get("absent"):
            yield f"Of these, the vocabulary lacked {in_words(absent)}."

    def lacking(self) -> str:
        return self._absent_column("word") or super().lacking()

    def draw(self, canvas: "Canvas") -> None:
        from assocmeasures.report.figures import clouds, rankings, trends

        if self.settings["c"] is None and self.q is not None:
            clouds.volcano(canvas, self)
        elif self.settings["c"] is None and self.counts:
            clouds.by_frequency(canvas, self)
        elif (dates := trends.dates_of(list(self.groups))) is not None:
            trends.trends(canvas, self, dates)
        else:
            rankings.forest(canvas, self)
