"""A corpus as gensim wants it: the counts of its words, and its sentences as lists."""

import re
from collections import Counter
from collections.abc import Container, Iterator

import pyarrow as pa

from assocmeasures.counting import OpenCorpus

LONGEST = 10_000
"""gensim silently drops the words of a sentence beyond so many."""

_UNWRITABLE = re.compile(r"[\s\0]|^$")


def _keys(words: pa.Array) -> list[str]:
    """A token of a treebank may hold a space, which would end the word in a vectors file."""
    return [_UNWRITABLE.sub("_", word) for word in words.to_pylist()]


def word_counts(text: OpenCorpus) -> Counter[str]:
    counts = text.scan().count()
    [f] = counts.by_id()
    totals: Counter[str] = Counter()
    for key, count in zip(_keys(counts.vocabulary), f.tolist(), strict=True):
        if count:  # A tagged corpus has its tags in the same vocabulary.
            totals[key] += count
    return totals


def sentences(text: OpenCorpus, vocabulary: Container[str]) -> Iterator[list[str]]:
    """One pass, without the words outside the vocabulary. A long sentence comes in pieces."""
    keys: list[str | None] = []
    sentence: list[str] = []
    for block in text.scan().stream():
        keys += [key if key in vocabulary else None for key in _keys(block.words(len(keys)))]
        for word in block.without_gaps().tolist():
            if word >= 0 and (key := keys[word]):
                sentence.append(key)
            if sentence and (word < 0 or len(sentence) == LONGEST):
                yield sentence
                sentence = []
    if sentence:
        yield sentence
