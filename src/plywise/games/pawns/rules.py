"""The rules of pawn chess, on bitboards.

Each side's pawns are seen from its own home rank: square `8 * rank + file`, so both move up.
A move is `4 * square + 1 + sideways`, where `sideways` is -1, 0 or 1 files.
"""

from plywise.core.moves import MoveList, add_move
from plywise.core.values import MAX_PLY, loss_at, scramble, win_at
from plywise.native.primitives import lowest_bit, reverse_bytes, shift_right, wrap
from plywise.native.records import Array, array, record

_FILE_A = 0x0101010101010101
NOT_FILE_A = ~_FILE_A
NOT_FILE_H = ~wrap(_FILE_A << 7)


@record
class Frame:
    own: int
    other: int
    turn: int


@record
class Board:
    ranks: int
    frames: Array[Frame] = array(Frame, MAX_PLY + 2)


def turned(board: Board, pawns: int) -> int:
    """The same squares as the other side sees them. Files stay as they are."""
    return shift_right(reverse_bytes(pawns), 64 - 8 * board.ranks)


def on_far_rank(board: Board, pawns: int) -> bool:
    return shift_right(pawns, 8 * board.ranks - 8) != 0


def movers(board: Board, frame: Frame, sideways: int) -> int:
    """The mover's pawns that can step ahead (0) or capture to one side (-1, 1)."""
    enemies = turned(board, frame.other)
    if sideways == 0:
        return frame.own & ~shift_right(frame.own | enemies, 8)
    edge = NOT_FILE_A if sideways < 0 else NOT_FILE_H
    return frame.own & edge & shift_right(enemies, 8 + sideways)


def able_pawns(board: Board, frame: Frame) -> int:
    return movers(board, frame, -1) | movers(board, frame, 0) | movers(board, frame, 1)


def legal_moves(board: Board, ply: int, moves: MoveList) -> None:
    """Pawns further up come first, and captures before steps."""
    for sideways in range(-1, 2):
        pawns = movers(board, board.frames[ply], sideways)
        while pawns:
            square = lowest_bit(pawns)
            pawns &= pawns - 1
            priority = 256 * (square >> 3) + 2048 * (sideways != 0)
            add_move(moves, 4 * square + 1 + sideways, priority)


def target_of(move: int) -> int:
    return (move >> 2) + 7 + (move & 3)


def play(board: Board, ply: int, move: int) -> None:
    before, after = board.frames[ply], board.frames[ply + 1]
    target = wrap(1 << target_of(move))
    after.own = before.other & ~turned(board, target)
    after.other = before.own ^ (1 << (move >> 2)) ^ target
    after.turn = 1 - before.turn


def turn(board: Board, ply: int) -> int:
    return board.frames[ply].turn


def is_over(board: Board, ply: int) -> bool:
    frame = board.frames[ply]
    return on_far_rank(board, frame.own | frame.other) or able_pawns(board, frame) == 0


def final_value(board: Board, ply: int) -> int:
    """Only a position that was set up can have the winner to move."""
    return win_at(ply) if on_far_rank(board, board.frames[ply].own) else loss_at(ply)


def key(board: Board, ply: int) -> int:
    frame = board.frames[ply]
    return scramble(scramble(frame.own) ^ frame.other)
