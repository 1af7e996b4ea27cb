"""Checks where a result or a figure is to go, and opens that place."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, Literal, get_args

from assocmeasures.base.errors import AssocError, UsageError
from assocmeasures.base.messages import note, printable

Format = Literal["tsv", "csv", "json", "jsonl", "parquet", "xlsx", "markdown", "html"]
FIGURE_FORMATS = ("png", "svg", "pdf")

_ENDINGS = {f".{name}": name for name in get_args(Format)} | {
    "": "tsv",
    ".txt": "tsv",
    ".md": "markdown",
}


def as_path(name: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(name))


def format_of(path: Path, flag: str, others: tuple[str, ...] = ()) -> str:
    """The format that a file's ending names: one for tables, or one of `others`."""
    endings = _ENDINGS | {f".{name}": name for name in others}
    if path.suffix.lower() not in endings:
        raise UsageError(
            f"The ending of {path} names no format that can be written: "
            f"use one of {', '.join((*get_args(Format), *others))}, as the ending or with {flag}."
        )
    return endings[path.suffix.lower()]


def check_place(path: Path, flag: str) -> None:
    if os.path.isdir(path) or not os.path.isdir(path.parent):
        raise AssocError(f"Cannot write {path}: give {flag} a file in a folder that exists.")
    if not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        raise AssocError(f"There is no permission to write {path}: give {flag} another place.")


class _Terminal(io.BytesIO):
    """Prints whole lines as they come, with their control characters spelt out."""

    def write(self, data: Any) -> int:
        print(printable(bytes(data).decode()), end="")
        return len(data)


@contextmanager
def opened(path: Path | None, flag: str) -> Iterator[BinaryIO]:
    """A file, or else standard output. `flag` is what the user named the place with."""
    from assocmeasures.files.whole_file import whole_file

    try:
        if path:
            with whole_file(path) as file:
                yield file
            note(f"Wrote {path}.")
        elif sys.stdout.isatty():
            yield _Terminal()
        else:
            with open(sys.stdout.fileno(), "wb", closefd=False) as stream:
                yield stream
    except BrokenPipeError:
        pass  # The reader has all that it wanted.
    except OSError as error:
        raise AssocError(
            f"Cannot write {path or 'the result'} ({error.strerror or error}): "
            f"make room, or give {flag} another place."
        ) from None
