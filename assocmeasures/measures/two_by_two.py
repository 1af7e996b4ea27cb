"""A batch of 2x2 tables: what every measure is handed."""

from collections.abc import Callable, Sequence
from typing import NoReturn

import numpy as np
from numpy.typing import ArrayLike

from assocmeasures.base.arrays import Floats
from assocmeasures.base.errors import InputError


def _read_only(values: ArrayLike) -> Floats:
    array = np.atleast_1d(np.asarray(values, dtype=np.float64)).view()
    array.flags.writeable = False
    return array


class _Derived:
    """A cached, read-only array. In Python 3.11, `cached_property` makes threads take turns."""

    def __init__(self, formula: Callable[["Tables"], Floats]) -> None:
        self.formula = formula

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, tables: "Tables | None", owner: type) -> Floats:
        if tables is None:
            raise AttributeError(self.name)
        values = vars(tables)[self.name] = _read_only(self.formula(tables))
        return values


class Tables:
    """Many 2x2 tables, as read-only float64 arrays with one element a table.

                 column 1   column 2
        row 1      o11        o12      r1
        row 2      o21        o22      r2
                   c1         c2       n

    `e11` to `e22` are the counts that independence predicts. `family_size` is the number of
    tests that the tables are part of, by default their own number.
    """

    o11: Floats
    o12: Floats
    o21: Floats
    o22: Floats
    family_size: int

    def __init__(
        self,
        o11: ArrayLike,
        o12: ArrayLike,
        o21: ArrayLike,
        o22: ArrayLike,
        *,
        family_size: int | None = None,
    ) -> None:
        cells = np.broadcast_arrays(*map(_read_only, (o11, o12, o21, o22)))
        self._check(cells)
        vars(self).update(zip(("o11", "o12", "o21", "o22"), map(_read_only, cells), strict=True))
        vars(self)["family_size"] = len(self) if family_size is None else family_size

    def _check(self, cells: Sequence[Floats]) -> None:
        if not all(cell.min(initial=0) >= 0 and cell.max(initial=0) < np.inf for cell in cells):
            raise InputError("The cells of a 2x2 table must be finite counts of 0 or more.")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("Tables are read-only, because all measures share them.")

    def __len__(self) -> int:
        return len(self.o11)

    r1 = _Derived(lambda t: t.o11 + t.o12)
    r2 = _Derived(lambda t: t.o21 + t.o22)
    c1 = _Derived(lambda t: t.o11 + t.o21)
    c2 = _Derived(lambda t: t.o12 + t.o22)
    n = _Derived(lambda t: t.r1 + t.r2)
    e11 = _Derived(lambda t: t.r1 * t.c1 / t.n)
    e12 = _Derived(lambda t: t.r1 * t.c2 / t.n)
    e21 = _Derived(lambda t: t.r2 * t.c1 / t.n)
    e22 = _Derived(lambda t: t.r2 * t.c2 / t.n)


class Signatures(Tables):
    """A joint count with marginals that need not fit it, so that other cells may be negative."""

    MEASURES = frozenset(
        {"frequency", "lift", "pmi", "ppmi", "mi2", "mi3", "lmi", "t_score", "z_score"}
        | {"dice", "log_dice", "cosine", "min_sensitivity", "simple_ll", "poisson_stirling"}
    )
    """The built-in ones that are defined by O11, R1, C1 and N alone."""

    def _check(self, cells: Sequence[Floats]) -> None:
        super()._check(cells[:1])
