"""What can be said of any result."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base.arrays import Bools, Floats, Ints, to_numpy
from assocmeasures.base.messages import counted
from assocmeasures.engine.families import group_names
from assocmeasures.report.findings.finding import is_as_made
from assocmeasures.tables.results.record import command_of, settings_of, version_of

if TYPE_CHECKING:
    from assocmeasures.corpus.corpus import CorpusLike
    from assocmeasures.report.figures.canvas import Canvas
    from assocmeasures.report.findings.evidence import Evidence

_ABOUT = {
    "measures": ("The measures of assocmeasures",),
    "plugins": ("The plugins of assocmeasures",),
    "concordance": ("Concordance", "Each row is one occurrence of a word, in its context."),
    "explain": ("One table under many measures", "Each row is one score of the same 2x2 table."),
}


def ends(rows: Ints, count: int, both: bool) -> Ints:
    """The first rows, or so many from each end."""
    return np.r_[rows[:count], rows[count:][-count:]] if both else rows[:count]


def in_words(items: Sequence[str]) -> str:
    """As in "tea, milk and sugar"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def label_texts(labels: pa.Table, separator: str = " ") -> list[str]:
    return [separator.join(map(str, row.values())) for row in labels.to_pylist()]


class Panel(NamedTuple):
    """A small table. Its heading is the text before and after `word`, which is set in italics."""

    heading: tuple[str, str]
    word: str
    table: pa.Table
    score: str = ""
    """A column that a terminal may just call "score"."""


class Findings:
    """A job's subclass adds what is particular to it. Nothing is worked out until it is asked."""

    cut_remark = ""
    """What else `cut` leaves out, as in ", without pronouns"."""

    def __init__(self, result: pa.Table, why_plain: str = "") -> None:
        """`why_plain` says why the findings of the result's own command cannot serve."""
        self.result, self.command, self.settings = result, command_of(result), settings_of(result)
        self._why_plain = why_plain

    def lacking(self) -> str:
        """What these findings need, and the user has taken out: as in "the column word"."""
        return ""

    def _absent_column(self, *names: str) -> str:
        return next((f"the column {n}" for n in names if n not in self.result.column_names), "")

    @property
    def has_figure(self) -> bool:
        return type(self).draw is not Findings.draw

    @property
    def has_lines(self) -> bool:
        return type(self).evidence is not Findings.evidence

    def why_no_figure(self) -> str:
        if self._why_plain:
            return f"This result has no figure, as {self._why_plain}: keep that, or make it again."
        if self.command:
            return f"A result of {self.command} has no figure: use show() or save()."
        return (
            "A figure needs the metadata of a result, which this table lacks. Filter the Arrow "
            "table itself or read it from Parquet, or score its counts again with rank()."
        )

    def size(self, noun: str, shown: int | None = None) -> str:
        """As in "5 words", or after `--top`, "5 of 9,806 words"."""
        shown = len(self.result) if shown is None else shown
        total = max(self.settings.get("rows_before_top", 0), len(self.result))
        return f"{shown:,} of {counted(total, noun)}" if shown < total else counted(total, noun)

    def title(self) -> str:
        if self.command in _ABOUT:
            return _ABOUT[self.command][0]
        return f"A result of {self.command}" if self.command else "A table"

    def summary(self) -> list[str]:
        """Sentences for a reader who knows no statistics."""
        size = f"The result has {self.size('row')}."
        return [*_ABOUT.get(self.command, [])[1:], size]

    def methods(self) -> list[str]:
        """Sentences for a paper."""
        edited = [] if is_as_made(self.result) else ["The rows were afterwards selected by hand."]
        return [*edited, f"The analysis was made with assocmeasures {version_of(self.result)}."]

    def reading(self, corpus: Mapping[str, Any]) -> Iterator[str]:
        """Sentences on how a corpus was read, from its settings."""
        from assocmeasures.report.findings.methods import reading

        return reading(corpus)

    def correction(self) -> str:
        """What ends the sentence "The p-values were ..."."""
        from assocmeasures.report.findings.methods import CORRECTIONS

        return CORRECTIONS[self.settings["correction"]]

    def evidence(self, corpora: "Sequence[CorpusLike]") -> "Evidence":
        """Lines behind the top rows, from the corpora that the result was made of."""
        raise NotImplementedError

    def panels(self) -> list[Panel]:
        """The rows as small tables, for a result whose settings have `in_panels`."""
        return []

    def draw(self, canvas: "Canvas") -> None:
        raise NotImplementedError

    @property
    def group_columns(self) -> list[str]:
        names = self.result.column_names
        return [name for name in names[:2] if name in group_names(names)]

    @property
    def has_two_ends(self) -> bool:
        """Whether the last rows matter as much as the first."""
        return self.settings.get("side") == "both"

    @cached_property
    def is_scored(self) -> Bools:
        return np.ones(len(self.result), bool)

    @cached_property
    def listed_groups(self) -> dict[str, Ints]:
        """The numbers of each group's rows. A result without groups has one, named ""."""
        size, columns = len(self.result), self.result.select(self.group_columns)
        if not size or not columns.num_columns:
            return {"": np.arange(size)}
        texts = (column.cast(pa.string()).fill_null("") for column in columns.columns)
        names = pc.binary_join_element_wise(*texts, ", ").combine_chunks().dictionary_encode()
        codes = to_numpy(names.indices)
        rows = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])
        return dict(zip(names.dictionary.to_pylist(), rows, strict=True))

    @cached_property
    def groups(self) -> dict[str, Ints]:
        """The same, in the order of the job's ranking, however the user has sorted the rows."""
        return {name: self.ranked(rows) for name, rows in self.listed_groups.items()}

    def group_of(self, row: int) -> str | None:
        """The row's value of `--by`, if the result has that."""
        has_groups = "group" in self.group_columns
        return str(self.result["group"][row].as_py()) if has_groups else None

    def ranked(self, rows: Ints) -> Ints:
        return rows

    def cut(self, top: int) -> pa.Table:
        """The first rows of each group, or so many from each end."""
        kept = [self.kept(rows, top) for rows in self.listed_groups.values()]
        return self.result.take(np.concatenate(kept))

    def kept(self, rows: Ints, top: int) -> Ints:
        return self.top(rows, top, self.settings.get("side") == "both")

    def numbers(self, name: str) -> Floats:
        """A column, with NaN for an empty cell."""
        return to_numpy(self.result[name]).astype(float, copy=False)

    def top(self, rows: Ints, count: int, both: bool) -> Ints:
        """As `--top` chooses: rows without a score come last, where there is room."""
        scored = self.is_scored[rows]
        return np.r_[ends(rows[scored], count, both), rows[~scored]][: 2 * count if both else count]
