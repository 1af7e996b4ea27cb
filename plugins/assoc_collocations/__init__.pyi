# `python tests/generated.py` writes this file. A new name goes into __init__.py.
# ruff: noqa
# fmt: off
"""Which words occur together more often than chance predicts?"""

from assoc_collocations.compounding import compound as compound
from assocmeasures.base.arrays import Floats
from assocmeasures.corpus.corpus import Corpus as _Corpus
from assocmeasures.measures.measure import Measure
from collections.abc import Callable
from collections.abc import Iterable
from os import PathLike
from typing import Literal
import pyarrow as pa

def collocations(
    corpus: _Corpus | str | PathLike[str] | Iterable[str | PathLike[str]],
    *,
    stopwords: str | PathLike[str] | Iterable[str] | None = None,
    examples: bool = False,
    window: int | None = None,
    left: int | None = None,
    right: int | None = None,
    node: str | PathLike[str] | Iterable[str] | None = None,
    node_side: Literal['first', 'second'] | None = None,
    fixedness: bool = False,
    ngram: int = 2,
    pattern: str | None = None,
    match: Literal['shortest', 'longest'] | None = None,
    nested: Literal['drop', 'keep'] | None = None,
    collexemes: bool = False,
    pair: str | Iterable[str] | None = None,
    relation: str | Iterable[str] | None = None,
    within: Literal['sentence', 'document'] | None = None,
    aligned: object = None,
    marginals: Literal['pairs', 'corpus'] = 'pairs',
    by: str | None = None,
    measure: str | Measure | Callable[..., Floats] | Iterable[str | Measure | Callable[..., Floats]] = ('llr',),
    min_freq: int | None = 5,
    top: int | None = None,
    side: Literal['high', 'low', 'both'] = 'high',
    sort: Literal['score', 'interval'] | None = 'score',
    log_base: Literal[2, 'e', 10] | None = None,
    smoothing: float = 0.0,
    significance: bool = False,
    confidence: float = 0.95,
    correction: Literal['bh', 'holm', 'bonferroni', 'none'] = 'bh',
    max_q: float | None = None,
    jobs: int | None = None,
    min_marginal: int = 0,
    min_docs: int = 0,
    dispersion: bool = False,
    memory: str | int | None = None,
    temp_dir: str | PathLike[str] | None = None,
    cluster: str | None = None,
    client: object = None,
) -> pa.Table:
    """Rank the words that occur together in a `Corpus`, or in the files that a path names.

    The options are those of `assoc collocations`. The result has `w1 w2 f f1 f2 N`, then scores.

    Args:
        window: N places on both sides.
        left: N places to the left.
        right: N places to the right.
        node: Keep the rows that have one of these words or phrases.
        node_side: Keep only the pairs that have the node on this side.
        fixedness: Add how much the distance within a pair varies.
        ngram: Units of N words, each scored at its weakest cut.
        pattern: A CQL pattern, or verb-noun: pair each match's ends. With a window, the
            node.
        match: Which match each start position gives; by default the shortest.
        nested: Whether a match within another counts; by default only in pairs.
        collexemes: Rank the words in the pattern's slot, which is its token with @.
        pair: The attributes of the two items; upos* spans the match.
        relation: Pair heads and dependents in these relations, or all.
        within: Pair the distinct words of each sentence or document.
        aligned: Pair the words of each line with those of the same line of FILE.
        marginals: Take f1, f2 and N from the list of pairs, or from word and token counts.
        by: Work on each value of a column, or of several: a,b. Dates take :year, :decade or
            :month.
        measure: Measures, as llr,pmi or simple_maths:k=100; the first sorts. See `assoc
            measures`.
        min_freq: Keep rows that were counted at least N times.
        top: Keep N rows. Without it, a terminal shows 20.
        side: The end that --top keeps; low sorts upward.
        sort: Sort by the score, or by the interval's end nearer to no association.
        log_base: Rescale the measures that are logarithms.
        smoothing: A pseudo-count, added to each cell.
        significance: Add the standard error, the interval, p and q.
        confidence: The level of the intervals.
        correction: How q corrects p for many tests.
        max_q: Keep rows whose q is at most X.
        jobs: Threads to use; by default, one a core.
        min_marginal: Keep rows whose two items each occur at least N times.
        min_docs: Keep pairs that are in N documents, and add docs.
        dispersion: Add docs, and dp: how unevenly a pair is spread over the documents.
        memory: Spill counts to disk beyond this, such as 2G; by default half the machine's.
        temp_dir: The folder for temporary files.
        cluster: Count on the Dask cluster at this address; local starts one here.
    """

def sketch(
    corpus: _Corpus | str | PathLike[str] | Iterable[str | PathLike[str]],
    word: str,
    *,
    stopwords: str | PathLike[str] | Iterable[str] | None = None,
    upos: str | None = None,
    versus: str | None = None,
    measure: str | Measure | Callable[..., Floats] | Iterable[str | Measure | Callable[..., Floats]] = ('log_dice',),
    min_freq: int | None = 2,
    top: int | None = None,
    side: Literal['high', 'low', 'both'] = 'high',
    sort: Literal['score', 'interval'] | None = 'score',
    log_base: Literal[2, 'e', 10] | None = None,
    smoothing: float = 0.0,
    significance: bool = False,
    confidence: float = 0.95,
    correction: Literal['bh', 'holm', 'bonferroni', 'none'] = 'bh',
    max_q: float | None = None,
    jobs: int | None = None,
    min_marginal: int = 0,
) -> pa.Table:
    """The collocates of a lemma in each grammatical relation, from a corpus with dependencies.

    The options are those of `assoc sketch`. The result has `relation w1 w2 f f1 f2 N`, the scores,
    and `example`.

    Args:
        upos: Its part of speech, such as NOUN, VERB or ADJ; by default its commonest.
        versus: Set it beside this word: what they share, and what each prefers.
        measure: Measures, as llr,pmi or simple_maths:k=100; the first sorts. See `assoc
            measures`.
        min_freq: Keep rows that were counted at least N times.
        top: Keep N rows. Without it, a terminal shows 20.
        side: The end that --top keeps; low sorts upward.
        sort: Sort by the score, or by the interval's end nearer to no association.
        log_base: Rescale the measures that are logarithms.
        smoothing: A pseudo-count, added to each cell.
        significance: Add the standard error, the interval, p and q.
        confidence: The level of the intervals.
        correction: How q corrects p for many tests.
        max_q: Keep rows whose q is at most X.
        jobs: Threads to use; by default, one a core.
        min_marginal: Keep rows whose two items each occur at least N times.
    """

def sketch_lines(
    corpus: _Corpus | str | PathLike[str] | Iterable[str | PathLike[str]],
    word: str,
    relation: str,
    collocate: str,
    *,
    upos: str | None = None,
    width: int | None = 60,
) -> pa.Table:
    """The lines behind one row of a sketch, as many as its `f`: `file line left node right`.

    `node` runs from the first word of the pair to the last. It has `width` characters on each side,
    or with None its whole sentence. `upos` is as in `sketch`.
    """
