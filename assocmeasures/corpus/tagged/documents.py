"""Makes a parser's marks into the ends of sentences and documents, as `--documents` says."""

from collections.abc import Iterable, Iterator

import numpy as np

from assocmeasures.base.arrays import Ints
from assocmeasures.corpus.tagged.tokens import (
    BLANK_LINE,
    EMPTY_SENTENCE,
    FILE_END,
    LINE_END,
    TOKEN,
    Tokens,
)
from assocmeasures.text.blocks import DOCUMENT, SENTENCE

_DROPPED = 0
_USUAL = {TOKEN: TOKEN, SENTENCE: SENTENCE, DOCUMENT: DOCUMENT, FILE_END: DOCUMENT}
_MEANINGS = {
    "file": _USUAL | {DOCUMENT: SENTENCE},
    "block": _USUAL | {BLANK_LINE: DOCUMENT},
    "line": {TOKEN: TOKEN, SENTENCE: SENTENCE, LINE_END: DOCUMENT},
}


def with_documents(batches: Iterable[Tokens], documents: str, has_lines: bool) -> Iterator[Tokens]:
    """Under `line`, an empty sentence or line is a document too."""
    if documents == "line" and not has_lines:
        return _each_sentence_a_document(batches)
    meanings = np.full(1 - FILE_END, _DROPPED, np.int32)
    for mark, meaning in _MEANINGS.get(documents, _USUAL).items():
        meanings[mark] = meaning
    return (_with_kinds(tokens, meanings[tokens.kinds]) for tokens in batches)


def _with_kinds(tokens: Tokens, kinds: Ints) -> Tokens:
    kept = np.flatnonzero(kinds != _DROPPED)
    return tokens.take(kept, kinds[kept])


def _each_sentence_a_document(batches: Iterable[Tokens]) -> Iterator[Tokens]:
    is_open = False
    for tokens in batches:
        rows = np.flatnonzero(tokens.kinds != BLANK_LINE)
        follows_token = np.r_[is_open, tokens.is_token[rows]]
        is_open = bool(follows_token[-1])
        rows = rows[follows_token[1:] | follows_token[:-1] | (tokens.kinds[rows] == EMPTY_SENTENCE)]
        yield tokens.take(rows, np.where(tokens.is_token[rows], TOKEN, DOCUMENT).astype(np.int32))
