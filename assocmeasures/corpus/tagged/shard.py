"""Makes blocks of ids from batches of tagged tokens, whatever their format."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base.arrays import Bools, Ints, to_numpy
from assocmeasures.base.messages import Advance
from assocmeasures.corpus.reader import Needs
from assocmeasures.corpus.tagged.parts import Part
from assocmeasures.corpus.tagged.tokens import NO_LEMMA, TEXT, Tokens, text
from assocmeasures.text import blocks
from assocmeasures.text.blocks import FOLDED, HEAD, Block
from assocmeasures.text.carry import WordFlags, WordMap
from assocmeasures.text.characters import folded
from assocmeasures.text.places import BREAK, Places
from assocmeasures.text.vocabulary import Vocabulary
from assocmeasures.text.words import is_punctuation


@dataclass(frozen=True)
class Counted:
    """Which attribute is counted, and how values are spelt when they are."""

    attribute: str
    keep_case: bool
    language: str | None
    lemmas: Mapping[str, str]

    def fold(self, value: str) -> str:
        return folded(value, self.keep_case, self.language)

    def spelt(self, values: Sequence[str], attribute: str) -> list[str]:
        if attribute not in FOLDED or not values:
            return list(values)
        # One call is far quicker.
        values = self.fold("\0".join(value.replace("\0", " ") for value in values)).split("\0")
        lemmas = self.lemmas if attribute == "word" else {}
        return [lemmas.get(value, value) for value in values]


def _are_punctuation(words: pa.Array) -> Bools:
    return np.array(list(map(is_punctuation, words.to_pylist())), bool)


class TaggedShard:
    """`files` are the names of all the corpus's files, if the job needs places."""

    def __init__(self, parts: list[Part], counted: Counted, needs: Needs, files: list[str]) -> None:
        self.size = sum(part.size for part in parts)
        self._parts, self._counted, self._needs, self._files = parts, counted, needs, files
        self._vocabulary, self._forms = Vocabulary(), Vocabulary()
        self._is_punctuation = WordFlags(_are_punctuation)
        self._spellings = {
            name: (Vocabulary(), WordMap(partial(self._add_spelt, name), np.int32(0)))
            for name in FOLDED
        }

    def words(self, start: int = 0) -> pa.Array:
        return self._vocabulary.words(start)

    def blocks(self, advance: Advance) -> Iterator[Block]:
        wanted = {"word", self._counted.attribute, *self._needs.attributes}
        if self._needs.places:
            wanted.add(TEXT)
        files = pa.array(self._files, pa.string())
        number_of = {name: number for number, name in enumerate(self._files)}
        held, size = list[Block](), 0
        for part in self._parts:
            for tokens in part.tokens(wanted, advance):
                places = _places(tokens, number_of[tokens.file], files) if self._files else None
                held.append(self.block(tokens, places))
                size += len(tokens.kinds)
                if 32 * size >= blocks.BLOCK_BYTES:  # Small files share a block.
                    yield Block.joined(held)
                    held, size = [], 0
        if size:
            yield Block.joined(held)

    def block(self, tokens: Tokens, places: Places | None) -> Block:
        words, rows = tokens.column("word"), np.flatnonzero(tokens.is_token)

        def values(name: str) -> pa.Array:
            own = words if name == "word" else tokens.column(name)
            if name != "lemma":
                return own
            return pc.if_else(pc.is_in(own, pa.array(NO_LEMMA, own.type)), words, own)

        is_word = ~self._is_punctuation.of(self._forms.add_words(words), self._forms.words)
        ids, counted = tokens.kinds.copy(), self._counted.attribute
        ids[rows[is_word]] = self._ids(values(counted).filter(is_word), counted)
        attributes = {}
        for name in self._needs.attributes:
            if name == HEAD:
                attributes[name] = tokens.heads()
            else:
                attributes[name] = tokens.kinds.copy()
                attributes[name][rows] = self._ids(values(name), name)
        return Block(ids, self.words, attributes, places=places)

    def _ids(self, values: pa.Array, attribute: str) -> Ints:
        if attribute not in FOLDED:
            return self._vocabulary.add_words(values)
        distinct, spelt = self._spellings[attribute]
        return spelt.of(distinct.add_words(values), distinct.words)

    def _add_spelt(self, attribute: str, values: pa.Array) -> Ints:
        spelt = self._counted.spelt(values.to_pylist(), attribute)
        return self._vocabulary.add_words(pa.array(spelt, pa.large_string()))


def _places(tokens: Tokens, file: int, files: pa.Array) -> Places:
    count = len(tokens.kinds)
    shown = tokens.columns.get(TEXT, pa.nulls(count, pa.large_string()))
    shown = pc.replace_substring(shown, chr(BREAK), " ").fill_null(text(chr(BREAK)))
    sizes = to_numpy(pc.binary_length(shown))
    starts = np.cumsum(sizes) - sizes
    stops = starts + to_numpy(pc.binary_length(pc.utf8_rtrim_whitespace(shown)))
    # A token without text of its own stands where the one before it does.
    owners = np.maximum.accumulate(np.where(sizes > 0, np.arange(count), 0))
    is_new = np.diff(tokens.lines[owners], prepend=-1) != 0
    return Places(
        np.frombuffer(shown.buffers()[2] or b"", np.uint8, int(sizes.sum())),
        starts[owners],
        stops[owners],
        starts[is_new],
        tokens.lines[is_new],
        np.full(int(is_new.sum()), file, np.int32),
        files,
    )
