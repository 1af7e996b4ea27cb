"""Sorts the records of a corpus into groups and documents, by their columns."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from assocmeasures.base.arrays import Ints
from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import listed, note
from assocmeasures.corpus.columns.dates import year_in, year_in_name
from assocmeasures.corpus.columns.metadata import FILE_COLUMN, file_values, open_metadata
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.reader import Reader
from assocmeasures.engine.order import in_group_order
from assocmeasures.files.skipping import Skipped
from assocmeasures.tables.counts.checks import warn_of_twins

_PERIODS = {"year": 1, "decade": 10}


def _label(value: str, column: str, flag: str, years: int | None, place: str) -> str:
    if not value:
        raise InputError(
            f"{place}: there is no value in {column}, which {flag} needs. "
            "Fill it in, or remove that text."
        )
    if re.search("[\ud800-\udfff]", value):
        raise InputError(f"{place}: {value!a:.40} in {column} is not sound text. Type it again.")
    if not years:
        return unicodedata.normalize("NFC", value)
    if (year := year_in_name(value) if FILE_COLUMN.fullmatch(column) else year_in(value)) is None:
        raise InputError(
            f"{place}: {value!r:.40} in {column} is no date with one clear year. "
            "Write it as 1957-03-09, or as 1957."
        )
    return str(year - year % years)


def _commonest_spellings(column: str, labels: Counter[str]) -> dict[str, str]:
    """For each label, the commonest of those that differ from it only in case or spaces."""
    commonest: dict[str, str] = {}
    spelling_of: dict[str, str] = {}
    for label in sorted(labels, key=lambda label: (-labels[label], label)):
        key = unicodedata.normalize("NFC", " ".join(label.casefold().split()))
        spelling_of[label] = commonest.setdefault(key, label)
    if joined := [f"{own!r:.40} as {to!r:.40}" for own, to in spelling_of.items() if own != to]:
        note(
            f"In the column {column}, case and spaces make no difference: read {listed(joined, 5)}."
        )
    return spelling_of


class Partition:
    """Without `by`, all records are in one group."""

    def __init__(self, reader: Reader, reading: Reading, by: str | None) -> None:
        self._name, self._reading = reader.name, reading
        column, _, period = (by or "").rpartition(":")
        if not (years := _PERIODS.get(period.lower()) if column else None):
            column = by or ""
        wanted = [] if by is None else [column]
        if reading.document_column:
            wanted.append(reading.document_column)
        self._records = reader.records(list(dict.fromkeys(wanted)))
        self._document_of = self._records.document_of
        self._skipped = Skipped(reading.skip_invalid)
        if reading.document_column is not None:
            _, self._document_of = self._coded(reading.document_column, "--document-column")
        self.labels, self._group_of = [""], np.zeros(len(self._document_of), np.intp)
        if by is not None:
            self.labels, self._group_of = self._coded(column, "--by", years)
        self._group_of[self._document_of < 0] = -1
        self._skipped.report("text", any_left=bool((self._group_of >= 0).any()))
        self._order = np.argsort(self._group_of, kind="stable")
        self._starts = np.searchsorted(self._group_of[self._order], range(len(self.labels) + 1))

    def shares_documents(self) -> bool:
        """Whether a document has records in several groups."""
        documents, groups = (of[self._group_of >= 0] for of in (self._document_of, self._group_of))
        return len(np.unique(documents * len(self.labels) + groups)) > len(np.unique(documents))

    def group(self, number: int) -> Reader:
        return self._reader_of(self._order[self._starts[number] : self._starts[number + 1]])

    def rest(self, number: int) -> Reader:
        return self._reader_of(np.flatnonzero((self._group_of != number) & (self._group_of >= 0)))

    def _reader_of(self, records: Ints) -> Reader:
        records = records[np.argsort(self._document_of[records], kind="stable")]
        return self._records.part(records, np.diff(self._document_of[records], append=-1) != 0)

    def _values(self, column: str, flag: str) -> tuple[Sequence[str], Callable[[int], str]]:
        """Each record's value, and where it stands."""
        records, known = self._records, list(self._records.known)
        if column in records.columns:
            return records.columns[column], records.place
        if self._reading.metadata is not None:
            table = open_metadata(self._reading.metadata, self._reading.encoding)
            if table.has(column):
                found = file_values(table, column, records.files, self._reading.skip_invalid)
                own = [found[i] for i in records.file_of]
                return [value for value, _ in own], lambda record: own[record][1]
            known += table.columns
        if column.lower() == "file":
            return [records.files[i] for i in records.file_of], records.place
        names = listed([repr(name) for name in dict.fromkeys([*known, "file"])], 30)
        remedy = "" if known else ", or give its files columns with --metadata"
        if flag == "--by" and ":" in column:
            remedy += ". For dates, add :year or :decade"
        raise InputError(
            f"{self._name} has no column {column!r}: give {flag} one of {names}{remedy}."
        )

    def _coded(self, column: str, flag: str, years: int | None = None) -> tuple[list[str], Ints]:
        """The distinct values in order, and each record's number among them, or -1."""
        values, place = self._values(column, flag)
        label_of: dict[str, str] = {}
        for record, value in enumerate(values):
            if value not in label_of:
                with self._skipped.if_invalid():
                    label_of[value] = _label(value.strip(), column, flag, years, place(record))
        counts = Counter(label_of[value] for value in values if value in label_of)
        spelling_of = _commonest_spellings(column, counts)
        label_of = {value: spelling_of[label] for value, label in label_of.items()}
        labels = in_group_order(set(label_of.values()))
        warn_of_twins(f"The column {column}", labels)
        number_of = {label: number for number, label in enumerate(labels)}
        return labels, np.array(
            [number_of.get(label_of.get(value, ""), -1) for value in values], np.intp
        )
