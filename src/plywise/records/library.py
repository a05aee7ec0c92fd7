"""The saved games, in one SQLite file that the terminal and the browser share.

A game's revision counts the changes to what it holds. Looking at it, which moves its cursor or
adds a review, is no change. Its date is that of the last change to its main line.
"""

import contextlib
import json
import re
import sqlite3
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from plywise.core.game import Position
from plywise.core.options import is_file
from plywise.errors import Error, quote
from plywise.folders import data_folder
from plywise.games import catalogue
from plywise.records import explorer, packing, plain
from plywise.records.finding import phrases_of, words_of
from plywise.records.library_format import ORDERS, bring_up_to_date
from plywise.records.record import Record
from plywise.records.standing import result_of

Order = Literal["date", "game", "players", "plies", "result"]

_SECONDS_TO_WAIT = 10
_DELETED_KEPT = 20
# Games in one transaction, so that other writers need not wait long.
_INDEXED_AT_ONCE = 500
_NUMBER = re.compile("[0-9]{1,18}")


class LibraryError(Error):
    """The library cannot be read or written."""


class UnknownGameError(Error):
    """No saved game has this number."""


class StaleError(Error):
    """A change was meant for an earlier revision of a saved game."""

    def __init__(self, number: int) -> None:
        super().__init__(f"saved game {number} was changed elsewhere; look at it again first")


@dataclass(frozen=True)
class Entry:
    """A line of the list of games. `updated` is in seconds since 1970."""

    id: int
    updated: float
    game: str
    players: tuple[str, str]
    plies: int
    result: str | None
    title: str
    revision: int


@dataclass(frozen=True)
class Selection:
    """The games that match `find`. Dates run from the latest, and other orders from the least."""

    find: str = ""
    sort: Order = "date"
    reverse: bool = False
    offset: int = 0
    limit: int | None = None
    unfinished: bool = False
    game: str | None = None
    """A game's full name."""


@dataclass(frozen=True)
class Ticket:
    """A game's number, and the revision that its holder last saw."""

    id: int
    revision: int


@dataclass(frozen=True)
class Saved:
    """`setup` says who plays how, and `backups` can undo edits. Both are kept as JSON."""

    record: Record
    cursor: Sequence[str]
    setup: dict[str, Any]
    backups: Sequence[dict[str, Any]] = ()


@dataclass(frozen=True)
class Glance:
    """What can be known of a saved game without reading its moves."""

    game: str
    ticket: Ticket
    cursor: list[str]


class Library:
    """Each call is one transaction on its own connection, so any thread or process may call."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "games.sqlite"

    @contextlib.contextmanager
    def _transaction(self, writes: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            database = sqlite3.connect(self.path, timeout=_SECONDS_TO_WAIT, isolation_level=None)
            with contextlib.closing(database):
                bring_up_to_date(database)
                database.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                yield database
                database.execute("COMMIT")
        except (sqlite3.Error, OSError, json.JSONDecodeError) as error:
            raise LibraryError(f"saved games in {str(self.path)!r}: {error}") from None

    def entries(self, selection: Selection = Selection()) -> list[Entry]:  # frozen
        condition, values = _condition(selection)
        direction = "DESC" if (selection.sort == "date") != selection.reverse else "ASC"
        order = ", ".join(f"{column} {direction}" for column in (*ORDERS[selection.sort], "id"))
        query = (
            "SELECT id, updated, game, first, second, plies, result, title, revision FROM games "
            f"WHERE {condition} ORDER BY {order} LIMIT ? OFFSET ?"
        )
        with self._transaction() as database:
            rows = database.execute(query, [*values, selection.limit or -1, selection.offset])
            return [Entry(row[0], row[1], row[2], row[3:5], *row[5:]) for row in rows]

    def page(self, selection: Selection) -> tuple[list[Entry], int]:
        """The selection's entries, and how many games match on all pages together."""
        # Counting scans the games again, which a look past the page can spare.
        limit = selection.limit
        entries = self.entries(replace(selection, limit=limit and limit + 1))
        if len(entries) <= (limit or len(entries)) and (entries or not selection.offset):
            return entries, selection.offset + len(entries)
        condition, values = _condition(selection)
        with self._transaction() as database:
            query = f"SELECT count(*) FROM games WHERE {condition}"
            return entries[:limit], int(database.execute(query, values).fetchone()[0])

    def save(self, saved: Saved, ticket: Ticket | None = None, was_played: bool = True) -> Ticket:
        """Store a game. If someone else has changed or removed it, it is stored as a new one.

        It gets a new date only if it `was_played`.
        """
        with self._transaction(writes=True) as database:
            _keep_tree(database, saved.record)
            query = "SELECT updated FROM games WHERE id = ? AND revision = ?"
            found = ticket and database.execute(query, (ticket.id, ticket.revision)).fetchone()
            if not (ticket and found):
                return Ticket(_insert(database, _row(saved, time.time())), 0)
            row = _row(saved, time.time() if was_played else found[0])
            settings = ", ".join(f"{column} = :{column}" for column in row)
            update = f"UPDATE games SET revision = revision + 1, {settings} WHERE id = :id"
            database.execute(update, row | {"id": ticket.id})
            return Ticket(ticket.id, ticket.revision + 1)

    def save_cursor(self, number: int, cursor: Sequence[str]) -> None:
        with self._transaction(writes=True) as database:
            database.execute("UPDATE games SET cursor = ? WHERE id = ?", (" ".join(cursor), number))

    def save_review(self, number: int, review: object) -> None:
        with self._transaction(writes=True) as database:
            update = "UPDATE games SET review = ? WHERE id = ?"
            database.execute(update, (json.dumps(review), number))

    def review(self, number: int) -> Any:
        """What `save_review` was last given, or None."""
        with self._transaction() as database:
            row = database.execute("SELECT review FROM games WHERE id = ?", [number]).fetchone()
            return row and json.loads(row[0])

    def add(self, records: Sequence[Record]) -> list[int]:
        """Store all of these games, or none."""
        rows = [_row(Saved(record, record.moves, {}), time.time()) for record in records]
        with self._transaction(writes=True) as database:
            for record in records:
                _keep_tree(database, record)
            numbers = [_insert(database, row) for row in rows]
        for first in range(0, len(numbers), _INDEXED_AT_ONCE):
            # The games are stored, and the explorer can index them later.
            with contextlib.suppress(LibraryError), self._transaction(writes=True) as database:
                for at in range(first, min(first + _INDEXED_AT_ONCE, len(numbers))):
                    query = "SELECT 1 FROM games WHERE id = ? AND revision = 0"
                    if database.execute(query, [numbers[at]]).fetchone():
                        explorer.index(database, numbers[at], records[at])
        return numbers

    def explore(self, position: Position) -> list[explorer.Branch]:
        """The moves that the saved games have from this position or its mirror images."""
        while True:
            with self._transaction(writes=True) as database:
                if not explorer.catch_up(database, position.game, _INDEXED_AT_ONCE):
                    return explorer.branches(database, position)

    def glance(self, number: int) -> Glance:
        with self._transaction() as database:
            query = "SELECT game, revision, cursor FROM games WHERE id = ?"
            game, revision, cursor = database.execute(query, [_find(database, number)]).fetchone()
            return Glance(game, Ticket(number, revision), cursor.split())

    def load(self, name: str | int) -> tuple[Saved, Ticket]:
        """The game with this number, or the `last` one."""
        with self._transaction() as database:
            number = _find(database, name)
            query = (
                "SELECT revision, game, record, cursor, content, packed, setup, backups "
                "FROM games LEFT JOIN trees ON digest = tree WHERE id = ?"
            )
            row = database.execute(query, [number]).fetchone()
        revision, game, text, cursor, tree, packed, *parts = row
        own_game = catalogue.game(game) if is_file(game) else None
        try:
            [read] = plain.split(text, own_game)
            record = read()
            if tree:
                packing.open_tree(record, tree)
            packing.repack(record, packing.tree_of(record), json.loads(packed))
            return Saved(record, cursor.split(), *map(json.loads, parts)), Ticket(number, revision)
        except ValueError as error:
            raise LibraryError(f"saved game {number} is damaged: {error}") from None

    def remove(self, names: Sequence[str | int], revision: int | None = None) -> list[int]:
        """Delete all of these games, or none. With a `revision`, they must not have changed."""
        with self._transaction(writes=True) as database:
            numbers = [_find(database, name) for name in names]
            for number in dict.fromkeys(numbers):
                row = "FROM games WHERE id = ? AND revision = ifnull(?, revision)"
                database.execute(f"INSERT INTO deleted SELECT * {row}", (number, revision))
                if not database.execute(f"DELETE {row}", (number, revision)).rowcount:
                    raise StaleError(number)
                explorer.forget(database, number)
            latest = "(SELECT max(rowid) FROM deleted)"
            database.execute(f"DELETE FROM deleted WHERE rowid <= {latest} - {_DELETED_KEPT}")
            for row in database.execute("SELECT digest FROM trees").fetchall():
                users = (f"SELECT 1 FROM {table} WHERE tree = ?" for table in ("games", "deleted"))
                if not any(database.execute(query, row).fetchone() for query in users):
                    database.execute("DELETE FROM trees WHERE digest = ?", row)
            return numbers

    def bring_back(self, number: int) -> None:
        """Undo the deletion of a game, if it was one of the latest."""
        with self._transaction(writes=True) as database:
            row = "FROM deleted WHERE CAST(id AS TEXT) = ?"
            database.execute(f"INSERT INTO games SELECT * {row}", [str(number)])
            database.execute(f"DELETE {row}", [str(number)])
            _find(database, number)


def _condition(selection: Selection) -> tuple[str, list[object]]:
    conditions, values = ["result IS NULL" if selection.unfinished else "1"], list[object]()
    if selection.game:
        conditions.append("game = ?")
        values.append(selection.game)
    # Numbers rule out the most games, so they are tried first.
    for phrase in sorted(phrases_of(selection.find), key=lambda each: each[0] != " "):
        number = [int(phrase)] if _NUMBER.fullmatch(phrase.strip()) else []
        # GLOB stops at each place of its first character, so it is quicker without the space.
        patterns = dict.fromkeys(f"*{each}*" for each in (phrase.lstrip(), phrase))
        matches = " AND ".join(["words GLOB ?"] * len(patterns))
        conditions.append(f"({matches}{' OR +id = ?' * len(number)})")
        values += [*patterns, *number]
    return " AND ".join(conditions), values


def _row(saved: Saved, updated: float) -> dict[str, object]:
    record = saved.record
    game, names = str(record.start.game), [record.name_of(0), record.name_of(1)]
    # Playing on in an imported game only makes variations.
    result = result_of(record, None if saved.setup.get("imported") else saved.setup.get("play_on"))
    return {
        "updated": updated,
        "game": game,
        "first": names[0],
        "second": names[1],
        "plies": len(record.moves),
        "result": result,
        "title": record.start.game.title(),
        "words": words_of(game, updated, result, [*names, *record.headers.values()]),
        "record": plain.write([record], unpacks=False),
        "tree": tree.digest if (tree := packing.tree_of(record)) else None,
        "packed": json.dumps(packing.places_in(record)),
        "cursor": " ".join(saved.cursor),
        "setup": json.dumps(saved.setup),
        "backups": json.dumps(saved.backups),
    }


def _keep_tree(database: sqlite3.Connection, record: Record) -> None:
    tree = packing.tree_of(record)
    if (
        tree
        and not database.execute("SELECT 1 FROM trees WHERE digest = ?", [tree.digest]).fetchone()
    ):
        database.execute("INSERT INTO trees VALUES (?, ?)", (tree.digest, tree.content))


def _insert(database: sqlite3.Connection, row: dict[str, object]) -> int:
    insert = f"INSERT INTO games (revision, {', '.join(row)}) VALUES (0{', ?' * len(row)})"
    return database.execute(insert, list(row.values())).lastrowid or 0


def _find(database: sqlite3.Connection, name: str | int) -> int:
    text, row = str(name).strip().lower(), None
    if text == "last":
        row = database.execute("SELECT id FROM games ORDER BY updated DESC, id DESC").fetchone()
    elif _NUMBER.fullmatch(text):
        row = database.execute("SELECT id FROM games WHERE id = ?", [int(text)]).fetchone()
    if row is None:
        raise UnknownGameError(f"there is no saved game {quote(name)}; 'plywise games' lists them")
    return int(row[0])
