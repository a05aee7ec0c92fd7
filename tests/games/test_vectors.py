"""Every line of the stored expected values."""

import itertools

import pytest
from support import VECTORS, run, vectors

import plywise
from plywise.games.sowing.endgames import upkeep
from plywise.games.sowing.endgames.index import most_stones


@pytest.mark.parametrize("case", vectors("sowing_games"))
def test_sowing_games_end_on_their_score(case):
    *moves, last = case["moves"].split()
    position = plywise.game(case["game"]).start().play(moves)
    assert position.outcome() is None
    assert position.play(last).outcome().score == tuple(case["score"])


@pytest.mark.parametrize("case", vectors("sowing_perft"))
def test_sowing_perft(case):
    start = plywise.game(case["game"]).start()
    assert [plywise.perft(start, length) for length in range(9)] == [1, *case["counts"]]


def solve_with_or_without_a_table(position, tables, **arguments):
    """Without one of a few megabytes at hand, a short solve would never read a table."""
    if tables:
        stones = min(most_stones(position.game.pits, 5_000_000), 40)
        upkeep.build(position.game, stones, 2, None, lambda *_: None)
    solution = plywise.solve(position, tables=tables, **arguments)
    assert bool(solution.table_stones) == tables
    return solution


@pytest.mark.thorough
@pytest.mark.parametrize("tables", [False, True])
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("case", vectors("sowing_endings"))
def test_sowing_endings(case, threads, tables):
    position = plywise.game(case["game"]).position(case["position"])
    solution = solve_with_or_without_a_table(position, tables, every_move=True, threads=threads)
    assert {move: value.margin for move, value in solution.moves.items()} == case["margins"]
    assert solution.margin == case["margins"][solution.best] == max(case["margins"].values())


@pytest.mark.parametrize("case", vectors("pawn_positions"))
def test_pawn_positions(case):
    position = plywise.game(case["game"]).position(case["position"])
    solution = plywise.solve(position, every_move=True)
    assert {move: (value.result, value.plies) for move, value in solution.moves.items()} == {
        move: ("win" if plies % 2 else "loss", plies) for move, plies in case["plies"].items()
    }
    wins = [plies for plies in case["plies"].values() if plies % 2]
    expected = min(wins) if wins else max(case["plies"].values())
    assert solution.plies == case["plies"][solution.best] == len(solution.pv) == expected

    line = plywise.analyse(position, depth=100).lines[0]
    assert (line.score.plies, case["plies"][line.move], line.score.proven) == (
        expected,
        expected,
        True,
    )


def test_pawn_judge():
    assert (
        run("judge", VECTORS / "pawn_judge.in").stdout == (VECTORS / "pawn_judge.out").read_text()
    )


@pytest.mark.thorough
@pytest.mark.parametrize("case", vectors("renju_forbidden"))
def test_renju_forbidden_points(case):
    free = set(plywise.game("gomoku").position(case["position"]).moves())
    position = plywise.game("gomoku:rule=renju").position(case["position"])
    legal = set(position.moves())
    assert free - legal == set(case["forbidden"])
    assert set(case["false_33"]) <= legal
    assert plywise.perft(position, 1) == len(legal)


def _start_cases():
    """The largest take minutes without a table, so only `pytest -m slow` tries every way."""
    for case, tables, threads in itertools.product(vectors("kalah_starts"), [False, True], [1, 2]):
        game = plywise.game(case["game"])
        is_quick = game.pits * game.stones <= 18 or (tables and threads == 2)
        if is_quick and (game.pits, game.stones) == (6, 4):  # its six moves take most of a minute
            yield {"game": case["game"], "margin": case["margin"]}, tables, threads
            is_quick = False
        yield pytest.param(case, tables, threads, marks=() if is_quick else pytest.mark.slow)


@pytest.mark.thorough
@pytest.mark.parametrize(("case", "tables", "threads"), list(_start_cases()))
def test_kalah_starts(case, tables, threads):
    start, every_move = plywise.game(case["game"]).start(), "margins" in case
    solution = solve_with_or_without_a_table(start, tables, every_move=every_move, threads=threads)
    assert (solution.status, solution.margin) == ("solved", case["margin"])
    assert {move: value.margin for move, value in solution.moves.items()} == case.get("margins", {})


@pytest.mark.parametrize("case", [case for case in vectors("gomoku_wins") if case["plies"] <= 7])
def test_short_gomoku_wins_are_proven_and_played_out(case):
    position = plywise.game("gomoku").start().play(case["moves"])
    solution = plywise.solve(position, threads=1)
    assert solution.result == "win"
    assert len(solution.pv) <= solution.plies <= case["plies"]
    assert position.play(solution.pv).outcome().winner == position.turn
