"""Shares a job's memory among its counters and their merge."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from assocmeasures.base import temporary
from assocmeasures.base.errors import AssocError
from assocmeasures.base.threads import thread_count

BATCH_ROWS = 1 << 22
"""Beyond this, a larger batch saves less in the merge than it loses in the cache."""

_FOR_THE_REST = 450 << 20
"""The interpreter, its libraries, and the vocabularies of some hundred million tokens."""
_BYTES_A_ROW = 48
"""Of a batch, while it is counted and filed."""
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def machine_memory() -> int:
    """Or its container's, if that is less."""
    sizes = []
    with suppress(AttributeError, ValueError):
        sizes.append(os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"))
    for name in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            sizes.append(int(Path(name).read_text()))
    return min(sizes, default=8 << 30)


@dataclass(frozen=True)
class Budget:
    """Half of `room` is for the batches being counted, and half for the counts that wait."""

    room: int
    threads: int
    folder: Path

    @classmethod
    def of(
        cls, memory: int | None, jobs: int | None, folder: str | os.PathLike[str] | None
    ) -> "Budget":
        if folder is not None and not os.path.isdir(os.path.expanduser(folder)):
            raise AssocError(f"There is no folder {folder}: give --temp-dir one that exists.")
        memory = memory or machine_memory() // 2
        path = Path(os.path.expanduser(folder or temporary.default_folder())).absolute()
        return cls(max(memory - _FOR_THE_REST, memory // 8), thread_count(jobs), path)

    def shared(self, ways: int) -> "Budget":
        return replace(self, room=self.room // ways)

    @property
    def batch_rows(self) -> int:
        return min(BATCH_ROWS, self.room // (2 * self.threads * _BYTES_A_ROW))

    @property
    def stored_bytes(self) -> int:
        return self.room // 2
