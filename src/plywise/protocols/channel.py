"""A protocol's lines on standard input and output, heard even while the engine thinks."""

import os
import queue
import sys
import threading
from collections import deque
from collections.abc import Callable, Collection, Mapping
from time import monotonic
from typing import TypeVar

Result = TypeVar("Result")

MAX_LINE = 200_000
# A search goes on this long after the last command, so that a piped script gets real answers.
_SECONDS_AFTER_END = 0.5
_STOP_REPEAT_SECONDS = 0.005
_NEVER = float("inf")


def _command_of(line: str) -> str:
    return "".join(line.lower().split()[:1])


class Channel:
    """`stops` end a search, `ends` end the program, and `pings` are answered even mid-search."""

    def __init__(
        self, stops: Collection[str], ends: Collection[str], pings: Mapping[str, str]
    ) -> None:
        self._stops, self._ends, self._pings = stops, ends, pings
        # Lines, and None to wake the main thread when a search or the input ends.
        self._inbox: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._waiting: deque[str] = deque()
        self._closing_time = _NEVER
        self._writing = threading.Lock()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        # A file of its own: Python cannot shut down while a thread is reading `sys.stdin`.
        try:
            with open(0, encoding="utf-8-sig", errors="replace", closefd=False) as stream:
                while line := stream.readline(MAX_LINE):
                    rest = line
                    while len(rest) == MAX_LINE and not rest.endswith("\n"):
                        rest = stream.readline(MAX_LINE)
                    if _command_of(line) in self._ends:
                        return
                    if line.strip():
                        self._inbox.put(line.strip())
        finally:
            self._closing_time = monotonic() + _SECONDS_AFTER_END
            self._inbox.put(None)

    def read(self) -> str | None:
        """The next line that is not blank, or None at the end."""
        while not self._waiting:
            if self._closing_time != _NEVER and self._inbox.empty():
                return None
            if line := self._inbox.get():
                return line
        return self._waiting.popleft()

    def write(self, line: str) -> None:
        with self._writing:
            try:
                sys.stdout.buffer.write(line.encode("ascii", "backslashreplace") + b"\n")
                sys.stdout.buffer.flush()
            except OSError:  # nobody is listening any more
                os._exit(0)

    def think(
        self, search: Callable[[], Result], stop: Callable[[], None], until_stopped: bool = False
    ) -> Result:
        """Run `search` on another thread. Lines that can wait are kept for `read`, in order."""
        from concurrent.futures import ThreadPoolExecutor

        unheard, stopping = self._waiting, False
        self._waiting = deque()
        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(search)
            future.add_done_callback(lambda _: self._inbox.put(None))
            try:
                while unheard or not future.done() or (until_stopped and not stopping):
                    line = unheard.popleft() if unheard else self._next_arrival(stopping)
                    if line and _command_of(line) in self._pings:
                        self.write(self._pings[_command_of(line)])
                    elif line:
                        self._waiting.append(line)
                        stopping |= _command_of(line) in self._stops
                    stopping |= monotonic() >= self._closing_time
                    if stopping:
                        stop()  # again and again, since the search may not have begun
            finally:
                while not future.done():
                    stop()
                    self._waiting.extend(filter(None, [self._next_arrival(True)]))
            return future.result()

    def _next_arrival(self, stopping: bool) -> str | None:
        hurried = stopping or self._closing_time != _NEVER
        try:
            return self._inbox.get(timeout=_STOP_REPEAT_SECONDS if hurried else None)
        except queue.Empty:
            return None
