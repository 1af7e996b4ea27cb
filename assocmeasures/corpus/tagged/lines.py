"""Finds the lines and the tab-separated fields of a piece of text, without copying it."""

from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base.arrays import Bools, Ints, to_numpy
from assocmeasures.base.errors import InputError
from assocmeasures.corpus.tagged.tokens import text

TEXT_END = "\x1c"
"""A line of its own, which stands between the texts of a spool."""
_TAB, _BREAK = b"\t\n"
_MOST_DIGITS = 8


class Lines:
    """Whole lines of UTF-8, each of which ends with a line feed. Rows are counted from 0."""

    def __init__(self, file: str, data: bytes, first: int) -> None:
        self.file, self.data, self.first = file, data, first
        self._bytes = np.frombuffer(data, np.uint8)
        # Below the tab are only control characters, which hardly any file has.
        stops = np.flatnonzero(self._bytes <= _BREAK)
        self._field_stops = stops[self._bytes[stops] >= _TAB]
        self._field_starts = np.r_[0, self._field_stops + 1]
        lasts = np.flatnonzero(self._bytes[self._field_stops] == _BREAK)
        self._first_fields = np.r_[0, lasts + 1][:-1]
        self.widths = lasts - self._first_fields + 1
        self.starts, self.stops = self._field_starts[self._first_fields], self._field_stops[lasts]

    def __len__(self) -> int:
        return len(self.starts)

    def fault(self, row: int, cause: str) -> InputError:
        return InputError(f"{self.file}, line {self.first + row}: {cause}")

    @cached_property
    def whole(self) -> pa.Array:
        """Each line with its line feed."""
        return self._between(np.r_[self.starts, len(self.data)])

    @cached_property
    def trimmed(self) -> pa.Array:
        return pc.utf8_trim_whitespace(self.whole)

    def are_blank(self) -> Bools:
        return np.equal(to_numpy(pc.binary_length(self.trimmed)), 0)

    def are_text_ends(self) -> Bools:
        return to_numpy(pc.equal(self.whole, text(f"{TEXT_END}\n")))

    def start_with(self, prefix: str) -> Bools:
        return to_numpy(pc.starts_with(self.whole, prefix))

    def has_outer_spaces(self) -> bool:
        return bool((self._bytes[np.r_[self.starts, self.stops - 1]] == ord(" ")).any())

    def bounds(self, rows: Ints, column: int) -> tuple[Ints, Ints]:
        """Where a field of some rows starts and stops. A row without it gives its last field."""
        fields = self._first_fields[rows] + np.minimum(column, self.widths[rows] - 1)
        return self._field_starts[fields], self._field_stops[fields]

    def field(self, rows: Ints, column: int) -> pa.Array:
        """Null for a row without it."""
        with_gaps = self._between(np.r_[0, np.stack(self.bounds(rows, column), axis=1).ravel()])
        fields = np.arange(1, 2 * len(rows), 2)
        return with_gaps.take(pa.array(fields, mask=self.widths[rows] <= column))

    def numbers(self, rows: Ints, column: int) -> Ints:
        """A field's whole numbers, with -1 for anything else."""
        starts, stops = self.bounds(rows, column)
        numbers = np.zeros(len(rows), np.int64)
        is_number = (starts < stops) & (stops - starts <= _MOST_DIGITS)
        going, place = np.flatnonzero(is_number), 0
        while len(going):
            digits = self._bytes[starts[going] + place] - ord("0")  # Lower bytes wrap around.
            is_number[going[digits > 9]] = False
            numbers[going] = 10 * numbers[going] + digits
            place += 1
            going = going[starts[going] + place < stops[going]]
        return np.where(is_number, numbers, -1)

    def _between(self, offsets: Ints) -> pa.Array:
        buffers = [None, pa.py_buffer(offsets.astype(np.int64)), pa.py_buffer(self.data)]
        return pa.Array.from_buffers(pa.large_string(), len(offsets) - 1, buffers)
