"""The pie rule and Taraguchi-10."""

import json

import pytest
from in_process import Api
from support import run

import plywise
from plywise.openings.catalogue import RULES
from plywise.openings.rule import Opening
from plywise.playing.opponent import Strength
from plywise.playing.session import GameSession, Setup
from plywise.records.library import Library

RENJU = "gomoku:rule=renju"
OFFERS = ["g7", "g8", "g9", "i7", "i8", "i9", "j8", "f8", "a1", "h5"]
pytestmark = pytest.mark.usefixtures("own_data")


def sit(name, rule, people=(0, 1), level=6):
    setup = Setup(frozenset(people), Strength(level), opening=Opening.by(RULES[rule]))
    return GameSession(plywise.Record(plywise.game(name).start()), setup, Library(), seed=1)


def after_four_moves(moves="h8 h9 h10 j11"):
    session = sit(RENJU, "taraguchi")
    for move in moves.split():
        if session.task.picks:
            session.pick("stay")
        session.play_typed(move)
    return session


@pytest.mark.parametrize(("pick", "side"), [("swap", 1), ("stay", 0)])
def test_the_pie_rule_waits_for_the_whole_first_turn(tmp_path, pick, side):
    session = sit("mancala", "pie", [0])
    session.play_typed("3")
    assert session.task.stones
    session.play_typed("6")
    with pytest.raises(plywise.IllegalMoveError, match="swaps or stays"):
        session.play(["1"])
    session = GameSession.resume(Library(), "last")
    session.pick(pick)
    assert (session.task, session.people, session.position.turn) == (None, {side}, 1)
    plywise.write_games(file := tmp_path / "a.ply", [session.record])
    assert "record 2" in file.read_text() and "Pie rule: 2" in file.read_text()
    assert plywise.read_games(file)[0].opening_plies == 2


def test_under_the_pie_rule_the_engine_opens_evenly_and_takes_the_better_side():
    def value(moves):
        return plywise.solve(plywise.game(name).start().play(moves)).margin

    name = "kalah:pits=4,stones=3"
    assert abs(value(sit(name, "pie", (), 9).think().moves)) <= 2 < value("")
    for turn in ("2 4", "1", "4", "2 1"):
        session = sit(name, "pie", [0], 9)
        session.play_typed(turn)
        assert not value(turn) or session.think().pick == ("stay" if value(turn) > 0 else "swap")


def test_taraguchis_squares_and_swaps():
    session = sit(RENJU, "taraguchi", [0])
    for move, outside in [("h8", "h9"), ("i9", "j8"), ("j10", "k8"), ("k11", "l8"), ("l4", "m8")]:
        with pytest.raises(plywise.IllegalMoveError, match="Taraguchi-10"):
            session.play([outside])
        session.play([move])
        assert session.task.side == session.position.turn
        session.pick("swap")
    assert (session.task, session.people, session.record.opening_plies) == (None, {1}, 5)
    session.play_typed("a1")


def test_ten_offers():
    session = after_four_moves()
    session.pick("ten")
    for move in OFFERS:
        assert session.task.side == 0
        session.pick(move)
        assert move not in session.task.picks
    session = GameSession.resume(Library(), "last")
    assert (session.task.side, list(session.task.allowed)) == (1, OFFERS)
    with pytest.raises(plywise.IllegalMoveError, match="allows g7"):
        session.play_typed("k8")
    session.play_typed("a1 b2")
    headers = {"5A": " ".join(OFFERS), "Opener": "black"}
    assert (session.task, session.record.headers) == (None, headers)
    assert GameSession.resume(Library(), "last").record.moves[4:] == ["a1", "b2"]


@pytest.mark.parametrize(
    ("moves", "offer", "twins"),
    [
        ("h8 h9 h10 h11", "g8", {"i8"}),
        ("h8 i9 i8 h9", "g7", {"j7"}),
        ("h8 h9 h10 j11", "g8", set()),
    ],
)
def test_no_offer_mirrors_another(moves, offer, twins):
    session = after_four_moves(moves)
    session.pick("ten")
    before = set(session.task.picks)
    session.pick(offer)
    assert before - set(session.task.picks) == {offer} | twins


def test_the_engine_offers_ten_where_black_is_far_ahead_and_chooses_the_worst_offer():
    session = after_four_moves("h8 g7 i8 e5")
    assert session.think().pick == "ten"
    session.pick("ten")
    for move in [*OFFERS[1:3], "h7", "h9", "i7", "i9", "j8", "j9", "g10", "o15"]:
        session.pick(move)
    assert session.think().moves == ["o15"]


@pytest.mark.thorough
@pytest.mark.parametrize(("name", "rule"), [("mancala", "pie"), (RENJU, "taraguchi")])
def test_matches(tmp_path, name, rule):
    flags = f"--{rule}", "--games", 6, "--export", tmp_path / "games.ply", "--json"
    summary = json.loads(run("match", name, "nodes=600", "random", *flags).stdout)
    assert (summary["wins"], summary["forfeits"]) == (6, [])
    for record in plywise.read_games(tmp_path / "games.ply"):
        assert record.opening_rule == RULES[rule]
        assert record.players[record.outcome.winner] == "nodes=600"


@pytest.mark.thorough
def test_line_by_line_and_refusals():
    typed = "h8\nstay\nh9\nstay\nh10\nswap\nj11\nten\ng7\ng7\nq\n"
    printed = run("play", RENJU, "--taraguchi", "--side", "both", stdin=typed).stdout
    assert "swap, stay or ten>" in printed and printed.count("Black offers g7.") == 1
    assert "renju on an odd size" in run("play", "gomoku", "--taraguchi").stderr
    assert "both opening rules" in run("play", "gomoku", "--pie", "--swap2").stderr
    assert "no protocol" in run("match", "gomoku", "random", "gomocup:true", "--pie").stderr


@pytest.mark.parametrize("stage", ["7", "offer zz9", "offer" + " a1" * 11, ""])
def test_the_server_refuses_a_stage_that_there_is_not(stage):
    for rule in RULES:
        game = {"game": RENJU, "opening": {"rule": rule, "stage": stage}}
        response = Api().client.post("/api/games", json=game)
        assert response.is_client_error and "no stage" in response.text
