"""The options of `keywords`, and its defaults for the shared ones."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from assocmeasures import UsageError
from assocmeasures.base import Flag, Options
from assocmeasures.corpus import By, Window, conditions_in
from assocmeasures.engine import SampleScoring, Words, check_encoding
from assocmeasures.search import NEAR, Phrasing

Size = Annotated[
    int | None,
    Flag(
        "The number of tokens in the corpus that a frequency list was made from, if the "
        "file does not say.",
        "N",
        least=1,
    ),
]
Format = Annotated[
    Literal["auto", "text", "list"], Flag("Whether that side is text or a frequency list.")
]


@dataclass(frozen=True)
class Sides(Options):
    heading = "The two sides"

    target_size: Size = None
    reference_size: Size = None
    target_format: Format = "auto"
    reference_format: Format = "auto"
    reference_encoding: Annotated[
        str | None, Flag("The reference's encoding, if it is not that of --encoding.", "NAME")
    ] = None
    reference_includes_target: Annotated[
        bool, Flag("Subtract the target's counts from the reference.")
    ] = False
    reference_where: Annotated[
        str | Sequence[str] | None,
        Flag(
            "Select the reference's texts, as --where does the target's. Repeatable.",
            "CONDITION",
            shell_type=list[str] | None,
        ),
    ] = None
    by: By = None

    def __post_init__(self) -> None:
        super().__post_init__()
        where = conditions_in(self.reference_where, "--reference-where")
        object.__setattr__(self, "reference_where", where)
        if self.reference_encoding is not None:
            check_encoding(self.reference_encoding)

    def check_without_reference(self) -> None:
        for name, value in vars(self).items():
            is_of_a_file = name.startswith("reference") and name != "reference_where"
            if is_of_a_file and value != getattr(SIDES, name):
                raise UsageError(f"There is no reference: leave out --{name.replace('_', '-')}.")


def _lengths(ngram: object) -> tuple[int, int]:
    found = re.fullmatch(r"([1-8])(?:[-–]([1-8]))?", str(ngram).replace(" ", ""))
    if not found or found[1] > (found[2] or found[1]):
        raise UsageError(
            f"--ngram takes a whole number from 1 to 8, or a range such as 1-4, not {ngram!r}."
        )
    return int(found[1]), int(found[2] or found[1])


@dataclass(frozen=True)
class Units(Window, Phrasing):
    heading = "Key words and phrases"

    ngram: Annotated[
        Any,  # A number, or a range as text. Each length is then compared as a number.
        Flag("Count phrases of N words, or of several lengths, as in 1-4.", "N", shell_type=str),
    ] = 1
    node: Annotated[
        Words | None,
        Flag("Show only these, with their scores in the full list.", "WORDS", shell_type=str),
    ] = None
    near: Annotated[
        Words | None,
        Flag(
            f"Count only the words in a window around these, by default of {NEAR}.",
            "WORDS",
            shell_type=str,
        ),
    ] = None
    size: Annotated[
        Literal["tokens", "matches"] | None,
        Flag("With --pattern, compare rates among all tokens (the default) or among the matches."),
    ] = None

    def __post_init__(self) -> None:
        first, last = _lengths(self.ngram)
        object.__setattr__(self, "ngram", last)
        super().__post_init__()
        if first < last:
            object.__setattr__(self, "ngram", f"{first}-{last}")
        if self.pattern is None and self.size:
            raise UsageError("--size says what a pattern's matches are set against: add --pattern.")
        if self.near is None and self.sides:
            raise UsageError("A window needs --near: name the words whose company to compare.")
        if self.near is not None and self.are_phrases:
            raise UsageError(
                "--near compares single words: leave out --ngram, --pattern, and any phrase "
                "in --node."
            )

    @property
    def reach(self) -> tuple[int, int]:
        """The places to the left and to the right of a word of `near`."""
        return self.sides or (NEAR, NEAR)

    @property
    def lengths(self) -> range:
        first, last = _lengths(self.ngram)
        return range(first, last + 1)

    @property
    def are_phrases(self) -> bool:
        return self.lengths[-1] > 1 or self.pattern is not None

    @property
    def keeps_size(self) -> bool:
        return self.pattern is not None and self.size != "matches"


def noun_for(units: Units, has_pools: bool) -> str:
    """What a row is."""
    if has_pools:
        return "item"
    if len(units.lengths) > 1:
        return "term"
    return "phrase" if units.are_phrases else "word"


SIDES = Sides()
UNITS = Units()
SCORING = SampleScoring(measure=("llr", "log_ratio"), significance=True)
