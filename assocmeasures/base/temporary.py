"""Keeps a list of our temporary files and folders, so that even a hard stop leaves none."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from threading import RLock
from typing import TypeVar

T = TypeVar("T")

_paths: set[Path] = set()
lock = RLock()
"""Whoever holds it keeps new temporary files from being made."""
_folder: ContextVar[str | None] = ContextVar("temp_dir", default=None)


def default_folder() -> str:
    """The call's `temp_dir`, or else the system's."""
    return _folder.get() or tempfile.gettempdir()


@contextmanager
def placed_in(folder: str | os.PathLike[str] | None) -> Iterator[None]:
    """Sets the `default_folder`. One that is not there is reported by the job that needs it."""
    path = os.path.expanduser(folder or "")
    token = _folder.set(os.path.abspath(path) if os.path.isdir(path) else _folder.get())
    try:
        yield
    finally:
        _folder.reset(token)


def make(folder: Path | str, create: Callable[[Path], T], prefix: str = "assoc-") -> tuple[Path, T]:
    """A new path in a folder, and what `create` gives for it."""
    path = Path(folder, prefix + os.urandom(8).hex())
    with lock:
        _paths.add(path)
        return path, create(path)


@contextmanager
def folder_in(parent: Path | str, prefix: str = "assoc-") -> Iterator[Path]:
    path, _ = make(parent, lambda new: new.mkdir(0o700), prefix)
    try:
        yield path
    finally:
        remove(path)


def remove(path: Path) -> None:
    with lock, suppress(OSError):
        _paths.discard(path)
        shutil.rmtree(path) if path.is_dir() else path.unlink()


def remove_all() -> None:
    for path in list(_paths):
        remove(path)
