"""Gomoku's own gradients, and the games that it learns from."""

import random

import numpy as np
import pytest

import plywise
from plywise.core.network_choice import choose_network
from plywise.games.gomoku.network import CANDIDATE, FIRST_POINT
from plywise.games.gomoku.passes import OWN_SHARE
from plywise.games.gomoku.weights import WIDTH
from plywise.training.jobs import SelfPlay

VALUE_WEIGHT = 3.0


def random_samples(size, count, generator):
    """Some have no best move."""
    points = generator.choice(4, (2, count, size**2), p=[0.3, 0.1, 0.1, 0.5])
    best = ((points == CANDIDATE) * generator.random(points.shape)).argmax(axis=-1)
    best[:, ::4] = -1
    return np.dstack([best & 255, best >> 8 & 255, points]).astype(np.uint8)


def loss_of(model, parameters, samples, labels):
    def surprise(prediction):
        _, logits, listed, best = map(np.asarray, prediction)
        logits = np.where(listed, logits.astype(float), -np.inf)[best >= 0]
        chosen = logits[np.arange(len(logits)), best[best >= 0]]
        return (np.logaddexp.reduce(logits, axis=-1) - chosen).mean()

    whole = model.predict(parameters, samples, None)
    unlinked = {name: parameters[name].copy() for name in ("policy", "policy_bias")}
    for each in unlinked.values():
        each[..., WIDTH:] = 0
    own = model.predict(parameters | unlinked, samples, None)
    values = whole.values.astype(float)
    value_loss = (np.logaddexp(0, values) - labels * values).mean()
    return VALUE_WEIGHT * value_loss + surprise(whole) + float(OWN_SHARE) * surprise(own)


@pytest.mark.thorough
@pytest.mark.parametrize(("size", "rule"), [(7, "freestyle"), (17, "renju")])
def test_slopes_are_those_of_the_loss(size, rule):
    generator = np.random.default_rng(1)
    model = plywise.game(f"gomoku:size={size},rule={rule}").design().model(None, 1)
    samples = random_samples(size, 12, generator)
    labels = generator.random((2, 12), np.float32)
    parameters = model.parameters | {"traits": 0.7 * model.parameters["traits"]}
    slopes = model.slopes(parameters, samples, labels, VALUE_WEIGHT)
    assert slopes.keys() == parameters.keys()
    # The traits' columns for messages, for the other features, and for gates.
    parts = [(name, ...) for name in slopes] + [
        ("traits", np.s_[:, at : at + 16]) for at in (0, 16, 32)
    ]
    for name, part in parts:
        step = np.zeros_like(slopes[name])
        step[part] = slopes[name][part] * generator.random(step[part].shape)
        step *= 0.002 / np.linalg.norm(step)
        higher, lower = (
            loss_of(model, parameters | {name: parameters[name] + each}, samples, labels)
            for each in (step, -step)
        )
        assert (higher - lower) / 2 == pytest.approx(np.vdot(step, slopes[name]), rel=0.03), name


@pytest.mark.parametrize("size", [5, 15])
def test_openings_are_legal(size):
    game, chooser = plywise.game(f"gomoku:size={size},rule=renju"), random.Random(1)
    openings = [game.design().opening(chooser) for _ in range(200)]
    for opening in openings:
        assert not game.start().play([game.write_move(0, move) for move in opening]).outcome()
    assert len({move for opening in openings for move in opening}) > 0.9 * size**2


@pytest.mark.thorough
def test_self_play_starts_from_even_openings():
    """After random moves, the first label is typically over 0.3 from even."""
    game = plywise.game("gomoku")
    job = SelfPlay(game, choose_network(game), 200, 128.0, FIRST_POINT + game.size**2)
    samples = np.concatenate([job(seed, 0) for seed in range(12)])
    stones = (samples["items"][:, FIRST_POINT:] % CANDIDATE > 0).sum(axis=1)
    firsts = samples["label"][np.diff(stones, prepend=1000) < 0]
    assert len(firsts) > 60
    assert np.median(abs(firsts - 0.5)) < 0.2
