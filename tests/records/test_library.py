"""The list of saved games: finding, sorting and paging, and the library's file."""

import contextlib
import json
import random
import sqlite3
import time
from typing import get_args

import pytest
from in_process import Api, comments_of, main_line
from support import DATA, TIC_TAC_TOE, random_game, run

import plywise
from plywise.core.titles import title_of
from plywise.games.titles import brief_name
from plywise.records.library import Library, Order, Selection

DECEMBER_3, JULY_12 = (time.mktime((2025, *day, 12, 0, 0, 0, 0, -1)) for day in [(12, 3), (7, 12)])


@pytest.fixture(autouse=True)
def library(tmp_path, monkeypatch):
    monkeypatch.setenv("PLYWISE_DATA", str(tmp_path))
    return Library()


def record(name, players=("", ""), plies=1):
    positions, moves = random_game(name, 0)
    return plywise.Record.of(positions[0], moves[:plies], players)


@pytest.mark.parametrize(
    ("words", "numbers"),
    [
        ("mancala", [1]),
        ("KALAH", [2, 1]),
        ("kalah 6x6", [2]),
        ("pawn chess", [3]),
        ("15x15", [4]),
        ("15\N{MULTIPLICATION SIGN}15 renju", [4]),
        ("15 x 15", [4]),
        ("5x5", []),
        ("moves so far", [2, 1, 4]),
        ("jurgen", [1]),
        ("JÜRG", [1]),
        ("中村", [4]),
        ("100%", [2]),
        ("' OR 1=1 --", []),
        ("wins", [3]),
        ("club", [4]),
        ("1999", [4]),
        ("4 gomoku", [4]),
        ("2025", [2, 1, 4, 3]),
        *((date, [2, 1]) for date in ["2025-12-03", "Dec 3, 2025", "3 december", "12/3/2025"]),
        *((date, [2, 1]) for date in ["12/3/25", "Dec 3, 2025, 12:00 PM"]),
        *((date, [4, 3]) for date in ["2025-07", "12.7.2025", "jul", "July 12"]),
        ("dec 12", []),
    ],
)
def test_what_people_type_finds_their_games(library, monkeypatch, words, numbers):
    renju = record("gomoku:rule=renju", ["中村", "B"])
    renju.headers = {"Event": "Club final", "Date": "1999-01-20"}
    for date, records in [
        (DECEMBER_3, [record("mancala", ["Jürgen", "B"]), record("kalah", ["100%", "B"])]),
        (JULY_12, [record("pawns", plies=100), renju]),
    ]:
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda date=date: date)
            library.add(records)
    assert [entry.id for entry in library.entries(Selection(words))] == numbers
    assert library.page(Selection(words, limit=1))[1] == len(numbers)


@pytest.mark.thorough
@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize("sort", get_args(Order))
def test_pages_hold_every_game_once_in_order(library, sort, reverse):
    chooser, api = random.Random(1), Api()
    for _ in range(23):
        name, players = chooser.choice(["mancala", "pawns"]), chooser.choices("aBc", k=2)
        library.add([record(name, players, chooser.randint(1, 12))])
    key = {
        "date": lambda entry: entry["updated"],
        "game": lambda entry: entry["title"],
        "players": lambda entry: [name.lower() for name in entry["players"]],
        "plies": lambda entry: entry["plies"],
        "result": lambda entry: entry["result"] or "",
    }[sort]
    everything = sorted(api.ask("GET", "games"), key=lambda entry: (key(entry), entry["id"]))
    paged = []
    for offset in range(0, 23, 5):
        asked = {"sort": sort, "reverse": reverse, "offset": offset, "limit": 5}
        response = api.client.get("/api/games", params=asked)
        assert response.headers["X-Total-Count"] == "23"
        paged += response.json()
    assert paged == everything[:: -1 if reverse != (sort == "date") else 1]


def test_no_page_sorts_or_reads_records_and_a_number_is_found_by_index(library, monkeypatch):
    library.add([record("kalah")] * 3)
    statements, connect = [], sqlite3.connect

    def connect_and_trace(*arguments, **keywords):
        (database := connect(*arguments, **keywords)).set_trace_callback(statements.append)
        return database

    def plans_of(action):
        statements.clear()
        action()
        with contextlib.closing(connect(library.path)) as database:
            queries = (each for each in statements if "FROM games" in each)
            steps = (database.execute(f"EXPLAIN QUERY PLAN {each}") for each in queries)
            return [row[3] for rows in steps for row in rows]

    monkeypatch.setattr(sqlite3, "connect", connect_and_trace)
    for sort in get_args(Order):
        [plan] = plans_of(lambda sort=sort: library.entries(Selection("a 1", sort, limit=2)))
        assert f"USING INDEX by_{sort}" in plan
    assert "COVERING INDEX" in plans_of(lambda: library.page(Selection("a", limit=1)))[1]
    assert {"PRIMARY KEY" in plan for plan in plans_of(lambda: library.remove([2]))} == {True}


@pytest.mark.thorough
def test_the_command_finds_sorts_and_pages(library):
    assert "No game is saved" in run("games").stdout
    library.add([record("mancala", plies=plies) for plies in (2, 3, 1)] + [record("pawns")])
    flags = "--find", "Mancala", "--sort", "plies", "--reverse", "--limit", 2
    listed = json.loads(run("games", "list", *flags, "--json").stdout)
    assert ([entry["id"] for entry in listed["games"]], listed["total"]) == ([2, 1], 3)
    assert run("games", *flags).stdout.endswith("Games 1 to 2 of 3. --page 2 shows more.\n")
    assert run("games", *flags, "--page", 2).stdout.endswith("Games 3 to 3 of 3.\n")
    assert "past the end" in run("games", "--page", 2).stdout
    assert run("games", "--find", "renju").stdout == "No saved game matches 'renju'.\n"
    for flag, value in [("--sort", "size"), ("--page", 0), ("--limit", "x"), ("--find", "a " * 21)]:
        result = run("games", flag, value)
        assert (result.returncode, result.stderr.count("\n")) == (2, 1)


@pytest.mark.parametrize(
    ("name", "title", "brief"),
    [
        ("kalah:stones=4", "Mancala", "mancala"),
        ("mancala:capture=always", "Mancala, capture always", "mancala:capture=always"),
        ("mancala:pits=5", "Kalah 5x4", "kalah:pits=5,stones=4"),
        ("gomoku:rule=renju", "Gomoku 15x15, renju", "gomoku:rule=renju"),
        (TIC_TAC_TOE, "Tic tac toe", None),
    ],
)
def test_a_game_is_called_by_its_name(name, title, brief):
    full = str(plywise.game(name))
    assert title_of(full).replace("\N{MULTIPLICATION SIGN}", "x") == title
    assert brief_name(full) == (brief or full)


@pytest.mark.parametrize("file", ["library_format_1_varied.sql", "library_format_2.sql"])
def test_a_stored_library_opens_whole(library, file):
    with contextlib.closing(sqlite3.connect(library.path)) as database:
        database.executescript((DATA / file).read_text("utf-8"))
        dates = [date for (date,) in database.execute("SELECT updated FROM games ORDER BY id")]
    api = Api()
    entries = api.ask("GET", "games", reverse=True)
    assert [entry["updated"] for entry in entries] == dates
    results = [entry["result"] for entry in entries]
    assert results == ["south wins, decided early", "white wins by resignation", None, None]
    assert [entry["id"] for entry in api.ask("GET", "games", find="mancala")] == [3]
    _, study, mancala, swap2 = (api.ask("GET", f"games/{number}") for number in range(1, 5))
    assert (study["players"], comments_of(study)["h8",]) == (["Jürgen", "Two"], "Centre")
    assert (main_line(mancala), ("3", "6") in comments_of(mancala)) == ("2", True)
    assert swap2["task"]["picks"] == ["black", "white", "two"]
    if "2" in file:
        assert mancala["review"]["plies"] == 1
        assert ("h8", "i9", "a1") in comments_of(api.change(study, action="restore"))


def test_a_newer_library_is_refused_and_left_as_it_is(library):
    library.add([record("kalah")])
    with contextlib.closing(sqlite3.connect(library.path)) as database:
        database.execute("PRAGMA user_version = 99")
    content = library.path.read_bytes()
    assert "newer Plywise" in run("games", "remove", 1).stderr
    assert library.path.read_bytes() == content


def test_a_library_of_format_3_keeps_its_packed_tree_clocks_and_index(library):
    with contextlib.closing(sqlite3.connect(library.path)) as database:
        database.executescript((DATA / "library_format_3.sql").read_text("utf-8"))
    record = library.load(1)[0].record
    assert record.variations == [["h8", "i9", "j8", "pass"]]
    assert record.root.follow(record.variations[0]).comment == "Jürgen"
    timed = Api().ask("GET", "games/4")
    assert [clock["left"] for clock in timed["clocks"]] == [55, 60]
    assert timed["opening"] == {"rule": "taraguchi", "stage": "1"}
    for number in (1, 2, 3):
        record = library.load(number)[0].record
        [branch] = library.explore(record.start.play(record.moves[0]))
        assert branch.examples == [number]
