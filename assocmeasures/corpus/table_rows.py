"""The rows of the tables that are a corpus: their texts or tokens, and their other columns."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Bools, Ints
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.reader import Reader, Records
from assocmeasures.files.sources import Source
from assocmeasures.tables.opening.batches import LeftOut, Table
from assocmeasures.tables.opening.cells import Lists
from assocmeasures.tables.opening.spelt_lists import token_lists
from assocmeasures.tables.opening.text_tables import open_text_table


class TableRows:
    """A record is a valid row. `file_of` and `numbers` place them, once `read` has run."""

    file_of: Ints
    numbers: Ints
    after_invalid: Ints
    """The records that follow a row that was left out."""

    def __init__(self, tables: Sequence[Table | Source], reading: Reading) -> None:
        self._given, self._reading, self.column = tables, reading, str(reading.column)
        self.flag = "--text-column" if reading.token_column is None else "--token-column"

    def _opened(self, given: Table | Source) -> Table:
        return open_text_table(given, self._reading.encoding, self.column)

    @cached_property
    def tables(self) -> list[Table]:
        return list(map(self._opened, self._given))

    def lists(self, table: Table, left_out: LeftOut) -> Iterator[tuple[Lists, Ints]]:
        if self._reading.token_column is None:
            return table.lists(self.column, self.flag, left_out)
        return token_lists(table, self.column, left_out)

    def read(self) -> Iterator[tuple[Table, Lists, Ints]]:
        """The texts or tokens of some rows at a time, and the numbers of those rows."""
        numbers, sizes = [np.empty(0, np.int64)], [0] * len(self.tables)
        left_outs = [table.left_out(self._reading.skip_invalid) for table in self.tables]
        for i, (table, left_out) in enumerate(zip(self.tables, left_outs, strict=True)):
            for lists, own in self.lists(table, left_out):
                numbers.append(own)
                sizes[i] += len(own)
                yield table, lists, own
        self.numbers = np.concatenate(numbers)
        self.file_of = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        spans = map(self._span, range(len(sizes)))
        self.after_invalid = np.concatenate(
            [
                span.start + np.searchsorted(self.numbers[span], left_out.numbers)
                for span, left_out in zip(spans, left_outs, strict=True)
            ]
        )
        for left_out in left_outs:
            left_out.require_rest(len(self.numbers))
            left_out.report()

    def check(self, source: Source) -> None:
        table = self._opened(source)
        deque(self.lists(table, table.left_out(True)), maxlen=0)

    def place(self, record: int) -> str:
        return self.tables[self.file_of[record]].place(int(self.numbers[record]))

    def _span(self, file: int) -> slice:
        return slice(*np.searchsorted(self.file_of, [file, file + 1]))

    def _values(self, columns: list[str]) -> dict[str, list[str]]:
        values = {name: np.full(len(self.numbers), "", object) for name in columns}
        for i, table in enumerate(self.tables if columns else ()):
            span, left_out = self._span(i), table.left_out(self._reading.skip_invalid)
            own = self.numbers[span]
            for batch in table.texts(columns, "the option", left_out) if len(own) else ():
                places = np.minimum(np.searchsorted(own, batch.numbers), len(own) - 1)
                is_record = own[places] == batch.numbers  # Else its text was left out.
                for name, cells in zip(columns, batch.cells.columns, strict=True):
                    coded = (
                        cells.combine_chunks().dictionary_encode()
                    )  # Equal values share a string.
                    spelt = np.array(coded.dictionary.to_pylist(), object)[coded.indices.to_numpy()]
                    values[name][span.start + places[is_record]] = spelt[is_record]
        return {name: cells.tolist() for name, cells in values.items()}

    def records(
        self, columns: Sequence[str], by_file: bool, part: Callable[[Ints, Bools], Reader]
    ) -> Records:
        """`by_file` makes each file a document, and not each row."""
        found = [name for name in columns if any(table.has(name) for table in self.tables)]
        return Records(
            [table.name for table in self.tables],
            self.file_of,
            self.file_of if by_file else np.arange(len(self.file_of)),
            self._values(found),
            list(dict.fromkeys(name for table in self.tables for name in table.single_names)),
            self.place,
            part,
            line_of=self.numbers,
        )

    def stored(self, records: Ints | None) -> list[tuple[Table, pa.Table]]:
        """Each table, and all the cells of its rows that are among some records, or among all."""
        is_kept = np.ones(len(self.numbers), bool)
        if records is not None:
            is_kept = np.isin(np.arange(len(self.numbers)), records)
        parts = []
        for i, table in enumerate(self.tables):
            whole, span = table.stored(), self._span(i)
            rows = np.isin(whole.numbers, self.numbers[span][is_kept[span]])
            parts.append((table, whole.cells if rows.all() else whole.cells.filter(rows)))
        return parts
