"""The interval and the sequential test, on simulated players of known strength."""

import functools
import math
import random

import pytest

from plywise.arena.referee import GameRecord
from plywise.arena.statistics import Sprt, elo_of, expected_score, score_interval
from plywise.arena.tally import Tally


def pair_chances(elo, draw_rate, opening_bias):
    """Of 0 to 4 half points, when an opening lifts the score on one side and lowers the other."""
    chances = [0.0] * 5
    first, second = (
        [1 - score - draw_rate / 2, draw_rate, score - draw_rate / 2]
        for score in (expected_score(elo) + opening_bias, expected_score(elo) - opening_bias)
    )
    for points, chance in enumerate(first):
        for more_points, other_chance in enumerate(second):
            chances[points + more_points] += chance * other_chance
    assert min(first + second) >= 0
    return chances


def assert_rate(count, trials, stated):
    assert abs(count / trials - stated) < 3 * math.sqrt(stated * (1 - stated) / trials)


def test_elo_scale():
    assert elo_of(10 / 11) == pytest.approx(400)
    assert expected_score(-400) == pytest.approx(1 / 11)
    assert elo_of(0) is elo_of(1) is None


def test_intervals_match_the_binomial_where_pairs_are_won_or_lost_whole():
    lower, upper = score_interval([30, 0, 0, 0, 70])
    for end in (lower, upper):
        deviance = 2 * (70 * math.log(0.7 / end) + 30 * math.log(0.3 / (1 - end)))
        assert deviance == pytest.approx(3.8415, abs=1e-3)
    assert score_interval([0, 0, 0, 0, 20]) == pytest.approx((math.exp(-3.841459 / 40), 1))
    lower, upper = score_interval([0, 0, 20, 0, 0])
    assert lower < 0.49 and upper > 0.51


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("elo", "draw_rate", "bias", "pairs"),
    [(0, 0, 0, 100), (60, 0.3, 0.2, 50), (-200, 0.1, 0.1, 100)],
)
def test_the_interval_covers_95_percent(elo, draw_rate, bias, pairs):
    chooser, chances, trials = random.Random(1), pair_chances(elo, draw_rate, bias), 600
    misses = 0
    for _ in range(trials):
        points = chooser.choices(range(5), chances, k=pairs)
        lower, upper = score_interval([points.count(each) for each in range(5)])
        misses += not lower <= expected_score(elo) <= upper
    assert_rate(misses, trials, 0.05)


@pytest.mark.thorough
@pytest.mark.parametrize(("draw_rate", "bias"), [(0, 0), (0.3, 0.2)])
@pytest.mark.parametrize(("elo", "wrong", "stated"), [(0, "H1", 0.05), (50, "H0", 0.1)])
def test_the_sequential_test_errs_as_stated(draw_rate, bias, elo, wrong, stated):
    chooser, chances, trials = random.Random(2), pair_chances(elo, draw_rate, bias), 600
    test, errors = Sprt(0, 50, alpha=0.05, beta=0.1), 0
    log_ratio = functools.cache(test.log_ratio)  # the trials often pass through the same counts
    for _ in range(trials):
        pairs, verdict = [0] * 5, None
        while not verdict:
            pairs[chooser.choices(range(5), chances)[0]] += 1
            verdict = test.verdict(log_ratio(tuple(pairs)))
        errors += verdict == wrong
    assert_rate(errors, trials, stated)


def record(number, winner, score=None, forfeit=None):
    return GameRecord(number, [str(number // 2)], [], winner, score, "crash", forfeit, 0)


def test_a_tally_takes_sides_pairs_and_forfeits_into_account():
    tally = Tally(None)
    games = [(0, 0, [9, 3]), (1, 1, [5, 7]), (2, None, [6, 6]), (3, 0, [8, 4]), (4, 0, [7, 5])]
    for game in games:
        tally.add(record(*game))
    tally.add(record(5, 1, forfeit="it ended"))
    summary = tally.summary()
    assert (summary.games, summary.wins, summary.draws, summary.losses) == (6, 3, 1, 1)
    assert (summary.pairs, summary.score, summary.mean_margin) == ([0, 1, 0, 0, 1], 0.625, 1.2)
    assert [(each.number, each.player) for each in summary.forfeits] == [(5, 1)]


def test_the_sequential_test_waits_for_earlier_pairs():
    tally = Tally(Sprt(0, 100))
    for number in range(1, 100):
        tally.add(record(number, number % 2))
    assert tally.accepted is None
    tally.add(record(0, 0))
    assert tally.accepted == "H1"
