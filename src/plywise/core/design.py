"""What a game supplies so that it can be trained, and searched with a network."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from plywise.core.networks import Network
from plywise.core.rules import Rules

# Named arrays, NumPy's or JAX's.
Parameters = dict[str, Any]


class Prediction(NamedTuple):
    """For a batch: the values, and from a network that ranks moves, a logit for each move.

    `listed` marks the moves that compete, and `best` is the index of the one that the search
    chose, or -1.
    """

    values: Any
    logits: Any = None
    listed: Any = None
    best: Any = None


class Model(ABC):
    """A network in floating point, for the fitter."""

    shape: Mapping[str, Any]
    sample_bytes: int
    """How many of a `Sample`'s bytes are used."""
    batch: int
    """The samples for each side in one step."""
    scale: float
    """What an output of 1 is as a value. Outputs are margins, or else the log-odds of a win."""
    parameters: Parameters
    """Their first values."""
    decays: Mapping[str, Any]
    """How strongly each is drawn towards zero."""

    @abstractmethod
    def predict(self, parameters: Parameters, samples: Any, key: Any) -> Prediction:
        """`samples` has the axes mover, sample and byte. `key` seeds any random choice."""

    @abstractmethod
    def export(self, parameters: Parameters) -> Parameters:
        """The weights of a file, scaled but not yet rounded."""


class CompiledModel(Model):
    """A network that JAX would fit too slowly. It works on NumPy's arrays, and is never traced."""

    @abstractmethod
    def slopes(
        self, parameters: Parameters, samples: Any, labels: Any, value_weight: float
    ) -> Parameters:
        """The gradient of the mean cross-entropies: the best moves', and the weighted values'."""


class Design(ABC):
    """One game's kind of network."""

    rules: Rules
    """The game as a search with a network sees it. The board is the game's own."""
    name: str
    """All games with this name share their networks."""
    shipped: Path | None = None
    is_optional = True
    """Whether the game can be searched with no network."""
    is_users = False
    """Whether it is a user's game, whose author may not know of training."""
    helps_solver = True
    """Whether a solve that names no network takes the default one."""

    def identity(self) -> str:
        """`Network.rules` for this game."""
        return self.name

    def accepts(self, identity: str) -> bool:
        return identity == self.identity()

    def starts(self) -> list[str]:
        """Other games of the same name for self-play to start from."""
        return []

    def opening(self, chooser: random.Random) -> list[int] | None:
        """Moves for self-play to start from, if they prove even. By default it starts at random."""
        return None

    def plies_to_play(self, chooser: random.Random) -> int | None:
        """When self-play is to leave a game unfinished, if later positions teach too little."""
        return None

    def aspiration(self, network: Network) -> int:
        return self.rules.aspiration

    @abstractmethod
    def attach(self, board: Any, network: Network | None, is_solving: bool = False) -> None:
        """Let searches on `board` use the network, or raise `NetworkError` if it does not fit."""

    @abstractmethod
    def model(self, start: Network | None, seed: int) -> Model:
        """It imports JAX. Without a `start`, its weights are random."""
