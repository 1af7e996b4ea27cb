"""The commands `assoc collocations` and `assoc compound`."""

from collections.abc import Callable
from typing import Annotated

from assoc_collocations.options import PAIRING, SCORING, Pairing
from assocmeasures import UsageError, hookimpl
from assocmeasures.base.flags import Flag, flat_options, without
from assocmeasures.cli.destinations import PLOTTED, Destination, Plotted
from assocmeasures.cli.output import delivering, opened, running
from assocmeasures.corpus.options import (
    DOCUMENT_OPTIONS,
    RESOURCES,
    CorpusPaths,
    Reading,
    Resources,
)
from assocmeasures.engine.options import PairScoring


@without(*DOCUMENT_OPTIONS)
@flat_options
def collocations(
    corpus: CorpusPaths,
    *,
    pairing: Pairing = PAIRING,
    scoring: PairScoring = SCORING,
    reading: Reading = Reading(),
    resources: Resources = RESOURCES,
    output: Plotted = PLOTTED,
) -> None:
    """Rank the words that occur together in a corpus.

    By default they are adjacent. A window, --ngram, --pattern, --relation and --aligned are
    the other ways to pair them.

    Examples:
        assoc collocations docs/examples/harbour.txt --stopwords english
        assoc collocations docs/examples/harbour.txt --node tide --window 3 -m pmi
        assoc collocations docs/examples/ferry.conllu --relation obj --min-freq 1
    """
    from assoc_collocations import collocations
    from assocmeasures import Corpus
    from assocmeasures.corpus.unused_options import refuse_unused_options

    if pairing.pair is not None and reading.attribute != "word":
        raise UsageError("--pair names the attributes of both items: leave out --attribute.")
    if pairing.aligned is not None and reading.line_breaks == "space":
        raise UsageError("--aligned pairs the lines as they stand: leave out --line-breaks.")
    with delivering(output) as deliver:
        text = Corpus(corpus, **vars(reading))
        if pairing.aligned is None:  # Else the other text, in another format, may use them.
            refuse_unused_options([text], uses_columns=pairing.by is not None)
        scoring = deliver.limited(scoring, 6 if pairing.has_several_relations or pairing.by else 20)
        result = collocations(text, **vars(pairing), **vars(resources), **vars(scoring))
        deliver(result, "assoc_collocations.findings:CollocationFindings", text, pairing)


@without("stopwords", *DOCUMENT_OPTIONS)
@flat_options
def compound(
    corpus: CorpusPaths,
    *,
    phrases: Annotated[str | None, Flag("A result of collocations, or a list.", "RESULT")] = None,
    reading: Reading = Reading(),
    destination: Destination = Destination(),
) -> None:
    """Write a corpus's tokens with phrases joined by _.

    Each sentence gets a line.

    Examples:
        assoc collocations docs/examples/harbour.txt --stopwords english -o best.tsv
        assoc compound docs/examples/harbour.txt --phrases best.tsv
    """
    from assoc_collocations.compounding import compounded
    from assocmeasures import Corpus
    from assocmeasures.corpus.unused_options import refuse_unused_options

    if phrases is None:
        raise UsageError("Name the phrases with --phrases: a result of collocations, or a list.")
    with running(destination), opened(destination.path) as file:
        text = Corpus(corpus, **vars(reading))
        refuse_unused_options([text])
        for sentences in compounded(text, phrases):
            file.write("".join(f"{sentence}\n" for sentence in sentences.to_pylist()).encode())


@hookimpl
def assoc_commands() -> list[Callable[..., None]]:
    return [collocations, compound]
