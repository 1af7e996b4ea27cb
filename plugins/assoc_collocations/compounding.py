"""Writes a corpus's tokens back, with phrases joined."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures import InputError
from assocmeasures.base import Bools, Ints, counted, joined, note, ranges
from assocmeasures.corpus import Contents, CorpusLike, rewritten_rows
from assocmeasures.counting import OpenCorpus
from assocmeasures.search import PhraseFinder
from assocmeasures.tables import read_table_or_list
from assocmeasures.text import DOCUMENT, GAP, WholeSentences


def compound(corpus: CorpusLike, *, phrases: object, keep_rows: bool = False) -> pa.Table:
    """The sentences of a `Corpus` or a path, in the column `sentence`, with phrases joined by `_`.

    `phrases` is a result of `collocations`, its path, or a list of strings. With `keep_rows`, a
    corpus that is a table comes back whole, with each text joined in its own row.
    """
    if keep_rows:
        text = OpenCorpus(corpus, 1)
        rewrite = partial(_documents, _read_phrases(phrases, text))
        return rewritten_rows(text.reader, text.reading, rewrite, "--keep-rows")
    sentences = pa.chunked_array(list(compounded(corpus, phrases)), pa.large_string())
    return pa.table({"sentence": sentences.cast(pa.string())})


def _read_phrases(given: object, text: OpenCorpus) -> set[tuple[str, ...]]:
    if isinstance(given, list | tuple | set):
        given = pa.table({"word": list(given)})
    table = read_table_or_list(given, text.reading.encoding, "the phrases")
    for names in (("w1", "w2"), ("word",), ("",) if len(table.table.columns) == 1 else ()):
        if names and None not in (found := [table.find(name) for name in names]):
            texts = pc.binary_join_element_wise(*(table.labels(str(name)) for name in found), " ")
            normalise = cache(text.wording.normalise)
            # A word such as l'eau is two tokens.
            spelt = (" ".join(map(normalise, text.split())) for text in texts.to_pylist())
            phrases = {tuple(phrase.split()) for phrase in spelt}
            if phrases := {phrase for phrase in phrases if len(phrase) > 1}:
                return phrases
    raise InputError(
        f"There is no phrase in {table.name}: give a result with the columns w1 and w2, "
        "or a list with one phrase a line."
    )


def _join_runs(values: pa.Array, ends: Bools, separator: str) -> pa.Array:
    return joined(values, np.flatnonzero(ends) + 1, separator)


def compounded(corpus: CorpusLike, phrases: object) -> Iterator[pa.Array]:
    """The sentences, a block at a time."""
    text = OpenCorpus(corpus, 1)
    return (sentences for sentences, _, _ in _sentences(text, _read_phrases(phrases, text)))


def _documents(phrases: set[tuple[str, ...]], corpus: Contents) -> pa.ChunkedArray:
    """One string for each document, also for one without words."""
    parts, documents, ended = zip(*_sentences(OpenCorpus(corpus, 1), phrases), strict=True)
    stops = np.searchsorted(np.concatenate(documents), np.arange(ended[-1]), "right")
    return pa.chunked_array([joined(pa.concat_arrays(parts), stops, " ")])


def _sentences(
    text: OpenCorpus, phrases: set[tuple[str, ...]]
) -> Iterator[tuple[pa.Array, Ints, int]]:
    """Those of a block, the document of each, and how many documents have ended so far."""
    finder, sentences, count, ended = PhraseFinder(phrases), WholeSentences(), 0, 0
    for block in filter(None, map(sentences.feed, text.scan().stream())):
        is_word = block.ids >= 0
        words = block.words(0).take(block.ids[is_word])
        found = sorted(finder.find(block.ids, block.words), key=lambda one: (one[0], -one[1]))
        starts, lengths = finder.without_overlaps(found)
        count += len(starts)
        is_linked = np.zeros(len(is_word), bool)
        is_linked[ranges(starts, lengths - 1)] = True
        ends_token = ~is_linked[is_word]
        # A token of a treebank may hold a space.
        tokens = pc.replace_substring_regex(_join_runs(words, ends_token, "_"), r"\s", "_")
        sentence = np.cumsum(block.ids < GAP)[is_word][ends_token]
        ends_sentence = np.diff(sentence, append=len(block.ids)) > 0
        documents = ended + np.cumsum(block.ids == DOCUMENT)[is_word][ends_token][ends_sentence]
        ended += int(np.count_nonzero(block.ids == DOCUMENT))
        yield _join_runs(tokens, ends_sentence, " "), documents, ended
    note(f"Joined {counted(count, 'phrase')}.")
