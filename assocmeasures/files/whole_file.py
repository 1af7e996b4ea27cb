"""Writes a file whole or not at all."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from assocmeasures.base import temporary


def _copy_access(old: Path, new: Path) -> None:
    status = old.stat()
    mode = stat.S_IMODE(status.st_mode)
    if hasattr(os, "chown"):
        for owner in (-1, status.st_uid):
            with suppress(OSError):  # Only an administrator may give a file away.
                os.chown(new, owner, status.st_gid)
    if new.stat().st_gid != status.st_gid:  # Its rights were meant for another group.
        mode &= ~stat.S_IRWXG
    new.chmod(mode)


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete, and is no more readable."""
    if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
        with path.open("wb") as stream:
            yield stream
        return
    path = path.resolve()
    mode = path.stat().st_mode & 0o600 if path.exists() else 0o666

    def create(new: Path) -> BinaryIO:
        return open(new, "xb", opener=lambda name, flags: os.open(name, flags, mode))

    partial, file = temporary.make(path.parent, create, prefix=".assoc-")
    try:
        with file:
            yield file
        if path.exists():
            _copy_access(path, partial)
        partial.replace(path)
    finally:
        temporary.remove(partial)
