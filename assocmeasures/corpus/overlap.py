"""Tells which files two corpora share, also where one is an index that was made from them."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from assocmeasures.base.messages import aside
from assocmeasures.corpus.columns.selection import Selection
from assocmeasures.corpus.corpus import Contents
from assocmeasures.corpus.index.reader import IndexReader
from assocmeasures.corpus.index.sources import Stamp, stamps
from assocmeasures.files.sources import Source

Files = dict[Hashable, tuple[int, str]]
"""For what tells a file from others: its number in its corpus, and its name."""


def files_of(contents: Contents, other: Contents) -> Files:
    """The files that it reads, told apart in a way that holds for the other corpus too."""
    reader = contents.reader
    if not isinstance(reader, IndexReader):
        keys = [_stamp(s, other.is_index) for s in contents.sources]
        return {key: (i, contents.sources[i].name) for i, key in enumerate(keys)}
    file_of, known = reader.stored.file_of, stamps(reader.store)
    if contents.choice:
        with aside():
            selection = Selection(reader, contents.reading, contents.choice)
        file_of = selection.records.file_of[selection.kept]
    own = reader.store.facts["checksum"]
    return {
        known[i] if known[i].path else (own, i): (i, reader.stored.files[i])
        for i in np.unique(file_of).tolist()
    }


def _stamp(source: Source, by_stamp: bool) -> Hashable:
    return stamp if by_stamp and (stamp := Stamp.of(source)).path else source.identity


def with_files(contents: Contents, numbers: list[int]) -> Contents:
    """The corpus of only some of its files."""
    reader = contents.reader
    if isinstance(reader, IndexReader):
        rows = reader.stored.rows[np.isin(reader.stored.file_of, numbers)]
        with aside():  # The notes on any lemmas were given when it was opened.
            return replace(contents, reader=IndexReader(reader.store, reader.reading, rows))
    kept = replace(contents, sources=[contents.sources[i] for i in numbers])
    return kept.reread(contents.reading)


def are_one(first: Contents, second: Contents) -> bool:
    """Whether they are selections of the same texts."""
    one, two = first.reader, second.reader
    if isinstance(one, IndexReader) and isinstance(two, IndexReader):
        return one.store.facts == two.store.facts
    return one is two
