"""The full-screen game at 80x24, driven by keys and the mouse."""

import sys

import pytest
from screens import click_on, driven, lines, press, shows, sit
from support import TIC_TAC_TOE, scene_game

import plywise
from plywise.cli.play import play
from plywise.playing.clocks import new_clocks
from plywise.playing.opponent import Strength
from plywise.playing.session import GameSession, Setup
from plywise.records.library import Library
from plywise.terminal import screens
from plywise.terminal.menu import Choice
from plywise.terminal.screens import game_app
from plywise.terminal.screens.game_app import GameApp
from plywise.terminal.screens.menu_app import MenuApp

pytestmark = pytest.mark.thorough


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(game_app, "_PAUSE_SECONDS", 0)


@driven
async def test_kalah_by_keys():
    session = sit("kalah", [0], level=3)
    async with GameApp(session).run_test() as pilot:
        await press(pilot, "space")
        assert shows(pilot.app, "South plays 1: sows 6, moves again")
        await press(pilot, "1")
        assert shows(pilot.app, "south's pit 1 is empty")
        await press(pilot, "right", "space")
        played = session.node.path()
        assert played[:2] == ["1", "3"] and len(played) > 2
        await press(pilot, "t")
        assert session.node.path() == []
        await press(pilot, "r", "plus", "i")
        assert session.node.path() == played
        assert shows(pilot.app, "Hint: ") and shows(pilot.app, "Plywise level 4")
        await press(pilot, "s")
        assert session.position.turn == 1 and shows(pilot.app, "North: you")
        await press(pilot, "a")
        assert shows(pilot.app, "The game is over")
        await pilot.press("question_mark")
        assert shows(pilot.app, "change sides")
        await pilot.press("escape", "escape")
    assert pilot.app.return_value is None


@driven
async def test_pawns_by_mouse_and_keys():
    session = sit("pawns:files=3,ranks=3")
    async with GameApp(session).run_test() as pilot:
        await click_on(pilot, "♙")
        await click_on(pilot, "[·]")
        assert session.node.path() == ["a1a2"]
        await press(pilot, "space")
        assert shows(pilot.app, "<♟>") and shows(pilot.app, "[♙]")
        await press(pilot, "left", "space")
        assert shows(pilot.app, "nothing to capture")
        await press(pilot, "left", "space", "space")
        assert session.node.path() == ["a1a2", "b3a2"]


@driven
async def test_the_largest_boards_fit_and_renju_says_why():
    session = sit("gomoku:size=22,rule=renju", moves="k12 a1 m12 a3 l11 a5 l13 v22")
    async with GameApp(session).run_test() as pilot:
        assert lines(pilot.app)[0].startswith("22") and "u v" in lines(pilot.app)[22]
        assert "[x]" in lines(pilot.app)[10]
        await press(pilot, "space")
        assert shows(pilot.app, "forbidden")
        await click_on(pilot, "·")
        assert session.node.move == "a22"
    async with GameApp(sit("kalah:pits=12,stones=20")).run_test() as pilot:
        assert shows(pilot.app, "11 12 south")


@driven
async def test_the_winning_line_is_marked():
    async with GameApp(sit("gomoku", moves="d8 a1 e8 a3 f8 a5 g8 a7")).run_test() as pilot:
        await press(pilot, "space")
        assert lines(pilot.app)[7].count("★") == 5


@driven
async def test_an_endless_search_can_be_hurried_taken_back_and_left():
    session = sit("gomoku", [0], limits={"time": 10**6})
    async with GameApp(session).run_test() as pilot:
        await pilot.press("space", "up", "space")
        assert shows(pilot.app, "engine's turn")
        await press(pilot, "m")
        assert len(session.node.path()) == 2
        await pilot.press("down", "down", "down", "down", "space")
        await press(pilot, "t")
        assert len(session.node.path()) == 2
        await pilot.press("h", "escape")
    assert len(session.node.path()) == 2


@driven
async def test_a_resumed_game_opens_with_its_story():
    async with GameApp(sit("kalah", moves="1 2 1 1 2 3 4 5 6 6 1 2")).run_test() as pilot:
        await press(pilot)
        assert shows(pilot.app, "plays 2") and not shows(pilot.app, "captures 8")
        await press(pilot, "pageup", "pageup")
        assert shows(pilot.app, "South plays 1: sows 1, captures 8")


def test_the_flags_set_up_only_the_first_game(monkeypatch):
    opened = []

    def play_two(asked, open_game, library, caution):
        opened.extend(open_game(choice).node.path() for choice in (asked, Choice("kalah")))

    monkeypatch.setattr(screens, "play_full_screen", play_two)
    monkeypatch.setenv("TERM", "xterm")
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    play("gomoku", moves="h8")
    assert opened == [["h8"], []]


@driven
async def test_no_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with GameApp(sit("gomoku", moves="a1 b2")).run_test() as pilot:
        strips = pilot.app.screen._compositor.render_strips()
        styles = [segment.style for strip in strips for segment in strip if segment.style]
        colours = {colour for style in styles for colour in (style.color, style.bgcolor)}
        assert all(colour is None or colour.is_default for colour in colours)
        assert all(shows(pilot.app, mark) for mark in ("[·]", "(○)", "●"))


@driven
async def test_the_menu_starts_and_resumes_games(tmp_path):
    library = Library(tmp_path / "games")
    library.add([plywise.Record.of(plywise.game("relay").start(), "1", ["[bold]x", "y"])])
    async with MenuApp(Choice(), library).run_test() as pilot:
        assert shows(pilot.app, "[bold]x v y")
        await pilot.press("down", "right", "s", "space")
    assert pilot.app.return_value == Choice("mancala", "second", 6)
    async with MenuApp(Choice(), library).run_test() as pilot:
        await pilot.press("up", "enter")
    assert pilot.app.return_value == Choice(saved="1")


@driven
async def test_a_game_of_ones_own_is_played_from_its_list_of_moves():
    app = GameApp(session := sit(TIC_TAC_TOE))
    async with app.run_test() as pilot:
        await press(pilot, "5", "right", "space")
        await click_on(pilot, " 9 ", last=True)
        assert session.node.path() == ["5", "2", "9"] and shows(app, "7 8 x")


@driven
async def test_swap2_is_answered_by_keys():
    record = plywise.Record.of(plywise.game("gomoku").start(), "h8 h9 j10")
    session = GameSession(record, Setup(frozenset([1]), Strength(3), swap2="opening"), None)
    app = GameApp(session)
    async with app.run_test() as pilot:
        await press(pilot)
        assert shows(app, "b takes black")
        await press(pilot, "b")
        assert (session.people, len(session.node.path())) == ({0}, 4)


@driven
async def test_a_pawn_that_cannot_move_says_why():
    async with GameApp(sit("pawns:files=3,ranks=4", moves="a1a2 a4a3")).run_test() as pilot:
        await press(pilot, "left", "up", "space")
        assert shows(pilot.app, "a3 is taken")


@driven
async def test_a_top_down_board_has_row_one_on_top():
    app = GameApp(session := sit(scene_game("flips")))
    async with app.run_test() as pilot:
        assert lines(app)[0].split()[:4] == list("abcd") and lines(app)[2].startswith(" 1")
        await press(pilot, "left", "down", "space")
        assert session.node.path() == ["a2"]


@driven
async def test_a_jump_may_stop_or_go_on_and_a_crown_is_chosen():
    text = ".....w/....../...w../....../.w..../b..... b"
    app = GameApp(session := sit(scene_game("jumps"), position=text))
    async with app.run_test() as pilot:
        await press(pilot, "space", "up", "space")
        assert shows(app, "No move goes from a1 to c4")
        await press(pilot, "down", "space")
        await click_on(pilot, "a1-c3", last=True)
        assert session.node.path() == ["a1-c3"]
    text = "....../b....w/....../....../....../...... b"
    app = GameApp(session := sit(scene_game("jumps"), position=text))
    async with app.run_test() as pilot:
        await press(pilot, "space", "space")
        assert shows(app, "[ a5-b6 ]")
        await press(pilot, "right", "space")
        assert session.node.path()[0] == "a5-b6=k" and shows(app, "♚")


@driven
async def test_links_are_drawn_and_the_cursor_crosses_a_hole():
    app = GameApp(session := sit(scene_game("rings"), moves="a1 a3 c1"))
    async with app.run_test() as pilot:
        assert shows(app, "O ─── · ─── ·") and shows(app, "[·]")
        await press(pilot, "up", "space")
        assert session.node.move == "b3"
        await press(pilot, "space", "space")
        assert len(session.node.path()) == 5 and len(session.node.move) > 2


@driven
async def test_a_digit_plays_a_pit_of_any_name():
    app = GameApp(session := sit(scene_game("seeds")))
    async with app.run_test() as pilot:
        await press(pilot, "2", "1", "2")
        assert session.node.path() == ["b", "a"] and shows(app, "No move begins on pit 2")


@driven
async def test_clocks_are_shown_and_one_runs_out():
    session = sit("gomoku", moves="h8")
    session.clocks = new_clocks("3600")
    async with (app := GameApp(session)).run_test(size=(80, 24)):
        assert shows(app, "Black: you 60:00")
        session._ticked = -(10**9)
        await app._tick()
        assert session.outcome.winner == 0
