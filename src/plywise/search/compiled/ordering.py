"""Lists a node's moves and hands them out, best first."""

from typing import Any

from plywise.core.moves import (
    MAX_PRIORITY,
    MOVE_BITS,
    NOTHING,
    UNKNOWN_MOVES,
    MoveList,
    add_move,
    move_at,
)
from plywise.core.rules import rules
from plywise.native.primitives import scramble
from plywise.search.compiled.worker import Worker

# For moves that cut the search off at the same ply.
_KILLER, _OLDER_KILLER = 1000, 500
_SHUFFLE_MASK = 1023
_HINTED = 2 * MAX_PRIORITY
_PROMOTED = 4 * MAX_PRIORITY
_REDUCTION_BITS = 10
_REDUCTION_MASK = (1 << _REDUCTION_BITS) - 1


def list_moves(board: Any, worker: Worker, ply: int, hint: int) -> MoveList:
    moves = worker.moves[ply]
    moves.count, moves.omitted = 0, NOTHING
    rules.candidates(board, ply, moves)
    favour(worker, moves, ply, hint)
    if moves.omitted and not worker.selective:
        add_other_moves(board, worker, ply)
    return moves


def favour(worker: Worker, moves: MoveList, ply: int, hint: int) -> None:
    """Raise the priorities of the hinted move and the killers."""
    killers = worker.ordering.killers[ply]
    for index in range(moves.count):
        move = move_at(moves, index)
        bonus = (
            _HINTED
            if move == hint
            else _KILLER * (move == killers[0]) + _OLDER_KILLER * (move == killers[1])
        )
        moves.entries[index] += bonus << MOVE_BITS


def add_other_moves(board: Any, worker: Worker, ply: int) -> None:
    """Append the legal moves that are not listed yet."""
    moves, legal = worker.moves[ply], worker.ordering.all_moves
    legal.count, moves.omitted = 0, NOTHING
    rules.legal_moves(board, ply, legal)
    for index in range(legal.count):
        worker.ordering.listed[move_at(legal, index)] = False
    for index in range(moves.count):
        worker.ordering.listed[move_at(moves, index)] = True
    for index in range(legal.count):
        move = move_at(legal, index)
        if not (worker.ordering.listed[move] or (ply == 0 and worker.root.excluded[move])):
            is_ranked = ply == 0 and worker.root.has_exclusions
            add_move(moves, move, worker.root.ranks[move] if is_ranked else 0)


def adjust_root_moves(worker: Worker) -> None:
    """Drop the excluded moves, and let the seed decide among equals."""
    moves = worker.moves[0]
    kept = 0
    for index in range(moves.count):
        move, entry = move_at(moves, index), moves.entries[index]
        if rules.is_blind and worker.root.has_ranks and move != worker.root.first_move:
            entry = worker.root.ranks[move] << MOVE_BITS | move
        if worker.root.seed and move != worker.root.first_move:
            entry += (scramble(worker.root.seed ^ move) & _SHUFFLE_MASK) << MOVE_BITS
        if not worker.root.excluded[move]:
            moves.entries[kept] = entry
            kept += 1
    moves.count = kept
    if moves.omitted and worker.root.has_exclusions:
        moves.omitted = UNKNOWN_MOVES  # they may have been worse only than an excluded one


def pick_move(moves: MoveList, index: int) -> int:
    """Bring the best move not yet tried to `index`, and return it."""
    best = moves.entries[index]
    for later in range(index + 1, moves.count):
        entry = moves.entries[later]
        moves.entries[later] = min(best, entry)
        best = max(best, entry)
    moves.entries[index] = best
    return move_at(moves, index)


def promote(moves: MoveList, index: int) -> None:
    """Put a move ahead of all others, even the hinted one."""
    moves.entries[index] = _PROMOTED << MOVE_BITS | move_at(moves, index)


def priority_at(moves: MoveList, index: int) -> int:
    return moves.entries[index] >> MOVE_BITS


def postpone(moves: MoveList, index: int, rank: int, reduction: int) -> None:
    """Put a move last. Its priority becomes negative, and holds its rank and its reduction."""
    priority = ~(rank << _REDUCTION_BITS | min(reduction, _REDUCTION_MASK))
    moves.entries[index] = priority << MOVE_BITS | move_at(moves, index)


def is_postponed(moves: MoveList, index: int) -> bool:
    return moves.entries[index] < 0


def postponed_reduction(moves: MoveList, index: int) -> int:
    return ~priority_at(moves, index) & _REDUCTION_MASK


def keep_only_postponed(moves: MoveList, first: int) -> None:
    """Drop the other moves, from index `first` on."""
    kept = first
    for index in range(first, moves.count):
        if moves.entries[index] < 0:
            moves.entries[kept] = moves.entries[index]
            kept += 1
    moves.count = kept


def note_cut(worker: Worker, ply: int, move: int) -> None:
    killers = worker.ordering.killers[ply]
    if move != killers[0]:
        killers[0], killers[1] = move, killers[0]
