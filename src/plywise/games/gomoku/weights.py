"""The layout of Gomoku's network, and its loading from a file.

A *line shape* is what lies within four steps of a point along one line. Each half of it is a number
below `HALVES`: an offset for the room before the edge, and a digit in base three for each point.
"""

import ctypes
import functools
from typing import Any

from plywise.core.networks import Dimensions, Network
from plywise.native.structs import INT16, Array, allocate, array, overwrite, struct

SHAPE_REACH, MESSAGE_REACH = 4, 3
ROOM_OFFSETS = (0, 1, 4, 13, 40)
HALVES = 121
# A file leaves out the shapes that are mirror images of earlier ones.
SHAPES = HALVES * (HALVES + 1) // 2
# A point has `WIDTH` features, of which the first are its messages. Of each 32, the first half
# are from black's side, and the second from white's.
WIDTH, MESSAGES, HIDDEN = 64, 32, 32
# As powers of two, what 1.0 is in features, gates, the total, the later layers and their weights.
FEATURE_BITS, GATE_BITS, TOTAL_BITS, HIDDEN_BITS, WEIGHT_BITS = 10, 13, 6, 8, 12
# Likewise, in what `square` and `multiply_high` make of the first two.
SQUARE_BITS, LINK_BITS = 2 * FEATURE_BITS - 12, FEATURE_BITS + GATE_BITS - 16


@struct
class Head:
    """The layers above the points, for one side to move. Their matrices are for `transform`."""

    first: Array[Array[int]] = array(INT16, WIDTH // 2, 2 * HIDDEN)
    first_bias: Array[int] = array(INT16, HIDDEN)
    second: Array[Array[int]] = array(INT16, HIDDEN // 2, 2 * HIDDEN)
    second_bias: Array[int] = array(INT16, HIDDEN)
    value: Array[int] = array(INT16, HIDDEN)
    policy: Array[Array[int]] = array(INT16, HIDDEN // 2, 2 * WIDTH)
    policy_bias: Array[int] = array(INT16, WIDTH)
    links: Array[Array[int]] = array(INT16, HIDDEN // 2, 2 * MESSAGES)
    links_bias: Array[int] = array(INT16, MESSAGES)


@struct
class Weights:
    shapes: Array[Array[int]] = array(INT16, HALVES * HALVES, WIDTH)
    gates: Array[Array[int]] = array(INT16, HALVES * HALVES, MESSAGES)
    heads: Array[Head] = array(Head, 2)


@functools.cache
def stored_rows() -> list[int]:
    """For each shape, its row in a file."""
    return [
        max(ahead, behind) * (max(ahead, behind) + 1) // 2 + min(ahead, behind)
        for ahead in range(HALVES)
        for behind in range(HALVES)
    ]


def _dimensions(layout: Any) -> Dimensions:
    return () if layout is ctypes.c_int16 else (layout._length_, *_dimensions(layout._type_))


@functools.lru_cache(maxsize=8)
def load_weights(network: Network) -> Weights:
    weights = allocate(Weights, huge_pages=True)
    for name, width in (("shapes", WIDTH), ("gates", MESSAGES)):
        stored, size = network.numbers(name, SHAPES, width), 2 * width
        rows = [stored[size * row : size * row + size] for row in stored_rows()]
        overwrite(getattr(weights, name), b"".join(rows))
    for name, layout in vars(Head)["_fields_"]:
        both = network.numbers(name, 2, *_dimensions(layout))
        overwrite(getattr(weights.heads[0], name), both[: len(both) // 2])
        overwrite(getattr(weights.heads[1], name), both[len(both) // 2 :])
    return weights
