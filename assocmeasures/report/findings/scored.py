"""What can be said of a result with labels and scores."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Bools, Floats, Ints
from assocmeasures.engine.corrections import LEVEL
from assocmeasures.engine.order import choose
from assocmeasures.engine.rows import GROUP_COLUMNS
from assocmeasures.report.findings import methods
from assocmeasures.report.findings.base import Findings, in_words, label_texts
from assocmeasures.report.findings.finding import is_as_made
from assocmeasures.report.findings.scales import Scale
from assocmeasures.tables.results.writers import is_number

if TYPE_CHECKING:
    from assocmeasures.report.figures.canvas import Canvas

_SAMPLES = (
    ("f_target", "n_target", "f_reference", "n_reference"),
    ("f_a", "n_a", "f_b", "n_b"),
    ("f1", "N1", "f2", "N2"),
)
_NAMED_ROWS, _NAMED_GROUPS = 5, 6


class Scored(Findings):
    """A result of the engine. Its figure is bars, unless a subclass draws another."""

    noun = "row"
    sides: tuple[str, str] | None = None
    """What rows lean to, where they can lean two ways: as in "nearer to women"."""

    def lacking(self) -> str:
        names = self.settings["measure"]
        if not any(map(self._is_numeric, names)):
            return f"the column {names[0]}"
        return "" if self.labels or self.counts else "its labels, such as the column word"

    def _is_numeric(self, name: str) -> bool:
        return name in self.result.column_names and is_number(self.result[name].type)

    def _columns(self, *names: str | None) -> list[str]:
        """These columns in the result's own spelling, if it has them all."""
        own = {name.strip().lower(): name for name in reversed(self.result.column_names)}
        found = [own.get(name.lower()) for name in names if name]
        return [] if None in found else list(map(str, found))

    @cached_property
    def labels(self) -> list[str]:
        named = self._columns(self.settings.get("x"), self.settings.get("y"))
        others = {*GROUP_COLUMNS, "note", "pivot"}
        texts = [n for n in self.result.column_names if n not in others and not self._is_numeric(n)]
        word = self._columns("word") if len(texts) != 2 or self._sample_counts else []
        return named or self._columns("w1", "w2") or word or texts[:2]

    @cached_property
    def _sample_counts(self) -> list[str]:
        """The count and the size of each of two samples."""
        return next(filter(None, (self._columns(*names) for names in _SAMPLES)), [])

    @cached_property
    def counts(self) -> list[str]:
        """The columns whose sum `--min-freq` tests."""
        joint = self._columns(self.settings.get("count")), self._columns("f"), self._columns("O11")
        return self._sample_counts[::2] or next(filter(None, joint), [])

    @property
    def group_columns(self) -> list[str]:
        return [own for n in GROUP_COLUMNS for own in self._columns(n) if own not in self.labels]

    @cached_property
    def all_scales(self) -> list[Scale]:
        """Of the measures that the job scored with."""
        return [Scale.named(name, self.settings["log_base"]) for name in self.settings["measure"]]

    @cached_property
    def scales(self) -> list[Scale]:
        return [scale for scale in self.all_scales if self._is_numeric(scale.name)]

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
        return np.sum([self.numbers(name) for name in self.counts], 0)

    @cached_property
    def leaning(self) -> Floats:
        """1 toward the first of `sides` and -1 toward the second, whatever the measure."""
        if self.scale.neutral is not None:
            return np.sign(self.score - self.scale.neutral)
        if not self._sample_counts:
            return np.full(len(self.result), np.nan)
        f1, n1, f2, n2 = map(self.numbers, self._sample_counts)
        return np.where(self.is_scored, np.sign(f1 * n2 - f2 * n1), np.nan)

    @cached_property
    def _keys(self) -> list[Floats] | None:
        """What the job sorted by, the last key first. None if that is not among the columns."""
        if not (by := self._sorting_interval):
            return [self.score]
        if not self._has_limits:
            return None
        limits = self.numbers("ci_low"), self.numbers("ci_high")
        return [self.score, np.clip(by.neutral or 0, *limits)]

    def ranked(self, rows: Ints) -> Ints:
        sign = 1 if self.settings["side"] == "low" else -1
        keys = [sign * key[rows] for key in self._keys or ()]
        if not keys or (keys[-1][1:] >= keys[-1][:-1]).all():
            return rows
        return rows[np.lexsort(keys)]

    def names(self, rows: Ints) -> list[str]:
        if labels := self.labels:
            return label_texts(self.result.select(labels).take(rows))
        return [f"row {row + 1}" for row in rows]

    @property
    def is_tested(self) -> bool:
        """Whether `q` and the intervals are ours: `rank` passes on text columns of any name."""
        return self.settings.get("significance", True) or self.settings["max_q"] is not None

    def _has_numbers(self, name: str) -> bool:
        has = self.is_tested and name in self.result.column_names
        return has and pa.types.is_floating(self.result[name].type)

    @property
    def _has_limits(self) -> bool:
        return self._has_numbers("ci_low") and self._has_numbers("ci_high")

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
        if not self._has_limits or self.scale != self._with_interval:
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
        return next((scale for scale in self.all_scales if scale.has_interval), None)

    @property
    def _sorting_interval(self) -> Scale | None:
        sort = self.settings.get("sort", "score")
        by_interval = sort == "interval" or (sort is None and self.all_scales[0].has_interval)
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
        groups = f" in {len(self.groups):,} groups" if len(self.groups) > 1 else ""
        sentences = [f"The result has {size}{groups}, scored by {self.scale.label}."]
        these = f"these {len(self.result):,}" if len(self.result) > 1 else "1"
        if empty := int((~self.is_scored).sum()):
            sentences.append(f"There is no score for {empty:,} of {these}.")
        if (about_tests := self.settings.get("about_tests")) and is_as_made(self.result):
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

    def each_side(self, rows: Ints) -> tuple[Ints, Ints]:
        """The rows that lean each way, strongest first."""
        rows = rows[::-1] if self.settings["side"] == "low" else rows
        return rows[self.leaning[rows] > 0], rows[self.leaning[rows] < 0][::-1]

    def leaders(self, count: int) -> Ints:
        """The scored rows at the top of each group, about so many in all."""
        groups = [rows[self.is_scored[rows]] for rows in list(self.groups.values())[:count]]
        each = max(count // len(groups) // (2 if self.has_two_ends else 1), 1)
        return np.concatenate([self.top(rows, each, self.has_two_ends) for rows in groups])

    def methods(self) -> list[str]:
        return [
            *self.design(),
            *methods.measures(self.scales),
            *methods.smoothing(self.settings, self.scales),
            *self._order(),
            *methods.selection(
                self.settings, " on the two sides together" if self._sample_counts else ""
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
        if self._with_interval and self._has_numbers("ci_low"):
            yield f"We give {self.interval_name} for {self._with_interval.name}."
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

    def kept(self, rows: Ints, top: int) -> Ints:
        """As `--top` would have chosen: of tied rows at the low end, it keeps the first."""
        if self.settings["side"] != "both":
            return rows[:top]
        keys = [np.nan_to_num(key[rows]) for key in self._keys or [self.score]]
        # The rows are in order, so their places will do as scores, if tied rows share one.
        places = np.cumsum(np.any([key != np.roll(key, 1) for key in keys], axis=0))
        heights = np.where(self.is_scored[rows], -places, np.nan)
        return rows[choose([heights], lambda i: [i], top, "both")]

    def draw(self, canvas: "Canvas") -> None:
        self.bars(canvas, self.names)

    def bars(self, canvas: "Canvas", names: Callable[[Ints], list[str]], of_what: str = "") -> None:
        """Draws a bar for each top row. `of_what` follows the measure's name on the axis."""
        from assocmeasures.report.figures.rankings import bars

        bars(canvas, self, names, of_what)
