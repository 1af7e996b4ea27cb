"""Reads sentences that are already lists of tokens."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import pyarrow as pa

from assocmeasures.base.errors import InputError, UsageError
from assocmeasures.base.messages import counted
from assocmeasures.corpus.id_files import IdShard
from assocmeasures.corpus.passages import token_passage
from assocmeasures.corpus.reader import Needs, Passage, Records, Shard, check_attributes
from assocmeasures.files.sources import spool
from assocmeasures.text import blocks
from assocmeasures.text.blocks import DOCUMENT


class TokenLists:
    name = "the corpus"

    def __init__(self, sentences: Iterable[Iterable[str]]) -> None:
        ids: dict[str, int] = {}
        self._sentences = 0
        self._cuts = [0]  # Places where a shard may start, a block or so apart.
        with spool("the tokens") as (self._source, file):
            for self._sentences, tokens in enumerate(sentences, 1):
                try:
                    if isinstance(tokens, str):
                        raise TypeError
                    numbers = [ids.setdefault(token, len(ids)) for token in tokens]
                except TypeError:
                    raise UsageError(
                        f"Sentence {self._sentences} is not a list of tokens: "
                        "split it, or give strings to from_texts."
                    ) from None
                file.write(array("i", [*numbers, DOCUMENT]))
                if file.tell() - self._cuts[-1] >= blocks.BLOCK_BYTES:
                    self._cuts.append(file.tell())
            self._cuts.append(file.tell())
        for token in ids:
            if not isinstance(token, str):
                raise InputError(f"The token {token!r:.40} is not a string: convert it with str.")
        self._words = pa.array(ids, pa.large_string())

    def shards(self, count: int, needs: Needs) -> list[Shard]:
        check_attributes(self.name, needs.attributes, ["word"])
        goals = (self._cuts[-1] * part // count for part in range(count + 1))
        cuts = sorted({self._cuts[bisect_left(self._cuts, goal)] for goal in goals})
        return [
            IdShard(self._source, a, b - a, self._words, needs.attributes)
            for a, b in pairwise(cuts)
        ]

    def passages(self, parts: Sequence[str]) -> Iterator[Passage]:
        vocabulary, number = self._words.to_pylist(), 1
        words: list[str] = []
        for block in IdShard(self._source, 0, self._cuts[-1], self._words).blocks(lambda _: None):
            for word in block.ids.tolist():
                if word >= 0:
                    words.append(vocabulary[word])
                else:
                    yield token_passage("", words, words, [number] * len(words))
                    words, number = [], number + 1

    def normalise(self, word: str) -> str:
        return word

    def fold(self, words: Sequence[str]) -> list[str]:
        return list(words)

    def size(self) -> int:
        return self._cuts[-1]

    def may_have_documents(self) -> bool:
        return self._sentences > 1

    def records(self, columns: Sequence[str]) -> Records:
        raise UsageError("Lists of tokens have no columns: use Corpus.from_table.")

    def describe(self) -> str:
        return f"{counted(self._sentences, 'sentence')} of ready-made tokens"
