"""Worker processes that play games, each with its own pair of players.

A worker watches a pipe from the runner. When that closes, because the match is over or the
runner was killed, the worker ends its players' programs and then itself.
"""

import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import Any

import psutil

from plywise.arena.players import Player
from plywise.arena.referee import Fixture, GameRecord, create_player, play_game
from plywise.arena.settings import PlayerSettings
from plywise.core.game import Game
from plywise.errors import Error

_players: list[Player] = []


def _start_worker(lifeline: Any, settings: Sequence[PlayerSettings]) -> None:
    # Signals to the whole process group are for the runner. Unlike ignoring them, a handler is
    # not passed on to the players' programs.
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: None)
    _players.extend(map(create_player, settings))
    threading.Thread(target=_end_with_runner, args=(lifeline,), daemon=True).start()


def _end_with_runner(lifeline: Any) -> None:
    try:
        with contextlib.suppress(EOFError, OSError):
            lifeline.recv()
        for player in _players:
            player.close(politely=True)
        for straggler in psutil.Process().children(recursive=True):  # started just now
            with contextlib.suppress(psutil.Error):
                straggler.kill()
    finally:
        os._exit(0)


def _play(game: Game, fixture: Fixture) -> GameRecord:
    return play_game(game, _players, fixture)


@contextlib.contextmanager
def game_pool(
    game: Game, settings: Sequence[PlayerSettings], jobs: int
) -> Iterator[Callable[[Fixture], Future[GameRecord]]]:
    """Yields a function that starts a game. Leaving abandons the games in progress."""
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    executor = ProcessPoolExecutor(jobs, context, _start_worker, (lifeline, settings))
    with executor, lifeline, our_end:
        try:
            yield lambda fixture: executor.submit(_play, game, fixture)
        except BrokenExecutor:
            raise Error("a process that plays games was killed; run again to resume") from None
