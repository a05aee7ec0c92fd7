"""The prover's part in an analysis."""

import pytest
from support import perfect_move_value, perfect_value, random_game

import plywise

MIDGAME = plywise.game("mancala").position("3,1,5,2,4,3/7/4,2,3,1,3,4/6 s")


def test_an_analysis_proves_what_a_solve_can():
    solution = plywise.solve(MIDGAME, every_move=True, tables=False, threads=1)
    analysis = plywise.analyse(MIDGAME, lines=6, nodes=62_000_000, tables=False, threads=1)
    assert {line.move: line.score.value for line in analysis.lines if line.score.proven} == {
        move: value.margin for move, value in solution.moves.items()
    }
    assert analysis.nodes < 3 * solution.nodes


@pytest.mark.thorough
def test_a_search_to_a_depth_or_out_of_reach_is_left_nearly_alone(monkeypatch):
    start = plywise.game("kalah").start()
    limits = [{"depth": 14}, {"nodes": 2_000_000}]
    shared = [plywise.analyse(start, threads=1, **each) for each in limits]
    monkeypatch.setattr("plywise.search.certainties._LEAST_SEARCH_NODES", 10**9)
    alone = [plywise.analyse(start, threads=1, **each) for each in limits]
    assert shared[0].nodes == alone[0].nodes > 200_000
    assert shared[1].depth >= alone[1].depth - 1


@pytest.mark.thorough
@pytest.mark.parametrize("lines", [1, 2, 4])
@pytest.mark.parametrize("name", ["kalah:pits=3,stones=3", "avalanche:pits=3,stones=2"])
def test_whatever_is_marked_proven_on_the_way_is_true(monkeypatch, name, lines):
    monkeypatch.setattr("plywise.search.certainties._LEAST_SEARCH_NODES", 0)
    for seed in range(6):
        for position in random_game(name, seed)[0][:-1][:4]:
            reports, only = [], position.moves()[seed % 2 :] or None
            engine = plywise.Engine(threads=1)
            final = engine.analyse(
                position, nodes=10**6, lines=lines, moves=only, progress=reports.append
            )
            values = [perfect_move_value(position, move) for move in only or position.moves()]
            assert [line.score.value for line in final.lines] == sorted(values)[::-1][:lines]
            assert all(line.score.proven for line in final.lines)
            for report in reports:
                first = report.lines[0].score
                assert not first.proven or first.value == max(values)
                for line in (line for line in report.lines if line.score.proven):
                    after = position.play(line.turn)
                    sign = 1 if after.turn == position.turn else -1
                    assert sign * perfect_value(after) == line.score.value
