"""Compiles Gomoku's search without holding up a game.

A manager may count the wait for `OK` against us, and the compiler needs more memory than it may
allow. So another process compiles, and until it is done, the search runs on the interpreter.
"""

import contextlib
import subprocess
import sys

from plywise.games.gomoku.game import Gomoku
from plywise.native import cache
from plywise.native.program import Mode
from plywise.search.kernel import is_ready, kernel_for

_PROGRAM = "from plywise.protocols.gomocup import warm; warm()"


class WarmUp:
    def __init__(self, may_wait: bool) -> None:
        self._compiler: subprocess.Popen[bytes] | None = None
        if not (may_wait or is_ready(Gomoku.rules)) and cache.is_writable():
            # It holds none of the manager's pipes, and finishes even if the game ends first.
            self._compiler = subprocess.Popen(
                [sys.executable, "-P", "-c", _PROGRAM],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            Mode.insist_on(Mode.INTERPRETED)
        kernel_for(Gomoku.rules)

    @property
    def is_going_on(self) -> bool:
        return self._compiler is not None

    def wait(self, seconds: float | None) -> None:
        """Load the compiled search, if it comes within this time."""
        if self._compiler:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._compiler.wait(seconds)
                self._compiler = None
                Mode.insist_on(None)
                kernel_for(Gomoku.rules)
