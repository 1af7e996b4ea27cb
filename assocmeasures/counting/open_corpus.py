"""A corpus as one question sees it: with a place to count, a stop list, and groups."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING

import pyarrow as pa

from assocmeasures.base.errors import NothingToCountError
from assocmeasures.base.messages import aside, counted, note
from assocmeasures.corpus.columns.selection import Selection
from assocmeasures.corpus.corpus import Contents, CorpusLike, unpack
from assocmeasures.corpus.options import Resources
from assocmeasures.corpus.reader import Needs, Reader
from assocmeasures.counting.budget import Budget
from assocmeasures.counting.scan import Scan
from assocmeasures.counting.wording import Wording
from assocmeasures.counting.workplace import Workplace, workplace
from assocmeasures.engine.options import Words, names_in
from assocmeasures.text import jit

if TYPE_CHECKING:
    from assocmeasures.corpus.columns.partition import Partition
    from assocmeasures.counting.groups import Groups


class OpenCorpus:
    """`place` is a workplace or a number of threads.

    The stop list takes the forms of `stop_attributes`, if the job counts other attributes than
    the corpus's own.
    """

    def __init__(
        self,
        corpus: CorpusLike | Contents,
        place: Workplace | int | None = None,
        stopwords: Words | None = None,
        stop_attributes: Sequence[str] = (),
    ) -> None:
        self._contents = contents = unpack(corpus)
        self.reading, self.name = contents.reading, contents.reader.name
        self.wording = Wording(contents)
        self.stop_list = self.wording.stop_list(stopwords, stop_attributes)
        if not isinstance(place, Workplace):
            place = Workplace(Budget.of(None, place, None))
        self.workplace = place
        self._selections: dict[tuple[str, ...], Selection] = {}
        self.is_part = False
        self.reported: tuple[int, str] | None = None
        """The size and the unit that the summary has given, which it does only once."""

    @classmethod
    @contextmanager
    def using(
        cls,
        corpus: CorpusLike | Contents,
        resources: Resources,
        *,
        jobs: int | None = None,
        client: object = None,
        stopwords: Words | None = None,
        stop_attributes: Sequence[str] = (),
    ) -> Iterator["OpenCorpus"]:
        """Open it for work under `--memory` and `--cluster`, and clear up afterwards."""
        with workplace(resources, jobs, client) as place:
            yield cls(corpus, place, stopwords, stop_attributes)

    @cached_property
    def _whole(self) -> Reader:
        return self._contents.question_reader()

    @cached_property
    def reader(self) -> Reader:
        """Of the texts that are selected."""
        return self.selection().reader if self._contents.choice else self._whole

    def selection(self, columns: Sequence[str] = ()) -> Selection:
        """The texts that `--where` keeps, and their values in some columns."""
        if (key := tuple(columns)) not in self._selections:
            with aside() if self._selections else nullcontext():  # Once is enough to say it.
                selection = Selection(self._whole, self.reading, self._contents.choice, columns)
                selection.report()
            self._selections[key] = selection
        return self._selections[key]

    def scan(self, needs: Needs | None = None) -> Scan:
        """For one or more passes. By default there is one, over the words."""
        reader = self.reader
        if self.reading.document_column is not None and not self.is_part:
            reader = self._partition(None).group(0)
        return Scan(self, reader, needs or Needs())

    def groups(self, by: str) -> "Groups":
        from assocmeasures.counting.groups import Groups

        return Groups(self, self._partition(by), by)

    def part(self, reader: Reader) -> "OpenCorpus":
        part = copy(self)
        part.reader, part.is_part, part.reported = reader, True, None
        return part

    def may_have_documents(self) -> bool:
        return self.reading.documents != "none" and self.reader.may_have_documents()

    def repeating_columns(self, by: str | None) -> list[str]:
        """The columns other than `by`, such as author, that several documents share a value in."""
        from assocmeasures.corpus.columns.repeating import repeating_columns

        if self.reading.document_column is not None:
            return []
        names = repeating_columns(self._whole, self.reading)
        used = [name.partition(":")[0] for name in names_in((by or "").lower())]
        return [name for name in names if name.lower() not in used]

    def check_stop_list(self, vocabulary: pa.Array) -> None:
        """Warn if no stop word is among the words. Of groups, one may have none."""
        self.stop_list.meet(vocabulary)
        if not self.is_part:
            self.stop_list.warn_if_unmet()

    def settings(self) -> dict[str, object]:
        stopwords = sorted({word for pool in self.stop_list.pools for word in pool.words})
        settings = {"name": self.name, **vars(self.reading), "stopwords": stopwords}
        if self._contents.unless:
            settings["unless"] = self._contents.unless
        if hasattr(self.reading.metadata, "columns"):
            settings["metadata"] = "a table in memory"
        return settings

    def report(self, size: int, unit: str, reader: Reader) -> None:
        """Say what was read, or stop if that was nothing."""
        if not size:
            noun = unit.replace("token", "word")
            raise NothingToCountError(
                f"There is no {noun} in {self.name}: give text that has some."
            )
        if self.reported:
            return
        self.reported = size, unit
        note(f"Read {self.name}: {counted(size, unit)} in {reader.describe()}.")
        if self.stop_list:
            note(f"The stop list: {self.stop_list}.")

    def _partition(self, by: str | None) -> "Partition":
        from assocmeasures.corpus.columns.partition import Partition, columns_for

        jit.expect(self.reader.size())  # The first groups alone would not earn the compiler.
        return Partition(self.selection(columns_for(self.reading, by)), self.reading, by)
