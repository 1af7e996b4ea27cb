"""Do two things occur together more often than chance predicts? One engine for 2x2 tables."""

import lazy_loader

# The public names, by module. Each is imported on first use, so that `--help` stays quick.
# `python tests/generated.py` writes __init__.pyi from them.
_PUBLIC = {
    "base.arrays": ["Floats"],
    "base.errors": ["AssocError", "AssocWarning", "InputError", "UsageError"],
    "base.version": ["__version__"],
    "corpus.corpus": ["Corpus"],
    "jobs.concordance": ["concordance"],
    "jobs.evaluation.job": ["evaluate"],
    "jobs.explaining": ["explain"],
    "jobs.frequencies": ["frequencies"],
    "jobs.indexing": ["index"],
    "jobs.matrices": ["to_sparse"],
    "jobs.ranking": ["rank"],
    "jobs.scoring": ["score"],
    "measures.measure": ["Measure"],
    "measures.two_by_two": ["Tables"],
    "registry.hookspecs": ["Description", "Tokenizer", "hookimpl"],
    "report.saving": ["plot", "save"],
    "report.showing": ["show"],
}
__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs=_PUBLIC)
