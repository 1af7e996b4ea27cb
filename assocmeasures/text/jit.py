"""Runs each kernel as plain Python on small inputs, and compiled by numba on large ones."""

import os
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import Any, TypeVar, TypeVarTuple, cast

import numpy as np

P = TypeVarTuple("P")
R = TypeVar("R")

COMPILE_ABOVE = 250_000
"""Bytes of text. docs/performance.md has the measurement behind this."""

_IS_DISABLED = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")

_bytes_seen = 0
_helpers: list[Callable[..., Any]] = []
_lock = Lock()


def expect(size: int) -> None:
    """Say that a pass over so many bytes starts. Many small passes also earn the compiler."""
    global _bytes_seen
    _bytes_seen += size


def helper(function: Callable[[*P], R]) -> Callable[[*P], R]:
    """A function that kernels call. It shares their file, or their cache would miss its edits."""
    _helpers.append(function)
    return function


def kernel(function: Callable[[*P], R]) -> Callable[[*P], R]:
    """A loop over arrays and whole numbers, which makes no array, and may return a whole number."""
    variants: dict[Hashable, Callable[[list[int]], Any]] = {}

    @wraps(function)
    def run(*args: *P) -> R:
        is_small = _bytes_seen <= COMPILE_ABOVE and os.environ.get("ASSOC_COMPILE") != "1"
        if is_small or _IS_DISABLED:
            with np.errstate(over="ignore"):  # Hashes wrap around on purpose.
                return function(*args)
        form = _laid_out(args, numbers := list[int]())
        if form not in variants:
            with _lock:
                from assocmeasures.text.machine_code import MachineCode

                if form not in variants:
                    variants[form] = MachineCode(function, _helpers, form, args)
        return cast(R, variants[form](numbers))

    return run


def _laid_out(value: Any, numbers: list[int]) -> Hashable:
    """List an argument's numbers and addresses. Give its form: all that the code depends on."""
    if isinstance(value, np.ndarray):
        numbers.append(id(value))
        flags = value.flags
        layout = "C" if flags.c_contiguous else "F" if flags.f_contiguous else "A"
        return value.dtype, value.ndim, layout, flags.writeable
    if isinstance(value, tuple):
        return tuple([_laid_out(item, numbers) for item in value])
    numbers.append(value)
    return int
