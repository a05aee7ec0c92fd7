"""The network of `plywise.games.gomoku.network` in floating point, for the fitter.

What is fitted is the change from the first weights. The layers see the mover's half of each block
first. Unless the colours differ, as in renju, black and white share all changes.
"""

import math
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from plywise.core.design import CompiledModel, Parameters, Prediction
from plywise.core.modelling import pair_at, paired, unpaired, weights_in
from plywise.core.networks import Network
from plywise.cores import usable_cores
from plywise.games.gomoku import passes
from plywise.games.gomoku.network import BEST, CANDIDATE, FIRST_POINT, VALUE_BITS
from plywise.games.gomoku.passes import BLOCKS, FEATURE_BLOCKS, TOTAL_SCALE, Layers, Scratch
from plywise.games.gomoku.shape_traits import add_traits, collect_slopes, number_traits
from plywise.games.gomoku.weights import (
    FEATURE_BITS,
    GATE_BITS,
    HALVES,
    HIDDEN,
    HIDDEN_BITS,
    MESSAGES,
    ROOM_OFFSETS,
    SHAPE_REACH,
    SHAPES,
    TOTAL_BITS,
    WEIGHT_BITS,
    WIDTH,
    stored_rows,
)
from plywise.native.blocks import BLOCK, new_blocks

_WHOLE_SHAPE, _MOST_THREADS = 5, 4
# The rarer a trait, the more it is held near zero.
_TRAIT_DECAYS = np.array([0.0, 0.0, 0.02, 0.05, 0.05, 1.0, 0.0, 0.0, 0.1, 0.3, 0.3], np.float32)
_HEAD_DECAY = 0.02
_BIAS, _WEIGHT = 2.0**HIDDEN_BITS, 2.0**WEIGHT_BITS
# Each part of a head: its dimensions, and what 1.0 is in the file.
_HEAD = {
    "first": ((WIDTH, HIDDEN), _WEIGHT * float(TOTAL_SCALE) * 2 ** (HIDDEN_BITS - TOTAL_BITS)),
    "first_bias": ((HIDDEN,), _BIAS),
    "second": ((HIDDEN, HIDDEN), _WEIGHT),
    "second_bias": ((HIDDEN,), _BIAS),
    "value": ((HIDDEN,), _WEIGHT),
    "policy": ((HIDDEN, WIDTH + MESSAGES), _WEIGHT),
    "policy_bias": ((WIDTH + MESSAGES,), _BIAS),
}
_TABLE_ONES = np.repeat(np.array([2**FEATURE_BITS, 2**GATE_BITS], np.float32), [WIDTH, MESSAGES])
# A file has each of these cut in two after `WIDTH` columns, under its own name and this one.
_CUT = {"shapes": "gates", "policy": "links", "policy_bias": "links_bias"}
_MATRICES = ("first", "second", "policy", "links")
_FEATURE_AXES = {"first": 0, "policy": 1, "policy_bias": 0}


def _turned(heads: Parameters) -> Parameters:
    """Between the mover's half of each block first, and black's."""
    turned = dict(heads)
    for name, axis in _FEATURE_AXES.items():
        black, white = heads[name]
        turned[name] = np.stack(
            [black, white.take(np.arange(white.shape[axis]) ^ BLOCK // 2, axis)]
        )
    return turned


def _weights_in(network: Network) -> tuple[Any, Parameters]:
    stored = {name: weights_in(network, name) for name in network.weights}
    stored |= {name: unpaired(stored[name]) for name in _MATRICES}
    stored |= {name: np.append(stored[name], stored[rest], -1) for name, rest in _CUT.items()}
    heads = {name: stored[name] / one for name, (_, one) in _HEAD.items()}
    return stored["shapes"] / _TABLE_ONES, _turned(heads)


def _new_scratch(size: int) -> Scratch:
    inside = np.pad(np.ones((size, size), bool), ((SHAPE_REACH + 1,) * 2, (0, SHAPE_REACH)))
    width, places = inside.shape[1], np.flatnonzero(inside)
    steps, empty = np.array([1, width, width + 1, 1 - width]), np.zeros((inside.size, 4), np.uint16)
    for sign, digit in ((1, HALVES), (-1, 1)):
        seen = places[:, None, None] + sign * steps[:, None] * np.arange(1, SHAPE_REACH + 1)
        empty[places] += digit * np.array(ROOM_OFFSETS, np.uint16)[inside.flat[seen].sum(axis=-1)]
    return Scratch(
        places.astype(np.uint32),
        steps,
        empty,
        first_rows=BLOCKS * np.array(stored_rows(), np.uint32),
        shapes=empty.copy(),
        rows=np.zeros(empty.shape, np.uint32),
        free=np.zeros(size**2, np.uint32),
        candidates=np.zeros(size**2, np.uint32),
        features=new_blocks(FEATURE_BLOCKS * inside.size),
        feature_slopes=new_blocks(FEATURE_BLOCKS * inside.size),
        links=new_blocks(size**2),
        own_logits=np.zeros(size**2, np.float32),
        logits=np.zeros(size**2, np.float32),
        layers=new_blocks(passes.LAYER_ROWS),
    )


def _layers(table: Any, heads: Parameters, side: int) -> Layers:
    return Layers(table, *(heads[name][side].reshape(-1, BLOCK) for name in _HEAD))


class GomokuModel(CompiledModel):
    scale, batch = float(1 << VALUE_BITS), 512

    def __init__(self, size: int, colours_differ: bool, start: Network | None, seed: int) -> None:
        self.shape, self.sample_bytes = dict[str, Any](), FIRST_POINT + size**2
        self._numbers, kinds = number_traits(colours_differ)
        sides, normal = 1 + colours_differ, np.random.default_rng(seed).normal
        traits = normal(0, 0.05, (len(kinds), BLOCKS * BLOCK // 2))
        changes = {"traits": traits * (kinds < _WHOLE_SHAPE)[:, None] * (start is None)}
        for name, (dimensions, _) in _HEAD.items():
            first = normal(0, 0.1, dimensions) * (start is None and "bias" not in name)
            changes[name] = np.stack([first] * sides)
        self.parameters = {name: each.astype(np.float32) for name, each in changes.items()}
        self.decays = dict.fromkeys(_HEAD, _HEAD_DECAY) | {"traits": _TRAIT_DECAYS[kinds, None]}

        self._first_table, self._table = new_blocks(SHAPES * BLOCKS), new_blocks(SHAPES * BLOCKS)
        self._first = {name: np.zeros((2, *each[0]), np.float32) for name, each in _HEAD.items()}
        if start:
            self._first_table.reshape(SHAPES, -1)[:], self._first = _weights_in(start)
        threads = min(usable_cores(), _MOST_THREADS)
        self._pool = ThreadPoolExecutor(threads)
        self._table_slopes = [new_blocks(SHAPES * BLOCKS) for _ in range(threads)]
        self._scratches: dict[tuple[int, int], Scratch] = {}

    def _scratch(self, samples: Any, thread: int) -> Scratch:
        """A batch may be of any one size."""
        size = math.isqrt(samples.shape[-1] - FIRST_POINT)
        if (size, thread) not in self._scratches:
            self._scratches[size, thread] = _new_scratch(size)
        return self._scratches[size, thread]

    def _compose(self, parameters: Parameters) -> Parameters:
        """Fill the table, and return the heads."""
        traits = np.asarray(parameters["traits"]).view()
        traits.flags.writeable = False  # as JAX's are, or Numba would compile for both kinds
        add_traits(traits, self._numbers, self._first_table, self._table)
        return _turned({name: self._first[name] + np.asarray(parameters[name]) for name in _HEAD})

    def predict(self, parameters: Parameters, samples: Any, key: Any) -> Prediction:
        heads, scratch = self._compose(parameters), self._scratch(samples, 0)
        values = np.zeros(samples.shape[:2], np.float32)
        logits = np.zeros((*values.shape, len(scratch.shapes)), np.float32)
        for side, part in enumerate(np.array(samples)):
            weights = _layers(self._table, heads, side)
            passes.predict(weights, scratch, part, values[side], logits[side])
        listed = samples[..., FIRST_POINT:] == CANDIDATE
        return Prediction(values, logits[..., scratch.places], listed, pair_at(samples, BEST))

    def slopes(
        self, parameters: Parameters, samples: Any, labels: Any, value_weight: float
    ) -> Parameters:
        heads, ranked = self._compose(parameters), max(1, (pair_at(samples, BEST) >= 0).sum())
        loss_weights = np.array([value_weight / labels.size, 1 / ranked], np.float32)

        def work(number: int) -> Parameters:
            scratch, table = self._scratch(samples, number), self._table_slopes[number]
            part = np.s_[number :: len(self._table_slopes)]
            slopes = {name: np.zeros_like(each) for name, each in heads.items()}
            for side in range(2):
                both = _layers(self._table, heads, side), _layers(table, slopes, side)
                batch = samples[side, part].copy(), labels[side, part].copy()
                passes.add_slopes(*both, scratch, *batch, *loss_weights)
            slopes = _turned(slopes)
            if len(parameters["value"]) == 1:
                slopes = {name: each.sum(axis=0, keepdims=True) for name, each in slopes.items()}
            slopes["traits"] = np.zeros_like(self.parameters["traits"])
            collect_slopes(table, self._numbers, slopes["traits"])
            return slopes

        first, *others = self._pool.map(work, range(len(self._table_slopes)))
        return {name: sum((each[name] for each in others), first[name]) for name in first}

    def export(self, parameters: Parameters) -> Parameters:
        heads = self._compose(parameters)
        stored = {"shapes": self._table.reshape(SHAPES, -1) * _TABLE_ONES}
        stored |= {name: heads[name] * one for name, (_, one) in _HEAD.items()}
        for name, rest in _CUT.items():
            stored[name], stored[rest] = np.split(stored[name], [WIDTH], axis=-1)
        return stored | {name: paired(stored[name]) for name in _MATRICES}
