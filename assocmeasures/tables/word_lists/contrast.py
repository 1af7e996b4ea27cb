"""The options that name two groups of words and their targets, for every kind of bias."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Literal

from assocmeasures.base.errors import UsageError
from assocmeasures.base.flags import Flag, Options
from assocmeasures.base.messages import listed
from assocmeasures.engine.options import Words

if TYPE_CHECKING:
    from assocmeasures.tables.word_lists.pools import Pool

_PRESETS = {
    "gender": {
        "women": ("female", "woman", "girl", "sister", "she", "her", "hers", "daughter"),
        "men": ("male", "man", "boy", "brother", "he", "him", "his", "son"),
    },
}

VocabMinFreq = Annotated[
    int | None,
    Flag(
        "First remove the words that occur fewer than N times. By default, N is 1 for "
        "every 100,000 tokens, and at most 100.",
        "N",
    ),
]


def vocabulary_threshold(given: int | None, tokens: int) -> int:
    return min(100, math.ceil(tokens / 100_000)) if given is None else given


def _shared_words(one: list["Pool"], other: list["Pool"]) -> list[str]:
    return sorted({w for p in one for w in p.words} & {w for p in other for w in p.words})


def _words(name: str, help: str) -> Flag:
    return Flag(help, "WORDS", names=(name,), shell_type=str)


@dataclass(frozen=True)
class WordLists:
    """`c` is None where no target was named."""

    GROUPS = (("A", "-a"), ("B", "-b"))
    """Each one's name and flag."""

    a: list["Pool"]
    b: list["Pool"]
    c: list["Pool"] | None
    a_label: str
    b_label: str
    versus: list["Pool"] | None = None

    @property
    def contrasted(self) -> tuple[str, str]:
        """Short names for the two lists of targets. A list of one pool has that pool's."""
        x, y = (listed([pool.label for pool in own or ()], 3) for own in (self.c, self.versus))
        return x, y

    @property
    def settings(self) -> dict[str, object]:
        lists = {"a": self.a, "b": self.b, "c": self.c, "versus": self.versus}
        typed = {k: [p.entry for p in pools] if pools else None for k, pools in lists.items()}
        return vars(self) | typed


@dataclass(frozen=True)
class Contrast(Options):
    heading = "Groups and targets"

    a: Annotated[Words | None, _words("-a", "The words of group A: a comma list or a file.")] = None
    b: Annotated[Words | None, _words("-b", "The words of group B.")] = None
    c: Annotated[
        Words | None,
        _words(
            "-c",
            "The targets, whose leaning is measured. nurse+nurses and nurs* each count "
            "several words as one.",
        ),
    ] = None
    versus: Annotated[
        Words | None,
        _words(
            "--versus",
            "A second list of targets. The result is one row: whether -c leans more to A than "
            "this list does.",
        ),
    ] = None
    preset: Annotated[
        Literal["gender"] | None, Flag("Ready-made groups: female words as A, male words as B.")
    ] = None
    a_label: Annotated[str | None, Flag("The name of A in sentences and figures.", "NAME")] = None
    b_label: Annotated[str | None, Flag("The name of B.", "NAME")] = None

    def groups(self) -> tuple[Words, ...]:
        if self.preset and self.a is None and self.b is None:
            return tuple(_PRESETS[self.preset].values())
        if self.preset or self.a is None or self.b is None:
            raise UsageError("Name the two groups either with -a and -b, or with --preset.")
        return self.a, self.b

    def word_lists(self, read: Callable[[Words], list["Pool"]]) -> WordLists:
        """The lists, checked for what is wrong with them whatever the corpus."""
        a, b = map(read, self.groups())
        for pools, (name, flag) in zip((a, b), WordLists.GROUPS, strict=True):
            if not pools:
                raise UsageError(f"Group {name} is empty: give {flag} at least one word.")
        if both := _shared_words(a, b):
            raise UsageError(f"Both groups have {listed(both)}: keep each word in one group.")
        a_label, b_label = _PRESETS[self.preset] if self.preset else "AB"
        targets, others = self.targets(read)
        return WordLists(a, b, targets, self.a_label or a_label, self.b_label or b_label, others)

    def targets(
        self, read: Callable[[Words], list["Pool"]]
    ) -> tuple[list["Pool"] | None, list["Pool"] | None]:
        """Those of -c and those of --versus."""
        c = None if self.c is None else read(self.c)
        if c == []:
            raise UsageError("-c is empty: name a target.")
        by_label: dict[str, Pool] = {}
        for pool in c or ():
            if set(by_label.setdefault(pool.label, pool).words) != set(pool.words):
                raise UsageError(f"Two targets are named {pool.label}: rename one of them.")
        targets = list(by_label.values()) or None
        return (targets, self._other_targets(read, targets))

    def _other_targets(
        self, read: Callable[[Words], list["Pool"]], targets: list["Pool"] | None
    ) -> list["Pool"] | None:
        if self.versus is None:
            return None
        if not targets:
            raise UsageError("--versus is the second list of targets: name the first with -c.")
        if not (others := read(self.versus)):
            raise UsageError("--versus is empty: name a target.")
        if both := _shared_words(targets, others):
            raise UsageError(f"-c and --versus both have {listed(both)}: keep each word in one.")
        return others
