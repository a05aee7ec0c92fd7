"""Gomoku's board: a bit mask for each line, read through windows.

A point is `32 * row + column`. A *window* is the 11 points of a line centred on one point, as
bits: far enough to tell a five through the centre from an overline.
"""

from plywise.core.values import scramble
from plywise.native.records import INT8, INT32, INT64, Array, array, record

MAX_SIZE = 22
POINTS = 32 * MAX_SIZE
BLACK, WHITE = range(2)
FREESTYLE, STANDARD, RENJU = range(3)

REACH = 5
CENTRE = 1 << REACH
WINDOW = (1 << 2 * REACH + 1) - 1
# From a point to the next one along each of the four directions.
STEPS = (1, 32, 33, -31)
_LINES = 6 * MAX_SIZE


@record
class Stones:
    """The position. One copy serves every ply: moves are taken back."""

    lines: Array[Array[int]] = array(INT32, 2, _LINES)
    count: int
    turn: int
    ending: int
    key: int


@record
class Shapes:
    """What `plywise.games.gomoku.shapes` keeps up to date during a search."""

    ternary: Array[int] = array(INT32, WINDOW + 1)
    by_window: Array[Array[int]] = array(INT8, 2, 3 ** (2 * REACH + 1))
    by_code: Array[Array[int]] = array(INT32, 2, 0x8888 + 1)
    prospects: Array[Array[int]] = array(INT32, 2, POINTS)
    threats: Array[Array[int]] = array(INT32, 2, 16)
    worth: Array[int] = array(INT32, 2)
    # For taking moves back: each prospect that was replaced, and where each ply's begin.
    changes: Array[int] = array(INT64, MAX_SIZE**2 * 2 * (8 * REACH + 1))
    first_change: Array[int] = array(INT32, MAX_SIZE**2 + 2)


@record
class Board:
    size: int
    rule: int
    inside: Array[int] = array(INT32, _LINES)
    stones: Stones
    shapes: Shapes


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


def toggle(board: Board, side: int, point: int) -> None:
    """Put a stone down, or pick it up."""
    for direction in range(4):
        board.stones.lines[side][line_of(point, direction)] ^= 1 << offset_of(point, direction)
    board.stones.key ^= scramble(2 * point + side)
