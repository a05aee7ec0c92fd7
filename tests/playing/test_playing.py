"""What the front ends share: the story of a move, the levels, and reviews."""

import json
import random

import pytest
from support import perfect_move_value, perfect_value, random_game, run

import plywise
from plywise.core.levels import LEVELS
from plywise.playing.opponent import Opponent, Strength
from plywise.playing.review import review_game


@pytest.mark.parametrize(
    "name", ["kalah", "kalah:pits=2,stones=9,capture=always", "relay", "avalanche:pits=4"]
)
def test_a_moves_steps_lead_to_the_next_position(name):
    for seed in range(5):
        positions, moves = random_game(name, seed)
        for before, move, after in zip(positions, moves, positions[1:], strict=False):
            rows, story = before.view().rows, before.story(move)
            for step in story.steps:
                assert rows[step.source[0]][step.source[1]] == step.stones
                rows[step.source[0]][step.source[1]] = 0
                for side, pit in step.targets:
                    rows[side][pit] += step.stones // len(step.targets)
            assert rows == after.view().rows
            assert ("moves again" in story.phrases) == (
                after.turn == before.turn and not after.outcome()
            )


@pytest.mark.parametrize(
    ("name", "moves", "phrases"),
    [
        ("kalah", "1 2 1 1", ["sows 1", "captures 8"]),
        (
            "avalanche:pits=2,stones=1",
            "1",
            ["sows 1", "relays 2 from pit 2", "relays 2 from north's pit 1"],
        ),
        ("pawns", "a1a2 b4b3 a2b3", ["takes a pawn"]),
        ("gomoku", "b1 a9 c1 b9 d1 c9 e1", ["threatens five at a1 and f1"]),
        ("gomoku", "b1 a9 c1 b9 d1 c9 e1 a1 f1", ["makes the line b1 c1 d1 e1 f1"]),
    ],
)
def test_what_a_move_is_said_to_do(name, moves, phrases):
    *earlier, last = moves.split()
    assert plywise.game(name).start().play(earlier).story(last).phrases == phrases


def replies(position, level, count):
    opponent = Opponent(
        position.game, Strength(level, {"nodes": 3000} if level == 10 else {}), 1, 1
    )
    return [opponent.reply(position).moves[0] for _ in range(count)]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_five_and_blocks_a_four(level):
    start = plywise.game("gomoku").start().play("h8 g8 i8 a1 j8 a3 k8")
    assert set(replies(start, level, 8)) == {"l8"}
    assert set(replies(start.play("a5"), level, 8)) == {"l8"}


def test_a_low_level_sometimes_misses_a_three_but_stays_near_the_stones():
    position = plywise.game("gomoku").start().play("h8 h9 i8 i9 j8")
    beginner, blocks = replies(position, 1, 40), {"g8", "k8", "f8", "l8"}
    assert set(beginner) & blocks and set(beginner) - blocks
    assert all("f" <= move[0] <= "l" and 6 <= int(move[1:]) <= 11 for move in beginner)
    assert set(replies(position, 6, 10)) <= blocks


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (Strength(3), Strength(4)),
        (Strength(3, {"time": 2}), Strength(4, {"time": 2})),
        (Strength(3, {"depth": 2}), Strength(3, {"depth": 3})),
        (Strength(10), Strength(10, {"time": 2})),
    ],
)
def test_deepening_raises_what_holds_the_engine_back(before, after):
    opponent = Opponent(plywise.game("kalah"), before)
    opponent.deepen(1)
    assert opponent.strength == after
    opponent.deepen(-1)
    assert opponent.strength == before


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["kalah", "pawns:files=6,ranks=6", "gomoku"])
def test_higher_levels_win(name):
    for stronger, weaker in (("level=1", "random"), ("level=4", "level=1"), ("level=8", "level=4")):
        result = json.loads(run("match", name, stronger, weaker, "--games", 20, "--json").stdout)
        assert result["score"] > 0.6


@pytest.mark.parametrize("name", ["kalah:pits=3,stones=2", "relay:pits=2,stones=2"])
def test_review_costs_equal_plain_minimax(name):
    for seed in range(4):
        positions, moves = random_game(name, seed)
        record = plywise.Record.of(positions[0], moves)
        review = review_game(plywise.Engine(threads=1), record, {"nodes": 10**6})
        for position, verdict in zip(positions, review.moves, strict=False):
            cost = perfect_value(position) - perfect_move_value(position, verdict.move)
            assert (verdict.cost, verdict.proven) == (cost, True)
            assert perfect_move_value(position, verdict.best) == perfect_value(position)


@pytest.mark.thorough
def test_a_hurried_review_calls_only_true_costs_proven():
    proven = []
    for seed in range(6):
        positions, moves = random_game("kalah:pits=3,stones=3", seed)
        record, limits = (
            plywise.Record.of(positions[0], moves),
            {"nodes": random.Random(seed).randint(5, 60)},
        )
        review = review_game(plywise.Engine(threads=1), record, limits)
        for position, verdict in zip(positions, review.moves, strict=False):
            proven.append(verdict.proven)
            cost = perfect_value(position) - perfect_move_value(position, verdict.move)
            assert not verdict.proven or verdict.cost == cost
    assert any(proven) and not all(proven)


@pytest.mark.thorough
def test_review_finds_the_move_that_lost(tmp_path):
    (tmp_path / "game.txt").write_text("h8 h9 i8 i9 j8 a1 k8 l8 g8")
    arguments = "review", tmp_path / "game.txt", "--game", "gomoku", "--depth", 4
    [game] = json.loads(run(*arguments, "--json").stdout)["games"]
    blunder = game["moves"][5]
    assert (game["turning_point"], blunder["move"], blunder["grade"]) == (6, "a1", "blunder")
    assert blunder["best"] in ("g8", "k8") and blunder["score"]["proven"]
    assert "turned at ply 6: white played a1 (loss within 4 plies)" in run(*arguments).stdout
