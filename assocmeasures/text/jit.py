"""Runs each kernel as plain Python on small inputs, and compiled by numba on large ones."""

import os
from collections.abc import Callable
from functools import cache, wraps
from threading import Lock
from typing import Any, ParamSpec, TypeVar

import numpy as np

from assocmeasures.base import messages
from assocmeasures.text.numba_internals import adapt_cache, as_helper, teach_numba

P = ParamSpec("P")
R = TypeVar("R")

COMPILE_ABOVE = 250_000
"""Bytes of text. docs/performance.md has the measurement behind this."""

_bytes_seen = 0
_new_helpers: list[Callable[..., Any]] = []
_lock = Lock()


def expect(size: int) -> None:
    """Say that a pass over so many bytes starts. Many small passes also earn the compiler."""
    global _bytes_seen
    _bytes_seen += size


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """A function that kernels call, and that neither makes nor returns an array.

    It shares their file, or their cache would miss its edits.
    """
    _new_helpers.append(function)
    return function


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """A loop over arrays. Callers allocate them, since NumPy asks for huge pages and numba not."""

    @wraps(function)
    def run(*args: P.args, **keywords: P.kwargs) -> R:
        if _bytes_seen > COMPILE_ABOVE or os.environ.get("ASSOC_COMPILE") == "1":
            with _lock:
                compiled: Callable[P, R] = _compiled(function)
            return compiled(*args, **keywords)
        with np.errstate(over="ignore"):  # Hashes wrap around on purpose.
            return function(*args, **keywords)

    return run


@cache
def _compiled(function: Callable[..., Any]) -> Any:
    import numba

    _prepare_numba()
    while _new_helpers:
        as_helper(_new_helpers.pop())
    try:
        dispatcher = numba.njit(nogil=True, no_cfunc_wrapper=True, cache=True)(function)
    except RuntimeError:  # No folder for the cache can be written.
        return numba.njit(nogil=True, no_cfunc_wrapper=True)(function)
    adapt_cache(dispatcher)
    return dispatcher


@cache
def _prepare_numba() -> None:
    """Add our instructions, and tell the user, once, when a kernel is not in the cache."""
    from numba.core import event

    teach_numba()

    class Notice(event.Listener):  # type: ignore[misc]
        told = False

        def on_start(self, _: object) -> None:
            if not self.told:
                messages.announce(
                    "Compiling the counting kernels, which takes some seconds. "
                    "Later runs reuse them."
                )
            self.told = True

        def on_end(self, _: object) -> None:
            pass

    event.register("numba:compile", Notice())
