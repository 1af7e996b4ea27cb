"""The options of making an index."""

from dataclasses import dataclass
from os import PathLike
from typing import Annotated

from assocmeasures.base.flags import Flag, Options
from assocmeasures.engine.options import MACHINE, Jobs

OF_THE_QUESTION = ("keep_case", "stopwords", "lemmas", "attribute", "document_column")
"""The fields of `Reading` that an index does not store."""


@dataclass(frozen=True)
class Indexing(Options):
    heading = MACHINE

    tagger: Annotated[
        str | PathLike[str] | None,
        Flag(
            "Add lemmas, tags and dependencies with this spaCy pipeline, by its name or folder.",
            "MODEL",
            shell_type=str,
            heading="Tagging",
        ),
    ] = None
    jobs: Jobs = None
    memory: Annotated[
        str | int | None,
        Flag(
            "Stay within this, such as 2G; by default half the machine's.", "SIZE", shell_type=str
        ),
    ] = None
    temp_dir: Annotated[
        str | PathLike[str] | None,
        Flag("The folder for temporary files.", "FOLDER", shell_type=str),
    ] = None


INDEXING = Indexing()
