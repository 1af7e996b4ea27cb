"""How well scores agree with a gold standard."""

import math

import numpy as np

from assocmeasures.base.arrays import Floats, Ints

LIST_LENGTHS = (100, 500, 1000)


def _steps(scores: Floats, true: Floats) -> tuple[Ints, Floats]:
    """The rows so far, and the true ones. A tie is one step, so its order plays no part."""
    _, step = np.unique(-scores, return_inverse=True)
    sizes, hits = np.bincount(step), np.bincount(step, weights=true)
    return np.cumsum(np.r_[0, sizes]), np.cumsum(np.r_[0, hits])


def precisions(scores: Floats, true: Floats, lengths: Ints) -> Floats:
    """Where a list ends within a tie, the tie contributes its share of true items."""
    return np.interp(lengths, *_steps(scores, true), right=math.nan) / lengths


def ranking_metrics(scores: Floats, true: Floats) -> dict[str, float]:
    """For yes/no gold."""
    listed, found = _steps(scores, true)
    shares = precisions(scores, true, np.array(LIST_LENGTHS))
    return {
        "ap": (np.diff(found) * found[1:] / listed[1:]).sum() / found[-1],
        **{f"precision_at_{k}": share for k, share in zip(LIST_LENGTHS, shares, strict=True)},
        "base_rate": found[-1] / listed[-1],
    }


def correlation(x: Floats, y: Floats, weights: Floats | None = None) -> float:
    if len(x) < 2 or np.ptp(x) == 0 or np.ptp(y) == 0:
        return math.nan
    (xx, xy), (_, yy) = np.cov(
        x / np.abs(x).max(), y / np.abs(y).max(), aweights=weights, bias=True
    )
    return float(np.clip(xy / (np.sqrt(xx) * np.sqrt(yy)), -1, 1))


def _mean_ranks(values: Floats) -> Floats:
    _, step, sizes = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(sizes) - (sizes - 1) / 2)[step]


def correlation_metrics(scores: Floats, gold: Floats, se: Floats | None) -> dict[str, float]:
    """For numeric gold. `p` is two-sided, from Student's t with n - 2 degrees of freedom."""
    from scipy.special import betainc

    r = correlation(scores, gold)
    metrics = {
        "r": r,
        "p": betainc((len(gold) - 2) / 2, 0.5, (1 - r) * (1 + r)) if len(gold) > 2 else math.nan,
        "rho": correlation(_mean_ranks(scores), _mean_ranks(gold)),
    }
    if se is not None:
        known = np.isfinite(se)
        metrics["weighted_r"] = correlation(scores[known], gold[known], se[known] ** -2.0)
    return metrics
