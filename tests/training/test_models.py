"""Each kind of network, as the engine runs it and as the fitter sees it."""

import random
from dataclasses import replace

import jax
import numpy as np
import pytest
from mazes import entrance, maze
from networks import random_network
from support import DATA, EXAMPLES, ROOT, TIC_TAC_TOE, claimed_value, perfect_value, random_game

import plywise
from plywise.core.design import CompiledModel
from plywise.core.mirrors import reflect
from plywise.core.moves import MOVE_BITS, MoveList, move_at
from plywise.core.network_choice import choose_network
from plywise.core.networks import read_network
from plywise.core.samples import Sample
from plywise.core.values import FINE
from plywise.games.gomoku import network as gomoku_network
from plywise.games.own.glimpses import glimpse_of, inputs_of
from plywise.games.own.survey import Survey, _encodings_of
from plywise.kit.network import slot_of
from plywise.kit.weights import Encoding
from plywise.native.program import Mode
from plywise.search.kernel import Kernel
from plywise.training.fitter import quantise

MORRIS = str(EXAMPLES / "three_mens_morris.py")
KIT_GAMES = ["othello:size=6", "oware", "pawns:files=5,ranks=5", MORRIS]


def network_for(game):
    return choose_network(game) or random_network(game)


def as_the_engine_sees(game, network, positions):
    """For each position, on one board: its sample, its estimate, and the moves with priorities."""
    rules, board = game.design().rules, game.new_board()
    hooks = [rules.prepare, rules.estimate, rules.candidates, rules.observe]
    kernel, is_prepared = Kernel("test", hooks, rules, Mode.INTERPRETED), False
    game.design().attach(board, network)
    for position in positions:
        position.load(board)
        if not (is_prepared and hasattr(board, "evaluation")):  # a kit game's needs no more
            is_prepared = kernel[rules.prepare](board) or True
        kernel[rules.candidates](board, 0, moves := MoveList())
        kernel[rules.observe](board, moves, move_at(moves, 0), sample := Sample())
        if rules.name == "gomoku":  # its estimate also knows of fours and threes
            value = gomoku_network.value(board, 0)
        else:
            value = kernel[rules.estimate](board, 0) / FINE - rules.banked(board, 0)
        priorities = {
            move_at(moves, at): moves.entries[at] >> MOVE_BITS for at in range(moves.count)
        }
        yield np.frombuffer(sample, np.uint8), value, priorities, board


@pytest.mark.thorough
@pytest.mark.parametrize(
    "name", [*KIT_GAMES, "kalah", "relay:pits=4", "gomoku:size=9", "gomoku:size=9,rule=renju"]
)
def test_the_engine_and_the_fitter_agree_on_a_network(name):
    game = plywise.game(name)
    network = network_for(game)
    if name.startswith("gomoku"):  # the worst rounding error changes with every new set of weights
        fixed = read_network(DATA / "network_format_1_gomoku.network")
        network = replace(network, weights=fixed.weights)
    model = game.design().model(network, 0)
    assert quantise(model.export(model.parameters)) == network.weights
    if hasattr(model, "_symmetries"):
        model._symmetries = model._symmetries[:1]
    positions = [each for seed in range(3) for each in random_game(name, seed)[0][:-1][:12]]
    predict = model.predict if isinstance(model, CompiledModel) else jax.jit(model.predict)
    values = []
    seen = as_the_engine_sees(game, network, positions)
    for position, (sample, value, priorities, board) in zip(positions, seen, strict=True):
        samples = np.tile(sample[: model.sample_bytes], (2, 1, 1))
        predicted = jax.tree.map(
            lambda each, side=position.turn: np.array(each[side, 0]),
            predict(model.parameters, samples, jax.random.key(0)),
        )
        assert value / model.scale == pytest.approx(predicted.values, rel=0.02, abs=0.06)
        values.append(value)
        if name in KIT_GAMES:
            digests = (game.rules.move_digest(board, 0, move) for move in priorities)
            slots = [slot_of(each, model.shape["slots"]) for each in digests]
            assert (set(np.flatnonzero(predicted.listed)), predicted.best) == (set(slots), slots[0])
            gaps = np.array([*priorities.values()]) / 1024 - predicted.logits[slots]
            assert np.ptp(gaps) < 0.15
        elif predicted.logits is not None:
            gomoku_network.prepare_policy(board, 0)
            for move in priorities:
                logit, point = gomoku_network.own_logit(board, move), 9 * (move >> 5) + move % 32
                logit += gomoku_network.linked_logit(board, move)
                assert predicted.listed[point]
                assert logit / 1024 == pytest.approx(predicted.logits[point], abs=0.15)
    assert np.std(values) / model.scale > 0.1


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "count"), [("othello:size=6", 8), ("pawns:files=5,ranks=5", 2), (MORRIS, 8)]
)
def test_symmetries_turn_a_position_into_its_images(name, count):
    survey = Survey(game := plywise.game(name))
    symmetries = survey.symmetries(encodings := survey.encodings(), slots := survey.slots())
    assert len({each.tobytes() for each in symmetries}) == count

    def bits_of(position):
        seen = glimpse_of(position, position.board())
        listed = np.isin(range(slots), [slot_of(each, slots) for each in seen.moves.values()])
        return np.append(inputs_of([seen], encodings), listed)[: symmetries.shape[1]]

    for position in random_game(name, 9)[0][:-1][:15]:
        images = {bits_of(position)[each].tobytes() for each in symmetries}
        assert all(bits_of(reflect(position, each)[0]).tobytes() in images for each in game.mirrors)


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        (ROOT / "benchmarks" / "games" / "plain_connect_four.py", {"0123456", "6543210"}),
        (
            TIC_TAC_TOE,
            {"012345678", "210543876", "678345012", "876543210"}
            | {"036147258", "630741852", "258147036", "852741630"},
        ),
        (DATA / "games" / "heap.py", {"0123"}),
    ],
    ids=["connect four", "noughts and crosses", "heap"],
)
def test_undeclared_symmetries_are_found_and_no_false_ones(name, moves):
    survey = Survey(plywise.game(name))
    symmetries = survey.symmetries(survey.encodings(), slots := survey.slots())
    inputs = symmetries.shape[1] - slots
    assert {"".join(map(str, each[inputs:] - inputs)) for each in symmetries} == moves


def test_cells_counts_bitboards_and_hashes_are_told_apart():
    generator = np.random.default_rng(0)
    toggles = np.bitwise_xor.accumulate(1 << generator.integers(0, 42, 2000))
    money = 5000 + np.cumsum(generator.integers(-40, 41, 2000))
    cells, hashes = generator.integers(0, 3, 2000), generator.integers(-(2**63), 2**63 - 1, 2000)
    counts = generator.integers(0, 21, 2000)
    found = [_encodings_of(each[:, None])[0] for each in (cells, counts, toggles, hashes, money)]
    assert found[:4] == [Encoding(0, 3), Encoding(0, 26), Encoding(1, 48), Encoding(0, 1)]
    assert not found[4].is_bitboard and found[4].size << found[4].shift > np.ptp(money)


@pytest.mark.thorough
@pytest.mark.parametrize("declared", [{}, {"points": "tally"}], ids=["wins", "points"])
def test_a_network_changes_no_proof(declared):
    game = maze("def start(state):\n    state.rooms = state.floor = 5\n", **declared)
    engine, proven = plywise.Engine(threads=2, network=random_network(game)), 0
    for seed in range(12):
        position = entrance(game, seed, loops=0, floors=5)
        assert claimed_value(engine.solve(position)) == perfect_value(position)
        for depth in (2, 5, 1000):
            if (score := engine.analyse(position, depth=depth).lines[0].score).proven:
                proven += 1
                sign = {"win": 1, "draw": 0, "loss": -1}[score.result]
                value = score.value if declared else sign * (1000 - (score.plies or 0))
                assert value == perfect_value(position)
    assert proven >= 12


def test_a_compiled_network_equals_an_interpreted_one(monkeypatch):
    position = random_game("oware", 1)[0][8]

    def search():
        analysis = plywise.analyse(position, depth=4, threads=1, network=network_for(position.game))
        return analysis.nodes, analysis.lines

    compiled = search()
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    assert search() == compiled


@pytest.mark.thorough
def test_random_games_guide_a_game_that_has_no_evaluation(tmp_path):
    """Without them it loses about one game in five."""
    source = (DATA / "games" / "plain_othello.py").read_text().replace("N = 4", "N = 6")
    (file := tmp_path / "six.py").write_text(source)
    start, chooser = plywise.game(file).start(), random.Random(1)
    engine, wins = plywise.Engine(threads=1), 0
    for number in range(20):
        position = start
        while not (outcome := position.outcome()):
            is_ours = position.turn == number % 2
            moves = [engine.analyse(position, nodes=3000).best] if is_ours else position.moves()
            position = position.play(chooser.choice(moves))
        wins += outcome.winner == number % 2
    assert wins >= 19


@pytest.mark.thorough
@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju", "caro"])
def test_a_shipped_gomoku_policy_loses_little_to_16_bits(rule):
    game, errors = plywise.game(name := f"gomoku:size=9,rule={rule}"), []
    model = game.design().model(network := choose_network(game), 0)
    positions = [each for seed in range(3) for each in random_game(name, seed)[0][:-1][:12]]
    seen = as_the_engine_sees(game, network, positions)
    for position, (sample, _, priorities, board) in zip(positions, seen, strict=True):
        samples = np.tile(sample[: model.sample_bytes], (2, 1, 1))
        logits = model.predict(model.parameters, samples, None).logits[position.turn, 0]
        gomoku_network.prepare_policy(board, 0)
        for move in priorities:
            logit = gomoku_network.own_logit(board, move) + gomoku_network.linked_logit(board, move)
            errors.append(logit / 1024 - logits[9 * (move >> 5) + move % 32])
    assert np.abs(errors).mean() < 0.07
    assert np.abs(errors).max() < 0.6  # an overflow would be far more
