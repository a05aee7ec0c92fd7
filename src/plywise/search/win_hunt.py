"""An analysis gives some of its nodes to the search of threats, and most if it is well ahead."""

from plywise.core.values import DECISIVE
from plywise.search.attack import Attack
from plywise.search.compiled.threats import LIKELY_MOVES, THREATS
from plywise.search.team import Finding, Team

# It joins a search that is longer than those of all but the top two levels.
_LEAST_SEARCH_NODES = 10_000
# Whatever the value, threats get this share, since the network overlooks a few wins.
_STEADY_SHARE = 1 / 32


class WinHunt:
    """For a team whose root stays the same."""

    def __init__(self, team: Team) -> None:
        self._team, self._attack = team, Attack(LIKELY_MOVES)
        self._threats = Attack(THREATS)
        self._spent = self._spent_on_threats = 0
        self._win: Finding | None = None

    def advance(self, best: Finding) -> bool:
        """Spend the nodes that are due, given the usual search's `best`. True if it finds a win."""
        team, first_node = self._team, self._team.nodes
        searched = first_node - self._spent - self._spent_on_threats
        if self._win or best.value >= DECISIVE or searched < _LEAST_SEARCH_NODES:
            return False
        self._win = self._threats.advance(
            team, int(searched * _STEADY_SHARE) - self._spent_on_threats
        )
        self._spent_on_threats += team.nodes - first_node
        first_node = team.nodes
        due = int(searched * self._attack.share(team, best.value)) - self._spent
        self._win = self._win or self._attack.advance(team, due)
        self._spent += team.nodes - first_node
        return self._win is not None

    def merge(self, findings: list[Finding]) -> list[Finding]:
        """As many findings, with the win first until the usual search has one as fast."""
        win = self._win
        if not win or (findings[0].at_least and findings[0].value >= win.value):
            return findings
        return [win, *(each for each in findings if each.moves[0] != win.moves[0])][: len(findings)]
