"""Setting up a position in the page."""

import pytest
from browsing import button, hold, needs_chromium
from playwright.sync_api import expect

pytestmark = [pytest.mark.thorough, needs_chromium]

TYPED = "1,2,3,4,0,0/7/6,5,4,3,0,0/9 n"


def set_up(page, game, text=None):
    page.goto(f"/?game={game}")
    button(page, "Set up").click()
    if text:
        page.locator("#editor-text").fill(text)
        with page.expect_response("**/api/position?*"):
            page.keyboard.press("Tab")


def choose(page, label, value):
    page.locator("#editor").get_by_role("combobox", name=label).select_option(value)


def expect_text(page, text):
    expect(page.locator("#editor-text")).to_have_value(text)


def expect_analysed(page, title, position):
    button(page, "Analyse").click()
    expect(page.locator("#position-text")).to_have_value(position)
    expect(page.locator("#title")).to_have_text(title)


def test_a_typed_board_stays_whenever_it_fits(page):
    set_up(page, "kalah", TYPED)
    choose(page, "Capture", "always")
    choose(page, "Pits", "4")
    expect_text(page, "1,2,3,4/7/6,5,4,3/9 n")
    choose(page, "Pits", "3")
    expect_text(page, "6,6,6/0/6,6,6/0 s")
    expect(page.locator("#notice")).to_contain_text("does not fit")
    choose(page, "Game", "gomoku")
    choose(page, "Game", "avalanche")
    expect_analysed(page, "Avalanche 4\N{MULTIPLICATION SIGN}4", "1,2,3,4/7/6,5,4,3/9 n")


def test_a_start_position_follows_the_game_and_stones_stay_under_another_rule(page):
    set_up(page, "kalah")
    choose(page, "Game", "mancala")
    expect_text(page, "4,4,4,4,4,4/0/4,4,4,4,4,4/0 s")
    set_up(page, "gomoku:size=5", "...../...../..x../...../..... w")
    choose(page, "Rule", "renju")
    choose(page, "Size", "6")
    title = "Gomoku 6\N{MULTIPLICATION SIGN}6, renju"
    expect_analysed(page, title, "....../....../....../..x.../....../...... w")


def test_a_click_on_the_focused_count_replaces_it(page):
    set_up(page, "mancala")
    for count in "23":
        page.get_by_role("textbox", name="South pit 1").click()
        page.keyboard.type(count)
        expect_text(page, f"{count},4,4,4,4,4/0/4,4,4,4,4,4/0 s")


@pytest.mark.parametrize("text", ["3 0 15", "3,0,15", "3, 0, 15", "3 ; 0 ; 15"])
@pytest.mark.parametrize("way", ["typed", "pasted"])
def test_several_counts_go_into_successive_pits(page, way, text):
    set_up(page, "mancala")
    if way == "typed":
        page.keyboard.type(text)
    else:
        page.context.grant_permissions(["clipboard-write"])
        page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        page.keyboard.press("ControlOrMeta+v")
    expect_text(page, "3,0,15,4,4,4/0/4,4,4,4,4,4/0 s")


def test_too_many_counts_are_refused(page):
    set_up(page, "kalah:pits=1,stones=2")
    page.keyboard.insert_text("1 1 1 1 1")
    expect(page.locator("#editor-fault")).to_contain_text("5 counts do not fit")
    expect_text(page, "2/0/2/0 s")


@pytest.mark.parametrize(("typed", "side"), [("s", "North"), ("n", "South")])
def test_to_move_counts_after_the_text_was_edited(page, typed, side):
    set_up(page, "kalah")
    page.locator("#editor-text").fill(TYPED[:-1] + typed)
    release = hold(page, "position?*")
    page.get_by_role("radio", name=side).click()
    release()
    expect_analysed(page, "Kalah 6\N{MULTIPLICATION SIGN}6", TYPED[:-1] + side[0].lower())


@pytest.mark.phone
def test_a_phone_goes_through_the_pits_with_no_space_bar(page):
    set_up(page, "kalah:pits=2")
    page.get_by_role("textbox", name="South pit 1").tap()
    for count in ["1", "12", "0", "5"]:
        page.keyboard.insert_text(count)
        button(page, "Next pit").tap()
    button(page, "Previous pit").tap()
    page.keyboard.insert_text("4")
    expect_text(page, "1,12/0/4,6/0 s")


@pytest.mark.requests_fail
def test_text_that_did_not_fit_is_read_once_it_does(page):
    set_up(page, "kalah", "1,2,3,4/7/6,5,4,3/9 n")
    choose(page, "Pits", "4")
    expect(page.get_by_role("textbox", name="North store")).to_have_value("9")
    page.get_by_role("textbox", name="North store").press("Escape")
    expect_analysed(page, "Kalah 4\N{MULTIPLICATION SIGN}6", "1,2,3,4/7/6,5,4,3/9 n")


def test_a_whole_position_pasted_into_a_pit_brings_its_turn(page):
    set_up(page, "kalah")
    page.keyboard.insert_text(TYPED)
    expect(page.get_by_role("radio", name="North")).to_be_checked()
    expect_text(page, TYPED)
