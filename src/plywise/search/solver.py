"""One call of `solve`: the position's proof, its line, and each move's proof on request."""

from collections.abc import Callable
from dataclasses import asdict

from plywise.core.game import Position
from plywise.search.proof import Proof
from plywise.search.results import Solution, Value
from plywise.search.table import SLOTS_PER_BUCKET
from plywise.search.team import Team

# The least work that goes into finding faster wins than the first ones proven.
_SHORTENING_NODES = 100_000
_UNKNOWN = Value(None, None, None, None, None)


class Solver:
    def __init__(
        self,
        team: Team,
        position: Position,
        every_move: bool,
        progress: Callable[[Solution], object] | None,
    ) -> None:
        self._team = team
        self._progress = progress
        self._root = Proof(team, position)
        self._outcome = position.outcome()
        self._moves = dict.fromkeys(position.moves() if every_move else (), _UNKNOWN)
        self._unsettled = 1 + len(self._moves)
        self._line: list[str] = []

    def run(self) -> Solution:
        root, team = self._root, self._team
        if self._prove(root, _SHORTENING_NODES):
            self._line = root.line()
        for move in self._moves:
            # Out of time, only a margin still has bounds to show.
            if team.exhausted and not team.game.rules.by_margin:
                break
            child = Proof(team, root.position.play(move))
            self._prove(child, _SHORTENING_NODES // len(self._moves))
            proof = child.seen_from(root.position, 1)
            proof.upper = min(proof.upper, root.upper)
            self._moves[move] = proof.value()
        return self._report()

    def _prove(self, proof: Proof, shortening_nodes: int) -> bool:
        before = self._team.nodes
        proof.settle(lambda: self._progress and self._progress(self._report()))
        if proof.settled:
            proof.shorten(max(shortening_nodes, self._team.nodes - before))
            self._unsettled -= 1
        return proof.settled

    def _report(self) -> Solution:
        root, team = self._root, self._team
        move = root.best if root.settled else root.favourite
        return Solution(
            **asdict(root.value()),
            status="stopped" if self._unsettled else "solved",
            best=self._line[0] if self._line else None if move is None else team.name(move),
            pv=list(self._line),
            moves=dict(self._moves),
            nodes=team.nodes,
            seconds=team.seconds,
            collision_chance=team.probes * SLOTS_PER_BUCKET / 2**64,
            outcome=self._outcome,
        )
