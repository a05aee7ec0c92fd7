"""Time management: on a clock, a clear move gets less than the usual time, and a doubtful more."""

from plywise.search.team import Finding

# Shares of the usual time: for a move with no rival, at least otherwise, and for rivals that took
# all of the last depth's nodes.
_ALONE, _LEAST, _FOR_RIVALS = 0.05, 0.5, 1.6
# It grows by so much for each recent change of move, and for each unit that the value has fallen.
_PER_CHANGE, _PER_FALL, _MOST_FALL = 0.7, 1.0, 0.6


class Pace:
    def __init__(self, usual_seconds: float, unit: float) -> None:
        self._usual_seconds, self._unit = usual_seconds, unit
        self._last: Finding | None = None
        self._changes = self._recent_value = 0.0

    def seconds_after(self, best: Finding) -> float:
        """Given each depth's `best` line in turn: the time after which no more are begun."""
        has_changed = self._last is not None and self._last.moves[0] != best.moves[0]
        self._changes = self._changes * 0.6 + has_changed
        self._recent_value = (self._recent_value if self._last else best.value) * 0.7
        self._recent_value += best.value * 0.3
        self._last = best
        if not (best.rivals_share or has_changed):
            return self._usual_seconds * _ALONE
        fall = min(max(self._recent_value - best.value, 0) / self._unit, _MOST_FALL)
        share = (_LEAST + _FOR_RIVALS * best.rivals_share) * (1 + _PER_CHANGE * self._changes)
        return self._usual_seconds * share * (1 + _PER_FALL * fall)
