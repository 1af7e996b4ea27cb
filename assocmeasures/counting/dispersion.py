"""How evenly each word is spread over the documents."""

from functools import partial

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Floats, Ints
from assocmeasures.base.messages import warn
from assocmeasures.counting.counters import Counter
from assocmeasures.counting.counts import Counts
from assocmeasures.counting.document_sums import DocumentSums
from assocmeasures.counting.scan import Scan
from assocmeasures.engine.spread import Spread
from assocmeasures.text.blocks import DOCUMENT, Block
from assocmeasures.text.instructions import prefetch
from assocmeasures.text.jit import kernel

U64 = np.uint64
_AHEAD = 16


@kernel
def add_excess(
    ids: Ints, by_gaps: bool, rates: Floats, counts: Ints, met: Ints, state: Ints, sums: Ints
) -> None:
    """Add up a word's counts, and the lengths, of the documents in which it is above its rate."""
    length, distinct = state[0], state[1]
    for i, word in enumerate(ids):
        prefetch(counts, max(ids[U64(min(i + _AHEAD, len(ids) - 1))], 0))
        if word >= 0:
            met[U64(distinct)] = word
            distinct += 1 if counts[U64(word)] == 0 else 0
            counts[U64(word)] += 1
            length += 0 if by_gaps else 1
        elif word == DOCUMENT:
            for k in range(distinct):
                own, later = U64(met[k]), met[U64(min(k + _AHEAD, distinct - 1))]
                prefetch(rates, later)
                prefetch(sums, 2 * later)
                is_above = counts[own] > rates[own] * length
                sums[own, 0] += counts[own] * is_above
                sums[own, 1] += length * is_above
                counts[own] = 0
            length = distinct = 0
        elif by_gaps:
            length += 1
    state[0], state[1] = length, distinct


class _ExcessCounter(Counter):
    """Gries's DP is half the sum, over documents, of |a word's share there - the document's share|.

    Both shares sum to 1, so DP is also the sum of the positive differences alone. Those are in
    documents that hold the word, but in which depends on its total. So DP takes a pass of its own.
    """

    def __init__(self, rates: Floats, by_gaps: bool) -> None:
        self._rates, self._by_gaps = rates, by_gaps
        self._open = [np.zeros(size, np.int64) for size in (len(rates), len(rates) + 1, 2)]
        self._sums = np.zeros((len(rates), 2), np.int64)

    def add(self, block: Block) -> None:
        counts, met, state = self._open
        add_excess(block.ids, self._by_gaps, self._rates, counts, met, state, self._sums)

    def drain(self, vocabulary: pa.Array) -> Counts:
        return Counts.of_totals(self._sums)


class SpreadCounter(Counter):
    def __init__(self, keeps_size: bool) -> None:
        self._sums = DocumentSums(width=1, words=0) if keeps_size else DocumentSums(width=1)

    def add(self, block: Block) -> None:
        self._sums.add(block.ids, len(block.words(0)), stretch=block.stretch)

    def drain(self, vocabulary: pa.Array) -> Counts:
        return self._sums.drain(vocabulary)


def dp_of(scan: Scan, words: pa.Array, f: Ints, size: int) -> Floats:
    """Gries's DP, by one more pass, given each word's count and the size of the text."""
    counter = partial(_ExcessCounter, f / size, scan.needs.keeps_size)
    [sums] = scan.count(counter, vocabulary=words).totals
    return _dp(sums[:, 0], sums[:, 1], f, size)


def spread_and_dp(ids: Ints, words: int) -> tuple[Spread, Floats]:
    """Of a text that is held whole, and has so many distinct words."""
    (sums := DocumentSums(width=1)).add(ids, words)
    spread = sums.spread(words)
    counts, met, state, excess = (
        np.zeros(size, np.int64) for size in (words, words + 1, 2, (words, 2))
    )
    add_excess(ids, False, spread.f / spread.sizes.n, counts, met, state, excess)
    return spread, _dp(excess[:, 0], excess[:, 1], spread.f, spread.sizes.n)


def dispersion_of(
    items: Ints, documents: Ints, sizes: Ints, count: int, times: Ints | None = None
) -> tuple[Ints, Floats]:
    """The documents with each of `count` items, and its DP, from a list of their occurrences.

    `sizes` are those of all documents, also of those without an occurrence. A row of the list may
    stand for several `times`.
    """
    pairs, row = np.unique(items.astype(np.int64) * len(sizes) + documents, return_inverse=True)
    x = np.bincount(row, times, len(pairs))
    item, document = np.divmod(pairs, len(sizes))
    f, size = np.bincount(items, times, count), int(sizes.sum())
    is_above = x > f[item] / size * sizes[document]
    counts, lengths = (np.bincount(item, own * is_above, count) for own in (x, sizes[document]))
    return np.bincount(item, minlength=count), _dp(counts, lengths, f, size)


def warn_of_one_document(name: str) -> None:
    warn(
        f"{name} is one document, so the columns docs and dp say nothing. If it has several "
        "texts, give --documents block or --documents line."
    )


def _dp(counts_above: Floats | Ints, sizes_above: Floats | Ints, f: Ints, size: int) -> Floats:
    with np.errstate(invalid="ignore"):
        return np.maximum(np.divide(counts_above, f) - np.divide(sizes_above, size), 0)
