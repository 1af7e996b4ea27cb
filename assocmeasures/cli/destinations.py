"""The options that say where a result and its figure go, checked before any work."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, get_args

from assocmeasures.base.errors import AssocError, UsageError, how_to_install
from assocmeasures.base.flags import Flag, Options
from assocmeasures.report.figures import can_draw

Format = Literal["tsv", "csv", "json", "jsonl", "parquet", "xlsx", "markdown", "html"]

_ENDINGS = {f".{name}": name for name in get_args(Format)} | {
    "": "tsv",
    ".txt": "tsv",
    ".ndjson": "jsonl",
    ".pq": "parquet",
    ".md": "markdown",
    ".htm": "html",
}


@dataclass(frozen=True)
class Destination(Options):
    heading = "Output"

    output: Annotated[
        str | None, Flag("Write to a file, whole or not at all.", "FILE", names=("--output", "-o"))
    ] = None
    force: Annotated[bool, Flag("Replace a file even if it looks like an input.")] = False
    quiet: Annotated[bool, Flag("No progress and no summary.", names=("--quiet", "-q"))] = False

    @property
    def path(self) -> Path | None:
        is_file = self.output and self.output != "-"
        return Path(os.path.expanduser(str(self.output))) if is_file else None


@dataclass(frozen=True)
class Output(Destination):
    format: Annotated[
        Format | None,
        Flag("By default, the file's ending tells it; a terminal gets a table, and a pipe TSV."),
    ] = None
    examples: Annotated[bool, Flag("In an HTML report, quote lines of the corpus, if any.")] = False

    @property
    def is_view(self) -> bool:
        """Whether the result is shown as a table in a terminal."""
        return not self.path and not self.format and sys.stdout.isatty()

    @property
    def figure_path(self) -> Path | None:
        return None


@dataclass(frozen=True)
class Plotted(Output):
    """The output of a command that has a figure."""

    plot: Annotated[
        str | None, Flag("Also draw a figure: .png, .svg or .pdf. Needs the extra plot.", "FILE")
    ] = None

    @property
    def figure_path(self) -> Path | None:
        return None if self.plot is None else Path(os.path.expanduser(self.plot))


PLOTTED = Plotted()


def chosen_format(output: Output) -> str:
    if not (path := output.path):
        if output.format in ("parquet", "xlsx") and sys.stdout.isatty():
            raise UsageError(
                f"--format {output.format} is not for a terminal: name a file with -o."
            )
        return output.format or "tsv"
    if not (name := output.format or _ENDINGS.get(path.suffix.lower())):
        raise UsageError(
            f"The ending of {path} names no format that can be written: "
            f"use one of {', '.join(get_args(Format))}, as the ending or with --format."
        )
    return name


def check_examples(output: Output, file_format: str) -> None:
    if output.examples and file_format != "html":
        raise UsageError(
            "--examples quotes lines in a report: add -o report.html, or leave it out."
        )


def check_place(path: Path, flag: str) -> None:
    if os.path.isdir(path) or not os.path.isdir(path.parent):
        raise AssocError(f"Cannot write {path}: give {flag} a file in a folder that exists.")
    if not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        raise AssocError(f"There is no permission to write {path}: give {flag} another place.")


def check_figure(path: Path, output: Path | None) -> None:
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise UsageError(f"--plot takes a file that ends in .png, .svg or .pdf, not {path}.")
    if os.path.realpath(path) == os.path.realpath(output or "/dev/stdout"):
        raise UsageError(f"{path} is both the result and the figure: give --plot another place.")
    check_place(path, "--plot")
    if not can_draw():
        raise AssocError(f"--plot needs matplotlib: {how_to_install('plot')}.")
