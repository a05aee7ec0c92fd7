"""Swap2, the opening rule that takes away black's advantage in Gomoku.

The opener places three stones. The other player takes black, takes white, or places two more and
leaves the opener to pick a colour. Until a colour is picked, side 0 stands for the opener.
"""

from dataclasses import dataclass
from typing import Literal

from plywise.core.game import Game
from plywise.errors import Error
from plywise.games.gomoku.game import Gomoku

Stage = Literal["opening", "adding"]
Pick = Literal["black", "white", "two"]
OPENING_STONES, ADDED_STONES = 3, 2

_NUMBERS = ("a stone", "two stones", "three stones")


@dataclass(frozen=True)
class Task:
    """What `side` has to do now: place `stones`, or else make one of the `picks`."""

    side: int
    stones: int
    picks: tuple[Pick, ...]

    @property
    def player(self) -> str:
        return ("The opener", "The second player")[self.side]

    def __str__(self) -> str:
        if self.stones:
            return f"{self.player} places {_NUMBERS[self.stones - 1]}"
        return f"{self.player} takes black or white" + ", or places two more" * (
            "two" in self.picks
        )

    def describe(self, pick: Pick) -> str:
        return f"{self.player} " + ("places two more stones" if pick == "two" else f"takes {pick}")

    def swaps(self, pick: Pick) -> bool:
        """Whether this pick gives the opener white."""
        return pick == ("white", "black")[self.side]


def task_at(stage: Stage, stones: int) -> Task:
    if stones < OPENING_STONES:
        return Task(0, OPENING_STONES - stones, ())
    if stage == "opening":
        return Task(1, 0, ("black", "white", "two"))
    left = stones_of(stage) - stones
    return Task(1, left, ()) if left > 0 else Task(0, 0, ("black", "white"))


def check_game(game: Game) -> None:
    if not isinstance(game, Gomoku):
        raise Error(f"Swap2 is an opening rule of gomoku, and not of {game}")


def stones_of(stage: Stage) -> int:
    """The stones on the board when a colour is picked at this stage."""
    return OPENING_STONES + ADDED_STONES * (stage == "adding")


def check_stones(stage: Stage, stones: int) -> None:
    if stones > stones_of(stage):
        raise Error(f"Swap2 needs a colour to be picked before stone {stones}")
