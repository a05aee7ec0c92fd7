"""What the search knows about pawn chess beyond its rules."""

from plywise.games.pawns.rules import NOT_FILE_A, NOT_FILE_H, State, able_pawns, turned
from plywise.kit import bit_length, count_bits, loss_in, shift_right, win_in, wrap

_PAWN = 100
_FREE_STEP = 10
_PER_RANK = 3


def _steps_left(state: State, pawns: int) -> int:
    """The moves that the foremost of `pawns` needs to reach the far rank."""
    return state.ranks - ((bit_length(pawns) + 7) >> 3)


def _runners(state: State, pawns: int, enemies: int) -> int:
    """The pawns that no enemy can ever get in front of or take, even by changing files."""
    reach = turned(state, enemies)
    shadow = 0
    while reach:
        reach = shift_right(reach, 8)
        reach |= shift_right(reach & NOT_FILE_A, 1) | wrap((reach & NOT_FILE_H) << 1)
        shadow |= reach
    return pawns & ~shadow


def lower_bound(state: State) -> int:
    """A runner that is first in the race wins, at the latest when it arrives."""
    if _steps_left(state, able_pawns(state)) == 1:
        return win_in(1)
    runners = _runners(state, state.own, state.other)
    steps = _steps_left(state, runners)
    if runners and steps <= _steps_left(state, state.other):
        return win_in(2 * steps - 1)
    return loss_in(2)


def upper_bound(state: State) -> int:
    runners = _runners(state, state.other, state.own)
    steps = _steps_left(state, runners)
    if runners and steps < _steps_left(state, state.own):
        return loss_in(2 * steps)
    return win_in(1)


def _worth(state: State, pawns: int, enemies: int) -> int:
    """Pawns, how far they are, and steps in hand, since whoever runs out of them must give way."""
    blockers = turned(state, enemies)
    guarded = shift_right(blockers & NOT_FILE_A, 9) | shift_right(blockers & NOT_FILE_H, 7)
    free_steps = wrap(pawns << 8) & ~(blockers | guarded | pawns)
    worth = _PAWN * count_bits(pawns) + _FREE_STEP * count_bits(free_steps)
    while pawns:
        pawns = shift_right(pawns, 8)
        worth += _PER_RANK * count_bits(pawns)
    return worth


def evaluate(state: State) -> int:
    return _worth(state, state.own, state.other) - _worth(state, state.other, state.own)


def priority(state: State, move: int) -> int:
    """Captures come before steps, and pawns further up first."""
    return 16 * (move >> 5) + 128 * (move & 3 != 1)
