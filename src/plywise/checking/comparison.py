"""Compares a user's game, compiled, with the same game on the interpreter."""

from collections.abc import Callable
from typing import Any

from plywise.checking.inspection import RulesError
from plywise.core.moves import MoveList, move_at
from plywise.core.rules import rules
from plywise.errors import GameError
from plywise.games.own.game import OwnGame
from plywise.native.binding import Source
from plywise.native.program import Mode, build, load_compiled
from plywise.native.records import as_bytes, overwrite, to_bytes

_ADVICE = "compiled numbers wrap at 64 bits, and tables outside the state never change"


def _list(board: Any, moves: MoveList) -> None:
    moves.count = 0
    rules.legal_moves(board, 0, moves)


def _play(board: Any, move: int) -> None:
    rules.play(board, 0, move)


def _ask(board: Any, question: int) -> int:
    if question < 2:
        return rules.evaluate(board, 0) if question else rules.key(board, 0)
    return rules.lower_bound(board, 0) if question == 2 else rules.upper_bound(board, 0)


class Comparer:
    """Raises `CompileError` if the game cannot be compiled."""

    def __init__(self, game: OwnGame) -> None:
        source = Source([_list, _play, _ask], game.rules, game.rules.board)
        name, self._board = f"check_{game.rules.name}", game.new_board()
        self._programs = (
            load_compiled(name, source, Mode.COMPILED),
            build(name, source, Mode.INTERPRETED),
        )

    def _compare(self, function: str, observe: Callable[[list[Any]], object]) -> None:
        try:
            compiled, interpreted = map(observe, self._programs)
        except GameError:
            raise RulesError(
                function, "compiled differs", f"only compiled does it fail; {_ADVICE}"
            ) from None
        if compiled != interpreted:
            raise RulesError(function, "compiled differs", f"the interpreter disagrees; {_ADVICE}")

    def compare(self, state: Any, move: int) -> None:
        """For an unfinished state that has passed inspection, and one of its moves."""
        board, moves = self._board, MoveList()
        overwrite(board.frames[0].state, to_bytes(state))

        def listed(program: list[Any]) -> list[int]:
            program[0](board, moves)
            return [move_at(moves, index) for index in range(moves.count)]

        def ordered(program: list[Any]) -> bytes:
            program[0](board, moves)
            return bytes(as_bytes(moves.entries)[: 4 * moves.count])

        def played(program: list[Any]) -> Any:
            program[1](board, move)
            return board.frames[1]

        self._compare("moves", listed)
        self._compare("priority", ordered)
        self._compare("play", lambda program: to_bytes(played(program).state))
        self._compare("result", lambda program: played(program).ending)
        for question, function in enumerate(("key", "evaluate", "lower_bound", "upper_bound")):
            self._compare(function, lambda program, asked=question: program[2](board, asked))  # type: ignore[misc]
