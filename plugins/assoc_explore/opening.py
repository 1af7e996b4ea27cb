"""Opens the corpus as an index, and remembers how a command would name it."""

import os
import shlex
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from assoc_explore.calls import flags
from assocmeasures import Corpus, index
from assocmeasures.base import Listener, folder_in, listening
from assocmeasures.cli import CommandListener, say, spare_pandas
from assocmeasures.corpus import OF_THE_QUESTION, Reading, refuse_unused_options
from assocmeasures.files import is_index


class Silent(Listener):
    """A result carries its own warnings, and the page shows them."""

    def warn(self, text: str) -> None:
        pass


@dataclass(frozen=True)
class Explored:
    """A corpus under exploration.

    Args:
        paths: As the user typed them.
        reading: The options that the user gave.
        index: The index that answers, which may be a temporary one.
    """

    paths: list[str]
    reading: dict[str, object]
    index: str

    @property
    def name(self) -> str:
        return Path(self.index).stem

    @property
    def is_temporary(self) -> bool:
        return self.paths != [self.index]

    @property
    def stored_options(self) -> dict[str, object]:
        return {name: value for name, value in self.reading.items() if name not in OF_THE_QUESTION}

    @property
    def free_options(self) -> dict[str, object]:
        """Those that a question to the index is given."""
        stored = self.stored_options if self.is_temporary else {}
        return {name: value for name, value in self.reading.items() if name not in stored}

    @property
    def index_command(self) -> str:
        output = ["-o", f"{self.name}.assoc"]
        return shlex.join(["assoc", "index", *self.paths, *flags(self.stored_options), *output])

    def corpus(self, attribute: str) -> Corpus:
        return Corpus(self.index, attribute=attribute, **self.free_options)  # type: ignore[arg-type]


def _name_of(paths: list[str]) -> str:
    stem = Path(os.path.abspath(paths[0])).name.partition(".")[0]
    return stem if len(paths) == 1 and stem[:1].isalnum() and "*" not in stem else "corpus"


@contextmanager
def opened(paths: list[str], reading: Reading) -> Iterator[Explored]:
    spare_pandas()
    defaults = vars(Reading())
    given = {name: value for name, value in vars(reading).items() if value != defaults[name]}
    corpus = Corpus(paths, **given)
    refuse_unused_options([corpus], uses_columns=True)
    if is_index(paths[0]):
        yield Explored(paths, given, paths[0])
        return
    with folder_in(tempfile.gettempdir()) as folder:
        explored = Explored(paths, given, str(folder / f"{_name_of(paths)}.assoc"))
        with listening(CommandListener(quiet=False, guards=[])):
            index(Corpus(paths, **explored.stored_options), explored.index)  # type: ignore[arg-type]
        say(
            "The texts were indexed for this visit only. To keep an index, and start at once "
            f"next time, run: {explored.index_command}",
            "dim",
        )
        yield explored
