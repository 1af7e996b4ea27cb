"""Reads the frequency lists of one side, and finds its size and whether it was cut."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures import InputError
from assocmeasures.arrays import Bools, Ints, to_numpy
from assocmeasures.corpus.corpus import Contents
from assocmeasures.io.frequency_lists import FrequencyList
from assocmeasures.report import counted, listed, note
from assocmeasures.rows import sums_by_id


@dataclass(frozen=True)
class ListCounts:
    """A side's frequency lists, added up.

    Args:
        words: Each once, and folded as the text of the other side is.
        most_unlisted: The most that a word can have which the list lacks: 0 unless it was cut.
    """

    name: str
    words: pa.Array
    f: Ints
    size: int
    most_unlisted: int


def having(words: pa.Array, expression: str) -> Bools:
    return to_numpy(pc.match_substring_regex(words, expression, ignore_case=True))


def _most_unlisted(own: FrequencyList) -> int:
    least = int(own.counts.min())
    return least if least > 1 else 0


def list_counts(
    name: str, role: str, lists: Sequence[FrequencyList], given_size: int | None, like: Contents
) -> ListCounts:
    """`given_size` is from the side's option, and the entries are folded as `like` is."""
    entries = pa.concat_arrays([own.words for own in lists]).to_pylist()
    counts = np.concatenate([own.counts for own in lists])
    size = given_size or sum(own.size for own in lists)
    if size < counts.sum():
        raise InputError(
            f"The counts of {name} sum to {counts.sum():,}: --{role}-size cannot be less."
        )
    origins = list(dict.fromkeys(own.size_origin for own in lists))
    note(
        f"Read {name} as a frequency list: {counted(len(counts), 'row')}, {lists[0].how}. "
        f"Its size, {size:,}, is {f'from --{role}-size' if given_size else listed(origins)}."
    )
    coded = pa.array(like.reader.fold(entries), pa.large_string()).dictionary_encode()
    words = coded.dictionary
    f = sums_by_id(to_numpy(coded.indices), counts, len(words))
    is_word = having(words, r"[\pL\pN]")
    if like.reading.tokenizer.lower() != "whitespace" and not is_word.all():
        left_out = listed(sorted(words.filter(~is_word).to_pylist()), 5)
        note(f"Punctuation in {name} gets no row, but is part of its size: {left_out}")
        words, f = words.filter(is_word), f[is_word]
    return ListCounts(name, words, f, size, sum(map(_most_unlisted, lists)))
