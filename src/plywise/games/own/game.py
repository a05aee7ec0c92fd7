"""A user's game, with the kit's defaults for notation and pictures."""

import hashlib
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, cast

from plywise.core import svg
from plywise.core.game import Game, Outcome
from plywise.core.moves import MoveList, move_at
from plywise.core.view import Picture
from plywise.errors import GameError, IllegalMoveError, PositionError, either, quote
from plywise.games.own import notation
from plywise.games.own.loading import load, read_source
from plywise.kit import DRAW
from plywise.kit.building import KitRules
from plywise.native.foreign import Foreign
from plywise.native.records import clone

_MOVES_SHOWN = 12


@dataclass(frozen=True)
class OwnGame(Game):
    """`name` is a file's path, or else an installed game's name and there is no `source`.

    The source travels with the game, so other processes and machines need no copy of the file.
    """

    name: str
    source: str | None = field(repr=False)

    unit = 10

    @classmethod
    def from_file(cls, path: str) -> "OwnGame":
        try:
            file = Path(path).expanduser().resolve()
        except (OSError, ValueError, RuntimeError) as error:
            raise GameError(f"cannot load the game {quote(path)}: {error}") from None
        return cls(str(file), read_source(file))

    def __post_init__(self) -> None:
        namespace, rules = load(self.name, self.source)
        vars(self).update(namespace=namespace, rules=rules, players=namespace["PLAYERS"])

    def __reduce__(self) -> tuple[type, tuple[str, str | None]]:
        return OwnGame, (self.name, self.source)

    def __str__(self) -> str:
        return self.name

    @property
    def functions(self) -> dict[str, Any]:
        """All that the game defines."""
        return cast(dict[str, Any], vars(self)["namespace"])

    def identity(self) -> str:
        source = self.source or Path(self.functions["__file__"]).read_text("utf-8", "replace")
        return f"{self.name} (edition {hashlib.sha256(source.encode()).hexdigest()[:8]})"

    def configure(self, board: Any) -> None:
        """It has no options."""

    def frame(self, board: Any, ply: int) -> Any:
        return board.frames[ply]

    def start_text(self) -> str:
        state = self.functions["State"]()
        if start := self.functions.get("start"):
            Foreign(start)(state)
        if state.turn not in (0, 1):
            raise GameError("start left turn at something other than 0 or 1")
        return notation.write_state(state, self.players)

    def set_up(self, board: Any, text: str) -> None:
        notation.read_state(board.frames[0].state, self.players, text)
        try:
            cast(KitRules, self.rules).judge(board, 0)
        except GameError as error:
            raise PositionError(str(error)) from None

    def write_position(self, board: Any) -> str:
        return notation.write_state(board.frames[0].state, self.players)

    def read_move(self, board: Any, word: str) -> int:
        moves = MoveList()
        self.rules.legal_moves(board, 0, moves)
        numbers = sorted(move_at(moves, index) for index in range(moves.count))
        legal = {self.write_move(0, move): move for move in numbers}
        if word not in legal:
            shown = list(legal)[:_MOVES_SHOWN] + ["another"] * (len(legal) > _MOVES_SHOWN)
            raise IllegalMoveError(f"it is no legal move here; use {either(shown)}")
        return legal[word]

    def write_move(self, turn: int, move: int) -> str:
        namer = self.functions.get("name")
        name = str(Foreign(namer)(move) if namer else move).lower()
        if not re.fullmatch(r"[\w+*/:=@-]{1,20}", name):
            raise GameError(
                f"name gave {quote(name)} for move {move}; "
                "use up to 20 letters, digits or + - * / : = @, and no space or comma"
            )
        return name

    def outcome(self, board: Any) -> Outcome:
        result = board.frames[0].ending - 1
        return Outcome(None if result == DRAW else result, None, "rules")

    def view(self, board: Any) -> Picture:
        return Picture(self.draw_text(board))

    def draw_text(self, board: Any) -> str:
        state, draw = clone(board.frames[0].state), self.functions.get("draw")
        return str(Foreign(draw)(state)) if draw else notation.draw_state(state)

    def draw_svg(self, board: Any) -> str:
        return svg.text_picture(self.write_position(board), self.draw_text(board))
