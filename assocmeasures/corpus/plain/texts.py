"""Reads texts that come as strings, from a caller or from the rows of tables."""

from array import array
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Self

import numpy as np

from assocmeasures.base.arrays import Bools, Ints
from assocmeasures.base.errors import InputError, UsageError
from assocmeasures.corpus.markup.html_parser import Html
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.passages import Origin
from assocmeasures.corpus.plain.disguises import TagTally
from assocmeasures.corpus.plain.files import PlainText
from assocmeasures.corpus.plain.segments import Segment
from assocmeasures.files.skipping import Skipped
from assocmeasures.files.sources import Source, spool
from assocmeasures.tables.opening.text_rows import TextTable
from assocmeasures.tables.opening.text_tables import open_text_table
from assocmeasures.text.blocks import Needs, Records, Shard
from assocmeasures.text.line_breaks import SAMPLE_BYTES, common_breaks, plain_breaks


def encoded_text(text: str, place: str) -> bytes:
    try:
        data = common_breaks(text.removeprefix("\ufeff")).encode()
    except UnicodeError:
        data = b"\0"
    if b"\0" in data:
        raise InputError(
            f"{place} holds a NUL or a lone surrogate: decode it with its true encoding."
        )
    return data


def checked_texts(texts: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each text that a caller gave, and its place."""
    if isinstance(texts, str | Mapping) or hasattr(texts, "columns"):
        raise UsageError(
            "from_texts takes a list of texts: put a single text in brackets, "
            "and give a table to from_table."
        )
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise InputError(f"Text {number} is {text!r:.40}, not a string: leave it out.")
        yield text, f"Text {number}"


class _Spooled(PlainText):
    """Keeps texts in a temporary file, each followed by one byte that says what ends there."""

    _spool: tuple[Source, Ints]
    _texts = _wrapped = 0
    _keeps_lines: bytearray
    """For each text, whether its lines in the spool are those that it came with."""

    def _write(self, texts: Iterable[tuple[str, str]]) -> tuple[Source, Ints]:
        """The file, and where each text starts in it."""
        starts, self._wrapped = array("q", [0]), 0
        self._keeps_lines, tally = bytearray(), TagTally()
        html = Html(self.name) if self._reading.input_format == "html" else None
        with spool("the texts") as (source, file):
            for text, place in texts:
                lines = text.count("\n")
                if html:
                    encoded_text(text, place)  # lxml would replace what this refuses.
                    text = "".join(piece for _, piece in html.pieces_of(text, place)).strip()
                sample = text[:SAMPLE_BYTES]
                tally.add(place, sample, self._tags_in(sample))
                self._wrapped += (wrapped := self._wraps(place, sample))
                data = plain_breaks(encoded_text(text, place), wrapped)
                self._keeps_lines.append(not wrapped and data.count(b"\n") == lines)
                starts.append(starts[-1] + file.write(data + b"\0"))
        tally.judge(in_table=self._reading.text_column is not None)
        self._texts = len(starts) - 1
        with source.text("utf-8") as text_file:
            self._check_script(self.name, text_file.read(SAMPLE_BYTES))
        return source, np.array(starts)

    def size(self) -> int:
        return self._spool[0].size()

    def may_have_documents(self) -> bool:
        return True

    def _segments(self, lines: bool) -> list[Segment]:
        source = self._spool[0]
        return [Segment(source, "utf-8", False, 0, source.size(), end=b"", spooled=True)]


class Texts(_Spooled):
    name = "the corpus"

    def __init__(self, texts: Iterable[str], reading: Reading) -> None:
        super().__init__(reading)
        self._spool = self._write(checked_texts(texts))

    def describe(self) -> str:
        return self._describe("text", self._texts, self._wrapped)

    def records(self, columns: Sequence[str]) -> Records:
        raise UsageError("A list of texts has no columns: use Corpus.from_table.")

    def _origin(self, text: int) -> Origin:
        return Origin(f"text {text + 1}", 1, text < self._texts and bool(self._keeps_lines[text]))


class TableTexts(_Spooled):
    def __init__(self, name: str, tables: Sequence[TextTable | Source], reading: Reading) -> None:
        super().__init__(reading)
        self.name, self._given = name, tables
        self._table_of, self._number_of = array("i"), array("q")
        self._is_whole = True

    @cached_property
    def tables(self) -> list[TextTable]:
        encoding, column = self._reading.encoding, self._reading.text_column
        return [
            open_text_table(t, encoding, column) if isinstance(t, Source) else t
            for t in self._given
        ]

    @cached_property
    def _spool(self) -> tuple[Source, Ints]:  # type: ignore[override]
        def texts() -> Iterator[tuple[str, str]]:
            self._table_of, self._number_of = array("i"), array("q")
            column, skipped = str(self._reading.text_column), Skipped(self._reading.skip_invalid)
            for i, table in enumerate(self.tables):
                for number, [text] in table.rows([column], "--text-column", skipped):
                    if self._reading.skip_invalid:
                        try:
                            encoded_text(text, table.place(number))
                        except InputError as fault:
                            skipped.add(fault)
                            continue
                    self._table_of.append(i)
                    self._number_of.append(number)
                    yield text, table.place(number)
            skipped.report("row", any_left=bool(self._table_of))

        return self._write(texts())

    def shards(self, count: int, needs: Needs) -> list[Shard]:
        if self._is_whole and needs.whole_documents and self._reading.documents == "file":
            files = self.records([]).file_of
            ends = np.diff(files, append=-1) != 0
            return self._part(np.arange(len(files)), ends).shards(count, needs)
        return super().shards(count, needs)

    def check(self, source: Source) -> None:
        table = open_text_table(source, self._reading.encoding, self._reading.text_column)
        deque(
            table.rows([str(self._reading.text_column)], "--text-column", Skipped(True)), maxlen=0
        )

    def describe(self) -> str:
        rows = self._describe("row", self._texts, self._wrapped)
        return f"the column {self._reading.text_column} of {rows}"

    def records(self, columns: Sequence[str]) -> Records:
        rows = len(self._spool[1]) - 1
        found = [name for name in columns if any(table.has(name) for table in self.tables)]
        values = {name: [""] * rows for name in found}
        file_of, numbers = np.array(self._table_of), np.array(self._number_of)
        for i, table in enumerate(self.tables if found else ()):
            start, stop = np.searchsorted(file_of, [i, i + 1])
            row_of = dict(zip(numbers[start:stop].tolist(), range(start, stop), strict=True))
            for number, cells in table.rows(
                found, "the option", Skipped(self._reading.skip_invalid)
            ):
                if number in row_of:  # Else its text was left out.
                    for name, cell in zip(found, cells, strict=True):
                        values[name][row_of[number]] = cell
        return Records(
            [table.name for table in self.tables],
            file_of,
            file_of if self._reading.documents == "file" else np.arange(rows),
            values,
            list(dict.fromkeys(name for table in self.tables for name in table.columns)),
            lambda row: self.tables[self._table_of[row]].place(self._number_of[row]),
            self._part,
        )

    def _part(self, rows: Ints, ends: Bools) -> Self:
        whole, starts = self._spool
        with whole.binary() as texts, spool("the texts") as (source, file):
            for start, stop, end in zip(starts[rows], starts[rows + 1], ends, strict=True):
                texts.seek(start)
                file.write(texts.read(stop - start - 1) + (b"\0" if end else b"\n"))
        part = copy(self)
        part._spool, part._is_whole = (source, starts[:0]), False
        return part

    def _origin(self, text: int) -> Origin:
        if text >= len(self._table_of):
            return Origin("", 0)
        table = self.tables[self._table_of[text]]
        has_lines = table.spans_lines and bool(self._keeps_lines[text])
        return Origin(table.name, self._number_of[text], has_lines)
