"""Teaches Numba about `lanes`, as LLVM's vectors."""

import ctypes
import functools
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing import signature
from numba.extending import lower_builtin, models, register_model, type_callable

from plywise.native import lanes
from plywise.native.lowering import WORD, Emitter

_LANE, _SUM = ir.IntType(16), ir.IntType(32)


class LanesType(types.Type):
    def __init__(self, count: int) -> None:
        self.count = count
        super().__init__(f"{count} lanes")


class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: LanesType) -> None:
        super().__init__(manager, kind, ir.VectorType(_LANE, kind.count))


register_model(LanesType)(_Model)


def _lanes_of(layout: Any) -> LanesType:
    if layout._type_ is not ctypes.c_int16:
        raise TypeError("lanes are 16 bits wide")
    return LanesType(layout._length_)


def _operation(
    function: Callable[..., Any], result: Callable[..., Any]
) -> Callable[[Emitter], Emitter]:
    """Register `emit(builder, call, *arguments)`. `result` maps the arguments' types to its own."""

    def register(emit: Emitter) -> Emitter:
        def typer(*kinds: Any) -> Any:
            return signature(result(*kinds), *map(types.unliteral, kinds))

        def lower(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
            value = emit(builder, call, *arguments)
            return context.get_dummy_value() if value is None else value

        type_callable(function)(lambda context: functools.wraps(function)(typer))
        lower_builtin(function, *[types.Any] * function.__code__.co_argcount)(lower)
        return emit

    return register


def _arithmetic(symbol: Callable[..., Any], instruction: str) -> None:
    def typer(first: Any, second: Any) -> Any:
        return first if isinstance(first, LanesType) and first == second else None

    def lower(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        return getattr(builder, instruction)(*arguments)

    type_callable(symbol)(lambda context: typer)
    lower_builtin(symbol, LanesType, LanesType)(lower)


_arithmetic(operator.add, "add")
_arithmetic(operator.sub, "sub")


def _load_row(builder: Any, rows: Any, count: int, index: Any) -> Any:
    start = builder.gep(rows, [builder.mul(index, WORD(2 * count))])
    return builder.load(builder.bitcast(start, ir.VectorType(_LANE, count).as_pointer()), align=1)


def _pick(builder: Any, vector: Any, places: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_SUM, len(places))(places))


def _bounded(builder: Any, vector: Any, comparison: str, limit: int) -> Any:
    limits = vector.type([limit] * vector.type.count)
    return builder.select(builder.icmp_signed(comparison, vector, limits), vector, limits)


def _products(builder: Any, first: Any, second: Any) -> Any:
    wide = ir.VectorType(_SUM, first.type.count)
    return builder.mul(builder.sext(first, wide), builder.sext(second, wide))


def _narrowed(builder: Any, sums: Any, shift: Any) -> Any:
    shifts = builder.insert_element(sums.type(None), builder.trunc(shift, _SUM), _SUM(0))
    sums = builder.ashr(sums, _pick(builder, shifts, [0] * sums.type.count))
    sums = _bounded(builder, _bounded(builder, sums, ">", -32768), "<", 32767)
    return builder.trunc(sums, ir.VectorType(_LANE, sums.type.count))


def _wide_address(builder: Any, items: Any, layout: Any, count: int) -> Any:
    if (layout._type_, layout._length_) != (ctypes.c_int32, count):
        raise TypeError("wide sums are 32 bits wide, and as many as the lanes")
    return builder.bitcast(items, ir.VectorType(_SUM, count).as_pointer())


@_operation(lanes.load_lanes, lambda items: _lanes_of(items.layout))
def _load_lanes(builder: Any, call: Any, items: Any) -> Any:
    return _load_row(builder, items, call.return_type.count, WORD(0))


@_operation(lanes.store_lanes, lambda items, values: types.none)
def _store_lanes(builder: Any, call: Any, items: Any, values: Any) -> None:
    if _lanes_of(call.args[0].layout) != call.args[1]:
        raise TypeError("store_lanes needs an array as long as the lanes")
    builder.store(values, builder.bitcast(items, values.type.as_pointer()), align=1)


@_operation(lanes.store_leading, lambda items, values: types.none)
def _store_leading(builder: Any, call: Any, items: Any, values: Any) -> None:
    values = _pick(builder, values, list(range(_lanes_of(call.args[0].layout).count)))
    builder.store(values, builder.bitcast(items, values.type.as_pointer()), align=1)


@_operation(lanes.add_wide, lambda sums, earlier, values: types.none)
def _add_wide(builder: Any, call: Any, sums: Any, earlier: Any, values: Any) -> None:
    count = values.type.count
    old = builder.load(_wide_address(builder, earlier, call.args[1].layout, count), align=1)
    new = builder.add(old, builder.sext(values, old.type))
    builder.store(new, _wide_address(builder, sums, call.args[0].layout, count), align=1)


@_operation(lanes.load_wide, lambda sums, shift: LanesType(sums.layout._length_))
def _load_wide(builder: Any, call: Any, sums: Any, shift: Any) -> Any:
    address = _wide_address(builder, sums, call.args[0].layout, call.return_type.count)
    return _narrowed(builder, builder.load(address, align=1), shift)


@_operation(lanes.sum_rows, lambda rows, chosen: _lanes_of(rows.layout._type_))
def _sum_rows(builder: Any, call: Any, rows: Any, chosen: Any) -> Any:
    chosen, picked = builder.bitcast(chosen, _LANE.as_pointer()), []
    for place in range(_lanes_of(call.args[1].layout).count):
        index = builder.sext(builder.load(builder.gep(chosen, [WORD(place)])), WORD)
        picked.append(_load_row(builder, rows, call.return_type.count, index))
    return functools.reduce(builder.add, picked)


@_operation(lanes.rectify, lambda values: values)
def _rectify(builder: Any, call: Any, values: Any) -> Any:
    return _bounded(builder, values, ">", 0)


@_operation(lanes.multiply_halves, lambda values: LanesType(values.count // 2))
def _multiply_halves(builder: Any, call: Any, values: Any) -> Any:
    count, values = (
        call.return_type.count,
        _bounded(builder, _bounded(builder, values, ">", 0), "<", 255),
    )
    first, second = (
        _pick(builder, values, list(range(start, start + count))) for start in (0, count)
    )
    rounded = builder.add(builder.mul(first, second), first.type([128] * count))
    return builder.lshr(rounded, first.type([8] * count))


@_operation(lanes.multiply_high, lambda first, second: first)
def _multiply_high(builder: Any, call: Any, first: Any, second: Any) -> Any:
    products = _products(builder, first, second)
    return builder.trunc(builder.lshr(products, products.type([16] * first.type.count)), first.type)


@_operation(lanes.square, lambda values: values)
def _square(builder: Any, call: Any, values: Any) -> Any:
    count = values.type.count
    wide = builder.zext(builder.shl(values, values.type([2] * count)), ir.VectorType(_SUM, count))
    return builder.trunc(
        builder.lshr(builder.mul(wide, wide), wide.type([16] * count)), values.type
    )


@_operation(lanes.dot, lambda first, second: types.int64)
def _dot(builder: Any, call: Any, first: Any, second: Any) -> Any:
    products = _products(builder, first, second)
    name = f"llvm.vector.reduce.add.v{products.type.count}i32"
    add_up = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(_SUM, [products.type]), name
    )
    return builder.sext(builder.call(add_up, [products]), WORD)


@_operation(
    lanes.transform, lambda inputs, weights, shift: LanesType(weights.layout._type_._length_ // 2)
)
def _transform(builder: Any, call: Any, inputs: Any, weights: Any, shift: Any) -> Any:
    """In the form that becomes x86's multiply-and-add of pairs."""
    count, pairs = call.return_type.count, call.args[1].layout._length_
    if 2 * pairs != inputs.type.count:
        raise TypeError("transform needs a row of weights for each pair of inputs")
    packed, sums = builder.bitcast(inputs, ir.VectorType(_SUM, pairs)), []
    for pair in range(pairs):
        row = _load_row(builder, weights, 2 * count, WORD(pair))
        repeated = builder.bitcast(_pick(builder, packed, [pair] * count), row.type)
        products = _products(builder, repeated, row)
        halves = (_pick(builder, products, list(range(first, 2 * count, 2))) for first in range(2))
        sums.append(builder.add(*halves))
    return _narrowed(builder, functools.reduce(builder.add, sums), shift)
