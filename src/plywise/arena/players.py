"""The players of a match that live in this process."""

import random
from collections.abc import Sequence
from typing import Protocol

from plywise.arena.settings import PlayerSettings
from plywise.core.game import Game, Position
from plywise.search.engine import Engine


class Player(Protocol):
    """`new_game` and `move` may raise `ForfeitError`."""

    def new_game(self, game: Game, seed: int) -> None: ...

    def move(self, position: Position, moves: Sequence[str]) -> str:
        """One ply in `position`, which `moves` reach from the start."""

    def close(self, politely: bool) -> None:
        """Let go of any program. A later `new_game` starts it again."""


class RandomPlayer:
    def __init__(self, settings: PlayerSettings) -> None:
        self._random = random.Random()

    def new_game(self, game: Game, seed: int) -> None:
        self._random.seed(seed)

    def move(self, position: Position, moves: Sequence[str]) -> str:
        return self._random.choice(position.moves())

    def close(self, politely: bool) -> None:
        """There is no program to end."""


class PlywisePlayer(RandomPlayer):
    """Each game starts with an empty table, so that no game depends on another."""

    def __init__(self, settings: PlayerSettings) -> None:
        super().__init__(settings)
        self._arguments = settings.limits | settings.extras
        self._threads = self._arguments.pop("threads", 1)
        self._memory = self._arguments.pop("memory", None)

    def new_game(self, game: Game, seed: int) -> None:
        super().new_game(game, seed)
        self._engine = Engine(threads=self._threads, memory=self._memory)

    def move(self, position: Position, moves: Sequence[str]) -> str:
        seed = self._random.getrandbits(63)
        return self._engine.analyse(position, seed=seed, **self._arguments).lines[0].move
