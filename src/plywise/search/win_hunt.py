"""An analysis that is well ahead gives some of its nodes to the search of threats."""

from plywise.core.values import DECISIVE
from plywise.search.attack import Attack
from plywise.search.compiled.threats import LIKELY_MOVES
from plywise.search.team import Finding, Team

# It joins a search that is longer than those of all but the top two levels.
_LEAST_SEARCH_NODES = 10_000


class WinHunt:
    """For a team whose root stays the same."""

    def __init__(self, team: Team) -> None:
        self._team, self._attack = team, Attack(LIKELY_MOVES)
        self._spent = 0
        self._win: Finding | None = None

    def advance(self, best: Finding) -> bool:
        """Spend the nodes that are due, given the usual search's `best`. True if it finds a win."""
        team, first_node = self._team, self._team.nodes
        searched = first_node - self._spent
        if self._win or best.value >= DECISIVE or searched < _LEAST_SEARCH_NODES:
            return False
        due = int(searched * self._attack.share(team, best.value)) - self._spent
        self._win = self._attack.advance(team, due)
        self._spent += team.nodes - first_node
        return self._win is not None

    def merge(self, findings: list[Finding]) -> list[Finding]:
        """As many findings, with the win first until the usual search has one as fast."""
        win = self._win
        if not win or (findings[0].at_least and findings[0].value >= win.value):
            return findings
        return [win, *(each for each in findings if each.moves[0] != win.moves[0])][: len(findings)]
