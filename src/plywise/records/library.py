"""The saved games, in one SQLite file that the terminal and the browser share.

Format 1 is `application_id` 0x504C5947, `user_version` 1, and the table of `_SCHEMA`. `record` is
a `.ply` record, `cursor` the moves to the position on show, and `setup` JSON of who plays how.
"""

import contextlib
import json
import sqlite3
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from plywise.core.endings import describe_result
from plywise.errors import Error, quote
from plywise.folders import data_folder
from plywise.games import catalogue
from plywise.records import plain
from plywise.records.record import Record

_APPLICATION, _VERSION = 0x504C5947, 1
_SCHEMA = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, revision INTEGER NOT NULL, updated REAL NOT NULL,
        game TEXT NOT NULL, first TEXT NOT NULL, second TEXT NOT NULL, plies INTEGER NOT NULL,
        result TEXT, record TEXT NOT NULL, cursor TEXT NOT NULL, setup TEXT NOT NULL)""",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {_VERSION}",
)
_COLUMNS = "updated, game, first, second, plies, result, record, cursor, setup"
_SECONDS_TO_WAIT = 10


class LibraryError(Error):
    """The library cannot be read or written."""


class UnknownGameError(Error):
    """No saved game has this number."""


@dataclass(frozen=True)
class Entry:
    """A line of the list of games. `updated` is in seconds since 1970."""

    id: int
    updated: float
    game: str
    players: tuple[str, str]
    plies: int
    result: str | None


@dataclass(frozen=True)
class Ticket:
    """A game's number, and the revision that its holder last saw."""

    id: int
    revision: int


@dataclass(frozen=True)
class Saved:
    record: Record
    cursor: Sequence[str]
    setup: dict[str, Any]


class Library:
    """Each call is one transaction on its own connection, so any thread or process may call."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "games.sqlite"

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            database = sqlite3.connect(self.path, _SECONDS_TO_WAIT, isolation_level=None)
            with contextlib.closing(database):
                database.execute("BEGIN IMMEDIATE")
                _check_format(database)
                yield database
                database.execute("COMMIT")
        except (sqlite3.Error, OSError) as error:
            raise LibraryError(f"saved games in {str(self.path)!r}: {error}") from None

    def entries(self) -> list[Entry]:
        """Every game, the latest first."""
        with self._transaction() as database:
            rows = database.execute(
                "SELECT id, updated, game, first, second, plies, result FROM games "
                "ORDER BY updated DESC, id DESC"
            )
            return [Entry(row[0], row[1], row[2], row[3:5], row[5], row[6]) for row in rows]

    def save(self, saved: Saved, ticket: Ticket | None = None) -> Ticket:
        """Store a game. If someone else has changed or removed it, it is stored as a new one."""
        values = _row(saved)
        with self._transaction() as database:
            if ticket:
                update = (
                    f"UPDATE games SET revision = revision + 1, ({_COLUMNS}) = "
                    "(?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ? AND revision = ?"
                )
                if database.execute(update, (*values, ticket.id, ticket.revision)).rowcount:
                    return Ticket(ticket.id, ticket.revision + 1)
            return Ticket(_insert(database, values), 0)

    def add(self, records: Sequence[Record]) -> list[int]:
        """Store all of these games, or none."""
        rows = [_row(Saved(record, record.moves, {})) for record in records]
        with self._transaction() as database:
            return [_insert(database, values) for values in rows]

    def glance(self, number: int) -> tuple[str, Ticket]:
        """The name of a saved game's game, and its present ticket, without reading its moves."""
        with self._transaction() as database:
            query = "SELECT game, revision FROM games WHERE id = ?"
            game, revision = database.execute(query, [_find(database, number)]).fetchone()
            return game, Ticket(number, revision)

    def load(self, name: str | int) -> tuple[Saved, Ticket]:
        """The game with this number, or the `last` one."""
        with self._transaction() as database:
            number = _find(database, name)
            query = "SELECT revision, game, record, cursor, setup FROM games WHERE id = ?"
            revision, name, text, cursor, setup = database.execute(query, [number]).fetchone()
        own_game = catalogue.game(str(name)) if catalogue.is_file(str(name)) else None
        try:
            [read] = plain.split(text, own_game)
            return Saved(read(), cursor.split(), json.loads(setup)), Ticket(number, revision)
        except ValueError as error:
            raise LibraryError(f"saved game {number} is damaged: {error}") from None

    def remove(self, names: Sequence[str | int]) -> list[int]:
        with self._transaction() as database:
            numbers = [_find(database, name) for name in names]
            database.executemany("DELETE FROM games WHERE id = ?", zip(numbers))
            return numbers


def _check_format(database: sqlite3.Connection) -> None:
    if not database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
        for statement in _SCHEMA:
            database.execute(statement)
    if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
        raise sqlite3.DataError("the file holds something else")
    if database.execute("PRAGMA user_version").fetchone()[0] > _VERSION:
        raise sqlite3.DataError("the file was written by a newer Plywise")


def _row(saved: Saved) -> tuple[Any, ...]:
    record, outcome = saved.record, saved.record.outcome
    return (
        time.time(),
        str(record.start.game),
        record.name_of(0),
        record.name_of(1),
        len(record.moves),
        describe_result(record.start.game, outcome) if outcome else None,
        plain.write([record]),
        " ".join(saved.cursor),
        json.dumps(saved.setup),
    )


def _insert(database: sqlite3.Connection, values: tuple[Any, ...]) -> int:
    insert = f"INSERT INTO games (revision, {_COLUMNS}) VALUES (0, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    return database.execute(insert, values).lastrowid or 0


def _find(database: sqlite3.Connection, name: str | int) -> int:
    query = (
        "SELECT id FROM games WHERE ?1 IN ('last', CAST(id AS TEXT)) ORDER BY updated DESC, id DESC"
    )
    row = database.execute(query, [ascii(str(name).strip().lower())[1:-1]]).fetchone()
    if row is None:
        raise UnknownGameError(f"there is no saved game {quote(name)}; 'plywise games' lists them")
    return int(row[0])
