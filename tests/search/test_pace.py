import random

import pytest

import plywise
from plywise.playing.clocks import Clock
from plywise.protocols.clock import seconds_to_think, time_limits
from plywise.search.pace import Pace
from plywise.search.team import Finding


def seconds_after(*depths):
    """Each depth is its best move, that one's value, and its rivals' share of the nodes."""
    pace = Pace(10, unit=100)
    findings = [Finding(value, 0, 0, (move,), True, False, share) for move, value, share in depths]
    return [pace.seconds_after(finding) for finding in findings][-1]


def test_doubt_earns_time():
    start = (1, 0, 0.2)
    steady = seconds_after(start, start)
    assert seconds_after(start, (1, 0, 0)) < 1 < steady < 10
    assert seconds_after(start, (1, 80, 0.2)) == steady
    for doubtful in (1, 0, 0.7), (2, 0, 0.2), (2, 0, 0), (1, -80, 0.2):
        assert seconds_after(start, doubtful) > steady


@pytest.mark.parametrize(
    ("moves", "is_forced"), [("h8 g8 i8 g9 j8 f12 k8", True), ("h8 h9 j10", False)]
)
def test_the_search_knows_whether_its_move_has_rivals(monkeypatch, moves, is_forced):
    shares = []
    monkeypatch.setattr(
        Pace, "seconds_after", lambda _, best: shares.append(best.rivals_share) or 1e9
    )
    position = plywise.game("gomoku").start().play(moves)
    plywise.Engine(threads=1).analyse(position, depth=6, usual_time=1)
    assert len(shares) == 6
    assert all(share == 0 if is_forced else 0 < share < 1 for share in shares)


def test_no_depth_is_begun_after_its_time():
    engine, start = plywise.Engine(threads=1), plywise.game("kalah").start()
    assert engine.analyse(start, depth=8, usual_time=1e-9).depth == 1
    assert engine.analyse(start, depth=8, usual_time=1e9).depth == 8
    with pytest.raises(plywise.Error, match="usual_time cannot be 0"):
        engine.analyse(start, usual_time=0)


def test_only_a_clock_makes_the_time_elastic():
    assert time_limits() == {}
    assert time_limits(5) == time_limits(5, 1000) == {"time": seconds_to_think(5)}
    assert time_limits(30, 180).keys() == {"time", "usual_time"}
    assert Clock(180, 0).limiting({"time": 1}) == {"time": 1}
    assert Clock(180, 0).limiting({"time": 12})["time"] == 12


def test_the_longest_move_is_within_every_limit():
    chooser = random.Random(1)
    for _ in range(2000):
        move, clock, increment = (10 ** chooser.uniform(-2, 4) for _ in range(3))
        limits = time_limits(move, clock, increment, chooser.choice([None, 1, 5, 40]))
        assert limits.get("usual_time", 0) <= limits["time"] < min(move, clock)


def test_the_clock_lasts_though_every_move_is_in_doubt():
    clock = 10
    for _ in range(242):  # every move of the largest board, each a little late
        clock -= time_limits(30, clock)["time"] + 0.004
        assert clock > 0
