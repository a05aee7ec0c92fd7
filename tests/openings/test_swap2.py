"""The Swap2 opening, in a session, on the command line and in matches."""

import copy
import io
import json
import random

import pytest
from support import PBRAIN, ROOT, run

import plywise
from plywise.arena.referee import Fixture, play_game
from plywise.openings.catalogue import RULES
from plywise.openings.rule import Opening, Option, Task
from plywise.openings.swap2 import SWAP2, Swap2
from plywise.playing.caution import Caution
from plywise.playing.opponent import Reply, Strength
from plywise.playing.session import GameSession, Setup
from plywise.records.files import describe_loss
from plywise.records.library import Library
from plywise.search.balance import legal_line
from plywise.terminal.line_play import Commentary, LinePlay

GOMOKU = plywise.game("gomoku")


def session_for(person, moves="", library=None):
    setup = Setup(frozenset([person]), Strength(7), swap2="opening")
    return GameSession(plywise.Record.of(GOMOKU.start(), moves), setup, library, seed=1)


@pytest.mark.parametrize(
    ("picks", "openers_colour"),
    [(["black"], 1), (["white"], 0), (["two", "black"], 0), (["two", "white"], 1)],
)
def test_each_way_through(picks, openers_colour, tmp_path):
    library = Library(tmp_path / "games")
    session = session_for(0, library=library)
    session.play_typed("h8 h9 j10")
    assert session.is_engines_turn
    for pick in picks:
        with pytest.raises(plywise.IllegalMoveError, match="Swap2 comes first"):
            session.play(["a1"])
        session.pick(pick)
        session = GameSession.resume(library, "last")
        if pick == "two":
            assert session.is_engines_turn
            session.play(["c3", "d4"])
            assert not session.is_engines_turn and "two" not in session.task.picks
    assert (session.task, session.people, session.position.turn) == (None, {openers_colour}, 1)
    assert session.record.players[openers_colour] == "Human"
    with pytest.raises(plywise.IllegalMoveError, match="no Swap2"):
        session.pick("black")


@pytest.mark.parametrize(("moves", "colour"), [("h8 a1 i9", "black"), ("a1 h8 o15", "white")])
def test_the_engine_takes_the_better_colour(moves, colour):
    assert session_for(0, moves).think().pick == colour


@pytest.mark.parametrize("placed", ["", "h8"])
def test_the_engine_opens_more_evenly_than_in_the_centre(placed):
    def lead(moves):
        return abs(
            plywise.analyse(GOMOKU.start().play(moves), nodes=20_000, threads=1)
            .lines[0]
            .score.value
        )

    moves = [*placed.split(), *session_for(1, placed).think().moves]
    assert len(moves) == 3 and lead(moves) < lead("h8 h9 i9")


@pytest.mark.parametrize("person", [0, 1])
@pytest.mark.parametrize(
    "picks", [["black"], ["white"], ["two"], ["two", "black"], ["two", "white"]]
)
def test_taking_back_stops_at_the_last_pick(person, picks):
    session = session_for(person, "h8 h9 j10")
    for pick in picks:
        picked_at = session.node
        session.pick(pick)
        session.play(["c3", "d4"] if pick == "two" else ["a1", "a2", "a3"])
    while session.take_back():
        assert picked_at in session.node.line()


@pytest.mark.thorough
def test_a_hint_does_what_swap2_asks():
    assert session_for(1, "h8 a1 i9").advise() == Reply([], pick="black")
    hint = session_for(0, "h8").advise()
    assert len(hint.moves) == 2 and hint.score is None


@pytest.mark.thorough
def test_its_stones_are_recorded_and_not_graded(tmp_path):
    session = session_for(0, "h8 h9 j10")
    session.pick("two")
    session.play(["i8", "j8"])
    session.pick("black")
    session.play(["a1", "k8"])
    plywise.write_games(file := tmp_path / "game.ply", [session.record])
    [review] = json.loads(run("review", file, "--nodes", 2000, "--json").stdout)["games"]
    assert ([move["ply"] for move in review["moves"]], review["turning_point"]) == ([6, 7], 6)
    assert (
        "The game turned at ply 6: white played a1" in run("review", file, "--nodes", 2000).stdout
    )
    assert "Swap2" in describe_loss([session.record], "game.sgf")
    assert copy.deepcopy(session.record).swap2_stones == 5
    file.write_text(file.read_text().replace("Swap2: 5", "swap2 = 4"))
    with pytest.raises(plywise.RecordError, match=r"line 5: Swap2 .* 3 or 5"):
        plywise.read_games(file)


@pytest.mark.thorough
def test_line_by_line():
    arguments = ["play", "gomoku", "--swap2", "--side", "second", "--level", 6, "--seed", 1]
    printed = run(*arguments, stdin="a1\ntwo\na1 o15\nq\n").stdout
    assert "Nothing played: Swap2 comes first" in printed
    assert "The second player places two more stones." in printed
    assert "The opener takes" in printed and "You play" in printed
    for refused in (["kalah"], ["gomoku", "--moves", "a1 b1 c1 d1"]):
        assert "Swap2" in run("play", *refused, "--swap2").stderr


class Scripted:
    """Black makes five in the first column, whoever it is."""

    def __init__(self, *replies):
        self.replies, self.sides = list(replies), set()

    def new_game(self, game, seed):
        pass

    def negotiate(self, position, moves, task):
        return self.replies.pop(0)

    def move(self, position, moves):
        self.sides.add(position.turn)
        wanted = (
            ["k1", "k3", "k5", "k7", "k9"] if position.turn else [f"a{row}" for row in range(1, 6)]
        )
        return next(move for move in wanted if move not in moves)


@pytest.mark.parametrize("number", [0, 1])
@pytest.mark.parametrize("last_pick", ["black", "white"])
def test_a_match_credits_whoever_ended_up_with_black(number, last_pick):
    opener = Scripted(Reply(["a1", "h8", "a2"]), Reply([], pick=last_pick))
    second = Scripted(Reply(["h10", "a3"], pick="two"))
    players = [second, opener] if number else [opener, second]
    record = play_game(GOMOKU, players, Fixture(number, None, 0))
    assert (record.winner, len(record.opening), record.swapped) == (0, 5, last_pick == "white")
    assert [{record.side_of(player)} for player in range(2)] == [each.sides for each in players]


@pytest.mark.thorough
def test_a_match_against_a_gomocup_program(tmp_path):
    players = ["nodes=300", f"gomocup:nodes=300,{PBRAIN}"]
    arguments = ["--games", 4, "--jobs", 1, "--swap2", "--export", tmp_path / "games", "--json"]
    summary = json.loads(run("match", "gomoku:size=9", *players, *arguments).stdout)
    assert (summary["games"], summary["forfeits"]) == (4, [])
    for game in map(json.loads, (tmp_path / "games").read_text().splitlines()):
        assert len(game["opening"]) in (3, 5)
        assert game["players"][game["number"] % 2 ^ game["swapped"]] == players[0]


@pytest.mark.parametrize(("value", "pick"), [(-200, "black"), (200, "white"), (10, "two")])
def test_the_engine_places_two_more_unless_a_colour_is_clearly_better(value, pick):
    def search(position, **limits):
        line = plywise.Line("a1", plywise.Score(value, None, None, False), ["a1"], ["a1"])
        return plywise.Analysis("a1", 1, 1, 0.0, [line], None)

    three, five = GOMOKU.start().play("h8 i9 c3"), GOMOKU.start().play("h8 i9 c3 d4 e5")
    first, second = SWAP2.task_at("opening", three, 3), SWAP2.task_at("adding", five, 5)
    assert SWAP2.negotiate(search, three, first, None, {}) == ([], pick)
    assert SWAP2.negotiate(search, five, second, None, {}) == ([], pick.replace("two", "white"))


EXAMPLES = ROOT / "examples"


def own_game(name, monkeypatch):
    game = plywise.game(str(EXAMPLES / f"{name}.py"))
    monkeypatch.setitem(vars(game), "openings", ("swap2",))
    return game


def test_a_users_game_is_opened_in_its_own_words(monkeypatch, capsys, tmp_path):
    game = own_game("connect_four", monkeypatch)
    first, second = game.players
    session = GameSession(plywise.Record(game.start()), Setup(swap2="opening"), None)
    # 2 is a column while moves are placed, and a pick while one is asked for.
    monkeypatch.setattr("sys.stdin", io.StringIO(f"2\n2 3\n2\n2\n4\n{second}\nq\n"))
    LinePlay(session, Commentary(), Caution()).run()
    printed = capsys.readouterr().out
    assert f"{first}, {second} or two> " in printed and f"The opener takes {second}." in printed
    plywise.write_games(file := tmp_path / "game.ply", [session.record])
    [record] = plywise.read_games(file, game)
    assert (record.moves, record.swap2_stones) == (["2", "2", "3", "2", "4"], 5)
    monkeypatch.undo()
    with pytest.raises(plywise.RecordError, match="Swap2 counts"):
        plywise.read_games(file, game)


@pytest.mark.thorough
def test_the_engine_opens_a_game_that_can_end_in_the_opening(monkeypatch):
    game = own_game("tic_tac_toe", monkeypatch)
    moves = game.start().moves()
    session = GameSession(
        plywise.Record(game.start()), Setup(frozenset(), Strength(3), swap2="opening"), None, seed=1
    )
    session.play([moves[0], moves[4], moves[1]])
    session.pick("two")
    for _ in range(5):
        placed = session.think().moves
        assert len(placed) == 2 and not session.position.play(placed).outcome()
    session.play([moves[8], moves[2]])
    assert (session.task, session.outcome.winner) == (None, 0)
    placed = session.record.moves
    players = [Scripted(Reply(placed[:3])), Scripted(Reply(placed[3:], pick="two"))]
    record = play_game(game, players, Fixture(0, None, 0))
    assert (record.opening, record.moves, record.winner, record.swapped) == (placed, [], 0, False)


def test_placed_moves_are_legal_where_each_side_has_its_own():
    start = plywise.game("pawns").start()
    for seed in range(10):
        line = legal_line(start, start.moves()[:2], 3, random.Random(seed))
        assert (len(line), line[0], start.play(line).turn) == (3, start.moves()[0], 1)


class Probe(Swap2):
    """Unlike Swap2, it confines a move, may swap twice, and ends without a pick."""

    name, title, first_stage = "probe", "Probe", "0"

    def task_at(self, stage, position, ply):
        if not ply:
            return Task(self, 0, "One", "places a1", 1, allowed=("a1",))
        swap = Option("swap", "swaps", "x", "swaps", True, str(int(stage) + 1))
        return None if stage == "2" else Task(self, 1, "Two", "swaps", options=(swap,))

    def check_start(self, stage, start, plies):
        assert stage == self.first_stage

    def length(self, placed):
        return placed


def test_another_rule_needs_only_its_class(monkeypatch):
    monkeypatch.setitem(RULES, "probe", rule := Probe())
    monkeypatch.setattr(type(GOMOKU), "openings", ("swap2", "probe"))
    setup = Setup(frozenset([0]), opening=Opening.by(rule))
    session = GameSession(plywise.Record(GOMOKU.start()), setup, None)
    with pytest.raises(plywise.IllegalMoveError, match="Probe allows a1"):
        session.play_typed("h8")
    session.play_typed("a1")
    assert (session.pick("swap"), session.people, session.swap2) == ("Two swaps", {1}, None)
    assert Setup.from_json(json.loads(json.dumps(session.setup.to_json()))) == session.setup
    session.pick("swap")
    assert (session.task, session.people, session.record.opening_plies) == (None, {0}, 1)

    swap, fixture = Reply([], pick="swap"), Fixture(0, None, 0, "probe")
    record = play_game(GOMOKU, [Scripted(Reply(["a1"]), swap), Scripted(swap)], fixture)
    assert (record.opening, record.swapped, record.winner) == (["a1"], False, 0)
    cheat = Scripted(Reply(["h8"]))
    cheat.close = lambda politely: None
    assert play_game(GOMOKU, [cheat, Scripted()], fixture).reason == "illegal move"
