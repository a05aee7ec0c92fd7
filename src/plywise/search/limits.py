"""A job's limits, and the checks that users' values pass before any reaches compiled code."""

import contextlib
import numbers
import operator
import re
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from plywise.core.game import Position
from plywise.core.moves import MAX_MOVES
from plywise.core.values import MAX_PLY
from plywise.cores import usable_cores
from plywise.errors import LimitError, PositionError, quote

MAX_SECONDS = 10**9
MAX_NODES = 10**18
DEFAULT_MEMORY = "512M"
MAX_THREADS = 256
DEFAULT_MAX_PLIES = 1000
_MIN_MEMORY, MAX_MEMORY = 1 << 20, 1 << 40
_RANGES = {
    "depth": (1, MAX_PLY),
    "length": (0, MAX_PLY),
    "nodes": (1, MAX_NODES),
    "lines": (1, MAX_MOVES),
    "threads": (1, MAX_THREADS),
    "jobs": (1, MAX_THREADS),
    "games": (2, 10**6),
    "stones": (1, 480),
    "turns": (1, MAX_PLY),
    "sample": (0, 10**6),
    "level": (1, 10),
    "side": (0, 1),
    "size": (1, 10**6),
    "max_plies": (1, 10_000),
    "seed": (0, 2**64 - 1),
}


@dataclass
class Budget:
    """What one job may use. Its clock starts when it is made; any thread may set `stopped`."""

    seconds: float = MAX_SECONDS
    nodes: int = MAX_NODES
    stopped: bool = False
    started: float = field(default_factory=monotonic)

    def elapsed(self) -> float:
        return monotonic() - self.started


def read_number(text: str) -> int | float | str:
    """What is no number stays text, for the checks below to refuse by name."""
    with contextlib.suppress(ValueError):
        return int(text)
    with contextlib.suppress(ValueError):
        value = float(text)
        return int(value) if value.is_integer() else value
    return text


def check_position(position: Position) -> Position:
    if not isinstance(position, Position):
        raise PositionError(
            f"{quote(position)} is not a position; use game.start() or game.position()"
        )
    return position


def check_count(name: str, value: Any) -> int:
    lowest, highest = _RANGES[name]
    if (
        isinstance(value, bool)
        or not isinstance(value, numbers.Integral)
        or not (lowest <= operator.index(value) <= highest)
    ):
        raise LimitError(
            f"{name} cannot be {quote(value)}; use a whole number from {lowest} to {highest}"
        )
    return int(value)


def check_time(value: Any, name: str = "time") -> float:
    if (
        isinstance(value, bool)
        or not isinstance(value, numbers.Real)
        or value <= 0
        or not value <= MAX_SECONDS
    ):
        raise LimitError(
            f"{name} cannot be {quote(value)}; use seconds above 0 and up to {MAX_SECONDS}"
        )
    return float(value)


def check_limits(**limits: Any) -> dict[str, Any]:
    """The limits that were given, checked."""
    return {
        name: check_time(value, name) if name.endswith("time") else check_count(name, value)
        for name, value in limits.items()
        if value is not None
    }


def check_threads(value: Any) -> int:
    return min(usable_cores(), MAX_THREADS) if value is None else check_count("threads", value)


def check_memory(value: Any) -> int:
    """Bytes, from a number of them or from text such as `512M` or `1.5 GB`."""
    if value is None:
        value = DEFAULT_MEMORY
    size = int(value) if isinstance(value, numbers.Integral) else 0
    pattern = r"([0-9]{1,15}(?:\.[0-9]{1,9})?) ?([KMGT]?)(?:I?B)?"
    if isinstance(value, str) and (match := re.fullmatch(pattern, value.strip().upper())):
        size = int(float(match[1]) * 1024 ** " KMGT".index(match[2] or " "))
    if not _MIN_MEMORY <= size <= MAX_MEMORY:
        raise LimitError(f"memory cannot be {quote(value)}; use a size from 1M to 1T, such as 512M")
    return size


def default_solving_memory() -> int:
    from plywise.sizes import spare_memory

    return max(_MIN_MEMORY, min(spare_memory() // 2, MAX_MEMORY))
