"""What the search knows about pawn chess beyond its rules."""

from plywise.core.values import loss_at, win_at
from plywise.games.pawns.rules import NOT_FILE_A, NOT_FILE_H, Board, able_pawns, turned
from plywise.native.primitives import bit_length, count_bits, shift_right, wrap

_PAWN = 100
_FREE_STEP = 10
_PER_RANK = 3


def _steps_left(board: Board, pawns: int) -> int:
    """The moves that the foremost of `pawns` needs to reach the far rank."""
    return board.ranks - ((bit_length(pawns) + 7) >> 3)


def _runners(board: Board, pawns: int, enemies: int) -> int:
    """The pawns that no enemy can ever get in front of or take, even by changing files."""
    reach = turned(board, enemies)
    shadow = 0
    while reach:
        reach = shift_right(reach, 8)
        reach |= shift_right(reach & NOT_FILE_A, 1) | wrap((reach & NOT_FILE_H) << 1)
        shadow |= reach
    return pawns & ~shadow


def lower_bound(board: Board, ply: int) -> int:
    """A runner that is first in the race wins, at the latest when it arrives."""
    frame = board.frames[ply]
    if _steps_left(board, able_pawns(board, frame)) == 1:
        return win_at(ply + 1)
    runners = _runners(board, frame.own, frame.other)
    steps = _steps_left(board, runners)
    if runners and steps <= _steps_left(board, frame.other):
        return win_at(ply + 2 * steps - 1)
    return loss_at(ply + 2)


def upper_bound(board: Board, ply: int) -> int:
    frame = board.frames[ply]
    runners = _runners(board, frame.other, frame.own)
    steps = _steps_left(board, runners)
    if runners and steps < _steps_left(board, frame.own):
        return loss_at(ply + 2 * steps)
    return win_at(ply + 1)


def _worth(board: Board, pawns: int, enemies: int) -> int:
    """Pawns, how far they are, and steps in hand, since whoever runs out of them must give way."""
    blockers = turned(board, enemies)
    guarded = shift_right(blockers & NOT_FILE_A, 9) | shift_right(blockers & NOT_FILE_H, 7)
    free_steps = wrap(pawns << 8) & ~(blockers | guarded | pawns)
    worth = _PAWN * count_bits(pawns) + _FREE_STEP * count_bits(free_steps)
    while pawns:
        pawns = shift_right(pawns, 8)
        worth += _PER_RANK * count_bits(pawns)
    return worth


def evaluate(board: Board, ply: int) -> int:
    frame = board.frames[ply]
    return _worth(board, frame.own, frame.other) - _worth(board, frame.other, frame.own)
