"""What one search thread owns, besides its board."""

from plywise.core.moves import MAX_MOVES, NO_MOVE, MoveList
from plywise.core.proving import Allowance
from plywise.core.values import MAX_PLY
from plywise.native.primitives import load_shared
from plywise.native.structs import INT8, INT16, INT32, INT64, Array, array, pointer, struct
from plywise.search.compiled.transpositions import TranspositionTable

# The shared signals: one word that halts every thread, then marks on moves being searched.
HALT = 0
FIRST_CLAIM, CLAIMS = 8, 1 << 14


@struct
class Line:
    """Each item is a move and, above its bits, the side that plays it."""

    length: int
    moves: Array[int] = array(INT16, MAX_PLY + 1)


@struct
class Child:
    """What the prover notes of a move, while the table entry for it is on its way."""

    move: int
    sign: int
    banked: int
    place: int
    key: int
    score: int


@struct
class Root:
    """What a pass is told about the root, and what it has found there."""

    first_move: int
    has_exclusions: int
    excluded: Array[int] = array(INT8, NO_MOVE + 1)
    # For the order of the other moves; 0 keeps the game's.
    seed: int
    # Priorities that replace the game's.
    has_ranks: int
    ranks: Array[int] = array(INT32, NO_MOVE + 1)
    # What the search of threats may attack with.
    means: int
    # On the best move so far, and the worker's nodes when it was found.
    verdict: int
    nodes: int
    # What the game says of the position, unsearched.
    lower: int
    upper: int
    guess: int


@struct
class OrderingScratch:
    # At each ply, the last two moves that cut the search off.
    killers: Array[Array[int]] = array(INT16, MAX_PLY + 1, 2)
    # At each ply, whether its first move is expected to.
    is_cut_node: Array[int] = array(INT8, MAX_PLY + 1)
    # For one node at a time.
    listed: Array[int] = array(INT8, NO_MOVE + 1)
    all_moves: MoveList


@struct
class History:
    """By side and move: how often it has cut the search off, and the last reply that did."""

    scores: Array[Array[int]] = array(INT16, 2, NO_MOVE + 1)
    counters: Array[Array[int]] = array(INT16, 2, NO_MOVE + 1)
    # The move that led to each ply.
    last_moves: Array[int] = array(INT16, MAX_PLY + 1)


@struct
class ProvingScratch:
    """For one node at a time."""

    children: Array[Child] = array(Child, MAX_MOVES)
    cutting_move: int
    allowance: Allowance


@struct
class PlayoutScratch:
    """For each of the root's moves, the random games after it."""

    games: Array[int] = array(INT64, NO_MOVE + 1)
    half_points: Array[int] = array(INT64, NO_MOVE + 1)
    next_index: int
    seed: int


@struct
class Worker:
    table: TranspositionTable
    signals: Array[int] = pointer()
    selective: int
    has_company: int

    nodes: int
    probes: int
    node_limit: int
    stopped: int

    root: Root
    ordering: OrderingScratch
    history: History
    proving: ProvingScratch
    playouts: PlayoutScratch

    moves: Array[MoveList] = array(MoveList, MAX_PLY + 1)
    lines: Array[Line] = array(Line, MAX_PLY + 1)


def must_stop(worker: Worker) -> bool:
    if worker.nodes >= worker.node_limit or load_shared(worker.signals, HALT):
        worker.stopped = True
    return worker.stopped != 0
