"""`plywise play`, line by line, and the games that it saves."""

import json
import os
import re
import subprocess
import sys

import pytest
from support import COMMAND, INTERRUPTING, run

import plywise


@pytest.fixture(autouse=True)
def own_library(tmp_path, monkeypatch):
    monkeypatch.setenv("PLYWISE_DATA", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)


def moves_played(result):
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.splitlines()[-1].removeprefix("Moves: ").split()


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["kalah", "avalanche", "pawns", "gomoku:size=7,rule=renju"])
def test_engine_against_engine_plays_to_the_end(name):
    arguments = "play", name, "--side", "none", "--nodes", 500, "--seed", 1, "--threads", 1
    result = run(*arguments)
    assert plywise.game(name).start().play(moves_played(result)).outcome()
    assert "The game is over" in result.stdout
    assert moves_played(run(*arguments)) == moves_played(result)


def test_two_people_with_mistakes_and_a_take_back():
    typed = "b1b3\n\nnonsense\nundo\nb1b2\nUNDO\nhint\nmoves\na1a2\nb3b2\nc1c2\nb2b1\n"
    result = run("play", "pawns:files=3,ranks=3", "--side", "both", stdin=typed)
    assert moves_played(result) == ["a1a2", "b3b2", "c1c2"]
    for text in ("one square ahead", "nothing to take back", "Hint: ", "a1a2 b1b2 c1c2"):
        assert text in result.stdout


def test_a_person_types_a_whole_turn_but_not_the_engines():
    result = run("play", "kalah", "--depth", 2, stdin="1 2 3\n[1,2].\n")
    assert "your turn ends before '3'" in result.stdout
    assert moves_played(result)[:2] == ["1", "2"]
    assert "North plays" in result.stdout


def test_playing_second_and_end_of_input():
    result = run("play", "gomoku", "--side", "white", "--depth", 1)
    assert moves_played(result) == ["h8"]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "flags", "finishes"),
    [
        ("relay", [], False),
        ("relay", ["--play-on"], True),
        ("kalah", [], True),
        ("kalah", ["--stop-when-decided"], False),
    ],
)
def test_a_decided_game(name, flags, finishes):
    position = "3,3,3,3,3,3/37/3,3,3,3,3,2/0 n"
    result = run("play", name, "--side", "none", "--depth", 2, "--position", position, *flags)
    assert result.stdout.count("The game is decided: south") == 1
    assert ("The game is over" in result.stdout) == finishes


def saved(number=1):
    assert run("games", "export", number, "saved.ply", "--force").returncode == 0
    return plywise.read_games("saved.ply")[0]


@pytest.mark.thorough
def test_play_varies_unless_it_is_seeded():
    arguments = "play", "kalah", "--side", "none", "--level", 7
    assert len({tuple(moves_played(run(*arguments))) for _ in range(4)}) > 1
    assert len({tuple(moves_played(run(*arguments, "--seed", 5))) for _ in range(2)}) == 1


def test_it_tells_what_happened_and_plays_a_forced_move():
    position = "1,0,0,0,0,1/20/0,0,0,3,7,0/16 s"
    result = run("play", "kalah", "--side", "both", "--position", position, stdin="6\n")
    assert "South plays 6: sows 1, moves again" in result.stdout
    assert "South must play 1: sows 1, captures 8, and north sweeps up the last 3" in result.stdout
    assert "south wins 29:19" in result.stdout


@pytest.mark.thorough
def test_taking_back_keeps_a_variation_and_redo_restores_the_line():
    result = run("play", "kalah", "--side", "both", stdin="1 2\n3\nt\nt\nr\nr\nr\nt\n4\n")
    assert "nothing to play again" in result.stdout
    assert (saved().moves, saved().variations) == (["1", "2", "4"], [["1", "2", "3"]])


@pytest.mark.thorough
def test_the_engine_makes_a_move_changes_sides_and_takes_over():
    result = run("play", "mancala", "--depth", 2, stdin="+\nh\ns\nlevel 11\nlevel 2\na\n")
    assert "depth 3." in result.stdout and "You now play north" in result.stdout
    assert "level cannot be 11" in result.stdout
    assert saved().outcome and saved().players == ("Plywise level 2",) * 2


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("switches", "values"),
    [
        ([], [20, 7, 7, 7, 9, 7]),
        (["-computer"], [-20, -7, -7, -7, -9, -7]),
    ],
)
def test_classic_values_are_from_the_humans_side(switches, values):
    result = run(
        "play", "kalah", "-depth", 7, "-r", "-no-rand", *switches, stdin="h\n" * (not switches)
    )
    rows = re.findall(r"^([1-6]) +(-?\d+) +[\d,]+$", result.stdout, re.MULTILINE)
    assert [int(value) for _, value in rows[:6]] == values
    assert moves_played(result)[0] == "1" and "Random choices: 0" in result.stdout


@pytest.mark.thorough
@pytest.mark.parametrize(("flags", "evaluation"), [(["-e"], "difference"), (["-e", "-e"], "store")])
def test_classic_switches_choose_the_evaluation(flags, evaluation):
    switched = run("play", "kalah", "-auto", "-depth", 3, "-no-rand", "-d", *flags)
    named = run("play", "kalah", "--side", "none", "--depth", 3, "-no-rand", "--eval", evaluation)
    assert moves_played(switched) == moves_played(named)
    assert len(switched.stdout) > 2 * len(named.stdout)


@pytest.mark.thorough
def test_the_menu_takes_a_number_or_a_name():
    result = run("play", "--side", "both", stdin="chess\n7\nh8\n")
    assert "unknown game 'chess'" in result.stdout and moves_played(result) == ["h8"]
    assert run("play").returncode == 0


@pytest.mark.thorough
def test_a_killed_game_keeps_every_move_shown_and_resumes():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "play", "gomoku", "--level", "2"], **pipes) as game:
        game.stdin.write("h8\n")
        game.stdin.flush()
        reply = next(line for line in game.stdout if "White plays" in line).split()[2]
        game.kill()
    [entry] = json.loads(run("games", "list", "--json").stdout)["games"]
    assert (entry["plies"], entry["players"]) == (2, ["Human", "Plywise level 2"])
    assert moves_played(run("play", "--resume", "last", stdin="a1\n"))[:3] == ["h8", reply, "a1"]
    assert len(saved().moves) == 4


def test_the_help_and_the_list_of_games_fit_80_columns():
    played = run("play", "mancala", "--level", 3, stdin="3 6\n")
    listed = run("games")
    assert max(map(len, (played.stdout + listed.stdout).splitlines())) <= 80
    assert " mancala  Human v Plywise level 3 " in listed.stdout


def test_a_command_without_its_argument_says_what_it_takes():
    result = run("play", "kalah", stdin="level\nsave\n")
    assert "'level 3'" in result.stdout and "'save game.ply'" in result.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminal")
def test_at_a_keyboard_ctrl_c_makes_the_engine_move_now():
    command = [sys.executable, "-c", INTERRUPTING, "play", "gomoku", "--time", "1000000"]
    keyboard, terminal = os.openpty()
    with os.fdopen(keyboard, "wb", buffering=0) as keys, os.fdopen(terminal) as stdin:
        keys.write(b"h8\nquit\n")
        result = subprocess.run(command, stdin=stdin, capture_output=True, text=True, timeout=300)
    assert len(moves_played(result)) == 2


def test_play_goes_on_when_it_cannot_be_saved(tmp_path):
    (tmp_path / "data").write_text("a file in the folder's place")
    result = run("play", "kalah", "--side", "both", stdin="2\n2\nsave a.sav\nsave a.sav\n")
    assert result.stdout.count("not being saved") == 1 and "exists already" in result.stdout
    assert plywise.read_games("a.sav")[0].moves == moves_played(result) == ["2", "2"]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "kalah", "--level", "0"], "level cannot be 0"),
        (["play", "kalah", "-depth", "x"], "depth cannot be 'x'"),
        (["play", "kalah", "-auto", "-manual"], "disagree"),
        (["play", "kalah", "-e", "-e", "-e"], "twice"),
        (["play", "kalah", "-r", "--level", "3"], "no --level"),
        (["play", "--resume", "99"], "no saved game '99'"),
        (["play", "kalah", "--resume", "1"], "takes no game"),
        (["games", "export", "last", "a.ply"], "no saved game"),
        (["games", "import", "missing.sgf"], "No such file"),
        (["review", "."], "'.'"),
    ],
)
def test_bad_input(arguments, cause):
    result = run(*arguments)
    [line] = result.stderr.splitlines()
    assert result.returncode == 2 and cause in line
