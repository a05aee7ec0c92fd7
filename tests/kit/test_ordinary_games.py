"""Games in everyday Python, with lists, tuples as moves and large moves, in every tool."""

import json
import re
from pathlib import Path

import pytest
from support import (
    DATA,
    TIC_TAC_TOE,
    claimed_value,
    perfect_move_value,
    random_game,
    run,
)

import plywise
from plywise.checking.trial import check_game
from plywise.classic.engine import ClassicEngine
from plywise.core.moves import MoveList
from plywise.core.scenes import cells_by_move
from plywise.native.binding import Source
from plywise.native.program import Mode, build

GAMES = DATA / "games"
OTHELLO, MORRIS, SLICE_COPY, JUMPERS = (
    str(GAMES / f"{name}.py")
    for name in ("plain_othello", "three_mens_morris", "slice_copy", "jumpers")
)
# Two runners on a track of 100. A move is 100 * from + to, or -1 for a rest that each has once.
RACE = """
from plywise import kit

@kit.state
class State:
    places = kit.array(2)
    rests = kit.array(2)

def start(state):
    state.places[:] = 0, 90

def moves(state):
    here = state.places[state.turn]
    yield from (100 * here + here + step for step in (3, 5, 4))
    if state.turn and not state.rests[1]:
        yield -1

def play(state, move):
    if move < 0:
        state.rests[state.turn] = 1
    else:
        state.places[state.turn] += move - 101 * state.places[state.turn]
    state.turn = 1 - state.turn

def result(state):
    if state.places[0] >= 14 or state.places[1] >= 104:
        return sum(state.places) % 2
"""


@pytest.fixture(autouse=True)
def nothing_is_interpreted(caplog):
    yield
    assert "cannot be compiled" not in str(caplog.get_records("call"))


def load(tmp_path, source):
    (tmp_path / "mine.py").write_text(source, "utf-8")
    return plywise.game(str(tmp_path / "mine.py"))


def assert_solved_as_by_minimax(position):
    solution = plywise.solve(position, every_move=True, threads=2, memory="16M")
    values = {move: claimed_value(value) for move, value in solution.moves.items()}
    assert values == {move: perfect_move_value(position, move) for move in position.moves()}
    assert position.play(solution.pv).outcome()


@pytest.mark.thorough
@pytest.mark.parametrize("name", [OTHELLO, MORRIS, SLICE_COPY, JUMPERS])
def test_it_compiles_and_passes_its_check(name):
    verdict = check_game(plywise.game(name), 20, 0)
    assert (verdict.faults, verdict.compile_fault) == ([], None)
    assert sum(verdict.wins) + verdict.draws == 20


@pytest.mark.thorough
@pytest.mark.parametrize("name", [OTHELLO, MORRIS, JUMPERS])
def test_the_compiled_search_is_the_interpreted_one(name, monkeypatch):
    def searches():
        found = [plywise.analyse(each, nodes=300, lines=2, threads=1) for each in positions]
        return [(each.lines, each.nodes) for each in found]

    positions = random_game(name, 1)[0][:7:3]
    compiled = searches()
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    assert searches() == compiled


@pytest.mark.thorough
def test_a_slice_is_a_copy():
    assert plywise.solve(plywise.game(SLICE_COPY).start()).result == "win"


@pytest.mark.thorough
@pytest.mark.parametrize("name", [OTHELLO, JUMPERS])
def test_solutions_equal_minimax(name, monkeypatch):
    monkeypatch.setattr("plywise.search.team._SOLO_NODES", 0)
    assert_solved_as_by_minimax(random_game(name, 2)[0][-6])


@pytest.mark.thorough
def test_where_positions_repeat_only_the_truth_is_proven():
    """The oracle goes back from the finished positions. What it never reaches is a draw."""
    start = plywise.game(MORRIS).start()
    children, waiting = {}, [start]
    while waiting:
        if (position := waiting.pop()) not in children:
            children[position] = [position.play(move) for move in position.moves()]
            waiting += children[position]
    known = {each: ("loss", 0) for each in children if not children[each]}
    for plies in range(1, 30):
        result, needs, wanted = ("win", any, "loss") if plies % 2 else ("loss", all, "win")
        known |= {
            position: (result, plies)
            for position, after in children.items()
            if position not in known and needs(known.get(each, "?")[0] == wanted for each in after)
        }
    assert start not in known
    engine, proofs = plywise.Engine(threads=1, memory="16M"), 0
    for position in [each for each in children if children[each]][::60]:
        score = engine.analyse(position, depth=30).lines[0].score
        assert (score.result, score.plies) == known.get(position, (None, None))
        assert score.proven == (position in known)
        proofs += score.proven
    assert proofs > 20
    assert plywise.solve(start, threads=1, memory="16M").result in (None, "draw")


def test_a_move_may_be_a_path_and_its_name_may_see_the_state():
    start = plywise.game(JUMPERS).start()
    assert start.moves() == ["c3-b4", "c3-d4", "g3-h4", "f4-e5", "f4-g5"]
    position = start.play("F4-G5 e7-f6")
    assert position.moves() == ["g5xe7xc9"]
    assert position.after("g5xe7xc9")[1] == plywise.analyse(position, depth=3).best == "g5xe7xc9"
    with pytest.raises(plywise.IllegalMoveError, match="use g5xe7xc9"):
        position.play("g5-h6")


def test_the_classic_engine_names_each_move_in_its_own_position():
    position = plywise.game(JUMPERS).start().play("f4-g5")
    findings = ClassicEngine(position.game, depth=3).search(position, logged=True)
    assert findings.moves == position.moves()
    path = [position]
    for visit, name in zip(findings.log[::-1], findings.names[::-1], strict=True):
        path[visit.ply :] = [path[visit.ply - 1].play(name)]
    assert "g5xe7xc9" in findings.names


@pytest.mark.thorough
def test_the_commands_take_such_a_game():
    played = run("play", JUMPERS, "--side", "white", "--level", 1, stdin="f4-g5\nq\n").stdout
    assert re.search(r"[a-j][78]-[a-j][67]", played) and "compiled" not in played
    told = run("analyse", JUMPERS, "--moves", "f4-g5 e7-f6", "--depth", 4, "--json")
    assert (json.loads(told.stdout)["best"], told.stderr) == ("g5xe7xc9", "")


@pytest.mark.thorough
def test_small_and_large_numbers_may_mix(tmp_path):
    start = load(tmp_path, RACE).start()
    assert start.moves() == ["3", "4", "5"]
    assert start.play("5").moves() == ["9093", "9095", "9094", "-1"]
    assert_solved_as_by_minimax(start)


@pytest.mark.thorough
def test_numbers_and_tuples_may_mix(tmp_path):
    source = RACE.replace("100 * here + here + step", "(here, step)")
    source = source.replace("move < 0", "move == -1").replace(
        "move - 101 * state.places[state.turn]", "move[1]"
    )
    start = load(tmp_path, source).start()
    assert start.play("0-5").moves() == ["90-3", "90-5", "90-4", "-1"]
    assert_solved_as_by_minimax(start)


@pytest.mark.parametrize("stray", ["[1, 2]", "(1, None)", "0.5"])
@pytest.mark.parametrize("mode", [Mode.COMPILED, Mode.INTERPRETED])
def test_a_move_of_another_kind_is_an_error(tmp_path, stray, mode):
    game = load(tmp_path, RACE.replace("yield -1", f"yield {stray}"))
    [list_moves] = build("stray", Source([game.rules.legal_moves], None, game.rules.board), mode)
    with pytest.raises(plywise.GameError, match="no whole number of 64 bits, nor a short tuple"):
        list_moves(game.start().play("3").board(), 0, MoveList())


def test_moves_too_long_to_keep_are_an_error_and_no_crash(tmp_path):
    game = load(
        tmp_path, RACE.replace("yield -1", "yield from (tuple(range(n)) for n in range(200))")
    )
    source = Source([game.rules.legal_moves], None, game.rules.board)
    [list_moves] = build("long", source, Mode.COMPILED)
    with pytest.raises(plywise.GameError, match="nor a short tuple"):
        list_moves(game.start().play("3").board(), 0, MoveList())


@pytest.mark.thorough
def test_a_line_that_the_interpreter_contradicts_is_not_reported(tmp_path):
    source = Path(SLICE_COPY).read_text().replace("state.cells[1] == 0", "state.cells[0] << 62 > 0")
    with pytest.raises(plywise.GameError, match=r"after '0 0' it is a win, though .* a loss in 2"):
        plywise.solve(load(tmp_path, source).start())


def test_check_names_the_field_that_differs(tmp_path):
    source = Path(SLICE_COPY).read_text().replace("= before[1]", "= (before[0] + 2 << 62) // 2**62")
    [fault] = check_game(load(tmp_path, source), 1, 0).faults
    assert (fault.function, fault.kind) == ("play", "compiled differs")
    assert fault.detail.startswith("state.cells[1] is -2 compiled, but 2 interpreted")


def test_check_blames_moves_for_a_tuple_that_differs(tmp_path):
    source = Path(SLICE_COPY).read_text().replace("yield 0", "yield 1, state.turn + 2 << 62 > 0")
    [fault] = check_game(load(tmp_path, source), 1, 0).faults
    assert (fault.function, fault.kind) == ("moves", "compiled differs")


def test_a_name_with_a_spare_parameter_still_gets_only_the_move(tmp_path):
    source = Path(TIC_TAC_TOE).read_text().replace("name(move):", "name(move, first=1):")
    game = load(tmp_path, source.replace("move + 1", "move + first"))
    assert (game.start().moves()[0], game.write_move(0, 8)) == ("1", "9")


@pytest.mark.thorough
def test_a_draw_whose_line_goes_in_circles_is_solved(tmp_path):
    source = Path(SLICE_COPY).read_text().partition("def moves")[0] + (
        "def moves(state):\n    return [0, 1]\n"
        "def play(state, move):\n    state.cells[0], state.turn = move, 1 - state.turn\n"
        "def result(state):\n    return kit.DRAW if state.cells[0] else None\n"
        "def lower_bound(state):\n    return 0\n"
        "upper_bound = lower_bound\n"
    )
    solution = plywise.solve(load(tmp_path, source).start())
    assert (solution.status, solution.result) == ("solved", "draw")


def test_explanations_and_boards_name_such_moves():
    start = plywise.game(JUMPERS).start()
    assert list(cells_by_move(start)) == start.moves()
    told = run("explain", JUMPERS, "--moves", "f4-g5", "--depth", 2, NUMBA_DISABLE_JIT="1")
    assert "g5xe7xc9" in told.stdout
