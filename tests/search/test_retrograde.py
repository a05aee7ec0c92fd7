"""Games whose positions repeat, against oracles in plain Python."""

import functools
import itertools
import math
import random
from pathlib import Path
from types import SimpleNamespace

import pytest
from mazes import maze
from support import DATA, TIC_TAC_TOE, claimed_value

import plywise
from plywise.kit.building import build_rules
from plywise.search.limits import Budget
from plywise.search.retrograde.analyst import Analyst, suits
from plywise.search.team import Setup, Team

pytestmark = pytest.mark.thorough

GAMES = DATA / "games"
MORRIS, GRAPH = str(GAMES / "three_mens_morris.py"), str(GAMES / "random_graph.py")
WIN = 1000
VAST = "1/1000000000000/0 a"


def seen_by_parent(value, is_again):
    value = value if is_again else -value
    return value - (value > WIN / 2) + (value < -WIN / 2)


def analyse_backwards(root, successors, ending):
    """For each unfinished position, its moves' values. A position ends with its side to move.

    Round n gives the values of a game that is drawn after n plies, and these stop changing.
    """
    graph, values, waiting = {}, {}, [root]
    while waiting:
        if (position := waiting.pop()) not in values:
            values[position] = ending(position) or 0
            if ending(position) is None:
                graph[position] = successors(position)
                waiting += graph[position].values()
    while True:
        moves = {
            position: {
                move: seen_by_parent(values[child], child[-1] == position[-1])
                for move, child in children.items()
            }
            for position, children in graph.items()
        }
        latest = values | {position: max(each.values()) for position, each in moves.items()}
        if latest == values:
            return moves
        values = latest


def check(solution, moves):
    assert solution.status == "solved"
    assert {move: claimed_value(value) for move, value in solution.moves.items()} == moves
    assert claimed_value(solution) == moves[solution.best] == max(moves.values())


def morris_successors(position):
    cells, side = position
    own = [cell for cell in range(9) if cells[cell] == side + 1]
    names = [column + row for row in "123" for column in "abc"]
    successors = {}
    for old, new in itertools.product(own if len(own) == 3 else [None], range(9)):
        if cells[new] == 0 and (old is None or math.dist(divmod(old, 3), divmod(new, 3)) == 1):
            after = [0 if cell == old else cells[cell] for cell in range(9)]
            after[new] = side + 1
            name = names[new] if old is None else f"{names[old]}-{names[new]}"
            successors[name] = tuple(after), 1 - side
    return successors


def morris_ending(position):
    cells, side = position
    lines = [cells[first::3] for first in range(3)] + [cells[:3], cells[3:6], cells[6:]]
    return -WIN if (2 - side,) * 3 in lines or not morris_successors(position) else None


def test_three_mens_morris_is_a_draw_and_every_position_has_its_value(monkeypatch):
    monkeypatch.setattr(Analyst, "take_turn", Analyst.finish)
    game, engine = plywise.game(MORRIS), plywise.Engine(threads=1, memory="16M")
    first = engine.solve(game.start())
    assert (first.status, first.result, first.plies) == ("solved", "draw", None)
    oracle = analyse_backwards(((0,) * 9, 0), morris_successors, morris_ending)
    assert len(oracle) > 4000
    assert first.collision_chance > len(oracle) ** 2 / 2 / 2**64
    for number, ((cells, side), moves) in enumerate(oracle.items()):
        text = f"{','.join(map(str, cells))}/{9 - cells.count(0)} {game.players[side]}"
        # A whole line takes far longer than a value, since the interpreter replays it.
        solution = engine.solve(game.position(text), every_move=True, weak=number % 40 > 0)
        check(solution, moves)
        assert solution.nodes == 0


@functools.cache
def graph_game(folder, has_points=False, repetition=None):
    file = folder / f"graph_{has_points}_{repetition}.py"
    file.write_text(Path(GRAPH).read_text())
    game = plywise.game(str(file))
    points = game.functions["points"] if has_points else None
    vars(game)["rules"] = build_rules("graph", game.functions, points=points, repetition=repetition)
    return game


def graph_oracle(game, seed, size):
    """The successors and the ending of a place and a side, straight from the game's file."""
    own = SimpleNamespace(**game.functions)

    def state_of(position):
        return SimpleNamespace(seed=seed, size=size, place=position[0], turn=position[1])

    @functools.cache
    def successors(position):
        states = {move: state_of(position) for move in own.moves(state_of(position))}
        for move, state in states.items():
            own.play(state, move)
        return {str(move): (state.place, state.turn) for move, state in states.items()}

    @functools.cache
    def ending(position):
        if own.result(state := state_of(position)) is None:
            return None
        points = own.points(state)
        lead = points[state.turn] - points[1 - state.turn]
        return lead if game.rules.by_margin else WIN * ((lead > 0) - (lead < 0))

    return successors, ending


@pytest.fixture
def folder(tmp_path_factory):
    return tmp_path_factory.getbasetemp()


def answers(positions):
    """From retrograde analysis alone, which the usual proof would often forestall."""

    def answer(position):
        analyst.begin(position, lambda: None)
        assert analyst.finish()
        return analyst.answer(every_move=True, weak=False)

    team = Team(Setup(positions[0].game, 1, 1 << 20))
    analyst = Analyst(team)
    return team.run(lambda: [answer(position) for position in positions], Budget())


def check_answer(position, answer, moves):
    assert {move: claimed_value(value) for move, value in answer.moves.items()} == moves
    assert claimed_value(answer.value) == moves[answer.line[0]] == max(moves.values())
    outcome = position.play(answer.line).outcome()
    assert answer.is_whole
    assert answer.value.plies in (None, len(answer.line))
    winner = {"win": position.turn, "draw": None, "loss": 1 - position.turn}[answer.value.result]
    assert (outcome and outcome.winner) == winner
    if answer.value.margin:
        end = position.play(answer.line)
        margin = end.game.rules.final_value(end.board(), 0)
        assert answer.value.margin == (margin if end.turn == position.turn else -margin)


@pytest.mark.parametrize("has_points", [False, True], ids=["wins", "points"])
def test_random_games_have_their_values_and_lines_that_reach_them(folder, has_points):
    game, values = graph_game(folder, has_points), set()
    for seed in range(25):
        oracle = analyse_backwards((0, 0), *graph_oracle(game, seed, 30))
        positions = [game.position(f"{seed}/30/{place} {'ab'[side]}") for place, side in oracle]
        for position, answer, moves in zip(
            positions, answers(positions), oracle.values(), strict=True
        ):
            check_answer(position, answer, moves)
            values.add(claimed_value(answer.value))
        solve = functools.partial(plywise.solve, positions[0], threads=1, memory="1M")
        check(solution := solve(every_move=True), oracle[0, 0])
        assert solve(weak=True).result == solution.result
    assert len(values) > 6


@pytest.mark.parametrize(("has_points", "count"), [(False, 3), (True, 2)])
def test_a_draw_at_the_nth_time_is_valued_with_the_game_so_far(folder, has_points, count):
    """The oracle's positions include their histories, so that none comes back."""
    game, spoilt = graph_game(folder, has_points, count), 0
    for seed in range(150):
        successors, ending = graph_oracle(game, seed, 4)

        def successors_in_play(position, successors=successors):
            history = tuple(sorted((*position[0], position[1:])))
            return {move: (history, *child) for move, child in successors(position[1:]).items()}

        def ending_in_play(position, ending=ending):
            return 0 if position[0].count(position[1:]) + 1 == count else ending(position[1:])

        plain = analyse_backwards((0, 0), successors, ending)
        if not any(max(moves.values()) for moves in plain.values()):
            continue  # there is no win to spoil
        oracle = analyse_backwards(now := ((), 0, 0), successors_in_play, ending_in_play)
        position, chooser, played = game.position(f"{seed}/4/0 a"), random.Random(seed), {}
        while now in oracle:
            played[position] = oracle[now]
            spoilt += oracle[now] != plain[now[1:]]
            after = successors_in_play(now)
            move = chooser.choice([each for each in after if after[each] in oracle] or list(after))
            position, now = position.play(move), after[move]
        for (position, moves), answer in zip(played.items(), answers(list(played)), strict=True):
            check_answer(position, answer, moves)
    assert spoilt > 5


def test_a_settlement_is_left_to_the_usual_proof():
    assert suits(maze(repetition=3).rules)
    assert not suits(maze(repetition="share_out").rules)


def test_a_game_without_cycles_needs_no_further_compile(monkeypatch):
    monkeypatch.setattr("plywise.search.retrograde.analyst.retrograde_kernel_for", None)
    monkeypatch.setattr("plywise.search.solver._LEAST_SLICE", 1)
    assert plywise.solve(plywise.game(TIC_TAC_TOE).start(), every_move=True).result == "draw"


def test_a_stopped_analysis_claims_nothing_and_is_taken_up_again(monkeypatch):
    start, engine = plywise.game(MORRIS).start(), plywise.Engine(threads=1, memory="16M")
    monkeypatch.setattr(Analyst, "take_turn", Analyst.finish)

    def stop_once_begun(state):
        if engine._analyst.key_pairs:
            engine.stop()

    stopped = engine.solve(start, progress=stop_once_begun)
    assert (stopped.status, stopped.result) == ("stopped", None)
    database = engine._analyst._database
    assert engine.solve(start).result == "draw"
    assert engine._analyst._database is database


def test_positions_that_do_not_fit_are_given_up_with_the_reason(caplog):
    engine = plywise.Engine(threads=1, memory="1M")
    start = plywise.game(GRAPH).position(VAST)
    solution = engine.solve(start, progress=lambda state: caplog.messages and engine.stop())
    assert (solution.status, solution.result) == ("stopped", None)
    assert "positions can be reached, which do not fit in 1M of memory" in caplog.messages[0]


def test_a_checkpoint_of_a_proven_draw_resumes(tmp_path):
    for _ in range(2):
        solution = plywise.solve(
            plywise.game(MORRIS).start(), memory="4M", checkpoint=tmp_path / "c"
        )
        assert (solution.status, solution.result) == ("solved", "draw")
