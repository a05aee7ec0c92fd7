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
        self._team = team
        self._threats, self._likely = Attack(THREATS), Attack(LIKELY_MOVES)
        self._win: Finding | None = None

    def advance(self, best: Finding) -> bool:
        """Spend the nodes that are due, given the usual search's `best`. True if it finds a win."""
        team, threats, likely = self._team, self._threats, self._likely
        searched = team.nodes - threats.spent - likely.spent
        if self._win or best.value >= DECISIVE or searched < _LEAST_SEARCH_NODES:
            return False
        for attack, share in (threats, _STEADY_SHARE), (likely, likely.share(team, best.value)):
            self._win = self._win or attack.advance(team, int(searched * share) - attack.spent)
        return self._win is not None

    def merge(self, findings: list[Finding]) -> list[Finding]:
        """As many findings, with the win first until the usual search has one as fast."""
        win = self._win
        if not win or (findings[0].at_least and findings[0].value >= win.value):
            return findings
        return [win, *(each for each in findings if each.moves[0] != win.moves[0])][: len(findings)]
