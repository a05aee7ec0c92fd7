"""Fives, and the stones that would make one, within a single window."""

from plywise.games.gomoku.board import CENTRE, REACH, WINDOW
from plywise.native.primitives import bit_length, lowest_bit

# The points that can share a five with the centre.
NEAR = WINDOW >> 1 & ~1


def run_length(own: int) -> int:
    """The unbroken stones through the centre. Six stands for any overline."""
    above = lowest_bit(~(own >> REACH))
    below = REACH - bit_length(~own & (CENTRE - 1))
    return above + below


def is_five(own: int, exact: bool) -> bool:
    length = run_length(own)
    return length == 5 or (length > 5 and not exact)


def completions(own: int, free: int, exact: bool) -> int:
    """The free points that would make a five through the centre, which has none yet."""
    found = 0
    free &= NEAR
    while free:
        point = free & -free
        free ^= point
        if is_five(own | point, exact):
            found |= point
    return found
