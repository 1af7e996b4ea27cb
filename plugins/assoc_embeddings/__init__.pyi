# `python tests/generated.py` writes this file. A new name goes into __init__.py.
# ruff: noqa
# fmt: off
"""Is a word's vector nearer to one group of words than to another?"""

from assocmeasures.corpus.corpus import Corpus as _Corpus
from collections.abc import Iterable
from os import PathLike
from typing import Literal
import pyarrow as pa

def embedding_bias(
    vectors: str | PathLike[str],
    *,
    a: str | PathLike[str] | Iterable[str] | None = None,
    b: str | PathLike[str] | Iterable[str] | None = None,
    c: str | PathLike[str] | Iterable[str] | None = None,
    versus: str | PathLike[str] | Iterable[str] | None = None,
    preset: Literal['gender'] | None = None,
    a_label: str | None = None,
    b_label: str | None = None,
    resamples: int = 10000,
    seed: int = 1,
    encoding: str = 'utf-8',
    top: int | None = None,
    side: Literal['high', 'low', 'both'] = 'both',
    confidence: float = 0.95,
    correction: Literal['bh', 'holm', 'bonferroni', 'none'] = 'bh',
    max_q: float | None = None,
) -> pa.Table:
    """Measure whether the targets `c` are nearer to the words `a` or `b`, in a file of vectors.

    The options are those of `assoc embedding-bias`. The result has
    `word bias_we se ci_low ci_high p q note`.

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
        resamples: How many random draws to make for the interval, and for a test that is
            too large to be exact.
        seed: The seed of the random draws.
        encoding: The encoding of the input files. It is never guessed.
        top: Keep N rows. Without it, a terminal shows 20.
        side: Which end of the list --top keeps. With low, the lowest score comes first.
        confidence: The level of the confidence intervals.
        correction: How q corrects p for many tests.
        max_q: Keep rows whose q is at most X.
    """

def train_vectors(
    corpus: _Corpus | str | PathLike[str] | Iterable[str | PathLike[str]],
    *,
    output: str | PathLike[str] | None = None,
    dimensions: int = 300,
    window: int = 10,
    vocab_min_freq: int | None = None,
    epochs: int = 5,
    negative: int = 5,
    seed: int = 1,
    jobs: int | None = None,
) -> pa.Table:
    """Train skip-gram vectors on a `Corpus` or a path, and save them to `output` if given.

    The options are those of `assoc train-vectors`. The result has `word f vector`, commonest
    word first. `output` replaces no file but an earlier one of vectors.

    Args:
        dimensions: The length of a vector.
        window: How many places on either side are context.
        vocab_min_freq: First remove the words that occur fewer than N times. By default, N
            is 1 for every 100,000 tokens, and at most 100.
        epochs: Passes over the corpus.
        negative: How many random words are drawn as counter-examples for each true pair.
        seed: The seed of the random draws.
        jobs: Threads to use; by default, one a core.
    """
