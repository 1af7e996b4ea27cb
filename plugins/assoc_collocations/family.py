"""From the counts of one list of pairs, which come in parts, to the engine's rows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from assoc_collocations.choosing import Choice
from assoc_collocations.pairs import Pairs, added_up, over_documents
from assocmeasures.base import Ints
from assocmeasures.counting import Counts
from assocmeasures.engine import Marginals, Rows

if TYPE_CHECKING:
    from assoc_collocations.study import Study

PairsOf = Callable[[Counts], Pairs]
"""It gives the pairs in the order of their keys, if the counts have that order."""

_NO_TABLE = "the word frequencies leave this pair no 2x2 table, so some measures are empty"


class Family:
    """Nodes and stop words remove some rows, and change no count."""

    def __init__(
        self,
        study: "Study",
        words: pa.Array,
        marginals: Marginals,
        most_rows: int,
        pairs_of: PairsOf = Pairs.of,
    ) -> None:
        self._study, self._pairs_of = study, pairs_of
        self._choice = choice = Choice(study.entries, words, study.pairing.side_of_node)
        self._marginals = choice.with_pools(marginals)
        self._stopped = np.pad(study.text.stop_list.holds(words), (0, len(choice.pools)))
        self._narrowing = study.engine.narrowing(most_rows * (1 + len(choice.pools)))

    def part(self, counts: Counts) -> Counts | Pairs:
        """What may reach the result, of counts that have all rows of their pairs."""
        if self._choice.pools:  # The words of a pool lie in several parts.
            return self._choice.pooled(counts)
        pairs = self._pairs(counts)
        return pairs.take(self._narrowing.contenders(self._rows(pairs)))

    def rows(self, parts: Sequence[Counts | Pairs]) -> Rows:
        if pooled := [part for part in parts if isinstance(part, Counts)]:
            return self._rows(self._pairs(added_up(Counts.stacked(pooled))))
        contenders = Pairs.stacked([part for part in parts if isinstance(part, Pairs)])
        return self._narrowing.completed(self._rows(contenders))

    def _pairs(self, counts: Counts) -> Pairs:
        if (sizes := self._study.document_sizes) is None:
            return self._pairs_of(counts)
        counts, docs, dp = over_documents(counts, sizes)
        pairs = self._pairs_of(counts)
        return replace(pairs, more={**pairs.more, **self._study.spread_columns(docs, dp)})

    def _rows(self, pairs: Pairs) -> Rows:
        study, first, second = self._study, pairs.first, pairs.second
        rows = self._marginals.rows(self._choice.labels, first, second, pairs.f)
        rows = rows.with_columns(**pairs.more)
        if study.entries:
            node = self._choice.node_of(first, second)
            rows = replace(rows, wanted=node >= 0, nodes=node if study.entries[1:] else None)
        if study.text.stop_list:
            rows = replace(rows, stopped=self._stopped[first] | self._stopped[second])
        if "docs" in pairs.more:
            rows = replace(rows, documents=np.asarray(pairs.more["docs"], np.int64))
        if study.pairing.marginals == "corpus" and study.pairing.sides:
            rows = _with_notes(rows)
        return rows


def _with_notes(rows: Rows) -> Rows:
    """A word may stand in several windows, so a pair can be commoner than one of its words."""
    cells = rows.cells(np.arange(len(rows.frequency)))
    is_negative = np.min(np.stack(cells), axis=0) < 0
    which: Ints = is_negative.astype(np.int8)
    notes = pa.array([None, _NO_TABLE]).take(which)
    return replace(rows.with_columns(note=notes), has_negative_cell=is_negative)
