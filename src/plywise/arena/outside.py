"""Players that are other programs: the manager's side of Gomocup and UGI."""

import time
from abc import ABC, abstractmethod
from collections.abc import Sequence

from plywise.arena.players import Clocks
from plywise.arena.process import ForfeitError, Program
from plywise.arena.settings import PlayerSettings
from plywise.core.game import Game, Position
from plywise.errors import Error, quote
from plywise.openings.rule import Task
from plywise.openings.swap2 import SWAP2
from plywise.playing.opponent import Reply
from plywise.protocols.numbers import read_numbers
from plywise.protocols.points import NO_CLOCK, RULE_CODES, check_point, to_move, to_point

_STARTUP_SECONDS = 20
_GRACE_SECONDS = 1
_UNTIMED_SECONDS = 60


def _milliseconds(seconds: float) -> int:
    return max(1, round(seconds * 1000))


class OutsidePlayer(ABC):
    """The program stays running from game to game, unless it is closed."""

    farewell: str
    line_end = "\n"

    def __init__(self, settings: PlayerSettings) -> None:
        self._settings = settings
        self._program: Program | None = None
        limits, extras = settings.limits, settings.extras
        usual = limits["time"] + _GRACE_SECONDS if "time" in limits else _UNTIMED_SECONDS
        self._timeout = extras.get("timeout", usual)
        self._clocks: Clocks = ()
        self._side = 0
        self._startup = extras.get("startup", _STARTUP_SECONDS)
        self._pause = extras.get("pause", 0)

    def new_game(self, game: Game, seed: int) -> None:
        time.sleep(self._pause)
        self._clocks = ()
        if not self._program:
            self._program = Program(self._settings.command, self.line_end)
            self.greet(self._program)
        self.begin(self._program, game)

    def show_clocks(self, clocks: Clocks, side: int) -> None:
        """The pause comes now, so that it is not on the clock."""
        time.sleep(self._pause)
        self._clocks, self._side = clocks, side
        if clock := clocks[side]:
            self._timeout = min(clock.left, self._settings.extras.get("timeout", clock.left))

    def _wait(self) -> None:
        if self._pause and not self._clocks:
            time.sleep(self._pause)

    def move(self, position: Position, moves: Sequence[str]) -> str:
        assert self._program
        self._wait()
        return self.request_move(self._program, moves)

    def negotiate(self, position: Position, moves: Sequence[str], task: Task) -> Reply:
        assert self._program
        self._wait()
        return self.request_opening(self._program, moves, task)

    def request_opening(self, program: Program, moves: Sequence[str], task: Task) -> Reply:
        raise ForfeitError("nonsense", f"its protocol has no {task.rule.title}")

    def close(self, politely: bool) -> None:
        program, self._program = self._program, None
        if program:
            program.close(self.farewell if politely else None)

    def _limit_values(self, names: dict[str, str]) -> list[str]:
        """`name value` for each setting that the protocol has a name for."""
        values = self._settings.limits | self._settings.extras
        if "time" in values:
            values["time"] = _milliseconds(values["time"])
        return [f"{name} {values[key]}" for key, name in names.items() if key in values]

    @abstractmethod
    def greet(self, program: Program) -> None: ...

    @abstractmethod
    def begin(self, program: Program, game: Game) -> None: ...

    @abstractmethod
    def request_move(self, program: Program, moves: Sequence[str]) -> str: ...


def _await(program: Program, wanted: str) -> list[str]:
    """Skip lines until one begins with the word `wanted`, and return its other words."""
    while True:
        line = program.receive()
        first, *others = line.split()
        if first.lower() == wanted:
            return others
        if first == "ERROR":
            raise ForfeitError("nonsense", f"it answered {quote(line)}")


class UgiPlayer(OutsidePlayer):
    farewell = "quit"

    def greet(self, program: Program) -> None:
        program.ask("ugi", seconds=self._startup)
        _await(program, "ugiok")
        for name, value in self._settings.options.items():
            program.send(f"setoption name {name} value {value}")

    def begin(self, program: Program, game: Game) -> None:
        for request in (["isready"], ["uginewgame", "isready"]):
            program.ask(*request, seconds=self._startup)
            _await(program, "readyok")

    def request_move(self, program: Program, moves: Sequence[str]) -> str:
        position = " ".join(["position startpos", *["moves"] * bool(moves), *moves])
        limits = self._limit_values({"time": "movetime", "depth": "depth", "nodes": "nodes"})
        if self._settings.clock:
            for number, clock in enumerate(self._clocks, 1):
                clock = clock or self._clocks[self._side]
                assert clock
                limits.append(f"p{number}time {_milliseconds(clock.left)}")
                limits.append(f"p{number}inc {round(clock.increment * 1000)}")
        program.ask(position, " ".join(["go", *limits]), seconds=self._timeout)
        return "".join(_await(program, "bestmove")[:1])


class GomocupPlayer(OutsidePlayer):
    farewell, line_end = "END", "\r\n"

    def greet(self, program: Program) -> None:
        """The protocol has no greeting."""

    def begin(self, program: Program, game: Game) -> None:
        size_and_rule = game.gomocup()
        assert size_and_rule
        self._size, rule = size_and_rule
        self._stones_known = -2
        program.ask(f"START {self._size}", seconds=self._startup)
        _await(program, "ok")
        names = {
            "time": "timeout_turn",
            "depth": "max_depth",
            "nodes": "max_node",
            "threads": "thread_num",
            "memory": "max_memory",
        }
        settings = [
            f"rule {RULE_CODES[rule]}",
            *self._time_control(),
            *self._limit_values(names),
            *(f"{name} {value}" for name, value in self._settings.options.items()),
        ]
        program.send(*(f"INFO {setting}" for setting in settings))

    def request_move(self, program: Program, moves: Sequence[str]) -> str:
        if not moves:
            request = ["BEGIN"]
        elif len(moves) == self._stones_known + 1:
            request = [f"TURN {self._point(moves[-1])}"]
        else:
            stones = (
                f"{self._point(move)},{1 + (len(moves) - ply) % 2}"
                for ply, move in enumerate(moves)
            )
            request = ["BOARD", *stones, "DONE"]
        self._stones_known = len(moves) + 1
        program.ask(self._time_left(), *request, seconds=self._timeout)
        return self._read_moves(self._receive_answer(program), 1)[0]

    def request_opening(self, program: Program, moves: Sequence[str], task: Task) -> Reply:
        if task.rule != SWAP2:
            return super().request_opening(program, moves, task)
        request = ["SWAP2BOARD", *map(self._point, moves), "DONE"]
        program.ask(self._time_left(), *request, seconds=self._timeout)
        line = self._receive_answer(program)
        if task.stones:
            return Reply(self._read_moves(line, task.stones))
        black, white, *adding = task.picks
        if line.strip().upper() == "SWAP":
            return Reply([], pick=black)
        if adding and line.count(",") > 1:
            return Reply(self._read_moves(line, 2), pick=adding[0])
        return Reply(self._read_moves(line, 1), pick=white)

    def _time_control(self) -> list[str]:
        if not self._settings.clock:
            return ["timeout_match 0"]
        whole, increment = self._settings.clock
        # Without a limit for the turn, many programs assume one of a few seconds.
        names = ["timeout_match", *["timeout_turn"] * ("time" not in self._settings.limits)]
        limits = [f"{name} {_milliseconds(whole)}" for name in names]
        return [*limits, f"time_increment {round(increment * 1000)}"]

    def _time_left(self) -> str:
        clock = self._clocks[self._side] if self._clocks else None
        return f"INFO time_left {_milliseconds(clock.left) if clock else NO_CLOCK}"

    def _point(self, move: str) -> str:
        return "{},{}".format(*to_point(move, self._size))

    def _receive_answer(self, program: Program) -> str:
        while True:
            line = program.receive()
            first, *rest = line.split(maxsplit=1)
            if first.upper() == "SUGGEST":
                program.send(f"PLAY {''.join(rest)}")
            elif not first.upper().startswith(("MESSAGE", "DEBUG", "INFO")):
                return line

    def _read_moves(self, line: str, count: int) -> list[str]:
        try:
            numbers = read_numbers(line, 2 * count, " ".join(["x,y"] * count))
        except Error as error:
            raise ForfeitError("nonsense", str(error)) from None
        try:
            points = zip(numbers[::2], numbers[1::2], strict=True)
            return [to_move(check_point(*point, self._size), self._size) for point in points]
        except Error as error:
            raise ForfeitError("illegal move", str(error)) from None
