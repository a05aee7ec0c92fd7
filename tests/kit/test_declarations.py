"""What a game declares with `kit.option`, `kit.scene` and `kit.game`, and Othello and Oware."""

import pickle

import pytest
from support import EXAMPLES, claimed_value, perfect_move_value, random_game, run

import plywise
from plywise.core.scenes import cells_by_move

MORRIS = str(EXAMPLES / "three_mens_morris.py")
ROW = """
from plywise import kit

SIZE = kit.option("size", 3, range(2, 6))
RULE = kit.option("rule", "last", ("last", "first"))

@kit.state
class State:
    cells = kit.array(SIZE)

def moves(state):
    return [cell for cell in range(SIZE) if not state.cells[cell]]

def play(state, move):
    state.cells[move] = 1 + state.turn
    state.turn = 1 - state.turn

def result(state):
    return None if 0 in state.cells else 1 - state.turn
"""
SCENE = 'kit.scene("squares", 1, SIZE, "cells"'


@pytest.fixture
def write(tmp_path):
    def write(more=""):
        (file := tmp_path / "row.py").write_text(ROW + more)
        return str(file)

    return write


def test_options_are_part_of_a_games_name_and_of_its_records(write, tmp_path):
    path = write()
    game = plywise.game(f"{path}:SIZE=5")
    assert (str(game), len(game.start().moves())) == (f"{path}:size=5,rule=last", 5)
    assert plywise.game(str(game)) == pickle.loads(pickle.dumps(game)) == game != plywise.game(path)
    plywise.write_games(file := tmp_path / "a.ply", [plywise.Record.of(game.start(), "4")])
    assert "Game: row.py:size=5,rule=last\n" in file.read_text()
    assert plywise.read_games(file, path)[0].start == game.start()


@pytest.mark.parametrize(
    ("options", "cause"),
    [("size=9", "from 2 to 5"), ("rule=x", "last or first"), ("colour=1", "use size or rule")],
)
def test_a_bad_option_is_named(write, options, cause):
    with pytest.raises(plywise.GameError, match=cause):
        plywise.game(f"{write()}:{options}")


def test_no_new_hook_is_found_by_its_bare_name(write):
    names = "points scene title rules repetition progress levels tell ending notation game GAME"
    game = plywise.game(write("".join(f"def {name}(): 1 / 0\n" for name in names.split())))
    final = game.start().play("0 1 2")
    assert (str(final), final.outcome()) == ("1,2,1 second", plywise.Outcome(0, None, "rules"))


def test_a_scene_names_moves_and_draws_but_leaves_the_positions_text(write):
    game = plywise.game(write(f'kit.game(title="A  row", scene={SCENE}), ending=lambda s: "luck")'))
    position = game.start().play("B1")
    assert (game.title(), position.moves(), str(position)) == (
        "A row",
        ["a1", "c1"],
        "0,1,0 second",
    )
    assert position == game.start().play("1")
    assert game.draw_text(position.board()) == " 1 . x .\n   a b c"
    assert position._repr_svg_().count("<circle") == 1
    assert position.play("a1 c1").outcome().reason == "luck"
    with pytest.raises(plywise.IllegalMoveError, match="runs from a1 to c1"):
        position.play("d1")
    with pytest.raises(plywise.PositionError, match="holds 7"):
        game.position("0,7,0 first")


@pytest.mark.parametrize(
    ("declaration", "cause"),
    [
        ("titel='x'", "takes no 'titel'"),
        ("title=3", "title cannot be 3"),
        ("repetition=1", "a count from 2"),
        ("points=lambda: 0", "points must be a function of state"),
        ("openings=['pie']", "a list of swap2"),
        ("levels={10: {'depth': 1}}", "1 to 9"),
        ("levels={1: {'time': 1}}", "a depth or nodes"),
        ("mirrors=['left-right']", "a scene that can be edited"),
        (f"scene={SCENE}), mirrors=['diagonal']", "left-right or top-bottom"),
        ("move_pattern='('", "unterminated"),
        ("scene=kit.scene('hexes', 1, 3, 'cells')", "pits, squares or points"),
        ("scene=kit.scene('squares', 2, 2, 'cells')", "an array of 4 numbers"),
        (f"scene={SCENE}, pieces={{1: (0, 'star', 'x')}})", "one of the shapes"),
        (f"scene={SCENE}, links=[(0, 3)])", "no cell 3"),
        (f"scene={SCENE}, colours=('red', '\"/><script>'))", "colours are two"),
        (f"scene={SCENE}, move=lambda state, move: 5)", "no cell 5"),
    ],
)
def test_a_bad_declaration_gets_one_line(write, declaration, cause):
    with pytest.raises(plywise.Error, match=cause) as refusal:
        plywise.game(write(f"kit.game({declaration})")).start().moves()
    assert "\n" not in str(refusal.value)


def test_declared_levels_replace_the_usual_ones(write):
    levels = plywise.game(write("kit.game(levels={2: {'nodes': 5, 'error': 3}})")).levels
    assert (levels[2].limits, levels[2].error, levels[3].limits) == ({"nodes": 5}, 3, {"depth": 2})


def test_morris_is_played_on_its_board_with_cells_typed_in_any_way():
    position = plywise.game(MORRIS).start().play("a1 b1 c1 a2 b3 c3")
    assert str(position) == ".xo/o../xox b" and position.game.position(".xo/o../xox b") == position
    assert cells_by_move(position) == {name: [name[:2], name[2:]] for name in position.moves()}
    assert position.play("B3-B2") == position.play("b3b2")
    assert "a1b2" in plywise.game(f"{MORRIS}:diagonals=yes").position(str(position)).moves()


@pytest.mark.thorough
def test_a_false_mirror_is_found_by_check(write):
    lopsided = "def result(state):\n    return 0 if state.cells[0] else None\n"
    path = write(f"{lopsided}kit.game(scene={SCENE}), mirrors=['left-right'])")
    result = run("check", path, "--games", 5)
    assert result.returncode == 1 and "false mirror" in result.stdout


@pytest.mark.thorough
def test_othello_on_four_by_four_is_worth_minus_ten():
    start = plywise.game("othello:size=4").start()
    solution = plywise.solve(start)
    assert (solution.margin, start.play(solution.pv).outcome().score) == (-10, (3, 13))


def test_othello_endings_equal_plain_minimax():
    for seed in range(4):
        position = random_game("othello", seed)[0][-8]
        solution = plywise.solve(position, every_move=True)
        expected = {move: perfect_move_value(position, move) for move in position.moves()}
        assert {move: claimed_value(value) for move, value in solution.moves.items()} == expected


def test_othello_as_people_write_it():
    start = plywise.game("othello").start()
    position = start.play("1. F5d6 2. C3")
    assert position == start.play("f5 d6 c3") and position.moves()[0] == "d3"
    assert start.game.position(str(position).lower().replace("-", ".") + ";") == position


@pytest.mark.parametrize(
    ("name", "text", "move", "cause"),
    [
        ("othello", None, "d4", "that cell is taken"),
        ("othello", None, "a1", "flip none"),
        ("othello", None, "pass", "passes only with none"),
        ("othello", None, "i9", "runs from a1 to h8"),
        ("othello:size=4", "OX-------------- X", "c1", "must pass"),
        ("oware", "1,0,0,0,0,1/23/0,0,0,0,0,0/23 s", "1", "must be given some"),
        ("oware", "1,0,0,0,0,1/23/0,0,0,0,0,0/23 s", "2", "south's pit 2 is empty"),
        ("oware", None, "7", "pits run from 1 to 6"),
        ("oware", None, "a", "a pit number"),
    ],
)
def test_a_refused_move_says_why(name, text, move, cause):
    game = plywise.game(name)
    with pytest.raises(plywise.MoveError, match=cause):
        (game.position(text) if text else game.start()).play(move)
