"""A game's clocks: seconds for the whole game, and an increment for each move."""

import re
from dataclasses import dataclass, replace
from typing import Any

from plywise.errors import LimitError, quote
from plywise.protocols.clock import time_limits

MAX_CLOCK = 10**6


def read_clock(text: str) -> list[float]:
    """The two numbers of `10+0.1`."""
    number = r"\s*([0-9]{1,9}(?:\.[0-9]{0,9})?|\.[0-9]{1,9})\s*"
    match = re.fullmatch(rf"{number}(?:\+{number})?", text)
    seconds = [float(each or 0) for each in match.groups()] if match else [0.0]
    if not (seconds[0] > 0 and max(seconds) <= MAX_CLOCK):
        raise LimitError(
            f"clock cannot be {quote(text)}; use seconds for the game and for each move, "
            f"such as 300+2, up to {MAX_CLOCK}"
        )
    return seconds


@dataclass(frozen=True)
class Clock:
    """One player's."""

    left: float
    increment: float

    def after(self, seconds: float, moves: int = 1) -> "Clock":
        """One that has run out gets no increment."""
        left = self.left - seconds
        return replace(self, left=left + moves * self.increment if left > 0 else 0.0)

    def limiting(self, limits: dict[str, Any]) -> dict[str, Any]:
        """An engine's limits for one move, with no more time than it can spare."""
        own, given = time_limits(None, self.left, self.increment), limits.get("time", MAX_CLOCK)
        if given <= min(own.values()):
            return limits
        return limits | own | {"time": min(own["time"], given)}

    def __str__(self) -> str:
        minutes, seconds = divmod(int(self.left), 60)
        return f"{minutes}:{seconds:02}" + f".{int(self.left * 10) % 10}" * (self.left < 10)


def new_clocks(text: str | None) -> tuple[Clock, Clock] | None:
    return None if text is None else (Clock(*read_clock(text)),) * 2
