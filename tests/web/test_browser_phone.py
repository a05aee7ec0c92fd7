"""On a touch screen the board stays in view, with whatever is being used."""

import itertools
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
from support import TIC_TAC_TOE

import plywise
from plywise.games.catalogue import FEATURED

pytestmark = [pytest.mark.thorough, needs_chromium, pytest.mark.phone]

GOMOKU = plywise.game("gomoku").start()
UPRIGHT, ON_ITS_SIDE, SMALLEST = (390, 664), (844, 390), (320, 568)


def on_screens(page, *screens):
    for width, height in screens:
        page.set_viewport_size({"width": width, "height": height})
        yield width, height


def tab(page, name):
    return page.get_by_role("tab", name=name)


def expect_with_board(page, *others):
    for each in (page.locator("#board"), button(page, "Back"), *others):
        expect(each).to_be_visible()
        expect(each).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("pawns:files=8,ranks=8", "a1-a2 a8-a7 b1-b2"),
        ("kalah", "2 2 3"),
        ("gomoku", "h8 h9 g7"),
        (TIC_TAC_TOE, "1 2 3"),
    ],
    ids=["squares", "pits", "points", "text"],
)
def test_undo_is_beside_the_board_and_nothing_scrolls(page, server, name, moves):
    open_saved(page, server, str(plywise.game(name)), moves)
    left = moves.split()
    for screen in on_screens(page, UPRIGHT, ON_ITS_SIDE, SMALLEST):
        button(page, "Undo").tap()
        left.pop()
        expect_position(page, plywise.game(name).start().play(left))
        expect_with_board(page, button(page, "Undo"), page.locator("#status"))
        size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        assert tuple(page.evaluate(size)) == screen


@pytest.mark.parametrize("upright", ["", "yes"])
def test_all_of_a_long_best_turn_is_in_view(page, upright):
    page.add_init_script(f"localStorage.setItem('plywise-upright', '{upright}')")
    answer_analysis(page, list("63251616565226"), turn=14)
    page.goto("/?game=avalanche")
    tab(page, "Analysis").tap()
    page.get_by_role("switch").tap()
    expect(page.locator("#best-turn b")).to_have_count(14)
    for _ in on_screens(page, UPRIGHT, ON_ITS_SIDE, SMALLEST):
        expect_with_board(page, page.locator("#best-turn"), page.locator("#best-turn b").last)


def test_a_review_has_room_for_its_graph_and_a_long_verdict(page, server):
    open_saved(page, server, "gomoku", "h8 a1 h9 a2 h10 a3 h11 a4 h12")
    button(page, "Review").tap()
    expect(page.locator("#verdict")).to_contain_text(re.compile("The game turned|Click the graph"))
    page.reload()
    page.locator("#graph").tap(position={"x": 1, "y": 10})
    expect_position(page, GOMOKU)
    for _ in on_screens(page, UPRIGHT, ON_ITS_SIDE):
        # Four lines of text and a row of buttons.
        page.locator("#verdict").evaluate("verdict => verdict.style.height = '112px'")
        expect_with_board(page, page.locator("#graph"), page.locator("#verdict"))


def test_nothing_in_the_header_overlaps(page):
    page.goto("/?game=kalah")
    expect(button(page, "Games")).to_be_enabled()
    for _ in on_screens(page, SMALLEST, (568, 320)):
        parts = page.locator("header img, header button").all()
        for part in parts:
            expect(part).to_be_in_viewport(ratio=0.99)
        for left, right in itertools.pairwise(part.bounding_box() for part in parts):
            assert left["x"] + left["width"] <= right["x"] + 0.5


def test_a_small_point_takes_a_second_tap(page):
    page.goto("/?game=gomoku")
    for name in ("h8", "h9"):
        cell(page, name).tap()
        expect(page.locator("#offered button")).to_have_text([name])
    cell(page, "h9").tap()
    expect_position(page, GOMOKU.play("h9"))

    cell(page, "a1").tap()
    cell(page, "h9").tap()
    expect(page.locator(".crosshair")).to_have_count(0)
    cell(page, "b2").tap()
    button(page, "b2").tap()
    expect_position(page, GOMOKU.play("h9 b2"))

    cell(page, "c3").tap()
    cell(page, "c3").dispatch_event("click", {"detail": 2})
    expect_position(page, GOMOKU.play("h9 b2 c3"))


def test_a_mouse_or_a_large_cell_needs_no_second_press(page):
    page.goto("/?game=gomoku")
    cell(page, "h8").click()
    expect_moves(page, 1)
    page.goto("/?game=gomoku:size=7")
    cell(page, "d4").tap()
    expect_moves(page, 1)


def test_the_rules_are_one_tap_from_any_panel(page):
    page.goto("/?game=kalah")
    tab(page, "More").tap()
    button(page, "Rules").tap()
    expect(page.locator("#rules")).to_have_text(plywise.game("kalah").about())
    expect(page.locator("#rules")).to_be_in_viewport(ratio=0.99)
    assert [name for name in FEATURED if not plywise.game(name).about()] == []
