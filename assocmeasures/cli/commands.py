"""The commands of the core."""

from typing import Annotated

from assocmeasures import registry
from assocmeasures.base import messages
from assocmeasures.base.flags import Flag, flat_options
from assocmeasures.cli.destinations import PLOTTED, Output, Plotted
from assocmeasures.cli.output import delivering
from assocmeasures.engine.options import (
    QUESTION,
    RANK_LAYOUT,
    RANK_SCORING,
    Layout,
    PairScoring,
    Question,
)
from assocmeasures.jobs.evaluation.options import COMPARISON, Comparison

TablePath = Annotated[
    str, Flag("A TSV, CSV, xlsx, JSON or Parquet file; - is standard input.", "TABLE")
]


@flat_options
def rank(
    table: TablePath,
    *,
    layout: Layout = RANK_LAYOUT,
    scoring: PairScoring = RANK_SCORING,
    output: Plotted = PLOTTED,
) -> None:
    """Score a table of counts.

    It may hold the columns f f1 f2 N, or O11 O12 O21 O22, or f1 N1 f2 N2, or be the result of
    another command. Or it lists pairs, with a count or one observation a row.

    Examples:
        assoc rank docs/examples/pairs.tsv -m pmi,llr
        assoc rank docs/examples/pairs.tsv -m log_odds --significance -o ranked.csv
    """
    from assocmeasures.jobs.ranking import rank

    with delivering(output) as deliver:
        result = rank(table, **vars(layout), **vars(deliver.limited(scoring)))
        deliver(result, "assocmeasures.report.findings.pairs:PairFindings")


@flat_options
def evaluate(
    table: TablePath,
    *,
    comparison: Comparison = COMPARISON,
    layout: Layout = RANK_LAYOUT,
    output: Plotted = PLOTTED,
) -> None:
    """Compare measures with a gold standard.

    Columns that already hold scores will do too.
    Yes/no gold gives average precision, and numeric gold gives correlations.

    Examples:
        assoc evaluate docs/examples/pairs.tsv --gold docs/examples/idioms.tsv
    """
    from assocmeasures.jobs.evaluation.job import evaluation

    with delivering(output) as deliver:
        done = evaluation(table, comparison, layout)
        deliver(done.result, "assocmeasures.report.findings.evaluation:EvaluationFindings", done)


@flat_options
def explain(
    cells: Annotated[
        list[float] | None, Flag("O11 O12 O21 O22, or use the four options.", "CELLS")
    ] = None,
    *,
    question: Question = QUESTION,
    output: Output = Output(),
) -> None:
    """Score one 2x2 table with every measure.

    With --find, it names the measure behind another tool's number.

    Examples:
        assoc explain 30 70 10 190
        assoc explain --f 30 --f1 100 --f2 40 --total 300 --find 29.039
    """
    from assocmeasures.jobs.explaining import explain, one_table
    from assocmeasures.report.terminal.view import show_two_by_two

    with delivering(output) as deliver:
        result = explain(*cells or (), **vars(question))
        if output.is_view:
            show_two_by_two(one_table(cells or (), question))
        deliver(result)


@flat_options
def measures(
    name: Annotated[
        str | None,
        Flag("One measure, to show in full.", "NAME", values=lambda: registry.measures().names),
    ] = None,
    *,
    output: Output = Output(),
) -> None:
    """List the registered measures, or describe one.

    Examples:
        assoc measures
        assoc measures log_dice
    """
    from assocmeasures.jobs.catalogue import measure_table
    from assocmeasures.report.terminal.view import show_records

    with delivering(output) as deliver:
        table = measure_table(name)
        if not output.is_view:
            deliver(table)
        elif name:
            show_records(table)
        else:
            messages.note("For zero cells, citations and other tools' names: assoc measures NAME.")
            brief = table.select(["family", "measure", "definition"])
            deliver(brief.rename_columns({"family": "group"}))  # Shown as headings.


@flat_options
def plugins(*, output: Output = Output()) -> None:
    """List the plugins, with their origins and what they add.

    Examples:
        assoc plugins
        assoc plugins --plugin plugins/example/assoc_example.py
    """
    from assocmeasures.jobs.catalogue import plugin_table
    from assocmeasures.report.terminal.view import show_records

    with delivering(output) as deliver:
        (show_records if output.is_view else deliver)(plugin_table())
