"""The commands, run as users run them."""

import json
import signal
import subprocess
import sys

import pytest
from support import COMMAND, INTERRUPTING, run

import plywise

FINISHED = "0,0,0,0,0,0/40/1,0,0,0,0,0/31 s"


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["analyse", "chess"], "unknown game"),
        (["analyse", "Renju"], "use gomoku:rule=renju"),
        (["analyse"], "GAME"),
        (["ponder"], "ponder"),
        (["solve", "kalah", "--fast"], "--fast"),
        (["analyse", "kalah", "--depth", "deep"], "'deep'"),
        (["analyse", "kalah", "--time", "0"], "time cannot be"),
        (["solve", "kalah", "--memory", "12"], "memory cannot be"),
        (["solve", "kalah", "--position", "1/2\n3"], "expected south pits"),
        (["play", "kalah", "--moves", "1 1"], "pit 1 is empty"),
        (["play", "kalah", "--side", "white"], "south"),
        (["play", "kalah", "--depth", "0"], "depth cannot be"),
        (["analyse", "kalah", "--position", FINISHED, "--moves", "1"], "the game is over"),
        (["judge", "no such file"], "no such file"),
        (["judge", "."], "'.'"),
        (["judge"], "line 1"),
        (["bench", "--threads", "0"], "threads cannot be"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(arguments, cause):
    result = run(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert cause in line


def test_json_has_the_attribute_names():
    result = run("analyze", "mancala", "--depth", 6, "--lines", 2, "--threads", 1, "--json")
    printed = json.loads(result.stdout)
    analysis = plywise.analyse(plywise.game("mancala").start(), depth=6, lines=2, threads=1)
    assert result.stderr == ""
    assert printed.keys() == {"best", "depth", "nodes", "seconds", "lines", "outcome"}
    assert printed["nodes"] == analysis.nodes
    line = analysis.lines[1]
    score = {"value": line.score.value, "result": None, "plies": None, "proven": False}
    score["from_book"] = False
    assert printed["lines"][1] == {
        "move": line.move,
        "turn": line.turn,
        "pv": line.pv,
        "score": score,
    }

    printed = json.loads(run("solve", "pawns:files=3,ranks=3", "--all", "--json").stdout)
    assert (printed["status"], printed["result"], printed["plies"]) == ("solved", "loss", 6)
    assert printed["moves"]["b1b2"]["plies"] == 6


@pytest.mark.thorough
@pytest.mark.parametrize("command", ["analyse", "solve", "play"])
def test_a_finished_position_gets_its_result(command):
    result = run(command, "kalah", "--position", FINISHED)
    assert result.returncode == 0
    assert "south wins 40:32" in result.stdout


def test_analyse_shows_the_whole_turn():
    turn = plywise.analyse(plywise.game("avalanche").start(), depth=2, threads=1).lines[0].turn
    assert len(turn) > 3
    assert f"Best turn: {' '.join(turn)} (" in run("analyse", "avalanche", "--depth", 2).stdout


@pytest.mark.thorough
@pytest.mark.parametrize(
    "content",
    [
        b"2\n\n.ppp\n....\n.PPP\n....\n\n...p\n...p\npP.P\n...P\n",
        b"\xef\xbb\xbf2\r\n\r\n.ppp\r\n....\r\n.PPP\r\n....\r\n\r\n"
        b"\r\n...p \r\n...p\r\npP.P\r\n...P",
        b"Caf\xe9 puzzles\n\n2 .ppp .... .PPP ....\t...p,...p;pP.P ...P",
    ],
)
def test_judge_reads_files_as_people_save_them(content, tmp_path):
    (tmp_path / "cases.txt").write_bytes(content)
    expected = ["white (7)", "black (2)"]
    assert run("judge", tmp_path / "cases.txt").stdout.splitlines() == expected
    piped = subprocess.run([*COMMAND, "judge"], input=content, capture_output=True)
    assert piped.stdout.decode().splitlines() == expected


# Signals itself from the first progress report, so that the test needs no timing.
@pytest.mark.thorough
@pytest.mark.parametrize(
    "arguments", [["analyse"], ["solve"], ["play", "--side", "none"]], ids=lambda each: each[0]
)
def test_ctrl_c_prints_the_best_move_so_far(arguments):
    command = [sys.executable, "-c", INTERRUPTING, *arguments, "gomoku", "--time", "1000000"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert (result.returncode, result.stderr) == (128 + signal.SIGINT, "")
    assert "Best move" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], "llvmlite"),
        (["analyse", "kalah:pits=9,capture=never", "--depth", "2"], "numba"),
    ],
)
def test_start_up_loads_no_more_than_it_needs(arguments, unwanted):
    plywise.perft(plywise.game("relay").start(), 1)  # warms the cache for the whole family
    result = run(*arguments, PYTHONPROFILEIMPORTTIME="1")
    assert result.returncode == 0
    assert "typer" in result.stderr and unwanted not in result.stderr
