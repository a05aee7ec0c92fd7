"""Tournaments, their ratings, and clocks."""

import contextlib
import json
import shlex
import sqlite3
import sys
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from support import DATA, PBRAIN, run

import plywise
from plywise.arena import referee
from plywise.arena.ratings import fit_ratings
from plywise.arena.referee import Fixture, play_game
from plywise.playing.clocks import Clock, read_clock

PLAYERS = ["depth=1", "depth=6", "random", "level=3"]


def match(*arguments):
    result = run("match", *arguments, "--json")
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


def games_in(path):
    return [json.loads(line) | {"seconds": 0} for line in path.read_text().splitlines()]


@pytest.mark.thorough
@pytest.mark.parametrize(("flags", "pairings"), [([], 6), (["--gauntlet"], 3)])
def test_the_standings_are_those_of_the_games(tmp_path, flags, pairings):
    summary = match("mancala", *PLAYERS, "--games", 6, "--export", tmp_path / "games", *flags)
    games, points = games_in(tmp_path / "games"), Counter()
    for game in games:
        for side, name in enumerate(game["players"]):
            points[name] += {side: 1, None: 0.5}.get(game["winner"], 0)
    seats = Counter((*game["players"], *game["opening"]) for game in games)
    assert summary["games"] == len(seats) == 6 * pairings
    assert len({tuple(game["opening"]) for game in games}) == 3
    assert not flags or all(PLAYERS[0] in game["players"] for game in games)
    standings = summary["standings"]
    assert {row["name"]: row["points"] for row in standings} == points
    assert standings == sorted(standings, key=lambda row: -round(row["elo"]))
    assert flags or (standings[0]["name"], standings[-1]["name"]) == ("depth=6", "random")
    assert all(row["elo_lower"] < row["elo"] < row["elo_upper"] for row in standings)


@pytest.mark.thorough
def test_a_tournament_resumes_to_the_same_games_and_only_as_it_was_set_up(tmp_path):
    def play(file, games, *more):
        arguments = "--games", games, "--file", tmp_path / file, "--export", tmp_path / "games"
        return run("match", "mancala", *more, *arguments)

    play("whole", 4, *PLAYERS[:3])
    whole = games_in(tmp_path / "games")
    play("parts", 2, *PLAYERS[:3])
    assert "(6 games from an earlier run)" in play("parts", 4, *PLAYERS[:3]).stdout
    assert games_in(tmp_path / "games") == whole
    for other in (PLAYERS[:2], PLAYERS, [*PLAYERS[:3], "--gauntlet"], [*PLAYERS[:3], "--clock=9"]):
        assert "set up otherwise" in play("parts", 4, *other).stderr
    assert "--sprt compares two" in play("other", 4, *PLAYERS, "--sprt", "0,9").stderr


def test_the_intervals_cover_the_true_ratings():
    chooser, true = np.random.default_rng(1), np.array([250, 50, -100, -200])
    covered, errors = [], []
    for _ in range(250):
        pairs = {}
        for first, second in combinations(range(4), 2):
            chance = 1 / (1 + 10 ** ((true[second] - true[first]) / 400))
            pairs[first, second] = np.bincount(chooser.binomial(4, chance, 30), minlength=5)
        elo, reach = np.array(fit_ratings(4, pairs)).T
        covered += list(abs(elo - true) <= reach)
        errors.append(elo - true)
    assert 0.92 < np.mean(covered) < 0.98
    assert abs(np.mean(errors, axis=0)).max() < 12


def test_ratings_stay_finite_when_one_player_wins_every_game():
    first, second, third = fit_ratings(3, {(0, 1): [0, 0, 0, 0, 500], (1, 2): [0, 0, 0, 0, 500]})
    assert first[0] - second[0] == pytest.approx(400 * np.log10(2001))
    assert first[0] == pytest.approx(-third[0]) and first[1] > 100


@pytest.mark.parametrize("text", ["", "0+1", "1+", "-1", "1+2+3", "nan", "1e9", "9999999"])
def test_a_bad_clock_is_refused(text):
    with pytest.raises(plywise.LimitError, match="clock cannot be"):
        read_clock(text)


class Slow:
    """It takes so many of the test's own seconds for each move."""

    now = 0.0

    def __init__(self, seconds):
        self.seconds, self.seen = seconds, []
        self.new_game = self.close = lambda *arguments, **keywords: None

    def show_clocks(self, clocks, side):
        self.seen.append(clocks[side].left)

    def move(self, position, moves):
        Slow.now += self.seconds
        return position.moves()[0]


@pytest.mark.parametrize("number", [0, 1])
def test_the_referee_keeps_each_players_own_clock(monkeypatch, number):
    monkeypatch.setattr(referee, "monotonic", lambda: Slow.now)
    players, clocks = [Slow(3), Slow(1)], [Clock(*read_clock("6 + 1")), Clock(2, 2)]
    fixture = Fixture(number, [], 0, clocks=clocks)
    record = play_game(plywise.game("gomoku"), players, fixture)
    assert (record.reason, record.winner) == ("timeout", record.side_of(1))
    assert players[0].seen == [6, 4, 2] and players[1].seen[:2] == [2, 3]


@pytest.mark.thorough
def test_every_kind_of_player_plays_on_a_clock(tmp_path):
    """Each is told through a spy, which passes its input on."""
    ugi = shlex.join([sys.executable, "-m", "plywise", "ugi", "gomoku:size=7"])
    spies = {
        kind: shlex.join(["sh", "-c", f"tee -a {tmp_path / kind} | {command}"])
        for kind, command in (("ugi", ugi), ("gomocup", PBRAIN))
    }
    players = [f"{kind}:nodes=50,startup=300,{spy}" for kind, spy in spies.items()]
    flags = "--clock", "900+2", "--games", 2, "--jobs", 1, "--gauntlet"
    summary = match("gomoku:size=7", "nodes=50", "level=2", "classic", *players, *flags)
    assert summary["games"] == 8 and not any(row["forfeits"] for row in summary["standings"])
    assert "p1time 900000 p1inc 2000 p2time" in (tmp_path / "ugi").read_text()
    told = (tmp_path / "gomocup").read_text().splitlines()
    assert {"INFO timeout_match 900000", "INFO time_increment 2000"} < set(told)
    assert "INFO time_left 900000" in told


def test_a_file_of_format_2_resumes(tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "match")) as database:
        database.executescript((DATA / "match_format_2.sql").read_text())
    flags = "--games", 2, "--clock", "60+1", "--file", tmp_path / "match"
    summary = match("kalah:pits=3,stones=3", "depth=3", "depth=1", "random", *flags)
    assert summary["resumed"] == summary["games"] == 6
