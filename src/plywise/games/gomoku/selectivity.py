"""Where the search of Gomoku looks deeper, and where it saves its time.

A line is searched as deep as the policy finds it likely. Depths are in parts of a ply, and the
constants for them in sixteenths of those.
"""

from plywise.core.values import INFINITY, ONE_PLY, PRUNE, logarithm
from plywise.games.gomoku.board import FOUR, OPEN_THREE, Board
from plywise.games.gomoku.candidates import FAVOURITE
from plywise.games.gomoku.network import LOGIT_BITS
from plywise.games.gomoku.threats import has

ASPIRATION = 25
_QUIET_COST, _FOUR_COST, _THREE_COST, _DEFENCE_COST, _COST_OF_DOUBT = 73, 40, 38, 28, 7
# A move is pruned if its logit lacks more than this, or 16 times its rank is more than this.
_MOST_LACK, _MOST_LACK_PER_PLY = 2635, 640
_MOST_TRIED, _MOST_TRIED_PER_PLY = 29, 32
# Reductions: for lateness at depth; for each factor of e in the odds, alone and at depth; for all.
_PER_LATENESS, _PER_LACK, _PER_DEEP_LACK, _BASE_REDUCTION, _RELIEF_IF_ATTACKED = 31, 37, 3, 17, 23
_LARGEST_LACK = 8 << LOGIT_BITS
_LEAST_MARGIN, _MARGIN_PER_PLY, _MARGIN_IF_ATTACKED = 242, 95, 49


def is_forced(board: Board, ply: int) -> bool:
    return has(board, ply, 1 - board.stones.turn, FOUR)


def _is_attacked(board: Board, ply: int) -> bool:
    return has(board, ply, 1 - board.stones.turn, OPEN_THREE)


def cost(board: Board, ply: int) -> int:
    """Threats are cheap, and their answers cheaper. So is a move that had no rivals."""
    if has(board, ply - 1, board.stones.turn, FOUR):
        return 1
    if is_forced(board, ply):
        price = _FOUR_COST
    elif has(board, ply - 1, board.stones.turn, OPEN_THREE):
        price = _DEFENCE_COST
    else:
        price = _THREE_COST if _is_attacked(board, ply) else _QUIET_COST
    return max(1, price + (_COST_OF_DOUBT * board.threats[ply - 1].doubt >> 4) + 8 >> 4)


def reduction(board: Board, ply: int, priority: int, depth: int, tried: int) -> int:
    lack = max(0, FAVOURITE - priority)
    if ply and lack > _MOST_LACK + _MOST_LACK_PER_PLY * depth // ONE_PLY:
        return PRUNE
    if ply and 16 * tried > _MOST_TRIED + _MOST_TRIED_PER_PLY * depth // ONE_PLY:
        return PRUNE
    height = logarithm(depth // ONE_PLY + 1)
    saving = logarithm(tried + 1) * height * _PER_LATENESS >> 8
    saving += min(lack, _LARGEST_LACK) * (_PER_LACK + (_PER_DEEP_LACK * height >> 4)) >> LOGIT_BITS
    return max(0, saving + _BASE_REDUCTION - _RELIEF_IF_ATTACKED * _is_attacked(board, ply) >> 4)


def futility_margin(board: Board, ply: int, depth: int) -> int:
    if is_forced(board, ply):
        return INFINITY
    margin = _LEAST_MARGIN + _MARGIN_PER_PLY * depth // ONE_PLY
    return margin + _MARGIN_IF_ATTACKED * _is_attacked(board, ply)
