"""The findings of every kind of bias."""

from collections.abc import Iterator
from copy import copy
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Ints
from assocmeasures.base.messages import listed
from assocmeasures.engine.corrections import LEVEL
from assocmeasures.report.findings.base import in_words
from assocmeasures.report.findings.scales import Scale
from assocmeasures.report.findings.scored import NAMED_GROUPS, NAMED_ROWS, Scored

if TYPE_CHECKING:
    from assocmeasures.report.figures.canvas import Canvas


class ContrastFindings(Scored):
    noun = "target"

    def __init__(self, result: pa.Table) -> None:
        super().__init__(result)
        self.a, self.b = self.settings["a_label"], self.settings["b_label"]
        self.versus: list[str] | None = self.settings.get("versus")
        self.contexts: list[str] | None = self.settings.get("contexts")
        self._leans = "first list nearer to" if self.versus else "nearer to"
        self.sides = f"{self._leans} {self.a}", f"{self._leans} {self.b}"
        if self.versus:
            self.noun = "contrast"

    def title(self) -> str:
        if self.contexts:
            return "Nearer to one group or to the others?"
        if self.versus:
            return f"Which list is nearer to {self.a}, and which to {self.b}?"
        return f"Nearer to {self.a} or to {self.b}?"

    def summary(self) -> list[str]:
        if self.contexts:
            lists = [f"Each of these groups is set against the others: {listed(self.contexts)}."]
        else:
            a, b = (listed(self.settings[name]) for name in "ab")
            lists = [f"Words for {self.a}: {a}. Words for {self.b}: {b}."]
        if self.versus:
            first, second = listed(self.settings["c"]), listed(self.versus)
            lists.append(f"The first list of targets: {first}. The second list: {second}.")
        return [*lists, *super().summary(), *self._differences()]

    def _rows_in_words(self) -> Iterator[str]:
        if not self.versus and not self.contexts:
            yield from super()._rows_in_words()
            return
        for rows in list(self.groups.values())[:NAMED_GROUPS]:
            for sentence in self._outcomes(rows[self.is_scored[rows]]):
                group = self.group_of(rows[0])
                yield f"In {group}, {sentence}" if group else sentence[0].upper() + sentence[1:]

    def _outcomes(self, rows: Ints) -> Iterator[str]:
        """Of one group's scored rows."""
        if not len(rows):
            return
        a = self.result["context"][rows[0]].as_py() if self.contexts else self.a
        if self.versus:
            row, verb = rows[0], "is nearer"
            if self.is_doubtful[row] or not self.leaning[row]:
                verb = "is not significantly nearer"
            group = self.b if self.leaning[row] < 0 and not self.is_doubtful[row] else a
            yield f"the first list {verb} to {group} than the second is ({self._numbers(row)})."
            return
        ends = self.each_side(rows[~self.is_doubtful[rows]])
        for some, (nearer, other) in zip(ends, ((a, self.b), (self.b, a)), strict=True):
            if names := in_words([f"“{name}”" for name in self.names(some[:NAMED_ROWS])]):
                yield f"nearer to {nearer} than to {other}: {names}."

    def _numbers(self, row: int) -> str:
        parts = [f"{self.scale.name} = {self.score[row]:.2f}"]
        if self.interval and not np.isnan(self.interval[0][row]):
            low, high = (end[row] for end in self.interval)
            parts.append(f"{self.interval_name.removesuffix('s')} {low:.2f} to {high:.2f}")
        if self.q is not None:  # A family of one test leaves p as it is.
            parts.append(f"p = {self.q[row]:.2g}" if self.q[row] >= 0.001 else "p < 0.001")
        return ", ".join(parts)

    @property
    def is_compared(self) -> bool:
        """Whether its groups of texts were tested against one of them."""
        columns = "group", "difference", "p_difference", "q_difference"
        return self.settings.get("against") is not None and not self._absent_column(*columns)

    @property
    def compared_scale(self) -> Scale | None:
        """The measure of which `difference` is the difference, if the result has it."""
        name = "log_odds" if self.versus else "bias"
        return next((scale for scale in self.scales if scale.name == name), None)

    def _differences(self) -> Iterator[str]:
        if not self.is_compared:
            return
        difference, q = self.numbers("difference"), self.numbers("q_difference")
        assert self.sides
        for group, rows in list(self.groups.items())[:NAMED_GROUPS]:
            rows = rows[q[rows] <= LEVEL]
            rows = rows[np.argsort(q[rows], kind="stable")]
            for side, sign in zip(self.sides, (1, -1), strict=True):
                some = rows[np.sign(difference[rows]) == sign][:NAMED_ROWS]
                if names := in_words([f"“{name}”" for name in super().names(some)]):
                    yield f"In {group}, {side} than in {self.settings['against']}: {names}."

    def design(self) -> Iterator[str]:
        if self.contexts:
            yield f"The groups of words were: {', '.join(self.contexts)}."
            yield "Each group was compared with all the others taken together."
        else:
            for label, words in ((self.a, self.settings["a"]), (self.b, self.settings["b"])):
                yield f"The words listed for {label} were: {', '.join(words)}."
        if self.versus:
            yield f"The first list of targets was: {', '.join(self.settings['c'])}."
            yield f"The second list was: {', '.join(self.versus)}."
        if absent := self.settings.get("absent"):
            yield f"Of these, the vocabulary lacked {in_words(absent)}."

    def lacking(self) -> str:
        return self._absent_column("word") or super().lacking()

    def names(self, rows: Ints) -> list[str]:
        return ["first list against second"] * len(rows) if self.versus else super().names(rows)

    def direction(self) -> str:
        """What the sign of a score means."""
        neutral = self.scale.neutral or 0
        subject = "the first list" if self.versus else "a target"
        return f"Above {neutral:g}, {subject} is nearer to {self.a}; below it, to {self.b}."

    def draw(self, canvas: "Canvas") -> None:
        from assocmeasures.report.figures import differences, trends
        from assocmeasures.report.figures.canvas import short

        if not self.is_scored.any():
            canvas.nothing()
            return
        if self.versus:
            first, second = (
                short(", ".join(own), 200) for own in (self.settings["c"], self.versus)
            )
            canvas.notes.append(f"The first list: {first}. The second: {second}.")
        is_grouped = "group" in self.group_columns and len(self.groups) > 1
        dates = trends.dates_of(list(self.groups)) if is_grouped and self.settings["c"] else None
        if self.is_compared and self.compared_scale and (dates is None or len(dates) == 2):
            differences.against_one_group(canvas, self)
        elif dates is not None:
            canvas.notes.append(self._about_groups(are_marked=self.is_compared))
            is_marked = self.numbers("q_difference") <= LEVEL if self.is_compared else None
            trends.trends(canvas, self, dates, is_marked)
        elif is_grouped:
            # Colour in one panel and grey in the next would pass for a test of the difference.
            plain = copy(self)
            plain.sides = None
            if self.scale.neutral is not None:
                canvas.notes.append(self.direction())
            canvas.notes.append(self._about_groups(are_marked=False))
            plain._draw_scores(canvas)
        else:
            self.as_one_contrast(self._leans)._draw_scores(canvas)

    def _about_groups(self, are_marked: bool) -> str:
        if are_marked:
            return (
                f"A ring marks a significant difference from {self.settings['against']} "
                f"({self.q_words} ≤ {LEVEL})."
            )
        if self.is_compared:
            return "The tests of the differences between the groups are not shown."
        return "The groups were not compared, so a difference between them may be due to chance."

    def _draw_scores(self, canvas: "Canvas") -> None:
        from assocmeasures.report.figures import clouds, rankings

        if self.settings["c"] is None and self.q is not None:
            clouds.volcano(canvas, self)
        elif self.settings["c"] is None and self.counts:
            clouds.by_frequency(canvas, self)
        else:
            rankings.forest(canvas, self)
