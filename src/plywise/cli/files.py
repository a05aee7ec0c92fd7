"""Reads the files that commands are given."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import typer

from plywise.errors import Error

if TYPE_CHECKING:
    from plywise.records.record import Record

_MAX_CHARACTERS = 16_000_000
# For Typer. A byte that is not UTF-8 can only be in a title, or be refused where it stands.
TEXT: dict[str, Any] = {"encoding": "utf-8-sig", "errors": "replace", "show_default": False}


def read_text(file: TextIO) -> str:
    text = file.read(_MAX_CHARACTERS + 1)
    if len(text) > _MAX_CHARACTERS:
        raise Error(f"the input is longer than the limit of {_MAX_CHARACTERS:,} characters")
    return text


def read_records(path: str, game: str | None) -> tuple[dict[int, "Record"], list[str]]:
    """A file's games by their numbers, and what is wrong with any that are left out."""
    from plywise.records.files import parse_games, read_bytes

    faults: list[Error] = []
    records = parse_games(read_bytes(path), Path(path).name, game, faults.append)
    return records, list(map(str, faults))


def report_faults(faults: list[str]) -> None:
    """Once the good games are dealt with, the bad ones still count as bad input."""
    for fault in faults:
        print(f"plywise: {fault}", file=sys.stderr)
    if faults:
        raise typer.Exit(2)
