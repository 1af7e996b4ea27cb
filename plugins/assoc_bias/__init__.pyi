# `python tests/generated.py` writes this file. A new name goes into __init__.py.
# ruff: noqa
# fmt: off
"""Is a word nearer to one group of words than to another?"""

from assocmeasures.base.arrays import Floats
from assocmeasures.corpus.corpus import Corpus as _Corpus
from assocmeasures.measures.measure import Measure
from collections.abc import Callable
from collections.abc import Iterable
from os import PathLike
from typing import Literal
import pyarrow as pa

def bias(
    corpus: _Corpus | str | PathLike[str] | Iterable[str | PathLike[str]],
    *,
    stopwords: str | PathLike[str] | Iterable[str] | None = None,
    documents: Literal['none', 'stretch'] | None = None,
    a: str | PathLike[str] | Iterable[str] | None = None,
    b: str | PathLike[str] | Iterable[str] | None = None,
    c: str | PathLike[str] | Iterable[str] | None = None,
    versus: str | PathLike[str] | Iterable[str] | None = None,
    preset: Literal['gender'] | None = None,
    a_label: str | None = None,
    b_label: str | None = None,
    contexts: str | PathLike[str] | Iterable[str] | None = None,
    window: int = 10,
    vocab_min_freq: int | None = None,
    prior: Literal['proportional', 'paper'] = 'proportional',
    sensitivity: bool = False,
    by: str | None = None,
    against: str | int | None = None,
    measure: str | Measure | Callable[..., Floats] | Iterable[str | Measure | Callable[..., Floats]] = ('bias',),
    min_freq: int | None = None,
    top: int | None = None,
    side: Literal['high', 'low', 'both'] = 'both',
    sort: Literal['score', 'interval'] | None = None,
    log_base: Literal[2, 'e', 10] | None = None,
    smoothing: float = 0.5,
    significance: bool = True,
    confidence: float = 0.95,
    correction: Literal['bh', 'holm', 'bonferroni', 'none'] = 'bh',
    max_q: float | None = None,
    jobs: int | None = None,
    min_docs: int = 0,
    memory: str | int | None = None,
    temp_dir: str | PathLike[str] | None = None,
    cluster: str | None = None,
    client: object = None,
) -> pa.Table:
    """Measure whether targets are nearer to the words `a` or `b`, in a `Corpus` or a path.

    The score is that of Valentini et al. (2023), and the options are those of `assoc bias`.
    The result has `word f_a n_a f_b n_b`, then the scores, and last a `note`.
    `by` and `contexts` each add a first column, and `against` the columns of a difference.

    Args:
        a: The words of group A: a comma list or a file.
        b: The words of group B.
        c: The targets, whose leaning is measured. nurse+nurses and nurs* each count several
            words as one.
        versus: A second list of targets. The result is one row: whether -c leans more to A
            than this list does.
        preset: Ready-made groups: female words as A, male words as B.
        a_label: The name of A in sentences and figures.
        b_label: The name of B.
        contexts: Several groups in place of -a and -b, such as she+her,he+his,it. Each is
            compared with the others.
        window: How many places on either side count as near.
        vocab_min_freq: First remove the words that occur fewer than N times. By default, N
            is 1 for every 100,000 tokens, and at most 100.
        prior: How --smoothing is added: in proportion to the groups' sizes, or to each word
            pair, as Valentini et al. do.
        sensitivity: Show whether a score rests on one word of A or B, by leaving out each
            in turn.
        by: Give a result for each group of texts, such as each author, or author,genre. Add
            :year, :decade or :month to a column of dates.
        against: With --by, test each group's bias against this group's.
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
        min_docs: Keep words that are in at least N documents of the side where they are
            commoner.
        memory: How much memory to use, such as 2G; by default half the machine's. Counts
            that do not fit go to disk.
        temp_dir: The folder for temporary files.
        cluster: Count on the Dask cluster at this address; local starts one here.
    """
