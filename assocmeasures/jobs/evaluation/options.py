"""The options of `evaluate`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from assocmeasures.base.errors import UsageError
from assocmeasures.base.flags import Flag, Options
from assocmeasures.engine.options import Jobs, Measures, MinFreq, Smoothing, names_in


@dataclass(frozen=True)
class Comparison(Options):
    heading = "Scores and gold standard"

    measure: Measures = ()
    score: Annotated[
        str | Iterable[str] | None,
        Flag("Columns that already hold scores.", "A,B", shell_type=list[str]),
    ] = None
    gold: Annotated[
        object,
        Flag("A table of labels and values, or a list of the true items.", "FILE", shell_type=str),
    ] = None
    gold_column: Annotated[
        str | None, Flag("The column of gold values: in --gold if given, else in TABLE.", "COLUMN")
    ] = None
    se: Annotated[
        str | Iterable[str] | None,
        Flag(
            "Columns of standard errors, by which weighted_r weights the rows: one for all "
            "scores, or one for each.",
            "A,B",
            shell_type=list[str],
        ),
    ] = None
    min_freq: MinFreq = 0
    smoothing: Smoothing = 0.0
    jobs: Jobs = None

    def check(self, measures: int) -> None:
        if self.gold is None and not self.gold_column:
            raise UsageError("Name the gold standard with --gold-column, --gold or both.")
        scores = [name.lower() for name in names_in(self.score)]
        if len(set(scores)) < len(scores) or (self.score is not None and not scores):
            raise UsageError("--score takes the names of columns, each once.")
        if len(names_in(self.se)) not in (0, 1, count := measures + len(names_in(self.score))):
            raise UsageError(f"--se takes one column, or one for each of the {count} scores.")


COMPARISON = Comparison()
