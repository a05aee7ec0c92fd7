"""The saved games in words, kept narrow for a terminal."""

import time
from collections.abc import Sequence

from plywise.errors import Error
from plywise.games.catalogue import game
from plywise.records.library import Entry
from plywise.terminal.report import table


def brief_name(name: str) -> str:
    """A game's full name, less the options that have their default values."""
    family, _, options = name.partition(":")
    try:
        defaults = str(game(family)).partition(":")[2].split(",")
    except Error:
        return name
    chosen = ",".join(option for option in options.split(",") if option not in defaults)
    return f"{family}:{chosen}" if chosen else family


def describe_entries(entries: Sequence[Entry]) -> str:
    rows = [
        (
            str(entry.id),
            time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.updated)),
            brief_name(entry.game),
            " v ".join(entry.players),
            str(entry.plies),
            entry.result or "-",
        )
        for entry in entries
    ]
    return table([("No.", "Last played", "Game", "Players", "Plies", "Result"), *rows])
