"""The command `assoc trends`."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from assoc_trends.options import Question
from assocmeasures import Description, hookimpl, kit

if TYPE_CHECKING:
    import pyarrow as pa


@kit.flat_options
def trends(
    corpus: kit.CorpusPaths,
    *,
    question: Question = Question(),
    selection: kit.Selection = kit.Selection(),
    reading: kit.Reading = kit.Reading(),
    resources: kit.Resources = kit.Resources(),
    shell: kit.Shell,
) -> "pa.Table":
    """Rank the words that rise and fall over time.

    Examples:
        assoc trends docs/examples/logbook.csv --text-column text --time year
        assoc trends docs/examples/logbook.csv --text-column text --time year --top 3
    """
    from assoc_trends import trends

    text = shell.corpus(corpus, reading, uses_columns=True)
    return trends(text, **vars(question), **vars(shell.limited(selection)), **vars(resources))


@hookimpl
def assoc_commands() -> list[Callable[..., object]]:
    return [trends]


@hookimpl
def assoc_findings() -> list[Description]:
    findings = "assoc_trends.findings:TrendFindings"
    return [Description("trends", findings, has_figure=True, has_lines=True)]
