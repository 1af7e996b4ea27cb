"""What can be said of a result with labels and scores."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from assocmeasures.base.arrays import Ints
from assocmeasures.engine.corrections import LEVEL
from assocmeasures.report.findings import methods
from assocmeasures.report.findings.base import in_words
from assocmeasures.report.findings.finding import is_as_made
from assocmeasures.report.findings.ranking import Ranking
from assocmeasures.report.findings.two_groups import from_the_first_side

if TYPE_CHECKING:
    from assocmeasures.report.figures.canvas import Canvas

NAMED_ROWS, NAMED_GROUPS = 5, 6
S = TypeVar("S", bound="Scored")


class Scored(Ranking):
    """A result of the engine. Its figure is bars, unless a subclass draws another."""

    noun = "row"
    sides: tuple[str, str] | None = None
    """What rows lean to, where they can lean two ways: as in "nearer to women"."""

    @property
    def _checks(self) -> str:
        return "Intervals and tests" if self._has_numbers("ci_low") else "The tests"

    def trust(self) -> str:
        """What the intervals and tests take as their unit."""
        unit = self.settings.get("unit")
        if unit and unit != "tokens":
            return f"{self._checks} take {unit} as their unit."
        if self.settings.get("keeps_tests") and not unit:
            return f"The tests are those of {self.settings['table']}."
        if self.command == "rank" and not unit:  # Its table need not come from a text.
            return (
                f"{self._checks} treat observations as independent, which words in a text are not."
            )
        return f"{self._checks} treat tokens as independent, so they are too optimistic."

    def summary(self) -> list[str]:
        size = self.size(self.noun if len(self.groups) == 1 else "row")
        groups = f" in {len(self.groups):,} groups" if len(self.groups) > 1 else ""
        sentences = [f"The result has {size}{groups}, scored by {self.scale.label}."]
        these = f"these {len(self.result):,}" if len(self.result) > 1 else "1"
        if empty := int((~self.is_scored).sum()):
            sentences.append(f"There is no score for {empty:,} of {these}.")
        if (about_tests := self.settings.get("about_tests")) and is_as_made(self.result):
            sentences += about_tests
        elif self.q is not None and len(self.result) == 1:
            verdict = "not significant" if self.is_doubtful[0] else "significant"
            sentences.append(f"The result is {verdict} at the level {LEVEL}. {self.trust()}")
        elif self.q is not None:
            sure = "none" if self.is_doubtful.all() else f"{(~self.is_doubtful).sum():,}"
            sentences.append(
                f"The result is significant (q ≤ {LEVEL}) for {sure} of {these}. {self.trust()}"
            )
        sentences += self._rows_in_words()
        if len(self.groups) > NAMED_GROUPS:
            sentences.append(f"Only the first {NAMED_GROUPS} groups are summarised here.")
        return sentences

    def _rows_in_words(self) -> Iterator[str]:
        for group, rows in list(self.groups.items())[:NAMED_GROUPS]:
            for heading, some in self._leading(rows):
                if names := [f"“{name}”" for name in self.names(some[:NAMED_ROWS])]:
                    start = f"In {group}, {heading}" if group else heading[0].upper() + heading[1:]
                    yield f"{start}: {in_words(names)}."

    def _leading(self, rows: Ints) -> list[tuple[str, Ints]]:
        if self.sides and not np.isnan(self.leaning).all():
            return list(zip(self.sides, self.each_side(rows[~self.is_doubtful[rows]]), strict=True))
        rows, side = rows[self.is_scored[rows]], self.settings["side"]
        if self._keys is None:
            return [("first in the list", rows)]
        how = f" by the interval of {by.name}" if (by := self._sorting_interval) else ""
        if side != "both":
            return [(f"{side}est{how}", rows)]
        high, low = np.array_split(rows, 2)
        return [(f"highest{how}", high), (f"lowest{how}", low[::-1])]

    def methods(self) -> list[str]:
        return [
            *self.design(),
            *methods.measures(self.scales),
            *methods.smoothing(self.settings, self.scales),
            *self._order(),
            *methods.selection(
                self.settings, " on the two sides together" if self.sample_counts else ""
            ),
            *self._inference(),
            *super().methods(),
        ]

    def design(self) -> Iterator[str]:
        """What was counted."""
        yield from ()

    def _order(self) -> Iterator[str]:
        if by := self._sorting_interval:
            yield f"Rows were ranked by the confidence limit of {by.name} nearer to no association."

    def _inference(self) -> Iterator[str]:
        if self.q is None:
            return
        if self.with_interval and self._has_numbers("ci_low"):
            yield f"We give {self.interval_name} for {self.with_interval.name}."
        correction = methods.CORRECTIONS[self.settings["correction"]]
        if self.settings.get("keeps_tests"):
            yield "The p-values and their correction were kept from the earlier result."
        elif self.settings.get("unit", "tokens") == "tokens":
            with_p = next((s.name for s in self.all_scales if s.has_p), "a measure of our own")
            yield f"The p-values are those of {with_p}, and were {correction}."
        else:
            yield (
                "As words come in bursts, each word's counts were divided by its overdispersion "
                f"before they were tested. The p-values were {correction}."
            )
        if len(self.labels) == 2 and self.settings["correction"] != "none":
            yield "Every combination of the items counted as a test, whether it occurred or not."
        yield self.trust()

    def draw(self, canvas: "Canvas") -> None:
        self.bars(canvas, self.names)

    def as_one_contrast(self: S, leans: str) -> S:
        """For a figure. Of just two groups, their contrast once, as in "`leans` the first"."""
        if (table := from_the_first_side(self)) is None:
            return self
        one, (first, second) = type(self)(table), self.groups
        one.settings = one.settings | {"side": "both", "rows_before_top": 0}
        one.sides = f"{leans} {first}", f"{leans} {second}"
        return one

    def rates(self, canvas: "Canvas", names: tuple[str, str], unit: str) -> None:
        """Draws each row's rate in one of two named samples against its rate in the other."""
        from assocmeasures.report.figures.clouds import rate_against_rate

        rate_against_rate(canvas, self, names, unit)

    def bars(self, canvas: "Canvas", names: Callable[[Ints], list[str]], of_what: str = "") -> None:
        """Draws a bar for each top row. `of_what` follows the measure's name on the axis."""
        from assocmeasures.report.figures.rankings import bars

        bars(canvas, self, names, of_what)
