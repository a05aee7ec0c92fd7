"""Weak solves and checkpoints."""

import json
import shutil
import subprocess
import time

import pytest
from support import (
    COMMAND,
    DATA,
    perfect_move_value,
    perfect_value,
    random_game,
    run,
)

import plywise

START = plywise.game("kalah:pits=5,stones=4").start()


def result_of(value):
    return "win" if value > 0 else "loss" if value < 0 else "draw"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ["kalah:pits=3,stones=2", "relay:pits=2,stones=3", "pawns"])
def test_a_weak_solve_finds_each_result_and_a_move_that_keeps_it(name, seed):
    for position in random_game(name, seed)[0][:-1]:
        solution = plywise.solve(position, weak=True, every_move=True)
        results = {move: result_of(perfect_move_value(position, move)) for move in position.moves()}
        assert {move: value.result for move, value in solution.moves.items()} == results
        assert solution.status == "solved"
        assert solution.result == results[solution.best] == result_of(perfect_value(position))
        if solution.lower is not None:
            assert solution.lower <= perfect_value(position) <= solution.upper


def test_a_weak_solve_does_less_work():
    weak, full = (plywise.solve(START, weak=weak, threads=1, tables=False) for weak in (1, 0))
    assert (weak.result, weak.margin, full.margin) == ("win", None, 10)
    assert weak.nodes < full.nodes / 2


@pytest.mark.parametrize(
    "start", [START, plywise.game("pawns:files=5,ranks=6").start()], ids=["margin", "win"]
)
def test_a_stopped_solve_resumes_with_less_left_to_do(start, tmp_path):
    arguments = {"tables": False, "checkpoint": tmp_path / "solve"}
    whole, engine = plywise.solve(start, threads=1, tables=False), plywise.Engine(threads=1)
    stopped = engine.solve(
        start, progress=lambda state: state.nodes > whole.nodes / 3 and engine.stop(), **arguments
    )
    resumed = plywise.solve(start, threads=1, **arguments)
    assert resumed.nodes < whole.nodes - stopped.nodes / 2
    assert (resumed.margin, resumed.plies) == (whole.margin, whole.plies)
    assert start.play(resumed.pv).outcome()


@pytest.mark.thorough
def test_a_killed_solve_resumes(tmp_path):
    path = tmp_path / "solve"
    arguments = ["solve", "kalah:stones=4", "--checkpoint", str(path), "--json"]
    with subprocess.Popen([*COMMAND, *arguments, "--no-tables"]) as solver:
        while solver.poll() is None and not (path.exists() and path.stat().st_size > 1000):
            time.sleep(0.02)
        solver.kill()
    resumed = run(*arguments)
    assert (json.loads(resumed.stdout)["margin"], "Resuming" in resumed.stderr) == (8, True)


def test_format_1_still_resumes(tmp_path):
    start, path = plywise.game("kalah:pits=3,stones=3").start(), tmp_path / "solve"
    shutil.copy(DATA / "checkpoint_format_1.bin", path)
    fresh, resumed = (
        plywise.solve(start, threads=1, tables=False, checkpoint=each) for each in (None, path)
    )
    assert resumed.margin == 2
    assert resumed.nodes < fresh.nodes / 2


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: content[:-20], "damaged or cut short"),
        (lambda content: content.replace(b'"nodes": ', b'"nodes":1'), "damaged"),
        (lambda content: b"my notes", "is no checkpoint"),
        (lambda content: content, "is for kalah:pits=3,stones=2"),
    ],
)
def test_a_file_that_is_not_this_solves_is_refused_and_left_alone(spoil, cause, tmp_path):
    path = tmp_path / "solve"
    plywise.solve(plywise.game("kalah:pits=3,stones=2").start(), checkpoint=path)
    path.write_bytes(content := spoil(path.read_bytes()))
    with pytest.raises(plywise.CheckpointError, match=cause):
        plywise.solve(START, checkpoint=path)
    assert path.read_bytes() == content


@pytest.mark.parametrize("name", ["", ".", "missing/solve"])
def test_a_checkpoint_that_cannot_be_written_is_refused_at_once(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(plywise.CheckpointError):
        plywise.solve(plywise.game("kalah").start(), checkpoint=name)
