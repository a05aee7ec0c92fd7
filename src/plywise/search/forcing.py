"""One call of `solve` that asks for a win by fours alone (VCF), or by threats alone (VCT).

Its team must be its own, since the table would otherwise hold wins by other means.
"""

from collections.abc import Callable
from typing import Literal

from plywise.core.game import Position
from plywise.core.values import DECISIVE, MAX_PLY, WIN
from plywise.search.attack import Attack
from plywise.search.compiled.threats import FORCING_MOVES, RAN_OUT, THREATS
from plywise.search.compiled.transpositions import SLOTS_PER_BUCKET
from plywise.search.limits import MAX_NODES, MAX_SECONDS
from plywise.search.results import Solution, Value
from plywise.search.team import Finding, Team, name_of

Means = Literal["fours", "threats"]

# Without a time limit: the nodes for a win, and then as many for the other moves.
_PATIENCE_NODES = 10_000_000
_FOURS_NODES = 1_000_000
_FAILED, _OPEN = -1, 0


class ForcingSolver:
    def __init__(
        self,
        team: Team,
        position: Position,
        means: Means,
        progress: Callable[[Solution], object] | None,
    ) -> None:
        self._team, self._position, self._progress = team, position, progress
        self._means = THREATS if means == "threats" else FORCING_MOVES
        # For each first move: the plies of its win, or else `_FAILED` or `_OPEN`.
        self._plies = dict.fromkeys(position.moves(), _OPEN)
        self._line: list[str] = []

    def run(self) -> Solution:
        clock = self._team.clock
        patience = _PATIENCE_NODES if clock.seconds_allowed == MAX_SECONDS else MAX_NODES
        if self._position.outcome():
            return self._report("solved")
        with clock.rationed(patience):
            finding = self._attack(self._position)
        if finding is None:
            return self._report("stopped")
        if finding.value < DECISIVE:
            self._plies = dict.fromkeys(self._plies, _FAILED)
            return self._report("no proof")
        self._line = [name_of(self._position, finding.moves[0])]
        self._plies[self._line[0]] = WIN - finding.value
        with clock.rationed(patience):
            self._extend_line()
            self._try_every_move()
        return self._report("solved")

    def _attack(self, position: Position) -> Finding | None:
        """A win, or that the threats have run out. None if the budget ends first."""
        if self._means == THREATS:  # among all threats, a long chain of fours is found late
            with self._team.clock.rationed(_FOURS_NODES):
                finding = self._deepen(position, FORCING_MOVES)
            if finding and finding.value >= DECISIVE:
                return finding
        return self._deepen(position, self._means)

    def _deepen(self, position: Position, means: int) -> Finding | None:
        self._team.load(position)
        attack = Attack(means)
        win = attack.advance(self._team, MAX_NODES, self._tell_progress)
        return Finding(RAN_OUT, False, False, (), True) if attack.has_run_out else win

    def _tell_progress(self) -> None:
        if self._progress:
            self._progress(self._report("stopped"))

    def _plies_after(self, position: Position, depth: int) -> int:
        """Of the attacker's win, counting the move that has led here."""
        if outcome := position.outcome():
            return 1 if outcome.winner == self._position.turn else _FAILED
        self._team.load(position)
        finding = self._team.follow_threats(depth, self._means, False, MAX_NODES)
        if finding and finding.value <= -DECISIVE:
            return WIN + finding.value + 1
        return _FAILED if finding and finding.value == RAN_OUT else _OPEN

    def _try_every_move(self) -> None:
        after = {move: self._position.play(move) for move in self._plies}
        for depth in range(1, MAX_PLY):
            for move in [move for move, plies in self._plies.items() if plies == _OPEN]:
                if self._team.exhausted:
                    return
                self._plies[move] = self._plies_after(after[move], depth)

    def _extend_line(self) -> None:
        """The defender holds out as long as it can, among the replies that the search lists."""
        position = self._position.play(self._line)
        while not position.outcome():
            sequels = []
            for reply in self._team.moves_in_order(position):
                after = position.play(reply)
                if after.outcome() or not (finding := self._attack(after)):
                    return
                if finding.value >= DECISIVE:
                    sequels.append((finding.value, reply, name_of(after, finding.moves[0])))
            if not sequels:
                return
            _, *moves = min(sequels, key=lambda each: each[0])
            self._line += moves
            position = position.play(moves)

    def _report(self, status: Literal["solved", "stopped", "no proof"]) -> Solution:
        team, wins = self._team, {move: plies for move, plies in self._plies.items() if plies > 0}
        best = self._line[0] if self._line else None
        is_known = best is not None and (len(wins) > 1 or _OPEN not in self._plies.values())
        return Solution(
            *("win" if best else None, None, wins.get(best or ""), None, None),
            status=status,
            best=best,
            pv=list(self._line),
            moves={move: Value("win", None, plies, None, None) for move, plies in wins.items()},
            nodes=team.nodes,
            seconds=team.clock.seconds,
            table_stones=0,
            collision_chance=team.ledger.probes * SLOTS_PER_BUCKET / 2**64,
            outcome=self._position.outcome(),
            only_move=len(wins) == 1 if is_known else None,
        )
