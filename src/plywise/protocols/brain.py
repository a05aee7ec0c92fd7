"""The state and the thinking behind the Gomocup dialogue: stones, settings, clock and memory."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from time import monotonic
from typing import Any, TypeVar

import psutil

from plywise.core.game import Position
from plywise.core.values import MAX_PLY
from plywise.errors import Error
from plywise.games.gomoku.game import GOMOKU_OPTIONS, Gomoku
from plywise.openings.swap2 import OPENING_STONES, is_too_close
from plywise.protocols.channel import Channel
from plywise.protocols.clock import time_limits
from plywise.protocols.points import NO_CLOCK, RULE_CODES, Point, check_point, to_point
from plywise.protocols.warm_up import WarmUp
from plywise.search.balance import Search, advantage, even_stones, most_even, pairs_of_moves
from plywise.search.engine import Engine
from plywise.search.limits import MAX_NODES, MAX_SECONDS, check_memory
from plywise.search.results import Analysis

Result = TypeVar("Result")

OURS, THEIRS = 1, 2
_MOST_PONDERING_SECONDS = 600
_MEBIBYTE = 1 << 20
# Beyond what the process holds before its first search.
_SPARE_MEMORY, _MEMORY_PER_THREAD = 8 * _MEBIBYTE, 3 * _MEBIBYTE
_RULES = {code: rule for rule, code in RULE_CODES.items()} | {5: "renju"}


class Brain:
    """`settings` holds the numbers of `INFO`, and may change at any time.

    A `watcher` is shown each search as it goes, and told when it is final.
    """

    def __init__(
        self, channel: Channel, settings: dict[str, int], network: str | None = None
    ) -> None:
        self._channel, self._network = channel, network
        self._settings = settings
        self.size = 0
        self.blocked: set[Point] = set()
        self.watcher: Callable[[Analysis, bool], object] | None = None
        self._pondered: Position | None = None
        self._is_stopped = False
        self._stones: dict[Point, int] = {}
        self._black = OURS
        self._used_seconds = 0.0
        self._engine: Engine | None = None
        self._engine_setup = (0, 0)
        self._warm_up = WarmUp(may_wait=channel.has_ended)
        channel.note_loaded()
        self._base_memory = psutil.Process().memory_info().rss

    def start(self, size: int) -> None:
        sizes = GOMOKU_OPTIONS["size"]
        if size not in sizes:
            raise Error(f"size {size} is not supported; use {sizes[0]} to {sizes[-1]}")
        self.size, self._used_seconds = size, 0.0
        self._stones, self._black, self._pondered = {}, OURS, None

    def clear_table(self) -> None:
        self._engine = None

    def set_stones(self, stones: Sequence[Sequence[int]]) -> None:
        """Replace the board, with us to move. A faulty list changes nothing."""
        board: dict[Point, int] = {}
        for column, row, owner in stones:
            if owner not in (OURS, THEIRS):
                raise Error(f"field {owner} is not supported; use 1 or 2")
            if board.setdefault(check_point(column, row, self.size), owner) != owner:
                raise Error(f"{column},{row} is given to both players")
        self._stones = board
        self._take_turn()

    def add_their_stone(self, column: int, row: int) -> None:
        if check_point(column, row, self.size) in self._stones:
            raise Error(f"{column},{row} is taken")
        self._stones[column, row] = THEIRS
        self._take_turn()

    def remove_stone(self, column: int, row: int) -> None:
        if self._stones.pop((column, row), None) is None:
            raise Error(f"there is no stone on {column},{row}")
        self._pondered = None

    def _take_turn(self) -> None:
        """The protocol gives owners, not colours: black moves when the stones are even."""
        self._black = THEIRS if len(self._stones) % 2 else OURS
        self._pondered = None

    @property
    def game(self) -> Gomoku:
        code = self._settings.get("rule", 0)
        if code not in _RULES:
            choices = "0 (freestyle), 1 (standard), 4 (renju) or 9 (caro)"
            raise Error(f"rule {code} is not supported; use {choices}")
        return Gomoku(self.size, _RULES[code])

    def _position(self, mover: int) -> Position:
        rows = [["."] * self.size for _ in range(self.size)]
        for (column, row), owner in self._stones.items():
            rows[row][column] = "x" if owner == self._black else "o"
        side = "b" if mover == self._black else "w"
        return self.game.position(f"{'/'.join(map(''.join, rows))} {side}")

    def forbidden_points(self) -> list[Point]:
        position = self._position(self._black)
        if (outcome := position.outcome()) and outcome.reason != "no move":
            return []
        legal = {to_point(move, self.size) for move in position.moves()}
        points = ((column, row) for row in range(self.size) for column in range(self.size))
        return [point for point in points if point not in legal and point not in self._stones]

    def block(self, points: Sequence[Sequence[int]], is_blocked: bool) -> None:
        """Keep our moves off these points, or allow them again."""
        chosen = {check_point(column, row, self.size) for column, row in points}
        self.blocked = self.blocked | chosen if is_blocked else self.blocked - chosen

    def _allowed(self, position: Position) -> list[str]:
        """The moves that are not blocked, unless all are."""
        legal = position.moves()
        return [move for move in legal if to_point(move, self.size) not in self.blocked] or legal

    def _ongoing(self) -> Position:
        position = self._position(OURS)
        if outcome := position.outcome():
            raise Error(f"the game is over: {outcome.reason}")
        return position

    def _think(self, asked_at: float, job: Callable[[Search, dict[str, Any]], Result]) -> Result:
        """Give the job a search and the limits, and listen meanwhile."""
        self._await_compiler(asked_at)
        engine, limits = self._prepared_engine(), self._limits(asked_at)
        if self._warm_up.is_going_on:
            limits["time"] /= 2  # the interpreter is slow to stop, too
        self._is_stopped = False

        def stop() -> None:
            self._is_stopped = True
            engine.stop()

        result = self._channel.think(lambda: job(engine.analyse, dict(limits)), stop, limits)
        self._used_seconds += monotonic() - asked_at
        return result

    def _await_compiler(self, asked_at: float) -> None:
        if self._warm_up.is_going_on:
            seconds = self._limits(asked_at).get("time")
            self._warm_up.wait(seconds and seconds / 2)
            self._engine = None
        if self._warm_up.is_going_on:
            self._channel.write("MESSAGE Plywise plays weakly until it has compiled its search")

    def _place(self, moves: Sequence[str]) -> list[Point]:
        """Play them for both sides in turn. The next stone is the opponent's."""
        points = [to_point(move, self.size) for move in moves]
        self._stones |= {point: (OURS, THEIRS)[index % 2] for index, point in enumerate(points)}
        if len(points) % 2 == 0:
            self._stones = {point: OURS + THEIRS - owner for point, owner in self._stones.items()}
            self._black = OURS + THEIRS - self._black
        return points

    def move(self, asked_at: float, lines: int = 1) -> Point:
        """Choose our move and play it."""
        position, watcher = self._ongoing(), self.watcher
        arguments: dict[str, Any] = {"lines": min(lines, self.size**2)}
        arguments["distinct"] = self._settings.get("nbestsym", 1) != 0
        if self.blocked:
            arguments["moves"] = self._allowed(position)
        if watcher:
            arguments["progress"] = lambda analysis: watcher(analysis, False)
        return self._play(
            self._think(asked_at, lambda search, limits: search(position, **arguments, **limits))
        )

    def _play(self, analysis: Analysis) -> Point:
        if self.watcher:
            self.watcher(analysis, True)
        else:
            for line in analysis.lines:
                self._channel.write(
                    f"MESSAGE depth {analysis.depth} ev {line.score.value:g} n {analysis.nodes} "
                    f"tm {analysis.seconds * 1000:.0f} pv {' '.join(line.pv)}"
                )
        [point] = self._place([analysis.lines[0].move])
        self._pondered = self._position(THEIRS) if self._settings.get("pondering") == 1 else None
        return point

    def ponder(self) -> None:
        """Until a command comes, search the opponent's move. The table keeps what is found."""
        position, engine = self._pondered, self._engine
        if position and engine and not self._warm_up.is_going_on:
            search = partial(engine.analyse, position, time=_MOST_PONDERING_SECONDS)
            self._pondered = None if self._channel.ponder(search, engine.stop) else position

    def balance(self, stones: int, target: int, asked_at: float) -> list[Point]:
        """Play one stone or two that bring our value nearest to `target`."""
        position = self._ongoing()
        allowed = self._allowed(position)

        def job(search: Search, limits: dict[str, Any]) -> list[str]:
            pairs = pairs_of_moves(search, position, allowed) if stones == 2 else []
            lines = pairs or [[move] for move in allowed]
            return most_even(search, position, lines, limits, target, lambda: self._is_stopped)

        return self._place(self._think(asked_at, job))

    def propose_swap2(self, asked_at: float) -> list[Point]:
        """Three stones that leave neither colour better."""
        start = self.game.start()
        moves = self._think(
            asked_at,
            lambda search, limits: even_stones(search, start, OPENING_STONES, Random(), **limits),
        )
        self.set_stones([])
        return self._place(moves)

    def set_swap2_stones(self, points: Sequence[Sequence[int]]) -> None:
        self.set_stones([(*point, (THEIRS, OURS)[index % 2]) for index, point in enumerate(points)])
        if len(self._stones) != len(points):
            raise Error("a point is given twice")

    def check_stones(self, count: int) -> None:
        if len(self._stones) != count:
            raise Error(f"this step of Swap2 needs {count} stones, not {len(self._stones)}")

    def pick_colour(self, asked_at: float, plays_on: bool) -> list[Point] | None:
        """None to take black, two more stones, or else white's move if it `plays_on`."""
        position, may_add = self._ongoing(), len(self._stones) == OPENING_STONES

        def decide(search: Search, limits: dict[str, Any]) -> tuple[float, Analysis, list[str]]:
            if may_add and "time" in limits:
                limits["time"] /= 2
            value, analysis = advantage(search, position, **limits)
            adds = may_add and is_too_close(self.game, value, analysis) and not self._is_stopped
            added = even_stones(search, position, 2, Random(), **limits) if adds else []
            return value, analysis, added

        value, analysis, added = self._think(asked_at, decide)
        if added or value < 0:
            return self._place(added) or None
        return [self._play(analysis)] if plays_on else []

    def _limits(self, asked_at: float) -> dict[str, Any]:
        settings = self._settings
        limits: dict[str, Any] = {}
        if settings.get("max_depth", 0) > 0:
            limits["depth"] = min(settings["max_depth"], MAX_PLY)
        if settings.get("max_node", 0) > 0:
            limits["nodes"] = min(settings["max_node"], MAX_NODES)

        clock = None
        if settings.get("time_left", NO_CLOCK) != NO_CLOCK:
            clock = settings["time_left"] / 1000
        elif "time_left" not in settings and settings.get("timeout_match", 0) > 0:
            clock = settings["timeout_match"] / 1000 - self._used_seconds
        turn = settings["timeout_turn"] / 1000 if "timeout_turn" in settings else None
        increment = max(settings.get("time_increment", 0), 0) / 1000
        times = time_limits(turn, clock, increment) or ({} if limits else {"time": 1.0})
        for name, seconds in times.items():
            limits[name] = max(min(seconds, MAX_SECONDS) - (monotonic() - asked_at), 0.001)
        return limits

    def _prepared_engine(self) -> Engine:
        settings = self._settings
        threads = max(1, settings.get("thread_num", 1))
        table = check_memory(None)
        if settings.get("hash_size", 0) > 0:
            table = max(_MEBIBYTE, settings["hash_size"] * 1024)
        if (allowed := settings.get("max_memory", 0)) > 0:
            overhead = self._base_memory + _SPARE_MEMORY + threads * _MEMORY_PER_THREAD
            if allowed < overhead + _MEBIBYTE:
                needed = overhead + _MEBIBYTE
                raise Error(f"max_memory {allowed} is too small; Plywise needs {needed} bytes")
            table = min(table, allowed - overhead)
        if not self._engine or self._engine_setup != (threads, table):
            self._engine = Engine(threads=threads, memory=table, network=self._network, books=False)
            self._engine_setup = threads, table
        return self._engine
