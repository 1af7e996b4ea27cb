"""Do two things occur together more often than chance predicts? One engine for 2x2 tables."""

from typing import TYPE_CHECKING

from assocmeasures.errors import AssocError, AssocWarning, InputError, UsageError
from assocmeasures.lazy import lazy_exports

__version__ = "0.2.0"
__all__ = [
    "AssocError",
    "AssocWarning",
    "Corpus",
    "Floats",
    "InputError",
    "Measure",
    "Tables",
    "Tokenizer",
    "UsageError",
    "concordance",
    "evaluate",
    "explain",
    "frequencies",
    "hookimpl",
    "rank",
]

if TYPE_CHECKING:
    from assocmeasures.arrays import Floats
    from assocmeasures.corpus.corpus import Corpus
    from assocmeasures.evaluation.job import evaluate
    from assocmeasures.explaining import explain
    from assocmeasures.hookspecs import Tokenizer, hookimpl
    from assocmeasures.lookup.lines import concordance
    from assocmeasures.lookup.word_counts import frequencies
    from assocmeasures.measure import Measure
    from assocmeasures.ranking import rank
    from assocmeasures.tables import Tables
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        Corpus="corpus.corpus",
        Floats="arrays",
        Measure="measure",
        Tables="tables",
        Tokenizer="hookspecs",
        hookimpl="hookspecs",
        evaluate="evaluation.job",
        explain="explaining",
        concordance="lookup.lines",
        frequencies="lookup.word_counts",
        rank="ranking",
    )
