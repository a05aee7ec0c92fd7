"""Gomoku's board: a bit mask for each line, read through windows.

A *window* is the 11 points of a line centred on one point, as bits: far enough to tell a five
through the centre from an overline.
"""

from plywise.games.gomoku.accumulator import Accumulator
from plywise.games.gomoku.geometry import MAX_SIZE, PLIES, STEPS
from plywise.games.gomoku.weights import Weights
from plywise.native.primitives import scramble
from plywise.native.structs import INT32, INT64, Array, array, pointer, struct

BLACK, WHITE = range(2)
FREESTYLE, STANDARD, RENJU, CARO = range(4)

REACH = 5
CENTRE = 1 << REACH
WINDOW = (1 << 2 * REACH + 1) - 1
_LINES = 6 * MAX_SIZE
FIRST_LINES = (0, MAX_SIZE, 2 * MAX_SIZE, 4 * MAX_SIZE, _LINES)

# Classes of line: a stone could make a four on it; could make an open four; could make a five.
THREE, OPEN_THREE, FOUR = range(3)


@struct
class Stones:
    """The position. One copy serves every ply: moves are taken back."""

    lines: Array[Array[int]] = array(INT32, 2, _LINES)
    count: int
    turn: int
    ending: int
    key: int
    # The number of stones at the last pass, and one; the search itself never passes.
    passed_at: int


@struct
class Threats:
    """For each side, class and direction: a bit for each line of that class."""

    lines: Array[Array[Array[int]]] = array(INT64, 2, 3, 4)
    winning_four: int
    # Once the moves are listed: in sixteenths, the binary logarithm of 1 / the favourite's chance.
    doubt: int


@struct
class Board:
    size: int
    rule: int
    inside: Array[int] = array(INT32, _LINES)
    stones: Stones
    network: Array[Weights] = pointer(Weights)
    accumulator: Array[Accumulator] = pointer(Accumulator)
    # Scratch space, for one node at a time.
    fours_left: int
    may_combine: int
    first_four: int
    smears: Array[int] = array(INT32, MAX_SIZE + 6)
    logits: Array[int] = array(INT32, PLIES)

    threats: Array[Threats] = array(Threats, PLIES)


def line_of(point: int, direction: int) -> int:
    """Line `n` is row `n`; the columns and the diagonals follow."""
    row, column = point >> 5, point & 31
    if direction == 0:
        return row
    if direction == 1:
        return MAX_SIZE + column
    if direction == 2:
        return 3 * MAX_SIZE + row - column
    return 4 * MAX_SIZE + row + column


def offset_of(point: int, direction: int) -> int:
    """The point's bit in its line."""
    return point >> 5 if direction == 1 else point & 31


def point_at(direction: int, line: int, offset: int) -> int:
    if direction == 0:
        return 32 * line + offset
    if direction == 1:
        return 32 * offset + line - MAX_SIZE
    if direction == 2:
        return 32 * (line - 3 * MAX_SIZE) + 33 * offset
    return 32 * (line - 4 * MAX_SIZE) - 31 * offset


def free_points(board: Board, line: int) -> int:
    return board.inside[line] & ~(board.stones.lines[BLACK][line] | board.stones.lines[WHITE][line])


def window_at(bits: int, offset: int) -> int:
    return bits << REACH >> offset & WINDOW


def own_window(board: Board, side: int, point: int, direction: int) -> int:
    """The stones of `side` around `point`, as if it had one there too."""
    bits = board.stones.lines[side][line_of(point, direction)]
    return window_at(bits, offset_of(point, direction)) | CENTRE


def free_window(board: Board, point: int, direction: int) -> int:
    bits = free_points(board, line_of(point, direction))
    return window_at(bits, offset_of(point, direction)) & ~CENTRE


def neighbour(point: int, direction: int, bit: int) -> int:
    """The point that a window's bit stands for."""
    return point + (bit - REACH) * STEPS[direction]


def has_stone(board: Board, side: int, point: int) -> bool:
    return board.stones.lines[side][point >> 5] >> (point & 31) & 1 != 0


def toggle_lines(board: Board, side: int, point: int) -> None:
    """Put a stone down, or pick it up, but leave the key alone."""
    for direction in range(4):
        board.stones.lines[side][line_of(point, direction)] ^= 1 << offset_of(point, direction)


def toggle(board: Board, side: int, point: int) -> None:
    toggle_lines(board, side, point)
    board.stones.key ^= scramble(2 * point + side)
