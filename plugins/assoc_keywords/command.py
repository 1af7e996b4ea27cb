"""The command `assoc keywords`."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from assoc_keywords.options import SCORING, SIDES, UNITS, Sides, Units
from assocmeasures import Description, UsageError, hookimpl
from assocmeasures.base import Flag, flat_options
from assocmeasures.cli import Shell
from assocmeasures.corpus import Reading, Resources
from assocmeasures.engine import SampleScoring

if TYPE_CHECKING:
    import pyarrow as pa


@flat_options
def keywords(
    target: Annotated[
        str,
        Flag("The corpus to describe: a file, folder, quoted glob or frequency list.", "TARGET"),
    ],
    reference: Annotated[
        str | None,
        Flag(
            "The corpus or list to compare it with; not needed with --by or --where.", "REFERENCE"
        ),
    ] = None,
    *,
    sides: Sides = SIDES,
    units: Units = UNITS,
    scoring: SampleScoring = SCORING,
    reading: Reading = Reading(),
    resources: Resources = Resources(),
    shell: Shell,
) -> "pa.Table":
    """Find the words that mark one corpus against another.

    Scores are positive for words that are more frequent in the target.

    Examples:
        assoc keywords docs/examples/orchard.txt docs/examples/harbour.txt
        assoc keywords docs/examples/orchard.txt docs/examples/general.tsv --top 5
        assoc keywords docs/examples/minutes.csv --text-column text --by committee
        assoc keywords docs/examples/orchard.txt docs/examples/harbour.txt --near the
    """
    from assoc_keywords import keywords

    if target == reference == "-":
        raise UsageError("Standard input can be only one side: name a file for the other.")
    if target == reference and (sides.reference_where or (reading.where and not sides.by)):
        reference = None  # Both sides are selections of one corpus.
    paths = [target] if reference is None else [target, reference]
    readings = [reading, replace(reading, where=sides.reference_where)]
    first, *second = shell.corpora(paths, readings, uses_columns=True)
    scoring = shell.limited(scoring, 6 if sides.by else 20)
    options = vars(sides) | vars(units) | vars(resources) | vars(scoring)
    return keywords(first, second[0] if second else None, **options)


@hookimpl
def assoc_commands() -> list[Callable[..., object]]:
    return [keywords]


@hookimpl
def assoc_findings() -> list[Description]:
    findings = "assoc_keywords.findings:KeywordFindings"
    return [Description("keywords", findings, has_figure=True, has_lines=True, has_examples=True)]
