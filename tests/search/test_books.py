"""Books: what solves and builds put in, what searches take out, and files that go wrong."""

import json
import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from simulated_crew import SimulatedCrew
from support import (
    DATA,
    EXAMPLES,
    TIC_TAC_TOE,
    claimed_value,
    perfect_move_value,
    perfect_value,
    random_game,
    run,
)
from xxhash import xxh3_64_digest

import plywise
from plywise.playing.opponent import Opponent, Strength
from plywise.playing.review import review_game
from plywise.search.books.building import Builder
from plywise.search.books.format import Book, Entry, read_book
from plywise.search.books.recording import exact_entry
from plywise.search.books.shelf import Shelf, key_of, own_book_path
from plywise.search.limits import Budget
from plywise.search.split.manager import Manager
from plywise.search.team import Setup, Team

SMALL = "kalah:pits=3,stones=3"
GAMES = [SMALL, "relay:pits=2,stones=3", "pawns", TIC_TAC_TOE]


@pytest.fixture(autouse=True)
def books_are_on(own_data, monkeypatch):
    monkeypatch.delenv("PLYWISE_BOOKS")


@pytest.fixture
def all_is_costly(monkeypatch):
    monkeypatch.setattr("plywise.search.books.recording.COSTLY_NODES", 0)
    monkeypatch.setattr("plywise.search.books.exchange.LEAST_EFFORT", 4)


def build(name, turns, side=None, workers=0, budget=None, memory=1 << 22):
    game = plywise.game(name)
    team = Team(Setup(game, 1, memory))
    team.shelf = Shelf.open(game)
    manager = Manager(team, SimulatedCrew(team.setup, workers)) if workers else None
    return team.run(
        lambda: Builder(team, manager, game.start(), side, lambda _: None).run(turns),
        budget or Budget(),
    )


def entries(name):
    """Each position of the user's book, with its entry."""
    game = plywise.game(name)
    book = read_book(own_book_path(game))
    for index, (_, entry) in enumerate(book.items()):
        text, *moves = book.origin(index)
        position = game.position(text).play(moves)
        yield position, entry.shifted(key_of(position)[1])


def on_the_oracles_scale(bound):
    return bound - 31000 if bound > 30000 else bound + 31000 if bound < -30000 else bound


def assert_true(name):
    found = list(entries(name))
    assert found
    for position, entry in found:
        lower, upper = map(on_the_oracles_scale, entry[:2])
        assert lower <= perfect_value(position) <= upper
        if entry.move != 1023:
            move = position.game.name_move(position.board(), entry.move)
            assert perfect_move_value(position, move) >= lower


def within_turns(position, turns):
    if turns and not position.outcome():
        yield position
        for child in map(position.play, position.moves()):
            yield from within_turns(child, turns - (child.turn != position.turn))


def rewrite(name, position, entry):
    """A book with a sound checksum, whatever it says."""
    game, (key, banked) = position.game, key_of(position)
    book = read_book(own_book_path(plywise.game(name)))
    kept = {each: (old, book.origin(index)) for index, (each, old) in enumerate(book.items())}
    kept[key] = entry.shifted(-banked), (str(position),)
    own_book_path(game).write_bytes(Book(book.rules, book.game).adding(kept).encode())


@pytest.mark.thorough
@pytest.mark.parametrize("weak", [False, True])
@pytest.mark.parametrize("name", GAMES)
def test_what_solves_record_is_true_and_answers_the_next(all_is_costly, name, weak):
    positions = random_game(name, 3)[0][:3]
    for position in positions:
        plywise.solve(position, weak=weak, every_move=position.turn == 1, threads=1)
    assert_true(name)
    for position in positions:
        again = plywise.solve(position, weak=weak)
        assert (again.from_book, again.status) == (True, "solved")
        assert again.result == plywise.solve(position, books=False).result
        full = plywise.solve(position)
        assert claimed_value(full) == perfect_value(position)
        assert perfect_move_value(position, full.best) == perfect_value(position)
        assert position.play(full.pv).outcome()
    assert_true(name)


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["gomoku", EXAMPLES / "three_mens_morris.py", "oware:pits=3"])
def test_threats_cycles_and_histories_come_back_as_they_were_proven(all_is_costly, name):
    game = plywise.game(f"{name},stones=1" if name == "oware:pits=3" else name)
    position = game.start().play("h8g6f6g5f7g4h7g3g2a1" if name == "gomoku" else "")
    first, again = plywise.solve(position, threads=1), plywise.solve(position)
    assert (first.from_book, again.from_book) == (False, True)
    assert (again.result, again.margin, again.plies) == (first.result, first.margin, first.plies)
    assert again.pv[:3] == first.pv[:3]
    [audit] = json.loads(run("books", "verify", game, "--sample", 3, "--json").stdout)["books"]
    assert (audit["fault"], audit["proven_again"]) == (None, 3)


@pytest.mark.thorough
@pytest.mark.parametrize("workers", [0, 2])
def test_a_build_proves_draws_by_endless_play(workers):
    name = EXAMPLES / "three_mens_morris.py"
    growth = build(name, 2, workers=workers, budget=Budget(nodes=20_000_000), memory=1 << 26)
    assert (growth.turns, growth.unproven) == (2, 0)
    game, engine, results = plywise.game(name), plywise.Engine(threads=1, books=False), set()
    shelf = Shelf.open(game)
    for position in within_turns(game.start(), 3):
        entry, proven = shelf.find(position), engine.solve(position)
        assert entry[:2] == exact_entry(proven, 0)[:2]
        results.add(proven.result)
    assert "draw" in results


def test_a_cheap_solve_leaves_no_file_and_one_without_books_never_does(request):
    start = plywise.game(SMALL).start()
    plywise.solve(start)
    request.getfixturevalue("all_is_costly")
    plywise.solve(start, books=False)
    assert not own_book_path(start.game).exists()


@pytest.mark.thorough
def test_a_stopped_solve_leaves_less_for_the_next(monkeypatch):
    monkeypatch.setattr("plywise.search.books.recording.COSTLY_NODES", 10_000)
    monkeypatch.setattr("plywise.search.books.exchange.LEAST_EFFORT", 10)
    start, engine = plywise.game("kalah:pits=5,stones=4").start(), plywise.Engine(threads=1)
    whole = plywise.solve(start, threads=1, tables=False, books=False)
    stopped = engine.solve(
        start, tables=False, progress=lambda state: state.nodes > whole.nodes / 2 and engine.stop()
    )
    resumed = plywise.solve(start, threads=1, tables=False)
    assert (stopped.status, resumed.margin) == ("stopped", whole.margin)
    assert resumed.nodes < whole.nodes - stopped.nodes / 2


@pytest.mark.thorough
@pytest.mark.parametrize("workers", [0, 3])
@pytest.mark.parametrize("name", GAMES)
def test_a_built_book_gives_every_moves_value(name, workers):
    assert build(name, 2, workers=workers).turns == 2
    assert_true(name)
    for position in within_turns(plywise.game(name).start(), 2):
        analysis = plywise.analyse(position, depth=1, lines=9, books=True)
        values = {move: perfect_move_value(position, move) for move in position.moves()}
        found = {line.move: on_the_oracles_scale(line.score.value) for line in analysis.lines}
        assert found == values
        for line in analysis.lines:
            assert line.score.proven
            assert line.score.from_book or position.play(line.move).outcome()
            after = position.play(line.turn)
            if position.game.rules.by_margin:
                sign = 1 if after.turn == position.turn else -1
                assert sign * perfect_value(after) == line.score.value


def test_a_strategy_has_a_best_move_for_every_reply_and_no_more():
    build(SMALL, 5, side=1)
    strategy = len(list(entries(SMALL)))

    def follow(position, turns):
        if turns and not position.outcome():
            moves = position.moves()
            if position.turn == 1:
                [line] = plywise.analyse(position, depth=1, books=True).lines
                assert line.score.from_book or position.play(line.move).outcome()
                assert perfect_move_value(position, line.move) == perfect_value(position)
                moves = [line.move]
            for child in map(position.play, moves):
                follow(child, turns - (child.turn != position.turn))

    follow(plywise.game(SMALL).start(), 5)
    build(SMALL, 5)
    assert strategy < len(list(entries(SMALL))) / 2


def test_a_stopped_build_goes_on_where_it_was(tmp_path, monkeypatch):
    name = "kalah:pits=4,stones=3"
    whole = build(name, 3)
    expected = {(position, entry[:2]) for position, entry in entries(name)}
    monkeypatch.setenv("PLYWISE_DATA", str(tmp_path / "other"))
    assert build(name, 3, budget=Budget(nodes=whole.nodes // 2)).turns < 3
    assert build(name, 3).nodes < whole.nodes
    assert build(name, 3).nodes == 0
    values = {key_of(position)[0] for position, _ in entries(name)}
    shallow = set(within_turns(plywise.game(name).start(), 3))
    assert {key_of(position)[0] for position, _ in expected if position in shallow} <= values


def test_who_uses_books():
    build(SMALL, 3)
    start = plywise.game(SMALL).start()

    def is_from_book(**arguments):
        return plywise.analyse(start, **arguments).lines[0].score.from_book

    assert is_from_book() and is_from_book(time=5) and is_from_book(nodes=50, books=True)
    unasked = [{"depth": 2}, {"nodes": 50}, {"books": False}, {"selective": False, "books": True}]
    assert not any(is_from_book(**arguments) for arguments in unasked)
    replies = [Opponent(start.game, Strength(level)).reply(start) for level in (9, 10)]
    assert [reply.score.from_book for reply in replies] == [False, True]
    assert Opponent(start.game, Strength(1)).advise(start, None, None).score.from_book
    review = review_game(plywise.Engine(), plywise.Record.of(start, "2 1"), {})
    assert all(each.score.from_book and each.proven for each in review.moves)


@pytest.mark.thorough
def test_commands_say_what_comes_from_a_book():
    assert "Built 2 turns." in run("books", "build", SMALL, "--turns", 2).stdout
    for command in ("analyse", "solve"):
        assert "from a book" in run(command, SMALL).stdout
        assert "from a book" not in run(command, SMALL, "--no-books").stdout
    assert json.loads(run("solve", SMALL, "--json").stdout)["from_book"] is True
    [listed] = json.loads(run("books", "list", SMALL, "--json").stdout)["books"]
    assert listed["entries"] == len(list(entries(SMALL)))
    [audit] = json.loads(run("books", "verify", SMALL, "--sample", 7, "--json").stdout)["books"]
    assert audit["proven_again"] == 7 and audit["compared"] > 3
    assert "Removed" in run("books", "remove", SMALL).stdout
    assert "you have no book" in run("books", "remove", SMALL).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--turns", "0"], "turns cannot be 0"),
        (["--strategy", "west"], "strategy cannot be 'west'; use first, second, south or north"),
        (["--position", "0,0,0/9/0,0,0/9 s"], "that game is over"),
    ],
)
def test_a_build_refuses_bad_input(arguments, cause):
    result = run("books", "build", SMALL, *arguments)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1) and cause in result.stderr


def resealed(content):
    return content[:-8] + xxh3_64_digest(content[:-8])


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: content[:-20], "is damaged or cut short"),
        (lambda content: content[:150] + b"?" + content[151:], "is damaged or cut short"),
        (lambda content: b"", "is no book"),
        (lambda content: resealed(content.replace(b"book 1", b"book 2")), "has a later format"),
        (lambda content: resealed(content.replace(b"facing", b"always")), "is for other rules"),
        (lambda content: resealed(content.replace(b'ies": ', b'ies": 99')), "is damaged"),
    ],
)
def test_a_faulty_book_is_neither_trusted_nor_replaced(all_is_costly, caplog, spoil, cause):
    build(SMALL, 1)
    start = plywise.game(SMALL).start()
    path = own_book_path(start.game)
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    solution = plywise.solve(start)
    assert (solution.margin, solution.from_book) == (perfect_value(start), False)
    assert f"{path} {cause}" in caplog.text
    for command in ("verify", "build"):
        result = run("books", command, SMALL)
        assert result.returncode == 2 and cause in result.stderr
    assert path.read_bytes() == spoilt


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("moves", "change", "witness"),
    [
        ("", 2, "its moves"),
        ("", -2, "its moves"),
        ("", 900, "the rules"),
        ("2 1 1 2", 2, "a new proof"),
    ],
)
def test_verify_finds_a_wrong_value(moves, change, witness):
    build(SMALL, 1)
    position = plywise.game(SMALL).start().play(moves)
    value = perfect_value(position) + change
    rewrite(SMALL, position, Entry(value, value))
    result = run("books", "verify", SMALL, "--sample", 1000)
    assert result.returncode == 2 and f"disagrees with {witness}" in result.stderr


@pytest.mark.parametrize("entry", [Entry(2, 2, 700), Entry(900, 900)])
def test_a_search_refuses_an_impossible_entry(entry):
    build(SMALL, 1)
    rewrite(SMALL, start := plywise.game(SMALL).start(), entry)
    for search in (plywise.analyse, plywise.solve):
        with pytest.raises(plywise.BookError, match="books verify"):
            search(start)


def test_writers_at_once_lose_nothing():
    game = plywise.game(SMALL)
    positions = list({key_of(each): each for each in within_turns(game.start(), 3)}.values())

    def write(position):
        shelf = Shelf.open(game)
        shelf.note(position, (str(position),), Entry(-18, 18))
        shelf.save()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write, positions))
    assert all(map(Shelf.open(game).find, positions))


@pytest.mark.thorough
def test_a_book_follows_the_text_of_the_rules_and_of_what_they_import(tmp_path):
    source = "import helper\n" + (EXAMPLES / "tic_tac_toe.py").read_text()
    for name in ("here", "there"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "game.py").write_text(source)
    (tmp_path / "helper.py").write_text("SIZE = 3\n")

    def says_book(folder):
        arguments = "solve", tmp_path / folder / "game.py", "--json"
        return json.loads(run(*arguments, PYTHONPATH=str(tmp_path)).stdout)["from_book"]

    run("books", "build", tmp_path / "here" / "game.py", PYTHONPATH=str(tmp_path))
    assert says_book("here") and says_book("there")
    assert "name its game" in run("books", "verify", "--sample", 0, "--own").stdout
    (tmp_path / "here" / "game.py").write_text(f"{source}\n# edited\n")
    assert not says_book("here")
    (tmp_path / "helper.py").write_text("SIZE = 4\n")
    assert not says_book("there")


@pytest.mark.parametrize(("name", "file"), [(SMALL, "kalah"), ("pawns", "pawns")])
def test_a_book_of_format_1_opens(name, file):
    start = plywise.game(name).start()
    own_book_path(start.game).parent.mkdir(parents=True)
    shutil.copy(DATA / f"book_format_1_{file}.book", own_book_path(start.game))
    assert plywise.solve(start).from_book
    assert_true(name)


@pytest.mark.parametrize(
    ("name", "margin"),
    [
        ("mancala", 8),
        ("kalah:stones=5", 10),
        ("kalah:stones=6", 4),
        ("kalah:stones=6,capture=always", 2),
        ("avalanche", 42),
    ],
)
def test_shipped_books_have_the_start_and_a_line_that_ends_with_its_margin(name, margin):
    start = plywise.game(name).start()
    solution = plywise.solve(start, tables=False, time=60)
    south, north = start.play(solution.pv).outcome().score
    assert (solution.from_book, solution.margin, south - north) == (True, margin, margin)


@pytest.mark.parametrize(("moves", "margins"), [("", [4, 2, 0, 0, 0, -2]), ("1", [2, 4, 0, 0, -2])])
def test_shipped_books_have_every_first_turn_of_six_stones(moves, margins):
    position = plywise.game("kalah").start().play(moves)
    values = plywise.solve(position, every_move=True, tables=False, time=60).moves
    assert [values[move].margin for move in position.moves()] == margins


def test_shipped_books_are_whole_and_small():
    books = json.loads(run("books", "--json").stdout)["books"]
    assert all(book["shipped"] and book["entries"] and not book["fault"] for book in books)
    assert 0 < sum(book["bytes"] for book in books) < 15_000_000


def test_the_shipped_strategy_keeps_its_lead_against_any_replies():
    chooser, start = random.Random(1), plywise.game("mancala").start()
    for _ in range(20):
        position, least, turn = start, 8, 1
        while turn <= 11 and not position.outcome():
            if position.turn == 0:
                [line] = plywise.analyse(position, nodes=100, books=True).lines
                assert line.score.proven and line.score.value >= least
                moves, least = line.turn, line.score.value
            else:
                moves = [chooser.choice(position.moves())]
            position, side = position.play(moves), position.turn
            turn += position.turn != side
