"""Says which unit the tests of keywords and bias had, and what a small p then means."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, TypeAlias

import numpy as np

from assocmeasures.base.arrays import Bools, Ints
from assocmeasures.base.errors import UsageError
from assocmeasures.base.messages import counted, note
from assocmeasures.engine.corrections import LEVEL
from assocmeasures.engine.engine import Engine
from assocmeasures.engine.spread import Spread

Unit: TypeAlias = Literal["documents", "stretches", "tokens"]

ALWAYS_ENOUGH = np.iinfo(np.int64).max
"""A number of documents that passes any `--min-docs`."""

_MEANINGS: dict[Unit, str] = {
    "documents": "a small p means that the difference holds across texts like these",
    "stretches": "a small p means that the difference holds all through this text, though it may "
    "not in others",
    "tokens": "a small p means only that independent tokens would seldom differ so much, which is "
    "too optimistic, as words come in bursts",
}


def asked_unit(given: str | None, read: Sequence[str], min_docs: int) -> Unit:
    """From the keyword `documents` of a job, and the option of that name of each corpus."""
    if given not in (None, "none", "stretch"):
        raise UsageError(
            f"documents takes none or stretch here, not {given!r}: say what a document is with "
            "Corpus(..., documents=...)."
        )
    values = [given] if given else read
    if "none" in values and "stretch" in values:
        raise UsageError("One corpus has documents none and the other stretch: choose one.")
    if "none" in values and min_docs:
        raise UsageError("--min-docs cannot be combined with --documents none: leave one out.")
    return "tokens" if "none" in values else "stretches" if "stretch" in values else "documents"


def documents_to_count(
    f: Sequence[Ints], sizes: Sequence[int], spreads: Sequence[Spread | None]
) -> Ints:
    """What `--min-docs` tests: the documents with the word, on the side where it is commoner.

    A word in all of that side's documents always has enough. A side without a spread is one.
    """
    lead = f[0] * float(sizes[1]) - f[1] * float(sizes[0])
    counts = np.zeros(len(lead), np.int64)
    is_commoner: list[Bools] = [lead >= 0, lead <= 0]
    for spread, rows in zip(spreads, is_commoner, strict=True):
        own: Ints | int = ALWAYS_ENOUGH
        if spread:
            own = np.where(spread.holding < spread.sizes.documents, spread.holding, own)
        np.maximum(counts, own, out=counts, where=rows)
    return counts


class UnitReport:
    """Hears of each group's tests, and puts them into words for the summary and the metadata."""

    def __init__(self, asked: Unit, noun: str) -> None:
        self._asked, self._noun = asked, noun
        self._groups = Counter[Unit]()
        self._numbers = ""

    def add(self, unit: Unit, numbers: str = "") -> None:
        """`numbers` says how many documents or stretches there are."""
        self._groups[unit] += 1
        self._numbers = numbers

    def conclude(
        self, engine: Engine, limit: str, find_repeating: Callable[[], list[str]]
    ) -> dict[str, object]:
        """Adds to the summary, and gives the settings. `limit` says which rows have no test.

        `find_repeating` gives the columns in which several documents have the same value.
        """
        if not engine.needs_tests:
            return {}
        sentences = [*self._units(), limit, *self._outcome(engine)]
        if "documents" in self._groups and (repeating := find_repeating()):
            sentences.append(
                f"Several documents have the same {' or '.join(repeating[:3])}. Where that makes "
                f"them alike, count them as one, as with --document-column {repeating[0]}."
            )
        for sentence in (sentences := list(filter(None, sentences))):
            note(sentence)
        return {"unit": " or ".join(sorted(self._groups)) or None, "about_tests": sentences}

    def _units(self) -> Iterator[str]:
        total = self._groups.total()
        for unit, groups in sorted(self._groups.items()):
            where = "The" if groups == total else f"In {counted(groups, 'group')}, the"
            numbers = f" ({self._numbers})" if total == 1 and self._numbers else ""
            name = "equal stretches of the text" if unit == "stretches" else unit
            yield f"{where} tests take {name} as their unit{numbers}: {_MEANINGS[unit]}."
        if "stretches" in self._groups and self._asked == "documents":
            yield (
                "There are too few documents to test across them. If a file holds many "
                "independent texts, say so with --documents block or line."
            )

    def _outcome(self, engine: Engine) -> Iterator[str]:
        if not engine.tested:
            return
        level = LEVEL if engine.scoring.max_q is None else engine.scoring.max_q
        tested = counted(engine.tested, f"tested {self._noun}")
        start = f"The difference is significant (q ≤ {level:g}) for"
        if engine.significant:
            yield f"{start} {engine.significant:,} of {tested}."
        else:
            yield (
                f"{start} none of {tested}. That does not show that nothing differs: "
                f"--sort interval puts the most consistent {self._noun}s first."
            )
