"""The options of `frequencies` and `concordance`."""

from dataclasses import dataclass
from typing import Annotated

from assocmeasures.base.errors import UsageError
from assocmeasures.base.flags import Flag, Options
from assocmeasures.corpus.options import Window
from assocmeasures.engine.options import Jobs, MinFreq, Top, Words

NEAR = 5
"""The window of `--near`, unless another is given."""


@dataclass(frozen=True)
class Listing(Options):
    heading = "Rows"

    min_freq: MinFreq = 0
    top: Top = None
    jobs: Jobs = None


@dataclass(frozen=True)
class Search(Window):
    heading = "Lines"

    node: Annotated[Words | None, Flag("The words to show.", "WORDS", shell_type=str)] = None
    near: Annotated[
        Words | None,
        Flag(
            f"Only where one of these is in the window, by default {NEAR}.", "WORDS", shell_type=str
        ),
    ] = None
    vocab_min_freq: Annotated[
        int, Flag("Rarer words take no place in the window, as in bias.", "N")
    ] = 0
    width: Annotated[int, Flag("Characters of context on each side.", "N", most=100_000)] = 60
    top: Top = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.near is None and (self.sides or self.vocab_min_freq):
            raise UsageError("A window needs --near: name the words to look for in it.")


LISTING = Listing()
SEARCH = Search()
