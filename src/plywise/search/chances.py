"""A score as a chance of winning."""

import math

from plywise.core.game import Game
from plywise.search.results import Score

_CHANCES = {"win": 100.0, "draw": 50.0, "loss": 0.0}


def winning_chance(game: Game, score: Score) -> float:
    """A percentage, for graphs and grades."""
    if score.result:
        return _CHANCES[score.result]
    return 50 + 50 * math.tanh(score.value / game.value_per_logit / 2)
