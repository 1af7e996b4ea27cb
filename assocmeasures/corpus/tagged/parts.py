"""Cuts tagged files into parts that can be parsed apart, and deals them out to shards."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import Protocol

from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import Advance
from assocmeasures.corpus.tagged.documents import with_documents
from assocmeasures.corpus.tagged.formats import Format
from assocmeasures.corpus.tagged.spans import Span
from assocmeasures.corpus.tagged.tokens import FILE_END, TEXT, Tokens, Wanted
from assocmeasures.text import blocks
from assocmeasures.text.blocks import SENTENCE

_LOOK_AHEAD = 1 << 23
"""Bytes. That is a novel in a vertical file."""


class Part(Protocol):
    """Whole sentences, whose only marks are `SENTENCE` and `DOCUMENT`."""

    @property
    def size(self) -> int:
        """The bytes that reading it reports."""

    def tokens(self, wanted: Wanted, advance: Advance) -> Iterator[Tokens]: ...


@dataclass(frozen=True)
class FilePart:
    """`end` is the mark that follows the span."""

    span: Span
    format: Format
    documents: str
    end: int = FILE_END

    @property
    def size(self) -> int:
        return self.span.size

    def tokens(self, wanted: Wanted, advance: Advance) -> Iterator[Tokens]:
        if TEXT in wanted:  # It is shown with its lines.
            yield from self._parsed(self.span.numbered(), wanted, advance)
            return
        try:
            yield from self._parsed(self.span, wanted, advance)
        except InputError:
            if self.span.start:  # Meet the fault again, with the right line.
                deque(self._parsed(self.span.numbered(), wanted, lambda _: None), maxlen=0)
            raise

    def _parsed(self, span: Span, wanted: Wanted, advance: Advance) -> Iterator[Tokens]:
        end = Tokens.mark(span.source.name, self.end)
        batches = chain(self.format.parse(span, wanted, advance), [end])
        for tokens in with_documents(batches, self.documents, self.format.has_lines):
            tokens.check(wanted)
            yield tokens

    def cut(self, size: int, whole_documents: bool) -> tuple["FilePart", "FilePart"] | None:
        """Two parts, cut soon after `size` bytes where a sentence ends, or a document."""
        span, first_cut = self.span, self.format.first_cut
        if not first_cut or not span.is_raw or (whole_documents and self.documents == "file"):
            return None
        with span.source.binary() as file:
            file.seek(span.start + size)
            ahead = file.read(min(_LOOK_AHEAD, span.size - size))
        unit = self.documents if self.documents in ("block", "line") else "auto"
        if (found := first_cut(ahead, span, unit if whole_documents else None)) is None:
            return None
        at, end = span.start + size + found, FILE_END if whole_documents else SENTENCE
        first = replace(self, span=replace(span, stop=at), end=end)
        return first, replace(self, span=replace(span, start=at))


def deal(parts: list[FilePart], count: int, whole_documents: bool) -> list[list[Part]]:
    """At most `count` runs of parts, in order and of about equal size."""
    share = max(sum(part.size for part in parts) // count + 1, blocks.BLOCK_BYTES)
    runs: list[list[Part]] = [[]]
    room = share
    for part in parts:
        while room < part.size and (halves := part.cut(room, whole_documents)):
            runs[-1].append(halves[0])
            runs.append([])
            part, room = halves[1], share
        runs[-1].append(part)
        room -= part.size
        if room <= 0:
            runs.append([])
            room = share
    return [run for run in runs if run]
