"""The interface between a family of games and the search.

Every function takes the game's board struct and a ply: 0 is the position that was loaded, and
`play(board, ply, move)` makes the one at `ply + 1`. The functions are plain Python, limited to
integers, structs and `plywise.native.primitives`, so the same code is interpreted for a
`Position` and compiled for the search.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, cast

from plywise.core.layout import Cells
from plywise.core.moves import MoveList
from plywise.core.path import Path
from plywise.core.proving import UNDECIDED, Allowance
from plywise.core.samples import Sample
from plywise.core.values import FINE, INFINITY, ONE_PLY, loss_at, win_at
from plywise.native.binding import Placeholder

Query = Callable[[Any, int], int]
Step = Callable[[Any, int, int], None]
Lister = Callable[[Any, int, MoveList], None]

NOWHERE = -1


def _nothing(board: Any) -> None:
    pass


def _no_step(board: Any, ply: int, move: int) -> None:
    pass


def _no_path(board: Any) -> Path:
    """Never called. It gives dead code its type, and compiled code cannot make a `Path`."""
    return _no_path(board)


def _no_ending(board: Any, ply: int) -> None:
    pass


def _zero(board: Any, ply: int) -> int:
    return 0


def _itself(board: Any, ply: int, move: int) -> int:
    return move


def _every_move(board: Any, ply: int, moves: MoveList) -> None:
    rules.legal_moves(board, ply, moves)


def _no_moves(board: Any, ply: int, moves: MoveList) -> None:
    pass


def _plain_estimate(board: Any, ply: int) -> int:
    return rules.evaluate(board, ply) * FINE


def _by_surplus(board: Any, ply: int, move: int, beta: int, surplus: int) -> int:
    return surplus


def _nowhere(board: Any, ply: int) -> int:
    return NOWHERE


def _undecided(board: Any, ply: int, beta: int, allowance: Allowance) -> int:
    return UNDECIDED


def _fastest_loss(board: Any, ply: int) -> int:
    return loss_at(ply + 1)


def _fastest_win(board: Any, ply: int) -> int:
    return win_at(ply + 1)


def _one_ply(board: Any, ply: int) -> int:
    return ONE_PLY


def _never(board: Any, ply: int) -> bool:
    return False


def _no_reduction(board: Any, ply: int, priority: int, depth: int, tried: int) -> int:
    return 0


def _no_sample(board: Any, moves: MoveList, best: int, sample: Sample) -> None:
    pass


def _no_cells(board: Any, cells: Cells) -> None:
    pass


def _no_futility_margin(board: Any, ply: int, depth: int) -> int:
    return INFINITY


def _same_margin(board: Any, ply: int, depth: int) -> int:
    return rules.futility_margin(board, ply, depth)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One family of games. Sizes and variants are data on the board, so they share a compile."""

    name: str
    board: type

    # The rules proper. They never depend on the knowledge below.

    turn: Query
    """0 or 1: who is to move. Turns need not alternate."""
    is_over: Callable[[Any, int], bool]
    final_value: Query
    """The value of a finished game, as `plywise.core.values` describes."""
    legal_moves: Lister
    """Add every legal move of an unfinished game: at least one."""
    play: Step
    undo: Step = _no_step
    """Reverse `play`. A game that keeps a copy for each ply needs none."""
    key: Query
    """A well-mixed word that tells positions apart, leaving out what `banked` counts."""
    move_digest: Callable[[Any, int, int], int] = _itself
    """A word that stands for a legal move in every position, which its number may not."""
    by_margin: bool = False
    """Whether the game is played for a margin, and not for the fastest win."""
    repeats: bool = False
    """Whether a position may come back. Endless play is a draw."""
    repetition: int | Literal["settlement"] | None = None
    """What ends such play: a draw when a position occurs this often, or a settlement when one
    occurs a second time. `play` then adds each step to the path, and ends the game."""
    path: Callable[[Any], Path] = _no_path
    """The board's struct of the way to each ply, if the game `repeats`."""
    progress: Query = _zero
    """A number that never returns to an earlier value, so that no position before it can."""
    end_by_repetition: Callable[[Any, int], None] = _no_ending
    is_repeated: Callable[[Any, int], bool] = _never
    """Whether that is how the game has ended."""

    # Knowledge, all optional.

    evaluate: Query = _zero
    banked: Query = _zero
    """The part of the margin that no later move can change."""
    prepare: Callable[[Any], None] = _nothing
    """Build whatever `update_evaluation` keeps up to date, for the position at ply 0."""
    update_evaluation: Step = _no_step
    """Called by the search after `play`."""
    revert_evaluation: Step = _no_step
    """Called by the search before `undo`."""
    candidates: Lister = _every_move
    """Add the legal moves worth a look, and say in `omitted` what kind the rest are."""
    scouting_depth: int = 0
    """For moves that cost less than a table look-up: the depth that is searched without the
    table. Deep nodes then look up all their children first. `candidates` must omit nothing."""
    shortest_proofs: bool = True
    """Whether proving a win includes proving that there is no faster one."""

    # Knowledge that a plain search to a fixed depth (`selective=False`) does without.

    estimate: Query = _plain_estimate
    """A better guess than `evaluate`, on the scale of `FINE`."""
    proof_priority: Callable[[Any, int, int, int, int], int] = _by_surplus
    """Given the move that led to this ply, the margin to be proven, and by how much the move is
    estimated to pass it: how early the prover tries it. The best is the cheapest that will do."""
    locate: Query = _nowhere
    """The position's place in an endgame table, or `NOWHERE`. It may start fetching the entry."""
    read_entry: Query = _zero
    """Given such a place in place of a ply: the exact margin, less what `banked` counts."""
    prove_ending: Callable[[Any, int, int, Allowance], int] = _undecided
    """A quicker way to a bound that shows whether the margin reaches a value, or `UNDECIDED`. It
    counts its nodes off the allowance. Proofs rely on it."""
    lower_bound: Query = _fastest_loss
    """A value that the mover is certain to reach. Proofs rely on it."""
    upper_bound: Query = _fastest_win
    """A value that the mover is certain not to pass. Proofs rely on it."""
    cost: Query = _one_ply
    """The depth used up by the move that led to this ply."""
    is_forced: Callable[[Any, int], bool] = _never
    """Whether the mover has one sensible move. The search never stops before it is played."""
    reduction: Callable[[Any, int, int, int, int], int] = _no_reduction
    """Given a move's priority, the depth and the moves tried before it: depth to save on it, or
    `PRUNE` to drop it and all later ones."""
    principal_relief: int = ONE_PLY
    """How much smaller that saving is on the principal line."""
    cut_node_reduction: int = 0
    """How much larger it is where the first move was expected to cut the search off."""
    futility_margin: Callable[[Any, int, int], int] = _no_futility_margin
    """Given a depth: the most that a search so deep is likely to move the estimate."""
    reverse_futility_margin: Callable[[Any, int, int], int] = _same_margin
    """The most that it is likely to lower it, in a game where that is less."""
    futility_trust: int = 16
    """In sixteenths: how much of its estimate's distance from the window such a node returns."""
    aspiration: int = 0
    """How far the value is likely to move from one depth to the next, or 0 to assume nothing."""
    uses_history: bool = False
    """Whether moves that have cut the search off elsewhere are tried sooner. Each thread learns
    that for itself, so threads share a tree less well."""
    threats: Lister = _no_moves
    """For a game whose turns alternate: add the moves that may leave the opponent `is_threatened`.
    The solver then looks for a chain of them too."""
    is_threatened: Callable[[Any, int], bool] = _never
    """Whether the mover would lose by force if they passed. No proof relies on it."""

    is_blind: bool = False
    """Whether it has no evaluation at all, and keeps a copy for each ply. Random games then
    choose among the root's moves."""

    # For self-play, and for batches of games.

    make_root: Callable[[Any], None] = _nothing
    """Put the position at ply 1 at ply 0. A game that has an `undo` needs none."""
    observe: Callable[[Any, MoveList, int, Sample], None] = _no_sample
    """Describe the position at ply 0, its candidates and the best of them, or `NO_MOVE`."""
    read_cells: Callable[[Any, Cells], None] = _no_cells
    """A batch puts the game's `Layout.read` here, which may depend on its options."""

    @property
    def has_settlement(self) -> bool:
        return self.repetition == "settlement"

    @property
    def occurrences(self) -> int:
        """How often a position must occur to end the game, or 0 if that never does."""
        return 2 if self.repetition == "settlement" else self.repetition or 0

    @property
    def is_pruned(self) -> bool:
        return self.reduction is not _no_reduction

    @property
    def has_threats(self) -> bool:
        return self.threats is not _no_moves


# Generic code calls the game through this name. `plywise.native.binding` binds it.
rules = cast(Rules, Placeholder())
