"""A protocol's lines on standard input and output, heard even while the engine thinks."""

import contextlib
import os
import queue
import sys
import threading
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from plywise.core.values import MAX_PLY

if TYPE_CHECKING:
    from concurrent.futures import Future

Result = TypeVar("Result")

MAX_LINE = 200_000
# Once the input has ended, a search that is not to run its course goes on for this long.
_SECONDS_AFTER_END = 0.5
_STOP_REPEAT_SECONDS = 0.005
_NEVER = float("inf")
# Managers write "no limit" as a huge one.
_OUT_OF_REACH = {"time": 24 * 60 * 60, "depth": MAX_PLY, "nodes": 10**12}


def _command_of(line: str) -> str:
    return "".join(line.lower().split()[:1])


def _take_input() -> int:
    """Move standard input to a descriptor of its own, and leave the null device in its place.

    While a thread reads the usual one, Python cannot shut down, and Windows cannot load some DLLs.
    """
    nothing = os.open(os.devnull, os.O_RDONLY)  # this is descriptor 0 itself, if that was closed
    descriptor = os.dup(0)
    if nothing:
        os.dup2(nothing, 0)
        os.close(nothing)
    return descriptor


@dataclass(frozen=True)
class Commands:
    """The commands that matter during a search, in lower case.

    `searches` begin one, `stop` ends one, `end` ends the program, and `pings` are answered at once.
    Where the protocol `ends_in_silence`, a manager hears nothing after its `end`, and a script's
    cuts short its searches.
    """

    searches: Collection[str]
    stop: str
    end: str
    ends_in_silence: bool = False
    pings: Mapping[str, str] = field(default_factory=dict)


class Channel:
    """Input that ends before the engine has loaded is a script: a manager waits for answers."""

    def __init__(self, commands: Commands) -> None:
        self._commands = commands
        # Lines, and None to wake the main thread when a search or the input ends.
        self._inbox: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._waiting: deque[str] = deque()
        self._loaded_at = self._ended_at = _NEVER
        self._is_dismissed = False
        self._writing = threading.Lock()
        threading.Thread(target=self._listen, args=[_take_input()], daemon=True).start()

    def _listen(self, descriptor: int) -> None:
        try:
            with open(descriptor, encoding="utf-8-sig", errors="replace") as stream:
                while line := stream.readline(MAX_LINE):
                    rest = line
                    while len(rest) == MAX_LINE and not rest.endswith("\n"):
                        rest = stream.readline(MAX_LINE)
                    if _command_of(line) == self._commands.end:
                        self._is_dismissed = True
                        return
                    if line.strip():
                        self._inbox.put(line.strip())
        finally:
            self._ended_at = monotonic()
            self._inbox.put(None)

    def note_loaded(self) -> None:
        """Call this once the search is compiled, before answering. Start-up costs it no time."""
        self._loaded_at = min(self._loaded_at, monotonic())

    @property
    def has_ended(self) -> bool:
        """Whether all the input has come."""
        return self._ended_at != _NEVER

    @property
    def _is_script(self) -> bool:
        return self._ended_at <= self._loaded_at

    def read(self) -> str | None:
        """The next line that is not blank, or None at the end."""
        while not self._waiting:
            if self.has_ended and self._inbox.empty():
                return None
            if line := self._inbox.get():
                return line
        return self._waiting.popleft()

    @property
    def _is_silenced(self) -> bool:
        return self._is_dismissed and self._commands.ends_in_silence and not self._is_script

    def write(self, line: str) -> None:
        if self._is_silenced:
            return
        with self._writing:
            try:
                sys.stdout.buffer.write(line.encode("ascii", "backslashreplace") + b"\n")
                sys.stdout.buffer.flush()
            except OSError:  # nobody is listening any more
                os._exit(0)

    def think(
        self, search: Callable[[], Result], stop: Callable[[], None], limits: Mapping[str, float]
    ) -> Result:
        """Run `search` on another thread. Lines that can wait are kept for `read`, in order.

        With no `limits`, the answer is held back until the search is told to stop.
        """
        commands, began = self._commands, monotonic()
        is_limited = any(limits.get(name, far) < far for name, far in _OUT_OF_REACH.items())
        unheard, stopping, hears_stop = self._waiting, False, True
        self._waiting = deque()
        with self._running(search, stop) as future:
            while unheard or not future.done() or not (limits or stopping):
                deadline = self._deadline(began, is_limited)
                hurried = stopping or deadline != _NEVER
                line = unheard.popleft() if unheard else self._next_arrival(hurried)
                command = _command_of(line or "")
                if command in commands.pings:
                    self.write(commands.pings[command])
                elif line:
                    self._waiting.append(line)
                if command in commands.searches and is_limited and self._is_script:
                    hears_stop = False  # any that follows is for that search
                stopping |= (hears_stop and command == commands.stop) or monotonic() >= deadline
                if stopping:
                    stop()  # again and again, since the search may not have begun
        return future.result()

    def ponder(self, search: Callable[[], object], stop: Callable[[], None]) -> bool:
        """Run `search` until a line arrives. Returns whether it had finished by then."""
        while not self._inbox.empty():
            self._keep_next_arrival(False)
        if self._waiting or self.has_ended:
            return False
        with self._running(search, stop) as future:
            self._keep_next_arrival(False)
            return future.done()

    @contextlib.contextmanager
    def _running(
        self, search: Callable[[], Result], stop: Callable[[], None]
    ) -> Iterator["Future[Result]"]:
        """The search runs on another thread, and is stopped at the end of the block."""
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(search)
            future.add_done_callback(lambda _: self._inbox.put(None))
            try:
                yield future
            finally:
                while not future.done():
                    stop()
                    self._keep_next_arrival(True)

    def _keep_next_arrival(self, hurried: bool) -> None:
        if line := self._next_arrival(hurried):
            self._waiting.append(line)

    def _deadline(self, began: float, is_limited: bool) -> float:
        """When the end of input stops a search that `began` then."""
        if self._is_silenced:
            return began
        if self._is_dismissed and (self._commands.ends_in_silence or not self._is_script):
            return max(self._ended_at, self._loaded_at) + _SECONDS_AFTER_END
        return _NEVER if is_limited else max(self._ended_at, began) + _SECONDS_AFTER_END

    def _next_arrival(self, hurried: bool) -> str | None:
        try:
            return self._inbox.get(timeout=_STOP_REPEAT_SECONDS if hurried else None)
        except queue.Empty:
            return None
