"""The options of `trends`."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from typing import Annotated

from assocmeasures import kit


@dataclass(frozen=True)
class Question(kit.Options):
    heading = "Time and words"

    time: Annotated[
        str | None,
        kit.Flag("The column with each text's time, such as year, date or file:year.", "COLUMN"),
    ] = None
    node: Annotated[
        str | PathLike[str] | Iterable[str] | None,
        kit.Flag("Only these words, pools and phrases.", "WORDS", shell_type=str),
    ] = None
    ngram: Annotated[int, kit.Flag("Follow phrases of N words.", "N", least=1, most=8)] = 1
    min_freq: Annotated[
        int | None, kit.Flag("Keep words seen at least N times; by default 5, or 0 if named.", "N")
    ] = None
    min_docs: Annotated[int, kit.Flag("Keep words that are in at least N documents.", "N")] = 0
    jobs: Annotated[
        int | None, kit.Flag("Threads to use; by default, one a core.", "N", least=1, most=1024)
    ] = None
