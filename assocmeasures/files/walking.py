"""Lists the files of a folder or a glob. Unlike `glob`, this reports what it cannot open."""

import fnmatch
import os
import re
from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path

from assocmeasures.base import messages
from assocmeasures.files.indexes import is_index
from assocmeasures.files.sources import identity_of, unreadable

_OF_SPARK = re.compile(r"_(SUCCESS|temporary|(common_|spark_)?metadata|(started|committed)_\w*\d+)")
"""What Spark and its like keep beside a table's files."""


def _is_leftover(name: str) -> bool:
    """An editor's lock file or backup."""
    return name.startswith("~$") or name.endswith("~") or name[:1] == name[-1:] == "#"


def is_hidden(name: str) -> bool:
    is_of_system = name.lower() in ("__macosx", "thumbs.db", "desktop.ini")
    is_of_system |= bool(_OF_SPARK.fullmatch(name))
    return name.startswith(".") or is_of_system or _is_leftover(name)


def _has_wildcard(name: str) -> bool:
    return bool(re.search(r"[*?[]", name))


def stands_for_files(name: str) -> bool:
    """Whether a name is that of a folder, or a glob."""
    path = os.path.expanduser(name)
    return os.path.isdir(path) or (_has_wildcard(name) and not os.path.lexists(path))


def _folders_from(top: Path) -> Iterator[tuple[Path, list[str]]]:
    """Each folder once, with the names of its files. Links wait, so that real names are used."""
    waiting = deque([top])
    seen: set[Hashable] = set()
    while waiting:
        folder = waiting.pop()
        if (identity := identity_of(folder)) in seen:
            continue
        seen.add(identity)
        with os.scandir(folder) as listing:
            entries = sorted((e for e in listing if not is_hidden(e.name)), key=lambda e: e.name)
        for entry in filter(os.DirEntry.is_dir, entries):
            inner = folder / entry.name
            if is_index(inner):
                continue
            if not entry.is_symlink():
                waiting.append(inner)
            elif not folder.resolve().is_relative_to(inner.resolve()):  # It would lead back up.
                waiting.appendleft(inner)
        yield folder, [entry.name for entry in entries if not entry.is_dir()]


def _files_below(top: Path) -> Iterator[str]:
    for folder, names in _folders_from(top):
        messages.current_call().listener.searching(folder, lambda name: not is_hidden(name))
        prefix = str(folder / "_")[:-1]
        yield from (prefix + name for name in names)


def _fits(name: str, pattern: str) -> bool:
    """As in a shell, only a dot finds a name that starts with one."""
    return fnmatch.fnmatch(name, pattern) and (pattern[0] == "." or name[0] != ".")


def _matches(folder: Path, parts: Sequence[str]) -> Iterator[Path]:
    if not parts:
        yield folder
        return
    part, *rest = parts
    if part == "**":
        for inner in (inner for inner, _ in _folders_from(folder)) if rest else [folder]:
            yield from _matches(inner, rest)
        return
    if not rest:
        messages.current_call().listener.searching(folder, lambda name: _fits(name, part))
    names = [n for n in os.listdir(folder) if _fits(n, part)] if _has_wildcard(part) else [part]
    for name in names:
        try:
            os.lstat(inner := folder / name)
        except FileNotFoundError:
            continue
        if not rest or inner.is_dir():
            yield from _matches(inner, rest)


def files_of(name: str) -> list[str]:
    """The files of a folder and its subfolders, or of a glob, in order.

    Hidden files and indexes are left out.
    """
    path = Path(os.path.expanduser(name))
    try:
        found = [path] if os.path.isdir(path) else list(_matches(Path(), path.parts))
        found = [match for match in found if not _is_leftover(match.name)] or found
        files: set[str] = set()
        for match in found:
            if match.is_dir():
                files.update(() if is_index(match) else _files_below(match))
            elif not name.endswith(("/", os.sep)):
                files.add(str(match))
    except OSError as error:
        raise unreadable(error.filename, error) from None
    return sorted(files)
