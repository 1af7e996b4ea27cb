"""All that leans on private parts of numba: two machine instructions, helpers, and its cache."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

_KNOWN_NUMBA = (0, 68)
"""The newest whose private methods `_load_alone` is known to fit. Later ones load as they like."""


def prefetch(array: NDArray[Any], index: Any) -> None:
    """Start to load an element into the cache, without waiting for it."""


def lowest_bit(bits: np.uint64) -> int:
    return (int(bits) & -int(bits)).bit_length() - 1


def teach_numba() -> None:
    """Give kernels the instructions for which the functions above stand in plain Python."""
    from llvmlite import ir
    from numba import types
    from numba.cpython.unsafe.numbers import trailing_zeros
    from numba.extending import intrinsic, overload

    def instruction(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        pointer, flag = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, flag, flag, flag])
        address = builder.bitcast(builder.gep(data, [arguments[1]]), pointer)
        to_read, keep_close, as_data = flag(0), flag(3), flag(1)
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        builder.call(function, [address, to_read, keep_close, as_data])

    compiled = intrinsic(lambda _, array, index: (types.void(array, index), instruction))
    overload(prefetch, strict=False)(
        lambda array, index: lambda array, index: compiled(array, index)
    )
    overload(lowest_bit, strict=False)(lambda bits: lambda bits: np.int64(trailing_zeros(bits)))


def as_helper(function: Callable[..., Any]) -> None:
    """Let kernels call a function at no cost. It keeps no count of the references to its arrays.

    LLVM inlines it, since numba's own inlining takes three times as long to compile.
    """
    from numba.extending import register_jitable

    register_jitable(forceinline=True, _nrt=False)(function)


def adapt_cache(dispatcher: Any) -> None:
    """Make a kernel load quickly, and outlast a cache that is damaged."""
    import numba

    store = dispatcher._cache
    if numba.version_info.short <= _KNOWN_NUMBA:
        store.load_overload = partial(_load_alone, store)
    store.load_overload = partial(_or_forget, store, store.load_overload)
    store.save_overload = partial(_or_forget, store, store.save_overload)


def _or_forget(store: Any, step: Callable[..., Any], *arguments: Any) -> Any:
    """A cache that is damaged or cannot be written only costs the time to compile again."""
    try:
        return step(*arguments)
    except Exception:  # Unpickling can raise anything.
        with suppress(OSError):
            store.flush()
        return None


def _load_alone(store: Any, signature: Any, context: Any) -> Any:
    """Numba would first import its whole compiler and scipy.linalg, which takes 0.4 s and 70 MB."""
    from numba.core.runtime import rtsys

    rtsys.initialize(context)
    with store._guard_against_spurious_io_errors():
        return store._load_overload(signature, context)
