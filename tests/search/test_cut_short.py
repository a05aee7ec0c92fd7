"""However soon a search is ended, all that it claims is true, by plain minimax."""

import functools
import itertools
import random

import pytest
import simulated_crew
from support import claimed_value, perfect_move_value, perfect_value, random_game, run

import plywise
from plywise.core.levels import LEVELS
from plywise.playing.review import review_game
from plywise.search.balance import even_stones
from plywise.search.endgames import EndgameAccess
from plywise.search.levels import choose_line
from plywise.search.limits import Budget
from plywise.search.solver import Solver
from plywise.search.team import Setup, Team

every_game = pytest.mark.parametrize(
    "name",
    [
        "kalah:pits=3,stones=2",
        "relay:pits=3,stones=2",
        "pawns:files=3,ranks=5",
        "gomoku:size=5",
        "gomoku:size=6,rule=renju",
    ],
)
BUDGETS = (0, 3, 10, 20, 60, 150, 10**9)
GOMOKU = plywise.game("gomoku").start()
FOUR_EACH = "h8 a1 h9 a2 h10 a3 h11 a4"
WON_BY_K10 = GOMOKU.play("h8 h9 j10 g8 i9 g7 i10 a1")


@functools.cache
def small_positions(name):
    if not name.startswith("gomoku"):
        return [each for seed in range(3) for each in random_game(name, seed)[0][:-1]]
    chooser, positions = random.Random(name), []
    while len(positions) < 24:  # crowded boards, on which both sides have passed up their wins
        position = plywise.game(name).start()
        while position and len(moves := position.moves()) > 3:
            if str(position).count(".") <= 6:
                positions.append(position)
            afters = map(position.play, chooser.sample(moves, len(moves)))
            position = next((after for after in afters if not after.outcome()), None)
    return positions


def result_of(value):
    return "win" if value > 0 else "loss" if value < 0 else "draw"


def check_claim(game, claim, truth, is_exact):
    """A length is an upper bound, unless it `is_exact` in a game that proves the shortest."""
    assert claim.result in (None, result_of(truth))
    if claim.plies is not None:
        assert claim.plies >= 1000 - abs(truth)
        assert claim.plies == 1000 - abs(truth) or not (is_exact and game.rules.shortest_proofs)


def check_analysis(position, analysis, allowed):
    moves = [line.move for line in analysis.lines]
    assert moves[0] == analysis.best
    assert len(set(moves)) == len(moves) and set(moves) <= set(allowed)
    for line in analysis.lines:
        score, truth = line.score, perfect_move_value(position, line.move)
        check_claim(position.game, score, truth, score.proven)
        if score.proven:
            assert score.result
            assert score.value == truth or not position.game.rules.by_margin
    if analysis.lines[0].score.plies:  # callers take the first line's result for the position's
        best = max(perfect_move_value(position, move) for move in allowed)
        check_claim(position.game, analysis.lines[0].score, best, False)


def check_solution(position, solution, weak):
    truths = {move: perfect_move_value(position, move) for move in position.moves()}
    claims = [(value, truths[move]) for move, value in solution.moves.items()]
    for value, truth in [(solution, perfect_value(position)), *claims]:
        check_claim(position.game, value, truth, True)
        assert value.lower is None or value.lower <= truth <= value.upper
        assert value.result or solution.status != "solved"
    if solution.status == "solved":
        assert solution.pv[0] == solution.best
    if solution.pv:
        assert result_of(truths[solution.best]) == solution.result
        if not weak:
            check_claim(position.game, solution, truths[solution.best], True)
            assert solution.margin in (None, truths[solution.best])
    if solution.moves:
        assert list(solution.moves) == position.moves()
        values = solution.moves.values()
        if solution.pv:
            assert solution.moves[solution.best].result == solution.result
        assert (solution.result == "loss") == all(value.result == "loss" for value in values)
        assert (solution.result == "win") == any(value.result == "win" for value in values)
        if solution.lower is not None:
            assert solution.lower >= max(value.lower for value in values)
            assert solution.upper == max(value.upper for value in values)


def solve_within(nodes, position, every_move=False, weak=False, progress=None, checkpoint=None):
    """As if the time ran out at that node."""
    team = Team(Setup(position.game, 1, 1 << 24, builds=True))
    solver = Solver(team, position, every_move, weak, checkpoint, progress)
    return team.run(solver.run, Budget(nodes=nodes))


@pytest.fixture
def stopped_engine(monkeypatch):
    """Each of its analyses is stopped before it begins."""
    engine = plywise.Engine(threads=1)
    monkeypatch.setattr(EndgameAccess, "open", lambda access, position: engine.stop())
    return engine


@pytest.mark.thorough
@every_game
def test_no_line_claims_what_is_false_of_its_move(name):
    chooser, engines = random.Random(name), [plywise.Engine(threads=1) for _ in range(2)]
    limits = [{"time": 1e-9}, *({"nodes": nodes} for nodes in (1, 2, 3, 5, 8, 13, 30, 80))]
    for position, limit in itertools.product(small_positions(name), limits):
        legal = position.moves()
        for moves in (None, chooser.sample(legal, chooser.randint(1, len(legal)))):
            selective = chooser.random() < 0.8
            options = {"lines": chooser.choice([1, 2, 9]), "selective": selective, **limit}
            analysis = engines[selective].analyse(position, moves=moves, **options)
            check_analysis(position, analysis, moves or legal)


@pytest.mark.thorough
@every_game
def test_a_search_stopped_before_it_begins_gives_one_true_line(name, stopped_engine):
    for position in small_positions(name):
        for moves in (position.moves(), *([move] for move in position.moves())):
            analysis = stopped_engine.analyse(position, moves=moves, lines=3)
            assert (len(analysis.lines), analysis.nodes) == (1, 0)
            check_analysis(position, analysis, moves)


def test_a_move_does_not_borrow_the_win_of_another():
    shown = run("analyse", "gomoku", "--moves", FOUR_EACH, "--lines", 4, "--nodes", 20).stdout
    wins = {row.split()[0] for row in shown.splitlines() if "win within" in row}
    assert wins - {"h7", "h12"} == {"Best"}
    position = GOMOKU.play(FOUR_EACH)
    for moves, expected in ((None, ("win", 1)), (["o15"], ("loss", 2))):
        [line] = plywise.Engine().analyse(position, moves=moves, nodes=1).lines
        assert (line.score.result, line.score.plies) == expected


def test_levels_reviews_and_swap2_make_do_with_one_line(stopped_engine):
    search, chooser = stopped_engine.analyse, random.Random(0)
    position = GOMOKU.play("h8 h9 j10")
    for level in LEVELS:
        assert choose_line(search, position, level, chooser, 3).move in position.moves()
    assert len(set(even_stones(search, position, 2, chooser, depth=2))) == 2
    record = plywise.Record.of(GOMOKU, f"{FOUR_EACH} o15 a5")
    blunder, win = review_game(stopped_engine, record, {}).moves[-2:]
    assert (blunder.grade, blunder.score.result, win.score.result) == ("blunder", "loss", "win")


@pytest.mark.thorough
@every_game
@pytest.mark.parametrize("weak", [False, True], ids=["strong", "weak"])
@pytest.mark.parametrize("every_move", [False, True], ids=["best", "all"])
def test_a_solve_shows_all_that_it_has_proven_and_no_more(name, weak, every_move, monkeypatch):
    monkeypatch.setattr("plywise.search.solver._LEAST_SLICE", 1)
    monkeypatch.setattr("plywise.search.solver._FIRST_SLICES", 1)
    for position, nodes in zip(small_positions(name) * 3, itertools.cycle(BUDGETS)):
        reports = []
        solution = solve_within(nodes, position, every_move, weak, reports.append)
        assert solution.status == "solved" or nodes < 10**9
        for each in (*reports, solution):
            check_solution(position, each, weak)


@pytest.mark.thorough
@every_game
def test_so_does_a_split_solve(name, monkeypatch):
    monkeypatch.setattr("plywise.search.split.manager.LEAST_SLICE", 8)
    monkeypatch.setattr("plywise.search.solver._FIRST_SLICES", 1)
    chooser = random.Random(name)
    for position, nodes in zip(small_positions(name), itertools.cycle(BUDGETS)):
        every_move, weak, reports = chooser.random() < 0.7, chooser.random() < 0.5, []
        options = {"every_move": every_move, "weak": weak, "progress": reports.append}
        solution, _ = simulated_crew.solve(position, 2, budget=Budget(nodes=nodes), **options)
        assert solution.status == "solved" or nodes < 10**9
        for each in (*reports, solution):
            check_solution(position, each, weak)


@pytest.mark.parametrize(("side", "result"), [("s", "win"), ("n", "loss")])
def test_a_decided_game_is_weakly_solved_with_a_move_in_no_time(side, result):
    position = plywise.game("kalah").position(f"3,3,3,3,3,3/37/3,3,3,3,3,2/0 {side}")
    for solution in (
        solve_within(0, position, weak=True),
        plywise.solve(position, weak=True, time=1e-9),
    ):
        assert (solution.status, solution.result) == ("solved", result)
        assert solution.best in position.moves()


def test_a_value_whose_move_is_not_found_yet_is_not_solved():
    four_and_three = GOMOKU.play("h8 g8 i8 a1 j8 a15 k9 o1 k10 o15")
    solution = solve_within(0, four_and_three)
    assert (solution.status, solution.result, solution.best) == ("stopped", "win", None)


def test_likely_moves_are_proven_first_and_hard_ones_starve_none():
    reports = []
    solution = solve_within(700_000, WON_BY_K10, every_move=True, progress=reports.append)
    assert (solution.status, solution.result) == ("stopped", "win")
    assert all(each.moves[each.best].result == "win" for each in reports if each.result)
    wins = {move: value.plies for move, value in solution.moves.items() if value.result == "win"}
    assert {"k10", "i8", "i11", "k11"} <= wins.keys()
    assert wins[solution.best] == min(wins.values())


def test_a_hard_position_does_not_starve_its_easy_moves(monkeypatch):
    monkeypatch.setattr("plywise.search.solver._LEAST_SLICE", 200)
    position = GOMOKU.play("d3 g6 d2 c3 f6 f5 e4 d5 g5")  # even, so far beyond any proof
    at_a_glance, solution = (solve_within(nodes, position, True) for nodes in (0, 400_000))
    assert solution.result is None
    assert (at_a_glance.moves["a1"].result, solution.moves["a1"].result) == (None, "loss")


def test_a_resumed_solve_still_knows_its_moves(tmp_path):
    start, path = plywise.game("kalah:pits=3,stones=3").start(), tmp_path / "solve"
    whole = plywise.solve(start, every_move=True, checkpoint=path)
    resumed = solve_within(0, start, every_move=True, checkpoint=path)
    assert (resumed.status, resumed.moves) == ("solved", whole.moves)
    assert claimed_value(resumed.moves[resumed.best]) == whole.margin
