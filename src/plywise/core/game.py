"""Games and their immutable positions, on top of the interpreted rules."""

import contextlib
import itertools
import math
import operator
import random
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, cast

from plywise.core.actions import NO_ACTION, UNLISTED, Actions, Numbering, assign
from plywise.core.design import Design
from plywise.core.endgames import Endgames
from plywise.core.history import NO_HISTORY, History
from plywise.core.layout import Cells, Layout
from plywise.core.moves import MOVE_BITS, NO_MOVE, MoveList, move_at
from plywise.core.path import load_history
from plywise.core.rules import Rules
from plywise.core.traits import Traits
from plywise.core.values import UNITS_PER_LOGIT
from plywise.core.view import Story, View
from plywise.errors import (
    GameError,
    IllegalMoveError,
    MoveError,
    PositionError,
    UnreadableMoveError,
    quote,
)
from plywise.native.structs import clone, overwrite, to_bytes

if TYPE_CHECKING:  # NumPy is slow to import, and most commands need none
    import numpy as np
    from numpy.typing import NDArray

MAX_TEXT = 100_000
# What people put between and around moves, byte-order marks included.
_SEPARATORS = re.compile(r"[\s,;\[\]()\ufeff]+")

# Only a record's game can end by a ruling.
Ruling = Literal["forfeit", "foul", "resignation", "adjudication"]


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `winner` is 0, 1 or None; `score` holds the stores, if there are any."""

    winner: int | None
    score: tuple[int, int] | None
    reason: str
    """A `Ruling`, "repetition", or the game's own words, such as "far rank"."""


class Game(Traits, ABC):
    """One game with its options fixed. Only `start`, `position` and `str` are public.

    A subclass is a frozen dataclass of its options. It gives the notation and the pictures.
    """

    rules: ClassVar[Rules]
    players: ClassVar[tuple[str, str]]
    unit: ClassVar[float]
    """A small but real advantage, in `Score.value`. Levels and reviews measure mistakes in it."""
    first_move_varies: ClassVar[bool] = True
    """False if every level should open with the engine's favourite."""

    @property
    def value_per_logit(self) -> float:
        """The `Score.value` that counts as odds of e to 1 on a win."""
        return UNITS_PER_LOGIT * self.unit

    def start(self) -> "Position":
        """The position before the first move."""
        return self.position(self.start_text())

    def position(self, text: str) -> "Position":
        """The position that `text` describes."""
        if not isinstance(text, str) or len(text) > MAX_TEXT:
            raise PositionError(
                f"position {quote(text)}: expected text of at most {MAX_TEXT} characters"
            )
        board = self.new_board()
        try:
            self.set_up(board, text.lstrip("\ufeff").strip())
        except PositionError as error:
            raise PositionError(f"position {quote(text)}: {error}") from None
        return Position(self, self.rules.turn(board, 0), to_bytes(self.frame(board, 0)))

    def _position_on(self, board: Any) -> "Position":
        """For a board that a `Position` has made."""
        history = self.rules.path(board).history if self.rules.repetition else NO_HISTORY
        return Position(self, self.rules.turn(board, 0), to_bytes(self.frame(board, 0)), history)

    def identity(self) -> str:
        """What stored work knows this game by: its name, unless its rules can be edited."""
        return str(self)

    def book_rules(self) -> str:
        """What a book is valid for. Games that differ only in their start may share it."""
        return self.identity()

    def shipped_books(self) -> list[Path]:
        return []

    def new_board(self) -> Any:
        return clone(_empty_board(self))

    def search_board(self) -> Any:
        """A board for one thread of a search, which may own more than a position needs."""
        return self.new_board()

    def advance(self, board: Any, move: int) -> None:
        """Play a legal move, and put the new position at ply 0."""
        if self.rules.repetition:
            _play_with_history(self.rules, board, move)
        else:
            self.rules.play(board, 0, move)
        overwrite(self.frame(board, 0), to_bytes(self.frame(board, 1)))

    def split_moves(self, text: str) -> list[str]:
        """Cut a list of moves into words for `read_move`."""
        words = (word.removesuffix(".") for word in _SEPARATORS.split(text.lower()))
        return [word for word in words if word]

    def split_opening(self, line: str) -> list[str]:
        """Like `split_moves`, for a line of a file of openings."""
        return self.split_moves(line)

    def name_move(self, board: Any, move: int) -> str:
        """A legal move at ply 0."""
        return self.write_move(self.rules.turn(board, 0), move)

    def name_line(self, start: "Position", line: Sequence[int], skipped: int = 0) -> list[str]:
        """All but the first `skipped` of a line's moves. Each has its side above its bits."""
        return [self.write_move(move >> MOVE_BITS, move & NO_MOVE) for move in line[skipped:]]

    def confirm(
        self,
        start: "Position",
        line: Sequence[str],
        result: str | None,
        plies: int | None,
        is_whole: bool,
    ) -> None:
        """For rules that are not ours: raise `GameError` unless a solved line ends as claimed."""

    def propose_opening(self, chooser: random.Random, plies: int) -> list[str]:
        """Up to `plies` random moves that do not end the game."""
        position, moves = self.start(), list[str]()
        while len(moves) < plies:
            position, move = position.after(chooser.choice(position.moves()))
            if position.outcome():
                break
            moves.append(move)
        return moves

    def decided(self, board: Any) -> int | None:
        """The player who can no longer fail to win, whatever is played."""
        return None

    def stops_when_decided(self) -> bool:
        """Whether players usually break off a game that is decided."""
        return False

    def endgames(self) -> Endgames:
        return Endgames()

    def fouls(self, board: Any) -> list[str]:
        """The illegal moves that a record may end on, as a loss for the mover."""
        return []

    def tell(self, board: Any, move: int) -> Story:
        """What a legal move does. It may change the board."""
        return Story()

    def overlook(self, position: "Position", chooser: random.Random) -> "Position":
        """The position as a careless player might see it."""
        return position

    def cells(self, board: Any) -> list[Any]:
        """The numbers of its `layout`, flat or in rows."""
        (layout := self.layout()).read(board, cells := Cells())
        return list(itertools.islice(cast(Any, cells.items), math.prod(layout.shape)))

    @abstractmethod
    def layout(self) -> Layout: ...

    @abstractmethod
    def number_actions(self) -> Numbering:
        """It may take seconds, so ask `numbering_of`."""

    @abstractmethod
    def design(self) -> Design:
        """Its kind of network."""

    @abstractmethod
    def configure(self, board: Any) -> None:
        """Write the options onto a zeroed board."""

    @abstractmethod
    def frame(self, board: Any, ply: int) -> Any:
        """The struct that holds the position at `ply`. Equal positions have equal bytes."""

    @abstractmethod
    def start_text(self) -> str: ...

    @abstractmethod
    def set_up(self, board: Any, text: str) -> None:
        """Put a position at ply 0, or raise `PositionError`. All outside input stops here."""

    @abstractmethod
    def write_position(self, board: Any) -> str: ...

    @abstractmethod
    def read_move(self, board: Any, word: str) -> int:
        """The legal move that `word` names, or raise a `MoveError` that says why it is none."""

    @abstractmethod
    def write_move(self, turn: int, move: int) -> str:
        """Code that may meet a user's game needs `name_move` or `name_line` instead."""

    @abstractmethod
    def outcome(self, board: Any) -> Outcome:
        """How the finished game at ply 0 ended."""

    @abstractmethod
    def view(self, board: Any) -> View: ...

    @abstractmethod
    def draw_text(self, board: Any) -> str: ...

    @abstractmethod
    def draw_svg(self, board: Any) -> str: ...


def _play_with_history(rules: Rules, board: Any, move: int) -> None:
    """It asks the `History` itself, as laying one out for `play` takes longer with every move."""
    path = rules.path(board)
    path.length = 0
    rules.play(board, 0, move)
    step = path.steps[1]
    if rules.is_over(board, 1) or step.progress != rules.progress(board, 0):
        path.history = NO_HISTORY
    else:
        path.history = path.history.adding(rules.key(board, 0))
        if path.history.count(step.key) + 1 >= rules.occurrences:
            rules.end_by_repetition(board, 1)


@lru_cache(maxsize=16)
def _empty_board(game: Game) -> Any:
    board = game.rules.board()
    game.configure(board)
    return board


@lru_cache(maxsize=64)
def numbering_of(game: Game) -> Numbering:
    return game.number_actions()


@dataclass(frozen=True, repr=False)
class Position:
    """A position of a game. Get one from `Game.start`, `Game.position` or `play`.

    In a game that ends by repetition it includes the history that may still matter, which its text
    does not.
    """

    game: Game
    turn: int
    """0 if the first player is to move, 1 if the second is."""
    _frame: bytes
    _history: History = NO_HISTORY

    def __str__(self) -> str:
        return self.game.write_position(self.board())

    def __repr__(self) -> str:
        return f"plywise.game({str(self.game)!r}).position({str(self)!r})"

    def _repr_svg_(self) -> str:
        return self.game.draw_svg(self.board())

    def moves(self) -> list[str]:
        """The legal moves; none once the game is over."""
        board, rules, moves = self.board(), self.game.rules, MoveList()
        if not rules.is_over(board, 0):
            rules.legal_moves(board, 0, moves)
        legal = sorted(move_at(moves, index) for index in range(moves.count))
        return [self.game.name_move(board, move) for move in legal]

    def array(self) -> "NDArray[np.int64]":
        """The board, stores included. Row 0 is the board's row 1, or the first player's pits."""
        import numpy as np

        return np.array(self.game.cells(self.board()), np.int64).reshape(self.game.layout().shape)

    def mask(self) -> "NDArray[np.bool_]":
        """For each of the game's actions, whether it is a legal move here."""
        import numpy as np

        mask = np.zeros(numbering_of(self.game).count, np.bool_)
        mask[list(_moves_by_action(self))] = True
        return mask

    def action_of(self, move: str | int) -> int:
        """A legal move's index in `mask`, which is the same in every position of the game."""
        if len(words := self.game.split_moves(as_text(move))) != 1:
            raise UnreadableMoveError(f"{quote(move)} is not one move")
        number = self._read(self.board(), words[0], "")
        for action, legal in _moves_by_action(self).items():
            if legal == number:
                return action
        raise IllegalMoveError(f"{quote(move)} has no action, as it is in no list of moves")

    def move_of(self, action: int) -> str:
        """The legal move that has this index in `mask`."""
        number = _moves_by_action(self).get(action := check_action(self.game, action))
        if number is None:
            cause = "the game is over" if self.outcome() else "it is no legal move here"
            raise IllegalMoveError(f"cannot play action {action}: {cause}")
        return self.game.name_move(self.board(), number)

    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        board, rules = self.board(), self.game.rules
        if not rules.is_repeated(board, 0):
            return self.game.outcome(board) if rules.is_over(board, 0) else None
        if rules.has_settlement:
            return replace(self.game.outcome(board), reason="repetition")
        return Outcome(None, None, "repetition")

    def play(self, moves: str | int | Iterable[str | int]) -> "Position":
        """The position after one move or a list of moves."""
        board, words = self.board(), self.game.split_moves(as_text(moves))
        for number, word in enumerate(words, 1):
            place = f" (number {number} in the list)" * (len(words) > 1)
            self.game.advance(board, self._read(board, word, place))
        return self.game._position_on(board)

    def after(self, word: str, board: Any = None) -> tuple["Position", str]:
        """The position after one word of `Game.split_moves`, and the move as `moves` spells it.

        A spare `board` of this game saves making one.
        """
        board = self.game.new_board() if board is None else board
        self._place(board)
        move = self._read(board, word, "")
        name = self.game.name_move(board, move)
        self.game.advance(board, move)
        return self.game._position_on(board), name

    def view(self) -> View:
        return self.game.view(self.board())

    def story(self, move: str) -> Story:
        board = self.board()
        return self.game.tell(board, self.game.read_move(board, move))

    def _read(self, board: Any, word: str, place: str) -> int:
        game = self.game
        try:
            if game.rules.is_over(board, 0):
                raise IllegalMoveError("the game is over")
            return game.read_move(board, word)
        except MoveError as error:
            raise type(error)(f"cannot play {quote(word)}{place}: {error}") from None

    def board(self) -> Any:
        """A new board with this position at ply 0."""
        board = self.game.new_board()
        self._place(board)
        return board

    def _place(self, board: Any) -> None:
        overwrite(self.game.frame(board, 0), self._frame)
        if self.game.rules.repetition:
            self.game.rules.path(board).history = self._history

    def load(self, board: Any) -> None:
        """Make this the root of a search."""
        self._place(board)
        if (rules := self.game.rules).repeats:
            path, history = rules.path(board), self._history
            if rules.repetition:
                root = path.steps[0]
                root.key, root.progress = rules.key(board, 0), rules.progress(board, 0)
                history = history.adding(root.key)
            load_history(path, history, rules.occurrences)

    def _avoiding(self, history: History) -> "Position":
        """For a game with no `repetition`: as if a return to one of these positions were a draw."""
        return replace(self, _history=history)

    def _full_name(self) -> str:
        """The text, with what tells it from the same position after other moves."""
        digest = self._history.digest
        return f"{self}, with the history {digest % 2**64:016x}" if digest else str(self)


def check_action(game: Game, action: Any) -> int:
    count = numbering_of(game).count
    with contextlib.suppress(TypeError):
        action = action if isinstance(action, bool) else operator.index(action)
    if type(action) is not int or not 0 <= action < count:
        raise UnreadableMoveError(
            f"an action cannot be {quote(action)}; use a whole number from 0 to {count - 1}"
        )
    return action


# An environment asks for a position's mask, and then for one of its moves.
@lru_cache(maxsize=16)
def _moves_by_action(position: Position) -> dict[int, int]:
    game, board, moves, actions = position.game, position.board(), MoveList(), Actions()
    numbering, found = numbering_of(game), dict[int, int]()
    if not game.rules.is_over(board, 0):
        game.rules.legal_moves(board, 0, moves)
    for index in range(moves.count):
        digest = game.rules.move_digest(board, 0, move := move_at(moves, index))
        if (action := assign(numbering, position.turn, digest, actions, index)) == NO_ACTION:
            raise GameError(f"the move {game.name_move(board, move)} {UNLISTED}")
        found[action] = move
    return found


def as_text(moves: object) -> str:
    if isinstance(moves, str):
        text = moves
    elif isinstance(moves, Iterable):
        text = " ".join(map(str, itertools.islice(moves, MAX_TEXT)))
    else:
        text = str(moves)
    if len(text) > MAX_TEXT:
        raise UnreadableMoveError(f"a list of moves may have at most {MAX_TEXT} characters")
    return text
