"""Proves one position's value with passes of the one search, keeping only what each pass proves.

The passes deepen step by step: a shallow pass proves little, but leaves the move order that
makes the deep ones cheap.
"""

from collections.abc import Callable
from dataclasses import dataclass

from plywise.core.game import Position
from plywise.core.values import DECISIVE, INFINITY, MAX_PLY
from plywise.search.limits import MAX_NODES
from plywise.search.results import Value, is_settled, plies_between, result_between
from plywise.search.team import Finding, Team

# One part in this many of the work goes into wide bounds, which a stopped solve can show.
_BOUNDS_SHARE = 16
_LEAST_NODES_FOR_BOUNDS = 2000


@dataclass
class Proof:
    """What is known so far about one position, and the passes that add to it."""

    team: Team
    position: Position
    lower: int = -INFINITY
    upper: int = INFINITY
    depth: int = 0
    guess: int = 0
    # A move proven to reach `lower`, and the move that the last depth liked best.
    best: int | None = None
    favourite: int | None = None

    @property
    def settled(self) -> bool:
        return is_settled(self.team.game.rules, self.lower, self.upper)

    def value(self) -> Value:
        lower, upper = self.lower, self.upper
        result = result_between(lower, upper)
        if self.team.game.rules.by_margin:
            return Value(result, lower if lower == upper else None, None, lower, upper)
        return Value(
            result, None, plies_between(lower, upper) if self.settled else None, None, None
        )

    def seen_from(self, other: Position, plies_earlier: int) -> "Proof":
        """The same bounds for the player of `other`, if play between the two is taken as forced."""

        def shifted(value: int) -> int:
            if abs(value) < DECISIVE or abs(value) == INFINITY:
                return value
            return value - plies_earlier if value > 0 else value + plies_earlier

        lower, upper = shifted(self.lower), shifted(self.upper)
        if other.turn != self.position.turn:
            lower, upper = -upper, -lower
        return Proof(self.team, other, lower, upper)

    def settle(self, on_depth: Callable[[], object] = lambda: None) -> None:
        """Deepen until the value is proven or the budget is spent."""
        team = self.team
        self._load()
        step, spent = 1, 0
        while not self.settled and not team.exhausted and self.depth < MAX_PLY:
            before = team.nodes
            self.depth = min(self.depth + step, MAX_PLY)
            if team.game.rules.by_margin:
                self._home_in()
                self._close_in((team.nodes - before) // _BOUNDS_SHARE)
            elif finding := self._pass(self.depth, self.lower - 1, self.upper + 1):
                self.favourite = finding.moves[0]
            # Each depth should cost clearly more than the last, or the work is mostly repeated.
            step = step + 1 if team.nodes - before < 2 * spent else max(1, step - 1)
            spent = team.nodes - before
            on_depth()

    def shorten(self, nodes: int) -> None:
        """Where a settled win need not be the fastest, look a little further for one that is."""
        limit = self.team.nodes + nodes
        while self.lower < self.upper and self.depth < MAX_PLY and self.team.nodes < limit:
            self.depth += 1
            if not self._pass(self.depth, self.lower - 1, self.upper + 1, limit - self.team.nodes):
                return

    def line(self) -> list[str]:
        """Best play to the end of the game, from a settled proof. The table makes this quick."""
        moves: list[str] = []
        proof = self
        while proof.position.outcome() is None and (move := proof._next_move()) is not None:
            moves.append(self.team.name(move))
            depth = proof.depth
            proof = proof.seen_from(proof.position.play(moves[-1]), -1)
            proof.depth = depth - 1
        return moves

    def _next_move(self) -> int | None:
        """A move that keeps the value or, if only a loss is proven, the longest defence found."""
        self._load()
        self.depth = max(self.depth, 1)
        if self.lower < self.upper < 0:
            finding = self._pass(self.depth, self.upper - 1, self.upper)
            return finding.moves[0] if finding else None
        while self.best is None and self._pass(self.depth, self.lower - 1, self.lower):
            if self.best is not None or self.depth == MAX_PLY:
                break
            self.depth = min(self.depth + 2, MAX_PLY)
        return self.best

    def _load(self) -> None:
        lower, upper, self.guess = self.team.load(self.position)
        self.lower, self.upper = max(self.lower, lower), min(self.upper, upper)

    def _pass(self, depth: int, alpha: int, beta: int, nodes: int = MAX_NODES) -> Finding | None:
        """Search once and keep what that proves. None if it was cut short."""
        finding = self.team.search(depth, alpha, beta, nodes=nodes)
        if finding is None:
            return None
        if finding.at_least and finding.value >= self.lower:
            self.lower, self.best = finding.value, finding.moves[0]
        if finding.at_most:
            self.upper = min(self.upper, finding.value)
        return finding if finding.finished else None

    def _home_in(self) -> None:
        """Find the margin at this depth by null windows around the last one: MTD(f)."""
        lower, upper = self.lower, self.upper
        while lower < upper:
            beta = max(lower + 1, min(self.guess, upper))
            finding = self._pass(self.depth, beta - 1, beta)
            if finding is None:
                return
            self.guess = finding.value
            if finding.value >= beta:
                lower, self.favourite = finding.value, finding.moves[0]
            else:
                upper = finding.value

    def _close_in(self, nodes: int) -> None:
        """Move each bound towards the guess. Far from it, a proof needs no deepening."""
        for raising in (True, False):
            limit = self.team.nodes + nodes // 2
            while (left := limit - self.team.nodes) > _LEAST_NODES_FOR_BOUNDS:
                beta = self.lower + 1 if raising else self.upper
                if self.settled or (beta > self.guess) == raising:
                    break
                finding = self._pass(MAX_PLY, beta - 1, beta, left)
                if finding is None or not (finding.at_least or finding.at_most):
                    break
