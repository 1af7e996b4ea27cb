"""The base of the counters that can say in which document each occurrence is."""

from assocmeasures.base import Ints
from assocmeasures.counting import Documents, Tally


class Lister(Tally):
    """Given `documents`, an occurrence's document is its last code."""

    def __init__(self, documents: Documents | None, words: int, codes: int = 0) -> None:
        super().__init__(words, codes if documents is None else codes + 1)
        self._documents = documents

    def note_at(self, ids: Ints, places: Ints, *columns: Ints) -> None:
        """Occurrences at some places of the next ids. Each id of the text must come once."""
        if self._documents is None:
            self.note(*columns)
        else:
            self.note(*columns, self._documents.of(ids, places))
