"""The options of `frequencies`."""

from dataclasses import dataclass
from typing import Annotated

from assocmeasures.base.flags import Flag, Options
from assocmeasures.corpus.options import By
from assocmeasures.engine.options import SCORES, Jobs, MinFreq, Top, Words
from assocmeasures.search.options import Phrasing


@dataclass(frozen=True)
class Wanted(Phrasing):
    heading = "What to count"

    node: Annotated[
        Words | None, Flag("Count only these words, pools or phrases.", "WORDS", shell_type=str)
    ] = None

    @property
    def is_of_entries(self) -> bool:
        """Whether the rows are the entries of `--node`, which else picks among phrases."""
        return self.node is not None and not self.are_phrases


@dataclass(frozen=True)
class Listing(Options):
    heading = SCORES

    by: By = None
    min_freq: MinFreq = 0
    min_docs: Annotated[
        int, Flag("Keep rows that are in at least N documents, and show in how many.", "N")
    ] = 0
    dispersion: Annotated[
        bool, Flag("Add docs, and dp: how unevenly a row is spread over the documents.")
    ] = False
    top: Top = None
    jobs: Jobs = None

    @property
    def needs_documents(self) -> bool:
        return self.dispersion or self.min_docs > 0


WANTED = Wanted()
LISTING = Listing()
