"""What a match's results show: Elo, its interval, and the sequential test.

The unit is a pair of games on one opening, since the two are not independent. A pair scores 0 to
4 half points. Both the interval and the test use the likelihood of the best-fitting distribution
of those five scores with a given mean, so neither assumes a draw rate or a variance.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

# Half the 95% point of chi-squared with one degree of freedom.
_INTERVAL_DROP = 3.841459 / 2
_HALVINGS = 40
_SCORES = (0, 0.25, 0.5, 0.75, 1)


def expected_score(elo: float) -> float:
    return float(1 / (1 + 10 ** (-elo / 400)))


def elo_of(score: float) -> float | None:
    """None for a score of all or nothing, whose Elo is infinite."""
    return 400 * math.log10(score / (1 - score)) if 0 < score < 1 else None


def _boundary(inside: float, outside: float, is_inside: Callable[[float], bool]) -> float:
    for _ in range(_HALVINGS):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if is_inside(middle) else (inside, middle)
    return (inside + outside) / 2


def _misfit(pairs: Sequence[int], mean: float) -> float:
    """The log-likelihood lost by requiring this mean: the maximum of its Lagrangian dual."""
    gaps = [(count, score - mean) for count, score in zip(pairs, _SCORES, strict=True) if count]

    def is_rising(multiplier: float) -> bool:
        return sum(count * gap / (1 + multiplier * gap) for count, gap in gaps) > 0

    multiplier = _boundary(-1 / (1 - mean), 1 / mean, is_rising)
    return sum(count * math.log1p(multiplier * gap) for count, gap in gaps)


def mean_score(pairs: Sequence[int]) -> float:
    """`pairs[n]` counts the pairs that scored n half points. There must be at least one."""
    return sum(count * score for count, score in zip(pairs, _SCORES, strict=True)) / sum(pairs)


def score_interval(pairs: Sequence[int]) -> tuple[float, float]:
    """The 95% likelihood-ratio interval of the mean score."""
    mean = mean_score(pairs)
    lowest, highest = (
        end
        if mean == end
        else _boundary(mean, end, lambda score: _misfit(pairs, score) < _INTERVAL_DROP)
        for end in (0.0, 1.0)
    )
    return lowest, highest


@dataclass(frozen=True)
class Sprt:
    """Is A stronger by `elo0` (H0) or by `elo1` (H1)? `alpha` and `beta` are the error rates."""

    elo0: float
    elo1: float
    alpha: float = 0.05
    beta: float = 0.05

    def bounds(self) -> tuple[float, float]:
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    def log_ratio(self, pairs: Sequence[int]) -> float:
        return _misfit(pairs, expected_score(self.elo0)) - _misfit(pairs, expected_score(self.elo1))

    def verdict(self, log_ratio: float) -> Literal["H0", "H1"] | None:
        lower, upper = self.bounds()
        return "H0" if log_ratio <= lower else "H1" if log_ratio >= upper else None
