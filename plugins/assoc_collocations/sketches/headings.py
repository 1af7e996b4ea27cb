"""Says in plain words what the lists of a sketch hold, and puts them in a dictionary's order."""

from assoc_collocations.sketches.occurrences import INVERSE

WORD = "\0"
"""Stands for the word in a heading."""

_HEADINGS = {
    "obj": "objects of {}",
    "amod": "adjectives that modify {}",
    "amod_of": "nouns that {} modifies",
    "obj_of": "verbs with {} as object",
    "nsubj": "subjects of {}",
    "nsubj_of": "verbs with {} as subject",
    "compound:prt": "particles with {}",
    "advmod": "adverbs that modify {}",
    "advmod_of": "words that {} modifies",
    "conj": "words joined to {} by and, or",
    "nsubj:cop": "what is said to be {}",
    "nsubj:cop_of": "what {} is said to be",
    "nsubj:pass": "subjects of {} in the passive",
    "nsubj:pass_of": "passive verbs with {} as subject",
    "compound": "words that qualify {} in compounds",
    "compound_of": "compounds that {} qualifies",
    "compound:prt_of": "verbs with {} as particle",
    "xcomp": "complements of {}",
    "xcomp_of": "words with {} as complement",
    "iobj": "indirect objects of {}",
    "iobj_of": "verbs with {} as indirect object",
    "nmod:poss": "whose {}",
    "nmod:poss_of": "what belongs to {}",
    "obl": "nouns used as adverbs with {}",
    "obl_of": "words with {} used as an adverb",
    "nmod": "nouns that modify {}",
    "nmod_of": "nouns that have {} as modifier",
}
_PLACES = {relation: place for place, relation in enumerate(_HEADINGS)}
_PREPOSITIONS = _PLACES["compound:prt_of"] + 0.5
_PARTS_OF_SPEECH = {
    "NOUN": "a noun", "VERB": "a verb", "ADJ": "an adjective", "ADV": "an adverb",
    "PROPN": "a name", "PRON": "a pronoun", "ADP": "a preposition", "AUX": "an auxiliary",
}  # fmt: skip


def heading(relation: str) -> str:
    """With `WORD` in the word's place."""
    if relation in _HEADINGS:
        return _HEADINGS[relation].format(WORD)
    name = relation.removesuffix(INVERSE)
    kind, _, preposition = name.replace("-", " ").partition(":")
    if not preposition:
        return f"{name} of {WORD}" if name == relation else f"words with {WORD} as {name}"
    if name == relation:
        return f"{WORD} {preposition} …"
    return f"{'nouns' if kind == 'nmod' else 'verbs or adjectives'} + {preposition} {WORD}"


def place(relation: str) -> float:
    """The lists of all prepositions share one."""
    return _PLACES.get(relation, _PREPOSITIONS if ":" in relation else len(_PLACES))


def part_of_speech(tag: str) -> str:
    return f"{_PARTS_OF_SPEECH[tag]} ({tag})" if tag in _PARTS_OF_SPEECH else tag
