"""The options of `bias`, and its defaults for the shared ones."""

from dataclasses import dataclass
from typing import Annotated, Literal

from assocmeasures.base import Flag
from assocmeasures.corpus import By
from assocmeasures.engine import SampleScoring
from assocmeasures.tables import Contrast, VocabMinFreq


@dataclass(frozen=True)
class Study(Contrast):
    window: Annotated[
        int, Flag("How many places on either side count as near.", "N", least=1, most=1e9)
    ] = 10
    vocab_min_freq: VocabMinFreq = None
    prior: Annotated[
        Literal["proportional", "paper"],
        Flag("Share --smoothing by the groups' sizes, or add it to each word pair."),
    ] = "proportional"
    sensitivity: Annotated[
        bool, Flag("Leave out each word of A and B in turn; add bias_min, bias_max and pivot.")
    ] = False
    by: By = None


STUDY = Study()
# The defaults of min_freq and sort depend on whether targets are named.
SCORING = SampleScoring(
    measure=("bias",), min_freq=None, side="both", sort=None, smoothing=0.5, significance=True
)
