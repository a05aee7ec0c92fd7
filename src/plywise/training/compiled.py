"""Games of the engine against itself, in the subset of Python that is compiled.

The board's ply 0 is always the game's latest position. The search is not told the history.
"""

from typing import Any

from plywise.core.moves import NO_MOVE, move_at
from plywise.core.rules import rules
from plywise.core.samples import Sample
from plywise.core.values import DECISIVE, INFINITY, ONE_PLY
from plywise.native.binding import out_of_line
from plywise.native.primitives import fill_array, multiply_high, scramble
from plywise.native.structs import INT64, Array, array, struct
from plywise.search.compiled import alphabeta, ordering, playouts
from plywise.search.compiled.transpositions import GENERATIONS
from plywise.search.compiled.verdict import EXACTLY, value_of
from plywise.search.compiled.worker import Worker

LONGEST_GAME = 600
ONGOING, OVER, ENDLESS, TOO_LONG = range(4)
_DEEPEST, _ENDLESS_OCCURRENCES = 60, 3


@struct
class Turn:
    """`value` is the search's. `was_careless` if the move played is not the one that it chose."""

    side: int
    value: int
    banked: int
    was_careless: int
    sample: Sample


@struct
class Bout:
    """One game. The caller sets the first five fields. The game is left after the `last_ply`."""

    seed: int
    nodes: int
    random_plies: int
    careless_percent: int
    last_ply: int

    status: int
    plies: int
    # At the end: the side to move, and the value for it.
    side: int
    value: int
    keys: Array[int] = array(INT64, LONGEST_GAME + 1)
    turns: Array[Turn] = array(Turn, LONGEST_GAME)


def _below(bout: Bout, limit: int) -> int:
    bout.seed = scramble(bout.seed)
    return multiply_high(bout.seed, limit)


def begin(board: Any, bout: Bout) -> None:
    """For a freshly loaded position."""
    bout.plies = 0
    if rules.repeats:
        rules.path(board).length = rules.path(board).closing_digest = 0
    _arrive(board, bout)


@out_of_line
def advance(board: Any, bout: Bout, move: int) -> None:
    rules.play(board, 0, move)
    rules.make_root(board)
    bout.plies += 1
    _arrive(board, bout)


@out_of_line
def _arrive(board: Any, bout: Bout) -> None:
    bout.status = TOO_LONG if bout.plies == bout.last_ply else ONGOING
    if rules.repeats and not rules.is_over(board, 0):
        root, occurrences = rules.path(board).steps[0], 0
        root.key, root.progress = rules.key(board, 0), rules.progress(board, 0)
        bout.keys[bout.plies] = root.key
        for ply in range(bout.plies + 1):
            occurrences += bout.keys[ply] == root.key
        if rules.occurrences and occurrences >= rules.occurrences:
            rules.end_by_repetition(board, 0)
        elif not rules.occurrences and occurrences >= _ENDLESS_OCCURRENCES:
            bout.status = ENDLESS
    bout.side, bout.value = rules.turn(board, 0), 0
    if rules.is_over(board, 0):
        bout.status, bout.value = OVER, rules.final_value(board, 0)
    else:
        rules.prepare(board)


@out_of_line
def random_move(board: Any, worker: Worker, bout: Bout) -> int:
    """Mostly among the game's candidates, which keeps Gomoku's stones together."""
    moves = ordering.list_moves(board, worker, 0, NO_MOVE)
    if moves.count == 0 or bout.plies == 0 or _below(bout, 16) == 0:
        moves.count = 0
        rules.legal_moves(board, 0, moves)
    return move_at(moves, _below(bout, moves.count))


def _careless_move(board: Any, worker: Worker, bout: Bout) -> int:
    """Moves early in the order are the likelier."""
    moves, move = ordering.list_moves(board, worker, 0, NO_MOVE), worker.root.first_move
    for rank in range(min(1 + _below(bout, 2 + _below(bout, 16)), moves.count)):
        move = ordering.pick_move(moves, rank)
    return move


@out_of_line
def think(board: Any, worker: Worker, nodes: int) -> int:
    """Deepen until about `nodes` are spent; return the value. The move is `root.first_move`."""
    worker.nodes, worker.node_limit, worker.root.first_move = 0, 1 << 62, NO_MOVE
    worker.table.generation = (worker.table.generation + 1) % GENERATIONS
    if rules.is_blind:
        playouts.forget(worker)
        playouts.rank_root_moves(board, worker, nodes // 3)
    value = 0
    for depth in range(1, _DEEPEST):
        move = worker.root.first_move
        if rules.is_blind and value == 0:
            worker.root.first_move = NO_MOVE
        verdict = alphabeta.search_root(board, worker, depth * ONE_PLY, -INFINITY, INFINITY)
        if worker.stopped:
            worker.root.first_move = move
            break
        value, worker.root.first_move = value_of(verdict), worker.lines[0].moves[0] & NO_MOVE
        worker.node_limit = 3 * nodes
        if 3 * worker.nodes >= 2 * nodes or abs(value) >= DECISIVE or verdict & EXACTLY == EXACTLY:
            break
    return value


def play_game(board: Any, worker: Worker, bout: Bout) -> int:
    """Returns the number of `turns`. It leaves out those that no search asks a network about."""
    begin(board, bout)
    count = 0
    while bout.status == ONGOING and bout.plies < bout.random_plies:
        advance(board, bout, random_move(board, worker, bout))
    while bout.status == ONGOING:
        lower = rules.lower_bound(board, 0)
        if lower >= DECISIVE:
            bout.status, bout.value = OVER, lower
            break
        value, turn = think(board, worker, bout.nodes), bout.turns[count]
        move = worker.root.first_move
        if not rules.is_forced(board, 0):
            fill_array(turn.sample.items, 0)
            best = move if value > -DECISIVE else NO_MOVE
            rules.observe(board, ordering.list_moves(board, worker, 0, NO_MOVE), best, turn.sample)
            if _below(bout, 100) < bout.careless_percent:
                move = _careless_move(board, worker, bout)
            turn.side, turn.value, turn.banked = bout.side, value, rules.banked(board, 0)
            turn.was_careless = move != worker.root.first_move
            count += 1
        advance(board, bout, move)
    return count
