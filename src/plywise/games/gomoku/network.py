"""Gomoku's fitted evaluation and move order: one small network, updated move by move.

A free point's features are the rectified sum of the weights of its four line shapes. Their total
over the board, the *pool*, passes through two layers to give the value. The first of those also
gives a *taste*, the weights that turn a point's features into the log-odds that it is best.

The network catches up with the moves only when it is asked, since many nodes never ask.
"""

from plywise.games.gomoku.board import MARGIN, STEPS, Board, Sight, has_stone
from plywise.games.gomoku.weights import (
    FEATURE_BITS,
    HALVES,
    HIDDEN_BITS,
    ROOM_OFFSETS,
    SIGHT,
    WEIGHT_BITS,
)
from plywise.native.binding import inlined, out_of_line
from plywise.native.lanes import dot, load_lanes, rectify, store_lanes, sum_rows, transform
from plywise.native.primitives import fill_array, lowest_bit

# As powers of two: what odds of e to 1 are worth, in a value and in a move's appeal.
VALUE_BITS, APPEAL_BITS = 7, 10
_DIGITS = (1, 3, 9, 27)


def _room(sight: Sight, place: int, step: int) -> int:
    room = 0
    while room < SIGHT and sight.is_free[place + (room + 1) * step]:
        room += 1
    return ROOM_OFFSETS[room]


def start(board: Board) -> None:
    """Take in the position at ply 0. The pool counts from that of an empty board."""
    sight = board.sight
    for index in range(8 * SIGHT):
        distance, is_behind = index % SIGHT, index // SIGHT & 1
        step = STEPS[index // (2 * SIGHT)] * (distance + 1)
        sight.steps[index] = -step if is_behind else step
        sight.digits[index] = _DIGITS[distance] * (HALVES if is_behind else 1)
    for row in range(board.size):
        for point in range(32 * row, 32 * row + board.size):
            sight.is_free[MARGIN + point] = True
    for place in range(MARGIN, MARGIN + 32 * board.size):
        if sight.is_free[place]:
            for direction in range(4):
                step = STEPS[direction]
                ahead, behind = _room(sight, place, step), _room(sight, place, -step)
                sight.shapes[place][direction] = HALVES * ahead + behind
    sight.ply = 0
    fill_array(sight.pools[0], 0)
    for point in range(32 * board.size):
        for side in range(2):
            if has_stone(board, side, point):
                _add_stone(board, side, MARGIN + point, 0, 0)


def note_move(board: Board, ply: int, move: int) -> None:
    board.sight.moves[ply] = (MARGIN + move) << 1 | 1 - board.stones.turn


def forget_move(board: Board, ply: int) -> None:
    sight = board.sight
    if sight.ply > ply:
        sight.ply, place, colour = ply, sight.moves[ply] >> 1, 1 + (sight.moves[ply] & 1)
        sight.is_free[place] = True
        for direction in range(4):
            _shift_shapes(sight, place, direction, -colour)


@inlined
def _shift_shapes(sight: Sight, place: int, direction: int, digit: int) -> int:
    """Change a digit in the shapes that see `place`. Returns a bit for each that is free."""
    free = 0
    for distance in range(SIGHT):
        step, change = STEPS[direction] * (distance + 1), digit * _DIGITS[distance]
        sight.shapes[place + step][direction] += change
        sight.shapes[place - step][direction] += change * HALVES
        free |= (sight.is_free[place + step] | sight.is_free[place - step] << SIGHT) << distance
    return free


@out_of_line
def _add_stone(board: Board, side: int, place: int, earlier: int, ply: int) -> None:
    sight, weights = board.sight, board.network[0].shapes
    sight.is_free[place] = False
    changed = 0
    for direction in range(4):
        changed |= _shift_shapes(sight, place, direction, 1 + side) << 2 * SIGHT * direction
    pool = load_lanes(sight.pools[earlier]) - rectify(sum_rows(weights, sight.shapes[place]))
    while changed:
        index = lowest_bit(changed)
        changed &= changed - 1
        shapes, direction = sight.shapes[place + sight.steps[index]], index >> 3
        new = shapes[direction]
        old = new - (1 + side) * sight.digits[index]
        across = load_lanes(weights[shapes[direction ^ 1]])
        across = across + load_lanes(weights[shapes[direction ^ 2]])
        across = across + load_lanes(weights[shapes[direction ^ 3]])
        pool = pool + rectify(across + load_lanes(weights[new]))
        pool = pool - rectify(across + load_lanes(weights[old]))
    store_lanes(sight.pools[ply], pool)


@out_of_line
def _think(board: Board, ply: int) -> None:
    """Fill the first layer, unless it is this position's already."""
    sight, head = board.sight, board.network[0].heads[board.stones.turn]
    while sight.ply < ply:
        move = sight.moves[sight.ply]
        _add_stone(board, move & 1, move >> 1, sight.ply, sight.ply + 1)
        sight.ply += 1
    hidden = transform(load_lanes(sight.pools[ply]), head.first, WEIGHT_BITS)
    store_lanes(sight.hidden, rectify(hidden + load_lanes(head.first_bias)))


@out_of_line
def value(board: Board, ply: int) -> int:
    """The log-odds that the mover wins."""
    _think(board, ply)
    head = board.network[0].heads[board.stones.turn]
    hidden = transform(load_lanes(board.sight.hidden), head.second, WEIGHT_BITS)
    total = dot(rectify(hidden + load_lanes(head.second_bias)), load_lanes(head.value))
    return total >> HIDDEN_BITS + WEIGHT_BITS - VALUE_BITS


def form_taste(board: Board, ply: int) -> None:
    """Make ready for `appeal`."""
    _think(board, ply)
    head = board.network[0].heads[board.stones.turn]
    taste = transform(load_lanes(board.sight.hidden), head.taste, WEIGHT_BITS)
    store_lanes(board.sight.taste, taste + load_lanes(head.taste_bias))


def appeal(board: Board, point: int) -> int:
    """The log-odds, up to a constant, that the free `point` is the best move."""
    features = rectify(sum_rows(board.network[0].shapes, board.sight.shapes[MARGIN + point]))
    return dot(features, load_lanes(board.sight.taste)) >> FEATURE_BITS + HIDDEN_BITS - APPEAL_BITS
