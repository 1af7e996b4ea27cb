"""The options of `embedding-bias` and of `train-vectors`."""

from dataclasses import dataclass, replace
from typing import Annotated, get_args

from assocmeasures.base import Flag, Options
from assocmeasures.engine import (
    SIGNIFICANCE,
    Encoding,
    Jobs,
    check_encoding,
)
from assocmeasures.engine import Selection as Selection
from assocmeasures.tables import Contrast, VocabMinFreq

Seed = Annotated[int, Flag("The seed of the random draws.", "N", most=2**32 - 1)]


@dataclass(frozen=True)
class Study(Contrast):
    resamples: Annotated[
        int,
        Flag(
            "How many random draws to make for the interval, and for a test that is too large "
            "to be exact.",
            "N",
            least=2,
            most=1e7,
            heading=SIGNIFICANCE,
        ),
    ] = 10_000
    seed: Annotated[int, replace(get_args(Seed)[1], heading=SIGNIFICANCE)] = 1
    encoding: Encoding = "utf-8"

    def __post_init__(self) -> None:
        super().__post_init__()
        check_encoding(self.encoding)


@dataclass(frozen=True)
class Training(Options):
    """The defaults are those of Valentini et al. (2023)."""

    heading = "Training"

    dimensions: Annotated[int, Flag("The length of a vector.", "N", least=1, most=10_000)] = 300
    window: Annotated[
        int, Flag("How many places on either side are context.", "N", least=1, most=10_000)
    ] = 10
    vocab_min_freq: VocabMinFreq = None
    epochs: Annotated[int, Flag("Passes over the corpus.", "N", least=1, most=10_000)] = 5
    negative: Annotated[
        int,
        Flag(
            "How many random words are drawn as counter-examples for each true pair.",
            "N",
            least=1,
            most=1000,
        ),
    ] = 5
    seed: Seed = 1
    jobs: Jobs = None


STUDY = Study()
SELECTION = Selection()
TRAINING = Training()
