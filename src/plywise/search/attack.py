"""One side's search for a forced win, which goes on where it was left."""

from collections.abc import Callable
from dataclasses import dataclass

from plywise.core.values import DECISIVE, MAX_PLY
from plywise.search.compiled.threats import LIKELY_MOVES, RAN_OUT
from plywise.search.team import Finding, Team

# From this lead on, in the game's units, an attack with likely moves joins the usual search. It
# gets as many nodes as that for each further `_LEAD_PER_SHARE`.
_LEAST_LEAD, _LEAD_PER_SHARE, _MOST_SHARE = 3, 1.25, 8


@dataclass
class Attack:
    """`means` is one of those in `compiled.threats`."""

    means: int
    by_mover: bool = True
    depth: int = 1
    has_run_out: bool = False
    spent: int = 0

    def advance(
        self, team: Team, nodes: int, on_depth: Callable[[], object] = lambda: None
    ) -> Finding | None:
        """Deepen at the team's root, for at most these nodes. Returns the proof, if any."""
        limit = team.nodes + nodes
        while not self.has_run_out and (before := team.nodes) < limit:
            finding = team.follow_threats(self.depth, self.means, self.by_mover, limit - before)
            self.spent += team.nodes - before
            if finding is None or abs(finding.value) >= DECISIVE:
                return finding
            self.depth += 1
            self.has_run_out = finding.value == RAN_OUT or self.depth == MAX_PLY
            on_depth()
        return None

    def share(self, team: Team, value: int) -> float:
        """Its nodes for each one of the usual search, which gives the mover this `value`."""
        if self.means != LIKELY_MOVES:
            return 1
        lead = (value if self.by_mover else -value) / team.game.unit
        return min(max(lead - _LEAST_LEAD, 0) / _LEAD_PER_SHARE, _MOST_SHARE)
