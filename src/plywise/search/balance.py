"""Finds even positions, for openings."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from plywise.core.game import Position
from plywise.search.engine import Engine
from plywise.search.results import Analysis


def advantage(engine: Engine, position: Position, **limits: Any) -> tuple[float, Analysis]:
    """The mover's value over the last two depths, since each flatters the side that moved last."""
    values: list[float] = []
    analysis = engine.analyse(
        position, progress=lambda report: values.append(report.lines[0].score.value), **limits
    )
    score = analysis.lines[0].score
    return score.value if score.result or not values else fmean(values[-2:]), analysis


def most_even(
    engine: Engine, start: Position, openings: Sequence[Sequence[str]], **limits: Any
) -> Sequence[str]:
    """The opening that favours a side least. The limits are for each; none may end the game."""
    return min(openings, key=lambda moves: abs(advantage(engine, start.play(moves), **limits)[0]))
