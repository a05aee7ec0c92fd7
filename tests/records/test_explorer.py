"""The explorer, against a count over the games themselves."""

import contextlib
import json
import random
import sqlite3
from collections import Counter

import pytest
from in_process import Api
from support import DATA, run

import plywise
from plywise.records.library import Library, Saved

pytestmark = pytest.mark.usefixtures("own_data")


def images(position):
    """Its text, and that of each mirror image, worked out on the text alone."""
    if not position.game.mirrors:
        return {str(position)}
    text, turn = str(position).split()
    boards = {tuple(text.split("/"))}
    for _ in range(3):
        boards |= {tuple(row[::-1] for row in rows) for rows in boards}
        if "diagonal" in position.game.mirrors:
            boards |= {tuple(map("".join, zip(*rows, strict=True))) for rows in boards}
            boards |= {rows[::-1] for rows in boards}
    return {f"{'/'.join(rows)} {turn}" for rows in boards}


def random_records(name, count):
    chooser, start = random.Random(name), plywise.game(name).start()
    for _ in range(count):
        position, moves = start, []
        while not position.outcome() and chooser.random() < 0.99:
            moves.append(chooser.choice(position.moves()))
            position = position.play(moves[-1])
        yield plywise.Record.of(start, moves)


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["gomoku:size=5", "pawns", "kalah:pits=3,stones=2"])
def test_it_counts_every_game_that_came_by_in_any_mirror_image(name):
    records, library, counts = list(random_records(name, 80)), Library(), {}
    library.add([*records[:70], *random_records("mancala", 1)])
    for record in records[70:]:
        library.save(Saved(record, [], {}))
    for record in records:
        position, result = record.start, record.outcome and (record.outcome.winner,)
        for move in record.moves:
            before, position = min(images(position)), position.play(move)
            counts.setdefault(before, Counter())[min(images(position)), result] += 1
    for record in records[::16]:
        for ply in range(6):
            position, found = record.start.play(record.moves[:ply]), Counter()
            for each in library.explore(position):
                results = {(0,): each.wins[0], (1,): each.wins[1], (None,): each.draws}
                for result, count in (results | {None: each.unfinished}).items():
                    found[min(images(position.play(each.move))), result] += count
            assert +found == counts.get(min(images(position)), Counter())


def test_it_follows_moves_deletions_and_their_undoing():
    api = Api()

    def explored():
        moves = api.ask("GET", "explorer", game="gomoku", moves="h8 i9")["moves"]
        return {each["move"]: each["examples"] for each in moves}

    state = api.ask("POST", "games", {"game": "gomoku", "moves": "h8 g7"})
    assert explored() == {}
    api.change(state, play="f6")
    assert explored() == {"j10": [state["id"]]}
    api.change(state, action="remove")
    api.change(state, play="i9")
    assert explored() == {"g7": [state["id"]]}
    api.ask("DELETE", f"games/{state['id']}")
    assert explored() == {}
    api.ask("POST", f"games/{state['id']}/undelete")
    assert list(explored()) == ["g7"]


@pytest.mark.thorough
def test_the_games_of_an_older_library_are_found():
    library = Library()
    library.path.parent.mkdir(parents=True, exist_ok=True)
    with contextlib.closing(sqlite3.connect(library.path)) as database:
        database.executescript((DATA / "library_format_1.sql").read_text("utf-8"))
    record = library.load(1)[0].record
    arguments = "games", "explore", record.start.game, "--position", record.start
    assert any(
        1 in each["examples"] for each in json.loads(run(*arguments, "--json").stdout)["moves"]
    )
    assert "Such as" in run(*arguments).stdout
