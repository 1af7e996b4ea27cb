"""Parses tagged files once, and keeps their texts so that any of them can be read again."""

import json
import marshal
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import IO

import numpy as np

from assocmeasures.base.arrays import Bools, Ints
from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import Advance, listed
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.reader import Reader, Records
from assocmeasures.corpus.tagged.events import file_events
from assocmeasures.corpus.tagged.formats import STRUCTURE, Event, Format
from assocmeasures.files.sources import Source, spool
from assocmeasures.text.blocks import DOCUMENT, SENTENCE

_BATCH = 4096


@dataclass
class _Record:
    """A run of tokens in one document, with one set of values."""

    file: int
    line: int
    document: int
    values: tuple[str | None, ...]
    start: int
    batches: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class StoredPart:
    store: Source
    sources: list[Source]
    records: list[_Record]
    ends: Bools
    attributes: dict[str, None]

    @property
    def size(self) -> int:
        return sum(sum(record.batches) for record in self.records)

    def events(self, advance: Advance) -> Iterator[tuple[Source, Event]]:
        with self.store.binary() as file:
            for record, ends in zip(self.records, self.ends, strict=True):
                source = self.sources[record.file]
                file.seek(record.start)
                for size in record.batches:
                    yield from ((source, event) for event in marshal.loads(file.read(size)))
                    advance(size)
                yield source, (record.line, DOCUMENT if ends else SENTENCE)


class _Columns:
    """Looks structural attributes up as `year`, `text_year` or `text.year`, in any letter case."""

    def __init__(self, wanted: Sequence[str]) -> None:
        self._wanted = [name.lower() for name in wanted]
        self._owners: list[dict[str, None]] = [{} for _ in wanted]
        self.known: dict[str, None] = {}

    def values(self, structure: str) -> tuple[str | None, ...]:
        values: list[str | None] = [None] * len(self._wanted)
        for element, attributes in json.loads(structure):
            for name, value in attributes.items():
                self.known[full := f"{element}_{name}"] = None
                for i, wanted in enumerate(self._wanted):
                    if wanted in map(str.lower, (name, full, f"{element}.{name}")):
                        values[i], self._owners[i][full] = value, None
        return tuple(values)

    def found(self, file: str) -> list[int]:
        for wanted, owners in zip(self._wanted, self._owners, strict=True):
            if len(owners) > 1:
                raise InputError(
                    f"In {file}, several elements have the attribute {wanted}: "
                    f"name one of {listed(list(owners))}."
                )
        return [i for i, owners in enumerate(self._owners) if owners]


class _Writer:
    def __init__(self, file: IO[bytes]) -> None:
        self.records: list[_Record] = []
        self._file = file
        self._batch: list[Event] = []

    def start(self, file: int, line: int, document: int, values: tuple[str | None, ...]) -> None:
        self.flush()
        self.records.append(_Record(file, line, document, values, self._file.tell()))

    def add(self, event: Event) -> None:
        self._batch.append(event)
        if len(self._batch) == _BATCH:
            self.flush()

    def flush(self) -> None:
        if self._batch:
            self.records[-1].batches.append(self._file.write(marshal.dumps(self._batch)))
            self._batch = []


def stored_records(
    sources: list[Source],
    kind: Format,
    reading: Reading,
    wanted: Sequence[str],
    reader_of: Callable[[StoredPart], Reader],
) -> Records:
    columns, attributes, document = _Columns(wanted), dict[str, None](), 0
    with spool("the corpus") as (store, file):
        writer = _Writer(file)
        for i, source in enumerate(sources):
            structure = key = None
            for line, token in file_events(
                source, kind, reading, lambda _: None, with_structure=True
            ):
                if isinstance(token, dict):
                    if (around := token.pop(STRUCTURE, "[]")) != structure:
                        structure, values = around, columns.values(around)
                    if key != (document, values):
                        writer.start(i, line, *(key := (document, values)))
                    attributes |= dict.fromkeys(token.keys() - attributes.keys())
                if token == DOCUMENT:
                    document += 1
                elif key:
                    writer.add((line, token))
        writer.flush()
    records = writer.records

    def part(rows: Ints, ends: Bools) -> Reader:
        return reader_of(StoredPart(store, sources, [records[i] for i in rows], ends, attributes))

    return Records(
        [source.name for source in sources],
        np.array([record.file for record in records], np.intp),
        np.array([record.document for record in records], np.intp),
        {wanted[i]: [r.values[i] or "" for r in records] for i in columns.found(sources[0].name)},
        list(columns.known),
        lambda row: f"{sources[records[row].file].name}, line {records[row].line}",
        part,
    )
