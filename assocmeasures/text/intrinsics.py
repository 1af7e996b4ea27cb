"""Two machine instructions for kernels, each with a plain Python twin."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def prefetch(array: NDArray[Any], index: Any) -> None:
    """Start to load an element into the cache, without waiting for it."""


def lowest_bit(bits: np.uint64) -> int:
    return (int(bits) & -int(bits)).bit_length() - 1


def teach_numba() -> None:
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
