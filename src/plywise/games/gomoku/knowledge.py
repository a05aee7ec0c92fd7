"""What the search knows about Gomoku: threats that decide, moves that matter, and a guess.

Renju weakens two arguments. Black may lose early by having no legal point, and a distant stone
may change which points are forbidden. Bounds and lists of defences claim less there.
"""

from plywise.core.moves import UNKNOWN_MOVES, WORSE_MOVES, MoveList, add_move, add_move_if
from plywise.core.values import ONE_PLY, PRUNE, loss_at, win_at
from plywise.games.gomoku.board import BLACK, RENJU, STEPS, WHITE, Board, free_points
from plywise.games.gomoku.rules import is_allowed, is_restricted
from plywise.games.gomoku.shapes import (
    CLOSED_FOUR,
    DOUBLE_THREE,
    FOUR,
    FOUR_THREE,
    THREE,
    UNSTOPPABLE,
    USELESS,
    WINNING,
    shape_of,
    threat_of,
    worth_of,
)
from plywise.native.primitives import lowest_bit

_NOWHERE = -1
_ALL_BUT_WON = 20000
_MOST_WORTH = 10000
_FOUR_THREE_BONUS, _DOUBLE_THREE_BONUS = 900, 700


def _count(board: Board, side: int, threat: int) -> int:
    return board.shapes.threats[side][threat]


def _threat_at(board: Board, side: int, point: int) -> int:
    return threat_of(board.shapes.prospects[side][point])


def _find(board: Board, side: int, threat: int) -> int:
    """A point where `side` may make `threat`."""
    if _count(board, side, threat):
        for row in range(board.size):
            for point in range(32 * row, 32 * row + board.size):
                if _threat_at(board, side, point) == threat and is_allowed(board, side, point):
                    return point
    return _NOWHERE


def _can_make(board: Board, side: int, threat: int) -> bool:
    if is_restricted(board, side):
        return _find(board, side, threat) != _NOWHERE
    return _count(board, side, threat) > 0


def _cannot_win(board: Board, side: int) -> bool:
    free = board.size * board.size - board.stones.count
    return _count(board, side, USELESS) == free and not is_restricted(board, 1 - side)


def lower_bound(board: Board, ply: int) -> int:
    side = board.stones.turn
    if _count(board, side, WINNING):
        return win_at(ply + 1)
    if _count(board, 1 - side, WINNING):
        return loss_at(ply + 2)
    if _can_make(board, side, UNSTOPPABLE):
        return win_at(ply + 3)
    if _cannot_win(board, 1 - side):
        return 0
    return loss_at(ply + (2 if is_restricted(board, side) else 4))


def upper_bound(board: Board, ply: int) -> int:
    side = board.stones.turn
    if _count(board, side, WINNING):
        return win_at(ply + 1)
    fives = _count(board, 1 - side, WINNING)
    if fives > 1:
        return loss_at(ply + 2)
    if _cannot_win(board, side):
        return 0
    return win_at(ply + (1 if is_restricted(board, 1 - side) else 3))


def evaluate(board: Board, ply: int) -> int:
    side, other = board.stones.turn, 1 - board.stones.turn
    if _count(board, side, WINNING):
        return _ALL_BUT_WON
    # What the mover holds counts for more, since they use it first.
    value = (5 * board.shapes.worth[side] - 4 * board.shapes.worth[other]) >> 2
    value = max(-_MOST_WORTH, min(value, _MOST_WORTH))
    fives = _count(board, other, WINNING)
    if fives:
        return value - _ALL_BUT_WON // 2 * (fives > 1)
    if _count(board, side, UNSTOPPABLE):
        return value + _ALL_BUT_WON // 2
    if _count(board, side, FOUR_THREE):
        return value + _FOUR_THREE_BONUS
    if _count(board, side, DOUBLE_THREE) and not _count(board, other, UNSTOPPABLE):
        return value + _DOUBLE_THREE_BONUS
    return value


def _priority(board: Board, point: int) -> int:
    side, prospects = board.stones.turn, board.shapes.prospects
    return 96 * worth_of(prospects[side][point]) + 64 * worth_of(prospects[1 - side][point])


def _may_spoil(board: Board, side: int, point: int, attack: int) -> bool:
    """Whether a stone on `point` could stop `side` making two fives' worth from `attack`."""
    prospect = board.shapes.prospects[side][point]
    for direction in range(4):
        step, distance = abs(STEPS[direction]), abs(point - attack)
        on_line = distance <= 4 * step and distance % step == 0
        if on_line and shape_of(prospect, direction) >= CLOSED_FOUR:
            return True
    return False


def candidates(board: Board, ply: int, moves: MoveList) -> None:
    """The one forced move; else the defences, if attacked; else points near a stone."""
    side, other = board.stones.turn, 1 - board.stones.turn
    moves.omitted = WORSE_MOVES
    forced = _find(board, side, WINNING)
    if forced == _NOWHERE:
        forced = _find(board, other, WINNING)
    if forced == _NOWHERE:
        forced = _find(board, side, UNSTOPPABLE)
        if board.rule == RENJU:
            moves.omitted = UNKNOWN_MOVES
    if forced != _NOWHERE:
        if is_allowed(board, side, forced):
            add_move(moves, forced, 0)
        else:
            moves.omitted = UNKNOWN_MOVES
            _add_nearby_points(board, moves)
        return

    attack = _find(board, other, UNSTOPPABLE)
    if attack == _NOWHERE:
        moves.omitted = UNKNOWN_MOVES
        _add_nearby_points(board, moves)
    else:
        _add_defences(board, moves, attack)


def _add_defences(board: Board, moves: MoveList, attack: int) -> None:
    """Only a four, or a stone in the way, can stop the opponent winning from `attack`."""
    side, other = board.stones.turn, 1 - board.stones.turn
    for row in range(board.size):
        for point in range(32 * row, 32 * row + board.size):
            wanted = _threat_at(board, side, point) >= FOUR or (
                _threat_at(board, other, point) >= FOUR and _may_spoil(board, other, point, attack)
            )
            if wanted and is_allowed(board, side, point):
                add_move(moves, point, _priority(board, point))


def _add_nearby_points(board: Board, moves: MoveList) -> None:
    """The centre, and the points within two steps of a stone that are of any use."""
    side, lines, middle = board.stones.turn, board.stones.lines, board.size >> 1
    for row in range(board.size):
        near = 0
        for close_row in range(max(0, row - 2), min(board.size, row + 3)):
            near |= lines[BLACK][close_row] | lines[WHITE][close_row]
        near |= near << 1 | near >> 1
        near |= near << 1 | near >> 1 | (row == middle) << middle
        near &= free_points(board, row)
        while near:
            point = 32 * row + lowest_bit(near)
            near &= near - 1
            if is_allowed(board, side, point):
                priority = _priority(board, point)
                add_move_if(moves, point, priority, (priority > 0) | (point == 33 * middle))


def cost(board: Board, ply: int) -> int:
    """A four is free, so the search never stops before its forced answer."""
    return 0 if _count(board, 1 - board.stones.turn, WINNING) else ONE_PLY


def reduction(board: Board, ply: int, move: int, depth: int, tried: int) -> int:
    side = board.stones.turn
    if _count(board, 1 - side, UNSTOPPABLE) or _count(board, 1 - side, WINNING):
        return 0
    if _threat_at(board, side, move) >= DOUBLE_THREE:
        return 0
    if ply and depth <= 8 * ONE_PLY and tried > 3 + 3 * depth // ONE_PLY:
        return PRUNE
    if tried < 3 or depth < 2 * ONE_PLY:
        return 0
    late = 1 + (tried >= 8) + (tried >= 20)
    return ONE_PLY * (late - (_threat_at(board, side, move) >= THREE))
