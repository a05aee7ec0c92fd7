"""Games that the page knows only by their scenes."""

import pytest
from browsing import button, cell, expect_position, needs_chromium, open_saved
from playwright.sync_api import expect
from serving import Server
from support import random_game, scene_game

import plywise
from plywise.core.scenes import cells_by_move

pytestmark = [pytest.mark.thorough, needs_chromium]

FLIPS, JUMPS, RINGS, SEEDS = GAMES = list(map(scene_game, ["flips", "jumps", "rings", "seeds"]))
TWO_JUMPS = "....../....../...w../....../.w..../b..... b"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(*GAMES, PLYWISE_DATA=tmp_path_factory.mktemp("data")) as running:
        yield running


def open_position(page, name, text):
    page.goto(f"/?game={name}&position={text}")
    expect_position(page, text)


def offered(page):
    return page.locator("#offered button")


@pytest.mark.parametrize("name", GAMES, ids=["flips", "jumps", "rings", "seeds"])
def test_a_whole_game_is_played_by_its_cells_and_animated(page, name):
    positions, moves = random_game(name, 1)
    page.add_init_script("localStorage.setItem('plywise-pace', '0.1')")
    page.goto(f"/?game={name}")
    for position, move in zip(positions, moves, strict=False):
        expect_position(page, position)
        expect(page.locator("#board .playable, #offered button").first).to_be_attached()
        cells = cells_by_move(position)
        prefix = f"{position.game.players[position.turn].capitalize()} pit " * (name == SEEDS)
        for pressed in cells[move]:
            cell(page, prefix + pressed).click()
        alike = [each for each in cells.values() if each[: len(cells[move])] == cells[move]]
        if len(alike) > 1 or not cells[move]:
            page.locator(f"#offered [value='{move}']").click()
    expect_position(page, positions[-1])


def test_a_jump_may_stop_or_go_on_and_a_crown_is_chosen(page):
    start = plywise.game(JUMPS).position(TWO_JUMPS)
    open_position(page, JUMPS, TWO_JUMPS)
    for name in ("a1", "c3"):
        cell(page, name).click()
    expect(offered(page)).to_have_text(["a1-c3"])
    cell(page, "e5").click()
    expect_position(page, start.play("a1-c3-e5"))

    open_position(page, JUMPS, "....../b....w/....../....../....../...... b")
    cell(page, "b6").click()
    expect(offered(page)).to_have_text(["a5-b6", "a5-b6=k"])
    button(page, "a5-b6=k").click()
    expect(cell(page, "b6")).to_have_accessible_name("b6, black king")
    expect(offered(page)).to_have_count(0)


def test_a_pass_has_a_button_with_its_margin_and_sides_have_their_colours(page):
    open_position(page, FLIPS, "ox../..../..../.... r")
    page.get_by_role("switch").check()
    expect(button(page, "Pass")).to_contain_text("\N{MINUS SIGN}3✓")
    expect(page.locator("#assessment")).to_contain_text("Blue wins by 3")
    expect(page.locator("#balance")).to_have_css("background-color", "rgb(44, 95, 168)")
    assert cell(page, "a1").bounding_box()["y"] < cell(page, "a2").bounding_box()["y"]
    button(page, "Pass").click()
    expect_position(page, "ox../..../..../.... b")
    cell(page, "c1").click()
    expect(page.locator("#status")).to_contain_text("blue wins 3:0")


def test_options_rules_and_formats_come_from_the_game(page):
    page.goto("/")
    expect(page.locator("#opening label")).to_have_text(["Free", "Pie rule"])
    page.get_by_role("dialog").get_by_label("Size").select_option("6")
    button(page, "Play").click()
    expect_position(page, plywise.game(f"{FLIPS}:size=6").start())
    expect(page.locator("#exports button")).to_have_text([".ply"])
    button(page, "Rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("Outflank <b>discs</b> to flip them.")


def test_the_editor_has_a_brush_for_each_kind_of_piece(page):
    page.goto(f"/?game={JUMPS}")
    button(page, "Set up").click()
    button(page, "Empty board").click()
    for brush, name in [("White king", "b2"), ("Black", "c3")]:
        page.get_by_role("group", name="Place").get_by_role("radio", name=brush, exact=True).check()
        page.locator("#editor-board").get_by_label(f"{name}, empty").click()
    button(page, "Analyse").click()
    expect_position(page, "....../....../....../..b.../.W..../...... b")


def test_arrows_cross_a_hole_and_a_digit_plays_a_pit_of_any_name(page, server):
    open_saved(page, server, RINGS, "a1")
    cell(page, "a2").focus()
    for key in ("ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(cell(page, "c2")).to_have_accessible_name("c2, ring")
    expect(cell(page, "b2")).to_have_count(0)
    open_saved(page, server, SEEDS, "a")
    page.keyboard.press("2")
    expect_position(page, plywise.game(SEEDS).start().play("a b"))
