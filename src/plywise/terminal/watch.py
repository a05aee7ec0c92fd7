"""Attends a running search: shows its progress, and turns Ctrl-C into "answer now"."""

import contextlib
import signal
from collections.abc import Callable, Iterator

from plywise.core.game import Game
from plywise.search.engine import Engine
from plywise.search.kernel import kernel_for
from plywise.search.results import Analysis, Solution
from plywise.terminal import report
from plywise.terminal.status import status_line


class Watch:
    """Pass `progress` to the search. Afterwards, `interrupted` tells whether Ctrl-C ended it."""

    def __init__(self, engine: Engine, game: Game) -> None:
        self._engine = engine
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
            self._engine.stop()

    def interrupt(self, *_: object) -> None:
        self.interrupted = True
        self._engine.stop()


@contextlib.contextmanager
def watching(engine: Engine, game: Game) -> Iterator[Watch]:
    kernel_for(game.rules)  # first, so that Ctrl-C can still abandon a compile
    watch = Watch(engine, game)
    with contextlib.ExitStack() as stack:
        stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, watch.interrupt))
        watch.show = stack.enter_context(status_line("Searching"))
        yield watch
