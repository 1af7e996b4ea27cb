"""Finds where each token stands in its text, from what the tokenizer made of each chunk."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np
import regex

from assocmeasures.base.arrays import Bools, Bytes, Ints
from assocmeasures.text.jit import kernel
from assocmeasures.text.lexicon import Lexicon
from assocmeasures.text.tokenizers import CHUNK_END, GAP, STOP, Spelling
from assocmeasures.text.vocabulary import with_room

_END, _GAP, _STOP, _SPACE = map(ord, (CHUNK_END, GAP, STOP, " "))
_TOKEN_OR_MARK = regex.compile(f"[^ {GAP}{STOP}]+|[{GAP}{STOP}]")
_LETTER = regex.compile(r"\X")
# How these are folded depends on their neighbours.
_IN_ANY_CONTEXT = str.maketrans("ς", "σ", "\u200c\u200d")


@kernel
def _align(folded: Bytes, ends: Ints, marked: Bytes, spans: Ints, counts: Ints, lost: Bools) -> int:
    """Find each token of `marked` in its folded chunk, after the one before it.

    A mark gets an empty span. Note each chunk's number of tokens, and whether one was not found.
    """
    count, chunk, begin, cursor, i = 0, 0, 0, 0, 0
    while i < len(marked):
        byte, length = marked[i], 0
        if byte == _END:
            begin = cursor = ends[chunk] + 1
            chunk += 1
        elif byte != _SPACE:
            while byte != _END and byte != _SPACE and byte != _GAP and byte != _STOP:
                length += 1
                byte = marked[i + length]
            same = 0
            while same < length and cursor + length <= ends[chunk]:
                if folded[cursor + same] == marked[i + same]:
                    same += 1
                else:
                    cursor, same = cursor + 1, 0
            lost[chunk] |= same < length
            spans[count, 0], spans[count, 1] = cursor - begin, cursor - begin + same
            cursor += same
            count += 1
            counts[chunk] += 1
        i += max(length, 1)
    return count


@kernel
def _expand(chunks: Ints, at: Ints, firsts: Ints, spans: Ints, starts: Ints, stops: Ints) -> None:
    """The spans of the tokens of some chunks, which start `at` those places of a text."""
    count = 0
    for i in range(len(chunks)):
        if chunks[i] < 0:
            starts[count] = stops[count] = at[i]
            count += 1
            continue
        for k in range(firsts[chunks[i]], firsts[chunks[i] + 1]):
            starts[count], stops[count] = at[i] + spans[k, 0], at[i] + spans[k, 1]
            count += 1


def _spans_by_letter(chunk: str, marked: str, fold: Callable[[str], str]) -> list[tuple[int, int]]:
    """For a chunk whose length changes when it is folded, as one with a curly apostrophe."""
    folded, starts, stops, size = "", [], [], 0
    for letter in _LETTER.findall(chunk):
        form, start, size = fold(letter), size, size + len(letter.encode())
        folded += form
        starts += [start] * len(form)
        stops += [size] * len(form)
    spans, cursor, done = [], 0, 0
    for token in _TOKEN_OR_MARK.findall(marked):
        form = token.translate(_IN_ANY_CONTEXT)
        if token in (GAP, STOP) or not form:
            spans.append((done, done))
        elif (found := folded.find(form, cursor)) >= 0:
            cursor = found + len(form)
            start, done = starts[found], stops[cursor - 1]
            spans.append((start, done))
        else:  # A plugin's tokenizer has rewritten it.
            spans.append((done, size))
    return spans


def _ends(text: Bytes) -> Ints:
    return np.flatnonzero(text == _END)


class PlacingLexicon(Lexicon):
    """Also knows the spans of each distinct chunk's tokens within that chunk."""

    def __init__(self, spelling: Spelling, documents: str, punctuation: bool) -> None:
        super().__init__(spelling, documents, punctuation)
        self._firsts: Ints = np.zeros(1, np.int64)
        """Each chunk's first row in `_spans`."""
        self._spans: Ints = np.empty((0, 2), np.int32)
        self._aligned = 0
        self._waiting: deque[tuple[Ints, Ints, Ints]] = deque()
        self._fold_letter = lru_cache(1 << 14)(
            lambda letter: spelling.fold(letter).translate(_IN_ANY_CONTEXT)
        )

    def placed_ids(self, texts: Iterator[bytes]) -> Iterator[tuple[Ints, Ints, Ints]]:
        """As `ids`, with where each starts and stops in its text."""
        for ids in self.ids(texts):
            chunks, starts, stops = self._waiting.popleft()
            if self.words is not self._chunks:
                at, (starts, stops) = starts, np.empty((2, len(ids)), np.int32)
                _expand(chunks, at, self._firsts, self._spans, starts, stops)
            yield ids, starts, stops

    def _cut(self, text: bytes, table: Ints) -> Ints:
        chunks, starts, stops = self._chunks.add_placed_text(text, table)
        self._waiting.append((chunks, starts, stops))
        return chunks

    def _tokenised(self, first: int, chunks: str, marked: str) -> None:
        if self._aligned < first:  # Each of the earlier chunks was a word.
            sizes = self._chunks.sizes(0)[:first]
            self._keep(0, np.column_stack([np.zeros_like(sizes), sizes]), np.ones_like(sizes))
        if self._spelling.lemmas:
            marked = replace(self._spelling, lemmas={}).mark_up(chunks, self._punctuation)
        folded = np.frombuffer(self._spelling.fold(chunks).encode(), np.uint8)
        tokens, ends = np.frombuffer(marked.encode(), np.uint8), _ends(folded)
        spans, counts = np.empty((len(tokens), 2), np.int32), np.zeros(len(ends), np.int64)
        lost = np.diff(ends, prepend=-1) - 1 != self._chunks.sizes(first)
        spans = spans[: _align(folded, ends, tokens, spans, counts, lost)]
        odd, stops, bounds = np.flatnonzero(lost), np.cumsum(counts), np.r_[-1, _ends(tokens)]
        for i, chunk in zip(odd, self._chunks.words(first).take(odd).to_pylist(), strict=True):
            own = tokens[bounds[i] + 1 : bounds[i + 1]].tobytes().decode()
            if counts[i]:
                found = _spans_by_letter(chunk, own, self._fold_letter)
                spans[stops[i] - counts[i] : stops[i]] = found
        self._keep(first, spans, counts)

    def _keep(self, first: int, spans: Ints, counts: Ints) -> None:
        used, self._aligned = int(self._firsts[first]), first + len(counts)
        self._firsts = with_room(self._firsts, self._aligned + 1)
        self._firsts[first + 1 : self._aligned + 1] = used + np.cumsum(counts)
        self._spans = with_room(self._spans, used + len(spans))
        self._spans[used : used + len(spans)] = spans
