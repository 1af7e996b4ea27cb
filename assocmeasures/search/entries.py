"""Checks the words that a search is about, so that finding none means that there is none."""

from collections.abc import Iterable

from assocmeasures.base.errors import InputError, UsageError
from assocmeasures.base.messages import listed
from assocmeasures.counting.open_corpus import OpenCorpus
from assocmeasures.search.phrases import with_full_stops
from assocmeasures.tables.word_lists.pools import Pool, is_wildcard
from assocmeasures.text.tokenizers import WORDS


class EntryCheck:
    """With `joins_phrases`, the job joins phrases, and entries such as "u.s.", itself."""

    REMEDY = "type the word without it, or use a --tokenizer that keeps it, such as whitespace"

    def __init__(self, corpus: OpenCorpus, *, joins_phrases: bool = False) -> None:
        self._corpus, self._wording, self._joins_phrases = corpus, corpus.wording, joins_phrases

    def require(self, pools: list[Pool], flag: str) -> None:
        """For the words that a result rests on, such as nodes."""
        phrases = [word for pool in pools for word in pool.words if " " in word]
        # A token of a tagged corpus may hold a space.
        if phrases and self._wording.drops_punctuation and not self._joins_phrases:
            raise UsageError(
                f"{flag} takes single words, and {phrases[0]!r} is a phrase. Put commas between "
                "words. For the lines of a phrase, give concordance --node, --near and --right 1."
            )
        if lost := self.uncountable(pools):
            raise InputError(
                f"{flag} has {listed(list(map(repr, lost)), 5)}, which cannot be found in "
                f"{self._corpus.name}, because the tokenizer drops the punctuation: {self.REMEDY}."
            )

    def uncountable(self, pools: Iterable[Pool]) -> list[str]:
        """The words that have punctuation which the tokenizer drops, such as c++."""
        reading = self._corpus.reading
        if reading.tokenizer_name == WORDS.name and not self._wording.drops_punctuation:
            return []  # A tagged corpus comes with its tokens.
        spelling = reading.spelling()

        def is_lost(word: str) -> bool:
            if is_wildcard(word):
                word = word.replace(
                    "*", "x" if word[0] in "#@" else "0"
                )  # A digit fits a number too.
            if reading.lemmas is not None:
                word = word.replace("_", " ")  # It joins a lemma of several words.
            if self._joins_phrases and self._wording.drops_punctuation:
                parts = with_full_stops([word], self._wording.normalise).get(word, [word])
                return any(spelling.loses_marks(part) for part in parts if part != ".")
            return spelling.loses_marks(word)

        return list(filter(is_lost, dict.fromkeys(word for pool in pools for word in pool.words)))
