"""Adds the column `example` to a result: a line of the corpus for each row."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import pyarrow as pa

from assocmeasures.base.errors import UsageError
from assocmeasures.base.messages import aside
from assocmeasures.corpus.corpus import CorpusLike
from assocmeasures.counting.open_corpus import OpenCorpus
from assocmeasures.report.findings.evidence import Evidence, Line
from assocmeasures.report.findings.finding import findings_of
from assocmeasures.search.examples import example_lines
from assocmeasures.search.query import Query


@dataclass
class Examples(Evidence):
    """Evidence of one line for each query, which suits any number of queries."""

    def lines_in(self, text: OpenCorpus, search: Query) -> list[list[Line]]:
        lines = example_lines(text, search).to_pylist()
        return [[] if line is None else [Line("", [line])] for line in lines]

    @property
    def texts(self) -> list[str | None]:
        return [lines[0].parts[0] if lines else None for _, lines in self.lines]


@runtime_checkable
class _HasExamples(Protocol):
    def examples(self, corpora: Sequence[CorpusLike]) -> list[str | None] | str:
        """A line for each row, or else the option with which there are none."""


def with_examples(
    result: pa.Table, corpora: Sequence[CorpusLike], is_optional: bool = False
) -> pa.Table:
    """A report has lines or remarks of its own, so there the column `is_optional`."""
    if "example" in result.column_names:
        return result
    lines: list[str | None] | str = "this result"
    if isinstance(findings := findings_of(result), _HasExamples):
        with aside():  # The job has said how the corpus was read.
            lines = findings.examples(corpora) if len(result) else []
    if not isinstance(lines, str):
        return result.append_column("example", pa.array(lines, pa.string()))
    if is_optional:
        return result
    raise UsageError(
        f"There is no column of examples with {lines}: leave out --examples, and find the lines "
        "with assoc concordance."
    )
