"""One call of `solve`: the position's proof, its line, and each move's proof on request."""

import contextlib
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from plywise.core.game import Position
from plywise.search.margin_proof import MarginProof
from plywise.search.proof import Proof
from plywise.search.results import Solution, Value
from plywise.search.table import SLOTS_PER_BUCKET
from plywise.search.team import Team
from plywise.search.win_proof import WinProof

if TYPE_CHECKING:
    from plywise.search.split.manager import Manager

# The least work that goes into finding faster wins than the first ones proven.
SHORTENING_NODES = 100_000
_UNKNOWN = Value(None, None, None, None, None)


def new_proof(team: Team, position: Position, weak: bool = False) -> Proof:
    return (MarginProof if team.game.rules.by_margin else WinProof)(team, position, weak)


class Solver:
    def __init__(
        self,
        team: Team,
        position: Position,
        every_move: bool,
        weak: bool,
        checkpoint: Path | None,
        progress: Callable[[Solution], object] | None,
        manager: "Manager | None" = None,
    ) -> None:
        """With a `manager`, its workers do the proofs."""
        self._team = team
        self._progress = progress
        self._manager = manager
        self._outcome = position.outcome()
        self._moves = dict.fromkeys(position.moves() if every_move else (), _UNKNOWN)
        self._unsettled = 1 + len(self._moves)
        self._ran_out = 0
        self._line: list[str] = []
        self._checkpoint = None
        if checkpoint:
            from plywise.search.checkpoint import Checkpoint

            self._checkpoint = Checkpoint(checkpoint, team, position)
        self._root = self._new_proof(position, weak)

    def _new_proof(self, position: Position, weak: bool) -> Proof:
        if self._manager:
            return self._manager.proof_of(position, weak, self._checkpoint)
        proof = new_proof(self._team, position, weak)
        if self._checkpoint:
            self._checkpoint.follow(proof)
        return proof

    def run(self) -> Solution:
        with self._checkpoint.saving() if self._checkpoint else contextlib.nullcontext():
            if self._prove(self._root, SHORTENING_NODES):
                self._line = self._root.line()
            self._prove_moves()
        self._team.keep_endgames()
        return self._report()

    def _prove_moves(self) -> None:
        root, team = self._root, self._team
        for move in self._moves:
            # Out of time, only a margin still has bounds to show.
            if team.exhausted and not team.game.rules.by_margin:
                break
            child = self._new_proof(root.position.play(move), root.weak)
            self._prove(child, SHORTENING_NODES // len(self._moves))
            proof = child.seen_from(root.position, 1)
            proof.upper = min(proof.upper, root.upper)
            self._moves[move] = proof.value()

    def _prove(self, proof: Proof, shortening_nodes: int) -> bool:
        before = self._team.nodes
        proof.settle(self._pause)
        if proof.settled:
            self._unsettled -= 1
            if isinstance(proof, WinProof) and not proof.weak:
                proof.shorten(max(shortening_nodes, self._team.nodes - before))
        else:
            self._ran_out += proof.ran_out
        return proof.settled

    def _pause(self) -> None:
        if self._checkpoint:  # or else a resumed solve would have to build the table again
            self._team.keep_endgames()
        if self._progress:
            self._progress(self._report())

    def _status(self) -> Literal["solved", "stopped", "no proof"]:
        if not self._unsettled:
            return "solved"
        return "no proof" if self._ran_out == self._unsettled else "stopped"

    def _report(self) -> Solution:
        root, team = self._root, self._team
        move = root.best if root.settled else root.favourite
        return Solution(
            **asdict(root.value()),
            status=self._status(),
            best=self._line[0] if self._line else None if move is None else team.name(move),
            pv=list(self._line),
            moves=dict(self._moves),
            nodes=team.nodes,
            seconds=team.seconds,
            table_stones=team.table_stones,
            collision_chance=team.probes * SLOTS_PER_BUCKET / 2**64,
            outcome=self._outcome,
        )
