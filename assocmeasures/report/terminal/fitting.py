"""Chooses the columns that a terminal has room for, and their widths."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assocmeasures.engine.rows import GROUP_COLUMNS
from assocmeasures.report.terminal.cells import Column

# Most wanted first. The names in one string come or go together.
_ESSENTIAL = (
    "difference q_difference",
    "bias_min bias_max pivot",
    "distance_mean fixedness",
    "q",
    "f f_target f_reference f_a f_b",
    "ci_low ci_high",
    "docs_target",
    "ap base_rate precision_at_100",
)
_USEFUL = (
    "ratio",
    "f_left f_right",
    "docs_a docs_b",
    "dp_target",
    "docs_reference",
    "distance_sd",
    "f1 f2",
    "precision_at_1000",
)
_SPARE = ("p", "p_difference", "se", "log10_p", "N n_target n_reference n_a n_b")
_NARROWEST_LABEL = 4


@dataclass(frozen=True)
class Fit:
    columns: list[Column]
    widths: list[int]
    gap: int


def _width(columns: Sequence[Column], gap: int) -> int:
    return sum(column.least_width + gap for column in columns) - gap


def _wishes(names: list[str], measures: list[str]) -> Iterator[tuple[list[str], int]]:
    """Sets of columns, most wanted first, each with the least gap that is worth it."""
    known = {*measures, *" ".join(_ESSENTIAL + _USEFUL + _SPARE).split()}
    yield from (([name], 1) for name in measures)
    yield from ((wish.split(), 1) for wish in _ESSENTIAL)
    yield from ((wish.split(), 2) for wish in _USEFUL)
    yield from (([name], 2) for name in names if name not in known)
    yield from ((wish.split(), 2) for wish in _SPARE)
    yield names, 2


def fit(columns: list[Column], measures: list[str], room: int) -> Fit:
    """The labels and the first measure always stay."""
    text = [c.name for c in columns if not c.is_number and c.name not in (*GROUP_COLUMNS, "pivot")]
    kept = {*GROUP_COLUMNS, *text[:2], *measures[:1]}
    for names, gap in _wishes([column.name for column in columns], measures):
        if _width([c for c in columns if c.name in kept or c.name in names], gap) <= room:
            kept.update(names)
    shown = [column for column in columns if column.name in kept]
    gap = 2 if _width(shown, 2) <= room else 1
    return Fit(shown, _widths(shown, room - gap * (len(shown) - 1)), gap)


def _widths(columns: list[Column], room: int) -> list[int]:
    """The widest text gives way, and wraps. Numbers never do."""
    widths = [min(column.full_width, room) for column in columns]
    text = [i for i, column in enumerate(columns) if not column.is_number]
    while sum(widths) > room and text:
        widest = max(text, key=widths.__getitem__)
        if widths[widest] <= _NARROWEST_LABEL:
            break
        widths[widest] -= 1
    return widths
