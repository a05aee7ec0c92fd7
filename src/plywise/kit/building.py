"""Builds the `Rules` of a game that is written with the kit."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import FunctionType, ModuleType
from typing import Any

from plywise.core.rules import Rules
from plywise.core.values import MAX_PLY, ONE_PLY
from plywise.kit import adapter
from plywise.native.foreign import Foreign
from plywise.native.records import INT64, array, record_of

# The functions that the search calls, and the arguments of each.
NEEDED = {"moves": ("state",), "play": ("state", "move"), "result": ("state",)}
OPTIONAL = {
    "evaluate": ("state",),
    "priority": ("state", "move"),
    "key": ("state",),
    "lower_bound": ("state",),
    "upper_bound": ("state",),
}
_SCOUTING_DEPTH = 3 * ONE_PLY


@dataclass(frozen=True, kw_only=True)
class KitRules(Rules):
    """The board has `frames`, and a frame holds the game's `state`."""

    judge: Callable[[Any, int], None]
    """Call it on a state that was set up, and not reached by `play`."""


class _Frame:
    """A state, and how the game stands in it."""


class _Board:
    """A frame for each ply."""


def _zero(state: object, move: int = 0) -> int:
    return 0


def _adapter_for(functions: Mapping[str, Any]) -> dict[str, Any]:
    own = ModuleType("own")
    vars(own).update({name: Foreign(functions.get(name, _zero)) for name in NEEDED | OPTIONAL})
    flags = {"HAS_KEY": "key" in functions, "HAS_PRIORITY": "priority" in functions}
    scope = vars(adapter) | flags | {"own": own}
    for name, routine in vars(adapter).items():
        if isinstance(routine, FunctionType) and routine.__module__ == adapter.__name__:
            scope[name] = FunctionType(routine.__code__, scope)
            scope[name].__annotations__ = routine.__annotations__
            vars(scope[name]).update(vars(routine))
    return scope


def build_rules(name: str, functions: Mapping[str, Any]) -> KitRules:
    """`functions` is a game's namespace, with its `State`."""
    scope = _adapter_for(functions)
    frame = record_of(_Frame, [("state", functions["State"]), ("ending", INT64)])
    proper = ("judge", "turn", "is_over", "final_value", "legal_moves", "play", "key")
    knowledge = {"evaluate", "lower_bound", "upper_bound"} & functions.keys()
    return KitRules(
        name=name,
        board=record_of(_Board, [("frames", array(frame, MAX_PLY + 2))]),
        scouting_depth=_SCOUTING_DEPTH,
        **{hook: scope[hook] for hook in (*proper, *knowledge)},
    )
