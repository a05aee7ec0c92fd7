"""The `tables` commands, for the sowing games' endgame tables."""

import dataclasses
import json
import time
from typing import TYPE_CHECKING, Annotated

import typer

from plywise.cli import options
from plywise.errors import Error, GameError, TableError

if TYPE_CHECKING:
    from plywise.games.sowing.endgames.files import Rule
    from plywise.games.sowing.endgames.upkeep import Listing
    from plywise.games.sowing.game import Sowing

app = typer.Typer(rich_markup_mode=None)

AnyGame = Annotated[
    str | None, typer.Argument(metavar="GAME", help="Only this game's table.", show_default=False)
]


def _sowing_game(name: str) -> "Sowing":
    from plywise.games import catalogue
    from plywise.games.sowing.game import Sowing

    game = catalogue.game(name)
    if not isinstance(game, Sowing):
        raise GameError(f"{game} has no endgame tables; kalah, relay and avalanche do")
    return game


def _stored_rules(name: str | None) -> list["Rule"]:
    """The rules that have a file: all of them, or the named game's."""
    from plywise.games.sowing.endgames import files

    if name is not None:
        rule = _sowing_game(name).table_rule()
        if not rule.path.exists():
            raise TableError(f"there is no table for {rule.name}")
        return [rule]
    found = []
    for path in sorted(files.tables_folder().glob("*.table")):
        try:
            found.append(_sowing_game(files.name_of(path)).table_rule())
        except Error:  # not a file of ours
            continue
    return [rule for rule in dict.fromkeys(found) if rule.path.exists()]


def _show(listings: list["Listing"], as_json: bool, sound: str) -> None:
    from plywise.sizes import describe_size
    from plywise.terminal.report import table

    if as_json:
        print(json.dumps({"tables": list(map(dataclasses.asdict, listings))}))
    elif not listings:
        print("There is no table yet. Try: plywise tables build kalah --stones 20")
    else:
        rows = [
            (
                each.game,
                str(each.stones or "?"),
                describe_size(each.bytes),
                f"{each.path} {each.fault or sound}",
            )
            for each in listings
        ]
        print(table([("Game", "Stones", "Size", "File"), *rows]))


@app.callback(invoke_without_command=True)
def _overview(context: typer.Context, as_json: options.Json = False) -> None:
    """Build, list, verify and remove endgame tables."""
    if context.invoked_subcommand is None:
        list_tables(None, as_json)


@app.command()
def build(
    game: Annotated[str, typer.Argument(metavar="GAME", help="kalah, relay or avalanche.")],
    stones: Annotated[int, options.numeric("N", "Cover up to this many stones in the pits.")],
    threads: options.Threads = None,
    memory: Annotated[
        str | None,
        typer.Option(metavar="SIZE", help="Refuse a larger table. [default: the free memory]"),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Build a game's table, or enlarge the one that it has."""
    from plywise.games.sowing.endgames import upkeep
    from plywise.search.limits import check_count, check_memory, check_threads
    from plywise.sizes import describe_size
    from plywise.terminal.status import progress_bar

    chosen, stones = _sowing_game(game), check_count("stones", stones)
    threads, most = check_threads(threads), None if memory is None else check_memory(memory)
    started = time.monotonic()
    with progress_bar() as progress:
        reused = upkeep.build(chosen, stones, threads, most, progress)
    seconds, listing = time.monotonic() - started, upkeep.inspect(chosen.table_rule(), verify=False)
    if as_json:
        print(json.dumps(dataclasses.asdict(listing) | {"reused": reused, "seconds": seconds}))
        return
    action = f"Built in {seconds:.2f} s" + f", from the {reused}-stone table" * bool(reused)
    print(
        f"{action if reused < stones else 'Built already'}: {listing.stones} stones of "
        f"{listing.game}, {describe_size(listing.bytes)} in {listing.path}"
    )


@app.command("list")
def list_tables(game: AnyGame = None, as_json: options.Json = False) -> None:
    """List the tables."""
    from plywise.games.sowing.endgames import upkeep

    _show([upkeep.inspect(rule, verify=False) for rule in _stored_rules(game)], as_json, "")


@app.command()
def verify(game: AnyGame = None, as_json: options.Json = False) -> None:
    """Check every byte of the tables against their checksums."""
    from plywise.games.sowing.endgames import upkeep
    from plywise.terminal.status import status_line

    with status_line("Verifying"):
        listings = [upkeep.inspect(rule, verify=True) for rule in _stored_rules(game)]
    _show(listings, as_json, "is sound")
    if faults := [f"the table for {each.game} {each.fault}" for each in listings if each.fault]:
        raise Error(f"{', and '.join(faults)}; build it again or remove it")


@app.command()
def remove(
    game: AnyGame = None,
    every_table: Annotated[bool, typer.Option("--all", help="Remove every table.")] = False,
) -> None:
    """Delete a game's table, or all tables."""
    from plywise.games.sowing.endgames import upkeep

    if (game is None) != every_table:
        raise Error("name the game whose table is to go, or give --all")
    rules = _stored_rules(game)
    for rule in rules:
        upkeep.remove(rule)
        print(f"Removed {rule.path}")
    if not rules:
        print("There is no table to remove.")
