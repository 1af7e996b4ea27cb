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
        window: Look N words to the left and to the right.
        left: Look N words to the left.
        right: Look N words to the right.
        node: Keep the rows that have one of these words or phrases.
        node_side: Keep only the pairs that have the node on this side.
        fixedness: Show how much the distance between a pair's words varies.
        ngram: Rank phrases of N words. Each is scored where it holds together least.
        pattern: Pair the first and last word of each match of a CQL pattern, or of a named
            one such as verb-noun. With a window, find the matches' collocates.
        match: Which match of --pattern to take where several start at one word; by default
            the shortest.
        nested: Whether to count a match that lies within another. By default it counts only
            where matches are made into pairs.
        collexemes: Rank the words in the pattern's slot, which is its token with @.
        pair: What to take from each of the two tokens, such as lemma,upos. upos* takes the
            tags of the whole match.
        relation: Pair heads with their dependents in these relations, such as obj,amod or
            all.
        within: Pair the distinct words of each sentence or document.
        aligned: Pair the words of each line with those of the same line of FILE.
        marginals: Take f1, f2 and N from the list of pairs, or from word and token counts.
        by: Give a result for each group of texts, such as each author, or author,genre. Add
            :year, :decade or :month to a column of dates.
        measure: Measures, as llr,pmi or simple_maths:k=100; the first sorts. See `assoc
            measures`.
        min_freq: Keep rows that were counted at least N times.
        top: Keep N rows. Without it, a terminal shows 20.
        side: Which end of the list --top keeps. With low, the lowest score comes first.
        sort: Sort by the score, or by the cautious end of its confidence interval, which
            keeps rare words from the top.
        log_base: Rescale the measures that are logarithms.
        smoothing: Add X to each count of the 2x2 table, so that none is zero.
        significance: Add the standard error, the interval, p and q.
        confidence: The level of the confidence intervals.
        correction: How q corrects p for many tests.
        max_q: Keep rows whose q is at most X.
        jobs: Threads to use; by default, one a core.
        min_marginal: Keep rows whose two items each occur at least N times.
        min_docs: Keep pairs that are in at least N documents, and show in how many.
        dispersion: Add docs, and dp: how unevenly a pair is spread over the documents.
        memory: How much memory to use, such as 2G; by default half the machine's. Counts
            that do not fit go to disk.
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
        side: Which end of the list --top keeps. With low, the lowest score comes first.
        sort: Sort by the score, or by the cautious end of its confidence interval, which
            keeps rare words from the top.
        log_base: Rescale the measures that are logarithms.
        smoothing: Add X to each count of the 2x2 table, so that none is zero.
        significance: Add the standard error, the interval, p and q.
        confidence: The level of the confidence intervals.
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
