"""The forward and backward passes of Gomoku's network in floating point, one sample at a time.

It touches only the rows of the shapes on the board, which makes it several times faster than JAX.
All weights are in `plywise.native.blocks`. A shape has `FEATURE_BLOCKS` of them, then its gates.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from plywise.games.gomoku.accumulator import DIGITS
from plywise.games.gomoku.network import BEST, CANDIDATE, FIRST_POINT
from plywise.games.gomoku.weights import HALVES, HIDDEN, MESSAGE_REACH, SHAPE_REACH, WIDTH
from plywise.native.blocks import (
    BLOCK,
    add_to,
    add_up,
    load,
    numeric,
    numeric_step,
    store,
    where_positive,
    zeros,
)

FEATURE_BLOCKS = WIDTH // BLOCK
BLOCKS = FEATURE_BLOCKS + 1
TOTAL_SCALE = np.float32(1 / 8)
# The engine shortlists moves by their own logits, so those are fitted alone too, with this weight.
OWN_SHARE = np.float32(0.25)
# A move that lacks more than this of the highest logit counts as having no chance.
_MOST_LACK = 7
# The rows of `Scratch.layers`. Those from the total on have a row for each block.
_FIRST, _SECOND, _FIRST_SLOPES = range(3)
_TOTAL, _EMPTY, _TOTAL_SLOPES, _EMPTY_SLOPES, _POLICY, _POLICY_SLOPES, LAYER_ROWS = range(
    3, 3 + 7 * BLOCKS, BLOCKS
)


class Layers(NamedTuple):
    """Weights, or their slopes. Matrices have their blocks input by input."""

    table: Any
    first: Any
    first_bias: Any
    second: Any
    second_bias: Any
    value: Any
    policy: Any
    policy_bias: Any


class Scratch(NamedTuple):
    """The board has margins, and `places` has the place of each point. The first four are fixed."""

    places: Any
    steps: Any
    empty_shapes: Any
    first_rows: Any
    shapes: Any
    rows: Any
    free: Any
    candidates: Any
    features: Any
    feature_slopes: Any
    links: Any
    own_logits: Any
    logits: Any
    layers: Any


@numeric_step
def _read(scratch: Scratch, sample: Any) -> tuple[int, int]:
    """Find the free points' rows in the table. Returns how many are free, and candidates."""
    shapes, free, candidates = scratch.shapes, 0, 0
    for place in scratch.places:
        for direction in range(4):
            shapes[place, direction] = scratch.empty_shapes[place, direction]
    for index in range(len(scratch.places)):
        place = scratch.places[index]
        digit = np.int64(sample[FIRST_POINT + index]) % CANDIDATE
        if digit:
            store(scratch.features, FEATURE_BLOCKS * place, zeros())
            for direction in range(4):
                for distance in range(SHAPE_REACH):
                    step, change = (
                        scratch.steps[direction] * (distance + 1),
                        digit * DIGITS[distance],
                    )
                    shapes[np.uint32(place + step), direction] += change
                    shapes[np.uint32(place - step), direction] += change * HALVES
        else:
            scratch.free[free] = scratch.candidates[candidates] = place
            free, candidates = free + 1, candidates + (sample[FIRST_POINT + index] == CANDIDATE)
    for index in range(free):
        place = scratch.free[index]
        for direction in range(4):
            scratch.rows[place, direction] = scratch.first_rows[shapes[place, direction]]
    return free, candidates


@numeric_step
def _add_features(table: Any, scratch: Scratch, free: int) -> None:
    for block in range(FEATURE_BLOCKS):
        store(scratch.layers, _TOTAL + block, zeros())
    for index in range(free):
        place = scratch.free[index]
        first, second = scratch.rows[place, 0], scratch.rows[place, 1]
        third, fourth = scratch.rows[place, 2], scratch.rows[place, 3]
        for block in range(FEATURE_BLOCKS):
            features = load(table, first + block) + load(table, second + block)
            features = features + (load(table, third + block) + load(table, fourth + block))
            features = where_positive(features, features)
            store(scratch.features, FEATURE_BLOCKS * place + block, features)
            store(scratch.feature_slopes, FEATURE_BLOCKS * place + block, zeros())
            add_to(scratch.layers, _TOTAL + block, features * features)


@numeric_step
def _value(weights: Layers, layers: Any) -> float:
    first = load(weights.first_bias, 0)
    for block in range(FEATURE_BLOCKS):
        total = load(layers, _TOTAL + block) - load(layers, _EMPTY + block)
        store(layers, _TOTAL + block, TOTAL_SCALE * total)
        for index in range(BLOCK):
            first = first + layers[_TOTAL + block, index] * load(
                weights.first, BLOCK * block + index
            )
    store(layers, _FIRST, where_positive(first, first))
    second = load(weights.second_bias, 0)
    for block in range(BLOCKS):
        store(layers, _POLICY + block, load(weights.policy_bias, block))
    for index in range(HIDDEN):
        unit = layers[_FIRST, index]
        if unit:
            second = second + unit * load(weights.second, index)
            for block in range(BLOCKS):
                add_to(layers, _POLICY + block, unit * load(weights.policy, BLOCKS * index + block))
    store(layers, _SECOND, where_positive(second, second))
    return add_up(load(layers, _SECOND) * load(weights.value, 0))  # type: ignore[no-any-return]


@numeric_step
def _heard(features: Any, place: int, step: int) -> Any:
    heard = zeros()
    for distance in range(1, MESSAGE_REACH + 1):
        ahead, behind = place + distance * step, place - distance * step
        heard = heard + (
            load(features, FEATURE_BLOCKS * ahead) + load(features, FEATURE_BLOCKS * behind)
        )
    return heard


@numeric_step
def _rank(table: Any, scratch: Scratch, candidates: int) -> None:
    for index in range(candidates):
        place, own, links = scratch.candidates[index], zeros(), zeros()
        for block in range(FEATURE_BLOCKS):
            features = load(scratch.features, FEATURE_BLOCKS * place + block)
            own = own + features * load(scratch.layers, _POLICY + block)
        for direction in range(4):
            gates = load(table, scratch.rows[place, direction] + FEATURE_BLOCKS)
            links = links + gates * _heard(scratch.features, place, scratch.steps[direction])
        store(scratch.links, index, links)
        scratch.own_logits[index] = add_up(own)
        scratch.logits[index] = add_up(own + links * load(scratch.layers, _POLICY + FEATURE_BLOCKS))


@numeric_step
def _to_slopes(logits: Any, places: Any, count: int, best: int) -> None:
    """From logits to the slopes of the cross-entropy."""
    highest, total = logits[0], np.float32(0)
    for index in range(count):
        highest = max(highest, logits[index])
    for index in range(count):
        lack = highest - logits[index]
        logits[index] = math.exp(-lack) if lack < _MOST_LACK else 0
        total += logits[index]
    for index in range(count):
        logits[index] = logits[index] / total - (places[index] == best)


@numeric_step
def _back_through_policy(
    table: Any, table_slopes: Any, scratch: Scratch, candidates: int, weight: float
) -> None:
    layers, feature_slopes = scratch.layers, scratch.feature_slopes
    for index in range(candidates):
        place, slope = scratch.candidates[index], weight * scratch.logits[index]
        own_slope = slope + weight * OWN_SHARE * scratch.own_logits[index]
        for block in range(FEATURE_BLOCKS if own_slope else 0):
            row = FEATURE_BLOCKS * place + block
            add_to(layers, _POLICY_SLOPES + block, own_slope * load(scratch.features, row))
            add_to(feature_slopes, row, own_slope * load(layers, _POLICY + block))
        add_to(layers, _POLICY_SLOPES + FEATURE_BLOCKS, slope * load(scratch.links, index))
        link_slopes = slope * load(layers, _POLICY + FEATURE_BLOCKS)
        for direction in range(4 if slope else 0):
            row, step = scratch.rows[place, direction] + FEATURE_BLOCKS, scratch.steps[direction]
            add_to(table_slopes, row, link_slopes * _heard(scratch.features, place, step))
            slopes = link_slopes * load(table, row)
            for distance in range(1, MESSAGE_REACH + 1):
                add_to(feature_slopes, FEATURE_BLOCKS * (place + distance * step), slopes)
                add_to(feature_slopes, FEATURE_BLOCKS * (place - distance * step), slopes)


@numeric_step
def _back_through_head(weights: Layers, slopes: Layers, layers: Any, value_slope: Any) -> None:
    second = load(layers, _SECOND)
    add_to(slopes.value, 0, value_slope * second)
    second_slopes = where_positive(second, value_slope * load(weights.value, 0))
    add_to(slopes.second_bias, 0, second_slopes)
    for block in range(BLOCKS):
        add_to(slopes.policy_bias, block, load(layers, _POLICY_SLOPES + block))
    store(layers, _FIRST_SLOPES, zeros())
    for index in range(HIDDEN):
        unit = layers[_FIRST, index]
        if unit:
            add_to(slopes.second, index, unit * second_slopes)
            terms = second_slopes * load(weights.second, index)
            for block in range(BLOCKS):
                row, policy_slopes = BLOCKS * index + block, load(layers, _POLICY_SLOPES + block)
                add_to(slopes.policy, row, unit * policy_slopes)
                terms = terms + policy_slopes * load(weights.policy, row)
            layers[_FIRST_SLOPES, index] = add_up(terms)
    first_slopes = load(layers, _FIRST_SLOPES)
    add_to(slopes.first_bias, 0, first_slopes)
    for row in range(WIDTH):
        block, index = row // BLOCK, row % BLOCK
        add_to(slopes.first, row, layers[_TOTAL + block, index] * first_slopes)
        slope = TOTAL_SCALE * add_up(first_slopes * load(weights.first, row))
        layers[_TOTAL_SLOPES + block, index] = slope
        layers[_EMPTY_SLOPES + block, index] -= slope


@numeric_step
def _back_through_features(
    table_slopes: Any, scratch: Scratch, free: int, total_slopes: Any
) -> None:
    for index in range(free):
        place = scratch.free[index]
        first, second = scratch.rows[place, 0], scratch.rows[place, 1]
        third, fourth = scratch.rows[place, 2], scratch.rows[place, 3]
        for block in range(FEATURE_BLOCKS):
            row = FEATURE_BLOCKS * place + block
            features = load(scratch.features, row)
            slopes = (features + features) * load(total_slopes, block)
            slopes = where_positive(features, slopes + load(scratch.feature_slopes, row))
            add_to(table_slopes, first + block, slopes)
            add_to(table_slopes, second + block, slopes)
            add_to(table_slopes, third + block, slopes)
            add_to(table_slopes, fourth + block, slopes)


@numeric_step
def _begin(weights: Layers, scratch: Scratch, blank: Any) -> int:
    free, _ = _read(scratch, blank)
    _add_features(weights.table, scratch, free)
    for block in range(FEATURE_BLOCKS):
        store(scratch.layers, _EMPTY + block, load(scratch.layers, _TOTAL + block))
    return free


@numeric
def predict(weights: Layers, scratch: Scratch, samples: Any, values: Any, logits: Any) -> None:
    """Give each sample a value, and each place of a candidate a logit."""
    _begin(weights, scratch, np.zeros_like(samples[0]))
    for number in range(len(samples)):
        free, candidates = _read(scratch, samples[number])
        _add_features(weights.table, scratch, free)
        values[number] = _value(weights, scratch.layers)
        _rank(weights.table, scratch, candidates)
        for index in range(candidates):
            logits[number, scratch.candidates[index]] = scratch.logits[index]


@numeric
def add_slopes(
    weights: Layers,
    slopes: Layers,
    scratch: Scratch,
    samples: Any,
    labels: Any,
    value_weight: float,
    policy_weight: float,
) -> None:
    """Those of the sum of the samples' weighted cross-entropies."""
    blank = np.zeros_like(samples[0])
    _begin(weights, scratch, blank)
    for block in range(FEATURE_BLOCKS):
        store(scratch.layers, _EMPTY_SLOPES + block, zeros())
    for number in range(len(samples)):
        sample = samples[number]
        free, candidates = _read(scratch, sample)
        _add_features(weights.table, scratch, free)
        error = 1 / (1 + math.exp(-_value(weights, scratch.layers))) - labels[number]
        for block in range(BLOCKS):
            store(scratch.layers, _POLICY_SLOPES + block, zeros())
        best = sample[BEST] + 256 * sample[BEST + 1]
        if candidates > 1 and best < len(scratch.places):
            _rank(weights.table, scratch, candidates)
            _to_slopes(scratch.logits, scratch.candidates, candidates, scratch.places[best])
            _to_slopes(scratch.own_logits, scratch.candidates, candidates, scratch.places[best])
            _back_through_policy(weights.table, slopes.table, scratch, candidates, policy_weight)
        _back_through_head(weights, slopes, scratch.layers, np.float32(value_weight * error))
        _back_through_features(slopes.table, scratch, free, scratch.layers[_TOTAL_SLOPES:])
    free = _begin(weights, scratch, blank)
    _back_through_features(slopes.table, scratch, free, scratch.layers[_EMPTY_SLOPES:])
