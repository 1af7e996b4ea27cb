"""The options that say where a result and its figure go."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from assocmeasures.base.flags import Flag, Options
from assocmeasures.report.places import Format, as_path


@dataclass(frozen=True)
class Output(Options):
    heading = "Output"

    output: Annotated[
        str | None, Flag("Write to a file, whole or not at all.", "FILE", names=("--output", "-o"))
    ] = None
    force: Annotated[bool, Flag("Replace a file even if it looks like an input.")] = False
    quiet: Annotated[bool, Flag("No progress and no summary.", names=("--quiet", "-q"))] = False
    format: Annotated[
        Format | None,
        Flag("By default, the file's ending tells it; a terminal gets a table, and a pipe TSV."),
    ] = None
    examples: Annotated[
        bool,
        Flag(
            "Quote lines of the corpus in an HTML report. keywords and collocations also add "
            "an example to each row."
        ),
    ] = False
    plot: Annotated[
        str | None, Flag("Also draw a figure: .png, .svg or .pdf. Needs the extra plot.", "FILE")
    ] = None

    @property
    def path(self) -> Path | None:
        return as_path(self.output) if self.output and self.output != "-" else None

    @property
    def figure_path(self) -> Path | None:
        return None if self.plot is None else as_path(self.plot)
