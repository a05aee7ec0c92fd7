"""Ten strengths. A low level looks less far ahead, misjudges close moves, and misses threats."""

import random
from dataclasses import dataclass, field, replace
from typing import Any

from plywise.core.game import Game, Position
from plywise.games.gomoku.game import Gomoku
from plywise.search.balance import Search
from plywise.search.results import Line


@dataclass(frozen=True)
class Level:
    """`error` is the spread of its misjudgements, in the game's `unit`."""

    limits: dict[str, Any] = field(default_factory=dict)
    error: float = 0
    carelessness: float = 0


# Depths and nodes, not times, so that a level is the same on every machine.
LEVELS = {
    1: Level({"depth": 1}, 4.0, 0.7),
    2: Level({"depth": 1}, 2.2, 0.4),
    3: Level({"depth": 2}, 1.6, 0.2),
    4: Level({"depth": 3}, 1.2, 0.1),
    5: Level({"depth": 4}, 0.8),
    6: Level({"nodes": 2000}),
    7: Level({"nodes": 8000}),
    8: Level({"nodes": 32_000}),
    9: Level({"nodes": 140_000}),
    10: Level(),
}
FULL_STRENGTH = max(LEVELS)
# A selective search of Gomoku sees every win by fours even at depth 1, which no beginner does.
_GOMOKU_LEVELS = {
    1: Level({"depth": 1, "selective": False}, 2.6, 0.7),
    2: Level({"depth": 1, "selective": False}, 1.3, 0.35),
    3: Level({"depth": 2, "selective": False}, 1.0, 0.15),
    4: Level({"depth": 2, "selective": False}, 0.55),
    5: Level({"depth": 1}, 0.2),
    6: Level({"depth": 3}, 0.15),
    7: Level({"nodes": 1500}),
    8: Level({"nodes": 7000}),
    9: Level({"nodes": 35_000}),
    10: Level(),
}

_MOVES_WEIGHED = 5
# Every level is a little undecided at first, or all its games would be the same.
_OPENING_PLIES, _OPENING_ERROR, _OPENING_MOVES = 6, 0.25, 3


def level_of(game: Game, level: int) -> Level:
    return (_GOMOKU_LEVELS if isinstance(game, Gomoku) else LEVELS)[level]


def choose_line(
    search: Search, position: Position, level: int, chooser: random.Random, ply: int | None
) -> Line:
    """The line that `level` plays. `ply` counts from the start, if the opening is to vary."""
    style, moves, start = level_of(position.game, level), _MOVES_WEIGHED, position.game.start()
    if not style.error and ply is not None and ply < _OPENING_PLIES:
        style, moves = replace(style, error=_OPENING_ERROR), _OPENING_MOVES
    if position == start and not position.game.first_move_varies:
        style = Level(style.limits)

    def ask(seen: Position, **arguments: Any) -> list[Line]:
        return search(seen, seed=chooser.getrandbits(63), **style.limits | arguments).lines

    def misjudge(lines: list[Line]) -> Line:
        score, spread = lines[0].score, style.error * position.game.unit
        if score.plies or (score.proven and not level_of(position.game, level).error):
            return lines[0]
        return max(lines, key=lambda line: chooser.gauss(line.score.value, spread))

    lines = ask(position, lines=moves if style.error else 1)
    if chooser.random() < style.carelessness and lines[0].score.plies != 1:
        seen, legal = position.game.overlook(position, chooser), position.moves()
        if seen not in (position, start) and (
            imagined := [line for line in ask(seen, lines=moves) if line.move in legal]
        ):
            [line] = ask(position, moves=[misjudge(imagined).move], selective=True)
            if line.score.plies != 2:  # even a beginner sees a loss on the next move
                return line
    return misjudge(lines)
