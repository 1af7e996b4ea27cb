"""Leaves out whole files before they are opened, where their names or metadata settle it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import compress
from typing import NoReturn

import numpy as np

from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import aside
from assocmeasures.corpus.columns.selection import Choice
from assocmeasures.corpus.columns.values import Columns, split_period
from assocmeasures.corpus.conditions import Condition
from assocmeasures.corpus.options import Reading
from assocmeasures.corpus.reader import Records
from assocmeasures.files.sources import Source


def _no_part(*_: object) -> NoReturn:
    raise AssertionError("Only the names of the files are known.")


def chosen_files(
    name: str,
    files: list[Source],
    reading: Reading,
    choice: Choice,
    records_of: Callable[[Source, Sequence[str]], Records],
) -> tuple[list[Source], Choice]:
    """The files that are kept, and what remains to be chosen among their records.

    A column within the files goes before one of the same name that is known from outside, so the
    smallest file that is kept is asked whether it has one.
    """
    if len(files) < 2:
        return files, choice
    names, each = [file.name for file in files], np.arange(len(files))
    columns = Columns(
        name, Records(names, each, each, {}, [], names.__getitem__, _no_part), reading
    )
    where = tuple(text for text in choice.where if columns.has(Condition.of(text).column))
    is_known = all(columns.has(Condition.of(text).column) for text in choice.unless)
    outer = replace(choice, where=where, unless=choice.unless if is_known else ())
    if not outer:
        return files, choice
    wanted = [split_period(column)[0] for column in outer.columns]
    try:
        with aside():
            outcome = outer.outcome(columns)
    except InputError:
        return files, choice  # The records may have what the files lack, or else will say so.
    kept = list(compress(files, outcome.is_kept))
    with aside(), suppress(InputError):  # The job reports a fault in the file, or skips it.
        if records_of(min(kept, key=Source.size), wanted).columns:
            return files, choice
    outer.report(name, outcome, "file")
    inner = tuple(text for text in choice.where if text not in where)
    return kept, replace(choice, where=inner, unless=() if is_known else choice.unless)
