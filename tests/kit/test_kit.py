"""Games written with the kit: the examples, every tool on them, and `plywise check`."""

import json
import pickle
import sys
from pathlib import Path

import pytest
from support import EXAMPLES, TIC_TAC_TOE, claimed_value, perfect_move_value, random_game, run

import plywise
from plywise.checking.trial import check_game
from plywise.errors import CompileError
from plywise.native.binding import Source
from plywise.native.program import Mode, load_compiled

CONNECT_FOUR, DOTS = str(EXAMPLES / "connect_four.py"), str(EXAMPLES / "dots_and_boxes.py")
SOURCE = Path(TIC_TAC_TOE).read_text("utf-8")
NIM = """
from plywise import kit

@kit.state
class State:
    heaps = kit.array(2, 2)
    taken: int

def start(state):
    state.heaps[0][1] = state.heaps[-1][0] = 2

def moves(state):
    sizes = {heap: size(state, heap) for heap in range(4)}
    return [3 * heap + count for heap in sizes for count in (1, 2) if count <= sizes[heap]]

def size(state, heap):
    return state.heaps[heap // 2][heap % 2]

def play(state, move):
    state.heaps[move // 6][move // 3 % 2] -= move % 3
    state.taken += move % 3
    state.turn = 1 - state.turn

def result(state):
    return 1 - state.turn if state.taken == 4 else None
"""


@pytest.fixture
def written(tmp_path):
    def write(source, name="mine.py"):
        (tmp_path / name).write_text(source, "utf-8")
        return str(tmp_path / name)

    return write


def altered(old, new):
    assert old in SOURCE
    return SOURCE.replace(old, new, 1)


@pytest.mark.thorough
def test_tic_tac_toe_has_its_known_tree():
    start = plywise.game(TIC_TAC_TOE).start()
    assert [plywise.perft(start, length) for length in (5, 6, 9)] == [15120, 54720, 127872]
    assert plywise.solve(start).result == "draw"


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "moves"),
    [
        (TIC_TAC_TOE, "5 2 1"),
        (CONNECT_FOUR, list("74223417356477411661335734732425665")),
        (DOTS, "b1 d1 f1 a2 g2 a4 g4 a6 g6 b7 d7 f7 c2 b3 e4 d5 c6"),
    ],
)
def test_solutions_equal_minimax_on_the_interpreter(name, moves):
    position = plywise.game(name).start().play(moves)
    solution = plywise.solve(position, every_move=True)
    assert {move: claimed_value(value) for move, value in solution.moves.items()} == {
        move: perfect_move_value(position, move) for move in position.moves()
    }
    assert len(solution.moves) > 1


@pytest.mark.thorough
def test_a_turn_with_extra_moves_is_whole():
    position = plywise.game(DOTS).start().play("b1 a2 c2")
    turn = plywise.analyse(position, depth=4).lines[0].turn
    assert (turn[0], len(turn)) == ("b3", 2)


@pytest.mark.parametrize("name", [TIC_TAC_TOE, CONNECT_FOUR, DOTS])
def test_positions_survive_text_and_pickles(name):
    positions, moves = random_game(name, 0)
    for position in positions:
        assert position.game.position(str(position).upper()) == position
    assert pickle.loads(pickle.dumps(positions[-1])) == positions[0].play(", ".join(moves).upper())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "expected cells"),
        ("0,0,0 x", "cells has 9 numbers, not 3"),
        ("0,0,0,0,0,0,0,0,z x", "'z' in cells"),
        (f"0,0,0,0,0,0,0,0,{2**63} x", "64 bits"),
        ("0,0,0,0,0,0,0,0,0 y", "x or o"),
        ("7,7,7,0,0,0,0,0,0 x", "result gave"),
    ],
)
def test_a_bad_position_is_refused(text, cause):
    with pytest.raises(plywise.PositionError, match=cause):
        plywise.game(TIC_TAC_TOE).position(text)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def broken(:", "mine.py, line 1"),
        ("\n1 / 0", "mine.py, line 2.*ZeroDivisionError"),
        ("raise SystemExit", "SystemExit"),
        ("", "no class State"),
        (
            altered("def play(state, move)", "def play(state)"),
            r"needs a function play\(state, move",
        ),
        (altered("cells = kit.array(9)", "cells = [0] * 9"), "line 9.*cells cannot be in a state"),
        (altered("array(9)", "array(2000)"), "at most 1024 numbers"),
        (altered('"o")', '"X")'), "two different words"),
    ],
    ids=range(8),
)
def test_a_file_that_is_no_game_says_why(written, source, cause):
    with pytest.raises(plywise.GameError, match=cause):
        plywise.game(written(source))


def test_a_file_may_have_a_byte_order_mark_and_crlf(written):
    game = plywise.game(written("\ufeff" + SOURCE.replace("\n", "\r\n"), "Mine.PY"))
    assert game.start().play("1 4 2 5 3").outcome() == plywise.Outcome(0, None, "rules")


def test_an_installed_package_adds_a_game(tmp_path, monkeypatch):
    (tmp_path / "noughts.py").write_text(SOURCE, "utf-8")
    (metadata := tmp_path / "noughts-1.0.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: noughts\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text("[plywise.games]\nnoughts = noughts\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert len(plywise.game("Noughts").start().moves()) == 9
    with pytest.raises(plywise.GameError, match="oware, noughts or the path"):
        plywise.game("crosses")
    del sys.modules["noughts"]


def test_a_game_that_cannot_compile_runs_interpreted_with_the_defaults(written, caplog):
    start = plywise.game(written(NIM)).start()
    assert (str(start), start.moves()) == ("0,2,2,0/0 first", ["4", "5", "7", "8"])
    assert start.view().text == "heaps:\n0 2\n2 0\ntaken: 0"
    solution = plywise.solve(start)
    assert (solution.result, solution.plies) == ("loss", 4)
    assert "mine.py, line 13, in moves: it " in caplog.text


@pytest.mark.thorough
def test_a_fault_in_the_compiled_search_is_an_error_and_no_crash(written):
    source = altered(
        "    state.cells[move] = 1",
        "    state.cells[move + 10**9 * (state.cells[7] == 3)] = 1",
    )
    source = source.replace("yield cell", "yield cell + 0.5 * (sum(state.cells) == 15)")
    game, engine = plywise.game(written(source)), plywise.Engine(threads=1)
    with pytest.raises(
        plywise.GameError, match=r"play failed in the search: mine\.py, line 21: an ind"
    ):
        engine.solve(game.position("0,0,0,0,0,0,0,3,0 x"))
    with pytest.raises(plywise.GameError, match="no whole number of 64 bits"):
        engine.solve(game.position("3,4,7,0,0,0,0,0,0 x"))
    assert engine.solve(game.position("1,1,0,2,2,0,0,0,0 x")).best == "3"
    with pytest.raises(plywise.GameError, match="line 21, in play: an index is out of range"):
        game.position("0,0,0,0,0,0,0,3,0 x").play("9")


def test_an_edit_is_never_served_stale_code(written):
    def fingerprint(source):
        rules = plywise.game(written(source)).rules
        return Source([rules.play], rules, rules.board).fingerprint()

    edits = [("(2, 4, 6)]", "(2, 4, 7)]"), ("- 1\n", "- 2\n"), ("array(9)", "array(10)")]
    assert len({fingerprint(SOURCE), *(fingerprint(altered(*edit)) for edit in edits)}) == 4
    assert fingerprint(f"# a comment\n{SOURCE}") == fingerprint(SOURCE)


def test_a_checkpoint_is_not_resumed_after_an_edit(written, tmp_path):
    plywise.solve(plywise.game(written(NIM)).start(), checkpoint=tmp_path / "kept")
    with pytest.raises(plywise.CheckpointError, match="edition"):
        edited = plywise.game(written(NIM.replace("1 - state.turn if", "state.turn if")))
        plywise.solve(edited.start(), checkpoint=tmp_path / "kept")


def test_a_record_never_runs_the_file_that_it_names(written, tmp_path):
    trap = written(f"open({str(tmp_path / 'sprung')!r}, 'w').close()", "trap.py")
    record = written(f"Plywise record 1\nGame: {trap}\n\n5 1\n", "game.ply")
    with pytest.raises(plywise.RecordError, match="name it with --game"):
        plywise.read_games(record)
    assert plywise.read_games(record, TIC_TAC_TOE)[0].moves == ["5", "1"]
    assert not (tmp_path / "sprung").exists()


@pytest.mark.thorough
def test_the_commands_take_a_file():
    played = run("play", TIC_TAC_TOE, "--side", "both", stdin="5\n1\nq\n").stdout
    resumed = run("play", "--resume", played.split("--resume ")[1].split()[0], stdin="2\n4\n8\n")
    assert "The game is over: x wins." in resumed.stdout
    told = run("ugi", TIC_TAC_TOE, stdin="position startpos moves 1 4 2\ngo depth 3\n").stdout
    assert "bestmove 3" in told
    match = run("match", TIC_TAC_TOE, "depth=9", "depth=9", "--games", 2, "--jobs", 1, "--json")
    summary = json.loads(match.stdout)
    assert (summary["games"], summary["score"]) == (2, 0.5)
    explained = run("explain", TIC_TAC_TOE, "--moves", "1 4 2", "--json", NUMBA_DISABLE_JIT="1")
    assert json.loads(explained.stdout)["best"] == "3"


COUNTER = "calls = [0]\n\ndef key(state):\n    calls[0] += 1\n    return calls[0]\n"
# It knows the cells that are taken, but not whose they are.
BLIND_KEY = (
    "def key(state):\n    return sum((mark > 0) << cell for cell, mark in enumerate(state.cells))\n"
)
FAULTS = [
    (SOURCE + BLIND_KEY, ("key", "shared key", 8)),
    (altered("state.cells[first] - 1", "state.cells[first]"), ("result", "wrong answer", 6)),
    (
        altered(
            "            yield cell",
            "            state.cells[cell] = 3 * (cell == 8 > state.cells[0] > 0)\n"
            "            yield cell",
        ),
        ("moves", "state not restored", 1),
    ),
    (SOURCE + COUNTER, ("key", "unstable key", 0)),
    (SOURCE + "def key(state):\n    return state.cells[0]\n", ("key", "shared key", 1)),
    (
        altered("cells[move] = 1", "cells[move + (move == 8)] = 1"),
        ("play", "index out of range", 1),
    ),
    (
        altered("in range(9):\n        if state.cells[cell]", "in range(900):\n        if 0"),
        ("moves", "too many moves", 0),
    ),
    (altered("= 1 + state.turn", "= (1 + state.turn) * (move != 4)"), ("result", "never ends", 2)),
    (altered("None if 0 in state.cells else kit.DRAW", "None"), ("moves", "no move", 9)),
    (altered("state.turn = 1 - state.turn", "pass"), ("play", "wrong turn", 0)),
    (altered("state.cells[first] - 1", "'x'"), ("result", "wrong answer", 6)),
    (altered("str(move + 1)", "str(move // 2)"), ("name", "wrong answer", 0)),
    (SOURCE + "def upper_bound(state):\n    return 0\n", ("upper_bound", "false bound", 6)),
    (
        SOURCE + "def evaluate(state):\n    return (state.cells[4] << 62) * 4 % 1000\n",
        ("evaluate", "compiled differs", 2),
    ),
]


@pytest.mark.parametrize(
    ("source", "expected"), FAULTS, ids=[" ".join(each[1][:2]) for each in FAULTS]
)
def test_check_names_the_function_and_a_few_moves(written, source, expected):
    [fault] = check_game(plywise.game(written(source)), 40, 0).faults
    assert (fault.function, fault.kind) == expected[:2]
    assert len(fault.moves) <= expected[2]


def test_check_breaks_off_a_function_that_never_returns(written, monkeypatch):
    monkeypatch.setattr("plywise.checking.watchdog.PATIENCE_SECONDS", 0.2)
    game = plywise.game(written(SOURCE + "def evaluate(state):\n    while True:\n        pass\n"))
    [fault] = check_game(game, 2, 0).faults
    assert (fault.function, fault.kind) == ("evaluate", "never returns")


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return len({0, state.turn})", "builds a set"),
        ("return len({cell: 1 for cell in state.cells})", "builds a dict"),
        ("return len(PLAYERS[0])", "uses 'PLAYERS'"),
        ("return random.randrange(1)", "uses 'random.randrange'"),
        ("return hash(state.turn)", "uses 'hash', but compiled code lacks"),
        ("state.trun = 0", "sets a field"),
        ("return state.turn.bit_length()", "uses .bit_length"),
        ("state.cells = 0", "whole"),
    ],
)
def test_code_that_cannot_compile_gets_its_line_and_a_reason(written, body, reason):
    rules = plywise.game(
        written(f"{SOURCE}import random\ndef evaluate(state):\n    {body}\n")
    ).rules
    line = SOURCE.count("\n") + 3
    with pytest.raises(CompileError, match=f"mine.py, line {line}, in evaluate: it .*{reason}"):
        load_compiled("refused", Source([rules.evaluate], rules, rules.board), Mode.COMPILED)


@pytest.mark.thorough
def test_check_reports_and_exits(written):
    faulty = run("check", written(altered("cells[move] = 1", "cells[move + (move == 8)] = 1")))
    assert faulty.returncode == 1
    assert faulty.stdout == ("play: index out of range: mine.py, line 21, in play\n  Moves: 9\n")
    slow = run("check", written(NIM), "--json")
    assert slow.returncode == 1 and "line 13" in json.loads(slow.stdout)["compile_fault"]
    assert run("check", "kalah").returncode == 2


@pytest.mark.thorough
@pytest.mark.parametrize("name", [CONNECT_FOUR, DOTS])
def test_the_examples_pass_their_check(name):
    verdict = check_game(plywise.game(name), 10, 0)
    assert (verdict.faults, verdict.compile_fault) == ([], None)
    assert verdict.positions > 100
