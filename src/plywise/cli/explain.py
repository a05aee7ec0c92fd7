"""The command that lays a classic search open. It imports late, to keep `--help` quick."""

import json
from typing import Annotated

import typer

from plywise.cli import options


def explain(
    game: options.GameName,
    position: options.PositionText = None,
    moves: options.Moves = "",
    depth: Annotated[
        int | None,
        options.numeric("TURNS", "From 1 to 40. [default: 6; 4 in pawns; 2 in gomoku]"),
    ] = None,
    evaluation: Annotated[
        str | None,
        typer.Option(
            "--eval",
            metavar="NAME",
            help="squares, difference or store in the sowing games; a TOML file in gomoku.",
        ),
    ] = None,
    algorithm: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="minimax, or alphabeta with move ordering and a transposition table. "
            "Between them: plain (alpha-beta alone) and ordered (no table).",
        ),
    ] = "alphabeta",
    nodes: Annotated[
        int | None,
        options.numeric("N", "Give up beyond this. [default: 200 million; 10 million in gomoku]"),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Show how a classic engine searches: each node's window, value and cut-off.

    Values are from the first player's side. A tree too large to draw is folded.
    """
    from plywise.classic.engine import ClassicEngine
    from plywise.explain import explanation, text
    from plywise.terminal.status import status_line

    start = options.starting_position(game, position, moves)
    engine = ClassicEngine(start.game, depth=depth, evaluation=evaluation)
    explanation.check_settings(algorithm, nodes)
    engine.prepare()
    with status_line("Searching"):
        found = explanation.explain(engine, start, algorithm, nodes)
    print(json.dumps(found.as_data()) if as_json else text.as_text(found))
