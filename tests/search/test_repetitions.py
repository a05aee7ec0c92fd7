"""Games whose positions come back, against a minimax that carries the history."""

import functools
import pickle
import random
from collections import Counter
from types import SimpleNamespace

import pytest
import simulated_crew
from mazes import entrance, maze
from support import claimed_value

import plywise
from plywise.checking.trial import check_game
from plywise.classic.engine import ClassicEngine
from plywise.core.history import NO_HISTORY
from plywise.search.engine import perft
from plywise.search.limits import Budget

GAMES = {
    "points, settlement": {"points": "tally", "repetition": "share_out", "progress": "descent"},
    "points, third time": {"points": "tally", "repetition": 3},
    "points, endless": {"points": "tally"},
    "wins, settlement": {"repetition": "share_out"},
    "wins, second time": {"repetition": 2, "progress": "descent"},
    "wins, endless": {},
}
DECLARED = [name for name in GAMES if "repetition" in GAMES[name]]
NO_LOOPS = "def start(state):\n    state.rooms = state.floor = 3\n"
FIELDS = ("seed", "rooms", "loops", "floor", "room", "turn")


class Oracle:
    """It calls the maze's functions on states of its own. Values are as `perfect_value`'s."""

    def __init__(self, name):
        self.game, self._declared = maze(**GAMES[name]), GAMES[name]
        self._own = SimpleNamespace(**self.game.functions)
        # Whoever can force more than a draw can do so with no position twice.
        self._rule = self._declared.get("repetition", 2)

    def state_of(self, position):
        state = position.board().frames[0].state
        return *(getattr(state, name) for name in FIELDS), *state.scores

    def _open(self, state):
        return SimpleNamespace(**dict(zip(FIELDS, state, strict=False)), scores=list(state[-2:]))

    def _value(self, state, side, is_over):
        lead = (state.scores[0] - state.scores[1]) * (1 - 2 * side)
        return lead if "points" in self._declared else is_over * 1000 * ((lead > 0) - (lead < 0))

    @functools.cache  # noqa: B019
    def move_values(self, state, earlier, depth=999):
        """`earlier` is the sorted states before this one on its floor."""
        values, side, earlier = {}, state[5], tuple(sorted((*earlier, state)))
        for move in self._own.moves(self._open(state)):
            self._own.play(moved := self._open(state), move)
            after = *(getattr(moved, name) for name in FIELDS), *moved.scores
            if self._rule == "share_out" and after in earlier:
                self._own.share_out(moved)
            if moved.floor == 0:
                value = self._value(moved, side, True)
            elif earlier.count(after) + 1 == self._rule:
                value = 0
            elif depth == 1:
                value = self._value(moved, side, False)
            else:
                kept = earlier if moved.floor == state[3] else ()
                value = max(self.move_values(after, kept, depth - (depth < 999)).values())
                value *= 1 if moved.turn == side else -1
            values[str(move)] = value - (value > 500) + (value < -500)
        return values

    def walk(self, seed, **shape):
        """The positions of a random game, each with the arguments for `move_values`."""
        chooser, position, earlier = random.Random(seed), entrance(self.game, seed, **shape), []
        while position.moves() and len(earlier) < 6:
            state = self.state_of(position)
            earlier = [each for each in earlier if each[3] == state[3]]
            yield position, (state, tuple(sorted(earlier)) * ("repetition" in self._declared))
            earlier.append(state)
            position = position.play(chooser.choice(position.moves()))


oracle_for = functools.cache(Oracle)


def positions_of(name, seeds):
    shape = {"rooms": 2 if "third" in name else 4, "loops": 6, "floors": 2}
    return [each for seed in seeds for each in oracle_for(name).walk(seed, **shape)]


def truth(name, arguments):
    """In an endless game a move is worth its position, which may lead back to this one."""
    oracle = oracle_for(name)
    if name in DECLARED:
        return oracle.move_values(*arguments)
    position, values = oracle.game.position(text_of(arguments[0])), {}
    for move in position.moves():
        after = position.play(move)
        if after.outcome():
            values[move] = oracle.move_values(*arguments)[move]
        else:
            value = max(oracle.move_values(oracle.state_of(after), ()).values())
            value *= 1 if after.turn == position.turn else -1
            values[move] = value - (value > 500) + (value < -500)
    return values


def on_small_scale(value):
    return value - 31_000 * ((value > 500) - (value < -500))


def text_of(state):
    return "{6},{7}/{0}/{1}/{2}/{3}/{4} ".format(*state) + ("first", "second")[state[5]]


@pytest.fixture(autouse=True)
def threads_share_even_the_least_work(monkeypatch, caplog):
    monkeypatch.setattr("plywise.search.team._SOLO_NODES", 0)
    yield
    assert "cannot be compiled" not in str(caplog.get_records("call"))


@pytest.mark.thorough
@pytest.mark.parametrize("name", GAMES)
def test_solutions_equal_minimax_with_a_warm_table(name):
    engine, cases = plywise.Engine(threads=2, memory="16M"), positions_of(name, range(25))
    for number, (position, arguments) in enumerate(cases + cases[::-3]):
        values, solution = truth(name, arguments), engine.solve(position, every_move=number % 2)
        assert (solution.status, claimed_value(solution)) == ("solved", max(values.values()))
        assert values[solution.best] == max(values.values())
        if number % 2:
            assert {move: claimed_value(each) for move, each in solution.moves.items()} == values
        if name in DECLARED or solution.result != "draw":
            winner = {"win": position.turn, "draw": None, "loss": 1 - position.turn}
            assert position.play(solution.pv).outcome().winner == winner[solution.result]


@pytest.mark.thorough
@pytest.mark.parametrize("name", GAMES)
def test_what_analysis_calls_proven_is_true(name):
    engine, proofs = plywise.Engine(threads=2, memory="16M"), Counter()
    for position, arguments in positions_of(name, range(25, 50)):
        for depth in (5, 60):
            for line in engine.analyse(position, depth=depth, lines=3).lines:
                score = line.score
                proofs[depth, score.proven] += 1
                value = on_small_scale(score.value)
                assert not score.proven or value == truth(name, arguments)[line.move]
    assert proofs[60, True] > 2 * proofs[60, False]


@pytest.mark.thorough
@pytest.mark.parametrize("name", DECLARED)
def test_a_plain_search_equals_minimax_to_its_depth(name, monkeypatch):
    oracle, engine = oracle_for(name), plywise.Engine(threads=1, memory="16M")
    for position, arguments in positions_of(name, range(50, 60)):
        lines = engine.analyse(position, depth=7, lines=3, selective=False).lines
        values = {line.move: on_small_scale(line.score.value) for line in lines}
        assert values == oracle.move_values(*arguments, 7)
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    for position, arguments in positions_of(name, range(50, 56)):
        found = ClassicEngine(position.game, depth=40).search(position, viewer=position.turn)
        values = {move: on_small_scale(value) for move, value in found.values.items()}
        assert values == oracle.move_values(*arguments)


@pytest.mark.thorough
@pytest.mark.parametrize("name", DECLARED)
def test_the_search_ends_games_where_positions_do(name):
    def count(position, length):
        after = map(position.play, position.moves())
        return sum(count(each, length - 1) for each in after) if length else 1

    for position, _ in positions_of(name, range(60, 64)):
        assert perft(position, 5) == count(position, 5)


@pytest.mark.thorough
@pytest.mark.parametrize("name", GAMES)
def test_a_split_solve_equals_minimax_and_resumes(name, monkeypatch, tmp_path):
    monkeypatch.setattr("plywise.search.split.manager.LEAST_SLICE", 8)
    surveys = 0
    for number, (position, arguments) in enumerate(positions_of(name, range(70, 76))):
        path, values = tmp_path / str(number), truth(name, arguments)
        simulated_crew.solve(position, 3, checkpoint=path, budget=Budget(nodes=40))
        solution, crew = simulated_crew.solve(position, 3, every_move=True, checkpoint=path)
        assert {move: claimed_value(each) for move, each in solution.moves.items()} == values
        assert claimed_value(solution) == values[solution.best] == max(values.values())
        surveys += sum(job.kind == "survey" for job in crew.jobs)
    assert surveys


def test_a_checkpoint_is_for_one_history(tmp_path):
    name = "points, settlement"
    position = next(each for each, (_, earlier) in positions_of(name, range(9)) if earlier)
    first = plywise.solve(position, checkpoint=tmp_path / "kept")
    assert plywise.solve(position, checkpoint=tmp_path / "kept").margin == first.margin
    with pytest.raises(plywise.Error, match="with the history"):
        plywise.solve(position.game.position(str(position)), checkpoint=tmp_path / "kept")


# Each move goes to the next room, round and round.
ROUND = """
def moves(state):
    return [0]

def play(state, move):
    state.room = (state.room + 1) % state.rooms
    state.turn = 1 - state.turn
"""


@pytest.mark.parametrize(("repetition", "length"), [(2, 4), (3, 8), (5, 16), ("share_out", 4)])
def test_a_position_knows_when_it_has_come_back(repetition, length):
    start = entrance(maze(ROUND, repetition=repetition), 1)
    last = start.play([0] * (length - 1))
    assert last.outcome() is None
    assert last.game.position(str(last)).play("0").outcome() is None
    assert len({last, pickle.loads(pickle.dumps(last)), last.game.position(str(last))}) == 2
    end = pickle.loads(pickle.dumps(last)).after("0")[0]
    assert end == start.play([0] * length)
    assert (end.outcome().reason, end.moves()) == ("repetition", [])
    assert (end.outcome().winner is None) == (repetition != "share_out")
    with pytest.raises(plywise.IllegalMoveError, match="the game is over"):
        start.play([0] * (length + 1))


def test_with_no_rule_a_position_has_no_history():
    start = entrance(maze(ROUND), 1)
    assert start.play([0] * 40) == start


def test_progress_forgets_the_history():
    for position, (_, earlier) in positions_of("points, settlement", range(9)):
        assert (position == position.game.position(str(position))) == (not earlier)


def test_a_history_counts_its_keys():
    chooser, history = random.Random(0), NO_HISTORY
    keys = [chooser.randint(-8, 7) << chooser.choice((0, 30, 60)) for _ in range(300)]
    for key in keys:
        history = history.adding(key)
    assert history.counts() == sorted(Counter(keys).items())
    assert [history.count(key) for key in [*keys, 99]] == [*map(keys.count, keys), 0]
    assert history == functools.reduce(type(history).adding, sorted(keys), NO_HISTORY)


@pytest.mark.thorough
def test_a_proof_that_would_pass_the_last_ply_is_given_up():
    position = entrance(maze(ROUND, points="tally", repetition="share_out"), 1, rooms=3000)
    assert plywise.solve(position, threads=1).status == "no proof"
    position = entrance(maze(ROUND, points="tally"), 1, rooms=3000)
    assert simulated_crew.solve(position, 2)[0].status == "no proof"
    assert plywise.solve(entrance(position.game, 1, rooms=300)).margin == 0


@pytest.mark.thorough
def test_retrograde_analysis_knows_no_last_ply():
    solution = plywise.solve(entrance(maze(ROUND, points="tally"), 1, rooms=3000), threads=1)
    assert (solution.status, solution.margin) == ("solved", 0)


@pytest.mark.parametrize("name", ["points, settlement", "wins, second time"])
def test_a_sound_game_passes_its_check(name):
    verdict = check_game(maze(**GAMES[name]), 20, 0)
    assert (verdict.faults, verdict.compile_fault) == ([], None)
    assert sum(verdict.wins) + verdict.draws == 20


@pytest.mark.parametrize(
    ("source", "function", "kind"),
    [
        ("def tally(state):\n    return 1", "points", "wrong answer"),
        ("def tally(state):\n    return 0, 30_000", "points", "wrong answer"),
        ("def tally(state):\n    return 9, 0", "result", "wrong winner"),
        ("def tally(state):\n    state.room += 1", "points", "state not restored"),
        ("def share_out(state):\n    pass", "settlement", "never ends"),
        ("def share_out(state):\n    state.scores[2] = 0", "settlement", "index out of range"),
        ("def descent(state):\n    return state.turn", "progress", "comes back"),
        ("def descent(state):\n    return None", "progress", "wrong answer"),
        (f"{NO_LOOPS}def upper_bound(state):\n    return -20", "upper_bound", "false bound"),
    ],
)
def test_the_check_names_a_false_declaration(source, function, kind):
    faults = check_game(maze(source, **GAMES["points, settlement"]), 30, 0).faults
    assert [(each.function, each.kind) for each in faults] == [(function, kind)]
