"""Registers the core's measures, tokenizers and commands, as a third party's plugin would."""

from collections.abc import Callable

from assocmeasures.measures.measure import Measure
from assocmeasures.registry.hookspecs import Description, Tokenizer, hookimpl


@hookimpl
def assoc_measures() -> list[Measure]:
    from assocmeasures.measures import (
        effect_size,
        exact,
        information,
        likelihood,
        overlap,
        standardised,
    )

    modules = (information, likelihood, standardised, exact, effect_size, overlap)
    return [measure for module in modules for measure in module.measure.members]


@hookimpl
def assoc_tokenizers() -> list[Tokenizer]:
    from assocmeasures.text.tokenizers import APOSTROPHES, WHITESPACE, WORDS

    return [WORDS, WHITESPACE, APOSTROPHES]


@hookimpl
def assoc_commands() -> list[Callable[..., object]]:
    from assocmeasures.cli import commands as c
    from assocmeasures.cli.index_command import index

    of_text = [c.frequencies, c.concordance, index]
    return [c.rank, *of_text, c.evaluate, c.explain, c.measures, c.plugins]


@hookimpl
def assoc_findings() -> list[Description]:
    folder = "assocmeasures.report.findings"
    return [
        Description("rank", f"{folder}.pairs:PairFindings", has_figure=True),
        Description(
            "frequencies",
            f"{folder}.frequencies:FrequencyFindings",
            has_figure=True,
            has_lines=True,
        ),
        Description("concordance", f"{folder}.concordance:ConcordanceFindings", has_figure=True),
        Description("evaluate", f"{folder}.evaluation:EvaluationFindings", has_figure=True),
    ]
