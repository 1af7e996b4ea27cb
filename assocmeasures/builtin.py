"""Registers the core's measures, tokenizers and commands, as a third party's plugin would."""

from collections.abc import Callable

from assocmeasures.measures.measure import Measure
from assocmeasures.registry.hookspecs import Tokenizer, hookimpl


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
def assoc_commands() -> list[Callable[..., None]]:
    from assocmeasures.cli.commands import evaluate, explain, measures, plugins, rank
    from assocmeasures.cli.text_commands import concordance, frequencies

    return [rank, frequencies, concordance, evaluate, explain, measures, plugins]
