"""The files that an index was made from, which it does not need, but which may still be there."""

import os
from typing import NamedTuple

import pyarrow as pa

from assocmeasures.base.messages import listed, warn
from assocmeasures.corpus.index.store import Store
from assocmeasures.files.sources import Source

NUMBERS = ("sizes", "times", "members")


class Stamp(NamedTuple):
    """A file as it was at some time. What lay nowhere, as standard input does, has no path.

    `member` is its offset in the archive that `path` is, or -1.
    """

    path: str = ""
    size: int = 0
    time: int = 0
    member: int = -1

    @classmethod
    def of_path(cls, path: str, member: int = -1) -> "Stamp":
        if not os.path.isfile(path):
            return cls()
        status = os.stat(path)
        return cls(os.path.realpath(path), status.st_size, status.st_mtime_ns, member)

    @classmethod
    def of(cls, source: Source) -> "Stamp":
        if source.keeps:
            return cls()
        return cls.of_path(source.path, source.member_offset)


def stamps(store: Store) -> list[Stamp]:
    """One for each file, and then that of any metadata."""
    paths = store.strings("sources.paths").view(pa.large_binary()).to_pylist()
    numbers = (store[f"sources.{part}"].read().tolist() for part in NUMBERS)
    return list(map(Stamp, map(os.fsdecode, paths), *numbers))


def warn_of_changes(store: Store) -> None:
    changed = []
    for stamp in {stamp.path: stamp for stamp in stamps(store)}.values():
        try:
            now = os.stat(stamp.path)
        except OSError:
            continue  # The index stands alone.
        if (now.st_size, now.st_mtime_ns) != (stamp.size, stamp.time):
            changed.append(os.path.basename(stamp.path))
    if changed:
        warn(
            f"{listed(changed, 3)} changed after {store.name} was made, so the index has the "
            "earlier text. To bring it up to date, run assoc index again."
        )
