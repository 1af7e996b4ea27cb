"""Finds the words near a word of a passage, as the counters see them."""

from collections.abc import Callable, Iterator
from itertools import islice, takewhile

from assocmeasures.corpus.reader import Passage


def places_near(
    passage: Passage, i: int, sides: tuple[int, int], takes_place: Callable[[str], bool]
) -> Iterator[int]:
    """So many places to the left, then to the right, within the sentence."""
    words = passage.words
    for places, reach in zip((range(i - 1, -1, -1), range(i + 1, len(words))), sides, strict=True):
        sentence = takewhile(lambda k: words[k] is not None, places)
        yield from islice((k for k in sentence if takes_place(str(words[k]))), reach)
