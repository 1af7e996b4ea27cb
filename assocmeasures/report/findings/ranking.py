"""Finds the labels, scores, tests and order of a scored result among the columns that it has."""

from functools import cached_property

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Bools, Floats, Ints
from assocmeasures.engine.corrections import LEVEL
from assocmeasures.engine.families import group_names
from assocmeasures.engine.order import choose
from assocmeasures.report.findings.base import Findings, label_texts
from assocmeasures.report.findings.scales import Scale
from assocmeasures.tables.results.writers import is_number

_SAMPLES = (
    ("f_target", "n_target", "f_reference", "n_reference"),
    ("f_a", "n_a", "f_b", "n_b"),
    ("f1", "N1", "f2", "N2"),
)


class Ranking(Findings):
    """The numbers of a result of the engine. `Scored` puts them in words."""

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
        others = {*group_names(self.result.column_names), "note", "pivot"}
        texts = [n for n in self.result.column_names if n not in others and not self._is_numeric(n)]
        word = self._columns("word") if len(texts) != 2 or self.sample_counts else []
        return named or self._columns("w1", "w2") or word or texts[:2]

    @cached_property
    def sample_counts(self) -> list[str]:
        """The count and the size of each of two samples."""
        return next(filter(None, (self._columns(*names) for names in _SAMPLES)), [])

    @cached_property
    def counts(self) -> list[str]:
        """The columns whose sum `--min-freq` tests."""
        joint = self._columns(self.settings.get("count")), self._columns("f"), self._columns("O11")
        return self.sample_counts[::2] or next(filter(None, joint), [])

    @property
    def group_columns(self) -> list[str]:
        names = group_names(self.result.column_names)
        return [own for n in names for own in self._columns(n) if own not in self.labels]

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
        if not self.sample_counts:
            return np.full(len(self.result), np.nan)
        f1, n1, f2, n2 = map(self.numbers, self.sample_counts)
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
        if not self._has_limits or self.scale != self.with_interval:
            return None
        return self.numbers("ci_low"), self.numbers("ci_high")

    @cached_property
    def is_doubtful(self) -> Bools:
        return np.zeros(len(self.result), bool) if self.q is None else ~(self.q <= LEVEL)

    @property
    def interval_name(self) -> str:
        return f"{100 * self.settings['confidence']:g}% confidence intervals"

    @property
    def with_interval(self) -> Scale | None:
        return next((scale for scale in self.all_scales if scale.has_interval), None)

    @property
    def _sorting_interval(self) -> Scale | None:
        sort = self.settings.get("sort", "score")
        by_interval = sort == "interval" or (sort is None and self.all_scales[0].has_interval)
        return self.with_interval if by_interval else None

    def each_side(self, rows: Ints) -> tuple[Ints, Ints]:
        """The rows that lean each way, strongest first."""
        rows = rows[::-1] if self.settings["side"] == "low" else rows
        return rows[self.leaning[rows] > 0], rows[self.leaning[rows] < 0][::-1]

    def leaders(self, count: int) -> Ints:
        """The scored rows at the top of each group, about so many in all."""
        groups = [rows[self.is_scored[rows]] for rows in list(self.groups.values())[:count]]
        each = max(count // len(groups) // (2 if self.has_two_ends else 1), 1)
        return np.concatenate([self.top(rows, each, self.has_two_ends) for rows in groups])

    def kept(self, rows: Ints, top: int) -> Ints:
        """As `--top` would have chosen: of tied rows at the low end, it keeps the first."""
        if self.settings["side"] != "both":
            return rows[:top]
        keys = [np.nan_to_num(key[rows]) for key in self._keys or [self.score]]
        # The rows are in order, so their places will do as scores, if tied rows share one.
        places = np.cumsum(np.any([key != np.roll(key, 1) for key in keys], axis=0))
        heights = np.where(self.is_scored[rows], -places, np.nan)
        return rows[choose([heights], lambda i: [i], top, "both")]
