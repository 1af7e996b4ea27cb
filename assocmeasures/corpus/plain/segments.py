"""Cuts text files into ranges of whole sentences, and reads a range piece by piece."""

import codecs
import re
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, replace

from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import Advance
from assocmeasures.corpus.editing.edits import Edits
from assocmeasures.corpus.markup.reading import running_text
from assocmeasures.files.sources import Source
from assocmeasures.text import jit
from assocmeasures.text.line_breaks import before_spaces, common_breaks, plain_breaks

LONGEST_CHUNK = 1 << 20
"""Bytes without a space. It is more than a block, so only a chunk that is held can exceed it."""

_LINE_END = re.compile(rb"\r\n?|[\n\0]")
_BLANK_LINE = re.compile(rb"\n[ \t\r]*\n|\0")
_TEXT_END = re.compile(rb"\0")
_CHUNK_END = re.compile(rb"[\s\0]")
_LOOK_AHEAD = 1 << 20


@dataclass(slots=True)  # A frozen one is slower to make, and each of many files has one.
class Segment:
    """A range of a file's bytes. In a spool, and only there, NUL is allowed: it ends a text.

    `end` follows it: NUL if a document ends there, a line break if only a sentence does.
    Unless its bytes can be taken as they lie, it is a whole file, and is `decoded`.
    """

    source: Source
    encoding: str
    wrapped: bool
    start: int
    stop: int
    end: bytes = b"\0"
    spooled: bool = False
    decoded: bool = False
    markup: str | None = None
    edits: Edits | None = None
    on_markup: Callable[[list[tuple[int, str]]], None] | None = None
    """Is given the pieces of a markup file's text, each with its line, as they are read."""

    @property
    def size(self) -> int:
        return self.stop - self.start

    def cut(self, size: int, documents: str | None) -> tuple["Segment", "Segment"] | None:
        """Two segments, cut soon after `size` bytes where a sentence ends, or such a document."""
        if self.decoded or (self.edits and self.edits.is_gutenberg):
            return None
        with self.source.binary() as file:
            file.seek(self.start + size)
            ahead = file.read(min(_LOOK_AHEAD, self.size - size))
        unit = documents or ("block" if self.wrapped else "line")
        end = {"line": _LINE_END, "block": _BLANK_LINE}.get(unit, _TEXT_END).search(ahead)
        if not end:
            return None
        at = self.start + size + end.end()
        return replace(self, stop=at, end=b""), replace(self, start=at)

    def pieces(self, size: int, advance: Advance) -> Iterator[bytes]:
        """UTF-8 text in which each line break ends a sentence, and a NUL a document."""
        pieces = self.raw_pieces(size, advance)
        if self.edits:
            pieces = (counted for _, counted in self.edits.apply(pieces))
        last = plain_breaks(next(pieces), self.wrapped)
        for piece in pieces:
            yield last
            last = plain_breaks(piece, self.wrapped)
        # A last break starts no line.
        yield last.removesuffix(b"\n") + self.end if self.end else last

    def all_pieces(self) -> Iterator[bytes]:
        """The raw pieces, for a look at the whole text that is no part of a pass."""
        return self.raw_pieces(_LOOK_AHEAD, lambda _: None)

    def raw_pieces(self, size: int, advance: Advance) -> Iterator[bytes]:
        """UTF-8 text as it stands, in one piece or more.

        A piece ends where a chunk ends, so it splits neither a word nor a blank line.
        """
        held = b""
        for data in self._read(size, advance):
            if not self.spooled and b"\0" in data:
                raise self.source.not_text(self.encoding) or InputError(self.source.name)
            if len(data) == self.size <= size and not self.decoded:  # It is all there.
                held = data
                continue
            if len(held) + len(data) > LONGEST_CHUNK:
                self._check_chunk(held.lstrip() + data)
            end = data.rfind(b" ")
            end = max(end, *(data.rfind(byte, end + 1) for byte in b"\n\r\t\0\v\f"))
            if end > 0:
                end = before_spaces(data, end)
            if end > 0 or (end == 0 and len(held) > LONGEST_CHUNK):
                yield b"".join([held, memoryview(data)[:end]])
                held = data[end:]
            else:
                held += data
        yield held

    def texts(self, size: int, advance: Advance) -> Generator[str, None, None]:
        """The whole file's text, with the line breaks that are common."""
        if self.markup:
            for pieces in running_text(
                self.source, self.encoding, self.markup, bool(self.on_markup)
            ):
                if self.on_markup:
                    self.on_markup(pieces)
                text = common_breaks("".join(piece for _, piece in pieces))
                yield from (text[i : i + size] for i in range(0, len(text), size))
            advance(self.size)
            return
        with self.source.text(self.encoding) as file:
            done = 0
            while part := file.read(size):
                advance(file.buffer.tell() - done)
                done = file.buffer.tell()
                yield common_breaks(part)

    def _read(self, size: int, advance: Advance) -> Iterator[bytes]:
        if self.decoded:
            done = 0
            for text in self.texts(size // 4 + 1, advance):
                if (done := done + len(text)) > self.size:  # It was packed tightly.
                    jit.expect(len(text))
                yield text.encode()
            if self.source.size() < self.stop:
                raise self.source.shrunk()
            return
        if self.start == 0 and self.stop <= size:
            advance(self.stop)
            data = self.source.start(self.stop)
            if len(data) < self.stop:
                raise self.source.shrunk()
            yield data.removeprefix(codecs.BOM_UTF8)
            return
        with self.source.binary() as file:
            marked = self.start == 0 and file.read(3) == codecs.BOM_UTF8
            file.seek(3 if marked else self.start)
            while data := file.read(max(0, min(size, self.stop - file.tell()))):
                advance(len(data))
                yield data
            if file.tell() < self.stop or self.source.size() < self.stop:
                raise self.source.shrunk()

    def _check_chunk(self, text: bytes) -> None:
        if len(text) <= LONGEST_CHUNK or _CHUNK_END.search(text, 0, LONGEST_CHUNK + 1):
            return
        start, line, seen = text[:400].decode(errors="ignore"), 1, ""
        for part in self.texts(LONGEST_CHUNK, lambda _: None):
            if (at := (seen := seen + part).find(start)) >= 0:
                line += seen.count("\n", 0, at)
                break
            line, seen = line + seen[:-400].count("\n"), seen[-400:]
        raise InputError(
            f"{self.source.name}, line {line}: {start[:20]!r}... runs on for more than "
            f"{LONGEST_CHUNK:,} bytes without a space, which is too long for a token. "
            "Remove it, or break the text into lines."
        )


def deal(
    segments: Sequence[Segment], count: int, least: int, documents: str | None
) -> list[list[Segment]]:
    """At most `count` runs of segments, in order, of about equal size and `least` bytes or so.

    Given a value of `--documents`, each run holds whole documents.
    """
    share = max(sum(segment.size for segment in segments) // count + 1, least)
    runs: list[list[Segment]] = [[]]
    room = share
    for segment in segments:
        while 0 < room < segment.size and (halves := segment.cut(room, documents)):
            runs[-1].append(halves[0])
            runs.append([])
            segment, room = halves[1], share
        runs[-1].append(segment)
        room -= segment.size
        if room <= 0 and not (documents and segment.end == b"\n"):
            runs.append([])
            room = share
    return [run for run in runs if run]
