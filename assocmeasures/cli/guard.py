"""Refuses a place for an output where it would destroy an input, or later be counted as one."""

import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from assocmeasures.base.errors import UsageError
from assocmeasures.files.sources import identity_of, suffix_of
from assocmeasures.registry.loading import loaded_plugins
from assocmeasures.report.own_results import is_our_result


class Guard:
    """Hears what a job reads. This one is for a file that the shell has opened with `>`."""

    @cached_property
    def _redirected(self) -> os.stat_result | None:
        return os.fstat(1) if os.path.isfile(1) and os.fstat(1).st_ino else None

    def reading(self, path: str | int, name: str) -> None:
        if self._redirected and os.path.samestat(self._redirected, os.stat(path)):
            raise UsageError(
                f"{name} is both an input and the output: send the result to another file, "
                "outside the corpus's folder."
            )

    def searching(self, folder: Path, finds: Callable[[str], bool]) -> None:
        pass


class FileGuard(Guard):
    """For the file of `-o` or of `--plot`."""

    def __init__(self, place: Path, role: str, flag: str, force: bool) -> None:
        self._place, self._role, self._flag = place, role, flag
        self._spellings = {Path(os.path.abspath(place)), Path(os.path.realpath(place))}
        self._old = identity_of(place) if os.path.isfile(place) else None
        self._may_lose = self._old is not None and os.path.getsize(place) > 0 and not force
        self._neighbours: set[Path] = set()
        plugins = [plugin.origin for plugin in loaded_plugins() if os.path.isfile(plugin.origin)]
        if self._may_lose and self._old in map(identity_of, plugins):
            raise self._loss("is a plugin of this run")

    def reading(self, path: str | int, name: str) -> None:
        if self._old is None:
            return
        if identity_of(path) == self._old:
            raise UsageError(
                f"{name} is both an input and the {self._role}: give {self._flag} another place."
            )
        if self._may_lose and isinstance(path, str) and self._is_foreign and self._is_beside(path):
            raise self._loss(
                f"looks like an input, as it is in the same place as {name} and has the same ending"
            )

    def searching(self, folder: Path, finds: Callable[[str], bool]) -> None:
        for place in self._spellings:
            if (
                finds(place.name)
                and place.parent.is_dir()
                and os.path.samefile(place.parent, folder)
            ):
                raise UsageError(
                    f"{self._place} would be among the files of the corpus, and be counted as "
                    f"text: give {self._flag} a place outside the corpus's folder."
                )

    def _is_beside(self, path: str) -> bool:
        """With the same ending, and in the same folder or one next to several folders of inputs."""
        if suffix_of(path) != suffix_of(self._place.name):
            return False
        folder, own = Path(path).parent.resolve(), self._place.parent.resolve()
        if folder.parent == own.parent:
            self._neighbours.add(folder)
        return folder == own or len(self._neighbours) > 1

    @cached_property
    def _is_foreign(self) -> bool:
        return not is_our_result(self._place)

    def _loss(self, cause: str) -> UsageError:
        return UsageError(
            f"{self._place} {cause}, and {self._flag} would replace it. "
            f"Give {self._flag} a new name, or add --force to replace the file."
        )
