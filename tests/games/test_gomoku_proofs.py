"""Gomoku's threats and proofs, against the rules and the checker of `gomoku_checker`."""

import pytest
from gomoku_checker import OTHER, Checker, Grid, name_of, point_of
from gomoku_positions import RULES, tense_positions
from support import run, vectors

import plywise
from plywise.core.moves import WORSE_MOVES, MoveList, move_at
from plywise.games.gomoku import candidates, knowledge, threats
from plywise.games.gomoku.blocks import blocks
from plywise.games.gomoku.few import first_point, other_points
from plywise.games.gomoku.fours import win_by_combined_fours, win_by_fours
from plywise.search.attack import Attack
from plywise.search.compiled.threats import LIKELY_MOVES, THREATS
from plywise.search.limits import Budget
from plywise.search.team import Setup, Team
from plywise.search.team import name_of as name_of_move

WINS = vectors("gomoku_wins")


def prepared(position):
    board = position.board()
    knowledge.prepare(board)
    return board


def names_in(points, game):
    names = set()
    while points:
        names.add(game.write_move(0, first_point(points)))
        points = other_points(points)
    return names


def check(position):
    """Whether the solver's moves win against every reply, and the replies that were tried."""
    game, engine = position.game, plywise.Engine(threads=1, memory="64M")

    def give_up(state):
        if state.nodes > 50_000_000:
            engine.stop()

    def prover(text):
        solution = engine.solve(game.position(text), weak=True, time=10**6, progress=give_up)
        return solution.best if solution.result == "win" else None

    checker = Checker(str(position), game.rule, prover)
    return checker.wins(), checker.replies


def test_the_checker_knows_the_forbidden_points():
    for case in vectors("renju_forbidden")[::3]:
        grid = Grid(case["position"], "renju")
        forbidden = set(grid.free()) - set(grid.legal("x"))
        assert set(map(name_of, forbidden)) == set(case["forbidden"])


@pytest.mark.parametrize(
    ("rule", "moves", "attack", "wins"),
    [
        ("freestyle", "d5 a1 e5 a9 f5 i1", "g5", True),
        ("freestyle", "d5 c5 e5 a9 f5 i1", "g5 d4", False),  # a closed four
        ("freestyle", "d5 b5 e5 a9 f5 i1", "g5", True),
        ("caro", "d5 b5 e5 a9 f5 i1", "g5", False),  # h5 stops both fives
        ("caro", "d5 a1 e5 a9 f5 i1", "g5", True),
        ("freestyle", "c5 a1 d5 a9 e3 i1 e4 i9", "e5 f5 e6 e2", True),
        ("renju", "c5 a1 d5 a9 e3 i1 e4 i9", "e5 f5 e6 e2", False),  # two threes
        ("freestyle", "c5 b1 d5 c1 e3 d1 e4 i9", "e5 f5 e6 e2", False),  # white's fours come first
    ],
)
def test_the_checker_refuses_false_proofs(rule, moves, attack, wins):
    game = plywise.game(f"gomoku:size=9,rule={rule}")

    def prover(text):
        """The first listed move that makes an open four, or else the first that is free."""
        grid = Grid(text, "freestyle")
        free = [move for move in attack.split() if grid.cells[point_of(move)] == "."]
        opening = [move for move in free if len(grid.fours("x").get(point_of(move), ())) > 1]
        return next(iter(opening + free), None)

    assert Checker(str(game.start().play(moves)), rule, prover).wins() == wins


@pytest.mark.thorough
@pytest.mark.parametrize("rule", RULES)
def test_five_points(rule):
    found = 0
    for position, grid, _ in tense_positions(rule, 60):
        for side, stone in enumerate("xo"):
            names = names_in(threats.five_points(prepared(position), 0, side), position.game)
            expected = set(map(name_of, grid.fives(stone)))
            assert names <= expected and len(names) == min(len(expected), 6)
            found += len(names)
    assert found >= 3


@pytest.mark.parametrize("rule", ["standard", "caro"])
def test_blocks_are_all_the_points_that_stop_every_five(rule):
    sizes = set()
    for position, grid, mover in tense_positions(rule, 12):
        for point in grid.fours(mover):
            after = position.play(name_of(point))
            if not (grid.fives(mover) or after.outcome()):
                board, afterwards = prepared(after), Grid(str(after), rule)
                found = blocks(board, position.turn, threats.five_points(board, 0, position.turn))
                expected = afterwards.blocks(mover, afterwards.fives(mover))
                assert names_in(found, position.game) == set(map(name_of, expected))
                sizes.add(len(expected))
    assert sizes == ({0, 1, 2} if rule == "caro" else {0, 1})


@pytest.mark.thorough
@pytest.mark.parametrize("rule", RULES)
def test_every_move_that_is_no_listed_defence_loses(rule):
    attacks = 0
    for position, grid, mover in tense_positions(rule, 120 if rule == "caro" else 25):
        moves, other = MoveList(), OTHER[mover]
        candidates.candidates(prepared(position), 0, moves)
        if moves.omitted != WORSE_MOVES or grid.fives(mover) or grid.fives(other):
            continue
        attacks += 1
        listed = {
            position.game.write_move(0, move_at(moves, index)) for index in range(moves.count)
        }
        assert listed <= set(position.moves())
        decisive = [point for point, ends in grid.fours(other).items() if len(ends) > 1]
        for reply in grid.legal(mover):
            grid.cells[reply], loses = mover, False
            for point in decisive:
                if grid.cells[point] == "." and grid.is_legal(other, point):
                    grid.cells[point] = other
                    fives = grid.fives_with(other, point)
                    loses |= bool(fives) and not grid.blocks(other, fives)
                    grid.cells[point] = "."
            assert name_of(reply) in listed or (loses and not grid.fives_with(mover, reply))
            grid.cells[reply] = "."
    assert attacks >= 3


@pytest.mark.thorough
@pytest.mark.parametrize("rule", RULES)
def test_wins_by_fours_hold_against_every_reply(rule):
    def prover(text):
        board = prepared(position.game.position(text))
        plies = win_by_fours(board, 0, position.turn)
        return position.game.write_move(0, board.first_four) if plies else None

    long_wins = 0
    for position, grid, mover in tense_positions(rule, 130):
        if not grid.fives(mover) and (plies := win_by_fours(prepared(position), 0, position.turn)):
            assert Checker(str(position), rule, prover).wins(), position
            long_wins += plies > 3
    assert long_wins >= 5


def test_a_first_threat_may_combine_two_independent_fours():
    """After e5, the fours e4 and e7 are independent, but together they make a three."""
    game = plywise.game("gomoku")
    position = game.start().play("a4 o4 b4 a7 c4 o1 b7 o15 c7 m13 d7 o10")
    passed = position.play("e5 a15")
    assert win_by_fours(prepared(passed), 0, 0) == 0
    assert win_by_combined_fours(prepared(passed), 0, 0) == 7
    assert plywise.solve(passed, by="fours").plies == 7
    assert knowledge.is_threatened(prepared(position.play("e5")), 0)
    assert not knowledge.is_threatened(prepared(position.play("l13")), 0)


@pytest.mark.thorough
@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("threats_alone", [False, True])
def test_proofs_hold_against_every_reply(rule, threats_alone, monkeypatch):
    if threats_alone:
        real = Team.search

        def shallow(team, plies, *window, **options):
            return real(team, 1, *window, **options)

        monkeypatch.setattr(Team, "search", shallow)
    proofs = 0
    for position, grid, mover in tense_positions(rule, 400, size=8):
        if grid.fives(mover) or win_by_fours(prepared(position), 0, position.turn):
            continue
        score = plywise.analyse(position, nodes=3000, threads=1).lines[0].score
        if score.result == "win" and 7 <= score.plies <= 13:
            if threats_alone and plywise.solve(position, threads=1, weak=True).result != "win":
                continue
            wins, replies = check(position)
            assert wins and replies > 100, position
            proofs += 1
            if proofs == 3:
                break
    assert proofs == 3


def attack_with(means, position):
    """The attack after a few nodes, and the move of its proof if it has one."""
    team, attack = Team(Setup(position.game, 1, 1 << 22)), Attack(means)
    team.load(position)
    finding = team.run(lambda: attack.advance(team, 4000), Budget())
    return attack, finding and name_of_move(position, finding.moves[0])


@pytest.mark.thorough
@pytest.mark.parametrize("rule", RULES)
def test_a_proof_that_needs_a_quiet_move_holds_against_every_reply(rule):
    position, move = next(
        (position, move)
        for position, _, _ in tense_positions(rule, 3000, size=8)
        if attack_with(THREATS, position)[0].has_run_out
        and (move := attack_with(LIKELY_MOVES, position)[1])
    )
    after = position.play(move)
    assert all(check(after.play(reply))[0] for reply in after.moves())


def test_an_analysis_finds_a_win_that_the_network_overlooks(monkeypatch):
    moves = "d3 d5 b7 f6 d6 b3 e6 f5 g5 h7 f4 e5 g7 h6 g6 g4 e8 h5 h8 f8 e10 h3 h4 e9"
    position = plywise.game("gomoku").start().play(moves)
    assert plywise.analyse(position, nodes=300_000, threads=1).lines[0].score.result == "win"
    # If this fails, the search has changed, and the test needs a position that is still overlooked.
    monkeypatch.setattr("plywise.search.win_hunt._STEADY_SHARE", 0)
    assert plywise.analyse(position, nodes=300_000, threads=1).lines[0].score.result is None


def test_an_analysis_keeps_a_win_that_only_its_attack_has_found(monkeypatch):
    monkeypatch.setattr("plywise.search.win_hunt._LEAST_SEARCH_NODES", 0)
    monkeypatch.setattr(Attack, "share", lambda *_: 10**6)
    position, reports = plywise.game("gomoku").start().play(WINS[40]["moves"]), []
    engine = plywise.Engine(threads=1)
    engine.analyse(position, nodes=200_000, lines=2, progress=reports.append)
    assert [each.depth for each in reports[:2]] == [1, 1]
    assert reports[0].lines[0].score.result is None
    for report in reports[1:]:
        first, second = report.lines
        assert (first.score.result, first.score.proven) == ("win", True)
        assert first.move != second.move
    assert plywise.solve(position.play(reports[1].best), weak=True, threads=1).result == "loss"


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, id=str(number), marks=[pytest.mark.slow] * (number not in (4, 16)))
        for number, case in enumerate(WINS)
    ],
)
def test_known_wins_hold_against_every_reply(case):
    assert check(plywise.game("gomoku").start().play(case["moves"]))[0]


def test_a_quiet_position_has_no_proof(monkeypatch):
    monkeypatch.setattr("plywise.search.win_proof._PATIENCE_NODES", 20_000)
    solution = plywise.solve(plywise.game("gomoku").start().play("h8 h9"), threads=1)
    assert (solution.status, solution.result, solution.pv) == ("no proof", None, [])
    assert (
        "No proof was found" in run("solve", "gomoku", "--moves", "h8 h9", "--time", "0.2").stdout
    )
