"""`plywise match`, with our own players, outside programs and faulty ones."""

import contextlib
import json
import random
import shlex
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from support import COMMAND, DATA, HELPERS, PBRAIN, run

import plywise
from plywise.arena.openings import make_opening, read_openings
from plywise.classic.engine import ClassicEngine

# The command line, with a random player that says so and blocks at a worker's fifth game.
# It must be run from a file, which each worker imports.
BLOCKING = """
import itertools, sys, threading
from plywise.arena.players import RandomPlayer
from plywise.cli.main import main
begin, games = RandomPlayer.new_game, itertools.count(1)
def new_game(player, *arguments):
    if type(player) is RandomPlayer and next(games) == 5:
        print("blocked", flush=True)
        threading.Event().wait()
    begin(player, *arguments)
RandomPlayer.new_game = new_game
if __name__ == "__main__":
    sys.exit(main())
"""


def command_text(*words):
    return (
        subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(map(str, words))
    )


def faulty(fault, folder):
    return command_text(sys.executable, HELPERS / "faulty_engine.py", fault, folder)


def match(*arguments):
    result = run("match", *arguments, "--json")
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


def exported(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


def faulty_processes(folder):
    """Found by their arguments, since one may be killed before it can leave any other trace."""
    command_lines = (process.info["cmdline"] for process in psutil.process_iter(["cmdline"]))
    return [words for words in command_lines if str(folder) in (words or ())]


@contextlib.contextmanager
def hanging_match(folder, **pipes):
    """Its runner, once a program with a child has been asked for a move that it never makes."""
    player = f"ugi:startup=500,timeout=500,{faulty('hang', folder)}"
    command = [*COMMAND, "match", "kalah", "random", player, "--jobs", "1"]
    with subprocess.Popen(command, **pipes) as runner:
        try:
            wait_until(lambda: (folder / "hanging").exists() and len(faulty_processes(folder)) > 1)
            yield runner
        finally:
            runner.kill()


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["kalah", "relay", "avalanche", "pawns:files=6,ranks=6", "gomoku"])
def test_exported_games_replay_to_the_reported_result(name, tmp_path):
    result = match(
        name, "plywise:depth=4,name=Four", "random", "--games", 8, "--export", tmp_path / "games"
    )
    games = exported(tmp_path / "games")
    assert [game["players"][0] for game in games] == ["Four", "random"] * 4
    assert [game["opening"] for game in games[::2]] == [game["opening"] for game in games[1::2]]
    wins, margins = 0, []
    for game in games:
        outcome = plywise.game(game["game"]).start().play(game["opening"] + game["moves"]).outcome()
        side = game["players"].index("Four")
        assert outcome.winner == game["winner"]
        wins += outcome.winner == side
        margins += [outcome.score[side] - outcome.score[1 - side]] if outcome.score else []
    assert result["wins"] == wins >= 6
    assert result["mean_margin"] == (sum(margins) / 8 if margins else None)
    assert (result["games"], result["openings"], result["forfeits"]) == (8, 4, [])


@pytest.mark.thorough
def test_a_classic_player_plays_a_best_move_of_its_depth_and_evaluation(tmp_path):
    player, file = "classic:depth=2,eval=difference", tmp_path / "games"
    match("mancala", player, "random", "--games", 2, "--export", file)
    engine = ClassicEngine(plywise.game("mancala"), depth=2, evaluation="difference")
    for game in exported(file):
        position = plywise.game("mancala").start().play(game["opening"])
        for move in game["moves"]:
            if game["players"][position.turn] == player:
                values = engine.choose(position, None, viewer=position.turn).values
                assert values[move] == max(values.values())
            position = position.play(move)


@pytest.mark.thorough
def test_a_level_keeps_its_own_limits_and_repeats_its_games(tmp_path):
    for name, limit in (("plain", []), ("limited", ["--nodes", 1])):
        match("mancala", "level=6", "level=2", "--games", 4, "--export", tmp_path / name, *limit)
    plain, limited = (
        [game["moves"] for game in exported(tmp_path / name)] for name in ("plain", "limited")
    )
    assert plain == limited


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "file"),
    [("pawns", "games.ply"), ("gomoku:size=9", "games.sgf"), ("mancala", "games-6x4.sav")],
)
def test_games_are_exported_as_records(name, file, tmp_path):
    arguments = name, "level=2", "classic:depth=1", "--games", 4, "--file", tmp_path / "match"
    match(*arguments, "--export", tmp_path / "lines")
    match(*arguments, "--export", tmp_path / file)
    records = plywise.read_games(tmp_path / file)
    for record, game in zip(records, exported(tmp_path / "lines"), strict=True):
        assert record.start == plywise.game(name).start()
        assert record.moves == game["opening"] + game["moves"]
        assert record.outcome.winner == game["winner"]
        assert file.endswith(".sav") or list(record.players) == game["players"]


@pytest.mark.thorough
def test_a_forfeit_is_exported_as_a_ruling(tmp_path):
    player, file = f"ugi:{faulty('crash', tmp_path)}", tmp_path / "games.ply"
    match("kalah", "random", player, "--games", 2, "--jobs", 1, "--export", file)
    outcomes = [record.outcome for record in plywise.read_games(file)]
    assert [(each.winner, each.reason) for each in outcomes] == [(0, "forfeit"), (1, "forfeit")]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "player"),
    [
        ("kalah", "ugi:startup=200,option.Hash=8," + command_text(*COMMAND, "ugi", "kalah")),
        ("gomoku:size=9,rule=renju", "gomocup:startup=200,memory=900M,cmd=" + command_text(PBRAIN)),
    ],
    ids=["ugi", "gomocup"],
)
def test_outside_programs_play_whole_games(name, player):
    result = match(name, player, "random", "--games", 4, "--depth", 4)
    assert (result["wins"], result["forfeits"]) == (4, [])


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("kind", "fault", "reason", "detail"),
    [
        ("gomocup", "crash", "crash", "exit code 3, saying 'out of cheese'"),
        ("gomocup:timeout=0.3", "hang", "timeout", "no answer in 0.3 s"),
        ("ugi:startup=1", "mute", "timeout", "no answer in 1 s"),
        ("gomocup", "chatter", "flood", "too much"),
        ("ugi", "endless-line", "flood", "too much"),
        ("gomocup", "banana", "nonsense", "'banana'"),
        ("ugi", "a1a2", "nonsense", "not one move"),
        ("gomocup", "15,0", "illegal move", "off the board"),
        ("ugi", "o15", "illegal move", "taken"),
        ("gomocup", "7,7", "illegal move", ""),
    ],
)
def test_a_faulty_program_forfeits_and_is_ended(kind, fault, reason, detail, tmp_path):
    (tmp_path / "book").write_text("g8 a1 i8 a3 h7 a5 h9 o15")
    player = f"{kind}{',' if ':' in kind else ':'}{faulty(fault, tmp_path)}"
    arguments = "--games", 2, "--depth", 1, "--openings", tmp_path / "book", "--jobs", 1
    result = match("gomoku:rule=renju", "random", player, *arguments)
    assert [(each["player"], each["reason"]) for each in result["forfeits"]] == [(1, reason)] * 2
    assert (result["games"], result["wins"], result["losses"], result["elo"]) == (2, 0, 0, None)
    assert all(detail in each["detail"] for each in result["forfeits"])
    if fault == "7,7":
        assert "two open threes" in result["forfeits"][1]["detail"]
    wait_until(lambda: not faulty_processes(tmp_path))


@pytest.mark.thorough
def test_killing_the_runner_leaves_no_program(tmp_path):
    with hanging_match(tmp_path, stderr=subprocess.DEVNULL) as runner:
        runner.kill()
    wait_until(lambda: not faulty_processes(tmp_path))


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal")
def test_a_terminated_match_reports_and_says_how_to_go_on(tmp_path):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with hanging_match(tmp_path, **pipes) as runner:
        runner.terminate()
        printed, complaints = runner.communicate()
    assert "Run the same command again" in printed and not complaints


@pytest.mark.thorough
def test_a_killed_match_resumes_to_the_same_games(tmp_path):
    arguments = "kalah", "nodes=3000", "random", "--games", "60", "--seed", "4"
    whole = match(*arguments, "--export", tmp_path / "whole")
    file, script = tmp_path / "match", tmp_path / "blocking.py"
    script.write_text(BLOCKING)
    command = [sys.executable, script, "match", *arguments, "--file", file, "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as runner:
        said = runner.stdout.readline()
        runner.kill()
    assert said.startswith(b"blocked")
    resumed = match(*arguments, "--file", file, "--export", tmp_path / "resumed")
    assert 0 < resumed["resumed"] < 60 == resumed["games"]
    assert (resumed["pairs"], resumed["mean_margin"]) == (whole["pairs"], whole["mean_margin"])
    moves = [[game["moves"] for game in exported(tmp_path / name)] for name in ("whole", "resumed")]
    assert moves[0] == moves[1]


@pytest.mark.thorough
def test_a_finished_match_is_played_anew_unless_its_file_is_named():
    arguments = "pawns", "random", "random", "--games"
    first, second = match(*arguments, 2), match(*arguments, 2)
    assert first["file"] != second["file"] and second["resumed"] == 0
    longer = match(*arguments, 6, "--file", first["file"])
    assert (longer["resumed"], longer["games"]) == (2, 6)


def test_a_match_file_of_format_1_opens_and_is_exported_in_format_1(tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "match")) as database:
        database.executescript((DATA / "match_format_1.sql").read_text())
    files = "--file", tmp_path / "match", "--export", tmp_path / "games"
    result = match("kalah:pits=3,stones=3", "depth=3", "random", "--games", 2, *files)
    assert (result["resumed"], result["games"], result["wins"]) == (2, 2, 2)
    released = DATA / "match_export_format_1.jsonl"
    assert exported(tmp_path / "games") == exported(released)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("players", "accepted"), [(("depth=5", "random"), "H1"), (("random", "depth=5"), "H0")]
)
def test_sprt_stops_once_decided(players, accepted):
    # With more workers, the others play on for as long as one is slow over an early game.
    result = match("mancala", *players, "--sprt", "0,100", "--jobs", 1)
    assert result["sprt"]["accepted"] == accepted and result["games"] < 100


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["kalah", "genius", "random"], "unknown kind"),
        (["kalah", "plywise:speed=3", "random"], "no setting 'speed'"),
        (["kalah", "plywise:depth=0", "random"], "depth cannot be 0"),
        (["kalah", "plywise:selective=maybe", "random"], "true or false"),
        (["kalah", "plywise:depth", "random"], "expected key=value"),
        (["kalah", "level=11", "random"], "level cannot be 11"),
        (["kalah", "level=3,selective=false", "random"], "a level takes neither"),
        (["kalah", "classic:time=1", "random"], "no setting 'time'"),
        (["kalah", "classic:eval=shapes", "random"], "'shapes'"),
        (["kalah", "random", "random", "--export", "games.sgf"], "only gomoku"),
        (["gomoku", "random", "random", "--export", "games.psq"], "holds one game"),
        (["kalah", "gomocup:x", "random"], "only gomoku"),
        (["kalah", "ugi:./no-such-engine", "random"], "no program './no-such-engine'"),
        (["kalah", "ugi:time=1", "random"], "command is missing"),
        (["kalah", "random", "random", "--games", "3"], "even"),
        (["kalah", "random", "random", "--jobs", "0"], "jobs cannot be 0"),
        (["kalah", "random", "random", "--sprt", "5,0"], "ELO0,ELO1"),
        (["kalah", "random", "random", "--export", "no/such/folder"], "cannot export"),
        (
            ["kalah", "random", "random", "--games", 2, "--openings", "notes", "--export", "notes"],
            "overwrite",
        ),
        (["kalah", "random", "random", "--file", "notes"], "not a database"),
        (["kalah", "random", "random", "--file", "other"], "holds a match with game"),
        (["kalah", "random", "random", "--openings", "notes"], "line 3: cannot play '1'"),
    ],
)
def test_bad_input(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    notes = "Some openings\n1 2\n1 1\n" + "# padding\n" * 50
    Path("notes").write_text(notes)
    if "other" in arguments:
        match("pawns", "random", "random", "--games", 2, "--file", "other")
    result = run("match", *arguments)
    [line] = result.stderr.splitlines()
    assert (result.returncode, Path("notes").read_text()) == (2, notes)
    assert cause in line


def test_files_of_openings():
    game = plywise.game("gomoku")
    text = "Openings of 2026\n\n0,0, 1,-1,-7,7\n0 0; 1 -1; -7 7 # the same\nH8I9a1\n"
    assert read_openings(game, text, 9) == [["h8", "i9", "a1"]] * 3
    for text, cause in [
        ("0,0, 1", "pairs"),
        ("0,8", "off the board"),
        ("h8\nsome text", "line 2"),
        ("0,0, 1.5,2", "'1.5' is neither"),
        ("NaN,0, 1,-1\n0,0", "line 1: 'NaN'"),
        ("h8 nine g7\nh8", "line 1: cannot play 'nine'"),
        ("", "no line"),
    ]:
        with pytest.raises(plywise.Error, match=cause):
            read_openings(game, text, 9)


def test_openings_as_spreadsheets_and_web_pages_write_them():
    assert read_openings(plywise.game("kalah"), 'Kalah 6x6\n"1","2"\n"",""\n', 9) == [["1", "2"]]
    pasted = "```\n0,0, 1,\N{MINUS SIGN}1\n```\n"
    assert read_openings(plywise.game("gomoku"), pasted, 9) == [["h8", "i9"]]


def test_generated_openings_are_seeded_and_nearer_even_than_chance():
    game = plywise.game("kalah:stones=2")
    openings = [make_opening(game, str(seed), ()) for seed in range(20)]
    assert (
        openings[3] == make_opening(game, "3", ()) != make_opening(game, "3", {tuple(openings[3])})
    )
    chance = [game.propose_opening(random.Random(seed), 3 + seed % 4) for seed in range(20)]
    made, unchosen = (
        sum(abs(plywise.solve(game.start().play(moves)).margin) for moves in each)
        for each in (openings, chance)
    )
    assert made < unchosen * 0.6


@pytest.mark.thorough
def test_a_gomocup_program_gets_cr_lf_and_may_answer_with_cr(tmp_path):
    (openings := tmp_path / "openings.txt").write_text("h8\n")
    player = f"gomocup:{faulty('strict', tmp_path)}"
    summary = match("gomoku", player, "random", "--games", 2, "--openings", openings)
    # It always answers 0,0, so its first move was heard and its second is on a taken point.
    assert [each["detail"] for each in summary["forfeits"]] == [
        "cannot play 'a15': that point is taken"
    ] * 2
