"""Where the search of Gomoku looks deeper, and where it saves its time.

A line is searched as deep as the policy finds it likely. Depths are in parts of a ply, and the
constants for them in sixteenths of those.

Singular extensions, correction history and a reduction for want of a table move are left out, since
none gains in matches.
"""

from plywise.core.values import INFINITY, ONE_PLY, PRUNE, logarithm
from plywise.games.gomoku.board import FOUR, OPEN_THREE, Board
from plywise.games.gomoku.candidates import FAVOURITE
from plywise.games.gomoku.network import LOGIT_BITS
from plywise.games.gomoku.threats import has

ASPIRATION = 19
PRINCIPAL_RELIEF, CUT_NODE_REDUCTION, FUTILITY_TRUST = 7, 5, 8
_QUIET_COST, _FOUR_COST, _THREE_COST, _DEFENCE_COST, _COST_OF_DOUBT = 92, 28, 42, 19, 9
# A move is pruned if its logit lacks more than this, or 16 times its rank is more than this.
_MOST_LACK, _MOST_LACK_PER_PLY = 2790, 578
_MOST_TRIED, _MOST_TRIED_PER_PLY = 22, 28
# Reductions: for lateness at depth; for each factor of e in the odds; for all.
_PER_LATENESS, _PER_LACK, _BASE_REDUCTION = 25, 43, 11
_LARGEST_LACK = 8 << LOGIT_BITS
_LEAST_MARGIN, _MARGIN_PER_PLY, _MARGIN_IF_ATTACKED = 200, 94, 100
# The mover's estimate rises with one good move, but falls only if every move disappoints.
_REVERSE_MARGIN_PER_PLY = 50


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
    saving = logarithm(tried + 1) * logarithm(depth // ONE_PLY + 1) * _PER_LATENESS >> 8
    saving += min(lack, _LARGEST_LACK) * _PER_LACK >> LOGIT_BITS
    return saving + _BASE_REDUCTION >> 4


def futility_margin(board: Board, ply: int, depth: int) -> int:
    if is_forced(board, ply):
        return INFINITY
    margin = _LEAST_MARGIN + _MARGIN_PER_PLY * depth // ONE_PLY
    return margin + _MARGIN_IF_ATTACKED * _is_attacked(board, ply)


def reverse_futility_margin(board: Board, ply: int, depth: int) -> int:
    margin = _REVERSE_MARGIN_PER_PLY * depth // ONE_PLY
    return margin + _MARGIN_IF_ATTACKED * _is_attacked(board, ply)
