"""The clitics and elided words that a stop list means, though it spells them otherwise."""

import re
from collections.abc import Iterator

from assocmeasures.tables.word_lists.pools import Pool
from assocmeasures.text.words import ELIDED

_CLITIC = re.compile(r"(?i)(?:\w+')?(s|re|ve|ll|d|m|t)")
# Of the bare forms, only those that are no words: "all" and "un" do not mean all' and un'.
_ELIDED = re.compile(rf"(?i)({ELIDED})'[aeiouyhàâèéêîô]\w*|([cdjlmnst]|\w*qu|[dn]ell|dall|sull)")


def _forms(word: str) -> Iterator[str]:
    if clitic := _CLITIC.fullmatch(word):
        yield f"'{clitic[1]}"
    if word.lower().endswith("n't"):
        yield word[-3:]
    if elided := _ELIDED.fullmatch(word):
        yield f"{elided[1] or elided[2]}'"


def meant_clitics(stop_list: list[Pool]) -> Pool:
    """Many lists have s and l for 's and l', or only whole forms such as she's and qu'il."""
    words = (word.replace("’", "'") for word in Pool.union(stop_list).words)
    return Pool(tuple(dict.fromkeys(form for word in words for form in _forms(word))))
