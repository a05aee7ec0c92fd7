"""What line shapes have in common.

Most shapes are too rare to learn alone. So a shape's weights, from one player's side, are fitted as
a sum over its *traits*, and only the last trait is the shape itself.
"""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from plywise.games.gomoku.weights import SHAPE_REACH
from plywise.native.blocks import BLOCK, add_up, load, numeric

_SYMBOLS, _HALF = (".xo", ".ox"), BLOCK // 2


def _halves(symbols: str) -> Iterator[str]:
    """In the order of their numbers, each from the centre outwards."""
    for room in range(SHAPE_REACH + 1):
        for digits in itertools.product(symbols, repeat=room):
            yield "".join(reversed(digits))


def _reach(behind: str, ahead: str, stone: str) -> tuple[str, ...]:
    """The part of the line that a player with this `stone` can use."""
    blocker = "o" if stone == "x" else "x"
    return tuple(sorted(half.partition(blocker)[0] for half in (behind, ahead)))


def _spans(reach: tuple[str, ...], stone: str) -> tuple[int, int]:
    """How many stones the fullest five through the centre has, and how many fives are as full."""
    line = f"{reach[0][::-1]}.{reach[1]}"
    counts = [line[start : start + 5].count(stone) for start in range(len(line) - 4)]
    return (max(counts), min(counts.count(max(counts)), 3)) if counts else (-1, 0)


def _traits(behind: str, ahead: str) -> tuple[object, ...]:
    own, other = _reach(behind, ahead, "x"), _reach(behind, ahead, "o")
    own_spans, other_spans = _spans(own, "x"), _spans(other, "o")
    whole = tuple(sorted((behind, ahead)))
    return own_spans, other_spans, (own_spans, other_spans), own, other, whole


def number_traits(colours_differ: bool) -> tuple[Any, Any]:
    """For each stored shape, side and trait: its number. Also, which trait each number is.

    If the colours differ, the first five traits come again, but for one colour alone.
    """
    numbers, table = dict[tuple[int, object], int](), []
    for side, symbols in enumerate(_SYMBOLS):
        halves = list(_halves(symbols))
        rows = []
        for index, ahead in enumerate(halves):
            for behind in halves[: index + 1]:
                traits = _traits(behind, ahead)
                own = [(side, trait) for trait in traits[:-1] if colours_differ]
                keys = enumerate([*traits, *own])
                rows.append([numbers.setdefault(key, len(numbers)) for key in keys])
        table.append(rows)
    return np.array(table, np.uint32).swapaxes(0, 1).copy(), np.array([key[0] for key in numbers])


@numeric
def add_traits(traits: Any, numbers: Any, first: Any, table: Any) -> None:
    """A row of `traits` has half a block for each of a shape's blocks in the `table`."""
    total, blocks = np.empty_like(traits[0]), len(table) // len(numbers)
    for shape in range(len(numbers)):
        for side in range(2):
            total[:] = 0
            for number in numbers[shape, side]:
                for index in range(len(total)):
                    total[index] += traits[number, index]
            for block in range(blocks):
                for index in range(_HALF):
                    place = shape * blocks + block, side * _HALF + index
                    table[place] = first[place] + total[block * _HALF + index]


@numeric
def collect_slopes(table: Any, numbers: Any, traits: Any) -> None:
    """Move the slopes from the `table` to the `traits`. Most shapes have none."""
    slopes, blocks = np.empty_like(traits[0]), len(table) // len(numbers)
    for shape in range(len(numbers)):
        size = np.float32(0)
        for row in range(shape * blocks, (shape + 1) * blocks):
            size += add_up(load(table, row) * load(table, row))
        for side in range(2 if size else 0):
            for block in range(blocks):
                for index in range(_HALF):
                    place = shape * blocks + block, side * _HALF + index
                    slopes[block * _HALF + index], table[place] = table[place], 0
            for number in numbers[shape, side]:
                for index in range(len(slopes)):
                    traits[number, index] += slopes[index]
