"""A user's table, with its columns by name: as labels, as counts or as other numbers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base.arrays import Bools, Floats, Ints, decoded, to_numpy
from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import counted, listed, warn
from assocmeasures.tables.opening.numerals import (
    LOCAL,
    decimal_mark,
    is_missing,
    matches,
    plain,
    two_way,
)
from assocmeasures.text.vocabulary import encoded

T = TypeVar("T")

LARGEST_COUNT = 2**53
"""Up to here, float64 holds every whole number."""
SKIP_HINT = "--skip-invalid leaves such rows out."

# A leading zero or a long run of digits marks a code, which would not survive as a number.
_NUMBER = r"-?(((0|[1-9]\d{0,14})(\.\d+)?|\.\d+)([eE][-+]?\d+)?|[iI]nf)"
_LINES_NAMED = 10


class InvalidRows(InputError):
    """A fault that goes when some rows do. The message is about the first of them."""

    rows: Bools


def _is_numeric(kind: pa.DataType) -> bool:
    return bool(pa.types.is_integer(kind) or pa.types.is_floating(kind))


def _all_fit(text: pa.ChunkedArray, pattern: str) -> bool:
    # Most columns of words show it at once.
    return all((is_missing(part) | matches(part, pattern)).all() for part in (text[:1000], text))


@dataclass(frozen=True)
class CountTable:
    name: str
    table: pa.Table
    line_of: Callable[[int], int] | None = None
    """Given for a text file or a sheet, whose columns are all text."""
    explained: tuple[str, ...] = ()
    """Columns that have a known use, and so are not taken for a count with an odd name."""
    decimal: str = "."
    """The decimal mark that is usual in such a file, if one is."""
    ragged: tuple[int, ...] = ()
    """The lines that --skip-invalid has left out, until `valid` reports them."""
    origins: Ints | None = None
    """The number that each row had when it was read, once some are gone."""
    numbered: tuple[str, ...] = ()
    """Columns that were read as `items`."""

    def fault(self, row: int, cause: str) -> InputError:
        return InputError(f"{self.name}, {self._unit} {self._place(self._origin(row))}: {cause}")

    def invalid(self, rows: Bools, cause: str) -> InvalidRows:
        fault = InvalidRows(str(self.fault(int(rows.argmax()), cause)))
        fault.rows = rows
        return fault

    def without(self, rows: Bools) -> "CountTable":
        kept = np.flatnonzero(~rows)
        columns = [decoded(column).take(kept) for column in self.table.columns]
        origins = kept if self.origins is None else self.origins[kept]
        table = pa.table(columns, self.table.column_names, metadata=self.table.schema.metadata)
        return replace(self, table=table, origins=origins, numbered=())

    def valid(self, read: Callable[["CountTable"], T], skip: bool) -> tuple["CountTable", T]:
        """The table and what `read` makes of it, with `skip` less the rows that it refuses."""
        table = replace(self, ragged=())
        skipped: list[int] = []
        while True:
            try:
                result = read(table)
            except InvalidRows as fault:
                if fault.rows.all():
                    raise InputError(str(fault)) from None
                if not skip:
                    raise InputError(f"{fault} {SKIP_HINT}") from None
                skipped += map(table._origin, np.flatnonzero(fault.rows).tolist())
                table = table.without(fault.rows)
            else:
                self._report_skipped(skipped)
                return table, result

    def _report_skipped(self, origins: list[int]) -> None:
        if total := len(origins) + len(self.ragged):
            # From the last, so that the file is searched for its lines once.
            places = map(self._place, reversed(sorted(origins)[:_LINES_NAMED]))
            named = ", ".join(map(str, sorted([*places, *self.ragged])[:_LINES_NAMED]))
            rest = f" and {total - _LINES_NAMED:,} more" if total > _LINES_NAMED else ""
            warn(
                f"Left out {counted(total, 'invalid row')} of {self.name}: "
                f"{self._unit}{'s' * (total > 1)} {named}{rest}."
            )

    @property
    def _unit(self) -> str:
        return "line" if self.line_of else "row"

    def _origin(self, row: int) -> int:
        return row if self.origins is None else int(self.origins[row])

    def _place(self, origin: int) -> int:
        return self.line_of(origin) if self.line_of else origin + 1

    def find(self, name: str) -> str | None:
        """A column's own name, given in any letter case."""
        found = [own for own in self.table.column_names if own.lower() == name.lower()]
        if len(found) > 1 and name not in found:
            raise InputError(f"{self.name} has the columns {listed(found)}: rename all but one.")
        return name if name in found else next(iter(found), None)

    def require(self, name: str, flag: str) -> str:
        if (found := self.find(name)) is None:
            raise InputError(
                f"{self.name} has no column {name!r}: give {flag} one of {self.columns()}."
            )
        return found

    def columns(self) -> str:
        return listed([repr(name) for name in self.table.column_names], 20)

    def is_text(self, name: str) -> bool:
        column = decoded(self.table[name] if self.line_of else self.table[name][:0])
        if column.type != pa.string() or not self.line_of:
            return bool(column.type == pa.string())
        if is_missing(column[:1000]).all() and is_missing(column).all():
            return bool(pc.max(pc.binary_length(column)).as_py())  # NA may be a word.
        return not _all_fit(column, f"{_NUMBER}|{LOCAL}")

    def values(self, name: str) -> pa.ChunkedArray:
        """A column that is neither a label nor a count: numbers, if it can be, else as it is."""
        text = decoded(self.table[name])
        if not self.line_of or text.type != pa.string():
            return text
        if (missing := is_missing(text)).all():
            return text if self.is_text(name) else pa.nulls(len(text), pa.float64())
        if self.decimal != "," and _all_fit(text, _NUMBER):
            numbers = pc.if_else(missing, None, text)
        elif not self.is_text(name) and (mark := decimal_mark(text, self.decimal, whole=False)):
            numbers = plain(text, mark)
        else:
            return text
        if numbers.null_count > missing.sum():
            return text
        whole = (missing | matches(numbers, r"-?\d{1,18}")).all()
        return numbers.cast(pa.int64() if whole else pa.float64())

    def labels(self, name: str) -> pa.ChunkedArray:
        try:
            return decoded(self.table[name]).cast(pa.string()).fill_null("")
        except pa.ArrowException:
            raise InputError(f"{name!r} in {self.name} is not text: use another column.") from None

    def items(self, name: str) -> pa.DictionaryArray:
        """A column of labels, as ids and their distinct strings."""
        return self.table[name].chunk(0) if name in self.numbered else encoded(self.labels(name))

    def numbers(self, name: str) -> Floats:
        """A column that must hold numbers, with NaN for its empty cells."""
        if _is_numeric(self.table[name].type):
            return to_numpy(self.table[name].cast(pa.float64(), safe=False))
        values = self._parsed(name, whole=False)
        bad = np.isnan(values) & ~is_missing(self.labels(name))
        self.refuse(name, bad, "is no number. Correct it, or leave the cell empty.")
        return values

    def counts(self, name: str) -> Ints:
        values = self.unchecked_counts(name)
        if values.dtype.kind == "f":
            self.refuse(name, ~np.isfinite(values), "is no count. Correct it, or remove the row.")
        self.refuse(name, values < 0, "is negative. Correct it, or remove the row.")
        self.refuse(name, values > LARGEST_COUNT, "is too large for a count. Correct it.")
        if values.dtype.kind == "f" and (rates := values % 1 != 0).any():
            cause = "is not a whole number. Give raw counts, not rates."
            if 2 * rates.sum() > len(rates):  # To skip these would keep the rates that are round.
                raise self.fault(int(rates.argmax()), self._about(name, rates, cause))
            self.refuse(name, rates, cause)
        return values.astype(np.int64, copy=False)

    def unchecked_counts(self, name: str) -> Floats:
        """With NaN for a cell that is no number."""
        column = self.table[name]
        return to_numpy(column) if _is_numeric(column.type) else self._parsed(name, whole=True)

    def _parsed(self, name: str, whole: bool) -> Floats:
        text = self.labels(name)
        if pc.all(pc.ascii_is_decimal(text)).as_py():
            return to_numpy(text.cast(pa.float64()))
        if not (mark := decimal_mark(text, self.decimal, whole=whole)):
            raise self._doubt(name, matches(text, two_way()))
        values = to_numpy(plain(text, mark).cast(pa.float64()))
        if whole and self.line_of and (doubtful := matches(text, two_way(mark))).any():
            are_rates = 2 * np.count_nonzero(np.modf(values[~doubtful])[0] > 0) > (~doubtful).sum()
            if not are_rates:
                raise self._doubt(name, doubtful)
        return values

    def _doubt(self, name: str, rows: Bools) -> InputError:
        cause = (
            "may have grouped digits or decimals, and the column does not show which. "
            "Write counts with digits alone, and other numbers with a decimal point."
        )
        return self.fault(int(rows.argmax()), self._about(name, rows, cause))

    def _about(self, name: str, rows: Bools, cause: str) -> str:
        value = self.table[name][int(rows.argmax())].as_py()
        shown = "empty cell" if value in (None, "") else f"value {value!r:.40}"
        return f"the {shown} in the column {name} {cause}"

    def refuse(self, name: str, bad: Bools, cause: str) -> None:
        if bad.any():
            raise self.invalid(bad, self._about(name, bad, cause))
