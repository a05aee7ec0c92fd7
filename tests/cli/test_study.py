"""Positions from records and from lists of stones, chosen moves, and wins by fours or threats."""

import json

import pytest
from gomoku_checker import OTHER, Checker, name_of
from gomoku_positions import RULES, tense_positions
from support import run

import plywise

RENJU = plywise.game("gomoku:rule=renju")


def lines_of(*arguments):
    return json.loads(run("analyse", *arguments, "--depth", 3, "--threads", 1, "--json").stdout)[
        "lines"
    ]


@pytest.mark.thorough
def test_a_record_or_stones_give_the_same_as_the_moves(tmp_path, own_data):
    (file := tmp_path / "two.sgf").write_text("(;GM[4];B[aa])(;GM[4];B[hh];W[hg];B[ih];W[aa])")
    run("games", "import", file)
    expected = lines_of("gomoku", "--moves", "h8 h9 i8")
    assert lines_of(file, "--number", 2, "--ply", 3) == expected
    assert lines_of("last", "--ply", 2, "--moves", "i8") == expected
    assert lines_of("gomoku", "--black", "I8, h8", "--white", "h9") == expected
    solved = run("solve", "gomoku", "--white", "c3 c4 c5", "--turn", "white").stdout
    assert "Solved for white: win" in solved


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gomoku", "--black", "h8", "--white", "h8"], "'h8' is given twice"),
        (["gomoku", "--black", "z99"], "--black has 'z99'"),
        (["kalah", "--black", "1"], "has no black and white stones"),
        (["gomoku", "--ply", "3"], "are for a record"),
        (["missing.sgf"], "No such file"),
        (["gomoku", "--only", "h8", "--exclude", "h8"], "every move is left out"),
        (["gomoku", "--exclude", "h88"], "cannot play 'h88'"),
    ],
)
def test_bad_input(arguments, cause):
    result = run("analyse", *arguments)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1) and cause in result.stderr


def test_moves_are_pinned_or_left_out():
    four = "gomoku", "--moves", "h8 a1 i8 a3 j8 g8 k8 a5", "--lines", 2
    assert "l8" not in [line["move"] for line in lines_of(*four, "--exclude", "l8")]
    assert {line["move"] for line in lines_of(*four, "--only", "b2 l8 c3", "--exclude", "l8")} == {
        "b2",
        "c3",
    }


def test_mirror_images_are_shown_once():
    def offsets(**arguments):
        lines = plywise.Engine().analyse(RENJU.start().play("h8"), depth=4, **arguments).lines
        points = ((ord(line.move[0]) - ord("h"), int(line.move[1:]) - 8) for line in lines)
        return [tuple(sorted(map(abs, point))) for point in points]

    assert len(set(offsets(lines=8))) == 8 > len(set(offsets(lines=8, distinct=False)))
    assert len(offsets(lines=50)) == 50


def first_fours(grid, stone):
    """The first moves of every win by fours, by trying them all."""

    def wins(point):
        grid.cells[point] = stone
        fives = grid.fives_with(stone, point)
        is_won = bool(fives) and not grid.fives(OTHER[stone]) and bool(grid.free())
        for block in grid.blocks(stone, fives) if is_won else ():
            if is_won and grid.is_legal(OTHER[stone], block):
                grid.cells[block] = OTHER[stone]
                is_won = any(map(wins, grid.fours(stone)))
                grid.cells[block] = "."
        grid.cells[point] = "."
        return is_won

    return {name_of(point) for point in grid.fours(stone) if wins(point)}


@pytest.mark.thorough
@pytest.mark.parametrize("rule", RULES)
def test_a_solve_by_fours_finds_just_the_moves_that_win_by_them(rule):
    verdicts, engine = set(), plywise.Engine(memory="4M")
    for position, grid, mover in tense_positions(rule, 60, size=8):
        if not grid.fives(mover) and len(grid.fours(mover)) <= 4:
            solution, expected = engine.solve(position, by="fours"), first_fours(grid, mover)
            assert set(solution.moves) == expected
            assert solution.status == ("solved" if expected else "no proof")
            assert solution.only_move == (len(expected) == 1 if expected else None)
            assert not expected or position.play(solution.pv).outcome().winner == position.turn
            verdicts.add(solution.only_move)
    assert verdicts >= {None, False}


def test_a_win_by_threats_is_no_win_by_fours_even_after_a_solve(monkeypatch):
    monkeypatch.setattr("plywise.search.forcing._PATIENCE_NODES", 300_000)
    position, engine = (
        plywise.game("gomoku").start().play("f8 a1 g8 a15 h6 o1 h7 o15"),
        plywise.Engine(),
    )
    assert engine.solve(position).result == "win"
    assert engine.solve(position, by="fours").status == "no proof"
    solution = engine.solve(position, by="threats")
    assert solution.result == "win" and position.play(solution.pv).outcome().winner == 0
    assert "h8" in solution.moves

    def prover(text):
        return engine.solve(position.game.position(text), weak=True).best

    assert Checker(
        str(position),
        "freestyle",
        lambda text: solution.best if text == str(position) else prover(text),
    ).wins()


@pytest.mark.thorough
def test_the_command_says_whether_the_first_move_is_the_only_one():
    stones = "--black", "e8 f8 g8 h5 h6 h7", "--white", "d8 h4 a1 a3 a5 a7"
    assert "h8 is the only first move" in run("solve", "gomoku", *stones, "--by", "VCF").stdout
    assert "has no fours or threats" in run("solve", "kalah", "--by", "fours").stderr
    assert "use fours or threats" in run("solve", "gomoku", "--by", "luck").stderr
