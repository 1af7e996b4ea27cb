"""How far a score moves when one word is left out of its group."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from assoc_bias.priors import Smoother
from assocmeasures import Tables
from assocmeasures.base import Floats, Ints, float_column


def leave_each_out(
    near: Ints,
    sizes: Ints,
    groups: Ints,
    words: pa.Array,
    smoother: Smoother,
    ratio: Callable[[Tables], Floats],
    scale: float,
) -> dict[str, pa.Array]:
    """`near` has a line for each target and a column for each context word.

    Those are `words`, with so many contexts and in these groups. The only word of a group that has
    any context cannot be left out.
    """
    in_group = np.stack([groups == 0, groups == 1])
    f, n, members = in_group @ near.T, in_group @ sizes, in_group.sum(axis=1)

    def bias(f: Ints, n: Ints, members: Ints) -> Floats:
        return np.log(ratio(smoother.tables(f, n, members)))

    low, high = np.full((2, len(near)), np.nan)
    furthest, pivot = np.full(len(near), -1.0), np.zeros(len(near), np.intp)
    has_score = f.any(axis=0) & n.all()
    with np.errstate(all="ignore"):
        whole = bias(f, n, members)
        for k in np.argsort(words.to_pylist()):  # The first in the alphabet wins a tie.
            own = in_group[:, k]
            if (left := n - own * sizes[k]).all():
                score = bias(f - np.outer(own, near[:, k]), left, members - own)
                low, high = np.fmin(low, score), np.fmax(high, score)
                move = np.where(score == whole, 0, np.nan_to_num(np.abs(score - whole), nan=np.inf))
                pivot[move > furthest + 1e-12] = k
                furthest = np.maximum(furthest, move)
    return {
        "bias_min": float_column(np.where(has_score, low * scale, np.nan)),
        "bias_max": float_column(np.where(has_score, high * scale, np.nan)),
        "pivot": words.take(pa.array(pivot, mask=~has_score | (furthest < 0))).cast(pa.string()),
    }
