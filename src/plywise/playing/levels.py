"""Ten strengths. A low level looks less far ahead, misjudges close moves, and misses threats."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from plywise.core.game import Position
from plywise.search.results import Analysis, Line

Search = Callable[..., Analysis]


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
    5: Level({"depth": 4}, 0.6),
    6: Level({"nodes": 1000}),
    7: Level({"nodes": 4000}),
    8: Level({"nodes": 18_000}),
    9: Level({"nodes": 90_000}),
    10: Level(),
}
FULL_STRENGTH = max(LEVELS)

_MOVES_WEIGHED = 5
# Every level is a little undecided at first, or all its games would be the same.
_OPENING_PLIES, _OPENING_ERROR, _OPENING_MOVES = 6, 0.25, 3


def choose_line(
    search: Search, position: Position, level: int, chooser: random.Random, ply: int | None
) -> Line:
    """The line that `level` plays. `ply` counts from the start, if the opening is to vary."""
    style, moves, start = LEVELS[level], _MOVES_WEIGHED, position.game.start()
    if not style.error and ply is not None and ply < _OPENING_PLIES:
        style, moves = replace(style, error=_OPENING_ERROR), _OPENING_MOVES
    if position == start and not position.game.first_move_varies:
        style = Level(style.limits)

    def ask(seen: Position, **arguments: Any) -> list[Line]:
        return search(seen, seed=chooser.getrandbits(63), **style.limits | arguments).lines

    def misjudge(lines: list[Line]) -> Line:
        score, spread = lines[0].score, style.error * position.game.unit
        if score.plies or (score.proven and not LEVELS[level].error):
            return lines[0]
        return max(lines, key=lambda line: chooser.gauss(line.score.value, spread))

    lines = ask(position, lines=moves if style.error else 1)
    if chooser.random() < style.carelessness and lines[0].score.plies != 1:
        seen, legal = position.game.overlook(position, chooser), position.moves()
        if seen not in (position, start) and (
            imagined := [line for line in ask(seen, lines=moves) if line.move in legal]
        ):
            [line] = ask(position, moves=[misjudge(imagined).move])
            if line.score.plies != 2:  # even a beginner sees a loss on the next move
                return line
    return misjudge(lines)
