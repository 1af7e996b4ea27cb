"""What can be said of any result."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base.arrays import Bools, Floats, Ints, to_numpy
from assocmeasures.base.messages import counted
from assocmeasures.base.version import __version__
from assocmeasures.tables.results.record import command_of, settings_of

if TYPE_CHECKING:
    from assocmeasures.report.figures.canvas import Canvas
    from assocmeasures.report.findings.evidence import Evidence

SOFTWARE = f"assocmeasures {__version__}"

_ABOUT = {
    "concordance": ("Concordance", "Each row is one occurrence of a word, in its context."),
    "explain": ("One table under many measures", "Each row is one score of the same 2x2 table."),
}


def ends(rows: Ints, count: int, both: bool) -> Ints:
    """The first rows, or so many from each end."""
    return np.union1d(rows[:count], rows[-count:]) if both else rows[:count]


def in_words(items: Sequence[str]) -> str:
    """As in "tea, milk and sugar"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def label_texts(labels: pa.Table, separator: str = " ") -> list[str]:
    return [separator.join(map(str, row.values())) for row in labels.to_pylist()]


class Findings:
    """A job's subclass adds what is particular to it. Nothing is worked out until it is asked."""

    has_figure = False

    def __init__(self, result: pa.Table) -> None:
        self.result, self.command, self.settings = result, command_of(result), settings_of(result)

    def size(self, noun: str, shown: int | None = None) -> str:
        """As in "5 words", or after `--top`, "5 of 9,806 words"."""
        shown = len(self.result) if shown is None else shown
        total = max(self.settings.get("rows_before_top", 0), len(self.result))
        return f"{shown:,} of " * (shown < total) + counted(total, noun)

    def title(self) -> str:
        listing = f"The {self.result.column_names[0]}s of assocmeasures"
        return _ABOUT.get(self.command, [listing])[0]

    def summary(self) -> list[str]:
        """Sentences for a reader who knows no statistics."""
        size = f"The result has {self.size('row')}."
        return [*_ABOUT.get(self.command, [])[1:], size]

    def methods(self) -> list[str]:
        """Sentences for a paper."""
        return [f"The analysis was made with {SOFTWARE}."]

    def evidence(self) -> "Evidence | None":
        """Lines of the corpus behind the top rows, if there is a corpus."""
        return None

    def draw(self, canvas: "Canvas") -> None:
        raise NotImplementedError

    @property
    def group_columns(self) -> list[str]:
        return []

    @property
    def has_two_ends(self) -> bool:
        """Whether the last rows matter as much as the first."""
        return self.settings.get("side") == "both"

    @cached_property
    def is_scored(self) -> Bools:
        return np.ones(len(self.result), bool)

    @cached_property
    def groups(self) -> dict[str, Ints]:
        """The numbers of each group's rows. A result without groups has one, named ""."""
        size, columns = len(self.result), self.result.select(self.group_columns).columns
        if not size or not columns:
            return {"": np.arange(size)}
        changes = np.any([to_numpy(pc.not_equal(c[1:], c[:-1])) for c in columns], axis=0)
        bounds = np.r_[0, np.flatnonzero(changes) + 1, size]
        names = label_texts(self.result.select(self.group_columns).take(bounds[:-1]), ", ")
        return {name: np.arange(*run) for name, run in zip(names, pairwise(bounds), strict=True)}

    def numbers(self, name: str) -> Floats:
        """A column, with NaN for an empty cell."""
        return to_numpy(self.result[name]).astype(float, copy=False)

    def top(self, rows: Ints, count: int, both: bool) -> Ints:
        """As `--top` chooses: rows without a score come last, where there is room."""
        scored = self.is_scored[rows]
        return np.r_[ends(rows[scored], count, both), rows[~scored]][: count * (1 + both)]
