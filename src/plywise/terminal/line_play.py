"""A game played line by line, on a terminal or through pipes."""

import random
import sys
from collections.abc import Collection, Mapping
from typing import Any

from plywise.core.game import Position
from plywise.errors import MoveError, quote
from plywise.search.engine import Engine
from plywise.search.results import Analysis
from plywise.terminal import report
from plywise.terminal.watch import watching

_HELP = """\
Type a move, such as {example}, or several moves of one turn. Or type:
  hint   show the engine's choice
  undo   take back your last turn
  moves  list the legal moves
  help   show this
  quit   leave"""


class LinePlay:
    """`people` holds the sides, 0 and 1, that are played from standard input."""

    def __init__(
        self,
        start: Position,
        people: Collection[int],
        engine: Engine,
        limits: Mapping[str, Any],
        seed: int | None,
        stop_when_decided: bool,
    ) -> None:
        self._game = start.game
        self._people = people
        self._engine = engine
        self._limits = limits
        self._random = random.Random(seed)
        self._stop_when_decided = stop_when_decided
        self._positions = [start]
        self._moves: list[str] = []

    @property
    def _position(self) -> Position:
        return self._positions[-1]

    def run(self) -> None:
        """Play until the game ends or the person leaves, then show the moves."""
        try:
            if self._people and not self._position.outcome():
                self._show_help()
            self._play_turns()
        except EOFError:
            print()
        finally:
            if self._moves:
                print(f"Moves: {' '.join(self._moves)}")

    def _play_turns(self) -> None:
        announced = None
        while True:
            print(f"\n{report.describe_position(self._position)}", flush=True)
            if self._position.outcome():
                return
            decision = report.describe_decision(self._position)
            if decision and decision != announced:
                print(decision)
            announced = decision
            if decision and self._stop_when_decided:
                return
            if self._position.turn not in self._people:
                self._engine_plays()
            elif not self._person_plays():
                return

    def _play(self, moves: list[str]) -> None:
        for move in moves:
            self._positions.append(self._position.play(move))
            self._moves.append(move)

    def _think(self) -> Analysis:
        with watching(self._engine, self._game) as watch:
            seed = self._random.getrandbits(63)
            analysis = self._engine.analyse(
                self._position, seed=seed, progress=watch.progress, **self._limits
            )
        if watch.interrupted:
            print(f"Best move so far: {report.describe_best(self._game, analysis)}")
            raise KeyboardInterrupt
        return analysis

    def _engine_plays(self) -> None:
        moves, remark = self._position.moves(), "the only move"
        if len(moves) > 1:
            best = self._think().lines[0]
            # The end of a turn that reaches past the horizon deserves a search of its own.
            searched = best.score.proven or len(best.pv) > len(best.turn)
            moves = best.turn if searched else [best.move]
            remark = report.describe_score(self._game, best.score)
        print(f"{report.mover(self._position)} plays {' '.join(moves)} ({remark})")
        self._play(moves)

    def _person_plays(self) -> bool:
        """Read lines until one changes the position. False if the person leaves."""
        while True:
            line = input(f"{report.mover(self._position)}> ")
            if not sys.stdin.isatty():
                print()  # no key press ended the prompt's line
            match line.strip().lstrip("\ufeff").lower():
                case "":
                    pass
                case "quit" | "q" | "exit":
                    return False
                case "help" | "?":
                    self._show_help()
                case "moves":
                    print(" ".join(self._position.moves()))
                case "hint":
                    print(f"Hint: {report.describe_best(self._game, self._think())}")
                case "undo":
                    if self._take_back():
                        return True
                case _:
                    if self._try_moves(line):
                        return True

    def _try_moves(self, line: str) -> bool:
        """Play all of the line's moves, or none."""
        moves, position = self._game.split_moves(line), self._position
        try:
            for move in moves:
                if position.turn not in self._people and not position.outcome():
                    raise MoveError(f"your turn ends before {quote(move)}")
                position = position.play(move)
        except MoveError as error:
            print(f"Nothing played: {error}")
            return False
        self._play(moves)
        return bool(moves)

    def _take_back(self) -> bool:
        turns = [position.turn for position in self._positions[:-1]]
        own = [index for index, turn in enumerate(turns) if turn in self._people]
        if not own:
            print("There is nothing to take back.")
            return False
        index = own[-1]
        while index and turns[index - 1] == turns[index]:
            index -= 1
        del self._positions[index + 1 :], self._moves[index:]
        return True

    def _show_help(self) -> None:
        moves = self._position.moves()
        print(_HELP.format(example=moves[len(moves) // 2]))
