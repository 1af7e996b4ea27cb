"""Reads texts that come as strings, from a caller or from the rows of tables."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import starmap
from mmap import ACCESS_READ, mmap
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base.arrays import Bools, Ints, joined, to_numpy
from assocmeasures.base.errors import InputError, UsageError
from assocmeasures.base.threads import ahead_in_threads
from assocmeasures.corpus.editing.broken_words import BrokenWords
from assocmeasures.corpus.editing.edits import Edits
from assocmeasures.corpus.editing.gutenberg import book_in, is_gutenberg
from assocmeasures.corpus.markup.html_parser import Html
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.plain.disguises import TagTally
from assocmeasures.corpus.plain.origins import Origins
from assocmeasures.corpus.plain.plain_text import PlainText
from assocmeasures.corpus.plain.segments import Segment
from assocmeasures.corpus.reader import Needs, Records, Shard
from assocmeasures.corpus.table_rows import TableRows
from assocmeasures.files.sources import Source, spool
from assocmeasures.tables.opening.batches import Table
from assocmeasures.tables.opening.cells import Lists
from assocmeasures.tables.opening.streams import is_table
from assocmeasures.text.line_breaks import JOINED, common_breaks, plain_breaks
from assocmeasures.text.samples import SAMPLE_BYTES, SAMPLED_BYTES, spread

_Part = tuple[bytes, Sequence[int], bytes]
"""Some texts with NULs between them, the size of each, and whether each keeps its lines."""

# A line break of any kind, a byte-order mark, or what may be markup, columns or tagged words.
_NEEDS_A_LOOK = r"(?s)[\t-\r\x1c-\x1e\x{85}\x{2028}\x{2029}\x{feff}<&]|[/_].*[/_].*[/_]"


def encoded_text(text: str, place: str) -> bytes:
    try:
        data = common_breaks(text.removeprefix("\ufeff")).encode()
    except UnicodeError:
        data = b"\0"
    if b"\0" in data:
        raise InputError(
            f"{place} holds a NUL or a lone surrogate, which are signs of a wrong encoding. Decode "
            "it with its true encoding."
        )
    return data


def checked_texts(texts: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each text that a caller gave, and its place."""
    if isinstance(texts, str | Mapping) or is_table(texts):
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
    _texts = _wrapped = _books = 0
    _keeps_lines: bytearray
    """For each text, whether its lines in the spool are those that it came with."""
    _tally: TagTally
    _html: Html | None

    def _prepared(self, text: str, place: str) -> tuple[bytes, bool]:
        """A text as the spool has it, and whether it keeps its lines."""
        lines = text.count("\n")
        if self._html:
            encoded_text(text, place)  # lxml would replace what this refuses.
            text = "".join(piece for _, piece in self._html.pieces_of(text, place)).strip()
        whole = data = encoded_text(text, place)
        if is_gutenberg(text[:SAMPLE_BYTES]):
            self._books += 1
            whole = data = book_in(whole)
        sample = spread(whole[:SAMPLED_BYTES])
        self._tally.add(place, sample, self._tags_in(sample))
        self._wrapped += (wrapped := self._wraps(place, sample))
        if wrapped and not self._spelling.is_verbatim:
            data = BrokenWords(lambda: [whole]).joined(whole).replace(JOINED, b"")
        data = plain_breaks(data, wrapped, b"\v")  # --ignore can still tell the lines.
        return data, not wrapped and data.count(b"\n") == lines

    def _write(self, parts: Iterable[_Part]) -> tuple[Source, Ints]:
        """The file, and where each text starts in it."""
        sizes, self._wrapped, self._books = array("q", [0]), 0, 0
        self._keeps_lines, self._tally = bytearray(), TagTally()
        self._html = Html(self.name) if self._reading.input_format == "html" else None
        with spool("the texts") as (source, file):
            for texts, own_sizes, keeps_lines in parts:
                file.write(texts + b"\0" if own_sizes else b"")
                sizes.extend(own_sizes)
                self._keeps_lines.extend(keeps_lines)
        self._tally.judge(in_table=self._reading.text_column is not None)
        self._texts = len(sizes) - 1
        if self._texts:  # All of it, since rows may be sorted by their language.
            with source.binary() as file, mmap(file.fileno(), 0, access=ACCESS_READ) as whole:
                self._check_script(self.name, spread(whole))
        return source, np.cumsum(sizes) + np.arange(len(sizes))

    @property
    def has_wrapped_text(self) -> bool:
        return self._wrapped > 0

    def size(self) -> int:
        return self._spool[0].size()

    def may_have_documents(self) -> bool:
        return True

    def _segments(self, lines: bool) -> list[Segment]:
        source = self._spool[0]
        edits = Edits(ignoring=self._ignoring) if self._ignoring else None
        return [Segment(source, "utf-8", False, 0, source.size(), b"", spooled=True, edits=edits)]


class Texts(_Spooled):
    name = "the corpus"

    def __init__(self, texts: Iterable[str], reading: Reading) -> None:
        super().__init__(reading)
        if reading.input_format in ("xml", "subtitles"):
            raise UsageError(
                f"Only files are read as {reading.input_format}: save the texts as files first."
            )
        prepared = starmap(self._prepared, checked_texts(texts))
        self._spool = self._write((data, [len(data)], bytes([keeps])) for data, keeps in prepared)

    def describe(self) -> str:
        return self._describe("text", self._texts, self._wrapped, self._books)

    def records(self, columns: Sequence[str]) -> Records:
        raise UsageError("A list of texts has no columns: use Corpus.from_table.")

    def _origins(self) -> tuple[pa.Array, Callable[[Source], Origins]]:
        each, has_lines = np.arange(self._texts), np.frombuffer(self._keeps_lines, bool)
        names = pc.binary_join_element_wise("text", pa.array(each + 1).cast(pa.string()), " ")
        origins = Origins(self._spool[1][:-1], each, np.ones_like(each), has_lines)
        return names, lambda _: origins


class TableTexts(_Spooled):
    """The texts of a list are one row's, with the end of a sentence between them."""

    def __init__(self, name: str, tables: Sequence[Table | Source], reading: Reading) -> None:
        super().__init__(reading)
        self.name, self.rows = name, TableRows(tables, reading)
        self.kept: Ints | None = None
        """In a part, its records."""

    @cached_property
    def _spool(self) -> tuple[Source, Ints]:  # type: ignore[override]
        batches = ahead_in_threads(self._screened, self.rows.read())
        return self._write(starmap(self._prepared_batch, batches))

    def _screened(self, batch: tuple[Table, Lists, Ints]) -> tuple[Table, Lists, Ints, Bools, int]:
        """With the texts that need a look, and the number of characters in the others."""
        texts = batch[1].items
        odd = to_numpy(pc.match_substring_regex(texts, _NEEDS_A_LOOK))
        if self._html or self._reading.line_breaks == "space":
            odd = np.ones_like(odd)
        lengths = np.minimum(to_numpy(pc.utf8_length(texts))[~odd], SAMPLE_BYTES)
        return *batch, odd, int(lengths.sum())

    def _prepared_batch(
        self, table: Table, lists: Lists, numbers: Ints, odd: Bools, characters: int
    ) -> _Part:
        """Most texts are one plain line, which goes to the spool as it is."""
        texts, counts = lists.items, np.diff(lists.offsets)
        self._tally.add_plain(int(np.count_nonzero(~odd)), characters)
        keeps_lines = counts <= 1
        if odd.any():
            rows = np.repeat(np.arange(len(numbers)), counts)[odd]
            places = map(table.place, numbers[rows].tolist())
            prepared = map(self._prepared, texts.filter(odd).to_pylist(), places)
            data, keeps = zip(*prepared, strict=True)
            texts = pc.replace_with_mask(texts, odd, pa.array(data, texts.type))
            keeps_lines[rows[~np.array(keeps)]] = False
        if lists.inner_offsets is not None:
            texts = joined(texts, lists.offsets[1:], "\n")
        whole = joined(texts, np.array([len(texts)]), "\0")[0].as_buffer().to_pybytes()
        sizes = array("q", to_numpy(pc.binary_length(texts)).astype(np.int64).tobytes())
        return whole, sizes, keeps_lines.tobytes()

    def shards(self, count: int, needs: Needs) -> list[Shard]:
        if self.kept is None and needs.whole_documents and self._reading.documents == "file":
            files = self.records([]).file_of
            ends = np.diff(files, append=-1) != 0
            return self._part(np.arange(len(files)), ends).shards(count, needs)
        return super().shards(count, needs)

    def check(self, source: Source) -> None:
        self.rows.check(source)

    def describe(self) -> str:
        rows = self._describe("row", self._texts, self._wrapped, self._books)
        if self.kept is not None and len(self.kept) < self._texts:
            rows = f"{len(self.kept):,} of {rows}"
        return f"the column {self.rows.column} of {rows}"

    def records(self, columns: Sequence[str]) -> Records:
        self.size()  # The rows are known once their texts have been read.
        return self.rows.records(columns, self._reading.documents == "file", self._part)

    def _part(self, rows: Ints, ends: Bools) -> Self:
        whole, starts = self._spool
        with whole.binary() as texts, spool("the texts") as (source, file):
            for start, stop, end in zip(starts[rows], starts[rows + 1], ends, strict=True):
                texts.seek(start)
                file.write(texts.read(stop - start - 1) + (b"\0" if end else b"\n"))
        part = copy(self)
        part._spool = source, np.r_[0, np.cumsum(starts[rows + 1] - starts[rows])]
        part.kept = rows
        return part

    def _origins(self) -> tuple[pa.Array, Callable[[Source], Origins]]:
        starts, rows = self._spool[1][:-1], self.rows
        kept = slice(None) if self.kept is None else self.kept
        has_lines = np.array([table.spans_lines for table in rows.tables])[rows.file_of[kept]]
        has_lines &= np.frombuffer(self._keeps_lines, bool)[kept]
        origins = Origins(starts, rows.file_of[kept], rows.numbers[kept], has_lines)
        return pa.array([table.name for table in rows.tables]), lambda _: origins
