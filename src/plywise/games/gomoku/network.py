"""Gomoku's fitted evaluation and move order: one small network, updated move by move.

The `accumulator`'s total passes through two layers to give the value. The first of those also gives
the policy weights, which turn what is known of a point into its policy logit: the log-odds that it
is best. The accumulator is updated lazily, since many nodes are never evaluated.
"""

from plywise.core.moves import MoveList, move_at
from plywise.core.samples import Sample, set_pair
from plywise.games.gomoku.accumulator import MARGIN, add_stone, clear, remove_stone
from plywise.games.gomoku.board import Board, has_stone
from plywise.games.gomoku.geometry import STEPS
from plywise.games.gomoku.weights import (
    FEATURE_BITS,
    HIDDEN_BITS,
    LINK_BITS,
    MESSAGE_REACH,
    SQUARE_BITS,
    TOTAL_BITS,
    WEIGHT_BITS,
)
from plywise.native.binding import out_of_line
from plywise.native.lanes import (
    dot,
    load_lanes,
    load_wide,
    multiply_high,
    rectify,
    store_lanes,
    sum_rows,
    transform,
)

# As powers of two: what odds of e to 1 are worth, in a value and in a move's logit.
VALUE_BITS, LOGIT_BITS = 7, 10
# A sample has the index of the best point. Each point then holds 0, 1 + a side, or `CANDIDATE`.
BEST, FIRST_POINT, CANDIDATE = 0, 2, 3


def start(board: Board) -> None:
    """Take in the position at ply 0."""
    accumulator = board.accumulator[0]
    clear(accumulator, board.network[0], board.size)
    for point in range(32 * board.size):
        for side in range(2):
            if has_stone(board, side, point):
                accumulator.moves[0] = (MARGIN + point) << 1 | side
                add_stone(accumulator, board.network[0], 0, 0)


def note_move(board: Board, ply: int, move: int) -> None:
    board.accumulator[0].moves[ply] = (MARGIN + move) << 1 | 1 - board.stones.turn


def forget_move(board: Board, ply: int) -> None:
    accumulator = board.accumulator[0]
    if accumulator.ply > ply:
        accumulator.ply = ply
        remove_stone(accumulator, ply)


@out_of_line
def _think(board: Board, ply: int) -> None:
    """Fill the first layer."""
    accumulator, head = board.accumulator[0], board.network[0].heads[board.stones.turn]
    while accumulator.ply < ply:
        add_stone(accumulator, board.network[0], accumulator.ply, accumulator.ply + 1)
        accumulator.ply += 1
    total = load_wide(accumulator.totals[ply], SQUARE_BITS - TOTAL_BITS)
    hidden = transform(total, head.first, WEIGHT_BITS)
    store_lanes(accumulator.hidden, rectify(hidden + load_lanes(head.first_bias)))


@out_of_line
def value(board: Board, ply: int) -> int:
    """The log-odds that the mover wins."""
    _think(board, ply)
    head = board.network[0].heads[board.stones.turn]
    hidden = transform(load_lanes(board.accumulator[0].hidden), head.second, WEIGHT_BITS)
    logit = dot(rectify(hidden + load_lanes(head.second_bias)), load_lanes(head.value))
    return logit >> HIDDEN_BITS + WEIGHT_BITS - VALUE_BITS


def prepare_policy(board: Board, ply: int) -> None:
    """Make ready for `own_logit` and `linked_logit`."""
    _think(board, ply)
    accumulator, head = board.accumulator[0], board.network[0].heads[board.stones.turn]
    hidden = load_lanes(accumulator.hidden)
    weights = transform(hidden, head.policy, WEIGHT_BITS) + load_lanes(head.policy_bias)
    store_lanes(accumulator.policy_weights, weights)
    weights = transform(hidden, head.links, WEIGHT_BITS) + load_lanes(head.links_bias)
    store_lanes(accumulator.link_weights, weights)


def own_logit(board: Board, point: int) -> int:
    """The log-odds, up to a constant, that the free `point` is the best move, by its features."""
    accumulator = board.accumulator[0]
    features = rectify(sum_rows(board.network[0].shapes, accumulator.shapes[MARGIN + point]))
    logit = dot(features, load_lanes(accumulator.policy_weights))
    return logit >> FEATURE_BITS + HIDDEN_BITS - LOGIT_BITS


def linked_logit(board: Board, point: int) -> int:
    """What the messages of the points around add to that, by the gates of its own lines."""
    accumulator, place = board.accumulator[0], MARGIN + point
    messages, weights = accumulator.messages, load_lanes(accumulator.link_weights)
    links = weights - weights
    for direction in range(4):
        step = STEPS[direction]
        heard = load_lanes(messages[place + step]) + load_lanes(messages[place - step])
        for distance in range(2, MESSAGE_REACH + 1):
            heard = heard + load_lanes(messages[place + distance * step])
            heard = heard + load_lanes(messages[place - distance * step])
        gates = load_lanes(board.network[0].gates[accumulator.shapes[place][direction]])
        links = links + multiply_high(gates, heard)
    return dot(links, weights) >> LINK_BITS + HIDDEN_BITS - LOGIT_BITS


def observe(board: Board, moves: MoveList, best: int, sample: Sample) -> None:
    for index in range(board.size * board.size):
        point = 32 * (index // board.size) + index % board.size
        sample.items[FIRST_POINT + index] = has_stone(board, 0, point) + 2 * has_stone(
            board, 1, point
        )
    set_pair(sample, BEST, -1)
    for place in range(moves.count):
        move = move_at(moves, place)
        index = board.size * (move >> 5) + (move & 31)
        sample.items[FIRST_POINT + index] = CANDIDATE
        if move == best:
            set_pair(sample, BEST, index)
