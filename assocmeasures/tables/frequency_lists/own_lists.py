"""The size behind a result of `frequencies`, where its rates alone would give a wrong one."""

import numpy as np

from assocmeasures.base.arrays import Ints, to_numpy
from assocmeasures.base.errors import InputError
from assocmeasures.tables.frequency_lists.sizes import Size, list_size
from assocmeasures.tables.opening.count_table import CountTable

ALL_NGRAMS = "all_ngrams"
"""The column for the number of all runs of words, with which `keywords --ngram` compares."""
SELECTED_BY = "selected_by"
"""The column that names the options which left out words, however common. Any format keeps it."""


def selection_of(table: CountTable) -> str | None:
    name = table.find(SELECTED_BY)
    return str(table.labels(name)[0].as_py()) if name and len(table.table) else None


def own_size(table: CountTable, count: str, counts: Ints) -> Size | None:
    """Of a list of n-grams, or of the lists of several groups. Those can be added up if whole."""
    group, rate = table.find("group"), table.find("per_million")
    if not (group and rate and len(counts)):
        return _size_of_ngrams(table)
    groups = to_numpy(table.labels(group).combine_chunks().dictionary_encode().indices)
    if not groups.any():
        return _size_of_ngrams(table)
    for number in range(groups.max() + 1):
        is_own = groups == number
        part, own = table.without(~is_own), counts[is_own]
        if not own.any() or own.sum() != _size(part, count, own, rate):
            raise InputError(
                f"{table.name} has a list for each group, and rows were left out of them, so they "
                "cannot be added up. Make one list, with --where in place of --by."
            )
    return Size(int(counts.sum()), "the sum of its groups")


def _size(table: CountTable, count: str, counts: Ints, rate: str) -> int:
    return (_size_of_ngrams(table) or list_size(table, count, counts, None, [rate])).tokens


def _size_of_ngrams(table: CountTable) -> Size | None:
    if not (name := table.find(ALL_NGRAMS)):
        return None
    sizes = np.unique(table.counts(name))
    return Size(int(sizes[0]), f"stated in its column {name}") if len(sizes) == 1 else None
