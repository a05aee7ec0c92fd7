"""Exact values, from passes of the same search, keeping only what each pass proves.

The passes deepen step by step: a shallow pass proves little, but leaves the move order that
makes the deep ones cheap.
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass

from plywise.core.game import Position
from plywise.core.values import DECISIVE, INFINITY, MAX_PLY
from plywise.search.results import Solution, Value, is_settled, plies_between, result_between
from plywise.search.table import SLOTS_PER_BUCKET
from plywise.search.team import Finding, Team

# The share of the work that goes into wide bounds, which a stopped solve can show.
_BOUNDS_SHARE = 16
# Once a win is proven, the least nodes spent looking for a shorter one.
_SHORTENING_NODES = 100_000


@dataclass
class _Proof:
    """What is known so far about one position."""

    position: Position
    lower: int = -INFINITY
    upper: int = INFINITY
    guess: int = 0
    depth: int = 0
    best: int | None = None

    def learn(self, finding: Finding) -> None:
        if finding.at_least and finding.value >= self.lower:
            self.lower, self.best = finding.value, finding.moves[0]
        if finding.at_most:
            self.upper = min(self.upper, finding.value)


class Solver:
    """One call of `solve`."""

    def __init__(
        self, team: Team, position: Position, progress: Callable[[Solution], object] | None
    ) -> None:
        self._team = team
        self._rules = team.game.rules
        self._progress = progress
        self._root = _Proof(position)
        self._children: dict[str, _Proof] = {}
        self._favourite: int | None = None
        self._line: list[str] = []

    def run(self, every_move: bool) -> Solution:
        root = self._root
        if every_move:
            self._children = {
                move: _Proof(root.position.play(move)) for move in root.position.moves()
            }
        self._prove(root)
        if self._is_settled(root):
            self._play_out()
        for child in self._children.values():
            self._prove(child)
        return self._report()

    def _is_settled(self, proof: _Proof) -> bool:
        return is_settled(self._rules, proof.lower, proof.upper)

    def _load(self, proof: _Proof) -> None:
        lower, upper, proof.guess = self._team.load(proof.position)
        proof.lower, proof.upper = max(proof.lower, lower), min(proof.upper, upper)

    def _pass(self, proof: _Proof, alpha: int, beta: int, **limit: int) -> Finding | None:
        finding = self._team.search(proof.depth, alpha, beta, **limit)
        if finding:
            proof.learn(finding)
        return finding if finding and finding.finished else None

    def _prove(self, proof: _Proof) -> None:
        team = self._team
        self._load(proof)
        step, spent, began = 1, 0, team.nodes
        while not self._is_settled(proof) and not team.exhausted and proof.depth < MAX_PLY:
            before = team.nodes
            proof.depth = min(proof.depth + step, MAX_PLY)
            if self._rules.by_margin:
                self._home_in(proof)
                self._widen_out(proof, (team.nodes - before) // _BOUNDS_SHARE)
            else:
                self._note_favourite(proof, self._pass(proof, proof.lower - 1, proof.upper + 1))
            # Each depth should cost clearly more than the last, or the work is mostly repeated.
            step = step + 1 if team.nodes - before < 2 * spent else max(1, step - 1)
            spent = team.nodes - before
            if self._progress:
                self._progress(self._report())
        limit = team.nodes + max(team.nodes - began, _SHORTENING_NODES // (1 + len(self._children)))
        while proof.lower < proof.upper and proof.depth < MAX_PLY and team.nodes < limit:
            proof.depth += 1
            if not self._pass(proof, proof.lower - 1, proof.upper + 1, budget=limit - team.nodes):
                break

    def _note_favourite(self, proof: _Proof, finding: Finding | None) -> None:
        if finding and proof is self._root:
            self._favourite = finding.moves[0]

    def _home_in(self, proof: _Proof) -> None:
        """Find the value at this depth by null windows around the last one: MTD(f)."""
        lower, upper = proof.lower, proof.upper
        while lower < upper:
            beta = max(lower + 1, min(proof.guess, upper))
            finding = self._pass(proof, beta - 1, beta)
            if not finding:
                return
            proof.guess = finding.value
            if finding.value >= beta:
                lower = finding.value
                self._note_favourite(proof, finding)
            else:
                upper = finding.value

    def _widen_out(self, proof: _Proof, budget: int) -> None:
        """Try to move each proven bound a step towards the guess."""

    def _play_out(self) -> None:
        """Follow the proof to the end of the game. The table makes this quick."""
        proof = self._root
        while proof.position.outcome() is None:
            move = self._best_move(proof)
            if move is None:
                return
            self._line.append(self._team.name(move))
            after = proof.position.play(self._line[-1])
            lower, upper = self._translate(proof, after, -1)
            proof = _Proof(after, lower, upper, depth=max(1, proof.depth - 1))

    def _best_move(self, proof: _Proof) -> int | None:
        """A move that keeps `proof.lower` or, if only a loss is proven, the best defence found."""
        self._load(proof)
        proof.depth = max(1, proof.depth)
        defending = proof.lower < proof.upper < 0
        while proof.best is None or defending:
            beta = proof.upper if defending else proof.lower
            finding = self._pass(proof, beta - 1, beta)
            if finding is None:
                return None
            if defending:
                return finding.moves[0]
            proof.depth = min(proof.depth + 2, MAX_PLY) if proof.best is None else proof.depth
        return proof.best

    def _translate(self, proof: _Proof, other: Position, plies: int) -> tuple[int, int]:
        """The bounds of `proof`, seen from a position that is `plies` further from the end."""
        lower, upper = (
            value if self._rules.by_margin or abs(value) < DECISIVE
            else value - plies if value > 0 else value + plies
            for value in (proof.lower, proof.upper)
        )
        return (lower, upper) if other.turn == proof.position.turn else (-upper, -lower)

    def _value(self, lower: int, upper: int) -> Value:
        result = result_between(lower, upper)
        if self._rules.by_margin:
            return Value(result, lower if lower == upper else None, None, lower, upper)
        settled = is_settled(self._rules, lower, upper)
        return Value(result, None, plies_between(lower, upper) if settled else None, None, None)

    def _report(self) -> Solution:
        root, team = self._root, self._team
        done = all(map(self._is_settled, (root, *self._children.values())))
        outcome = root.position.outcome()
        best = self._line[0] if self._line else None
        if best is None and self._favourite is not None:
            best = team.name(self._favourite)
        return Solution(
            **asdict(self._value(root.lower, root.upper)),
            status="solved" if done else "stopped",
            best=best,
            pv=list(self._line),
            moves={
                move: self._value(*self._translate(child, root.position, 1))
                for move, child in self._children.items()
            },
            nodes=team.nodes,
            seconds=team.seconds,
            collision_chance=team.probes * SLOTS_PER_BUCKET / 2**64,
            outcome=outcome,
        )
