"""The commands `assoc embedding-bias` and `assoc train-vectors`."""

from collections.abc import Callable
from typing import Annotated

from assoc_embeddings.options import SELECTION, STUDY, TRAINING, Selection, Study, Training
from assocmeasures import UsageError, hookimpl
from assocmeasures.base.flags import Flag, flat_options, without
from assocmeasures.cli.destinations import PLOTTED, Destination, Plotted
from assocmeasures.cli.output import delivering, opened, running
from assocmeasures.corpus.options import DOCUMENT_OPTIONS, CorpusPaths, Reading


@flat_options
def embedding_bias(
    vectors: Annotated[str, Flag("A GloVe or word2vec file; - is standard input.", "VECTORS")],
    *,
    study: Study = STUDY,
    selection: Selection = SELECTION,
    output: Plotted = PLOTTED,
) -> None:
    """Measure whether vectors are nearer to group A or to B.

    The targets, -c, are required. Intervals and p cover only the choice of context words.

    Examples:
        assoc embedding-bias docs/examples/vectors.txt --preset gender -c ledger
    """
    from assoc_embeddings import embedding_bias

    with delivering(output) as deliver:
        result = embedding_bias(vectors, **vars(study), **vars(deliver.limited(selection)))
        deliver(result, "assoc_embeddings.findings:EmbeddingFindings")


@without("stopwords", *DOCUMENT_OPTIONS)
@flat_options
def train_vectors(
    corpus: CorpusPaths,
    *,
    training: Training = TRAINING,
    reading: Reading = Reading(),
    destination: Destination = Destination(),
) -> None:
    """Train skip-gram word vectors on a corpus.

    -o FILE gets word2vec's text format, or its binary one if the name ends in .bin.
    Only --jobs 1 gives the same vectors twice. This needs the extra embeddings.

    Examples:
        assoc train-vectors docs/examples/harbour.txt --dimensions 20 -o vectors.txt
    """
    from assoc_embeddings import train_vectors
    from assoc_embeddings.writer import write_vectors
    from assocmeasures import Corpus
    from assocmeasures.corpus.unused_options import refuse_unused_options

    if not destination.output:
        raise UsageError("Name the file for the vectors with -o, such as -o vectors.txt.")
    with running(destination):
        text = Corpus(corpus, **vars(reading))
        refuse_unused_options([text])
        with opened(destination.path) as file:
            write_vectors(train_vectors(text, **vars(training)), file, destination.output)


@hookimpl
def assoc_commands() -> list[Callable[..., None]]:
    return [embedding_bias, train_vectors]
