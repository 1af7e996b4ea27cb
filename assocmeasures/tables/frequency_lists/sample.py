"""The start of what may be a frequency list, and what the names of its columns mean."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from assocmeasures.base.arrays import Floats
from assocmeasures.tables.opening.grid import mostly
from assocmeasures.tables.opening.numerals import is_number

WORD_NAMES = [
    "word",
    "words",
    "wordform",
    "spelling",
    "wort",
    "woord",
    "mot",
    "palabra",
    "parola",
    "item",
    "token",
    "form",
    "term",
    "feature",
    "ngram",
    "bigram",
    "trigram",
    "phrase",
    "cluster",
    "lemma",
    "type",
    "headword",
]
"""The likelier first."""
COUNT_NAMES = [
    "f",
    "freq",
    "frq",
    "frequency",
    "count",
    "counts",
    "freqcount",
    "wffreqcount",
    "wcount",
    "rawfreq",
    "rawfrequency",
    "absolutefrequency",
    "occurrences",
    "häufigkeit",
    "frequenz",
    "anzahl",
    "fréquence",
    "frecuencia",
    "frequenza",
    "matchcount",
]

MOST_COLUMNS = 50
"""More than any list has. A matrix of numbers may have thousands."""

# The tags of CLAWS 5, Kilgarriff's lemma lists and Universal Dependencies. Most other sets are
# known by their capitals.
_TAG = re.compile(
    r"(aj[0cs]|at0|av[0pq]|cj[cst]|crd|dps|dt[0q]|ex0|itj|n[np][012]|ord|pn[ipqx]|pos|pr[fp]"
    r"|pu[lnqr]|to0|unc|v[bdhv][bdginz]|vm0|xx0|zz0|-)+|[anv]|adj|adp|adv|aux|c?conj|det|intj"
    r"|infinitive-marker|interjection|modal|noun|num|prep|pron|propn|punct|sconj|verb"
)
_CAPITALS = re.compile(r"!*[A-Z][A-Z\d$-]{0,7}")


def key(name: str) -> str:
    """A column's name without its case, spaces and punctuation."""
    return re.sub(r"[^\w%#]|_", "", name.lower())


def are_tags(cells: list[str], words: list[str]) -> bool:
    """Whether a column beside the words holds their tags."""
    # A tag set is far smaller than a vocabulary, once the rows outnumber its 40 or so tags.
    if len(cells) > 40 and 8 * len(set(cells)) < len(set(words)):
        return True
    if mostly(map(_CAPITALS.fullmatch, cells)) and any(map(str.islower, words)):
        return True
    return mostly(_TAG.fullmatch(cell.lower()) for cell in cells) and set(cells) != {"a"}


@dataclass(frozen=True)
class Sample:
    names: list[str]
    """All empty without a header."""
    columns: list[list[str]]
    spaced: bool = False
    """Whether only spaces part the cells, as they do the words of prose."""
    titles: int = 0
    """The number of lines above that are neither comments nor the header."""

    @cached_property
    def keys(self) -> list[str]:
        return list(map(key, self.names))

    @cached_property
    def numeric(self) -> list[int]:
        """The columns of numbers. One of them holds the words, if no other can."""
        misses = [sum(not is_number(cell) for cell in cells) for cells in self.columns]
        size = len(self.columns[0])
        # As in `mostly`. Of two rows, one may be bad unless spaces leave it as likely to be prose.
        allowed = max(size > 2 or (size == 2 and not self.spaced), size // 10)
        found = [i for i, n in enumerate(misses) if n <= allowed]
        if found and not any(any(c) for i, c in enumerate(self.columns) if i not in found):
            worst = max(found, key=misses.__getitem__)
            return [i for i in found if i != worst or not misses[i]]
        return found

    @cached_property
    def textual(self) -> list[int]:
        return [i for i, cells in enumerate(self.columns) if i not in self.numeric and any(cells)]

    def is_whole(self, column: int) -> bool:
        whole = r"\d+([.,]0+)?|[1-9]\d{0,2}(\D\d{3})+([.,]0+)?|[\d.,]+[eE]\+?\d+"
        return mostly(re.fullmatch(whole, cell) for cell in self.columns[column])

    def values(self, column: int) -> Floats:
        """A column of whole numbers, well enough to see its order. NaN for other cells."""
        cells = (re.sub(r"[.,]0{1,2}$|\W(?=\d{3}(\D|$))", "", c) for c in self.columns[column])
        fit = r"\d{1,18}|\d(\.\d+)?[eE]\+?\d\d?"
        return np.array([float(c) if re.fullmatch(fit, c, re.ASCII) else np.nan for c in cells])

    def label(self, column: int) -> str:
        """A name for messages, which no other column has."""
        name = self.names[column]
        is_apt = name and self.names.count(name) == 1 and not name.isdecimal()
        return name if is_apt else str(column + 1)
