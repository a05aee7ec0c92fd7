"""What the search knows about Gomoku's positions: the threats that decide them, and a guess.

In renju, black may lose early by having no legal point, so bounds claim less there.
"""

from plywise.core.rules import NOWHERE
from plywise.core.values import loss_at, win_at
from plywise.games.gomoku import network
from plywise.games.gomoku.blocks import blocks
from plywise.games.gomoku.board import FOUR, OPEN_THREE, THREE, Board
from plywise.games.gomoku.defences import defences
from plywise.games.gomoku.few import NONE
from plywise.games.gomoku.fours import win_by_combined_fours, win_by_fours
from plywise.games.gomoku.rules import is_restricted
from plywise.games.gomoku.threats import (
    classify_after,
    classify_all,
    five_points,
    has,
    has_any_span,
)
from plywise.native.binding import out_of_line

_MOST_WORTH = 2500


@out_of_line
def prepare(board: Board) -> None:
    classify_all(board)
    network.start(board)
    board.threats[0].winning_four, board.threats[0].doubt = NOWHERE, 0


@out_of_line
def update_evaluation(board: Board, ply: int, move: int) -> None:
    classify_after(board, ply, move)
    network.note_move(board, ply, move)
    board.threats[ply + 1].winning_four, board.threats[ply + 1].doubt = NOWHERE, 0


def revert_evaluation(board: Board, ply: int, move: int) -> None:
    network.forget_move(board, ply)


def _cannot_win(board: Board, side: int) -> bool:
    return not (has_any_span(board, side) or is_restricted(board, 1 - side))


def _cannot_be_stopped(board: Board, ply: int, side: int) -> bool:
    return blocks(board, side, five_points(board, ply, side)) == NONE


def lower_bound(board: Board, ply: int) -> int:
    side = board.stones.turn
    if has(board, ply, side, FOUR):
        return win_at(ply + 1)
    plies = win_by_fours(board, ply, side) if has(board, ply, side, THREE) else 0
    if plies:
        board.threats[ply].winning_four = board.first_four
        return win_at(ply + plies)
    if has(board, ply, 1 - side, FOUR):
        return loss_at(ply + 2)
    if _cannot_win(board, 1 - side):
        return 0
    return loss_at(ply + (2 if is_restricted(board, side) else 4))


def upper_bound(board: Board, ply: int) -> int:
    side, other = board.stones.turn, 1 - board.stones.turn
    if has(board, ply, side, FOUR):
        return win_at(ply + 1)
    if has(board, ply, other, FOUR):
        if _cannot_be_stopped(board, ply, other):
            return loss_at(ply + 2)
    elif (
        has(board, ply, other, OPEN_THREE)
        and not has(board, ply, side, THREE)
        and defences(board, ply, other) == NONE
    ):
        return loss_at(ply + 4)
    if _cannot_win(board, side):
        return 0
    return win_at(ply + (1 if is_restricted(board, other) else 3))


def is_threatened(board: Board, ply: int) -> bool:
    """Only the first threat is worth a closer look. At every ply, it widens the tree too much."""
    other = 1 - board.stones.turn
    return (
        has(board, ply, other, FOUR)
        or win_by_fours(board, ply, other) != 0
        or (ply <= 1 and win_by_combined_fours(board, ply, other) != 0)
    )


def evaluate(board: Board, ply: int) -> int:
    """The network knows nothing of fours and open threes, which a selective search plays out."""
    side, other = board.stones.turn, 1 - board.stones.turn
    if has(board, ply, side, FOUR):
        return 2 * _MOST_WORTH
    if has(board, ply, other, FOUR):
        if _cannot_be_stopped(board, ply, other):
            return -2 * _MOST_WORTH
    elif has(board, ply, side, OPEN_THREE) and not is_restricted(board, side):
        return _MOST_WORTH
    return max(-_MOST_WORTH, min(network.value(board, ply), _MOST_WORTH))
