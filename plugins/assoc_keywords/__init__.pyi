# `python tests/generated.py` writes this file. A new name goes into __init__.py.
# ruff: noqa
# fmt: off
"""Which words mark one corpus against another?"""

from assocmeasures.base.arrays import Floats
from assocmeasures.measures.measure import Measure
from collections.abc import Callable
from collections.abc import Iterable
from collections.abc import Sequence
from os import PathLike
from typing import Any
from typing import Literal
import pyarrow as pa

def keywords(
    target: object,
    reference: object = None,
    *,
    stopwords: str | PathLike[str] | Iterable[str] | None = None,
    documents: Literal['none', 'stretch'] | None = None,
    examples: bool = False,
    target_size: int | None = None,
    reference_size: int | None = None,
    target_format: Literal['auto', 'text', 'list'] = 'auto',
    reference_format: Literal['auto', 'text', 'list'] = 'auto',
    reference_encoding: str | None = None,
    reference_includes_target: bool = False,
    reference_where: str | Sequence[str] | None = None,
    by: str | None = None,
    ngram: Any = 1,
    pattern: str | None = None,
    match: Literal['shortest', 'longest'] | None = None,
    nested: Literal['drop', 'keep'] | None = None,
    window: int | None = None,
    left: int | None = None,
    right: int | None = None,
    node: str | PathLike[str] | Iterable[str] | None = None,
    near: str | PathLike[str] | Iterable[str] | None = None,
    size: Literal['tokens', 'matches'] | None = None,
    measure: str | Measure | Callable[..., Floats] | Iterable[str | Measure | Callable[..., Floats]] = ('llr', 'log_ratio'),
    min_freq: int | None = 5,
    top: int | None = None,
    side: Literal['high', 'low', 'both'] = 'high',
    sort: Literal['score', 'interval'] | None = 'score',
    log_base: Literal[2, 'e', 10] | None = None,
    smoothing: float = 0.0,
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
    """Find the words that mark `target` against `reference`, or each group of it against the rest.

    A side is a `Corpus`, a path, or a frequency list as a table or a mapping. The options are those
    of `assoc keywords`. The result has `word f_target n_target f_reference n_reference`, then
    what is known of documents, then scores, then with `examples` a line of the corpus.

    Args:
        target_size: The number of tokens in the corpus that a frequency list was made from,
            if the file does not say.
        reference_size: The number of tokens in the corpus that a frequency list was made
            from, if the file does not say.
        target_format: Whether that side is text or a frequency list.
        reference_format: Whether that side is text or a frequency list.
        reference_encoding: The reference's encoding, if it is not that of --encoding.
        reference_includes_target: Subtract the target's counts from the reference.
        reference_where: Select the reference's texts, as --where does the target's.
            Repeatable.
        by: Give a result for each group of texts, such as each author, or author,genre. Add
            :year, :decade or :month to a column of dates.
        ngram: Count phrases of N words, or of several lengths, as in 1-4.
        pattern: Count the matches of a CQL pattern, or of a named one such as adj-noun.
        match: Which match of --pattern to take where several start at one word; by default
            the shortest.
        nested: Whether to count a match that lies within another. By default it counts only
            where matches are made into pairs.
        window: Look N words to the left and to the right.
        left: Look N words to the left.
        right: Look N words to the right.
        node: Show only these, with their scores in the full list.
        near: Count only the words in a window around these, by default of 5.
        size: With --pattern, compare rates among all tokens (the default) or among the
            matches.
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
