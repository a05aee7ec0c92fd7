"""Plays one game between two players, and writes down what happened."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import monotonic

from plywise.arena.outside import GomocupPlayer, UgiPlayer
from plywise.arena.players import OpponentPlayer, Player, PlywisePlayer, RandomPlayer
from plywise.arena.process import Fault, ForfeitError
from plywise.arena.settings import PlayerSettings
from plywise.core.game import Game, Position
from plywise.errors import IllegalMoveError, MoveError, quote

_KINDS: dict[str, Callable[[PlayerSettings], Player]] = {
    "plywise": PlywisePlayer,
    "classic": OpponentPlayer,
    "random": RandomPlayer,
    "gomocup": GomocupPlayer,
    "ugi": UgiPlayer,
}


@dataclass(frozen=True)
class Fixture:
    """Games 2n and 2n + 1 share an opening. Player A has the first side in the even one."""

    number: int
    opening: list[str]
    seed: int


@dataclass(frozen=True)
class GameRecord:
    """`winner` and `score` go by side, as in an `Outcome`. A forfeit's `reason` is its fault."""

    number: int
    opening: list[str]
    moves: list[str]
    winner: int | None
    score: list[int] | None
    reason: str
    forfeit: str | None
    seconds: float

    def side_of(self, player: int) -> int:
        """The side of player A (0) or B (1). The same swap turns a side into its player."""
        return player ^ self.number % 2


def create_player(settings: PlayerSettings) -> Player:
    return (OpponentPlayer if "level" in settings.extras else _KINDS[settings.kind])(settings)


def play_game(game: Game, players: Sequence[Player], fixture: Fixture) -> GameRecord:
    by_side = players[::-1] if fixture.number % 2 else players
    moves, position = list(fixture.opening), game.start().play(fixture.opening)
    began, side = monotonic(), 0

    def record(
        winner: int | None, score: list[int] | None, reason: str, forfeit: str | None
    ) -> GameRecord:
        played, seconds = moves[len(fixture.opening) :], monotonic() - began
        return GameRecord(
            fixture.number, fixture.opening, played, winner, score, reason, forfeit, seconds
        )

    try:
        for side in range(2):
            by_side[side].new_game(game, 2 * fixture.seed + side)
        began = monotonic()
        while not (outcome := position.outcome()):
            side = position.turn
            position, move = _judge(position, by_side[side].move(position, moves))
            moves.append(move)
    except ForfeitError as error:
        by_side[side].close(politely=False)
        return record(1 - side, None, error.fault, str(error))
    return record(
        outcome.winner, list(outcome.score) if outcome.score else None, outcome.reason, None
    )


def _judge(position: Position, answer: str) -> tuple[Position, str]:
    """The position after the move, and the move in our own spelling."""
    words = position.game.split_moves(answer)
    if len(words) != 1:
        raise ForfeitError("nonsense", f"{quote(answer)} is not one move")
    try:
        return position.after(words[0])
    except MoveError as error:
        fault: Fault = "illegal move" if isinstance(error, IllegalMoveError) else "nonsense"
        raise ForfeitError(fault, str(error)) from None
