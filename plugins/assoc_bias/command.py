"""The command `assoc bias`."""

from collections.abc import Callable

from assoc_bias.options import SCORING, STUDY, Study
from assocmeasures import hookimpl
from assocmeasures.base.flags import flat_options
from assocmeasures.cli.destinations import PLOTTED, Plotted
from assocmeasures.cli.output import delivering
from assocmeasures.corpus.options import RESOURCES, CorpusPaths, Reading, Resources
from assocmeasures.engine.options import SampleScoring


@flat_options
def bias(
    corpus: CorpusPaths,
    *,
    study: Study = STUDY,
    scoring: SampleScoring = SCORING,
    reading: Reading = Reading(),
    resources: Resources = RESOURCES,
    output: Plotted = PLOTTED,
) -> None:
    """Measure whether words are nearer to group A or to B.

    Without -c, every word is a target, --min-freq is 5 and --sort is interval.
    With -c, they are 0 and score.

    Examples:
        assoc bias docs/examples/harbour.txt --preset gender
        assoc bias docs/examples/harbour.txt -a she,her -b he,his -c 'ledger,engine*'
    """
    from assoc_bias import bias
    from assocmeasures import Corpus
    from assocmeasures.corpus.unused_options import refuse_unused_options

    with delivering(output) as deliver:
        text = Corpus(corpus, **vars(reading))
        refuse_unused_options([text], uses_columns=True)
        scoring = deliver.limited(scoring, 6 if study.by and study.c is None else 20)
        result = bias(text, **vars(study), **vars(resources), **vars(scoring))
        deliver(result, "assoc_bias.findings:BiasFindings", text, scoring.jobs)


@hookimpl
def assoc_commands() -> list[Callable[..., None]]:
    return [bias]
