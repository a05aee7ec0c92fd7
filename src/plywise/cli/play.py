"""The `play` command."""

from typing import Annotated

import typer

from plywise.cli import options
from plywise.errors import Error, either, quote


def play(
    game: options.GameName,
    side: Annotated[
        str,
        typer.Option(
            metavar="SIDE",
            help="What you play: first, second (or a side's name, such as north), "
            "both for two people, none for engine against engine.",
        ),
    ] = "first",
    position: options.PositionText = None,
    moves: options.Moves = "",
    time: options.Time = None,
    depth: options.Depth = None,
    nodes: options.Nodes = None,
    seed: options.Seed = None,
    play_on: Annotated[
        bool | None,
        typer.Option(
            "--play-on/--stop-when-decided",
            help="What to do once a store has more than half the stones. "
            "[default: relay stops, the others play on]",
        ),
    ] = None,
    threads: options.Threads = None,
    memory: options.Memory = None,
) -> None:
    """Play a game in the terminal.

    The limits are for each of the engine's moves. With none, it thinks for a second.
    """
    from plywise.search.engine import Engine
    from plywise.search.limits import check_limits
    from plywise.terminal.line_play import LinePlay

    start = options.starting_position(game, position, moves)
    first, second = start.game.players
    sides = {"first": [0], "second": [1], first: [0], second: [1], "both": [0, 1], "none": []}
    if side.lower() not in sides:
        raise Error(f"side cannot be {quote(side)}; use {either(sides)}")
    limits = check_limits(time=time, depth=depth, nodes=nodes)
    check_limits(seed=seed)
    stop = start.game.stops_when_decided() if play_on is None else not play_on
    engine = Engine(threads=threads, memory=memory)
    LinePlay(start, sides[side.lower()], engine, limits, seed, stop).run()
