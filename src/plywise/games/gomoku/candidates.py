"""The moves that the search tries in Gomoku, and their order.

A move's priority is `FAVOURITE`, less what its policy logit lacks of the highest.
"""

from plywise.core.moves import (
    MOVE_BITS,
    NO_MOVE,
    UNKNOWN_MOVES,
    WORSE_MOVES,
    MoveList,
    add_move,
    add_move_if,
    move_at,
)
from plywise.core.values import logarithm
from plywise.games.gomoku import network
from plywise.games.gomoku.blocks import blocks
from plywise.games.gomoku.board import (
    BLACK,
    FIRST_LINES,
    THREE,
    WHITE,
    Board,
    free_points,
    point_at,
)
from plywise.games.gomoku.defences import NO_ATTACK, defences
from plywise.games.gomoku.few import NONE, add_point, first_point, other_points
from plywise.games.gomoku.network import LOGIT_BITS
from plywise.games.gomoku.rules import is_allowed, is_restricted, legal_moves
from plywise.games.gomoku.threats import crowded_directions, five_points, gaps_in, spans_with
from plywise.native.binding import out_of_line
from plywise.native.primitives import lowest_bit

FAVOURITE = 1 << 16
# Beyond the root, a move is not listed if it lacks more than this: at first sight, or in the end.
_TOLERANCE = 6650
# The binary logarithm of e, in 256ths.
_BITS_PER_LOGIT = 369
# With fewer stones than this, points three steps from one are tried too.
_SPARSE_STONES = 8


def candidates(board: Board, ply: int, moves: MoveList) -> None:
    _list(board, ply, moves, ply > 0)


def threats(board: Board, ply: int, moves: MoveList) -> None:
    """A quiet move makes no new threat unless it makes three stones in a span."""
    _list(board, ply, moves, False)
    if moves.omitted == UNKNOWN_MOVES:
        count, moves.count = moves.count, 0
        for index in range(count):
            entry = moves.entries[index]
            may_threaten = crowded_directions(board, board.stones.turn, entry & NO_MOVE, 2) != 0
            add_move_if(moves, entry & NO_MOVE, entry >> MOVE_BITS, may_threaten)


def _list(board: Board, ply: int, moves: MoveList, is_picky: bool) -> None:
    """A five, or the blocks of one; else the defences, if attacked; else the likely points."""
    side, other = board.stones.turn, 1 - board.stones.turn
    moves.omitted = WORSE_MOVES
    fives = five_points(board, ply, side)
    if fives:
        _add_new(board, moves, first_point(fives))
        return

    fives = five_points(board, ply, other)
    if fives:
        _add_few(board, moves, blocks(board, other, fives) or add_point(NONE, first_point(fives)))
        if moves.count == 0:
            _add_any(board, ply, moves)
        return

    spoilers = defences(board, ply, other)
    if spoilers == NO_ATTACK:
        moves.omitted = UNKNOWN_MOVES
        _add_nearby_points(board, moves)
    else:
        is_picky = False
        _add_few(board, moves, spoilers)
        _add_fours(board, ply, moves)
        if is_restricted(board, side) and 2 * board.stones.count > board.size * board.size:
            moves.omitted = UNKNOWN_MOVES  # these may lose even sooner, by leaving no legal point
        elif moves.count == 0:
            _add_any(board, ply, moves)
    if moves.count > 1:
        _rank(board, ply, moves, is_picky)


@out_of_line
def _add_new(board: Board, moves: MoveList, point: int) -> None:
    for index in range(moves.count):
        if move_at(moves, index) == point:
            return
    if is_allowed(board, board.stones.turn, point):
        add_move(moves, point, FAVOURITE)


def _add_few(board: Board, moves: MoveList, points: int) -> None:
    while points:
        _add_new(board, moves, first_point(points))
        points = other_points(points)


@out_of_line
def _add_any(board: Board, ply: int, moves: MoveList) -> None:
    """All moves lose equally fast, so one stands for them: one that looks like a defence."""
    _add_nearby_points(board, moves)
    if moves.count == 0:
        legal_moves(board, ply, moves)
    _rank(board, ply, moves, True)
    for index in range(moves.count):
        moves.entries[0] = max(moves.entries[0], moves.entries[index])
    moves.count = 1


@out_of_line
def _add_fours(board: Board, ply: int, moves: MoveList) -> None:
    side = board.stones.turn
    for direction in range(4):
        lines = board.threats[ply].lines[side][THREE][direction]
        while lines:
            line = FIRST_LINES[direction] + lowest_bit(lines)
            lines &= lines - 1
            gaps = gaps_in(board, line, spans_with(board, side, line, 3))
            while gaps:
                _add_new(board, moves, point_at(direction, line, lowest_bit(gaps)))
                gaps &= gaps - 1


@out_of_line
def _add_nearby_points(board: Board, moves: MoveList) -> None:
    """The points near a stone, or the centre of an empty board."""
    side, lines = board.stones.turn, board.stones.lines
    reach = 3 if board.stones.count < _SPARSE_STONES else 2
    if board.stones.count == 0:
        add_move(moves, 33 * (board.size >> 1), FAVOURITE)
    # Rows of stones, smeared sideways. Three empty rows go before them and after them.
    smears = board.smears
    for row in range(board.size):
        near = lines[BLACK][row] | lines[WHITE][row]
        near |= near << 1 | near >> 1
        smears[3 + row] = near | near << reach - 1 | near >> reach - 1
    count, is_wary = moves.count, is_restricted(board, side)
    for row in range(board.size):
        near = smears[row + 1] | smears[row + 2] | smears[row + 3] | smears[row + 4]
        near |= smears[row + 5] | smears[row + 3 - reach] | smears[row + 3 + reach]
        near &= free_points(board, row)
        while near:
            point = 32 * row + lowest_bit(near)
            near &= near - 1
            moves.entries[count] = FAVOURITE << MOVE_BITS | point
            count += not is_wary or is_allowed(board, side, point)
    moves.count = count


def _shortlist(board: Board, moves: MoveList, tolerance: int, winning_four: int) -> None:
    """Keep the moves that look likely at first sight, and leave their logits in the board."""
    count, best = moves.count, -(1 << 32)
    for index in range(count):
        logit = board.logits[index] = network.own_logit(board, move_at(moves, index))
        best = max(best, logit)
    kept = 0
    for index in range(count):
        move, logit = move_at(moves, index), board.logits[index]
        moves.entries[kept], board.logits[kept] = move, logit
        kept += (min(best - logit, FAVOURITE) <= tolerance) | (move == winning_four)
    moves.count = kept


def _odds(lack: int) -> int:
    """Against the favourite, in 256ths. It is straight between the powers of two."""
    halvings = lack * _BITS_PER_LOGIT >> LOGIT_BITS
    return 512 - (halvings & 255) >> min(1 + (halvings >> 8), 16)


@out_of_line
def _rank(board: Board, ply: int, moves: MoveList, is_picky: bool) -> None:
    """Give the moves their priorities, and if it `is_picky`, drop the unlikely ones."""
    network.prepare_policy(board, ply)
    winning_four = board.threats[ply].winning_four
    tolerance = _TOLERANCE if is_picky else FAVOURITE
    _shortlist(board, moves, tolerance, winning_four)
    count, best = moves.count, -(1 << 32)
    for index in range(count):
        board.logits[index] += network.linked_logit(board, move_at(moves, index))
        best = max(best, board.logits[index])
    moves.count = odds = 0
    for index in range(count):
        move, lack = move_at(moves, index), min(best - board.logits[index], FAVOURITE)
        odds += _odds(lack)
        lack = -FAVOURITE if move == winning_four else lack
        add_move_if(moves, move, FAVOURITE - lack, lack <= tolerance)
    board.threats[ply].doubt = logarithm(odds) - logarithm(256)
