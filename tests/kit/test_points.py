"""Games that are played for points, against plain minimax."""

import functools

import pytest
from mazes import entrance, maze

import plywise
from plywise.classic.engine import ClassicEngine

KNOWLEDGE = """
def priority(state, move):
    return -move

def lower_bound(state):
    return state.scores[state.turn] - state.scores[1 - state.turn] - 4 * state.floor

def upper_bound(state):
    return state.scores[state.turn] - state.scores[1 - state.turn] + 4 * state.floor
"""


def lead(position):
    scores = position.board().frames[0].state.scores
    return scores[position.turn] - scores[1 - position.turn]


@functools.cache
def move_values(position, depth=99):
    values = {}
    for move in position.moves():
        after = position.play(move)
        below = move_values(after, depth - 1).values() if depth > 1 else []
        values[move] = max(below, default=lead(after)) * (1 if after.turn == position.turn else -1)
    return values


@pytest.mark.thorough
@pytest.mark.parametrize("more", ["", KNOWLEDGE], ids=["plain", "with bounds"])
def test_margins_equal_minimax(more, monkeypatch, caplog):
    monkeypatch.setattr("plywise.search.team._SOLO_NODES", 0)
    game, engine = maze(more, points="tally"), plywise.Engine(threads=2, memory="16M")
    for seed in range(12):
        position = entrance(game, seed, loops=0, floors=7)
        values, solution = move_values(position), engine.solve(position, every_move=True)
        assert {move: value.margin for move, value in solution.moves.items()} == values
        assert (solution.margin, solution.plies) == (max(values.values()), None)
        end = position.play(solution.pv)
        assert end.outcome()
        assert lead(end) * (1 if end.turn == position.turn else -1) == solution.margin
    assert "cannot be compiled" not in caplog.text


@pytest.mark.thorough
def test_questions_that_stride_reach_the_same_margin(monkeypatch):
    monkeypatch.setattr("plywise.search.margin_proof._PATIENT_ANSWERS", -4)
    monkeypatch.setattr("plywise.search.margin_proof.MarginProof._improve_guess", lambda *_: None)
    for seed in range(12):
        position = entrance(maze(points="tally"), seed, loops=0, floors=7)
        assert plywise.solve(position).margin == max(move_values(position).values())


def test_the_estimate_is_the_present_lead():
    for seed in range(8):
        position = entrance(maze(points="tally"), seed, loops=0, floors=7)
        found = plywise.analyse(position, depth=3, lines=3, selective=False, threads=1)
        assert {line.move: line.score.value for line in found.lines} == move_values(position, 3)


def test_the_classic_engine_plays_for_the_margin(monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    position = entrance(maze(points="tally"), 3, loops=0, floors=6)
    assert ClassicEngine(position.game, depth=9).search(position).values == move_values(position)


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        ("1, 0", "result disagrees with points"),
        ("0.5, 0.5", "two whole numbers"),
        ("0, 20_001", "differ by more than 20,000"),
    ],
)
def test_false_points_are_a_fault(points, cause):
    game = maze(f"def wrong(state):\n    return {points}\n", points="wrong")
    with pytest.raises(plywise.Error, match=cause):
        entrance(game, 0, floors=0)


def test_only_users_games_may_repeat_undeclared():
    assert (maze().rules.repeats, maze().rules.by_margin) == (True, False)
    assert not any(plywise.game(name).rules.repeats for name in ("kalah", "pawns", "gomoku"))
