"""Has numba compile a kernel to code that runs without it. Nothing else imports numba."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import count, islice
from typing import Any

import numba
from llvmlite import binding, ir
from numba import types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic, overload, register_jitable
from numba.np.arrayobj import populate_array

from assocmeasures.text.instructions import lowest_bit, prefetch

# Without numba's runtime, a kernel cannot make an array, and keeps no count of references.
# LLVM inlines, since numba's own inlining takes three times as long to compile.
_ALONE = {"_nrt": False, "forceinline": True, "no_cfunc_wrapper": True, "no_cpython_wrapper": True}
_NUMBER = ir.IntType(64)


def compiled(
    function: Callable[..., Any],
    helpers: Sequence[Callable[..., Any]],
    arguments: tuple[Any, ...],
    name: str,
) -> binding.ModuleRef:
    """For arguments like these. Its function of that name is what `MachineCode` calls."""
    for helper in helpers:
        _as_helper(helper)
    body = numba.njit(**_ALONE)(function)
    body.compile(kinds := tuple(map(_type_of, arguments)))
    if body.overloads[kinds].signature.return_type not in (types.none, types.int64):
        raise TypeError(f"The kernel {function.__name__} must return an int64 or nothing.")
    module = binding.parse_assembly(body.inspect_llvm(kinds))
    module.link_in(binding.parse_assembly(str(_entry(body.overloads[kinds], name))))
    outside = [f.name for f in module.functions if f.is_declaration]
    if missing := [own for own in outside if not own.startswith("llvm.")]:
        raise TypeError(f"The kernel {function.__name__} needs {missing[0]}, and so numba itself.")
    return module


def _entry(body: Any, name: str) -> ir.Module:
    """A C function that gives 1 on an error.

    It takes the address of a place for the result, which the numbers of `jit._laid_out` follow.
    """
    context, signature = body.target_context, body.signature
    module = context.create_module(name)
    entry = ir.Function(module, ir.FunctionType(_NUMBER, [_NUMBER]), name)
    builder, [address] = ir.IRBuilder(entry.append_basic_block()), entry.args
    numbers = islice(_numbers_at(address, builder), 1, None)
    values = [_built(kind, numbers, context, builder) for kind in signature.args]
    status, result = context.call_internal_no_propagate(builder, body.fndesc, signature, values)
    if signature.return_type == types.int64:
        builder.store(result, builder.inttoptr(address, _NUMBER.as_pointer()))
    builder.ret(builder.zext(status.is_error, _NUMBER))
    return module


@cache
def _as_helper(function: Callable[..., Any]) -> None:
    register_jitable(**_ALONE)(function)


def _type_of(value: Any) -> Any:
    if isinstance(value, tuple):
        return types.Tuple([_type_of(item) for item in value])
    kind = numba.typeof(value)
    return kind if isinstance(kind, types.Array) else types.int64


def _numbers_at(address: Any, builder: Any) -> Iterator[Any]:
    start = builder.inttoptr(address, _NUMBER.as_pointer())
    return (builder.load(builder.gep(start, [_NUMBER(k)])) for k in count())


def _built(kind: Any, numbers: Iterator[Any], context: Any, builder: Any) -> Any:
    if isinstance(kind, types.BaseTuple):
        items = [_built(item, numbers, context, builder) for item in kind]
        return context.make_tuple(builder, kind, items)
    if not isinstance(kind, types.Array):
        return next(numbers)
    # The fields of PyArrayObject, in NumPy's C interface. Python takes microseconds to give them.
    fields = builder.add(next(numbers), _NUMBER(object.__basicsize__))
    data, _, *lists = islice(_numbers_at(fields, builder), 4)
    shape, strides = (list(islice(_numbers_at(own, builder), kind.ndim)) for own in lists)
    array = context.make_array(kind)(context, builder)
    data = builder.inttoptr(data, array.data.type)
    item_size = context.get_abi_sizeof(context.get_data_type(kind.dtype))
    return populate_array(array, data, shape, strides, item_size, meminfo=None)._getvalue()


def _prefetch_code(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    pointer, flag = ir.IntType(8).as_pointer(), ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [pointer, flag, flag, flag])
    address = builder.bitcast(builder.gep(data, [arguments[1]]), pointer)
    to_read, keep_close, as_data = flag(0), flag(3), flag(1)
    function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
    builder.call(function, [address, to_read, keep_close, as_data])


_prefetch = intrinsic(lambda _, array, index: (types.void(array, index), _prefetch_code))
_as_instruction = {"strict": False, "jit_options": _ALONE}
overload(prefetch, **_as_instruction)(lambda a, i: lambda a, i: _prefetch(a, i))
overload(lowest_bit, **_as_instruction)(lambda bits: lambda bits: types.int64(trailing_zeros(bits)))
