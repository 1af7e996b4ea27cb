"""Puts hits in order by the words around them, or by the columns of their texts."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base.arrays import Ints, ids_in, to_numpy
from assocmeasures.corpus.reader import Records
from assocmeasures.engine.order import in_group_order
from assocmeasures.search.hits import Hits
from assocmeasures.search.matching import outward

_PLACE = re.compile(r"([LR])([1-9]\d{0,2})", re.IGNORECASE)


def is_column(key: str) -> bool:
    """Whether a key of `--sort` names a column, and not the node or a place such as L1."""
    return key.lower() != "node" and not _PLACE.fullmatch(key)


def records_of(hits: Hits, records: Records) -> Ints:
    """The record of each hit: the last one of its file that starts at its line or before."""
    names, lines = hits.tokens.origins(hits.start)
    files = ids_in(pa.array(records.files, names.type), names).astype(np.int64)
    first_lines = 0 if records.line_of is None else records.line_of
    most = max(np.max(first_lines, initial=0), lines.max(initial=0)) + 1
    starts = records.file_of.astype(np.int64) * most + first_lines
    order = np.argsort(starts, kind="stable")
    return order[np.searchsorted(starts[order], files * most + lines, "right") - 1]


def _ranks(words: pa.Array) -> Ints:
    """As in a dictionary: a capital or an accent counts only where the letters are the same."""
    coded = words.dictionary_encode()
    letters = pc.utf8_lower(pc.utf8_normalize(coded.dictionary, "NFD"))
    keys = [pc.replace_substring_regex(letters, r"[\x{300}-\x{36f}]", ""), coded.dictionary]
    order = pc.sort_indices(pa.table(keys, ["a", "b"]), [("a", "ascending"), ("b", "ascending")])
    return np.argsort(to_numpy(order))[to_numpy(coded.indices)]


def _place_ranks(hits: Hits, side: int, place: int) -> Ints:
    """A hit whose sentence has no such place comes first."""
    ranks, edges = np.full(len(hits), -1), hits.start if side < 0 else hits.stop - 1
    for reached, (rows, positions, _) in enumerate(outward(hits.tokens, edges, side, place), 1):
        if reached == place:
            ranks[rows] = _ranks(hits.tokens.words.take(hits.tokens.ids(positions)))
    return ranks


def _value_ranks(values: pa.Array) -> Ints:
    """Numbers go by their value, and a hit without one comes last."""
    order = [*in_group_order(set(values.unique().to_pylist()) - {""}), ""]
    return ids_in(pa.array(order, values.type), values)


def sorted_rows(hits: Hits, keys: Sequence[str], columns: Mapping[str, pa.Array]) -> Ints:
    """The hits' numbers in the order of the keys, and then of the text."""
    ranks = [np.arange(len(hits))]
    for key in reversed(keys if len(hits) else []):
        if place := _PLACE.fullmatch(key):
            ranks.append(_place_ranks(hits, -1 if place[1] in "Ll" else 1, int(place[2])))
        else:
            ranks.append(_value_ranks(columns[key]) if is_column(key) else _ranks(hits.words()))
    return np.lexsort(ranks)
