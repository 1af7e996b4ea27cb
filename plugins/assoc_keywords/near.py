"""With `--near`, each side is the tokens in the windows of some words."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from assoc_keywords.options import Units
from assocmeasures import Corpus, InputError
from assocmeasures.base import NothingToCountError, listed
from assocmeasures.corpus import Needs, Reading, unpack
from assocmeasures.counting import OpenCorpus
from assocmeasures.search import needs_for_company, search_entries
from assocmeasures.tables import Pool, read_words


def with_near_read(units: Units, target: object) -> Units:
    """Both sides need the list, and a pipe can be read only once."""
    if units.near is None:
        return units
    reading = unpack(target).reading if isinstance(target, Corpus) else Reading()
    typed = read_words(units.near, reading.encoding, reading.skip_invalid)
    return replace(units, near=[entry.entry for entry in typed])


def centres(units: Units, corpus: OpenCorpus) -> list[Pool]:
    """The entries of `--near`, as a corpus spells them."""
    assert units.near is not None
    return search_entries(corpus, units.near, "--near")


def needs_near(units: Units, corpus: OpenCorpus) -> Needs:
    return needs_for_company(centres(units, corpus), units.reach)


@contextmanager
def naming_the_centres(units: Units) -> Iterator[None]:
    """A side with no token in any window may well have text."""
    try:
        yield
    except NothingToCountError as error:
        if not isinstance(units.near, list):
            raise
        side = str(error).rpartition(":")[0].removeprefix("There is no nearby word ")
        raise InputError(
            f"No word is near {listed(units.near)} {side}: check the spelling in --near, or add "
            "words that both sides use."
        ) from None
