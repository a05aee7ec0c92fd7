"""OpenSpiel's `mancala` is an independent implementation of `kalah:stones=4`."""

import random

import pytest

import plywise

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel is not built for every system")


@pytest.mark.parametrize("seed", range(200))
def test_random_games_agree_move_by_move(seed):
    chooser = random.Random(seed)
    theirs, ours = pyspiel.load_game("mancala").new_initial_state(), plywise.game("mancala").start()
    while True:
        cells = [int(cell) for cell in theirs.observation_tensor(0)[:14]]
        south, north = cells[1:8], [*cells[8:], cells[0]]
        if theirs.is_terminal():
            break
        rows = (f"{','.join(map(str, row[:6]))}/{row[6]}" for row in (south, north))
        assert str(ours) == f"{'/'.join(rows)} {'sn'[theirs.current_player()]}"
        assert ours.moves() == sorted(str(action % 7) for action in theirs.legal_actions())
        action = chooser.choice(theirs.legal_actions())
        theirs.apply_action(action)
        ours = ours.play(action % 7)
    assert ours.outcome().score == (sum(south), sum(north))
    assert ours.outcome().winner == {1: 0, -1: 1, 0: None}[theirs.returns()[0]]
