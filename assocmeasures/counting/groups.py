"""Repeats a job for each value of a column."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import TypeVar

import pyarrow as pa

from assocmeasures.base import messages
from assocmeasures.base.errors import NothingToCountError
from assocmeasures.base.messages import counted, listed, note, warn
from assocmeasures.counting.scan import Scan

R = TypeVar("R")

_MOST_WARNINGS = 10


class Groups:
    def __init__(self, job: Scan, by: str) -> None:
        self._job, self._by = job, by
        self.partition = job.partition(by)
        self.labels = self.partition.labels

    def part(self, group: int) -> Scan:
        return self._job.part(self.partition.group(group))

    def rest(self, group: int) -> Scan:
        return self._job.part(self.partition.rest(group))

    def each(self, work: Callable[[int, Scan], R]) -> dict[int, R]:
        """The result for each group's number and job. One with nothing to count is left out."""
        results: dict[int, R] = {}
        warned: dict[str, list[str]] = defaultdict(list)
        sizes, fault = [], NothingToCountError(f"There is no text in {self._job.name}: add some.")
        tokens = 0
        for group, label in enumerate(self.labels):
            job = self.part(group)
            with messages.aside() as warnings:
                try:
                    results[group] = work(group, job)
                except NothingToCountError as error:
                    fault = error
                    warnings.append(f"Left out. {error}")
            tokens += job.tokens
            sizes.append(f"{label} ({job.tokens:,})")
            for text in dict.fromkeys(warnings):
                warned[text].append(label)
        if not results:
            raise fault
        for text, labels in list(warned.items())[:_MOST_WARNINGS]:
            warn(text if len(labels) == len(self.labels) else f"{listed(labels, 5)}: {text}")
        if len(warned) > _MOST_WARNINGS:
            warn(f"There are {len(warned) - _MOST_WARNINGS:,} more warnings of single groups.")
        self._job.report_parts(tokens, job.needs.unit)
        groups = f"{counted(len(sizes), 'group')} by {self._by}"
        note(f"{groups}, with their {job.needs.unit}s: {listed(sizes)}.")
        return results

    def stacked(self, tables: Mapping[int, pa.Table]) -> pa.Table:
        """The groups' results under one another. A column that some lack is empty there."""
        names: list[str] = []
        for table in sorted(tables.values(), key=lambda table: -table.num_columns):
            names += [name for name in table.column_names if name not in names]
        labelled = [
            table.add_column(0, "group", pa.repeat(self.labels[group], len(table)))
            for group, table in tables.items()
        ]
        return pa.concat_tables(labelled, promote_options="permissive").select(["group", *names])
