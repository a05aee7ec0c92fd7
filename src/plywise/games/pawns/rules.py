"""The rules of pawn chess, on bitboards, written with the kit.

Each side's pawns are seen from its own home rank: square `8 * rank + file`, so both move up.
A move is `4 * square + 1 + sideways`, where `sideways` is -1, 0 or 1 files.
"""

from collections.abc import Iterator

from plywise import kit
from plywise.kit import lowest_bit, reverse_bytes, scramble, shift_right, wrap

_FILE_A = 0x0101010101010101
NOT_FILE_A = ~_FILE_A
NOT_FILE_H = ~wrap(_FILE_A << 7)


@kit.state
class State:
    own: int
    other: int
    ranks: int
    turn: int


def turned(state: State, pawns: int) -> int:
    """The same squares as the other side sees them. Files stay as they are."""
    return shift_right(reverse_bytes(pawns), 64 - 8 * state.ranks)


def on_far_rank(state: State, pawns: int) -> bool:
    return shift_right(pawns, 8 * state.ranks - 8) != 0


def movers(state: State, sideways: int) -> int:
    """The mover's pawns that can step ahead (0) or capture to one side (-1, 1)."""
    enemies = turned(state, state.other)
    if sideways == 0:
        return state.own & ~shift_right(state.own | enemies, 8)
    edge = NOT_FILE_A if sideways < 0 else NOT_FILE_H
    return state.own & edge & shift_right(enemies, 8 + sideways)


def able_pawns(state: State) -> int:
    return movers(state, -1) | movers(state, 0) | movers(state, 1)


def moves(state: State) -> Iterator[int]:
    for sideways in range(-1, 2):
        pawns = movers(state, sideways)
        while pawns:
            yield 4 * lowest_bit(pawns) + 1 + sideways
            pawns &= pawns - 1


def target_of(move: int) -> int:
    return (move >> 2) + 7 + (move & 3)


def play(state: State, move: int) -> None:
    target = wrap(1 << target_of(move))
    moved = state.own ^ (1 << (move >> 2)) ^ target
    state.own, state.other = state.other & ~turned(state, target), moved
    state.turn = 1 - state.turn


def result(state: State) -> int | None:
    """Only a position that was set up can have the winner to move."""
    if on_far_rank(state, state.own):
        return state.turn
    return 1 - state.turn if on_far_rank(state, state.other) or not able_pawns(state) else None


def key(state: State) -> int:
    """The same for both colours."""
    return scramble(state.own) ^ state.other
