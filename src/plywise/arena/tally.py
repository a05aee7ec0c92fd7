"""Sums up a match's games, from player A's side."""

from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Literal

from plywise.arena.referee import GameRecord
from plywise.arena.statistics import Sprt, elo_of, mean_score, score_interval


@dataclass(frozen=True)
class Forfeit:
    number: int
    player: int
    reason: str
    detail: str


@dataclass(frozen=True)
class SprtState(Sprt):
    llr: float = 0.0
    lower: float = 0.0
    upper: float = 0.0
    accepted: Literal["H0", "H1"] | None = None


@dataclass(frozen=True)
class Summary:
    """Forfeited games count in `games` and `forfeits` alone. An Elo of None is infinite."""

    games: int
    wins: int
    draws: int
    losses: int
    forfeits: list[Forfeit]
    openings: int
    pairs: list[int]
    score: float | None
    elo: float | None
    elo_lower: float | None
    elo_upper: float | None
    mean_margin: float | None
    sprt: SprtState | None


def _half_points(record: GameRecord) -> int:
    return 1 if record.winner is None else 2 * (record.winner == record.side_of(0))


class Tally:
    def __init__(self, sprt: Sprt | None) -> None:
        self.records: dict[int, GameRecord] = {}
        self._sprt = sprt
        self._pairs = [0] * 5
        # The test takes pairs in the order of the schedule. Short games finish first, and
        # taking them as they come would favour their results.
        self._tested_pairs = [0] * 5
        self._next_tested = 0
        self._log_ratio = 0.0

    @property
    def accepted(self) -> Literal["H0", "H1"] | None:
        return self._sprt.verdict(self._log_ratio) if self._sprt else None

    def _pair(self, first: int) -> list[GameRecord]:
        return [self.records[number] for number in (first, first + 1) if number in self.records]

    def _count(self, pair: list[GameRecord], counts: list[int]) -> None:
        if len(pair) == 2 and not any(record.forfeit for record in pair):
            counts[sum(map(_half_points, pair))] += 1

    def add(self, record: GameRecord) -> None:
        self.records[record.number] = record
        self._count(self._pair(record.number & ~1), self._pairs)
        while self._sprt and not self.accepted and len(pair := self._pair(self._next_tested)) == 2:
            self._count(pair, self._tested_pairs)
            self._log_ratio = self._sprt.log_ratio(self._tested_pairs)
            self._next_tested += 2

    def summary(self) -> Summary:
        records = [self.records[number] for number in sorted(self.records)]
        played = [record for record in records if not record.forfeit]
        points = list(map(_half_points, played))
        margins = [
            record.score[record.side_of(0)] - record.score[record.side_of(1)]
            for record in played
            if record.score
        ]
        score = elo = lower = upper = sprt = None
        if any(self._pairs):
            score = mean_score(self._pairs)
            elo, lower, upper = map(elo_of, (score, *score_interval(self._pairs)))
        if self._sprt:
            floor, ceiling = self._sprt.bounds()
            sprt = SprtState(
                **asdict(self._sprt),
                llr=self._log_ratio,
                lower=floor,
                upper=ceiling,
                accepted=self.accepted,
            )
        return Summary(
            games=len(records),
            wins=points.count(2),
            draws=points.count(1),
            losses=points.count(0),
            forfeits=[
                Forfeit(
                    record.number, record.side_of(record.winner == 0), record.reason, record.forfeit
                )
                for record in records
                if record.forfeit
            ],
            openings=len({tuple(record.opening) for record in records}),
            pairs=list(self._pairs),
            score=score,
            elo=elo,
            elo_lower=lower,
            elo_upper=upper,
            mean_margin=fmean(margins) if margins else None,
            sprt=sprt,
        )
