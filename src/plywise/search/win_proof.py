"""Proves a win or a loss with passes of the one search, keeping only what each pass proves.

The passes deepen step by step: a shallow pass proves little, but leaves the move order that
makes the deep ones cheap. In a game with threats, passes that follow only those come in between.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from plywise.core.values import DECISIVE, MAX_PLY
from plywise.search.attack import Attack
from plywise.search.compiled.threats import FORCING_MOVES, LIKELY_MOVES, THREATS
from plywise.search.limits import MAX_NODES, MAX_SECONDS
from plywise.search.proof import Proof
from plywise.search.team import Finding

_LEAST_THREAT_NODES = 10_000
# Once threats have run out, an untimed solve of a position with many moves gives up after this.
_PATIENCE_NODES, _MANY_MOVES = 3_000_000, 40


def _new_attacks() -> list[Attack]:
    """Among all threats a long chain of fours is found late, so fours are also tried alone."""
    both = (
        Attack(means, by_mover) for means in (THREATS, LIKELY_MOVES) for by_mover in (True, False)
    )
    return [Attack(FORCING_MOVES), *both]


def is_hopeless(proof: Proof, nodes: int) -> bool:
    is_patient = nodes < _PATIENCE_NODES or proof.team.clock.seconds_allowed < MAX_SECONDS
    return proof.ran_out and not is_patient and len(proof.position.moves()) > _MANY_MOVES


@dataclass(eq=False)
class WinProof(Proof):
    # What the last finished pass cost, and the next one so far: it may take several calls.
    _last_pass_nodes: int = 0
    _pass_nodes: int = 0
    _attacks: list[Attack] = field(default_factory=_new_attacks)

    def settle(self, on_progress: Callable[[], object] = lambda: None) -> None:
        team, first_node = self.team, self.team.nodes
        self.load()
        while not self.settled and not team.exhausted and self.depth < MAX_PLY:
            if team.game.rules.has_threats:
                self._follow_threats(max(self._last_pass_nodes, _LEAST_THREAT_NODES))
            if self.settled or is_hopeless(self, team.nodes - first_node):
                break
            before, depth = team.nodes, min(self.depth + self.step, MAX_PLY)
            finding = self._pass(depth, *self._window())
            self._pass_nodes += team.nodes - before
            if finding:
                self.favourite, self.depth, self.guess = finding.moves[0], depth, finding.value
                # Each depth should cost clearly more than the last, or work is mostly repeated.
                if self._last_pass_nodes:
                    is_cheap = self._pass_nodes < 2 * self._last_pass_nodes
                    self.step = self.step + 1 if is_cheap else max(1, self.step - 1)
                self._last_pass_nodes, self._pass_nodes = self._pass_nodes, 0
            on_progress()

    def _window(self) -> tuple[int, int]:
        """A wide one lets estimates order the moves, but a narrow one proves a length sooner."""
        if self.question is not None and abs(self.question) >= DECISIVE:
            return self.question - 1, self.question
        return self.lower - 1, self.upper + 1

    def _follow_threats(self, nodes: int) -> None:
        for attack in self._attacks:
            if not self.settled:
                share = attack.share(self.team, self.guess)
                self._learn(attack.advance(self.team, int(nodes * share)))
        self.ran_out = all(each.has_run_out or each.means == LIKELY_MOVES for each in self._attacks)

    def shorten(self, nodes: int) -> None:
        """Where a settled win need not be the fastest, look a little further for one that is."""
        limit = self.team.nodes + nodes
        while self.lower < self.upper and self.depth < MAX_PLY and self.team.nodes < limit:
            self.depth += 1
            if not self._pass(self.depth, self.lower - 1, self.upper + 1, limit - self.team.nodes):
                return

    def next_move(self) -> int | None:
        """If only a loss is proven, the longest defence found."""
        self.load()
        self.depth = max(self.depth, 1)
        if self.lower < self.upper < 0:
            if self.book_move is not None:
                return self.book_move
            finding = self._pass(self.depth, self.upper - 1, self.upper)
            return finding.moves[0] if finding else None
        while self.best is None and self._pass(self.depth, self.lower - 1, self.lower):
            if self.best is not None or self.depth == MAX_PLY:
                break
            self.depth = min(self.depth + 2, MAX_PLY)
        return self.best

    def _pass(self, depth: int, alpha: int, beta: int, nodes: int = MAX_NODES) -> Finding | None:
        return self._learn(self.team.search(depth, alpha, beta, nodes=nodes))
