"""What Gomoku's network knows of each point, and of their total, kept up to date stone by stone.

A free point's features are the rectified sum of the weights of its four line shapes. The total is
that of their squares, less an empty board's, so that one network suits every size.
"""

from plywise.games.gomoku.geometry import PLIES, POINTS, STEPS
from plywise.games.gomoku.weights import (
    HALVES,
    HIDDEN,
    MESSAGES,
    ROOM_OFFSETS,
    SHAPE_REACH,
    WIDTH,
    Weights,
)
from plywise.native.binding import inlined, out_of_line
from plywise.native.lanes import (
    add_wide,
    load_lanes,
    rectify,
    square,
    store_lanes,
    store_leading,
    sum_rows,
)
from plywise.native.primitives import fill_array, lowest_bit
from plywise.native.structs import INT8, INT16, INT32, INT64, Array, array, struct

# A point's *place* is this much more, so that places within sight of the edge are never negative.
MARGIN = 33 * SHAPE_REACH
DIGITS = (1, 3, 9, 27)
_PLACES, _WATCHERS = POINTS + 2 * MARGIN, 8 * SHAPE_REACH


@struct
class Accumulator:
    """It has taken in the moves up to `ply`. A stone's *watchers* are the points that see it."""

    # Zero where no stone can be put.
    messages: Array[Array[int]] = array(INT16, _PLACES, MESSAGES)
    totals: Array[Array[int]] = array(INT32, PLIES, WIDTH)
    # For each move: those of its watchers, and last its own.
    old_messages: Array[Array[Array[int]]] = array(INT16, PLIES, _WATCHERS + 1, MESSAGES)
    hidden: Array[int] = array(INT16, HIDDEN)
    policy_weights: Array[int] = array(INT16, WIDTH)
    link_weights: Array[int] = array(INT16, MESSAGES)
    # From a stone to each watcher, and the digit that it is in that one's shape.
    steps: Array[int] = array(INT16, _WATCHERS)
    digits: Array[int] = array(INT16, _WATCHERS)
    shapes: Array[Array[int]] = array(INT16, _PLACES, 4)
    is_free: Array[int] = array(INT8, _PLACES)
    ply: int
    # For each move: its place, with its side in the lowest bit; and a bit for each free watcher.
    moves: Array[int] = array(INT16, PLIES)
    watchers: Array[int] = array(INT64, PLIES)


def _room(accumulator: Accumulator, place: int, step: int) -> int:
    room = 0
    while room < SHAPE_REACH and accumulator.is_free[place + (room + 1) * step]:
        room += 1
    return ROOM_OFFSETS[room]


@out_of_line
def clear(accumulator: Accumulator, weights: Weights, size: int) -> None:
    """Take in an empty board."""
    for index in range(_WATCHERS):
        distance, is_behind = index % SHAPE_REACH, index // SHAPE_REACH & 1
        step = STEPS[index // (2 * SHAPE_REACH)] * (distance + 1)
        accumulator.steps[index] = -step if is_behind else step
        accumulator.digits[index] = DIGITS[distance] * (HALVES if is_behind else 1)
    for row in range(size):
        for point in range(32 * row, 32 * row + size):
            accumulator.is_free[MARGIN + point] = True
    for place in range(MARGIN, MARGIN + 32 * size):
        if accumulator.is_free[place]:
            shapes = accumulator.shapes[place]
            for direction in range(4):
                step = STEPS[direction]
                ahead, behind = _room(accumulator, place, step), _room(accumulator, place, -step)
                shapes[direction] = HALVES * ahead + behind
            store_leading(accumulator.messages[place], rectify(sum_rows(weights.shapes, shapes)))
    accumulator.ply = 0
    fill_array(accumulator.totals[0], 0)


@inlined
def _shift_shapes(accumulator: Accumulator, place: int, direction: int, digit: int) -> int:
    """Change a digit in the shapes that see `place`. Returns a bit for each that is free."""
    free = 0
    for distance in range(SHAPE_REACH):
        step, change = STEPS[direction] * (distance + 1), digit * DIGITS[distance]
        accumulator.shapes[place + step][direction] += change
        accumulator.shapes[place - step][direction] += change * HALVES
        free |= (
            accumulator.is_free[place + step] | accumulator.is_free[place - step] << SHAPE_REACH
        ) << distance
    return free


@out_of_line
def add_stone(accumulator: Accumulator, weights: Weights, earlier: int, ply: int) -> None:
    """Take in the move of the `earlier` ply, and leave the total at `ply`."""
    place, digit = accumulator.moves[earlier] >> 1, 1 + (accumulator.moves[earlier] & 1)
    rows, old_messages, watchers = weights.shapes, accumulator.old_messages[earlier], 0
    accumulator.is_free[place] = False
    for direction in range(4):
        free = _shift_shapes(accumulator, place, direction, digit)
        watchers |= free << 2 * SHAPE_REACH * direction
    accumulator.watchers[earlier] = watchers
    old = rectify(sum_rows(rows, accumulator.shapes[place]))
    store_leading(old_messages[_WATCHERS], old)
    store_leading(accumulator.messages[place], old - old)
    lost = square(old)
    gained = lost - lost
    while watchers:
        index = lowest_bit(watchers)
        watchers &= watchers - 1
        watcher, direction = place + accumulator.steps[index], index >> 3
        shapes = accumulator.shapes[watcher]
        across = load_lanes(rows[shapes[direction ^ 1]]) + load_lanes(rows[shapes[direction ^ 2]])
        across = across + load_lanes(rows[shapes[direction ^ 3]])
        new = rectify(across + load_lanes(rows[shapes[direction]]))
        old = across + load_lanes(rows[shapes[direction] - digit * accumulator.digits[index]])
        old = rectify(old)
        gained, lost = gained + square(new), lost + square(old)
        store_leading(old_messages[index], old)
        store_leading(accumulator.messages[watcher], new)
    add_wide(accumulator.totals[ply], accumulator.totals[earlier], gained - lost)


@out_of_line
def remove_stone(accumulator: Accumulator, ply: int) -> None:
    """Take back the move of this ply, which was the last to be taken in."""
    place, digit = accumulator.moves[ply] >> 1, 1 + (accumulator.moves[ply] & 1)
    old_messages, watchers = accumulator.old_messages[ply], accumulator.watchers[ply]
    accumulator.is_free[place] = True
    store_lanes(accumulator.messages[place], load_lanes(old_messages[_WATCHERS]))
    while watchers:
        index = lowest_bit(watchers)
        watchers &= watchers - 1
        watcher = place + accumulator.steps[index]
        store_lanes(accumulator.messages[watcher], load_lanes(old_messages[index]))
    for direction in range(4):
        _shift_shapes(accumulator, place, direction, -digit)
