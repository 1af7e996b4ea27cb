"""The commands `assoc collocations` and `assoc compound`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from assoc_collocations.options import PAIRING, SCORING, CollocationScoring, Pairing
from assoc_collocations.sketches.command import sketch
from assocmeasures import Description, UsageError, hookimpl
from assocmeasures.base import Flag, flat_options, without
from assocmeasures.cli import Format, Shell
from assocmeasures.corpus import (
    DOCUMENT_OPTIONS,
    CorpusPaths,
    Reading,
    Resources,
)

if TYPE_CHECKING:
    import pyarrow as pa


@flat_options
def collocations(
    corpus: CorpusPaths,
    *,
    pairing: Pairing = PAIRING,
    scoring: CollocationScoring = SCORING,
    reading: Reading = Reading(),
    resources: Resources = Resources(),
    shell: Shell,
) -> "pa.Table":
    """Rank the words that occur together in a corpus.

    By default they are adjacent. A window, --ngram, --pattern, --relation, --within and
    --aligned are the other ways to pair them.

    Examples:
        assoc collocations docs/examples/harbour.txt --stopwords english
        assoc collocations docs/examples/harbour.txt --node tide --window 3 -m pmi
        assoc collocations docs/examples/ferry.conllu --relation obj --min-freq 1
    """
    from assoc_collocations import collocations

    is_aligned, is_grouped = pairing.aligned is not None, pairing.by is not None
    if pairing.pair is not None and reading.attribute != "word":
        raise UsageError("--pair names the attributes of both items: leave out --attribute.")
    if is_aligned and reading.line_breaks == "space":
        raise UsageError("--aligned pairs the lines as they stand: leave out --line-breaks.")
    text = shell.corpus(corpus, reading, uses_columns=is_grouped, has_other_text=is_aligned)
    has_several_lists = pairing.has_several_relations or is_grouped or "," in str(pairing.node)
    scoring = shell.limited(scoring, 6 if has_several_lists else 20)
    return collocations(text, **vars(pairing), **vars(resources), **vars(scoring))


@without("stopwords", *DOCUMENT_OPTIONS)
@flat_options
def compound(
    corpus: CorpusPaths,
    *,
    phrases: Annotated[str | None, Flag("A result of collocations, or a list.", "RESULT")] = None,
    keep_rows: Annotated[bool, Flag("Write a table back, with each text in its own row.")] = False,
    format: Annotated[
        Format | None,
        Flag(
            "The format of the table that --keep-rows writes. By default, the file's ending "
            "tells it."
        ),
    ] = None,
    reading: Reading = Reading(),
    shell: Shell,
) -> None:
    """Write a corpus's tokens with phrases joined by _.

    Each sentence gets a line, unless --keep-rows is given.

    Examples:
        assoc collocations docs/examples/harbour.txt --stopwords english -o best.tsv
        assoc compound docs/examples/harbour.txt --phrases best.tsv
    """
    from assoc_collocations.compounding import compound, compounded

    if phrases is None:
        raise UsageError("Name the phrases with --phrases: a result of collocations, or a list.")
    if keep_rows:
        shell.choose_format(format)
        rows = compound(shell.corpus(corpus, reading), phrases=phrases, keep_rows=True)
        shell.deliver(rows, "compound")
        return
    if format is not None:
        raise UsageError("--format is for the table of --keep-rows: add that, or leave it out.")
    with shell.file() as file:
        for sentences in compounded(shell.corpus(corpus, reading), phrases):
            file.write("".join(f"{sentence}\n" for sentence in sentences.to_pylist()).encode())


@hookimpl
def assoc_commands() -> list[Callable[..., object]]:
    return [collocations, sketch, compound]


@hookimpl
def assoc_findings() -> list[Description]:
    findings = "assoc_collocations.findings:CollocationFindings"
    of_sketches = "assoc_collocations.sketches.findings:SketchFindings"
    return [
        Description("collocations", findings, has_figure=True, has_lines=True, has_examples=True),
        Description("sketch", of_sketches, has_figure=True, has_lines=True),
    ]
