"""Attends a running search: shows its progress, and turns Ctrl-C into "answer now"."""

import contextlib
import signal
from collections.abc import Callable, Iterator

from plywise.core.game import Game
from plywise.search.results import Analysis, Solution
from plywise.terminal import report
from plywise.terminal.status import status_line


class Watch:
    """Pass `progress` to the search. Afterwards, `interrupted` tells whether Ctrl-C ended it."""

    def __init__(self, stop: Callable[[], object], game: Game) -> None:
        self._stop = stop
        self._game = game
        self.show: Callable[[str], object] = lambda text: None
        self.interrupted = False

    def progress(self, state: Analysis | Solution) -> None:
        if isinstance(state, Analysis):
            text = f"Depth {state.depth}: {report.describe_best(self._game, state)}"
        else:
            text = f"Proven so far: {report.describe_value(self._game, state)}"
        self.show(f"{text}, {state.nodes:,} nodes")
        if self.interrupted:  # it may have come just before the search began
            self._stop()

    def interrupt(self, *_: object) -> None:
        self.interrupted = True
        self._stop()


@contextlib.contextmanager
def watching(stop: Callable[[], object], game: Game) -> Iterator[Watch]:
    """Compile before this, so that Ctrl-C can still abandon the compile."""
    watch = Watch(stop, game)
    with contextlib.ExitStack() as stack:
        stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, watch.interrupt))
        watch.show = stack.enter_context(status_line("Searching"))
        yield watch
