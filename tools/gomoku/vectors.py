"""Rows of `WIDTH` floats in vector registers. Numba's own loops take four times as long."""

import operator

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, overload, register_model

from plywise.games.gomoku.weights import WIDTH

compiled = numba.njit(fastmath=True, nogil=True, error_model="numpy")
_FLOATS, _INDEX = ir.VectorType(ir.FloatType(), WIDTH), ir.IntType(32)


class _Vector(types.Type):
    pass


@register_model(_Vector)
class _Model(models.PrimitiveModel):
    def __init__(self, manager, kind):
        super().__init__(manager, kind, _FLOATS)


_VECTOR = _Vector("vector")


@compiled
def matrix(rows):
    """Zeroed rows that start on cache lines."""
    space = np.zeros(rows * WIDTH + 16, np.float32)
    start = np.int64(-space.ctypes.data % 64) // 4
    return space[start : start + rows * WIDTH].reshape(rows, WIDTH)


def _address(context, builder, kind, rows, row):
    floats = context.make_array(kind)(context, builder, rows).data
    return builder.gep(builder.bitcast(floats, _FLOATS.as_pointer()), [row])


@intrinsic
def load(typing, rows, row):
    def emit(context, builder, call, arguments):
        return builder.load(_address(context, builder, rows, *arguments), align=4)

    return _VECTOR(rows, types.int64), emit


@intrinsic
def store(typing, rows, row, vector):
    def emit(context, builder, call, arguments):
        builder.store(arguments[2], _address(context, builder, rows, *arguments[:2]), align=4)

    return types.none(rows, types.int64, vector), emit


@intrinsic
def spread(typing, number):
    def emit(context, builder, call, arguments):
        first = builder.insert_element(_FLOATS(None), arguments[0], _INDEX(0))
        return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, WIDTH)(None))

    return _VECTOR(types.float32), emit


@intrinsic
def where_positive(typing, test, vector):
    """The items of `vector` where `test` is positive, and zeros."""

    def emit(context, builder, call, arguments):
        is_positive = builder.fcmp_ordered(">", arguments[0], _FLOATS(None))
        return builder.select(is_positive, arguments[1], _FLOATS(None))

    return _VECTOR(test, vector), emit


@intrinsic
def turned(typing, vector, side):
    """Between black's half first and the half of `side` first."""

    def emit(context, builder, call, arguments):
        order = ir.VectorType(_INDEX, WIDTH)([(lane + WIDTH // 2) % WIDTH for lane in range(WIDTH)])
        swapped = builder.shuffle_vector(arguments[0], arguments[0], order)
        return builder.select(cgutils.is_true(builder, arguments[1]), swapped, arguments[0])

    return _VECTOR(vector, types.int64), emit


@intrinsic
def total(typing, vector):
    def emit(context, builder, call, arguments):
        kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _FLOATS])
        name = f"llvm.vector.reduce.fadd.v{WIDTH}f32"
        add_up = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(add_up, [ir.FloatType()(0), arguments[0]], fastmath=("fast",))

    return types.float32(vector), emit


def _arithmetic(symbol, instruction):
    @intrinsic
    def apply(typing, first, second):
        return _VECTOR(first, second), lambda _, builder, call, pair: getattr(builder, instruction)(
            *pair
        )

    @overload(symbol)
    def choose(first, second):
        return (lambda first, second: apply(first, second)) if first == _VECTOR else None


_arithmetic(operator.add, "fadd")
_arithmetic(operator.sub, "fsub")
_arithmetic(operator.mul, "fmul")
