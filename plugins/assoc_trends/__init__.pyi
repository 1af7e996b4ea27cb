# `python tests/generated.py` writes this file. A new name goes into __init__.py.
# ruff: noqa
# fmt: off
"""Which words rise, and which fall, over time?"""

from assocmeasures.corpus.corpus import Corpus as _Corpus
from collections.abc import Iterable
from os import PathLike
from typing import Literal
import pyarrow as pa

def trends(
    corpus: _Corpus | str | PathLike[str] | Iterable[str | PathLike[str]],
    *,
    stopwords: str | PathLike[str] | Iterable[str] | None = None,
    time: str | None = None,
    node: str | PathLike[str] | Iterable[str] | None = None,
    ngram: int = 1,
    min_freq: int | None = None,
    min_docs: int = 0,
    jobs: int | None = None,
    top: int | None = None,
    side: Literal['high', 'low', 'both'] = 'both',
    confidence: float = 0.95,
    correction: Literal['bh', 'holm', 'bonferroni', 'none'] = 'bh',
    max_q: float | None = None,
    memory: str | int | None = None,
    temp_dir: str | PathLike[str] | None = None,
    cluster: str | None = None,
    client: object = None,
) -> pa.Table:
    """Rank the words of a `Corpus` or a path that rise and fall with the column `time`.

    The options are those of `assoc trends`. The result has
    `word f docs slope ratio ci_low ci_high p q`, with the surest rises first and falls last.

    Args:
        time: The column with each text's time, such as year, date or file:year.
        node: Only these words, pools and phrases.
        ngram: Follow phrases of N words.
        min_freq: Keep words seen at least N times; by default 5, or 0 if named.
        min_docs: Keep words that are in at least N documents.
        jobs: Threads to use; by default, one a core.
        top: Keep N rows. Without it, a terminal shows 20.
        side: Which end of the list --top keeps. With low, the lowest score comes first.
        confidence: The level of the confidence intervals.
        correction: How q corrects p for many tests.
        max_q: Keep rows whose q is at most X.
        memory: How much memory to use, such as 2G; by default half the machine's. Counts
            that do not fit go to disk.
        temp_dir: The folder for temporary files.
        cluster: Count on the Dask cluster at this address; local starts one here.
    """
