"""The command `assoc keywords`."""

from collections.abc import Callable
from typing import Annotated

from assoc_keywords.options import SCORING, SIDES, UNITS, Sides, Units
from assocmeasures import UsageError, hookimpl
from assocmeasures.base.flags import Flag, flat_options
from assocmeasures.cli.destinations import PLOTTED, Plotted
from assocmeasures.cli.output import delivering
from assocmeasures.corpus.options import RESOURCES, Reading, Resources
from assocmeasures.engine.options import SampleScoring


@flat_options
def keywords(
    target: Annotated[
        str,
        Flag("The corpus to describe: a file, folder, quoted glob or frequency list.", "TARGET"),
    ],
    reference: Annotated[
        str | None,
        Flag("The corpus or list to compare it with; not needed with --by.", "REFERENCE"),
    ] = None,
    *,
    sides: Sides = SIDES,
    units: Units = UNITS,
    scoring: SampleScoring = SCORING,
    reading: Reading = Reading(),
    resources: Resources = RESOURCES,
    output: Plotted = PLOTTED,
) -> None:
    """Find the words that mark one corpus against another.

    Scores are positive for words that are more frequent in the target.

    Examples:
        assoc keywords docs/examples/orchard.txt docs/examples/harbour.txt
        assoc keywords docs/examples/orchard.txt docs/examples/general.tsv --top 5
        assoc keywords docs/examples/minutes.csv --text-column text --by committee
    """
    from assoc_keywords import keywords
    from assocmeasures import Corpus
    from assocmeasures.corpus.unused_options import refuse_unused_options

    if target == reference == "-":
        raise UsageError("Standard input can be only one side: name a file for the other.")
    with delivering(output) as deliver:
        corpora = [Corpus(p, **vars(reading)) for p in (target, reference) if p is not None]
        refuse_unused_options(corpora, uses_columns=True)
        scoring = deliver.limited(scoring, 6 if sides.by else 20)
        result = keywords(
            *corpora, **vars(sides), **vars(units), **vars(resources), **vars(scoring)
        )
        deliver(result, "assoc_keywords.findings:KeywordFindings", corpora, sides, units)


@hookimpl
def assoc_commands() -> list[Callable[..., None]]:
    return [keywords]
