"""The one place that decides which games a server takes: built-in ones, and those it was given."""

import re
from collections.abc import Sequence

from plywise.core.game import Game
from plywise.core.options import Allowed, read_options
from plywise.errors import GameError, either, quote
from plywise.games import catalogue
from plywise.games.gomoku.game import GOMOKU_OPTIONS
from plywise.games.pawns.game import PAWN_OPTIONS
from plywise.games.sowing.game import KALAH_OPTIONS
from plywise.web.answers import Offer, Option

_FAMILIES = dict.fromkeys(name.partition(":")[0] for name in catalogue.FEATURED)
_OPTIONS: Allowed = {**KALAH_OPTIONS, **PAWN_OPTIONS, **GOMOKU_OPTIONS}
_PATH_MARKS = re.compile(r"[./\\]")
_GAME_FIELD = re.compile(r"(?i)(?:\A\ufeff*|[\r\n])[^\S\r\n]*game[ \t]*[:=]([^\r\n]*)")


class Shelf:
    def __init__(self, named: Sequence[str] = ()) -> None:
        games = {name: catalogue.game(name) for name in named}
        self._named = {str(game): game for game in games.values()}
        self._sources = {game: name for name, game in games.items()}

    def game(self, name: str) -> Game:
        """No name reaches the catalogue unless it is that of a built-in game."""
        if name in self._named:
            return self._named[name]
        if name.partition(":")[0].strip().lower() not in _FAMILIES or _PATH_MARKS.search(name):
            choices = either([*self._named, *_FAMILIES])
            raise GameError(f"this server has no game {quote(name)}; use {choices}")
        return catalogue.game(name)

    def screen(self, content: bytes) -> None:
        """Refuse a file that names a path as its game, before any reader looks that up."""
        for name in _GAME_FIELD.findall(content.decode(errors="replace")):
            if _PATH_MARKS.search(name):
                self.game(name.strip())

    def source_of(self, game: Game) -> str:
        """The name by which another process finds this game."""
        return self._sources.get(game, str(game))

    def offers(self) -> list[Offer]:
        named = dict.fromkeys(self._named, "Named when the server was started")
        return [self._offer(*entry) for entry in (named | catalogue.FEATURED).items()]

    def _offer(self, name: str, description: str) -> Offer:
        game = self.game(name)
        family, _, text = str(game).partition(":")
        chosen = read_options(family, text, _OPTIONS) if family in _FAMILIES else {}
        options = [Option(name=key, choices=list(map(str, _OPTIONS[key]))) for key in chosen]
        return Offer(
            name=name, game=str(game), description=description, sides=game.players, options=options
        )
