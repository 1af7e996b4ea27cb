"""The three hooks through which a plugin adds to the product."""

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


@hookspec
def assoc_measures() -> list[Measure]:
    """Measures, for `--measure` in every command."""
    raise NotImplementedError


@hookspec
def assoc_commands() -> list[Callable[..., None]]:
    """Typed functions, each of which typer turns into a command of `assoc`."""
    raise NotImplementedError


@hookspec
def assoc_tokenizers() -> list[Tokenizer]:
    """Tokenizers, for `--tokenizer`."""
    raise NotImplementedError
