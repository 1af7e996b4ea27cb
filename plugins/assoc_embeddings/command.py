"""The commands `assoc embedding-bias` and `assoc train-vectors`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from assoc_embeddings.options import SELECTION, STUDY, TRAINING, Selection, Study, Training
from assocmeasures import Description, UsageError, hookimpl
from assocmeasures.base import Flag, flat_options, without
from assocmeasures.cli import Shell
from assocmeasures.corpus import DOCUMENT_OPTIONS, CorpusPaths, Reading

if TYPE_CHECKING:
    import pyarrow as pa


@flat_options
def embedding_bias(
    vectors: Annotated[str, Flag("A GloVe or word2vec file; - is standard input.", "VECTORS")],
    *,
    study: Study = STUDY,
    selection: Selection = SELECTION,
    shell: Shell,
) -> "pa.Table":
    """Measure whether vectors are nearer to group A or to B.

    The targets, -c, are required. Intervals and p cover only the choice of context words.

    Examples:
        assoc embedding-bias docs/examples/vectors.txt --preset gender -c ledger
    """
    from assoc_embeddings import embedding_bias

    return embedding_bias(vectors, **vars(study), **vars(shell.limited(selection)))


@without("stopwords", *DOCUMENT_OPTIONS)
@flat_options
def train_vectors(
    corpus: CorpusPaths,
    *,
    training: Training = TRAINING,
    reading: Reading = Reading(),
    shell: Shell,
) -> None:
    """Train skip-gram word vectors on a corpus.

    -o FILE gets word2vec's text format, or its binary one if the name ends in .bin.
    Only --jobs 1 gives the same vectors twice. This needs the extra embeddings.

    Examples:
        assoc train-vectors docs/examples/harbour.txt --dimensions 20 -o vectors.txt
    """
    from assoc_embeddings import train_vectors
    from assoc_embeddings.writer import write_vectors

    if not (name := shell.output.output):
        raise UsageError("Name the file for the vectors with -o, such as -o vectors.txt.")
    text = shell.corpus(corpus, reading)
    with shell.file() as file:
        write_vectors(train_vectors(text, **vars(training)), file, name)


@hookimpl
def assoc_commands() -> list[Callable[..., object]]:
    return [embedding_bias, train_vectors]


@hookimpl
def assoc_findings() -> list[Description]:
    findings = "assoc_embeddings.findings:EmbeddingFindings"
    return [Description("embedding-bias", findings, has_figure=True)]
