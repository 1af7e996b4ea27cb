"""The hooks through which a plugin adds to the product."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import pluggy

from assocmeasures.measures.measure import Measure

hookimpl = pluggy.HookimplMarker("assocmeasures")
hookspec = pluggy.HookspecMarker("assocmeasures")


@dataclass(frozen=True)
class Tokenizer:
    """A name for `--tokenizer`, and a function that splits one whitespace-free chunk of text.

    The function returns words and punctuation alike, in order. It runs once for each distinct
    chunk, so its result must depend on nothing else.
    """

    name: str
    function: Callable[[str], Iterable[str]]


@dataclass(frozen=True)
class Description:
    """Names the class that gives the sentences and the figure of a command's result.

    Args:
        findings: A subclass of `Findings`. As "module:Class", it is imported only when needed.
        has_figure: Whether the command gets `--plot`.
        has_lines: Whether it gets `--examples`.
        has_examples: Whether that adds a column too, from the findings' method `examples`.
    """

    command: str
    findings: str | type
    has_figure: bool = False
    has_lines: bool = False
    has_examples: bool = False


@hookspec
def assoc_findings() -> list[Description]:
    """What the reports and figures of commands are made with."""
    raise NotImplementedError


@hookspec
def assoc_measures() -> list[Measure]:
    """Measures, for `--measure` in every command."""
    raise NotImplementedError


@hookspec
def assoc_commands() -> list[Callable[..., object]]:
    """Typed functions, which become commands of `assoc`. Each may return an Arrow table."""
    raise NotImplementedError


@hookspec
def assoc_tokenizers() -> list[Tokenizer]:
    """Tokenizers, for `--tokenizer`."""
    raise NotImplementedError
