"""Gomocup's points, `x,y` from 0 at the top left, and ours."""

from plywise.core.grid import read_square, square_name
from plywise.errors import Error

Point = tuple[int, int]
RULE_CODES = {"freestyle": 0, "standard": 1, "renju": 4, "caro": 9}
# As `time_left`.
NO_CLOCK = 2147483647


def check_point(column: int, row: int, size: int) -> Point:
    if not (0 <= column < size and 0 <= row < size):
        raise Error(f"{column},{row} is off the board")
    return column, row


def to_move(point: Point, size: int) -> str:
    return square_name(point[0], size - 1 - point[1])


def to_point(move: str, size: int) -> Point:
    column, row = read_square(move)
    return column, size - 1 - row
