"""Iterative deepening for the best lines."""

from collections.abc import Callable, Collection
from dataclasses import replace

from plywise.core.game import Position
from plywise.core.moves import NO_MOVE
from plywise.core.values import DECISIVE, INFINITY, MAX_PLY
from plywise.search.certainties import Certainties
from plywise.search.move_choice import ranks_near
from plywise.search.pace import Pace
from plywise.search.results import (
    Analysis,
    Line,
    Score,
    is_settled,
    plies_between,
    result_between,
    seen_earlier,
)
from plywise.search.team import Finding, Team, name_of, number_of
from plywise.search.win_hunt import WinHunt

_ASPIRING_DEPTH, _WIDENING = 5, 3
_LEAST_PLAYOUT_NODES = 1000


class Analyser:
    """One call of `analyse`, on an unfinished position."""

    def __init__(
        self,
        team: Team,
        position: Position,
        lines: int,
        moves: Collection[str] | None,
        progress: Callable[[Analysis], object] | None,
    ) -> None:
        self._progress = progress
        self._team = team
        self._position = position
        self._moves = moves
        self._left_out: list[int] = []
        self._wanted = lines
        if lines > 1 or moves:
            board, legal = position.board(), position.moves()
            self._wanted = min(lines, len(moves or legal))
            others = set(legal) - set(moves or legal)
            self._left_out = [position.game.read_move(board, move) for move in others]
        self._findings: list[Finding] = []
        self._hunt = WinHunt(team)
        self._depth = self._playout_nodes = 0
        self._is_blind = team.setup.selective and team.setup.rules.is_blind
        self._decided = position.game.decided(position.board())

    def run(self, depth: int, pace: Pace | None = None) -> Analysis:
        self._team.endgames.open(self._position)
        team, position = self._team, self._position
        may_prove = team.setup.selective and depth == MAX_PLY
        certainties = Certainties(team, position, self._moves, may_prove)
        may_hunt = may_prove and team.game.rules.has_threats and not self._left_out
        _, upper, _ = team.load(position)
        while self._depth < depth and not self._is_certain() and self._deepen(depth):
            lines = self._publish(certainties)
            is_open = not (self._is_certain() or certainties.are_final(lines))
            if is_open and certainties.advance(self._findings):
                lines = self._publish(certainties)
            if certainties.are_final(lines):
                break
            if may_hunt and self._hunt.advance(self._findings[0]):
                self._publish(certainties)
            if pace and team.clock.seconds >= pace.seconds_after(self._findings[0]):
                break
        self._findings = self._findings or [self._likeliest(upper)]
        return self._report(self._merge(certainties))

    def _merge(self, certainties: Certainties) -> list[Finding]:
        self._findings = self._hunt.merge(self._findings)
        lines = certainties.merge(self._findings)
        if certainties.has_any:
            self._team.load(self._position)
        return lines

    def _publish(self, certainties: Certainties) -> list[Finding]:
        lines = self._merge(certainties)
        if self._progress:
            self._progress(self._report(lines))
        return lines

    def _start_afresh(self) -> None:
        self._team.include_all()
        for move in self._left_out:
            self._team.exclude(move)

    def _is_certain(self) -> bool:
        return self._depth > 0 and all(map(self._is_final, self._findings))

    def _is_final(self, finding: Finding) -> bool:
        """Where a win need not be the fastest, a faster one is sought only so far."""
        score = self._score(finding)
        is_deep = score.proven and score.plies is not None and self._depth >= 2 * score.plies
        return (finding.at_least and finding.at_most) or is_deep

    def _play_out(self, is_last_depth: bool) -> None:
        """Random games get as many nodes as the search has had."""
        team, before = self._team, self._team.nodes
        due = max(before - self._playout_nodes, _LEAST_PLAYOUT_NODES * is_last_depth)
        if (nodes := min(due - self._playout_nodes, team.clock.nodes_left // 3)) > 0:
            team.play_out(nodes, team.clock.nodes_left // 2)
            self._playout_nodes += team.nodes - before

    def _deepen(self, last_depth: int) -> bool:
        """Search each line one ply deeper, leaving out the moves of the lines before it."""
        found: list[Finding] = []
        favourites = self._findings
        self._start_afresh()
        if self._is_blind:
            self._play_out(self._depth + 1 == last_depth)
        while len(found) < self._wanted:
            finding = self._search(favourites[0] if favourites else None)
            if finding is None or not finding.finished:
                self._salvage(found, finding)
                return False
            found.append(finding)
            self._team.exclude(finding.moves[0])
            if self._depth == 0 and len(found) == 1 < self._wanted and not self._is_blind:
                self._team.rank_unlisted(ranks_near(self._position, finding.moves[0] & NO_MOVE))
            favourites = [each for each in favourites if each.moves[0] != finding.moves[0]]
        self._findings = sorted(found, key=lambda each: -each.value)
        self._depth += 1
        return True

    def _search(self, last: Finding | None) -> Finding | None:
        """Search in a window around the `last` depth's value, and widen it until the value fits."""
        team, depth = self._team, self._depth + 1
        move, network = last.moves[0] if last else NO_MOVE, team.setup.network
        move = NO_MOVE if last and last.value == 0 and self._is_blind else move
        width = team.game.design().aspiration(network) if network else 0
        alpha, beta, hope = -INFINITY, INFINITY, None
        is_steady = last and abs(last.value) < DECISIVE and depth >= _ASPIRING_DEPTH
        if last and is_steady and width and team.setup.selective:
            alpha, beta = last.value - width, last.value + width
        while finding := team.search(depth, alpha, beta, first_move=move):
            width *= _WIDENING
            if finding.value <= alpha:
                alpha, hope = finding.value - width, None
            elif finding.value >= beta:
                beta, move = finding.value + width, finding.moves[0]
                hope = replace(finding, finished=False)
            else:
                return finding
            alpha = -INFINITY if alpha <= -DECISIVE else alpha
            beta = INFINITY if beta >= DECISIVE else beta
        return hope

    def _salvage(self, found: list[Finding], unfinished: Finding | None) -> None:
        """Keep what an interrupted depth has learnt, unless that would mix two depths' lines."""
        if self._wanted > 1 and self._findings:
            return
        # A lost move says nothing about the moves that were not reached.
        if unfinished and unfinished.value > -DECISIVE:
            found.append(unfinished)
        if found and not (self._findings and self._findings[0].at_least > found[0].at_least):
            self._findings = sorted(found, key=lambda each: -each.value)

    def _likeliest(self, upper: int) -> Finding:
        """For want of any search: the first move in order, valued by the position that it makes.

        No move is worth more than `upper`.
        """
        team, position = self._team, self._position
        self._start_afresh()
        move = name_of(position, team.finish_turn(())[0][0])
        value = min(self._glance(move), upper)
        if value < min(upper, -DECISIVE):  # a lost first line would say that every move loses
            others = sorted(self._moves or position.moves())
            values = {move: value} | {each: min(self._glance(each), upper) for each in others}
            move, value = max(values.items(), key=lambda pair: pair[1])
        team.load(position)
        return Finding(value, False, False, (number_of(position, move),), False)

    def _glance(self, move: str) -> int:
        after = self._position.play(move)
        *_, guess = self._team.load(after)
        return seen_earlier(guess if after.turn == self._position.turn else -guess, 1)

    def _report(self, findings: list[Finding]) -> Analysis:
        lines: list[Line] = []
        for finding in findings:
            moves, turn_length = self._team.finish_turn(finding.moves)
            names = self._position.game.name_line(self._position, moves)
            lines.append(Line(names[0], self._score(finding), names[:turn_length], names))
        team = self._team
        return Analysis(lines[0].move, self._depth, team.nodes, team.clock.seconds, lines, None)

    def _score(self, finding: Finding) -> Score:
        rules, value = self._team.game.rules, finding.value
        lower = value if finding.at_least else -INFINITY
        upper = value if finding.at_most else INFINITY
        proven = is_settled(rules, lower, upper)
        if not rules.by_margin and abs(value) >= DECISIVE:
            lower = upper = value
        result = result_between(lower, upper)
        if result is None and (winner := self._decided) is not None:
            result = "win" if winner == self._position.turn else "loss"
        return Score(
            value, result, plies_between(lower, upper), proven, from_book=finding.from_book
        )
