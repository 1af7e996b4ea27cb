"""What can be said of a result with labels and scores."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Bools, Floats, Ints
from assocmeasures.engine.corrections import LEVEL
from assocmeasures.engine.options import Layout, Scoring, Side
from assocmeasures.engine.order import choose
from assocmeasures.engine.rows import sample_cells
from assocmeasures.engine.scorer import chosen_scorers
from assocmeasures.report.findings import methods
from assocmeasures.report.findings.base import Findings, in_words, label_texts
from assocmeasures.report.findings.scales import Scale
from assocmeasures.tables.counts.shapes import Roles, recognise
from assocmeasures.tables.opening.count_table import CountTable
from assocmeasures.tables.results.record import stamped

_NAMED_ROWS, _NAMED_GROUPS = 5, 6


class Scored(Findings):
    has_figure = True
    noun = "row"
    sides: tuple[str, str] | None = None
    """What rows lean to, where they can lean two ways: as in "nearer to women"."""

    @cached_property
    def roles(self) -> Roles:
        layout = Layout(self.settings.get("x"), self.settings.get("y"), self.settings.get("count"))
        return recognise(CountTable("the result", self.result), layout)

    @property
    def group_columns(self) -> list[str]:
        return self.roles.groups

    @cached_property
    def scales(self) -> list[Scale]:
        scoring = Scoring(self.settings["measure"], log_base=self.settings["log_base"])
        return list(map(Scale.of, chosen_scorers(scoring)))

    @property
    def scale(self) -> Scale:
        return self.scales[0]

    @cached_property
    def score(self) -> Floats:
        return self.numbers(self.scale.name)

    @cached_property
    def is_scored(self) -> Bools:
        return ~np.isnan(self.score)

    @cached_property
    def frequency(self) -> Floats:
        """What `--min-freq` tests."""
        names = self.roles.counts[: 3 if self._are_samples else 1 : 2]
        return np.sum([self.numbers(name) for name in names], 0)

    @property
    def _are_samples(self) -> bool:
        return self.roles.shape is not None and self.roles.shape.cells is sample_cells

    @cached_property
    def leaning(self) -> Floats:
        """1 toward the first of `sides` and -1 toward the second, whatever the measure."""
        if self.scale.neutral is not None:
            return np.sign(self.score - self.scale.neutral)
        f1, n1, f2, n2 = map(self.numbers, self.roles.counts)
        return np.where(self.is_scored, np.sign(f1 * n2 - f2 * n1), np.nan)

    def names(self, rows: Ints) -> list[str]:
        if labels := self.roles.labels:
            return label_texts(self.result.select(labels).take(rows))
        return [f"row {row + 1}" for row in rows]

    @property
    def is_tested(self) -> bool:
        """Whether `q` and the intervals are ours: `rank` passes on text columns of any name."""
        return self.settings.get("significance", True) or self.settings["max_q"] is not None

    def _has_numbers(self, name: str) -> bool:
        has = self.is_tested and name in self.result.column_names
        return has and pa.types.is_floating(self.result[name].type)

    @cached_property
    def q(self) -> Floats | None:
        is_empty = not self._has_numbers("q") or self.result["q"].null_count == len(self.result)
        return None if is_empty else self.numbers("q")

    @property
    def q_words(self) -> str:
        return "p" if self.settings["correction"] == "none" else "adjusted p"

    @cached_property
    def interval(self) -> tuple[Floats, Floats] | None:
        """That of the first measure."""
        if not (self._has_numbers("ci_low") and self.scale.has_interval):
            return None
        return self.numbers("ci_low"), self.numbers("ci_high")

    @cached_property
    def is_doubtful(self) -> Bools:
        return np.zeros(len(self.result), bool) if self.q is None else ~(self.q <= LEVEL)

    @property
    def interval_name(self) -> str:
        return f"{100 * self.settings['confidence']:g}% confidence intervals"

    @property
    def _with_interval(self) -> Scale | None:
        return next((scale for scale in self.scales if scale.has_interval), None)

    @property
    def _sorting_interval(self) -> Scale | None:
        sort = self.settings.get("sort", "score")
        by_interval = sort == "interval" or (sort is None and self.scale.has_interval)
        return self._with_interval if by_interval else None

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
        groups = f" in {len(self.groups):,} groups" * (len(self.groups) > 1)
        sentences = [f"The result has {size}{groups}, scored by {self.scale.label}."]
        these = f"these {len(self.result):,}" if len(self.result) > 1 else "1"
        if empty := int((~self.is_scored).sum()):
            sentences.append(f"There is no score for {empty:,} of {these}.")
        if about_tests := self.settings.get("about_tests"):
            sentences += about_tests
        elif self.q is not None:
            sure = "none" if self.is_doubtful.all() else f"{(~self.is_doubtful).sum():,}"
            sentences.append(
                f"The result is significant (q ≤ {LEVEL}) for {sure} of {these}. {self.trust()}"
            )
        for group, rows in list(self.groups.items())[:_NAMED_GROUPS]:
            for heading, some in self._leading(rows):
                if names := [f"“{name}”" for name in self.names(some[:_NAMED_ROWS])]:
                    start = f"In {group}, {heading}" if group else heading[0].upper() + heading[1:]
                    sentences.append(f"{start}: {in_words(names)}.")
        if len(self.groups) > _NAMED_GROUPS:
            sentences.append(f"Only the first {_NAMED_GROUPS} groups are summarised here.")
        return sentences

    def _leading(self, rows: Ints) -> list[tuple[str, Ints]]:
        if self.sides:
            return list(zip(self.sides, self.each_side(rows[~self.is_doubtful[rows]]), strict=True))
        rows, side = rows[self.is_scored[rows]], self.settings["side"]
        how = f" by the interval of {by.name}" if (by := self._sorting_interval) else ""
        if side != "both":
            return [(f"{side}est{how}", rows)]
        high, low = np.array_split(rows, 2)
        return [(f"highest{how}", high), (f"lowest{how}", low[::-1])]

    def each_side(self, rows: Ints) -> tuple[Ints, Ints]:
        """The rows that lean each way, strongest first."""
        rows = rows[::-1] if self.settings["side"] == "low" else rows
        return rows[self.leaning[rows] > 0], rows[self.leaning[rows] < 0][::-1]

    def leaders(self, count: int) -> Ints:
        """The scored rows at the top of each group, about so many in all."""
        groups = [rows[self.is_scored[rows]] for rows in list(self.groups.values())[:count]]
        each = max(count // len(groups) // (1 + self.has_two_ends), 1)
        return np.concatenate([self.top(rows, each, self.has_two_ends) for rows in groups])

    def methods(self) -> list[str]:
        return [
            *self.design(),
            *methods.measures(self.scales),
            *methods.smoothing(self.settings, self.scales),
            *self._order(),
            *methods.selection(self.settings, " on the two sides together" * self._are_samples),
            *self._inference(),
            *super().methods(),
        ]

    def design(self) -> Iterator[str]:
        """What was counted."""
        raise NotImplementedError

    def _order(self) -> Iterator[str]:
        if by := self._sorting_interval:
            yield f"Rows were ranked by the confidence limit of {by.name} nearer to no association."

    def _inference(self) -> Iterator[str]:
        if self.q is None:
            return
        if self._with_interval and self._has_numbers("ci_low"):
            yield f"We give {self.interval_name} for {self._with_interval.name}."
        correction = methods.CORRECTIONS[self.settings["correction"]]
        if self.settings.get("keeps_tests"):
            yield "The p-values and their correction were kept from the earlier result."
        elif self.settings.get("unit", "tokens") == "tokens":
            with_p = next(scale.name for scale in self.scales if scale.has_p)
            yield f"The p-values are those of {with_p}, and were {correction}."
        else:
            yield (
                "As words come in bursts, each word's counts were divided by its overdispersion "
                f"before they were tested. The p-values were {correction}."
            )
        if len(self.roles.labels) == 2 and self.settings["correction"] != "none":
            yield "Every combination of the items counted as a test, whether it occurred or not."
        yield self.trust()

    def cut(self, top: int) -> pa.Table:
        """The result as `--top` would have left it."""
        keys = [self.score]
        if by := self._sorting_interval if self.is_tested else None:
            keys.append(np.clip(by.neutral or 0, self.numbers("ci_low"), self.numbers("ci_high")))
        keys = [np.nan_to_num(key) for key in keys]
        # The rows are in order, so their places will do as scores, if tied rows share one.
        places = np.cumsum(np.any([key != np.roll(key, 1) for key in keys], axis=0))
        heights = np.where(self.is_scored, -places, np.nan)
        side: Side = "both" if self.settings["side"] == "both" else "high"
        kept = [r[choose([heights[r]], lambda i: [i], top, side)] for r in self.groups.values()]
        settings = self.settings | {"top": top}
        return stamped(self.result.take(np.concatenate(kept)), self.command, **settings)
