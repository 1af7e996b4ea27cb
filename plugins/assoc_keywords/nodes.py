"""Keeps the named words of a list of keywords, and says why any of them has no row."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from assoc_keywords.options import Units
from assocmeasures import Corpus, UsageError
from assocmeasures.base import listed, warn
from assocmeasures.corpus import Reading, unpack
from assocmeasures.counting import OpenCorpus
from assocmeasures.engine import Rows
from assocmeasures.search import node_numbers, rows_with, search_entries, with_one_letter
from assocmeasures.tables import Pool, read_words


def with_nodes_read(units: Units, target: object) -> Units:
    """Phrases of one length are scored among all phrases of that length, as with `--ngram`."""
    if units.node is None:
        return units
    reading = unpack(target).reading if isinstance(target, Corpus) else Reading()
    if not (typed := read_words(units.node, reading.encoding, reading.skip_invalid)):
        raise UsageError("--node is empty: name a word, or leave the option out.")
    lengths = {len(word.split()) for word in Pool.union(typed).words}
    ngram = lengths.pop() if len(lengths) == 1 and not units.are_phrases else units.ngram
    return replace(units, node=[entry.entry for entry in typed], ngram=ngram)


def _entries(units: Units, corpora: Sequence[OpenCorpus], is_text: list[bool]) -> list[Pool]:
    assert units.node is not None
    text = corpora[is_text.index(True) if any(is_text) else 0]
    if any(is_text) and units.pattern is None:
        entries = search_entries(text, units.node, "--node")
    else:  # Lists and matches may have punctuation.
        entries = with_one_letter(text.wording.word_list(units.node), pa.array(["?"]))
    longer = [word for word in Pool.union(entries).words if len(word.split()) > units.ngram]
    if longer and units.pattern is None:
        raise UsageError(
            f"--node has {Pool((longer[0],)).label!r}, which is scored among the phrases of its "
            f"own length: look it up on its own, with --ngram {len(longer[0].split())}."
        )
    return entries


class Nodes:
    """Without `--node` there is no entry, and all rows stay."""

    def __init__(self, units: Units, corpora: Sequence[OpenCorpus], is_text: list[bool]) -> None:
        self._are_phrases = units.are_phrases
        self.entries = [] if units.node is None else _entries(units, corpora, is_text)
        self._occurs = np.zeros(len(self.entries), bool)

    def among(self, rows: Rows, words: pa.Array) -> Rows:
        """The other rows stay in the family of tests, so that q is that of the full list."""
        if not self.entries:
            return rows
        found = rows_with(self.entries, words, self._are_phrases)
        self._occurs |= [rows.frequency[own].any() for own in found]
        return replace(rows, nodes=node_numbers(self.entries, found, len(words)))

    def conclude(self, result: pa.Table) -> None:
        shown = rows_with(self.entries, result["word"].combine_chunks(), self._are_phrases)
        absent: list[str] = []
        removed: list[str] = []
        for entry, rows, occurs in zip(self.entries, shown, self._occurs, strict=True):
            if not len(rows):
                (removed if occurs else absent).append(entry.label)
        if absent:
            warn(f"Neither side has {listed(absent)}: check the spelling in --node.")
        if removed:
            warn(
                f"The full list has no row for {listed(removed)}, because of a cut-off or the stop "
                "list. For a rare word, give --min-freq 1."
            )
