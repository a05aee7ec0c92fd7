"""Numba for numeric kernels on NumPy's arrays, with blocks of floats held in vector registers.

Numba leaves short loops scalar, which is ten times slower. A block is a row of a contiguous array
of `float32` whose two axes are the rows and `BLOCK`. Blocks add, subtract and multiply item by
item, and a number times a block scales it. No index is checked.
"""

import operator
from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from plywise.native.binding import Routine

BLOCK = 32
_ITEM = ir.FloatType()
_VECTOR, _ZEROS = ir.VectorType(_ITEM, BLOCK), ir.VectorType(_ITEM, BLOCK)(None)
_ROWS = types.Array(types.float32, 2, "C")


def numeric(routine: Routine) -> Routine:
    """Compile a routine at its first call. It lets other threads run."""
    return cast(Routine, numba.njit(routine, nogil=True, error_model="numpy"))


def numeric_step(routine: Routine) -> Routine:
    """A routine that only `numeric` ones call. It makes no arrays, so it counts no references."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(Routine, numba.njit(routine, error_model="numpy", **options))


def new_blocks(count: int) -> Any:
    """Zeros, each in whole cache lines."""
    room = np.zeros((count + 1) * BLOCK, np.float32)
    start = -room.ctypes.data % (room.itemsize * BLOCK) // room.itemsize
    return room[start : start + count * BLOCK].reshape(count, BLOCK)


class _BlockType(types.Type):
    def __init__(self) -> None:
        super().__init__("block")


class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _BlockType) -> None:
        super().__init__(manager, kind, _VECTOR)


register_model(_BlockType)(_Model)
_BLOCK = _BlockType()


def _arithmetic(symbol: Callable[..., Any], instruction: str) -> None:
    def typer(first: Any, second: Any) -> Any:
        return _BLOCK if second == _BLOCK and first in (_BLOCK, types.float32) else None

    def lower(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        first, second = arguments
        if first.type == _ITEM:
            first = builder.insert_element(_ZEROS, first, ir.IntType(32)(0))
            first = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), BLOCK)(None))
        return getattr(builder, instruction)(first, second, flags=["contract"])

    type_callable(symbol)(lambda context: typer)
    lower_builtin(symbol, _BlockType, _BlockType)(lower)
    lower_builtin(symbol, types.float32, _BlockType)(lower)


_arithmetic(operator.add, "fadd")
_arithmetic(operator.sub, "fsub")
_arithmetic(operator.mul, "fmul")


def _address(context: Any, builder: Any, rows: Any, index: Any) -> Any:
    start = context.make_array(_ROWS)(context, builder, rows).data
    return builder.gep(builder.bitcast(start, _VECTOR.as_pointer()), [index])


@intrinsic
def load(typing: Any, rows: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, *arguments), align=4)

    return _BLOCK(_ROWS, types.int64), emit


@intrinsic
def store(typing: Any, rows: Any, index: Any, block: Any) -> Any:
    def emit(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, *arguments[:2]), align=4)
        return context.get_dummy_value()

    return types.none(_ROWS, types.int64, _BLOCK), emit


@intrinsic
def add_to(typing: Any, rows: Any, index: Any, block: Any) -> Any:
    def emit(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        address = _address(context, builder, *arguments[:2])
        total = builder.fadd(builder.load(address, align=4), arguments[2], flags=["contract"])
        builder.store(total, address, align=4)
        return context.get_dummy_value()

    return types.none(_ROWS, types.int64, _BLOCK), emit


@intrinsic
def zeros(typing: Any) -> Any:
    return _BLOCK(), lambda context, builder, call, arguments: _ZEROS


@intrinsic
def where_positive(typing: Any, tested: Any, block: Any) -> Any:
    """The items of `block` where those of `tested` are above zero, and else zero."""

    def emit(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", arguments[0], _ZEROS), arguments[1], _ZEROS)

    return _BLOCK(_BLOCK, _BLOCK), emit


@intrinsic
def add_up(typing: Any, block: Any) -> Any:
    def emit(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        kind, name = (
            ir.FunctionType(_ITEM, [_ITEM, _VECTOR]),
            f"llvm.vector.reduce.fadd.v{BLOCK}f32",
        )
        reduce = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(reduce, [_ITEM(0), *arguments], fastmath=["reassoc"])

    return types.float32(_BLOCK), emit
