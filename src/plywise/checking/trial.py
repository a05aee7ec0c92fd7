"""Plays the random games, and cuts the moves that show a fault down to a few."""

import contextlib
import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from plywise.checking.comparison import Comparer
from plywise.checking.inspection import Inspector, RulesError, changed_fields
from plywise.checking.watchdog import watchdog
from plywise.core.values import MAX_PLY
from plywise.errors import CompileError
from plywise.games.own.game import OwnGame
from plywise.games.own.naming import plain_name
from plywise.kit import DRAW
from plywise.native.structs import to_bytes

# The positions that may go into making one list of moves shorter.
_SHORTENING_POSITIONS = 5000
# Unless its rules say otherwise, a random game is left as a draw when a position has come back
# this often.
_REPETITIONS = 3


@dataclass(frozen=True)
class Fault:
    """It shows after `moves`, from the start. If `play` is at fault, the last one is to blame."""

    function: str
    kind: str
    detail: str
    moves: list[str]


@dataclass
class Verdict:
    games: int = 0
    positions: int = 0
    wins: list[int] = field(default_factory=lambda: [0, 0])
    draws: int = 0
    faults: list[Fault] = field(default_factory=list)
    compile_fault: str | None = None


@dataclass(frozen=True)
class _Failure:
    error: RulesError
    moves: list[Any]


def _is_endless(state: Any, earlier: list[Any], visits: Counter[bytes], occurrences: int) -> bool:
    """Whether play goes in circles. Play that stands still is a slip, unless a rule ends it."""
    is_back = not occurrences and to_bytes(state) in map(to_bytes, earlier[-2:])
    if is_back and changed_fields(state, earlier[-1]) in ([], ["state.turn"]):
        detail = (
            "a position comes back, as only the turn has changed; "
            "see that play records each move, or declare a repetition"
        )
        raise RulesError("result", "never ends", detail)
    if len(earlier) == len(visits) == MAX_PLY:
        detail = f"it lasts {MAX_PLY} moves, all to new positions; count the moves and call a draw"
        raise RulesError("result", "never ends", detail)
    return len(earlier) == MAX_PLY or visits[to_bytes(state)] == (
        occurrences - 1 if occurrences else _REPETITIONS
    )


def _follow_progress(values: list[int], value: int) -> None:
    if values[-1:] != [value]:
        if value in values:
            detail = f"it went back from {values[-1]} to {value}; it must never repeat a value"
            raise RulesError("progress", "comes back", detail)
        values.append(value)


class _Trial:
    def __init__(self, game: OwnGame, comparer: Comparer | None) -> None:
        self.inspector, self._comparer = Inspector(game), comparer
        self._rules = game.rules
        self.positions = 0
        self.turns: set[int] = set()
        self.results = Counter[int | None]()

    def play(self, choose: Callable[[Sequence[Any]], Any]) -> _Failure | None:
        """One game, for as long as `choose` picks one of the legal moves, and not None."""
        inspector, played, states = self.inspector, list[Any](), list[Any]()
        visits, is_endless = Counter[bytes](), False
        with watchdog() as note_progress:
            try:
                note_progress()
                state = inspector.start()
                progress = [inspector.progress(state)]
                while (moves := inspector.inspect(state)) and not is_endless:
                    if (move := choose(moves)) is None:
                        break
                    note_progress()
                    self.positions += 1
                    self.turns.add(state.turn)
                    visits[to_bytes(state)] += 1
                    states.append(state)
                    played.append(move)
                    state = inspector.play(state, move)
                    _follow_progress(progress, inspector.progress(state))
                    if self._comparer:
                        inspector.result(state)
                        self._comparer.compare(states[-1], moves.index(move))
                    is_endless = _is_endless(state, states, visits, self._rules.occurrences)
                if moves and self._rules.has_settlement and visits[to_bytes(state)]:
                    state, moves = inspector.settle(state), []
                self.results[DRAW if moves and is_endless else inspector.result(state)] += 1
                for state in reversed(states):
                    played.pop()
                    if not inspector.inspect_claims(state):
                        break
            except RulesError as error:
                return _Failure(error, played)
        return None

    def _replay(self, moves: list[Any]) -> _Failure | None:
        """Those that are no longer legal are passed over."""
        rest = iter(moves)
        return self.play(lambda legal: next((move for move in rest if move in legal), None))

    def shorten(self, failure: _Failure) -> _Failure:
        """Leave out runs of moves, for as long as the same fault shows."""
        limit, length = self.positions + _SHORTENING_POSITIONS, len(failure.moves) // 2
        while length and failure.error.kind != "never returns":
            first = 0
            while first + length <= len(failure.moves) and self.positions < limit:
                found = self._replay(failure.moves[:first] + failure.moves[first + length :])
                if found and found.error.args[:2] == failure.error.args[:2]:
                    failure = found
                else:
                    first += max(1, length // 2)
            length = length // 2 if length > 4 else length - 1
        return failure

    def describe(self, failure: _Failure) -> Fault:
        error, names = failure.error, list(map(plain_name, failure.moves))
        with contextlib.suppress(RulesError):
            state = self.inspector.start()
            for number, move in enumerate(failure.moves):
                if number:
                    state = self.inspector.play(state, failure.moves[number - 1])
                names[number] = self.inspector.name(state, move)
        return Fault(error.function, error.kind, error.detail, names)


def _find_faults(trial: _Trial, games: int, seed: int, verdict: Verdict) -> None:
    shortest: dict[tuple[str, str], _Failure] = {}
    for verdict.games in range(1, games + 1):
        if failure := trial.play(random.Random(f"{seed} {verdict.games}").choice):
            known = shortest.setdefault(failure.error.args[:2], failure)
            shortest[failure.error.args[:2]] = min(known, failure, key=lambda each: len(each.moves))
            if failure.error.kind == "never returns" or len(failure.moves) == MAX_PLY:
                break
    verdict.positions, verdict.draws = trial.positions, trial.results[DRAW]
    verdict.wins = [trial.results[0], trial.results[1]]
    verdict.faults = [trial.describe(trial.shorten(failure)) for failure in shortest.values()]
    if not verdict.faults and len(trial.turns) == 1 and trial.positions > 2 * games:
        detail = "one player made every move; end play with state.turn = 1 - state.turn"
        verdict.faults.append(Fault("play", "wrong turn", detail, []))


def check_game(game: OwnGame, games: int, seed: int) -> Verdict:
    """Compiled code is compared only if the interpreter finds no fault, as it cannot be stopped."""
    verdict, comparer = Verdict(), None
    _find_faults(_Trial(game, None), games, seed, verdict)
    try:
        comparer = None if verdict.faults else Comparer(game)
    except CompileError as error:
        verdict.compile_fault = str(error)
    if comparer:
        _find_faults(_Trial(game, comparer), games, seed, verdict)
    return verdict
