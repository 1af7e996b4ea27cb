"""What is changed in a text before it is cut into words. No byte changes its place."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from assocmeasures.corpus.editing.broken_words import BrokenWords, with_whole_words
from assocmeasures.corpus.editing.gutenberg import books_only
from assocmeasures.corpus.editing.ignoring import Ignoring
from assocmeasures.corpus.editing.pieces import LINE_END, PARAGRAPH_END, cut_at


@dataclass(frozen=True)
class Edits:
    is_gutenberg: bool = False
    broken_words: BrokenWords | None = None
    ignoring: Ignoring | None = None
    wrapped: bool = False

    def apply(self, pieces: Iterable[bytes]) -> Iterator[tuple[bytes, bytes]]:
        """Each piece as it is shown, and as many bytes as it is counted. There is at least one.

        Pieces end where a chunk ends, both those given and those that come back.
        """
        if self.is_gutenberg:
            pieces = books_only(pieces)
        if self.ignoring:
            pieces = cut_at(PARAGRAPH_END if self.wrapped else LINE_END, pieces)
        elif self.broken_words:
            pieces = with_whole_words(pieces)
        for shown in pieces:
            counted = self.broken_words.joined(shown) if self.broken_words else shown
            if self.ignoring:
                counted = self.ignoring.masked(counted, self.wrapped)
            yield shown, counted


def _book(read: Callable[[], Iterable[bytes]]) -> Iterator[bytes]:
    return books_only(read())


def edits_for(
    read: Callable[[], Iterable[bytes]],
    is_book: bool,
    wrapped: bool,
    joins_words: bool,
    ignoring: Ignoring | None,
) -> Edits | None:
    """None for a text that needs none. `read` gives the pieces of all of it."""
    if not (is_book or joins_words or ignoring):
        return None
    broken_words = BrokenWords(partial(_book, read) if is_book else read) if joins_words else None
    return Edits(is_book, broken_words, ignoring, wrapped)
