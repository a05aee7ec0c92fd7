"""`plywise train`, on a game whose best moves are known."""

import json
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest
from support import COMMAND, DATA, run

import plywise
from plywise.cli.main import main
from plywise.core.network_choice import default_path
from plywise.training.jobs import sample_type
from plywise.training.progress import Result
from plywise.training.trainer import Trainer
from plywise.training.window import Window

HEAP = DATA / "games" / "heap.py"
pytestmark = [pytest.mark.thorough, pytest.mark.usefixtures("own_data")]


@pytest.fixture
def train(monkeypatch, capsys):
    """In this process, by the processor's time, so that a busy machine learns no less."""
    for module in ("crew", "jobs", "trainer"):
        monkeypatch.setattr(f"plywise.training.{module}.monotonic", time.process_time)

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["plywise", "train", *map(str, arguments)])
        return main(), *capsys.readouterr()

    return call


def right_moves(game, **arguments):
    """Of the 30 won heaps from 21 to 60, looking one ply ahead."""
    heaps = [stones for stones in range(21, 61) if stones % 4]
    positions = {stones: game.position(f"{stones} first") for stones in heaps}
    return sum(
        plywise.analyse(position, depth=1, **arguments).best == str(stones % 4)
        for stones, position in positions.items()
    )


def test_it_learns_a_game_and_becomes_its_default(train):
    game = plywise.game(HEAP)
    untrained = right_moves(game)
    code, printed, _ = train(HEAP, "--time", 8)
    assert code == 0 and "Elo, summed" in printed and str(default_path(game)) in printed
    for _ in range(3):  # how soon it learns every heap depends on its games
        if right_moves(game) < 29:
            train(HEAP, "--time", 8)
    assert untrained <= 20 and right_moves(game) >= 29
    assert right_moves(game, network=False) == untrained


def test_a_tie_goes_to_the_newer_network_but_does_not_displace_the_start(train, monkeypatch):
    def kept_after(*pair_scores):
        result = Result.of(np.array(pair_scores * 50))
        monkeypatch.setattr(Trainer, "_match", lambda *_: result)
        return json.loads(train(HEAP, "--time", 1e-3, "--json")[1])["rounds"][-1]["kept"]

    assert not kept_after(0.5)
    assert kept_after(1.0)
    assert kept_after(0.5)
    assert not kept_after(0.5, 0.25)


def test_the_same_command_trains_on_and_no_other_replaces_a_file(train, tmp_path):
    file = tmp_path / "heap.network"
    command = HEAP, "--time", 0.5, "--json", "--out", file
    first, second = (json.loads(train(*command)[1])["rounds"] for _ in range(2))
    assert second[: len(first)] == first and second[-1]["positions"] > first[-1]["positions"]
    assert not default_path(plywise.game(HEAP)).exists()

    file.write_text("my notes")
    code, _, error = train(*command)
    assert (code, file.read_text()) == (2, "my notes") and "--force" in error
    assert json.loads(train(*command, "--force")[1])["rounds"][0] != first[0]
    assert (tmp_path / "heap.network.bak").read_text() == "my notes"
    assert plywise.analyse(plywise.game(HEAP).start(), depth=1, network=file).best


def test_a_killed_run_resumes_and_a_second_one_is_refused(train, tmp_path):
    command = [str(HEAP), "--out", str(file := tmp_path / "heap.network"), "--json"]
    with subprocess.Popen([*COMMAND, "train", *command, "--time", "1e6"]) as process:
        try:
            while not file.exists():
                assert process.poll() is None
                time.sleep(0.05)
            assert "another 'plywise train'" in train(*command)[2]
        finally:
            process.kill()
    resumed = json.loads(train(*command, "--time", 1e-3)[1])
    assert len(resumed["rounds"]) >= 2 and resumed["improved"]


def test_a_changed_game_starts_afresh(train, tmp_path):
    file = shutil.copy(HEAP, tmp_path)
    command = file, "--time", 1e-3, "--json", "--out", tmp_path / "heap.network"
    train(*command)
    (tmp_path / "heap.py").write_text(HEAP.read_text() + "# changed\n")
    assert len(json.loads(train(*command)[1])["rounds"]) == 1
    assert plywise.analyse(plywise.game(file).start(), depth=1, network=command[-1]).best


@pytest.mark.parametrize("name", ["avalanche:pits=4,stones=3", "gomoku:size=7"])
def test_the_built_in_families_learn_from_nothing(train, name, tmp_path):
    command = name, "--network", "none", "--time", 12 if "gomoku" in name else 4, "--json"
    summary = json.loads(train(*command, "--out", tmp_path / "new.network")[1])
    first, *_, last = summary["rounds"]
    assert last["value_error"] + last["policy_loss"] < 0.9 * (
        first["value_error"] + first["policy_loss"]
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--time", "0"], "time cannot be"),
        (["--memory", "64M"], "training this game needs"),
        (["--out", "no such folder/x"], "folder does not exist"),
        (["--out", "."], "it is a folder"),
        (["--network", "missing"], "no such file"),
    ],
)
def test_bad_input_gets_one_line(train, arguments, cause):
    code, printed, error = train(HEAP, *arguments)
    [line] = error.splitlines()
    assert (code, printed) == (2, "") and cause in line


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (
            "def result(state):\n    return {0: 1 - state.turn}.get(state.stones)",
            "cannot be compiled",
        ),
        ("kit.game(features=lambda state: [0] * state.stones)", "same count"),
    ],
)
def test_a_game_that_cannot_be_trained_says_why(train, tmp_path, more, cause):
    (file := tmp_path / "faulty.py").write_text(f"{HEAP.read_text()}{more}\n")
    assert cause in train(file)[2]


def test_check_tries_a_games_features(tmp_path):
    features = "kit.game(features=lambda state: [0] * state.stones)\n"
    (file := tmp_path / "faulty.py").write_text(HEAP.read_text() + features)
    assert "features: wrong answer: it gave" in run("check", file, "--games", 2).stdout


def test_a_missing_extra_gets_its_remedy(train, monkeypatch):
    monkeypatch.setitem(sys.modules, "optax", None)
    assert train(HEAP)[::2] == (
        2,
        "plywise: training needs JAX; install Plywise with the extra [train]\n",
    )


def test_the_window_keeps_the_latest_samples_within_its_memory():
    samples = np.zeros(1000, kind := sample_type(3))
    samples["side"], samples["label"] = np.arange(1000) % 2, np.arange(1000)
    window = Window(kind, 200 * kind.itemsize, 0)
    for part in np.split(samples, [30, 700, 750]):
        window.add(part)
    for latest, first in ((10**6, 800), (20, 980)):
        drawn = window.draw(5000, latest)
        assert [set(each["label"]) for each in drawn] == [
            set(range(first + side, 1000, 2)) for side in (0, 1)
        ]
