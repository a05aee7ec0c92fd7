"""Keeps, for each side and free point, what a stone there would make.

Along one line that is a *shape*. A point's four shapes, four bits each, are its *code*. Its
*prospect* packs the code with the *threat* and the *worth* that follow from it. A move changes
only the prospects on its own four lines. Both look-up tables fill as they are used.
"""

from plywise.games.gomoku.board import (
    CENTRE,
    REACH,
    STEPS,
    WINDOW,
    Board,
    Shapes,
    free_points,
    free_window,
    line_of,
    offset_of,
    own_window,
    window_at,
)
from plywise.games.gomoku.lines import NEAR, completions, is_five
from plywise.games.gomoku.rules import is_restricted, needs_exact_five
from plywise.native.binding import rarely_called
from plywise.native.primitives import count_bits, lowest_bit

# Shapes. One more stone raises a two, a three or a closed four by two steps.
DEAD, ONE, CLOSED_TWO, OPEN_TWO, CLOSED_THREE, OPEN_THREE, CLOSED_FOUR, OPEN_FOUR, FIVE = range(9)
_SHAPE_WORTH = (0, 0, 1, 4, 5, 12, 13, 30, 40)

# Threats. `UNSTOPPABLE` leaves two points that make a five.
TAKEN, USELESS, QUIET, THREE, DOUBLE_THREE, FOUR, FOUR_THREE, UNSTOPPABLE, WINNING = range(9)
_THREAT_WORTH = (0, 0, 0, 0, 40, 0, 60, 20, 0)

_CODE_MASK = 0xFFFF
_THREAT_SHIFT, _WORTH_SHIFT = 16, 20


def threat_of(prospect: int) -> int:
    return prospect >> _THREAT_SHIFT & 15


def worth_of(prospect: int) -> int:
    return prospect >> _WORTH_SHIFT


def shape_of(prospect: int, direction: int) -> int:
    return prospect >> 4 * direction & 15


def tabulate_ternary(shapes: Shapes) -> None:
    """Read each window's bits as digits in base three."""
    for bits in range(1, WINDOW + 1):
        shapes.ternary[bits] = 3 * shapes.ternary[bits >> 1] + (bits & 1)


def window_shape(shapes: Shapes, own: int, free: int, exact: bool) -> int:
    """The shape of the centre stone in a window of `own` stones and `free` points."""
    index = shapes.ternary[own] + 2 * shapes.ternary[free]
    if not shapes.by_window[exact][index]:
        shapes.by_window[exact][index] = 1 + _work_out_shape(shapes, own, free, exact)
    return shapes.by_window[exact][index] - 1


@rarely_called
def _work_out_shape(shapes: Shapes, own: int, free: int, exact: bool) -> int:
    if is_five(own, exact):
        return FIVE
    ends = completions(own, free, exact)
    if ends:
        return OPEN_FOUR if count_bits(ends) > 1 else CLOSED_FOUR
    best = DEAD
    untried = free & NEAR
    while untried:
        stone = untried & -untried
        untried ^= stone
        best = max(best, window_shape(shapes, own | stone, free ^ stone, exact))
    return best - 2 if best >= CLOSED_THREE else min(best, ONE)


def _prospect(board: Board, side: int, code: int) -> int:
    if not board.shapes.by_code[side][code]:
        board.shapes.by_code[side][code] = _work_out_prospect(code, is_restricted(board, side))
    return board.shapes.by_code[side][code]


@rarely_called
def _work_out_prospect(code: int, restricted: bool) -> int:
    best = DEAD
    fours = threes = worth = 0
    for direction in range(4):
        shape = shape_of(code, direction)
        best = max(best, shape)
        fours += CLOSED_FOUR <= shape <= OPEN_FOUR
        threes += shape == OPEN_THREE
        worth += _SHAPE_WORTH[shape]
    # Lines that cross are worth more together than apart.
    worth = 2 * worth - _SHAPE_WORTH[best]
    if best == FIVE:
        threat = WINNING
    elif restricted and (fours > 1 or threes > 1):
        threat, worth = FOUR if fours else QUIET, 1  # most likely forbidden
    elif best == OPEN_FOUR or fours > 1:
        threat = UNSTOPPABLE
    elif fours:
        threat = FOUR_THREE if threes else FOUR
    elif threes:
        threat = DOUBLE_THREE if threes > 1 else THREE
    else:
        threat = QUIET if best != DEAD else USELESS
    return (worth + _THREAT_WORTH[threat]) << _WORTH_SHIFT | threat << _THREAT_SHIFT | code


def _assign(shapes: Shapes, side: int, point: int, prospect: int) -> None:
    old = shapes.prospects[side][point]
    shapes.prospects[side][point] = prospect
    shapes.threats[side][threat_of(old)] -= 1
    shapes.threats[side][threat_of(prospect)] += 1
    shapes.worth[side] += worth_of(prospect) - worth_of(old)


def _change(shapes: Shapes, changes: int, side: int, point: int, prospect: int) -> int:
    """Assign, noting the old prospect as change number `changes`. Returns the next number."""
    shapes.changes[changes] = shapes.prospects[side][point] << 32 | point << 1 | side
    _assign(shapes, side, point, prospect)
    return changes + 1


def prepare(board: Board) -> None:
    for side in range(2):
        exact = needs_exact_five(board, side)
        for row in range(board.size):
            for column in range(board.size):
                point, prospect = 32 * row + column, TAKEN
                if free_points(board, row) >> column & 1:
                    code = 0
                    for direction in range(4):
                        own = own_window(board, side, point, direction)
                        free = free_window(board, point, direction)
                        code |= window_shape(board.shapes, own, free, exact) << 4 * direction
                    prospect = _prospect(board, side, code)
                _assign(board.shapes, side, point, prospect)


def follow(board: Board, ply: int, move: int) -> None:
    shapes = board.shapes
    changes = shapes.first_change[ply]
    for side in range(2):
        exact = needs_exact_five(board, side)
        changes = _change(shapes, changes, side, move, TAKEN)
        for direction in range(4):
            line, shift = line_of(move, direction), 4 * direction
            own_bits, free_bits = board.stones.lines[side][line], free_points(board, line)
            centre, step = offset_of(move, direction), STEPS[direction]
            touched = window_at(free_bits, centre) & (WINDOW if exact else NEAR)
            while touched:
                distance = lowest_bit(touched) - REACH
                touched &= touched - 1
                point, offset = move + distance * step, centre + distance
                own, free = window_at(own_bits, offset), window_at(free_bits, offset)
                shape = window_shape(shapes, own | CENTRE, free ^ CENTRE, exact)
                old = shapes.prospects[side][point] & _CODE_MASK
                code = old & ~(15 << shift) | shape << shift
                if code != old:
                    changes = _change(shapes, changes, side, point, _prospect(board, side, code))
    shapes.first_change[ply + 1] = changes


def unfollow(board: Board, ply: int, move: int) -> None:
    shapes = board.shapes
    # No prospect changes twice in one move, so any order will do.
    for index in range(shapes.first_change[ply], shapes.first_change[ply + 1]):
        change = shapes.changes[index]
        _assign(shapes, change & 1, change >> 1 & 0xFFFF, change >> 32)
