"""Taraguchi-10, the opening rule of renju's championships.

Each of the first five moves must lie in a square around the centre, and after each the other player
may swap. Instead of the fourth swap, black may offer ten fifth moves, of which white chooses one.

A stage is the number of stones at the last pick, or `offer` and the moves offered so far.
"""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from plywise.core.game import Game, Position
from plywise.core.grid import read_square, square_name
from plywise.core.values import INFINITY
from plywise.core.view import Grid
from plywise.errors import Error, quote
from plywise.openings.rule import OpeningRule, Option, Pick, Stage, Task
from plywise.openings.swapping import STAY, SWAP, swap_or_stay
from plywise.search.balance import Search, advantage, most_even

STONES, OFFERS = 5, 10
_TEN, _OFFER = "ten", "offer"
_STAGE = re.compile(rf"opening|[1-4]|{_OFFER}( [a-z][0-9]{{1,2}}){{0,{OFFERS}}}")
_PLAYERS = ("Black", "White")
_Stone = tuple[int, int, int]


def _stones(position: Position) -> list[_Stone]:
    view = position.view()
    assert isinstance(view, Grid)
    return [
        (column, row, side)
        for row, owners in enumerate(view.owners)
        for column, side in enumerate(owners)
        if side is not None
    ]


def _shape(stones: Sequence[_Stone]) -> tuple[_Stone, ...]:
    """The same for stones that are a reflection or a rotation of these, wherever they lie."""
    shapes = []
    for across, up, is_turned in product((1, -1), (1, -1), (False, True)):
        turned = [(row, column, side) for column, row, side in stones] if is_turned else stones
        image = sorted((across * column, up * row, side) for column, row, side in turned)
        left, bottom, _ = image[0]
        shapes.append(tuple((column - left, row - bottom, side) for column, row, side in image))
    return min(shapes)


def _unlike(position: Position, moves: Sequence[str], taken: Sequence[str]) -> dict[str, Any]:
    """The shape that each move makes, for those that make none of the `taken` moves'."""
    stones = _stones(position)
    shapes = {move: _shape([*stones, (*read_square(move), 0)]) for move in [*moves, *taken]}
    used = {shapes[move] for move in taken}
    return {move: shapes[move] for move in moves if shapes[move] not in used}


def _square(game: Game, reach: int) -> list[str]:
    size, _ = game.gomocup() or (0, "")
    places = range(size // 2 - reach, size // 2 + reach + 1)
    return [square_name(column, row) for row in places for column in places]


@dataclass(frozen=True)
class Taraguchi(OpeningRule):
    name, title, made_for = "taraguchi", "Taraguchi-10", "renju on an odd size from 9"
    first_stage = "opening"
    roles = ("black", "white")
    keys, keys_help = "xko", "swap sides, keep yours, offer ten"

    def fits(self, game: Game) -> bool:
        size, rule = game.gomocup() or (0, "")
        return rule == "renju" and size >= 9 and size % 2 == 1

    def check_start(self, stage: Stage, start: Position, plies: int) -> None:
        if not _STAGE.fullmatch(stage):
            raise Error(f"{self.title} has no stage {quote(stage)}")
        if start != start.game.start():
            raise Error(f"{self.title} begins on an empty board, so it takes no position")
        if plies > self.began_at(stage) + 1 and len(stage.split()) <= OFFERS:
            raise Error(f"{self.title} needs a pick before stone {plies}")

    def task_at(self, stage: Stage, position: Position, ply: int) -> Task | None:
        side, (kind, *offers) = position.turn, stage.split()
        if kind == _OFFER and ply >= STONES - 1:
            return self._offering(position, offers) if ply < STONES else None
        if ply <= self.began_at(stage):
            width, square = 2 * ply + 1, _square(position.game, ply)
            where = f"within the central {width}x{width}" if ply else "in the centre"
            allowed = tuple(move for move in position.moves() if move in square)
            return Task(self, side, _PLAYERS[side], f"plays {where}", 1, allowed=allowed)
        action, options = "swaps or stays", swap_or_stay(str(ply) if ply < STONES else None)
        if ply == STONES - 1:
            words = "will offer ten fifth moves", "o", "offers ten fifth moves"
            action, options = (
                "swaps, stays or offers ten",
                (*options, Option(_TEN, *words, False, _OFFER)),
            )
        return Task(self, side, _PLAYERS[side], action, options=options)

    def _offering(self, position: Position, offers: list[str]) -> Task:
        offered = tuple(offers)
        if len(offers) == OFFERS:
            action = f"chooses black's fifth move: {', '.join(offers)}"
            return Task(self, 1, _PLAYERS[1], action, 1, allowed=offered, offered=offered)
        options = tuple(
            Option(move, f"offers {move}", "", "", next_stage=" ".join([_OFFER, *offers, move]))
            for move in _unlike(position, position.moves(), offers)
        )
        action = f"offers fifth move {len(offers) + 1} of {OFFERS}, none symmetrical to another"
        return Task(self, 0, _PLAYERS[0], action, options=options, offered=offered)

    def began_at(self, stage: Stage) -> int:
        return STONES - 1 if stage.startswith(_OFFER) else int(stage) if stage.isdigit() else 0

    def length(self, placed: int) -> int:
        return STONES

    def read_length(self, game: Game, text: str) -> int:
        if text != str(STONES) or not self.fits(game):
            raise Error(f"{self.title} counts the stones of that opening of renju: {STONES}")
        return STONES

    def headers(self, stage: Stage) -> dict[str, str]:
        return {"5A": " ".join(offers)} if (offers := stage.split()[1:]) else {}

    def spellings(self, game: Game) -> dict[str, Pick]:
        return {SWAP: SWAP, STAY: STAY, _TEN: _TEN, "10": _TEN}

    def negotiate(
        self,
        search: Search,
        position: Position,
        task: Task,
        chooser: random.Random,
        limits: dict[str, Any],
    ) -> tuple[list[str], Pick | None]:
        """Play evenly where the other may swap, and otherwise for the best."""
        if task.stones:
            moves = [[move] for move in chooser.sample(task.allowed, len(task.allowed))]
            return most_even(search, position, moves, limits, -INFINITY * bool(task.offered)), None
        if SWAP not in task.picks:
            share = {"time": limits["time"] / 3} if "time" in limits else {}
            return [], search(position, moves=task.picks, **limits | share).best
        if _TEN in task.picks:
            limits = limits | ({"time": limits["time"] / 2} if "time" in limits else {})
            different = {
                shape: move for move, shape in _unlike(position, position.moves(), ()).items()
            }
            lines = search(position, moves=different.values(), lines=OFFERS, **limits).lines
            if len(lines) == OFFERS and lines[-1].score.value > 0:
                return [], _TEN
        return [], STAY if advantage(search, position, **limits)[0] >= 0 else SWAP


TARAGUCHI = Taraguchi()
