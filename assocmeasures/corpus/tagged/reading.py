"""Reads tagged corpora. Parsing holds the interpreter's lock, so they make a single shard."""

from collections import deque
from collections.abc import Iterator, Sequence
from copy import copy
from functools import lru_cache, partial
from itertools import islice

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Ints, to_numpy
from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import Advance, counted
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.passages import token_passage
from assocmeasures.corpus.reader import Needs, Passage, Records, Shard, check_attributes
from assocmeasures.corpus.tagged.events import file_events
from assocmeasures.corpus.tagged.formats import NO_LEMMA, VERTICAL, Event, Format, Token
from assocmeasures.corpus.tagged.records import StoredPart, stored_records
from assocmeasures.corpus.tagged.vertical_columns import check_columns
from assocmeasures.files.sources import Source
from assocmeasures.tables.word_lists.lemmas import read_lemmas
from assocmeasures.text import blocks
from assocmeasures.text.blocks import FOLDED, GAP, HEAD, Block
from assocmeasures.text.tokenizers import folded, is_punctuation
from assocmeasures.text.vocabulary import Vocabulary

_BYTES_A_TOKEN = 32
_is_punctuation = lru_cache(1 << 18)(is_punctuation)


@lru_cache(1 << 18)
def _folded(word: str, keep_case: bool) -> str:
    return folded(word, keep_case)


class TaggedFiles:
    def __init__(self, name: str, sources: list[Source], kind: Format, reading: Reading) -> None:
        self.name, self.sources, self.reading = name, sources, reading
        self.format = kind
        self._fold = partial(_folded, keep_case=reading.keep_case)
        self._lemmas: dict[str, str] = {}
        if reading.lemmas is not None:
            self._lemmas = read_lemmas(
                reading.lemmas, reading.encoding, self._fold, reading.skip_invalid
            )
        self._example: Token = {}
        self._checked: set[str] = set()
        """The attributes whose columns hold what they should. The corpus's parts share it."""
        self._part: StoredPart | None = None

    def size(self) -> int:
        return self._part.size if self._part else sum(source.size() for source in self.sources)

    def may_have_documents(self) -> bool:
        return len(self.sources) > 1 or self.reading.documents != "file"

    def records(self, columns: Sequence[str]) -> Records:
        def reader_of(stored: StoredPart) -> "TaggedFiles":
            part = copy(self)
            part._part = stored
            return part

        return stored_records(self.sources, self.format, self.reading, columns, reader_of)

    def shards(self, count: int, needs: Needs) -> list[Shard]:
        return [TaggedShard(self, needs)]

    def normalise(self, word: str) -> str:
        return self.value({self.reading.attribute: word}, self.reading.attribute)

    def fold(self, words: Sequence[str]) -> list[str]:
        return list(map(self.normalise, words))

    def check(self, source: Source) -> None:
        """Raise what parsing one file would raise."""
        deque(file_events(source, self.format, self.reading, lambda _: None), maxlen=0)

    def describe(self) -> str:
        example = " ".join(
            f"{name}={value}" for name, value in self._example.items() if name != HEAD
        )
        return (
            f"{counted(len(self.sources), 'file')}; {self.format.name}, counting "
            f"{self.reading.attribute}{f'. The first word has {example}' if example else ''}"
        )

    def passages(self, parts: Sequence[str]) -> Iterator[Passage]:
        sentence: list[tuple[str, str | None, int]] = []
        for source, (number, token) in self.events(Needs(), lambda _: None):
            if isinstance(token, dict):
                sentence.append((token["word"], self.counted_value(token), number))
            elif sentence:
                yield token_passage(source.name, *zip(*sentence, strict=True))
                sentence = []

    def value(self, token: Token, name: str) -> str:
        value = token.get(name, "_")
        if name == "lemma" and value in NO_LEMMA:
            value = token.get("word", value)
        if name in FOLDED:
            value = self._fold(value)
        return self._lemmas.get(value, value) if name == "word" else value

    def counted_value(self, token: Token) -> str | None:
        """None for punctuation."""
        if _is_punctuation(token["word"]):
            return None
        if not self._example:
            self._example.update(token)  # In place: the corpus's parts share it.
        return self.value(token, self.reading.attribute)

    def events(self, needs: Needs, advance: Advance) -> Iterator[tuple[Source, Event]]:
        """The tokens and marks of all files, checked to have the attributes that are needed."""
        wanted = {"word", self.reading.attribute, *needs.attributes}
        present = dict.fromkeys(self.format.attributes(self.reading))
        if not self.format.features:
            check_attributes(self.name, sorted(wanted), list(present))
        if self.format is VERTICAL and not wanted <= self._checked:
            for source in self.sources:
                check_columns(source, self.reading, wanted)
            self._checked |= wanted
        required = wanted & present.keys()
        present |= self._part.attributes if self._part else {}
        for source, (number, token) in self._parsed(needs.lines, advance):
            if isinstance(token, dict):
                if lacking := required - token.keys():
                    raise InputError(
                        f"{source.name}, line {number}: there is no column for {min(lacking)}, "
                        f"only {', '.join(token)}. Name the file's columns with --columns."
                    )
                if not token.keys() <= present.keys():
                    present |= dict.fromkeys(token)
            yield source, (number, token)
        check_attributes(self.name, sorted(wanted), list(present))

    def _parsed(self, by_line: bool, advance: Advance) -> Iterator[tuple[Source, Event]]:
        if self._part:
            return self._part.events(advance)
        return (
            (source, event)
            for source in self.sources
            for event in file_events(source, self.format, self.reading, advance, by_line=by_line)
        )


class TaggedShard:
    def __init__(self, reader: TaggedFiles, needs: Needs) -> None:
        self.size = reader.size()
        self._reader, self._needs = reader, needs
        self._vocabulary = Vocabulary()

    def words(self, start: int = 0) -> pa.Array:
        return self._vocabulary.words(start)

    def blocks(self, advance: Advance) -> Iterator[Block]:
        events = (token for _, (_, token) in self._reader.events(self._needs, advance))
        while batch := list(islice(events, blocks.BLOCK_BYTES // _BYTES_A_TOKEN + 1)):
            marks = np.array([GAP if isinstance(t, dict) else t for t in batch], np.int32)
            tokens = [token if isinstance(token, dict) else None for token in batch]
            ids = self._ids(
                [token and self._reader.counted_value(token) for token in tokens], marks
            )
            attributes = {
                name: np.array([int(token[HEAD]) if token else 0 for token in tokens], np.int32)
                if name == HEAD
                else self._ids(
                    [token and self._reader.value(token, name) for token in tokens], marks
                )
                for name in self._needs.attributes
            }
            yield Block(ids, self.words, attributes)

    def _ids(self, values: Sequence[object], marks: Ints) -> Ints:
        """The id of each value, and the mark where there is none."""
        coded = pa.array(values, pa.string()).dictionary_encode()
        ids = np.r_[self._vocabulary.add_words(coded.dictionary), np.int32(0)]
        places = to_numpy(coded.indices.fill_null(-1))
        return np.where(places < 0, marks, ids[places])
