"""The command `assoc bias`."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from assoc_bias.options import SCORING, STUDY, Study
from assocmeasures import Description, hookimpl
from assocmeasures.base import flat_options
from assocmeasures.cli import Shell
from assocmeasures.corpus import CorpusPaths, Reading, Resources
from assocmeasures.engine import SampleScoring

if TYPE_CHECKING:
    import pyarrow as pa


@flat_options
def bias(
    corpus: CorpusPaths,
    *,
    study: Study = STUDY,
    scoring: SampleScoring = SCORING,
    reading: Reading = Reading(),
    resources: Resources = Resources(),
    shell: Shell,
) -> "pa.Table":
    """Measure whether words are nearer to group A or to B.

    Name the two groups with -a and -b, and the words to measure with -c. Without -c, you get
    every word that is near the groups 5 times or more, with the surest leanings at the two ends.

    Examples:
        assoc bias docs/examples/harbour.txt --preset gender
        assoc bias docs/examples/harbour.txt -a she,her -b he,his -c 'ledger,engine*'
        assoc bias docs/examples/harbour.txt --preset gender -c ledger --versus engine
    """
    from assoc_bias import bias

    text = shell.corpus(corpus, reading, uses_columns=True)
    scoring = shell.limited(scoring, 6 if (study.by or study.contexts) and study.c is None else 20)
    return bias(text, **vars(study), **vars(resources), **vars(scoring))


@hookimpl
def assoc_commands() -> list[Callable[..., object]]:
    return [bias]


@hookimpl
def assoc_findings() -> list[Description]:
    findings = "assoc_bias.findings:BiasFindings"
    return [Description("bias", findings, has_figure=True, has_lines=True)]
