"""The `games` commands, for the library of saved games."""

import dataclasses
import json
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from plywise.cli import files, options
from plywise.errors import Error, quote

app = typer.Typer(rich_markup_mode=None)

Numbers = Annotated[list[str], typer.Argument(metavar="NUMBER...", help="Saved games, or 'last'.")]


@app.callback(invoke_without_command=True)
def _overview(context: typer.Context, as_json: options.Json = False) -> None:
    """List, import, export and remove saved games."""
    if context.invoked_subcommand is None:
        list_games(as_json)


@app.command("list")
def list_games(as_json: options.Json = False) -> None:
    """List the saved games, the latest first."""
    from plywise.records.library import Library
    from plywise.terminal.library_report import describe_entries

    entries = Library().entries()
    if as_json:
        print(json.dumps({"games": list(map(dataclasses.asdict, entries))}))
    elif not entries:
        print("No game is saved yet. Try: plywise play kalah")
    else:
        print(describe_entries(entries))


@app.command("import")
def import_games(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A .ply, .sav, .psq or .sgf file.")],
    game: options.RecordedGame = None,
) -> None:
    """Add a file's games to the saved games."""
    from plywise.records.library import Library

    records, faults = files.read_records(file, game)
    first, *others = Library().add(list(records.values()))
    print(f"Saved as games {first} to {others[-1]}." if others else f"Saved as game {first}.")
    files.report_faults(faults)


@app.command()
def export(
    numbers: Numbers,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Its name ends in .ply, .sav, .psq or .sgf.")
    ],
    force: Annotated[bool, typer.Option("--force", help="Replace a file that exists.")] = False,
) -> None:
    """Write saved games to a file."""
    from plywise.records.files import describe_loss, write_games
    from plywise.records.library import Library

    records = [Library().load(number)[0].record for number in numbers]
    if os.path.lexists(file) and not force:
        raise Error(f"{quote(str(file))} exists already; --force replaces it")
    write_games(file, records)
    if loss := describe_loss(records, file.name):
        print(loss, file=sys.stderr)


@app.command()
def remove(numbers: Numbers) -> None:
    """Delete saved games."""
    from plywise.records.library import Library

    print(f"Removed {', '.join(map(str, Library().remove(numbers)))}.")
