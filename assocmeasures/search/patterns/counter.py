"""Finds the matches of a pattern."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa
import regex

from assocmeasures.base.arrays import Bools, Ints, joined, ranges
from assocmeasures.base.errors import UsageError
from assocmeasures.search.patterns.automaton import Automaton, Matches
from assocmeasures.search.patterns.fixed_items import fixed_items, only_marked_token
from assocmeasures.search.patterns.syntax import Condition, Test, parse
from assocmeasures.text.blocks import FOLDED, GAP, Block
from assocmeasures.text.carry import WordFlags
from assocmeasures.text.characters import folded
from assocmeasures.text.expressions import Allowance


def _tests(condition: Condition) -> Iterator[Test]:
    if isinstance(condition, Test):
        yield condition
    else:
        for part in condition.parts:
            yield from _tests(part)


class Pattern:
    """A compiled CQL pattern.

    `pair` names the attribute of each item. A final `*` spans the whole match. With `nested`
    as drop, a match that lies within another is left out.
    """

    def __init__(
        self,
        cql: str,
        pair: tuple[str, ...],
        *,
        longest: bool,
        keep_case: bool,
        nested: str = "keep",
    ) -> None:
        self.drops_nested = nested == "drop"
        self._tree = parse(cql)
        self.automaton = Automaton.of(self._tree)
        self.pair, self.longest, self.keep_case = pair, longest, keep_case
        self.allowances = {test: Allowance([test.expression]) for test in self.tests}
        """All threads draw on the same time."""

    def matcher(self) -> "Matcher":
        return Matcher(self)

    @property
    def slot(self) -> int | None:
        """The number of the marked token's condition, if every match has that one mark."""
        if (token := only_marked_token(self._tree)) is None:
            return None
        return self.automaton.conditions.index(token.condition)

    def fixed_items(self) -> list[str | None]:
        return fixed_items(self._tree, self.pair, self.keep_case)

    @property
    def tests(self) -> list[Test]:
        return list(dict.fromkeys(t for c in self.automaton.conditions for t in _tests(c)))

    @property
    def attributes(self) -> tuple[str, ...]:
        names = [
            *(test.attribute for test in self.tests),
            *(name.rstrip("*") for name in self.pair),
        ]
        return tuple(dict.fromkeys(names))


def _passing(test: Test, keep_case: bool, allowance: Allowance, values: pa.Array) -> list[bool]:
    is_text = test.attribute in FOLDED
    expression = test.expression
    if is_text:  # Spelt as the corpus is, except in a class, where that could move a range's end.
        expression = "".join(
            part if part.startswith("[") else folded(part, keep_case=True)
            for part in regex.split(r"(\[.*?\])", expression)
        )
    any_case = test.any_case or (is_text and not keep_case)
    matches = regex.compile(
        expression, regex.DOTALL | (regex.IGNORECASE if any_case else 0)
    ).fullmatch
    try:
        with allowance.running() as timeout:
            return [
                bool(matches(value, concurrent=False, timeout=timeout(value)))
                for value in values.to_pylist()
            ]
    except (TimeoutError, MemoryError):
        raise UsageError(
            f'The value "{test.expression:.60}" of the pattern takes too long on the words of '
            f"this corpus. {allowance.advice()}"
        ) from None


class Matcher:
    """Finds the matches of a pattern, a block at a time, and spells their items."""

    def __init__(self, pattern: Pattern) -> None:
        self._pattern = pattern
        self._flags = {
            test: WordFlags(partial(_passing, test, pattern.keep_case, allowance))
            for test, allowance in pattern.allowances.items()
        }
        self._reach = pattern.automaton.longest_match
        self._held: list[tuple[Block, Bools]] = []
        self._covered = -1
        """The furthest end of a match so far, counted from the start of the held text."""

    def feed(self, block: Block) -> tuple[Block, Matches, list[pa.Array]] | None:
        """The text whose matches the block settles, those matches, and the items of `Pattern.pair`.

        No match crosses a token that meets no condition, so even an endless sentence can be cut.
        """
        automaton, fits = self._pattern.automaton, self.fits(block)
        self._held.append((block, fits))
        barriers = np.flatnonzero(~fits.any(axis=0))
        waiting = min(len(block.ids) - 1 - barriers[-1] if len(barriers) else math.inf, self._reach)
        if sum(len(held.ids) for held, _ in self._held) <= waiting:
            return None
        whole = Block.joined([held for held, _ in self._held])
        fits = np.concatenate([own for _, own in self._held], axis=1)
        cut = len(whole.ids) - int(waiting)
        self._held = [(whole.part(slice(cut, None)), fits[:, cut:])]
        found = automaton.matches(fits, self._pattern.longest)
        found = Matches(*(column[found.start < cut] for column in found))
        if self._pattern.drops_nested:
            found = self._outermost(found, cut)
        items = zip(self._pattern.pair, (found.first, found.second), strict=False)
        return (
            whole.part(slice(cut)),
            found,
            [self._item(whole, found, name, at) for name, at in items],
        )

    def fits(self, block: Block) -> Bools:
        """For each condition of the pattern, the tokens that meet it."""
        conditions = self._pattern.automaton.conditions
        fits: Bools = np.array([self._fits(c, block) for c in conditions]) & (block.ids >= GAP)
        if "word" in block.attributes:  # What --ignore left out is a gap that has no spelling.
            fits &= block.attributes["word"] != GAP
        return fits

    def _outermost(self, found: Matches, cut: int) -> Matches:
        """The matches come from the last start to the first."""
        reached = np.maximum.accumulate(np.r_[self._covered, found.end[::-1]])
        self._covered = max(int(reached[-1]) - cut, -1)
        is_outermost = found.end > reached[:-1][::-1]
        return Matches(*(column[is_outermost] for column in found))

    def _fits(self, condition: Condition, block: Block) -> Bools:
        if isinstance(condition, Test):
            return self._flags[condition].of(block.attributes[condition.attribute], block.words)
        parts = [self._fits(part, block) for part in condition.parts]
        if condition.operator == "!":
            return ~parts[0]
        combine = np.logical_or if condition.operator == "|" else np.logical_and
        return combine.reduce(parts) if parts else np.ones(len(block.ids), bool)

    def _item(self, block: Block, found: Matches, name: str, at: Ints) -> pa.Array:
        ids = block.attributes[name.rstrip("*")]
        if not name.endswith("*"):
            return block.words(0).take(ids[at])
        lengths = found.end - found.start + 1
        values = block.words(0).take(ids[ranges(found.start, lengths)])
        return joined(values, np.cumsum(lengths), " ")
