"""Removes rows, and remembers which option left none."""

from decimal import ROUND_CEILING, Context

import numpy as np

from assocmeasures.base.arrays import Bools, Floats, Ints
from assocmeasures.engine.options import PairScoring, Scoring
from assocmeasures.engine.rows import Rows


class CutOffs:
    def __init__(self, scoring: Scoring) -> None:
        self.scoring = scoring
        self.why_empty: str | None = None

    def family(self, rows: Rows) -> Ints:
        """The numbers of the rows that pass the stop list and the frequency cut-offs."""
        keep = np.ones(len(rows.frequency), bool) if rows.wanted is None else rows.wanted
        if rows.stopped is not None:
            if keep.any() and not (keep & ~rows.stopped).any():
                self.why_empty = "--stopwords leaves no row: use a shorter list."
            keep = keep & ~rows.stopped
        if least := self.scoring.min_freq:
            keep = self._at_least("--min-freq", least, rows.frequency, keep)
        if (least := getattr(self.scoring, "min_docs", 0)) and rows.documents is not None:
            keep = self._at_least("--min-docs", least, rows.documents, keep)
        is_whole = len(keep) < 2**31 and keep.all()  # Narrow numbers spare a long list memory.
        index: Ints = np.arange(len(keep), dtype=np.int32) if is_whole else np.flatnonzero(keep)
        if isinstance(self.scoring, PairScoring) and (least := self.scoring.min_marginal):
            o11, o12, o21, _ = rows.cells(index)
            rarer: Ints = np.add(o11, np.minimum(o12, o21))
            index = index[self._at_least("--min-marginal", least, rarer, np.ones(len(index), bool))]
        return index

    def significant(self, q: Floats, most: float) -> Bools:
        keep = q <= most
        if len(q) and not keep.any():
            self.why_empty = f"--max-q {most:g} leaves no row: "
            if np.isnan(q).all():
                self.why_empty += "none has a q, so leave the option out."
            else:
                enough = Context(2, ROUND_CEILING).create_decimal(repr(float(np.nanmin(q))))
                self.why_empty += f"--max-q {float(enough):g} would keep some."
        return keep

    def _at_least(self, flag: str, least: int, counts: Ints, among: Bools) -> Bools:
        keep = among & (counts >= least)
        if among.any() and not keep.any():
            enough = counts[among].max()
            self.why_empty = f"{flag} {least} leaves no row: {flag} {enough} would keep some."
        return keep
