"""Counts a word's pairs with their wordings, and the marginals of every relation."""

from collections import Counter, defaultdict

import numpy as np
import pyarrow as pa

from assoc_collocations.sketches.grammar import Links
from assoc_collocations.sketches.occurrences import Occurrences, Search, list_numbers
from assocmeasures.base import Ints, ids_in
from assocmeasures.counting import OpenCorpus
from assocmeasures.search import Coded, wordings_of

_WORD_BITS = 32


class Margins:
    """How often each lemma is the collocate in each list. A key is a list's number and an id."""

    def __init__(self) -> None:
        self._keys, self._counts = np.empty(0, np.int64), np.empty(0, np.int64)
        self._waiting: list[Ints] = []
        self.words = pa.array([], pa.large_string())

    def add(self, links: Links, words: Coded) -> None:
        self.words = words.values
        for is_dependent, collocates in ((False, links.dependent), (True, links.head)):
            lists = list_numbers(links.relation, is_dependent).astype(np.int64)
            self._waiting.append(lists << _WORD_BITS | words.ids[collocates])
        if sum(map(len, self._waiting)) > 4 * len(self._keys):  # Merging costs as much as is held.
            self.settle()

    def settle(self) -> None:
        if not self._waiting:
            return
        keys, counts = np.unique(np.concatenate(self._waiting), return_counts=True)
        self._waiting.clear()
        if len(self._keys):
            keys, counts = np.r_[self._keys, keys], np.r_[self._counts, counts]
            order = np.argsort(keys, kind="stable")
            firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
            keys, counts = keys[order[firsts]], np.add.reduceat(counts[order], firsts)
        self._keys, self._counts = keys, counts

    def ids(self, collocates: list[str]) -> Ints:
        return ids_in(self.words, pa.array(collocates, self.words.type))

    def f2(self, number: int, ids: Ints) -> Ints:
        return self._counts[
            np.searchsorted(self._keys, number << _WORD_BITS | ids.astype(np.int64))
        ]

    def of_list(self, number: int) -> Ints:
        """The count of each of its collocates."""
        bounds = np.searchsorted(self._keys, [number << _WORD_BITS, (number + 1) << _WORD_BITS])
        return self._counts[slice(*bounds)]


class Profile:
    """What one pass has found for some lemmas, in all their parts of speech.

    Args:
        parts_of_speech: The tokens of each lemma, by their tag.
        wordings: For a relation, a lemma, a collocate and the lemma's tag: how the pair is spelt.
        as_function_word: How often each collocate was a pronoun or an auxiliary, less the rest.
    """

    def __init__(self, corpus: OpenCorpus, lemmas: list[str]) -> None:
        self.tokens, self.has_heads, self.margins = 0, False, Margins()
        self.parts_of_speech = {lemma: Counter[str]() for lemma in lemmas}
        self.wordings = defaultdict[tuple[str, ...], list[str]](list)
        self.as_function_word = Counter[str]()
        search = Search(corpus, lemmas)
        for links, hits, found in search:
            words, upos = found.parses.words, found.parses.upos
            self.tokens += int(np.count_nonzero(words.ids >= 0))
            self.has_heads = self.has_heads or bool(found.parses.heads.any())
            self.margins.add(links, words)
            for lemma, tag in zip(_values(words, hits), _values(upos, hits), strict=True):
                self.parts_of_speech[lemma][tag] += 1
            if len(found.word):
                self._add(found, search.list_names)
        self.margins.settle()
        self.list_numbers = {name: number for number, name in enumerate(search.list_names)}

    def _add(self, found: Occurrences, list_names: list[str]) -> None:
        labels = found.labels(list_names).to_pydict()
        keys = zip(*labels.values(), strict=True)
        for key, wording in zip(keys, wordings_of(found.whole()).to_pylist(), strict=True):
            self.wordings[key].append(wording)
        tags = zip(labels["w2"], _values(found.parses.upos, found.collocate), strict=True)
        for collocate, tag in tags:
            self.as_function_word[collocate] += 1 if tag in ("PRON", "AUX") else -1


def _values(coded: Coded, tokens: Ints) -> list[str]:
    return list(coded.values.take(coded.ids[tokens]).to_pylist())


def commonest(wordings: list[str]) -> str:
    """Whatever its capitals, and then in its commonest spelling. Of equals, the shortest."""
    if len(wordings) == 1:
        return wordings[0]
    spelt, folded = Counter(wordings), Counter(map(str.casefold, wordings))
    return min(spelt, key=lambda w: (-folded[w.casefold()], len(w), -spelt[w], w.swapcase()))
