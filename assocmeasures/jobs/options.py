"""The options of `concordance`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from assocmeasures.base.errors import UsageError
from assocmeasures.base.flags import Flag
from assocmeasures.corpus.options import Match, Nested, Window
from assocmeasures.engine.options import Jobs, Top, Words, names_in
from assocmeasures.search.options import NEAR

_WIDTH, _SEED = 60, 1


@dataclass(frozen=True)
class Search(Window):
    heading = "Lines"

    node: Annotated[
        Words | None,
        Flag("The words or phrases to show; * is any letters, ? is one.", "WORDS", shell_type=str),
    ] = None
    pattern: Annotated[
        str | None,
        Flag("Show the matches of a CQL pattern, or of a named one such as adj-noun.", "CQL"),
    ] = None
    match: Match = None
    nested: Nested = None
    near: Annotated[
        Words | None,
        Flag(
            f"A line for each of these in the window, by default {NEAR}.", "WORDS", shell_type=str
        ),
    ] = None
    vocab_min_freq: Annotated[
        int,
        Flag(
            "Skip words that occur fewer than N times when measuring the window, as bias does.", "N"
        ),
    ] = 0
    width: Annotated[int, Flag("Characters of context on each side.", "N", most=100_000)] = _WIDTH
    context: Annotated[
        Literal["width", "sentence"], Flag("Show --width characters, or the whole sentence.")
    ] = "width"
    sort: Annotated[
        str | Iterable[str] | None,
        Flag(
            "Sort by the node, by a column, or by a position: L1 is the first word to the "
            "left, and R1 to the right.",
            "A,B",
            shell_type=str,
        ),
    ] = None
    sample: Annotated[int | None, Flag("Draw N lines at random.", "N", least=1)] = None
    seed: Annotated[int, Flag("The seed of --sample.", "N", most=2**32 - 1)] = _SEED
    show: Annotated[
        str | Iterable[str] | None, Flag("Add these columns of each text.", "A,B", shell_type=str)
    ] = None
    top: Top = None
    jobs: Jobs = None

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("sort", "show"):
            names = dict.fromkeys(names_in(getattr(self, name)))
            object.__setattr__(self, name, ",".join(names) or None)
        if self.near is None and (self.sides or self.vocab_min_freq):
            raise UsageError("A window needs --near: name the words to look for in it.")
        if self.node is not None and self.pattern is not None:
            raise UsageError("--node cannot be combined with --pattern: leave one of them out.")
        if self.pattern is None and (self.match or self.nested):
            flag = "--match" if self.match else "--nested"
            raise UsageError(f"{flag} chooses among the matches of a pattern: add --pattern.")
        if self.sample is None and self.seed != _SEED:
            raise UsageError("--seed is for a random sample of the lines: add --sample N.")
        if self.context == "sentence" and self.width != _WIDTH:
            raise UsageError("--width cannot be combined with --context sentence: leave one out.")

    @property
    def sort_keys(self) -> list[str]:
        return names_in(self.sort)

    @property
    def shown(self) -> list[str]:
        return names_in(self.show)


SEARCH = Search()
