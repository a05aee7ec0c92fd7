"""The latest samples of self-play, from which the fitter draws."""

from typing import Any

import numpy as np

from plywise.errors import GameError

# Older games were played by weaker networks, so only the later part of all is drawn from.
_RECENT_SHARE = 0.5


class Window:
    """A ring for each side to move. Its memory is taken only as it fills."""

    def __init__(self, sample_type: Any, memory: int, seed: int) -> None:
        self._length = max(1, memory // (2 * sample_type.itemsize))
        self._rings = np.empty((2, self._length), sample_type)
        self._added = [0, 0]
        self._generator = np.random.default_rng(seed)

    def add(self, samples: Any) -> None:
        for side in range(2):
            new = samples[samples["side"] == side][-self._length :]
            self._rings[side, (self._added[side] + np.arange(len(new))) % self._length] = new
            self._added[side] += len(new)

    def size_after(self, positions: int) -> int:
        """How many of so many positions in all are drawn from."""
        return min(int(positions * _RECENT_SHARE), 2 * self._length)

    def draw(self, count: int, latest: int) -> Any:
        """So many for each side, from about the `latest` samples."""
        if not all(self._added):
            raise GameError("self-play has found nothing to learn for one of the players")
        share = min(latest / sum(self._added), 1)
        places = [
            added
            - 1
            - self._generator.integers(max(1, min(round(share * added), self._length)), size=count)
            for added in self._added
        ]
        rings = zip(self._rings, places, strict=True)
        return np.stack([ring.take(each % self._length) for ring, each in rings])
