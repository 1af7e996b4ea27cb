"""The options of `bias`, and its defaults for the shared ones."""

from dataclasses import dataclass
from typing import Annotated, Literal

from assocmeasures import UsageError
from assocmeasures.base import Flag
from assocmeasures.corpus import By
from assocmeasures.engine import SampleScoring, Words
from assocmeasures.tables import Contrast, VocabMinFreq


@dataclass(frozen=True)
class Study(Contrast):
    contexts: Annotated[
        Words | None,
        Flag(
            "Several groups in place of -a and -b, such as she+her,he+his,it. Each is "
            "compared with the others.",
            "POOLS",
            shell_type=str,
        ),
    ] = None
    window: Annotated[
        int, Flag("How many places on either side count as near.", "N", least=1, most=1e9)
    ] = 10
    vocab_min_freq: VocabMinFreq = None
    prior: Annotated[
        Literal["proportional", "paper"],
        Flag(
            "How --smoothing is added: in proportion to the groups' sizes, or to each word "
            "pair, as Valentini et al. do."
        ),
    ] = "proportional"
    sensitivity: Annotated[
        bool, Flag("Show whether a score rests on one word of A or B, by leaving out each in turn.")
    ] = False
    by: By = None
    against: Annotated[
        str | int | None,
        Flag("With --by, test each group's bias against this group's.", "GROUP", shell_type=str),
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.against is not None:
            object.__setattr__(self, "against", str(self.against))  # A year may come as a number.

    def check(self) -> None:
        if self.against is not None and self.by is None:
            raise UsageError("--against names one of the groups of --by: add --by COLUMN.")
        if self.contexts is None:
            self.groups()
        elif any(
            own is not None for own in (self.a, self.b, self.preset, self.a_label, self.b_label)
        ):
            raise UsageError(
                "--contexts lists and names all the groups: leave out -a, -b, their labels and "
                "--preset."
            )


STUDY = Study()
# The defaults of min_freq and sort depend on whether targets are named.
SCORING = SampleScoring(
    measure=("bias",), min_freq=None, side="both", sort=None, smoothing=0.5, significance=True
)
