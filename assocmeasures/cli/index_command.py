"""The command that makes an index, which is a folder and so has output options of its own."""

from typing import Annotated

from assocmeasures.base.errors import UsageError
from assocmeasures.base.flags import Flag, flat_options, without
from assocmeasures.cli.destinations import Output
from assocmeasures.cli.shell import Shell
from assocmeasures.corpus.index.options import INDEXING, OF_THE_QUESTION, Indexing
from assocmeasures.corpus.options import CorpusPaths, Reading


@without(*OF_THE_QUESTION)
@flat_options
def index(
    corpus: CorpusPaths,
    *,
    output: Annotated[
        str | None,
        Flag("The index to write.", "NAME.assoc", ("--output", "-o"), heading=Output.heading),
    ] = None,
    quiet: Annotated[
        bool, Flag("No progress and no summary.", names=("--quiet", "-q"), heading=Output.heading)
    ] = False,
    reading: Reading = Reading(),
    indexing: Indexing = INDEXING,
) -> None:
    """Save a corpus once, for quick questions.

    Every command then takes NAME.assoc in the corpus's place. Options such as --keep-case,
    --lemmas and --attribute are given to those commands.

    Examples:
        assoc index docs/examples/harbour.txt -o harbour.assoc
        assoc concordance harbour.assoc --node ledger
    """
    from assocmeasures.jobs.indexing import check_output, index

    if output is None:
        raise UsageError("Name the index with -o, such as -o corpus.assoc.")
    check_output(output)
    shell = Shell(Output(quiet=quiet))
    with shell.running(gives_table=False):
        index(shell.corpus(corpus, reading, uses_columns=True), output, **vars(indexing))
