"""The options that make a job count phrases in place of words."""

from dataclasses import dataclass
from typing import Annotated

from assocmeasures.base.errors import UsageError
from assocmeasures.base.flags import Flag, Options
from assocmeasures.corpus.options import Match, Nested

NEAR = 5
"""The window of `--near`, unless another is given."""


@dataclass(frozen=True)
class Phrasing(Options):
    ngram: Annotated[int, Flag("Count phrases of N words.", "N", least=1, most=8)] = 1
    pattern: Annotated[
        str | None,
        Flag("Count the matches of a CQL pattern, or of a named one such as adj-noun.", "CQL"),
    ] = None
    match: Match = None
    nested: Nested = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.pattern is not None and self.ngram > 1:
            raise UsageError("--pattern cannot be combined with --ngram: leave one of them out.")
        if self.pattern is None and (self.match or self.nested):
            flag = "--match" if self.match else "--nested"
            raise UsageError(f"{flag} chooses among the matches of a pattern: add --pattern.")

    @property
    def keeps_size(self) -> bool:
        """Whether a text's size is its tokens, though its rows are not words."""
        return self.pattern is not None

    @property
    def are_phrases(self) -> bool:
        return self.ngram > 1 or self.pattern is not None
