"""OpenSpiel has independent implementations of Mancala, Othello and Oware."""

import random
import re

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


@pytest.mark.parametrize("seed", range(30))
def test_random_games_of_othello_agree_move_by_move(seed):
    chooser, game = random.Random(seed), pyspiel.load_game("othello")
    theirs, ours = game.new_initial_state(), plywise.game("othello").start()
    while True:
        cells = "".join(re.findall(r"(?m)^\d (.*) \d$", str(theirs))).replace(" ", "").upper()
        assert str(ours).split()[0] == cells
        if theirs.is_terminal():
            break
        actions = {theirs.action_to_string(action): action for action in theirs.legal_actions()}
        assert (ours.turn, ours.moves()) == (theirs.current_player(), list(actions))
        move = chooser.choice(list(actions))
        theirs.apply_action(actions[move])
        ours = ours.play(move)
    assert ours.outcome().winner == {1: 0, -1: 1, 0: None}[theirs.returns()[0]]


@pytest.mark.thorough
@pytest.mark.parametrize(("pits", "stones"), [(6, 4), (3, 1), (2, 2), (4, 7)])
def test_random_games_of_oware_agree_move_by_move(pits, stones):
    options = {"num_houses_per_player": pits, "num_seeds_per_house": stones}
    reasons = set()
    for seed in range(40):
        chooser, theirs = (
            random.Random(seed),
            pyspiel.load_game("oware", options).new_initial_state(),
        )
        ours = plywise.game(f"oware:pits={pits},stones={stones}").start()
        while True:
            _, stores, cells = (list(map(int, part.split())) for part in observe(theirs))
            assert ours.view().rows == [[*cells[:pits], stores[0]], [*cells[pits:], stores[1]]]
            if theirs.is_terminal():
                break
            assert ours.turn == theirs.current_player()
            assert ours.moves() == [str(action + 1) for action in theirs.legal_actions()]
            action = chooser.choice(theirs.legal_actions())
            theirs.apply_action(action)
            ours = ours.play(action + 1)
        assert ours.outcome().winner == {1: 0, -1: 1, 0: None}[theirs.returns()[0]]
        reasons.add(ours.outcome().reason)
    assert pits > 3 or reasons == {"rules", "repetition"}


def observe(state):
    return state.observation_string(0).split("|")
