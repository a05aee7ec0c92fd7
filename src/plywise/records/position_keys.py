"""A number for each position of a game, which is the same for its mirror images.

The numbers are stored, so they must never change.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

import numpy as np
from xxhash import xxh3_64_intdigest

from plywise.core.game import Position
from plywise.core.symmetry import contents_by_cell, symmetries
from plywise.core.traits import PASS
from plywise.core.view import Grid
from plywise.games.gomoku.game import Gomoku


def _number(*parts: object) -> int:
    return xxh3_64_intdigest(" ".join(map(str, parts)).encode()) >> 1


def _key_of(position: Position) -> int:
    game = position.game
    if not (game.mirrors and isinstance(view := position.view(), Grid)):
        return _number(game, position)
    cells = contents_by_cell(view)
    every = symmetries(game.mirrors, len(view.contents[0]), len(view.contents))
    return min(_number(game, position.turn, *map(cells.get, each.values())) for each in every)


@cache
def _stone_numbers(game: Gomoku) -> tuple[dict[str, int], Any]:
    """For each point's index, side and symmetry: what a move changes. The last is for a pass."""
    every = symmetries(game.mirrors, game.size, game.size)
    numbers = [
        [[_number(each[point], side) for each in every] for side in range(2)] for point in every[0]
    ]
    table = np.array([*numbers, np.zeros((2, len(every)), np.int64)]) ^ _number("turn")
    return {point: index for index, point in enumerate([*every[0], PASS])}, table


@lru_cache(maxsize=16)
def _first_images(start: Position) -> Any:
    game, view = start.game, start.view()
    assert isinstance(game, Gomoku) and isinstance(view, Grid)
    indexes, table = _stone_numbers(game)
    stones = [
        table[indexes[point], side]
        for point, side in contents_by_cell(view).items()
        if side is not None
    ]
    parity = (len(stones) + start.turn) % 2
    first = np.full(table.shape[-1], _number(game) ^ parity * _number("turn"))
    return np.bitwise_xor.reduce([first, *stones])


def keys_along(start: Position, lines: Sequence[Sequence[str]]) -> Iterator[list[int]]:
    """For each line of legal moves: the key of the start, and of each position on the way."""
    if not isinstance(game := start.game, Gomoku):
        for line in lines:
            yield list(map(_key_of, accumulate(line, Position.play, initial=start)))
        return
    # A move only adds a stone, so no position needs to be made.
    indexes, table = _stone_numbers(game)
    for line in lines:
        changes = table[[indexes[move] for move in line], (np.arange(len(line)) + start.turn) % 2]
        images = np.bitwise_xor.accumulate(np.vstack([_first_images(start), changes]))
        yield images.min(axis=1).tolist()
