"""What must hold in every game."""

import pickle
import re
from xml.etree import ElementTree

import pytest
from support import claimed_value, perfect_move_value, perfect_value, random_game

import plywise
from plywise.core.mirrors import reflect
from plywise.core.moves import MoveList, move_at
from plywise.core.scenes import cells_by_move
from plywise.core.view import Pits
from plywise.games import catalogue

SOWING = [
    "kalah",
    "mancala:capture=always",
    "kalah:pits=4,stones=5,capture=never",
    "kalah:pits=1,stones=7",
    "kalah:pits=12,stones=20",
    "relay",
    "relay:pits=3,stones=20",
    "avalanche",
    "avalanche:pits=12,stones=20",
]
PAWNS = ["pawns", "pawns:files=2,ranks=8", "pawns:files=8,ranks=3", "pawns:files=8,ranks=8"]
GOMOKU = [
    "gomoku:size=5",
    "gomoku:size=6,rule=renju",
    "gomoku:size=7,rule=caro",
    "gomoku:size=7,rule=standard",
    "gomoku:rule=renju",
    "gomoku:size=22",
]
VARIANTS = SOWING + PAWNS + GOMOKU
# Any other game of the catalogue joins as it is.
_COVERED = {name.partition(":")[0] for name in VARIANTS}
OTHERS = [name for name in catalogue.FEATURED if name.partition(":")[0] not in _COVERED]
every_game = pytest.mark.parametrize("name", VARIANTS + OTHERS)


def samples(name, count=4):
    """Unfinished positions from all stages of a game."""
    positions = random_game(name, 1)[0][:-1]
    return [*positions[:: max(1, len(positions) // (count - 1))][: count - 1], positions[-1]]


def endings(name):
    """Positions that a solver finishes at once."""
    for seed in range(3):
        positions = random_game(name, seed)[0]
        if name in GOMOKU:  # random players miss wins, so the last positions are decided
            yield positions[-2]
        elif not isinstance(view := positions[0].view(), Pits):
            yield from positions[-3:-1]
        elif name not in SOWING:  # it may end with many stones in play
            rows = [[int(pit in (seed, 4)) for pit in range(len(row))] for row in view.rows]
            yield positions[0].game.position(positions[0].game.text_of(Pits(rows), seed % 2))
        else:
            in_play = (sum(map(sum, numbers(each)[::2])) for each in positions[:-1])
            yield from [
                each for each, stones in zip(positions, in_play, strict=False) if stones <= 12
            ][:1]


def numbers(position):
    return [list(map(int, part.split(","))) for part in str(position)[:-2].split("/")]


@pytest.mark.thorough
@every_game
def test_notation_round_trips(name):
    game = plywise.game(name)
    assert plywise.game(str(game)) == game
    positions, moves = random_game(name, 0)
    for position in positions:
        copy = game.position(str(position))
        assert (str(copy), copy.moves()) == (str(position), position.moves())
        assert game.text_of(position.view(), position.turn) == str(position)
        if not game.rules.repetition:  # or else a position is more than its text
            assert (copy, hash(copy)) == (position, hash(position))
            assert copy.outcome() == position.outcome()
    assert len(set(positions)) == len(positions)
    assert game.start().play(", ".join(moves).upper()) == positions[-1]
    assert pickle.loads(pickle.dumps(positions[-1])) == positions[-1]


@pytest.mark.parametrize("name", SOWING)
def test_stones_are_conserved(name):
    game = plywise.game(name)
    for position in random_game(name, 0)[0]:
        assert sum(map(sum, numbers(position))) == 2 * game.pits * game.stones
    assert sum(position.outcome().score) == 2 * game.pits * game.stones


@every_game
def test_listed_moves_are_exactly_the_playable_ones(name):
    everything = {move for position in random_game(name, 1)[0][::3] for move in position.moves()}
    for position in samples(name):
        playable = set()
        for move in everything | set(position.moves()):
            try:
                position.play(move)
                playable.add(move)
            except plywise.IllegalMoveError:
                pass
        assert playable == set(position.moves())


def mirrored(position, mirror):
    """The position in one of its game's mirrors or with its rows swapped, and each move's image."""
    game = position.game
    if mirror is None:
        text = game.text_of(Pits(position.view().rows[::-1]), 1 - position.turn)
        return game.position(text), {move: move for move in position.moves()}
    image, cells = reflect(position, mirror)
    moves = cells_by_move(position).items()
    return image, {move: "".join(map(cells.get, each)) or move for move, each in moves}


def plain_values(position, depth):
    analysis = plywise.analyse(
        position, depth=depth, lines=484, threads=1, selective=False, tables=False
    )
    return {line.move: line.score.value for line in analysis.lines}


@pytest.mark.thorough
@every_game
def test_mirror_images_agree(name):
    for position in samples(name):
        for mirror in position.game.mirrors or [None]:
            image, images = mirrored(position, mirror)
            for move in position.moves()[:8]:
                assert str(image.play(images[move])) == str(
                    mirrored(position.play(move), mirror)[0]
                )
            if name not in GOMOKU[3:] and mirror in (None, "left-right"):
                values = plain_values(position, 2)
                assert plain_values(image, 2) == {images[move]: values[move] for move in values}


def minimax(rules, board, ply, depth):
    """Each move's value, with no pruning and no table."""
    moves, side, values = MoveList(), rules.turn(board, ply), {}
    rules.legal_moves(board, ply, moves)
    for move in [move_at(moves, index) for index in range(moves.count)]:
        rules.play(board, ply, move)
        rules.update_evaluation(board, ply, move)
        if rules.is_over(board, ply + 1):
            value = rules.final_value(board, ply + 1)
        elif ply + 1 == depth:
            value = rules.evaluate(board, ply + 1)
        else:
            value = max(minimax(rules, board, ply + 1, depth).values())
        values[move] = value if rules.turn(board, ply + 1) == side else -value
        rules.revert_evaluation(board, ply, move)
        rules.undo(board, ply, move)
    return values


@every_game
def test_search_equals_plain_minimax(name):
    game = plywise.game(name)
    for position in samples(name):
        width = len(position.moves()) + 2
        leaves = 1000 if name in GOMOKU else 20000
        depth = max(depth for depth in range(1, 8) if width**depth <= leaves or depth == 1)
        board = position.board()
        game.rules.prepare(board)
        expected = {
            game.name_move(position.board(), move): value
            for move, value in minimax(game.rules, board, 0, depth).items()
        }
        assert plain_values(position, depth) == expected
        best = plywise.analyse(position, depth=depth, selective=False, tables=False).lines[0]
        assert best.score.value == expected[best.move] == max(expected.values())


@pytest.mark.thorough
@every_game
def test_two_threads_and_a_used_table_leave_plain_values_unchanged(name):
    engine, depth = plywise.Engine(threads=2), 3 if name in GOMOKU else 9
    for position in samples(name)[:2]:
        engine.analyse(position, depth=depth + 1, selective=False, nodes=300_000)
        shared = engine.analyse(position, depth=depth, selective=False)
        alone = plywise.analyse(position, depth=depth, selective=False, threads=1)
        assert shared.lines[0].score.value == alone.lines[0].score.value


def fingerprint(position, nodes):
    analysis = plywise.analyse(position, nodes=nodes, lines=2, threads=1, seed=5)
    return analysis.lines, analysis.depth, analysis.nodes


@pytest.mark.thorough
@every_game
@pytest.mark.parametrize(
    ("switch", "nodes"), [("NUMBA_DISABLE_JIT", 400), ("NUMBA_BOUNDSCHECK", 100_000)]
)
def test_compiled_equals_interpreted_and_bounds_checked(name, switch, nodes, monkeypatch):
    positions = samples(name, 3 if nodes < 1000 else 6)
    compiled = [fingerprint(position, nodes) for position in positions]
    monkeypatch.setenv(switch, "1")
    assert [fingerprint(position, nodes) for position in positions] == compiled


@pytest.mark.thorough
@every_game
def test_a_solved_line_reaches_its_value_on_any_threads(name, monkeypatch):
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    monkeypatch.setattr("plywise.search.team._SOLO_NODES", 0)
    for position in endings(name):
        one, two = (plywise.solve(position, threads=threads) for threads in (1, 2))
        assert one.status == two.status == "solved"
        assert claimed_value(one) == claimed_value(two)
        for solution in (one, two):
            final = position.play(solution.pv)
            assert final.outcome()
            value = perfect_value(final) * (1 if final.turn == position.turn else -1)
            if solution.plies:
                value -= len(solution.pv) * value // 1000
            assert value == claimed_value(solution)


@pytest.mark.parametrize(
    "name",
    [
        "kalah:pits=3,stones=2",
        "kalah:pits=3,stones=2,capture=always",
        "relay:pits=3,stones=2",
        "avalanche:pits=3,stones=2",
        "pawns:files=3,ranks=5",
        "pawns:files=4,ranks=4",
    ],
)
def test_solver_and_proven_scores_equal_perfect_play(name):
    for position in random_game(name, 2)[0][:-1] + random_game(name, 3)[0][:-1]:
        expected = {move: perfect_move_value(position, move) for move in position.moves()}
        solution = plywise.solve(position, every_move=True)
        assert {move: claimed_value(value) for move, value in solution.moves.items()} == expected
        for depth in (1, 2, 3, 5, 8):
            for line in plywise.analyse(position, depth=depth, lines=3).lines:
                truth = solution.moves[line.move]
                assert line.score.result in (None, truth.result)
                if line.score.proven:
                    assert line.score.plies == truth.plies
                    assert truth.margin in (None, line.score.value)


@pytest.mark.thorough
@every_game
def test_lines_are_legal_and_turns_are_whole(name):
    for position in samples(name):
        for limits in ({"nodes": 1}, {"depth": 1}, {"nodes": 20_000}):
            analysis = plywise.analyse(position, lines=3, **limits)
            expected = min(3, len(position.moves())) if analysis.depth else 1
            assert len({line.move for line in analysis.lines}) == len(analysis.lines) == expected
            for line in analysis.lines:
                position.play(line.pv)
                assert line.pv[: len(line.turn)] == line.turn
                assert position.play(line.turn[:-1]).turn == position.turn
                after = position.play(line.turn)
                assert after.turn != position.turn or after.outcome()


@every_game
def test_a_game_declares_its_words_and_each_moves_cells(name):
    game = plywise.game(name)
    assert game.title() and game.about().endswith(".")
    for option, choices in game.choices().items():
        assert f"{option}=" in str(game) and len(choices) > 1
    for position in samples(name):
        cells = cells_by_move(position)
        assert ["".join(each) or "pass" for each in cells.values()] == position.moves()


@every_game
def test_a_finished_position_gets_its_result(name):
    final = random_game(name, 0)[0][-1]
    analysis, solution = plywise.analyse(final), plywise.solve(final, every_move=True)
    assert (analysis.best, analysis.lines, analysis.outcome) == (None, [], final.outcome())
    assert (solution.status, solution.best, solution.pv, solution.moves) == ("solved", None, [], {})
    assert claimed_value(solution) == perfect_value(final)
    assert plywise.perft(final, 1) == 0


@every_game
def test_positions_draw_themselves(name):
    position = samples(name)[2]
    picture = ElementTree.fromstring(position._repr_svg_())
    discs = picture.findall("{http://www.w3.org/2000/svg}circle")
    if isinstance(view := position.view(), Pits):
        assert len(discs) == 2 * (len(view.rows[0]) - 1)
    else:
        assert len(discs) == len(re.findall("[xopPXO]", str(position).split()[0]))
