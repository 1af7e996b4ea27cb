"""Finds the top of a family of pairs that comes in parts, without holding all of it."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from assocmeasures.base.arrays import Floats, Ints
from assocmeasures.engine.cutoffs import CutOffs
from assocmeasures.engine.rows import Rows

if TYPE_CHECKING:
    from assocmeasures.engine.engine import Engine


class Narrowing:
    """For a family of at most `most_rows` rows. Several threads may hand it parts."""

    def __init__(self, engine: "Engine", most_rows: int) -> None:
        self._engine, self._most_rows = engine, most_rows
        self._omitted: list[int] = []
        self._omitted_p: list[Floats] = []

    def contenders(self, rows: Rows) -> Ints:
        """The rows of a part that may be in the result, or be needed to say why it is empty."""
        engine, scoring, size = self._engine, self._engine.scoring, rows.family_size or 0
        if not len(index := CutOffs(scoring).family(rows)):
            return _nearest_miss(rows)
        if scoring.max_q == 1 or (scoring.top, scoring.max_q) == (None, None):
            return index
        known = engine.evaluator.of_slice(engine.deciding, rows, index, size)
        # Whatever its rank, a p above this has a q of 1, and bears on no other.
        telling = self._most_rows / max(size - self._most_rows, 1)
        if scoring.max_q is not None:
            p = np.nan_to_num(np.exp(known["log_p"]), nan=np.inf)
            most = scoring.max_q * (1 if scoring.correction == "none" else min(telling, 1))
            return index[p <= max(most, p.min())]
        chosen = engine.choose(rows, index, known)
        self._omitted.append(len(index) - len(chosen))
        if "log_p" in known and scoring.correction in ("bh", "holm"):
            p = np.delete(np.exp(known["log_p"]), chosen)
            self._omitted_p.append(p[p <= telling])
        return index[chosen]

    def completed(self, contenders: Rows) -> Rows:
        return replace(contenders, omitted=sum(self._omitted), omitted_p=self._omitted_p)


def _nearest_miss(rows: Rows) -> Ints:
    """The commonest of the rows that got furthest through the cut-offs."""
    wanted = np.ones(len(rows.frequency), bool) if rows.wanted is None else rows.wanted
    for among in (wanted if rows.stopped is None else wanted & ~rows.stopped, wanted):
        if len(index := np.flatnonzero(among)):
            return index[[rows.frequency[index].argmax()]]
    return index
