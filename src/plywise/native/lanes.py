"""Rows of 16-bit numbers that compiled code holds in vector registers (see `lane_lowering`).

`Lanes` add and subtract item by item, and wrap. They live in local variables only. The bodies here
are what the interpreter runs.
"""

from typing import Any, Protocol, Self, cast

from plywise.native.structs import Array


class Lanes(Protocol):
    def __add__(self, other: Self, /) -> Self: ...
    def __sub__(self, other: Self, /) -> Self: ...


def _view(items: Any, kind: str = "int16") -> Any:
    import numpy as np  # slow to import, and compiled code has no need of it

    return np.frombuffer(items, kind)


def _cut_to_32_bits(sums: Any) -> Any:
    return (sums + (1 << 31)) % (1 << 32) - (1 << 31)


def _narrowed(sums: Any, shift: int) -> Lanes:
    return cast(Lanes, (sums >> shift).clip(-32768, 32767).astype("int16"))


def load_lanes(items: Array[int]) -> Lanes:
    return cast(Lanes, _view(items).copy())


def store_lanes(items: Array[int], lanes: Lanes) -> None:
    _view(items)[:] = lanes


def store_leading(items: Array[int], lanes: Lanes) -> None:
    """As many as fit."""
    _view(items)[:] = cast(Any, lanes)[: len(items)]


def add_wide(sums: Array[int], earlier: Array[int], lanes: Lanes) -> None:
    """Both arrays are of 32-bit numbers, and may be the same."""
    _view(sums, "int32")[:] = _view(earlier, "int32") + lanes


def load_wide(sums: Array[int], shift: int) -> Lanes:
    """From 32-bit numbers, shifted right and clamped to 16."""
    return _narrowed(_view(sums, "int32"), shift)


def sum_rows(rows: Array[Array[int]], chosen: Array[int]) -> Lanes:
    picked = [_view(rows[chosen[index]]) for index in range(len(chosen))]
    return cast(Lanes, sum(picked))


def rectify(lanes: Lanes) -> Lanes:
    """Negative items become zero."""
    items: Any = lanes
    return cast(Lanes, items * (items > 0))


def multiply_halves(lanes: Lanes) -> Lanes:
    """Items are clamped from 0 to 255. Each product is divided by 256, and rounded."""
    first, second = cast(Any, lanes).clip(0, 255).astype("int32").reshape(2, -1)
    return cast(Lanes, (first * second + 128 >> 8).astype("int16"))


def multiply_high(first: Lanes, second: Lanes) -> Lanes:
    """The upper 16 bits of each product."""
    return cast(Lanes, (cast(Any, first).astype("int32") * second >> 16).astype("int16"))


def square(lanes: Lanes) -> Lanes:
    """Each item's square divided by 4096, for items from 0 to 16383."""
    items = cast(Any, lanes).astype("int64") * 4 % 65536
    return cast(Lanes, (items * items >> 16).astype("int16"))


def dot(first: Lanes, second: Lanes) -> int:
    """The sum of the products, in 32 bits."""
    return _cut_to_32_bits(int(cast(Any, first).astype("int64") @ second))  # type: ignore[no-any-return]


def transform(inputs: Lanes, weights: Array[Array[int]], shift: int) -> Lanes:
    """A matrix product, summed in 32 bits, shifted right and clamped to 16.

    A row of `weights` serves two inputs: it holds their two weights for each output in turn.
    """
    pairs = cast(Any, inputs).astype("int64").reshape(-1, 1, 2)
    sums = (pairs * _view(weights).reshape(len(pairs), -1, 2)).sum(axis=(0, 2))
    return _narrowed(_cut_to_32_bits(sums), shift)
