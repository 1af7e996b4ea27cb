"""What it takes to write a job: read a corpus, count, score the counts, describe the result.

docs/plugins.md builds a job from these names.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from assocmeasures.base import (
        Flag,
        NothingToCountError,
        Options,
        counted,
        flat_options,
        note,
        warn,
    )
    from assocmeasures.cli import Shell
    from assocmeasures.corpus import CorpusPaths, Needs, Reading, Resources
    from assocmeasures.counting import Counter, Counts, Groups, Ngrams, OpenCorpus, Tally
    from assocmeasures.engine import (
        Engine,
        Marginals,
        PairScoring,
        Rows,
        SampleScoring,
        Selection,
        adjust,
        selected,
    )
    from assocmeasures.report import Canvas, Evidence, Findings, Scored
    from assocmeasures.search import Sought
    from assocmeasures.tables import job_function, stamped
    from assocmeasures.text import Block, WordFlags

__all__ = [
    "Block",
    "Canvas",
    "CorpusPaths",
    "Counter",
    "Counts",
    "Engine",
    "Evidence",
    "Findings",
    "Flag",
    "Groups",
    "Marginals",
    "Needs",
    "Ngrams",
    "NothingToCountError",
    "OpenCorpus",
    "Options",
    "PairScoring",
    "Reading",
    "Resources",
    "Rows",
    "SampleScoring",
    "Scored",
    "Selection",
    "Shell",
    "Sought",
    "Tally",
    "WordFlags",
    "adjust",
    "counted",
    "flat_options",
    "job_function",
    "note",
    "selected",
    "stamped",
    "warn",
]

_FOLDERS = ("base", "engine", "text", "tables", "corpus", "counting", "search", "report", "cli")

if not TYPE_CHECKING:  # Else a misspelt name would pass the type checker.

    def __getattr__(name: str) -> object:
        """A name is imported on first use, so that `--help` loads no numerical library."""
        if name not in __all__:
            raise AttributeError(f"The kit has no {name}.")
        folders = (import_module(f"assocmeasures.{folder}") for folder in _FOLDERS)
        return getattr(next(folder for folder in folders if name in folder.__all__), name)
