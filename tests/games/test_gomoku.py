"""Gomoku's four rules, its shapes and its tactics."""

import random

import pytest
from gomoku_checker import Grid, name_of, point_of
from support import claimed_value, perfect_move_value, random_game

import plywise
from plywise.classic import shapes
from plywise.games.gomoku import knowledge, network
from plywise.games.gomoku.board import free_window, own_window

RULES = ["freestyle", "standard", "renju", "caro"]


def set_up(rule, black, white="", side="b", size=15):
    stones = dict.fromkeys(black.split(), "x") | dict.fromkeys(white.split(), "o")
    rows = (
        "".join(stones.get(f"{chr(97 + column)}{row}", ".") for column in range(size))
        for row in range(size, 0, -1)
    )
    return plywise.game(f"gomoku:size={size},rule={rule}").position(f"{'/'.join(rows)} {side}")


@pytest.mark.parametrize(
    ("rule", "side", "wins"),
    [
        ("freestyle", "b", True),
        ("standard", "b", False),
        ("standard", "w", False),
        ("renju", "w", True),
        ("caro", "b", False),
    ],
)
def test_overlines(rule, side, wins):
    stones = ["a1 b1 c1 e1 f1", ""][:: 1 if side == "b" else -1]
    assert bool(set_up(rule, *stones, side).play("d1").outcome()) == wins


@pytest.mark.parametrize(
    ("black", "move", "reason"),
    [
        ("a1 b1 c1 e1 f1", "d1", "an overline"),
        ("c8 e8 g8 i8", "f8", "two fours"),
        ("g8 i8 h7 h9", "h8", "two open threes"),
    ],
)
def test_a_forbidden_point_says_why(black, move, reason):
    with pytest.raises(plywise.IllegalMoveError, match=reason):
        set_up("renju", black).play(move)


@pytest.mark.parametrize(
    ("black", "white", "wins"),
    [
        ("b1 c1 e1 f1", "a1 g1", False),
        ("b1 c1 e1 f1", "a1 h1", True),
        ("a1 b1 c1 e1", "f1", True),  # the edge closes nothing
        ("b1 c1 e1 f1 d2 d3 d4 d5", "a1 g1 d6", True),
    ],
)
def test_a_five_of_caro_needs_an_end_that_no_stone_closes(black, white, wins):
    assert bool(set_up("caro", black, white).play("d1").outcome()) == wins


def test_in_caro_a_four_can_be_stopped_from_its_far_end():
    position = set_up("caro", "c8 d8 e8 f8", "b8", "w")
    lines = plywise.analyse(position, depth=2, lines=5, threads=1).lines
    assert {line.move for line in lines if line.score.result != "loss"} == {"g8", "h8"}


def test_a_five_outranks_any_foul():
    position = set_up("renju", "a1 b1 c1 e1 f1 d2 d3 d4 d5").play("d1")
    assert position.outcome() == plywise.Outcome(0, None, "five")


def test_black_loses_with_no_legal_point_and_a_full_board_draws():
    rows = "ooxxoo/xxooxx/ooxxoo/xxooxx/ooxxoo/xxx.xx"
    stuck = plywise.game("gomoku:size=6,rule=renju").position(f"{rows} b")
    assert stuck.outcome() == plywise.Outcome(1, None, "no move")
    full = plywise.game("gomoku:size=6,rule=standard").position(f"{rows} b").play("d1")
    assert full.outcome() == plywise.Outcome(None, None, "full board")


@pytest.mark.parametrize(
    ("line", "exact", "shape"),
    [
        (".xx*xx.", False, shapes.FIVE),
        ("xxx*xx.", True, shapes.DEAD),
        (".xx*x..", False, shapes.OPEN_FOUR),
        ("x.x*x.x", False, shapes.OPEN_FOUR),
        ("oxx*x..", False, shapes.CLOSED_FOUR),
        ("x.xx*x.", True, shapes.CLOSED_FOUR),
        ("..x.*x.", False, shapes.OPEN_THREE),
        ("o.x*x.o", False, shapes.CLOSED_THREE),
        ("..x..*.", False, shapes.OPEN_TWO),
        ("ox*....", False, shapes.CLOSED_TWO),
        ("...*...", False, shapes.ONE),
        ("ox*xxo.", False, shapes.DEAD),
    ],
)
def test_shapes(line, exact, shape):
    game = plywise.game(f"gomoku:size=7,rule={RULES[exact]}")
    board = game.position("......./" * 6 + line.replace("*", ".") + " b").board()
    point = line.index("*")
    own, free = own_window(board, 0, point, 0), free_window(board, point, 0)
    shapes.tabulate_ternary(table := shapes.Shapes())
    assert shapes.window_shape(table, own, free, exact) == shape


@pytest.mark.parametrize("rule", RULES)
def test_incremental_knowledge_equals_fresh_knowledge(rule):
    def summary(board, ply, position):
        network.prepare_policy(board, ply)
        points = [game.read_move(board, each) for each in position.moves()]
        logits = [(network.own_logit(board, at), network.linked_logit(board, at)) for at in points]
        return bytes(board.threats[ply].lines), network.value(board, ply), logits

    def fresh_summary(position):
        board = position.board()
        knowledge.prepare(board)
        return summary(board, 0, position)

    positions, names = random_game(f"gomoku:size=9,rule={rule}", 4)
    game, board, played = positions[0].game, positions[0].board(), []
    knowledge.prepare(board)
    # Asked only now and then, so that the network has several moves to catch up with.
    for ply, name in enumerate(names):
        if ply % 7 == 6:
            assert summary(board, ply, positions[ply]) == fresh_summary(positions[ply])
        played.append(game.read_move(board, name))
        game.rules.play(board, ply, played[-1])
        knowledge.update_evaluation(board, ply, played[-1])
    for ply, move in reversed(list(enumerate(played))):
        knowledge.revert_evaluation(board, ply, move)
        game.rules.undo(board, ply, move)
        if ply % 5 == 0:
            assert summary(board, ply, positions[ply]) == fresh_summary(positions[ply])


@pytest.mark.thorough
@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("limits", [{"nodes": 1}, {"depth": 1}, {"depth": 2}, {"nodes": 5000}])
def test_it_takes_a_five_and_blocks_a_four(rule, limits):
    checked = 0
    for seed in range(3):
        for position in random_game(f"gomoku:size=8,rule={rule}", seed)[0][-12:-1]:
            text, side = str(position).split()
            passed = position.game.position(f"{text} {'w' if side == 'b' else 'b'}")
            fives, threats = (
                {
                    move
                    for move in each.moves()
                    if (outcome := each.play(move).outcome()) and outcome.reason == "five"
                }
                for each in (position, passed)
            )
            wanted = fives or (threats & set(position.moves()) if len(threats) == 1 else None)
            if wanted and not fives:
                grid = Grid(str(passed), rule)
                stone = "xo"[passed.turn]
                wanted = set(map(name_of, grid.blocks(stone, [*map(point_of, threats)])))
            if wanted:
                checked += 1
                assert plywise.analyse(position, seed=seed, **limits).best in wanted
    assert checked >= 3


def test_known_positions():
    start, renju = plywise.game("gomoku").start(), plywise.game("gomoku:rule=renju").start()
    block = start.play("h8h7i7g9h6g5g7i6g8f8f6e5f5j10i10i11k9h10j12l10")
    assert plywise.analyse(block, depth=6, threads=1).best == "e7"
    assert plywise.analyse(start.play("h8g6f6g5f7g4h7g3g2a1"), depth=6, threads=1).best == "g7"
    lost = renju.play("h8g6f6g5f7g4h7g3g2a1")
    line = plywise.analyse(lost, depth=6, threads=1).lines[0]
    assert "g7" not in lost.moves() and line.move in lost.moves()
    assert (line.score.result, line.score.plies, line.score.proven) == ("loss", 2, True)


@pytest.mark.parametrize("corner", ["a1", "a15", "o1", "o15"])
def test_a_corner_opening_is_answered(corner):
    position = plywise.game("gomoku").start().play(corner)
    assert plywise.analyse(position, time=0.05).best in position.moves()


def crowded_position(rule, chooser):
    """An unfinished 7x7 board with six free points and many long lines."""
    game = plywise.game(f"gomoku:size=7,rule={rule}")
    while True:
        cells = chooser.choices("xo", [3, 2], k=49)
        row = chooser.randrange(7)
        for index in chooser.sample(range(7 * row, 7 * row + 7), 2) + chooser.sample(range(49), 5):
            cells[index] = "."
        rows = "/".join("".join(cells[start : start + 7]) for start in range(0, 49, 7))
        try:
            position = game.position(f"{rows} {chooser.choice('bw')}")
        except plywise.PositionError:
            continue
        if not position.outcome():
            return position


@pytest.mark.thorough
@pytest.mark.parametrize("rule", RULES)
def test_proofs_equal_brute_force(rule):
    chooser = random.Random(7)
    for _ in range(12):
        position = crowded_position(rule, chooser)
        solution = plywise.solve(position, every_move=True)
        assert {move: claimed_value(value) for move, value in solution.moves.items()} == {
            move: perfect_move_value(position, move) for move in position.moves()
        }


@pytest.mark.thorough
@pytest.mark.parametrize("rule", RULES)
def test_selective_proofs_survive_a_search_of_every_move(rule):
    """Threat reasoning on open boards, checked by a search that uses none of it."""
    checked = 0
    for seed in range(12):
        for position in random_game(f"gomoku:size=8,rule={rule}", seed)[0][8:-1:2]:
            score = plywise.analyse(position, depth=5, threads=1).lines[0].score
            if score.proven and score.plies and 3 <= score.plies <= 5:
                plain = plywise.analyse(position, depth=score.plies, selective=False).lines[0].score
                assert plain.result == score.result
                checked += 1
    assert checked >= 10
