"""Checks the words that a search is about, so that finding none means that there is none."""

from assocmeasures.base.errors import UsageError
from assocmeasures.counting.open_corpus import OpenCorpus
from assocmeasures.search.entries import check_countable
from assocmeasures.tables.word_lists.pools import Pool


def check_nodes(job: OpenCorpus, pools: list[Pool], flag: str) -> None:
    phrases = [word for pool in pools for word in pool.words if " " in word]
    # A token of a tagged corpus may hold a space.
    if phrases and job.wording.drops_punctuation:
        raise UsageError(
            f"{flag} takes single words, and {phrases[0]!r} is a phrase. Put commas between words. "
            "For the lines of a phrase, give concordance --node, --near and --right 1."
        )
    check_countable(job, pools, flag)
