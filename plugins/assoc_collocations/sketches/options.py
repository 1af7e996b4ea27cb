"""The options of `sketch`."""

from dataclasses import dataclass
from typing import Annotated

from assocmeasures.base import Flag, Options
from assocmeasures.engine import PairScoring


@dataclass(frozen=True)
class Sketching(Options):
    heading = "The word"

    upos: Annotated[
        str | None,
        Flag("Its part of speech, such as NOUN, VERB or ADJ; by default its commonest.", "TAG"),
    ] = None
    versus: Annotated[
        str | None, Flag("Set it beside this word: what they share, and what each prefers.", "WORD")
    ] = None


SKETCHING = Sketching()
# One word's pairs are spread over many relations, so each list is short.
SCORING = PairScoring(measure=("log_dice",), min_freq=2)
