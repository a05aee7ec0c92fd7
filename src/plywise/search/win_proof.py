"""Proves a win or a loss with passes of the one search, keeping only what each pass proves.

The passes deepen step by step: a shallow pass proves little, but leaves the move order that
makes the deep ones cheap.
"""

from collections.abc import Callable

from plywise.core.values import MAX_PLY
from plywise.search.limits import MAX_NODES
from plywise.search.proof import Proof
from plywise.search.team import Finding


class WinProof(Proof):
    def settle(self, on_progress: Callable[[], object] = lambda: None) -> None:
        team = self.team
        self._load()
        spent = 0
        while not self.settled and not team.exhausted and self.depth < MAX_PLY:
            before, depth = team.nodes, min(self.depth + self.step, MAX_PLY)
            if finding := self._pass(depth, self.lower - 1, self.upper + 1):
                self.favourite, self.depth = finding.moves[0], depth
                # Each depth should cost clearly more than the last, or work is mostly repeated.
                if spent:
                    is_cheap = team.nodes - before < 2 * spent
                    self.step = self.step + 1 if is_cheap else max(1, self.step - 1)
                spent = team.nodes - before
            on_progress()

    def shorten(self, nodes: int) -> None:
        """Where a settled win need not be the fastest, look a little further for one that is."""
        limit = self.team.nodes + nodes
        while self.lower < self.upper and self.depth < MAX_PLY and self.team.nodes < limit:
            self.depth += 1
            if not self._pass(self.depth, self.lower - 1, self.upper + 1, limit - self.team.nodes):
                return

    def next_move(self) -> int | None:
        """If only a loss is proven, the longest defence found."""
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

    def _pass(self, depth: int, alpha: int, beta: int, nodes: int = MAX_NODES) -> Finding | None:
        return self._learn(self.team.search(depth, alpha, beta, nodes=nodes))
