"""Pairs of adjacent words, and of words within a window."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assoc_collocations.pair_counter import PairCounter
from assoc_collocations.study import Pairs, Study
from assoc_collocations.window_counters import (
    MarginalCounter,
    NodeCounter,
    Sides,
    WindowCounter,
    WordTest,
)
from assocmeasures import InputError
from assocmeasures.base import Ints, ids_in, note, to_numpy
from assocmeasures.corpus import Needs
from assocmeasures.counting import Counter, Counts, Scan, WordCounter
from assocmeasures.engine import Marginals
from assocmeasures.tables import Pool


def score(study: Study) -> pa.Table:
    text, pairing, sides = study.text, study.pairing, study.pairing.sides
    scan = text.scan(Needs(passes=2 if pairing.fixedness and not study.nodes else 1))
    kinds: list[Callable[[], Counter]] = [WordCounter] if pairing.marginals == "corpus" else []
    pairs_of: Callable[[Counts], Pairs] = Pairs.of
    if study.nodes:
        near = partial(NodeCounter, sides, Pool.union(study.nodes).holds)
        merge, places, *words = scan.merges(near, partial(MarginalCounter, sides), *kinds)
        marginals = Marginals.of_sums(*_by_word(places.whole(), merge.words))
        pairs_of = partial(Pairs.of, sides=True, fixedness=pairing.fixedness)
    else:
        counter = partial(WindowCounter, sides) if sides else PairCounter
        # A word with itself is counted once for both orders.
        merge, *words = scan.merges(counter, *kinds, least=0 if kinds else study.least // 2)
        marginals = Marginals.of_sums(*merge.margins)
        if sides and sides[0] == sides[1]:
            note("Of the two mirror rows of each pair, the one in the commoner order is shown.")
            marginals = Marginals.of_sums(*[marginals.f1 + marginals.f2] * 2)
            pairs_of = partial(_commoner_order, to_numpy(pc.rank(merge.words, tiebreaker="dense")))
    noun = "pair in a window" if sides else "pair of adjacent words"
    study.describe(
        merge.words, marginals.f1, marginals.n, noun, "check --tokenizer and --line-breaks"
    )
    if words:
        note("But --marginals corpus takes word frequencies for f1 and f2, and the tokens for N.")
        frequencies = words[0].whole()
        [f] = _by_word(frequencies, merge.words)
        marginals = replace(marginals, f1=f, f2=f, n=int(frequencies.f.sum()))
        pairs_of = partial(_possible, text.name, marginals, pairs_of)
    result = study.score(merge, marginals, pairs_of)
    return _with_fixedness(result, scan, sides) if scan.needs.passes > 1 else result


def _by_word(counts: Counts, vocabulary: pa.Array) -> list[Ints]:
    places = ids_in(counts.vocabulary, vocabulary)
    return [sums[places] for sums in counts.by_id()]


def _commoner_order(by_label: Ints, mirrored: Counts) -> Pairs:
    (x, y), (forward, backward) = mirrored.keys, mirrored.sums
    flip = np.where(forward == backward, by_label[y] < by_label[x], backward > forward)
    f = (forward + backward) << (x == y)
    return Pairs(mirrored.vocabulary, np.where(flip, y, x), np.where(flip, x, y), f)


def _possible(
    corpus: str, m: Marginals, pairs_of: Callable[[Counts], Pairs], counts: Counts
) -> Pairs:
    """The pairs, checked to have no negative cell under word frequencies and the token count."""
    pairs = pairs_of(counts)
    negative = m.f1[pairs.first] + m.f2[pairs.second] - pairs.f > m.n
    if negative.any():
        word = pairs.vocabulary[pairs.first[negative.argmax()]].as_py()
        raise InputError(
            f"In {corpus}, {word!r} is so frequent that --marginals corpus gives the pair "
            f"'{word} {word}' a negative cell: use --marginals pairs."
        )
    return pairs


def _with_fixedness(result: pa.Table, scan: Scan, sides: Sides | None) -> pa.Table:
    """A second pass, which keeps the distances of the result's words alone."""
    w1, w2 = (result[name].cast(pa.large_string()).combine_chunks() for name in ("w1", "w2"))

    def among(labels: pa.Array) -> WordTest:
        distinct = pc.unique(labels)
        return lambda words: ids_in(distinct, words) >= 0

    near = scan.count(partial(NodeCounter, sides, among(w1), among(w2)))
    pairs = Pairs.of(near, fixedness=True)

    def keys(first: Ints, second: Ints) -> pa.Array:
        return pa.array(first.astype(np.int64) * len(pairs.vocabulary) + second)

    shown = keys(ids_in(pairs.vocabulary, w1), ids_in(pairs.vocabulary, w2))
    rows = ids_in(keys(pairs.first, pairs.second), shown)
    for place, (name, values) in enumerate(pairs.more.items(), result.column_names.index("N") + 1):
        result = result.add_column(place, name, [values[rows]])
    return result
