"""Users' word lists and stop lists, in the forms that a corpus gives its words."""

from collections.abc import Callable, Sequence
from functools import partial

import pyarrow as pa

from assocmeasures.base.arrays import Bools
from assocmeasures.base.messages import listed, warn
from assocmeasures.corpus.corpus import Contents
from assocmeasures.engine.options import Words
from assocmeasures.tables.word_lists.clitics import meant_clitics
from assocmeasures.tables.word_lists.pools import Pool, with_pieces
from assocmeasures.tables.word_lists.reading import read_stop_list, read_words
from assocmeasures.text.blocks import FOLDED
from assocmeasures.text.characters import folded
from assocmeasures.text.tokenizers import APOSTROPHES, WORDS


class StopList:
    """`implied` has further words to stop, which the user did not list."""

    def __init__(self, pools: list[Pool], implied: Sequence[Pool] = ()) -> None:
        self.pools, self._implied = pools, implied
        self._were_met: list[bool] = []

    def __bool__(self) -> bool:
        return bool(self.pools)

    def __str__(self) -> str:
        return listed([pool.label for pool in self.pools], 5)

    def holds(self, vocabulary: pa.Array) -> Bools:
        """For each word, whether it is on the list."""
        return Pool.union([*self.pools, *self._implied]).holds(vocabulary)

    def meet(self, vocabulary: pa.Array) -> Bools:
        """The same, and remember whether any is."""
        held = self.holds(vocabulary)
        self._were_met.append(bool(held.any()))
        return held

    def warn_if_unmet(self) -> None:
        """A mistyped file name or language would pass for a list of one word."""
        if self.pools and self._were_met and not any(self._were_met):
            warn(
                f"No stop word ({self}) is in "
                "the text: give --stopwords a comma list, a file, or a language such as english."
            )


class Wording:
    def __init__(self, contents: Contents) -> None:
        self._contents, self._reading = contents, contents.reading
        self.normalise = contents.reader.normalise

    @property
    def drops_punctuation(self) -> bool:
        """Whether no word ends in a full stop or has a bare =, as ready-made tokens may."""
        is_plain = self._contents.is_plain
        return is_plain and self._reading.tokenizer_name in (WORDS.name, APOSTROPHES.name)

    def word_list(self, words: Words, attribute: str | None = None) -> list[Pool]:
        """A WORDS value, with each word in the form that the corpus, or one attribute, gives it."""
        pools = read_words(words, self._reading.encoding, self._reading.skip_invalid)
        if self.drops_punctuation:
            pools = [pool.with_bare_name() for pool in pools]
        return self._normalised(pools, attribute)

    def stop_list(self, words: Words | None, attributes: Sequence[str]) -> StopList:
        """The corpus's own stop words and `words`, in the forms of any other `attributes`."""
        typed = self._contents.stop_list + read_stop_list(
            words, self._reading.encoding, self._reading.skip_invalid
        )
        if not attributes:
            clitics = [meant_clitics(typed)] if self.drops_punctuation else []
            pools = with_pieces(typed, self.normalise)
            return StopList(self._normalised(pools, None), self._normalised(clitics, None))
        forms = (pool for name in attributes for pool in self._normalised(typed, name))
        return StopList(list(dict.fromkeys(forms)))

    def _normalised(self, pools: list[Pool], attribute: str | None) -> list[Pool]:
        form: Callable[[str], str] = self.normalise
        if attribute not in (None, self._reading.attribute):
            keep_case, language = self._reading.keep_case, self._reading.language
            fold = partial(folded, keep_case=keep_case, language=language)
            form = fold if attribute in FOLDED else str
        return list(dict.fromkeys(pool.normalised(form) for pool in pools))
