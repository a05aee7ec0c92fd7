"""Limits, stopping, progress and the solver's bounds."""

import threading

import pytest
from support import SIGNATURE, random_game

import plywise
from plywise.cli.bench import SEARCHES, measure_family

STARTS = [plywise.game(name).start() for name in ("kalah", "pawns:files=8,ranks=8", "gomoku")]
every_family = pytest.mark.parametrize("position", STARTS, ids=["sowing", "pawns", "gomoku"])


def test_node_signature():
    assert sum(measure_family(family, 1)[0] for family in SEARCHES) == SIGNATURE


@every_family
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("nodes", [1, 2, 777, 50_001])
def test_the_node_limit_holds(position, threads, nodes):
    analysis = plywise.analyse(position, nodes=nodes, threads=threads)
    assert nodes / 2 <= analysis.nodes <= nodes
    assert analysis.best in position.moves()


@every_family
def test_one_thread_with_a_seed_is_reproducible(position):
    first, second = (plywise.analyse(position, nodes=40_000, threads=1, seed=3) for _ in range(2))
    assert (first.lines, first.depth, first.nodes) == (second.lines, second.depth, second.nodes)


def test_seeds_vary_the_choice_among_equal_moves():
    position = plywise.game("gomoku").start().play("h8")
    lines = [plywise.analyse(position, depth=1, seed=seed).lines[0] for seed in range(12)]
    assert len({line.move for line in lines}) > 1
    assert len({line.score.value for line in lines}) == 1


@every_family
def test_progress_reports_each_depth(position):
    reports = []
    analysis = plywise.Engine().analyse(position, depth=5, lines=2, progress=reports.append)
    assert [report.depth for report in reports] == [1, 2, 3, 4, 5]
    assert reports[-1].lines == analysis.lines
    assert analysis.lines[0].score.value >= analysis.lines[1].score.value


@every_family
@pytest.mark.parametrize("method", ["analyse", "solve"])
def test_another_thread_can_stop_a_search(position, method):
    engine, searching = plywise.Engine(), threading.Event()
    stopper = threading.Thread(target=lambda: searching.wait() and engine.stop())
    stopper.start()
    result = getattr(engine, method)(
        position, time=1e6, progress=lambda state: state.nodes > 20_000 and searching.set()
    )
    stopper.join()
    assert result.best in position.moves()
    assert engine.analyse(position, depth=3).depth == 3


def test_an_engine_keeps_its_table_and_can_change_game():
    engine = plywise.Engine(threads=1)
    first, second = (engine.analyse(STARTS[0], depth=10).nodes for _ in range(2))
    assert second < first / 2
    relay = plywise.game("relay").start()
    assert engine.analyse(relay, depth=8).lines == plywise.analyse(relay, depth=8, threads=1).lines


def test_an_error_in_a_callback_reaches_the_caller():
    engine = plywise.Engine()
    with pytest.raises(plywise.Error, match="already searching"):
        engine.analyse(STARTS[0], depth=3, progress=lambda _: engine.analyse(STARTS[0]))
    assert engine.analyse(STARTS[0], depth=3).depth == 3


def test_a_solve_shows_only_true_bounds_and_narrows_them():
    reports = []
    start = plywise.game("kalah:pits=5,stones=4").start()
    plywise.Engine(threads=1).solve(start, progress=reports.append)
    assert all(report.lower <= 10 <= report.upper for report in reports)
    unfinished = [report for report in reports if report.margin is None]
    assert unfinished[-1].lower > -40 and unfinished[-1].upper < 40


@every_family
def test_a_solve_out_of_time_claims_nothing(position):
    solution = plywise.solve(position, time=0.02, every_move=True)
    assert (solution.status, solution.pv, list(solution.moves)) == ("stopped", [], position.moves())
    for value in (solution, *solution.moves.values()):
        assert (value.result, value.margin, value.plies) == (None, None, None)


def test_a_full_table_still_solves():
    assert plywise.solve(plywise.game("kalah:pits=4,stones=5").start(), memory="1M").margin == 4


def test_a_decided_game_has_a_result_before_its_margin_is_proven():
    position = plywise.game("kalah").position("3,3,3,3,3,3/37/3,3,3,3,3,2/0 n")
    score = plywise.analyse(position, depth=2).lines[0].score
    assert (score.result, score.proven) == ("loss", False)


@pytest.mark.thorough
def test_the_longest_games_stay_inside_their_arrays(monkeypatch):
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    for name in ("kalah:pits=12,stones=20,capture=never", "avalanche:pits=12,stones=20"):
        game = plywise.game(name)
        piled = game.position(f"479,{'0,' * 10}0/0/{'0,' * 11}1/0 s")
        for position in (game.start(), piled, random_game(name, 0)[0][50]):
            assert plywise.solve(position, time=0.3).lower >= -480
    assert (
        len(plywise.analyse(plywise.game("gomoku:size=22").start(), depth=1, lines=484).lines)
        == 484
    )
