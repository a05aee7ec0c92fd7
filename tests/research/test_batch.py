"""A batch of games, against the same games played one by one on `Position`."""

from pathlib import Path

import numpy as np
import pytest
from support import EXAMPLES, TIC_TAC_TOE, scene_game

import plywise


def follow(game, steps, size=4, max_plies=1000):
    """Returns how the games ended."""
    batch, chooser = plywise.Batch(game, size, max_plies=max_plies), np.random.default_rng(1)
    start = batch.game.start()
    positions, plies, endings = [start] * size, [0] * size, set()
    for _ in range(steps):
        actions = [chooser.choice(np.flatnonzero(mask)) for mask in batch.masks()]
        rewards, terminated, truncated = batch.step(actions)
        for index, before in enumerate(positions):
            after, plies[index] = before.play(before.move_of(actions[index])), plies[index] + 1
            outcome = after.outcome()
            winner = outcome.winner if outcome else None
            assert rewards[index] == {None: 0, before.turn: 1}.get(winner, -1)
            assert terminated[index] == bool(outcome)
            assert truncated[index] == (not outcome and plies[index] == max_plies)
            if outcome or truncated[index]:
                endings.add(outcome.reason if outcome else "truncated")
                after, plies[index] = start, 0
            positions[index] = after
        assert batch.positions() == positions
        assert batch.turns().tolist() == [each.turn for each in positions]
        assert np.array_equal(batch.arrays(), [each.array() for each in positions])
        assert np.array_equal(batch.masks(), [each.mask() for each in positions])
    return endings


def variant(folder, path, old, new):
    source = Path(path).read_text()
    assert old in source
    (folder / "variant.py").write_text(source.replace(old, new))
    return folder / "variant.py"


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "steps", "ending"),
    [
        ("mancala", 100, "empty row"),
        ("avalanche:pits=3", 40, "empty row"),
        ("gomoku:size=6,rule=renju", 80, "five"),
        ("oware:pits=3,stones=2", 200, "repetition"),
        (scene_game("jumpers"), 60, "rules"),
    ],
)
def test_compiled_games_agree_with_positions(name, steps, ending):
    assert ending in follow(name, steps)


@pytest.mark.parametrize("name", ["othello:size=4", "pawns", TIC_TAC_TOE, scene_game("jumps")])
def test_interpreted_games_agree_with_positions(name, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    assert follow(name, 30, size=2)


def test_long_games_are_drawn_by_repetition_or_cut_off(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    morris = EXAMPLES / "three_mens_morris.py"
    game = variant(tmp_path, morris, "scene=SCENE,", "scene=SCENE, repetition=2,")
    assert follow(game, 150, max_plies=20) == {"rules", "repetition", "truncated"}


def test_cells_that_do_not_compile_are_read_by_the_interpreter(tmp_path, caplog):
    cells = "lambda state: [[int(str(each)) for each in row] for row in state.cells]"
    game = variant(tmp_path, scene_game("seeds"), '"cells")', f"{cells}, place=lambda a, b: None)")
    game.write_text(game.read_text().replace("notation=SCENE, ", ""))
    assert follow(game, 20)
    assert "arrays are made by the interpreter" in caplog.text


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([0, 2], "game 1 of the batch: cannot play action 2"),
        ([-1, 0], "game 0 of the batch: an action cannot be -1"),
        ([0, 6], "from 0 to 5"),
        (np.array([0, 2**64 - 1], np.uint64), "from 0 to 5"),
        ([0, 2**70], "use 2 whole numbers"),
        ([0], "use 2 whole numbers"),
        ([[0], [1, 2]], "use 2 whole numbers"),
        ([0.0, 1.0], "float64"),
        ([True, False], "bool"),
        (None, "cannot be None"),
    ],
)
def test_bad_actions_move_no_game(actions, message):
    batch = plywise.Batch("mancala", 2)
    batch.step([2, 2])
    before = batch.positions()
    batch.masks()[:] = True  # only a copy
    with pytest.raises(plywise.MoveError, match=message):
        batch.step(actions)
    assert batch.positions() == before


def test_a_fault_in_the_game_restarts_the_batch(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    game = variant(tmp_path, scene_game("heap"), "-= move", "-= move + 0 // (3 - move)")
    game.write_text(game.read_text() + "kit.game(actions=range(4))\n")
    batch = plywise.Batch(game, 2)
    with pytest.raises(plywise.GameError, match="ZeroDivisionError"):
        batch.step([1, 3])
    assert batch.arrays().tolist() == [[61], [61]]


def test_a_move_with_no_action_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    game = variant(tmp_path, scene_game("heap"), "def start", "kit.game(actions=[1, 2])\ndef start")
    with pytest.raises(plywise.GameError, match="the move 3 has no action"):
        plywise.Batch(game, 2)


@pytest.mark.parametrize("arguments", [{"size": 0}, {"size": 1.5}, {"size": 1, "max_plies": 0}])
def test_bad_sizes_are_refused(arguments):
    with pytest.raises(plywise.LimitError):
        plywise.Batch("mancala", **arguments)
