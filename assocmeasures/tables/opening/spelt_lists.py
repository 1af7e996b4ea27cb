"""Reads a column of tokens, whose lists a CSV file or a sheet can only spell out."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress

import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base.arrays import Ints
from assocmeasures.tables.opening.batches import LeftOut, Table, batch_of
from assocmeasures.tables.opening.cells import Lists, are_filled, lists_of

_STRING = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')"""
_LIST_START = r"""^\[\s*(["'\[].|-?\d+\s*,|\]$)"""
"""Unlike the tokens [ and [deleted]."""
_WITHOUT_COMMAS = re.compile(rf"\[\s*+(?:{_STRING}\s*+)++\]")
"""As NumPy spells an array. Python would join its strings into one."""


def spelt_list(cell: str) -> list[object] | None:
    """From JSON, or from what pandas writes."""
    with suppress(ValueError, RecursionError):
        return parsed if isinstance(parsed := json.loads(cell or "[]"), list) else None
    if _WITHOUT_COMMAS.fullmatch(cell):
        cell = f"[{', '.join(re.findall(_STRING, cell))}]"
    if "..." in re.sub(_STRING, "", cell):  # It was cut short.
        return None
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return parsed if isinstance(parsed := ast.literal_eval(cell), list) else None
    return None


def are_spelt_lists(cells: pa.Array) -> bool | None:
    """As most of the filled cells are, or None if there are none."""
    if not (filled := int(are_filled(cells).sum())):
        return None
    return bool(2 * pc.match_substring_regex(cells, _LIST_START).true_count > filled)


def _parsed(column: str, cells: list[str], numbers: Ints, left_out: LeftOut) -> tuple[Lists, Ints]:
    lists = list(map(spelt_list, cells))
    for cell, parsed, number in zip(cells, lists, numbers.tolist(), strict=True):
        if parsed is None:
            left_out.add(
                number,
                f"the column {column} holds lists, but {cell!r:.40} is no whole list. "
                'Write it as ["sea", "wall"].',
            )
    is_valid = [parsed is not None for parsed in lists]
    valid = [parsed for parsed in lists if parsed is not None]
    batch = batch_of({column: valid}, numbers[is_valid], as_lists=True)
    for row in batch.invalid:
        left_out.add(row.line, row.fault)
    return lists_of(column, batch.cells[0], {}), batch.numbers


def token_lists(table: Table, column: str, left_out: LeftOut) -> Iterator[tuple[Lists, Ints]]:
    are_spelt = None
    for lists, numbers in table.lists(column, "--token-column", left_out):
        is_flat = lists.inner_offsets is None
        if is_flat and are_spelt is None:
            are_spelt = are_spelt_lists(lists.items)
        if is_flat and are_spelt:
            yield _parsed(column, lists.items.to_pylist(), numbers, left_out)
        else:
            yield lists, numbers
