"""Gomoku's networks. One serves every size."""

import random
from pathlib import Path
from typing import Any, cast

from plywise.core.design import Design, Model
from plywise.core.networks import Network, read_network
from plywise.core.rules import Rules
from plywise.games.gomoku.weights import load_weights
from plywise.games.shipped import shipped_network
from plywise.native.structs import point_to

# The rules that are alike enough to use each other's networks.
_ALIKE = {"gomoku:rule=freestyle", "gomoku:rule=standard", "gomoku:rule=caro"}

_OPENING_STONES, _SPREADS, _CENTRAL_SHARE = (1, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8), (1.2, 3.2), 0.4
_MOST_DRAWS, _SHARES_OF_BOARD = 16, (0.27, 0.3, 0.35, 0.4, 0.45, 0.45, 0.55, 1)


class GomokuDesign(Design):
    is_optional = False

    def __init__(self, rules: Rules, size: int, rule: str) -> None:
        self.rules, self.name = rules, f"gomoku:rule={rule}"
        self.shipped, self._size = shipped_network(self.name), size

    def accepts(self, identity: str) -> bool:
        return identity == self.name or {identity, self.name} <= _ALIKE

    def opening(self, chooser: random.Random) -> list[int]:
        """A cloud of stones, often near an edge. They are too few for a five or a foul."""
        last, spread = self._size - 1, chooser.uniform(*_SPREADS)
        middle = [chooser.uniform(0, last) for _ in range(2)]
        if chooser.random() < _CENTRAL_SHARE:
            middle = [chooser.gauss(last / 2, 2) for _ in range(2)]
        drawn = (
            [round(chooser.gauss(each, spread)) for each in middle] for _ in range(_MOST_DRAWS)
        )
        points = {
            32 * row + column: None
            for row, column in drawn
            if 0 <= min(row, column) <= max(row, column) <= last
        }
        return [*points][: chooser.choice(_OPENING_STONES)] or [0]

    def plies_to_play(self, chooser: random.Random) -> int | None:
        """A few games go on to a full board. The rest would only add more such dull positions."""
        share = chooser.choice(_SHARES_OF_BOARD)
        return round(share * self._size**2) + 1

    def attach(self, board: Any, network: Network | None, is_solving: bool = False) -> None:
        """The shipped network is Gomoku's plain evaluation too."""
        board.network = point_to(load_weights(network or read_network(cast(Path, self.shipped))))

    def model(self, start: Network | None, seed: int) -> Model:
        from plywise.games.gomoku.model import GomokuModel

        return GomokuModel(self._size, self.name not in _ALIKE, start, seed)
