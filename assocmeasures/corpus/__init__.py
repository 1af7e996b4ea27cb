"""From text to counts: readers yield blocks of ids, counters count them, one merge adds up."""

from assocmeasures.hookspecs import Tokenizer, hookimpl


@hookimpl
def assoc_tokenizers() -> list[Tokenizer]:
    from assocmeasures.corpus.tokenizers import APOSTROPHES, WHITESPACE, WORDS

    return [WORDS, WHITESPACE, APOSTROPHES]
