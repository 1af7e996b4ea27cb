"""Formats a result's columns for the eye."""

import math
from dataclasses import dataclass
from functools import cached_property

import pyarrow as pa
from rich.cells import cell_len

from assocmeasures.base.messages import printable
from assocmeasures.tables.results.writers import is_number

_WRAPS_AT = 24
_PROBABILITIES = ("p", "q", "p_difference", "q_difference")
_NOT_AMOUNTS = ("line", "year", "decade", "id")


def cell_text(value: object, decimals: int | None) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        if math.isinf(value):
            return "∞" if value > 0 else "-∞"
        if decimals is None or abs(value) >= 1e12 or 0 < abs(value) < 0.5 * 10**-decimals:
            return f"{value:.2g}"
        return f"{value:,.{decimals}f}"
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:,}"
    return printable(" ".join(str(value).split()))


def _probability(p: float) -> str:
    if not 0 <= p <= 1:
        return cell_text(p, None)
    return "<1e-300" if p < 1e-300 else f"{p:.1e}" if p < 0.001 else f"{p:.3f}"


def _decimals(values: list[object]) -> int | None:
    """Three digits or more of the largest. None where that takes an exponent."""
    sizes = [abs(v) for v in values if isinstance(v, float) and math.isfinite(v)]
    if (largest := max(sizes, default=0) or 1) > 1:
        return 1 if largest >= 1000 else 2
    return max(3, 2 - math.floor(math.log10(largest))) if largest >= 1e-4 else None


@dataclass(frozen=True)
class Column:
    name: str
    cells: list[str]
    is_number: bool

    @classmethod
    def of(cls, name: str, column: pa.ChunkedArray, *peers: pa.ChunkedArray) -> "Column":
        """It gets the decimals that its peers need together, or without any, its own."""
        values = column.to_pylist()
        decimals = _decimals([v for peer in peers or [column] for v in peer.to_pylist()])

        def text(value: object) -> str:
            if isinstance(value, float) and name in _PROBABILITIES:
                return _probability(value)
            if isinstance(value, float) and name == "score":  # Of many measures, so of any size.
                return f"{value:,.7g}"
            if isinstance(value, int) and name.lower() in _NOT_AMOUNTS:
                return str(value)
            return cell_text(value, decimals)

        return cls(name, list(map(text, values)), is_number(column.type))

    @cached_property
    def full_width(self) -> int:
        return max(map(cell_len, [printable(self.name), *self.cells]))

    @property
    def least_width(self) -> int:
        return self.full_width if self.is_number else min(self.full_width, _WRAPS_AT)
