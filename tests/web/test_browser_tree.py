"""The Search tree dialog, and the route behind it."""

import re

import pytest
from browsing import button, needs_chromium
from playwright.sync_api import expect

from plywise.explain.notation import EXAMPLE

pytestmark = [pytest.mark.thorough, needs_chromium]


def open_tree(page, address, is_phone=False):
    page.goto(address)
    if is_phone:
        page.get_by_role("tab", name="More").tap()
        button(page, "Search tree").tap()
    else:
        button(page, "Search tree").click()
    frame = page.frame_locator("#tree iframe")
    expect(frame.locator("#story")).to_contain_text("looks for")
    return frame


def test_the_route_takes_a_game_or_a_tree(server):
    def cut_offs(**question):
        return server.search("explain", **question)[-1]["cut_offs"]

    assert (cut_offs(tree=EXAMPLE), cut_offs(tree=EXAMPLE, narrow=False)) == (1, 0)
    assert cut_offs(game="pawns", depth=2) == 0 < cut_offs(game="pawns", depth=2, narrow=True)
    for question, cause in [
        ({}, "give a 'game' or a 'tree'"),
        ({"tree": "[1"}, "never closed"),
        ({"tree": "1", "game": "kalah"}, "takes no 'game'"),
    ]:
        refusal = server.client.post("/api/explain", json=question)
        assert refusal.status_code == 422 and cause in refusal.json()["detail"]


@pytest.mark.parametrize(("game", "depth"), [("pawns", "2"), ("gomoku", "3")])
def test_the_first_view_has_cut_offs(page, game, depth):
    frame = open_tree(page, f"/?game={game}")
    expect(frame.locator("g.cut").first).to_be_attached()
    expect(page.locator("#tree-depth")).to_have_value(depth)
    page.locator("#tree-depth").fill("2")
    page.get_by_label("Narrow root").uncheck()
    expect(frame.locator("#story")).to_contain_text("full window")
    expect(frame.locator("g.cut")).to_have_count(0)


@pytest.mark.requests_fail
def test_a_tree_is_typed_over_several_lines(page):
    frame, field = open_tree(page, "/?game=kalah"), page.get_by_label("Typed tree")
    field.fill("[<b>]")
    button(page, "Show").click()
    expect(page.locator("#tree")).to_contain_text("'<b>' at character 2 is not a number")
    field.clear()
    for line in ("((3 12 8)", "(2 4 6)", "(14 5 2))"):
        page.keyboard.insert_text(line)
        field.press("Enter")
    expect(field).to_have_value("((3 12 8)\n(2 4 6)\n(14 5 2))")
    expect(frame.locator("#counts .shown")).to_contain_text("11")
    frame.locator(".diagram").get_by_text("6", exact=True).click()
    expect(frame.locator("#story")).to_contain_text("Left untried: leaves 4 6.")
    expect(frame.locator("#cut-5")).to_have_class(re.compile("current"))
    button(page, "Position").click()
    expect(frame.locator("h1")).to_contain_text("kalah")


def test_the_page_follows_the_theme(page):
    light, dark = "rgb(251, 250, 247)", "rgb(21, 24, 30)"
    page.goto("/?game=kalah")
    frame = page.frame_locator("#tree iframe")
    themes = [("dark", "light", dark), ("light", "dark", light), ("", "dark", dark)]
    for chosen, system, paper in themes:
        page.emulate_media(color_scheme=system)
        page.locator("#open-settings").click()
        page.get_by_label("Theme").select_option(chosen)
        page.keyboard.press("Escape")
        button(page, "Search tree").click()
        expect(frame.locator("body")).to_have_css("background-color", paper)
        expect(frame.locator(".paper")).to_have_css("fill", paper)
        button(page, "Close").click()


@pytest.mark.phone
@pytest.mark.parametrize(
    ("game", "width", "height"), [("kalah", 390, 760), ("pawns", 320, 568), ("kalah", 760, 360)]
)
def test_a_phone_keeps_the_board_and_the_step_in_view(page, game, width, height):
    page.set_viewport_size({"width": width, "height": height})
    frame = open_tree(page, f"/?game={game}", is_phone=True)

    def expect_in_view(board):
        for part in (board, "#story", ".current > .card", "#next", "#more"):
            expect(frame.locator(part)).to_be_in_viewport(ratio=0.99)

    for name in ("Next", "Next", "Over", "End"):
        frame.get_by_role("button", name=name).tap()
        expect_in_view("#board svg")
    expect(frame.locator("#story")).to_contain_text("Best for")
    frame.get_by_role("button", name="Details").tap()
    expect(frame.locator("#details")).to_be_in_viewport(ratio=0.99)

    page.get_by_label("Typed tree").fill(EXAMPLE.replace("],", "],\n"))
    button(page, "Show").tap()
    frame.locator(".diagram").get_by_text("14", exact=True).tap()
    expect(frame.locator("#story")).to_contain_text("worth 14")
    expect_in_view(".diagram")
    for control in page.locator("#tree-form :is(button, input, select, textarea):visible").all():
        expect(control).to_be_in_viewport(ratio=0.99)
