"""Turns dependency trees into the pairs that a dictionary writer wants, whatever their labels.

Relations are named as in Universal Dependencies, with a preposition after a colon: `obl:in`.
"""

from typing import NamedTuple

import numpy as np

from assocmeasures.base import Bools, Ints
from assocmeasures.search import Coded, Parses

COORDINATION = "conj"
"""It has no direction: each pair is listed under both its words."""

# spaCy's English labels, and then its German ones.
_UNIVERSAL = {
    "dobj": "obj", "dative": "iobj", "nsubjpass": "nsubj:pass", "poss": "nmod:poss",
    "prt": "compound:prt", "npadvmod": "obl", "oprd": "xcomp", "agent": "prep", "attr": "acomp",
    "sb": "nsubj", "oa": "obj", "da": "iobj", "ag": "nmod:poss", "svp": "compound:prt",
    "mo": "advmod", "mnr": "prep", "op": "prep", "pg": "prep", "sbp": "prep", "pd": "acomp",
    "nk": "pobj", "cj": "conj",
}  # fmt: skip
_KEPT_SUBTYPES = ("nsubj:pass", "nsubj:cop", "nmod:poss", "compound:prt")
# Function words, loose ends, and the links between clauses, whose verbs are no collocates.
_LEFT_OUT = {
    "_", "root", "dep", "punct", "det", "predet", "aux", "auxpass", "cc", "preconj", "mark", "expl",
    "neg", "nummod", "quantmod", "clf", "flat", "appos", "list", "meta", "intj", "discourse",
    "vocative", "parataxis", "orphan", "goeswith", "reparandum", "dislocated", "ccomp", "csubj",
    "csubjpass", "advcl", "acl", "relcl", "pcomp",
    "ac", "app", "cd", "cm", "cp", "dm", "ep", "ju", "ng", "nmc", "oc", "par", "ph", "pm", "pnc",
    "rc", "re", "rs", "uc", "vo",
}  # fmt: skip
_ROLES = (
    *("prep", "pobj", "case", "fixed", "cop", "acomp"),  # These only lead to other relations.
    *("nmod", "obl", "nsubj", "nsubj:cop", "xcomp", "amod", "advmod", "iobj", COORDINATION),
)
PREP, POBJ, CASE, FIXED, COP, ACOMP = range(6)
NMOD, OBL, NSUBJ, NSUBJ_COP, XCOMP, AMOD, ADVMOD, IOBJ, CONJ = range(6, len(_ROLES))
_NONE = -1
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")


class Links(NamedTuple):
    """Pairs of tokens with their relation's number, and any preposition that joins them."""

    head: Ints
    dependent: Ints
    relation: Ints
    preposition: Ints
    """The dependent itself, where there is none."""


def _universal(label: str) -> str | None:
    label = label.lower()
    base = label if label in _KEPT_SUBTYPES else label.partition(":")[0]
    return None if base in _LEFT_OUT else _UNIVERSAL.get(base, base)


def _are(tags: Coded, tokens: Ints, *names: str) -> Bools:
    is_named = np.array([*(tag in names for tag in tags.values.to_pylist()), False])
    return is_named[tags.ids[tokens]]


def _find(keys: Ints, values: Ints, wanted: Ints, last: bool = False) -> Ints:
    """For each wanted key, the first or the last of its values, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    order = np.argsort(keys, kind="stable")
    places = np.searchsorted(keys[order], wanted, "right" if last else "left") - last
    found = order.take(places, mode="clip")
    return np.where(keys[found] == wanted, values[found], -1)


class _Trees:
    """Each token's role and head, as they are rewritten."""

    def __init__(self, parses: Parses, roles: Ints) -> None:
        self._upos, self.role = parses.upos, roles
        self.head = np.arange(len(roles), dtype=np.int32) + parses.heads
        roles[parses.heads == 0] = _NONE

    def having(self, *roles: int) -> Ints:
        return np.flatnonzero(np.logical_or.reduce([self.role == role for role in roles]))

    def join_prepositions(self) -> tuple[Ints, Ints, Ints]:
        """The nouns that have a preposition, and its first and last word, as in "out of"."""
        parts = zip(self._below_nouns(), self._above_nouns(), strict=True)
        nouns, first, last = map(np.concatenate, parts)
        return nouns, first, last

    def _below_nouns(self) -> tuple[Ints, Ints, Ints]:
        nouns, cases, fixed = self.having(NMOD, OBL), self.having(CASE), self.having(FIXED)
        self.role[nouns[_are(self._upos, nouns, "ADP")]] = _NONE  # As in "taken care of".
        first = _find(self.head[cases], cases, nouns)
        nouns, first = nouns[first >= 0], first[first >= 0]
        last = _find(self.head[cases], cases, nouns, last=True)
        return nouns, first, np.maximum(last, _find(self.head[fixed], fixed, last, last=True))

    def _above_nouns(self) -> tuple[Ints, Ints, Ints]:
        """spaCy hangs the noun on its preposition, and the preposition on the head."""
        role, head = self.role, self.head
        nouns = self.having(POBJ)
        role[nouns[_are(self._upos, nouns, "ADJ") & _are(self._upos, head[nouns], "NOUN")]] = AMOD
        nouns = nouns[~_are(self._upos, nouns, "DET", "ADJ") | ~self._has_sibling(nouns)]
        nouns = nouns[np.isin(role[head[nouns]], (PREP, IOBJ, ADVMOD)) & (role[nouns] == POBJ)]
        nouns = nouns[(role[head[nouns]] == PREP) | _are(self._upos, head[nouns], "ADP")]
        last = head[nouns]
        first = np.where(role[head[last]] == PREP, head[last], last)
        role[last] = PREP
        head[nouns] = head[first]
        role[nouns] = np.where(_are(self._upos, head[nouns], *_NOMINAL), NMOD, OBL)
        return nouns, first, last

    def _has_sibling(self, tokens: Ints) -> Bools:
        """The German labels hang a noun's article and adjectives on the preposition too."""
        return _find(self.head[tokens], tokens, self.head[tokens], last=True) != tokens

    def skip_copulas(self) -> None:
        """In "her heart is full", it is "full" that says something of "heart"."""
        role, head = self.role, self.head
        subjects, copulas, complements = self.having(NSUBJ), self.having(COP), self.having(ACOMP)
        has_copula = _find(head[copulas], copulas, head[subjects]) >= 0
        has_copula |= _are(self._upos, head[subjects], "ADJ", "NOUN")  # It may go unsaid.
        role[subjects[has_copula]] = NSUBJ_COP
        follows_copula = _are(self._upos, head[complements], "AUX")
        role[complements[~follows_copula]] = XCOMP
        complements = complements[follows_copula]
        said = _find(head[complements], complements, head[subjects])
        head[subjects[said >= 0]], role[subjects[said >= 0]] = said[said >= 0], NSUBJ_COP

    def skip_conjunctions(self) -> None:
        """The German labels hang the second of two words on "und"."""
        seconds = self.having(CONJ)
        seconds = seconds[_are(self._upos, self.head[seconds], "CCONJ")]
        self.head[seconds] = self.head[self.head[seconds]]


class Grammar:
    """`names` numbers the relations that it has met."""

    def __init__(self) -> None:
        self.names = {name: number for number, name in enumerate(_ROLES)}

    def links(self, parses: Parses) -> Links:
        labels = map(_universal, parses.deprel.values.to_pylist())
        roles = np.array([*(self._number(n) if n else _NONE for n in labels), _NONE], np.int32)
        trees = _Trees(parses, roles[parses.deprel.ids])
        trees.skip_copulas()
        trees.skip_conjunctions()
        nouns, first, last = trees.join_prepositions()
        trees.role[nouns] = self._with_prepositions(trees.role[nouns], parses.words, first, last)
        dependents = np.flatnonzero(trees.role > ACOMP)
        dependents = dependents[parses.words.ids[trees.head[dependents]] >= 0]
        prepositions = np.arange(len(trees.role), dtype=np.int32)
        prepositions[nouns] = first
        heads, relations = trees.head[dependents], trees.role[dependents]
        return Links(heads, dependents, relations, prepositions[dependents])

    def _number(self, name: str) -> int:
        return self.names.setdefault(name, len(self.names))

    def _with_prepositions(self, roles: Ints, words: Coded, first: Ints, last: Ints) -> Ints:
        size = len(words.values)
        keys = (words.ids[first].astype(np.int64) * size + words.ids[last]) * 2 + (roles == OBL)
        distinct, own = np.unique(keys, return_inverse=True)
        spelt = (words.values.take(ids).to_pylist() for ids in np.divmod(distinct // 2, size))
        numbers = [
            self._number(f"{'obl' if is_obl else 'nmod'}:{'-'.join(dict.fromkeys(parts))}")
            for is_obl, *parts in zip(distinct % 2, *spelt, strict=True)
        ]
        return np.array(numbers, np.int32)[own]
