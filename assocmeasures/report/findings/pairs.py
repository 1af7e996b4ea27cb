"""The findings of `rank`, and of any list of pairs."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from assocmeasures.report.findings.scored import Scored

if TYPE_CHECKING:
    from assocmeasures.report.figures.canvas import Canvas


class PairFindings(Scored):
    def title(self) -> str:
        return f"Association scores of {self.settings['table']}"

    def summary(self) -> list[str]:
        meaning = "The higher a score, the more strongly its items go together."
        size, *rest = super().summary()
        return [f"{size} {meaning}", *rest]

    def design(self) -> Iterator[str]:
        yield f"Each item of {self.settings['table']} was scored from its 2x2 table of counts."
        if words := self.settings.get("frequencies"):
            yield f"The marginal frequencies and the sample size were those of {words}."

    def draw(self, canvas: "Canvas") -> None:
        from assocmeasures.report.figures.clouds import by_frequency

        if self.counts:
            by_frequency(canvas, self)
        else:
            super().draw(canvas)
