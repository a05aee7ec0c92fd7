"""What the page tells a player, and offers: refusals, lines, pauses, colours and rematches."""

import re

import pytest
from browsing import (
    answer_analysis,
    button,
    cell,
    expect_moves,
    expect_position,
    needs_chromium,
    open_saved,
)
from playwright.sync_api import expect
from support import TIC_TAC_TOE, random_game

import plywise

pytestmark = [pytest.mark.thorough, needs_chromium]


def withhold_replies(page):
    """The engine then seems to think for ever."""
    page.context.route("**/api/reply", lambda asked: None)


@pytest.mark.requests_fail
@pytest.mark.parametrize(
    ("moves", "point", "foul"),
    [
        ("h8 a1 i8 a3 g7 a5 g6 a7", "g8", "two open threes"),
        ("h8 a1 i8 a3 j8 a5 g7 a7 g6 a9 g5 a11", "g8", "two fours"),
        ("d8 a1 e8 a3 f8 a5 h8 a7 i8 a9", "g8", "six|overline"),
    ],
)
def test_a_forbidden_point_says_why(page, server, moves, point, foul):
    open_saved(page, server, "gomoku:rule=renju", moves)
    cell(page, point).click()
    expect(page.locator("#notice")).to_contain_text(re.compile(f"{point}.*({foul})"))


@pytest.mark.parametrize(
    ("name", "move", "label"),
    [("gomoku", "h8", "a1,"), ("kalah", "2", "South pit 3,"), (TIC_TAC_TOE, "1", "2")],
    ids=["points", "pits", "text"],
)
def test_a_move_while_the_engine_thinks_says_so(page, server, name, move, label):
    withhold_replies(page)
    open_saved(page, server, str(plywise.game(name)), move, people=[0])
    page.locator(f"#board [aria-label^='{label}']").click(force=True)
    expect(page.locator("#notice")).to_have_text("Nothing was played: the engine is thinking.")
    expect_moves(page, 1)


def test_a_point_that_an_opening_rule_refuses_says_why(page, server):
    opening = {"rule": "taraguchi", "stage": "1"}
    open_saved(page, server, "gomoku:rule=renju", "h8", opening=opening)
    cell(page, "a1").click()
    expect(page.locator("#notice")).to_contain_text("white plays within the central 3x3")


def test_a_long_line_unfolds_to_its_last_move(page):
    positions, moves = random_game("gomoku", 1)
    answer_analysis(page, moves[:41], plies=41)
    page.goto("/?game=gomoku")
    page.get_by_role("switch").check()
    last = page.locator("#lines button[value]").nth(40)
    expect(last).to_have_text(moves[40])
    expect(last).not_to_be_in_viewport()
    button(page, f"Whole line of {moves[0]}").click()
    expect(last).to_be_in_viewport(ratio=0.99)
    last.click()
    expect_position(page, positions[41])


@pytest.mark.parametrize("plies", [15, 115])
def test_a_proven_value_fits_its_disc(page, plies):
    answer_analysis(page, ["h8"], plies=plies)
    page.goto("/?game=gomoku")
    page.get_by_role("switch").check()
    expect(page.locator(".spot")).to_have_text(f"W{plies}✓")
    expect(page.locator("#lines .unfold")).to_be_hidden()
    disc = page.locator(".spot circle").bounding_box()
    for text in page.locator(".spot text").all():
        assert text.bounding_box()["width"] < 0.85 * disc["width"]


def test_arrows_walk_over_the_pits_and_leave_the_game_alone(page, server):
    open_saved(page, server, "kalah", "2 2")
    cell(page, "South pit 2").focus()
    for key, pit in [
        ("Left", "South pit 1"),
        ("Left", "South pit 1"),
        ("Up", "North pit 6"),
        ("Right", "North pit 5"),
        ("Down", "South pit 2"),
        ("Right", "South pit 3"),
    ]:
        page.keyboard.press(f"Arrow{key}")
        expect(cell(page, pit)).to_be_focused()
    page.keyboard.press("Enter")
    expect_position(page, plywise.game("kalah").start().play("2 2 3"))


def test_engine_against_engine_pauses_steps_and_resumes(page, server):
    withhold_replies(page)
    open_saved(page, server, "gomoku", "h8", people=[], engine={"level": 1}, clock="3600")
    button(page, "Pause").click()
    expect(page.locator("#status")).to_contain_text("Paused.")
    page.context.unroute("**/api/reply")
    page.reload()
    expect(page.locator("#status")).to_contain_text("Paused. White to move.")
    expect(page.get_by_role("timer", name="White's clock")).to_have_text("60:00")
    button(page, "Let the engine move").click()
    expect(page.locator("#status")).to_contain_text("Paused. Black to move.")
    expect_moves(page, 2)
    button(page, "Start").click()
    expect(button(page, "Back")).to_be_disabled()
    button(page, "Resume").click()
    expect(page.locator("#moves .move").nth(3)).to_be_attached()


def test_swap2_names_the_colours_and_the_board_never_turns(page, server):
    withhold_replies(page)
    number = open_saved(page, server, "gomoku", "h8 h9 j10", swap2="opening", people=[1])
    button(page, "Take white").click()
    expect(page.locator("#status")).to_contain_text("You took white. Your move.")
    other = page.context.new_page()
    other.goto("/?game=kalah")
    button(other, "Games").click()
    other.get_by_role("button", name=re.compile(rf"^{number}\. Gomoku")).click()
    for reopened in (page, other):
        expect(reopened.locator("#occasion")).to_have_text("You took white.")
        expect(reopened.locator("#near-player")).to_contain_text("Black")

    number = open_saved(page, server, "gomoku", "h8 h9 j10", swap2="opening", people=[0])
    server.ask("PATCH", f"games/{number}", {"pick": "black"})
    other.goto(page.url)
    expect(other.locator("#status")).to_contain_text("The engine took black. You play white.")
    expect(other.locator("#near-player")).to_contain_text("Black")


def test_a_rematch_keeps_all_but_the_sides(page, server):
    setup = {"position": "1,2,3/0/1,1,2/0 s", "people": [0], "engine": {"level": 2}}
    number = open_saved(page, server, "kalah:pits=3", "1 1", clock="3600+2", **setup)
    expect(button(page, "Rematch")).to_be_hidden()
    old = server.ask("PATCH", f"games/{number}", {"spent": 4000})
    page.reload()
    button(page, "Rematch").click()
    expect(page).to_have_url(re.compile(rf"saved=(?!{number}$)"))
    new = server.ask("GET", f"games/{page.url.partition('=')[2]}")
    assert (new["people"], new["clocks"][1]) == ([1], {"left": 3600, "increment": 2})
    assert (new["start"], new["engine"]) == (old["start"], old["engine"])
    expect(page.locator("#near-player")).to_contain_text("North")


@pytest.mark.parametrize("pick", ["black", "white"])
def test_the_other_player_opens_a_rematch_whoever_took_black(server, pick):
    setup = {"moves": "h8 h9 j10", "swap2": "opening", "people": [0], "change": {"pick": pick}}
    number = server.ask("POST", "games", {"game": "gomoku"} | setup)["id"]
    new = server.ask("POST", f"games/{number}/rematch")
    assert (new["people"], new["swap2"], new["plies"]) == ([1], "opening", 0)
