"""The `judge` command."""

from typing import Annotated

import typer

from plywise.errors import Error

_MAX_CHARACTERS = 16_000_000


def judge(
    file: Annotated[
        typer.FileText,
        typer.Argument(
            metavar="[FILE]",
            help="[default: standard input]",
            encoding="utf-8-sig",
            errors="replace",
            show_default=False,
        ),
    ] = "-",  # type: ignore[assignment]  # Typer opens it
) -> None:
    """Answer UVa problem 10838: who wins each 4x4 pawn position, and in how many plies."""
    from plywise.games.pawns.judge import read_cases
    from plywise.search.engine import solve_each

    text = file.read(_MAX_CHARACTERS + 1)
    if len(text) > _MAX_CHARACTERS:
        raise Error(f"the input is longer than the limit of {_MAX_CHARACTERS:,} characters")
    for value in solve_each(read_cases(text)):
        print(f"{'white' if value.result == 'win' else 'black'} ({value.plies})")
