"""Finds a game by its name and options."""

from collections.abc import Callable
from functools import partial

from plywise.core.game import Game
from plywise.core.options import Allowed, read_options
from plywise.errors import GameError, either, quote
from plywise.games.gomoku.game import GOMOKU_OPTIONS, Gomoku
from plywise.games.pawns.game import PAWN_OPTIONS, Pawns
from plywise.games.sowing.game import KALAH_OPTIONS, SOWING_OPTIONS, Sowing

_GAMES: dict[str, tuple[Callable[..., Game], Allowed]] = {
    "kalah": (partial(Sowing, "kalah"), KALAH_OPTIONS),
    "mancala": (partial(Sowing, "kalah", stones=4), KALAH_OPTIONS),
    "relay": (partial(Sowing, "relay"), SOWING_OPTIONS),
    "avalanche": (partial(Sowing, "avalanche", stones=4), SOWING_OPTIONS),
    "pawns": (Pawns, PAWN_OPTIONS),
    "gomoku": (Gomoku, GOMOKU_OPTIONS),
}

# What menus offer.
FEATURED = {
    "kalah": "Sow six stones a pit, earn extra moves, capture",
    "mancala": "Kalah with four stones a pit",
    "relay": "Sowings run on, and twos and threes are captured",
    "avalanche": "Sowings run on until one ends in an empty pit",
    "pawns": "Pawn chess on 4x4: reach the far rank",
    "pawns:files=8,ranks=8": "Pawn chess on a whole board",
    "gomoku": "Five or more in a row",
    "gomoku:rule=standard": "Exactly five in a row",
    "gomoku:rule=renju": "Five in a row, with forbidden points for black",
}


def game(name: str) -> Game:
    """The game called `NAME[:key=value,...]`, such as `kalah:stones=4`."""
    family, _, options = str(name).lower().partition(":")
    family = family.strip()
    if family in GOMOKU_OPTIONS["rule"]:
        raise GameError(f"unknown game {quote(family)}; use gomoku:rule={family}")
    if family not in _GAMES:
        raise GameError(f"unknown game {quote(family)}; use {either(_GAMES)}")
    create, allowed = _GAMES[family]
    return create(**read_options(family, options, allowed))
