"""The permutation test and the bootstrap over the context words.

Both take `cosines`, with a row for each target and a column for each context word, A's first.
All targets meet the same draws, so none depends on which others are listed. WEAT has one row, and
its two lists of targets in the place of A and B.
"""

import math
from collections.abc import Iterator
from itertools import combinations, islice

import numpy as np

from assoc_embeddings.lookup import ROUNDING
from assocmeasures.base import Floats, progress

EXACT_UP_TO = 100_000
CELLS = 1 << 20
"""About the size of each working array."""


def _parts(total: int, width: int) -> Iterator[slice]:
    """Cut `total` rows of `width` cells into parts of a bounded size."""
    step = max(CELLS // width, 1)
    return (slice(start, min(start + step, total)) for start in range(0, total, step))


def _centred(cosines: Floats) -> Floats:
    return cosines - cosines.mean(axis=1, keepdims=True)


def _dealings(words: int, size: int, count: int, seed: int | None) -> Iterator[Floats]:
    """Rows with 1 for the words dealt to a group of `size`: all ways, or with a seed, draws."""
    ways, random = combinations(range(words), size), np.random.default_rng(seed)
    for part in _parts(count, words):
        dealt = np.zeros((part.stop - part.start, words))
        if seed is None:
            np.put_along_axis(dealt, np.array(list(islice(ways, len(dealt)))), 1, axis=1)
        else:
            dealt[:, :size] = 1
            random.permuted(dealt, axis=1, out=dealt)
        yield dealt


def permutation_p(
    cosines: Floats, size_a: int, resamples: int, seed: int, one_sided: bool = False
) -> Floats:
    """The share of the dealings whose difference of means is at least as far from 0, or as high."""
    words = cosines.shape[1]
    ways = math.comb(words, size_a)
    is_exact = ways <= EXACT_UP_TO
    count = ways if is_exact else resamples
    # The difference is proportional to either group's sum of centred cosines, at any sizes.
    centred = _centred(cosines)
    observed = centred[:, :size_a].sum(axis=1, keepdims=True)
    least = (observed if one_sided else np.abs(observed)) - ROUNDING
    size = size_a if one_sided else min(size_a, words - size_a)
    hits = np.zeros(len(cosines))
    with progress("Testing", count * len(cosines)) as advance:
        for dealt in _dealings(words, size, count, None if is_exact else seed):
            for part in _parts(len(cosines), len(dealt)):
                sums = centred[part] @ dealt.T
                sums = sums if one_sided else np.abs(sums)
                hits[part] += np.count_nonzero(sums >= least[part], axis=1)
                advance(sums.size)
    return hits / ways if is_exact else (hits + 1) / (resamples + 1)


def _draws(sizes: tuple[int, int], resamples: int, seed: int) -> Iterator[tuple[slice, Floats]]:
    """How often each word, in its row, is in each resample. A and B are drawn apart."""
    random = np.random.default_rng(seed)
    for part in _parts(resamples, sum(sizes)):
        times = [random.multinomial(n, [1 / n] * n, part.stop - part.start) for n in sizes]
        yield part, np.ascontiguousarray(np.hstack(times).T, np.float64)


def _resampled_scores(z: Floats, times: Floats, size_a: int) -> Floats:
    """One target's score in each resample, given its standardised cosines."""

    def sums(values: Floats, rows: slice) -> Floats:
        # A matrix product's last digits would vary with the number of targets and of threads.
        return np.einsum("w,wr->r", values[rows], times[rows])

    a, b = sums(z, slice(size_a)), sums(z, slice(size_a, None))
    variance = sums(z * z, slice(None)) / len(z) - ((a + b) / len(z)) ** 2
    variance[variance < ROUNDING] = np.nan  # All the drawn words are equally near: no score.
    return (a / size_a - b / (len(z) - size_a)) / np.sqrt(variance)


def bootstrap(cosines: Floats, size_a: int, resamples: int, seed: int, confidence: float) -> Floats:
    """For each target, the score's standard error and its lower and upper percentile limit."""
    z = _centred(cosines) / cosines.std(axis=1, keepdims=True)
    sizes, limits = (size_a, z.shape[1] - size_a), [(1 - confidence) / 2, (1 + confidence) / 2]
    results = np.full((len(z), 3), np.nan)
    with progress("Resampling", len(z)) as advance:
        # Drawing again for each part costs less memory than keeping the draws.
        for part in _parts(len(z), max(resamples // 4, 1)):
            scores = np.empty((len(z[part]), resamples))
            for columns, times in _draws(sizes, resamples, seed):
                for row, target in zip(scores, z[part], strict=True):
                    row[columns] = _resampled_scores(target, times, size_a)
            for result, row in zip(results[part], scores, strict=True):
                if len(defined := row[~np.isnan(row)]) > 1:
                    result[:] = defined.std(ddof=1), *np.quantile(defined, limits)
            advance(len(scores))
    return results
