"""Finds the entries of a word list that a corpus's tokenizer can never give, such as c++."""

from collections.abc import Iterable

from assocmeasures import registry
from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import listed
from assocmeasures.counting.open_corpus import OpenCorpus
from assocmeasures.search.phrases import with_full_stops
from assocmeasures.tables.word_lists.pools import Pool, is_wildcard
from assocmeasures.text.tokenizers import WORDS, Spelling

REMEDY = "type the word without it, or use a --tokenizer that keeps it, such as whitespace"


def uncountable(
    job: OpenCorpus, pools: Iterable[Pool], *, abbreviations: bool = False
) -> list[str]:
    """The words that have punctuation which the tokenizer drops.

    With `abbreviations`, the job joins entries such as "u.s." itself.
    """
    reading = job.reading
    if reading.tokenizer.lower() == WORDS.name and not job.wording.drops_punctuation:
        return []  # A tagged corpus comes with its tokens.
    tokenizer = registry.tokenizers().find(reading.tokenizer).item
    spelling = Spelling(tokenizer, reading.keep_case, reading.split_clitics)

    def is_lost(word: str) -> bool:
        if is_wildcard(word):
            word = word.replace("*", "0")  # A digit can be part of any word or number.
        if reading.lemmas is not None:
            word = word.replace("_", " ")  # It joins a lemma of several words.
        if abbreviations and job.wording.drops_punctuation:
            parts = with_full_stops([word], job.wording.normalise).get(word, [word])
            return any(spelling.loses_marks(part) for part in parts if part != ".")
        return spelling.loses_marks(word)

    return list(filter(is_lost, dict.fromkeys(word for pool in pools for word in pool.words)))


def not_countable(words: list[str], flag: str, corpus: str) -> InputError:
    return InputError(
        f"{flag} has {listed(list(map(repr, words)), 5)}, which cannot be found in {corpus}, "
        f"because the tokenizer drops the punctuation: {REMEDY}."
    )


def check_countable(job: OpenCorpus, pools: Iterable[Pool], flag: str) -> None:
    """For the words that a result rests on, such as nodes."""
    if lost := uncountable(job, pools):
        raise not_countable(lost, flag, job.name)
