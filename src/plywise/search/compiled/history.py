"""The history and counter-move heuristics, for a game that `uses_history`.

They learn, during the search, which moves cut it off: anywhere, and in reply to a given move.
"""

from typing import Any

from plywise.core.moves import MOVE_BITS, MoveList, move_at
from plywise.core.rules import rules
from plywise.core.values import ONE_PLY
from plywise.search.compiled.ordering import priority_at
from plywise.search.compiled.worker import Worker

# A score stays within 2**this either way, and an eighth of it is added to the priority.
_SCORE_BITS, _COUNTER_BONUS = 13, 1075
_LEAST_GAIN, _GAIN_PER_PLY, _MOST_GAIN = 100, 148, 1600


def note_move(worker: Worker, ply: int, move: int) -> None:
    worker.history.last_moves[ply + 1] = move


def favour(board: Any, worker: Worker, moves: MoveList, ply: int) -> None:
    history, side = worker.history, rules.turn(board, ply)
    counter = history.counters[side][history.last_moves[ply]]
    for index in range(moves.count):
        move = move_at(moves, index)
        bonus = (history.scores[side][move] >> 3) + _COUNTER_BONUS * (move == counter)
        moves.entries[index] += max(bonus, -priority_at(moves, index)) << MOVE_BITS


def note_cut(board: Any, worker: Worker, moves: MoveList, ply: int, depth: int, tried: int) -> None:
    """The last of the moves `tried` has cut the search off, and those before it have failed to."""
    history, side = worker.history, rules.turn(board, ply)
    history.counters[side][history.last_moves[ply]] = move_at(moves, tried - 1)
    scores = history.scores[side]
    gain = min(_LEAST_GAIN + _GAIN_PER_PLY * depth // ONE_PLY, _MOST_GAIN)
    for index in range(tried):
        move = move_at(moves, index)
        scores[move] += (gain if index == tried - 1 else -gain) - (
            scores[move] * gain >> _SCORE_BITS
        )
