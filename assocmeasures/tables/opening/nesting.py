"""Reaches into nested cells, in Arrow's arrays and in Python's values alike."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

Path = tuple[str, ...]
"""A column, and the keys that lead into its cells. A list on the way needs no key."""

PYTHON_LISTS = (list, tuple, np.ndarray)
_ARROW_LISTS = (
    pa.ListType,
    pa.LargeListType,
    pa.FixedSizeListType,
    pa.ListViewType,
    pa.LargeListViewType,
)
_DEEPEST = 32
"""Nobody types a name with more dots, and Python's stack is limited."""


def is_list(kind: pa.DataType) -> bool:
    return isinstance(kind, _ARROW_LISTS) and not pa.types.is_map(kind)


def unlisted(lists: pa.Array) -> tuple[pa.Array, pa.Array]:
    """The items of all lists, and the offset at which each list starts, then the total."""
    lengths = pc.list_value_length(lists).fill_null(0).to_numpy()
    return lists.flatten(), pa.array(np.r_[0, np.cumsum(lengths, dtype=np.int64)])


def paths_in_array(array: pa.Array, path: Path) -> Iterator[Path]:
    """The keys of a map are data, so the type alone does not tell them."""
    if pa.types.is_struct(array.type):
        keys = [field.name for field in array.type]
    elif pa.types.is_map(array.type):
        keys = [key for key in array.keys.unique().to_pylist() if isinstance(key, str)]
    else:
        yield from paths_in_array(array.flatten(), path) if is_list(array.type) else [path]
        return
    for key in keys:
        yield from paths_in_array(array_at(array, (key,)), (*path, key))


def array_at(array: pa.Array, keys: Path) -> pa.Array:
    if not keys:
        return array
    if is_list(array.type):
        items, offsets = unlisted(array)
        return pa.LargeListArray.from_arrays(offsets, array_at(items, keys))
    if pa.types.is_map(array.type):
        return array_at(pc.map_lookup(array, keys[0], "first"), keys[1:])
    return array_at(pc.struct_field(array, [keys[0]]), keys[1:])


def paths_in_value(value: Any, path: Path, depth: int = 0) -> Iterator[Path]:
    if depth > _DEEPEST:
        return
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from paths_in_value(inner, (*path, str(key)), depth + 1)
    elif isinstance(value, PYTHON_LISTS) and len(value) and not isinstance(value[0], str):
        for item in value:
            yield from paths_in_value(item, path, depth + 1)
    else:
        yield path


def value_at(value: Any, keys: Path) -> Any:
    if not keys:
        return value
    if isinstance(value, PYTHON_LISTS):
        return [value_at(item, keys) for item in value]
    return value_at(value.get(keys[0]), keys[1:]) if isinstance(value, dict) else None


def is_single(values: Iterable[Any], keys: Path) -> bool:
    return not any(isinstance(value_at(v, keys), (dict, bytes, *PYTHON_LISTS)) for v in values)


def changed_at(value: Any, keys: Path, change: Callable[[Any], Any]) -> Any:
    """A copy in which what the keys lead to is changed. Arrow gives a map as a list of pairs."""
    if not keys:
        return change(value)
    if isinstance(value, list):
        return [changed_at(item, keys, change) for item in value]
    if isinstance(value, tuple) and value[0] == keys[0]:
        return value[0], changed_at(value[1], keys[1:], change)
    if isinstance(value, dict) and keys[0] in value:
        return {**value, keys[0]: changed_at(value[keys[0]], keys[1:], change)}
    return value


def innermost_lists(value: Any) -> list[list[Any]]:
    """A value that is no list is a list of one."""
    lists, waiting = [], [value]
    while waiting:
        if not isinstance(value := waiting.pop(), PYTHON_LISTS):
            lists.append([] if value is None else [value])
        elif any(isinstance(item, PYTHON_LISTS) for item in value):
            waiting += reversed(value)
        else:
            lists.append(list(value))
    return lists
