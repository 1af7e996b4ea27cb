"""The options that the scoring commands share, and those of `rank` and `explain`."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from typing import Annotated, Literal, TypeAlias, get_args

from assocmeasures import registry
from assocmeasures.base.errors import UsageError
from assocmeasures.base.flags import Flag, Options
from assocmeasures.measures.measure import Formula, Measure

MeasureLike: TypeAlias = str | Measure | Formula
Words: TypeAlias = str | PathLike[str] | Iterable[str]
Side: TypeAlias = Literal["high", "low", "both"]
Correction: TypeAlias = Literal["bh", "holm", "bonferroni", "none"]

SCORES, SIGNIFICANCE, MACHINE = "Scores and rows", "Significance", "Time and memory"

Encoding = Annotated[str, Flag("The encoding of the input files. It is never guessed.", "NAME")]
SkipInvalid = Annotated[
    bool, Flag("Leave out invalid rows and unreadable files, and say how many and which.")
]
Measures = Annotated[
    MeasureLike | Iterable[MeasureLike],
    Flag(
        "Measures, as llr,pmi or simple_maths:k=100; the first sorts. See `assoc measures`.",
        "A,B",
        names=("--measure", "-m"),
        shell_type=list[str],
        values=lambda: registry.measures().names,
    ),
]
MinFreq = Annotated[int | None, Flag("Keep rows that were counted at least N times.", "N")]
Top = Annotated[int | None, Flag("Keep N rows. Without it, a terminal shows 20.", "N", least=1)]
Smoothing = Annotated[
    float, Flag("Add X to each count of the 2x2 table, so that none is zero.", "X")
]
Jobs = Annotated[
    int | None,
    Flag("Threads to use; by default, one a core.", "N", least=1, most=1024, heading=MACHINE),
]


@dataclass(frozen=True)
class Scoring(Options):
    heading = SCORES

    measure: Measures = ("llr",)
    min_freq: MinFreq = 5
    top: Top = None
    side: Annotated[
        Side, Flag("Which end of the list --top keeps. With low, the lowest score comes first.")
    ] = "high"
    sort: Annotated[
        Literal["score", "interval"] | None,
        Flag(
            "Sort by the score, or by the cautious end of its confidence interval, which "
            "keeps rare words from the top."
        ),
    ] = "score"
    log_base: Annotated[
        Literal[2, "e", 10] | None, Flag("Rescale the measures that are logarithms.")
    ] = None
    smoothing: Smoothing = 0.0
    significance: Annotated[
        bool, Flag("Add the standard error, the interval, p and q.", heading=SIGNIFICANCE)
    ] = False
    confidence: Annotated[
        float, Flag("The level of the confidence intervals.", "X", most=1, heading=SIGNIFICANCE)
    ] = 0.95
    correction: Annotated[
        Correction, Flag("How q corrects p for many tests.", heading=SIGNIFICANCE)
    ] = "bh"
    max_q: Annotated[
        float | None, Flag("Keep rows whose q is at most X.", "X", most=1, heading=SIGNIFICANCE)
    ] = None
    jobs: Jobs = None

    def __post_init__(self) -> None:
        if isinstance(self.log_base, float):
            base = "e" if self.log_base == math.e else f"{self.log_base:g}"
            object.__setattr__(self, "log_base", base)
        super().__post_init__()
        if self.confidence in (0, 1):
            raise UsageError("--confidence takes a number between 0 and 1, such as 0.95.")


@dataclass(frozen=True)
class PairScoring(Scoring):
    min_marginal: Annotated[
        int, Flag("Keep rows whose two items each occur at least N times.", "N")
    ] = 0


@dataclass(frozen=True)
class SampleScoring(Scoring):
    min_docs: Annotated[
        int,
        Flag(
            "Keep words that are in at least N documents of the side where they are commoner.", "N"
        ),
    ] = 0


@dataclass(frozen=True)
class Layout(Options):
    """How `rank` is to read its table."""

    heading = "Reading the table"

    x: Annotated[str | None, Flag("The column of the first item.", "COLUMN")] = None
    y: Annotated[str | None, Flag("The column of the second item.", "COLUMN")] = None
    count: Annotated[str | None, Flag("The column of the joint count.", "COLUMN")] = None
    total: Annotated[int | None, Flag("The sample size, N.", "N", least=1)] = None
    frequencies: Annotated[
        object, Flag("Take f1, f2 and N from this frequency list.", "LIST", shell_type=str)
    ] = None
    encoding: Encoding = "utf-8"
    skip_invalid: SkipInvalid = False

    def __post_init__(self) -> None:
        super().__post_init__()
        check_encoding(self.encoding)
        for name in ("x", "y", "count"):  # pandas numbers the columns that have no name.
            if getattr(self, name) is not None:
                object.__setattr__(self, name, str(getattr(self, name)))
        if self.x is None and self.y is not None:
            raise UsageError("--y names the second label column: name the first with --x.")
        named = [name.lower() for name in (self.x, self.y, self.count) if name is not None]
        if len(set(named)) < len(named):
            raise UsageError("--x, --y and --count must name different columns.")


@dataclass(frozen=True)
class Question(Options):
    f: Annotated[int | None, Flag("The joint count.", "N")] = None
    f1: Annotated[int | None, Flag("The first item's count.", "N")] = None
    f2: Annotated[int | None, Flag("The second item's count.", "N")] = None
    total: Annotated[int | None, Flag("The sample size.", "N")] = None
    find: Annotated[
        str | float | None,
        Flag(
            "List the measures and conventions that give the score X, at the digits that you type.",
            "X",
            shell_type=str,
        ),
    ] = None


def names_in(value: str | Iterable[str] | None) -> list[str]:
    """The names in a comma list, or in several."""
    lists = [value] if isinstance(value, str) else value or []
    return [name.strip() for text in lists for name in text.split(",") if name.strip()]


def check_encoding(name: str) -> None:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise UsageError(
            f"There is no encoding {name!r}: give --encoding a name such as utf-8, utf-16 "
            "or cp1252."
        ) from None


RANK_SCORING = PairScoring(min_freq=0)
RANK_LAYOUT = Layout()
QUESTION = Question()


def _scoring_flag(name: str) -> Flag:
    return get_args(Scoring.__annotations__[name])[1]


@dataclass(frozen=True)
class Selection(Options):
    """Those options of the scoring commands that need no counts."""

    heading = "Rows"

    top: Top = None
    side: Annotated[Side, _scoring_flag("side")] = "both"
    confidence: Annotated[float, _scoring_flag("confidence")] = Scoring.confidence
    correction: Annotated[Correction, _scoring_flag("correction")] = Scoring.correction
    max_q: Annotated[float | None, _scoring_flag("max_q")] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        Scoring(**vars(self))  # For its checks.
