"""Selects among scores that a job has worked out itself, from no 2x2 table."""

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Floats, Ints
from assocmeasures.base.messages import warn
from assocmeasures.engine.cutoffs import CutOffs
from assocmeasures.engine.options import Scoring, Selection
from assocmeasures.engine.order import choose, label_ranks


def selected(
    labels: pa.ChunkedArray,
    score: Floats,
    q: Floats,
    selection: Selection,
    limit: Floats | None = None,
) -> tuple[Ints, int]:
    """The rows to show, in order, and how many there were before `--top`.

    A `limit`, such as an interval's nearer end, orders them before the score does.
    """
    index, cut_offs = np.arange(len(labels)), CutOffs(Scoring(**vars(selection)))
    if selection.max_q is not None:
        index = index[cut_offs.significant(q, selection.max_q)]
    if cut_offs.why_empty:
        warn(cut_offs.why_empty)
    ranks = label_ranks(labels)[index]
    keys = [key[index] for key in (limit, score) if key is not None]
    order = choose(keys, lambda i: [ranks[i]], selection.top, selection.side)
    return index[order], len(index)
