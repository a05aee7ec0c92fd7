"""The page, driven in Chromium as a user would. Any error in its console fails a test."""

import re

import pytest
from browsing import expect_position, needs_chromium, open_saved, press_move, prolong_searches
from playwright.sync_api import expect
from support import random_game

import plywise

pytestmark = [pytest.mark.thorough, needs_chromium]


@pytest.mark.parametrize(
    "name",
    [
        "kalah:pits=4,stones=2",
        "relay:pits=4,stones=2",
        "avalanche:pits=4,stones=2",
        "pawns:files=4,ranks=4",
        "gomoku:size=6,rule=renju",
    ],
)
def test_two_people_play_a_whole_game(page, name):
    positions, moves = random_game(name, 3)
    page.goto(f"/?game={name}")
    for position, move in zip(positions, moves, strict=False):
        expect_position(page, position)
        press_move(page, position, move)
    expect_position(page, positions[-1])
    expect(page.locator("#status")).to_contain_text(re.compile("wins|draw", re.IGNORECASE))


def test_a_whole_game_against_the_engine_by_keyboard(page):
    page.goto("/")
    page.get_by_role("dialog").get_by_label("Pits").select_option("3")
    page.get_by_role("button", name="Play", exact=True).press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    game, text = plywise.game("kalah:pits=3"), page.locator("#position-text")
    while True:
        expect(page.locator("#status")).to_contain_text(re.compile("Your move|wins|[Dd]raw"))
        if "Your move" not in page.locator("#status").inner_text():
            break
        position = game.position(text.input_value())
        page.keyboard.press(position.moves()[0])
        expect(page.locator("#moves [aria-current]")).to_be_attached()
        expect(text).not_to_have_value(str(position))
    assert game.position(text.input_value()).outcome()
    assert page.locator("#moves .by-1").count() > 0


def test_sowing_is_shown_and_can_be_skipped(page):
    page.emulate_media(reduced_motion="no-preference")
    page.goto("/?game=avalanche")
    start = plywise.game("avalanche").start()
    press_move(page, start, "1")
    page.get_by_role("button", name="Skip").click()
    store = str(start.play("1")).split("/")[1]
    expect(page.get_by_label(re.compile(f"^South store, {store} stone"))).to_be_visible()


def test_a_typed_board_gives_its_best_whole_turn(page):
    prolong_searches(page)
    page.goto("/?game=avalanche")
    expect_position(page, plywise.game("avalanche").start())
    page.keyboard.press("e")
    page.keyboard.type("0 0 0 3 2 1 20 0 1 0 0 1 0 20\n")
    position = plywise.game("avalanche").position("0,0,0,3,2,1/20/0,1,0,0,1,0/20 s")
    expect_position(page, position)
    expect(page.get_by_role("button", name="Stop", exact=True)).to_be_hidden()
    expect(page.locator("#assessment")).to_contain_text("proven")
    turn = page.locator("#best-turn b").all_inner_texts()
    after, margin = position.play(turn), plywise.solve(position).margin
    assert len(turn) > 1 and (after.outcome() or after.turn == 1)
    assert plywise.solve(after).margin == (margin if after.turn == 0 else -margin)


def test_the_editor_places_stones_and_keeps_its_draft_over_a_reload(page):
    page.goto("/?game=gomoku")
    page.get_by_role("button", name="Set up").click()
    page.locator("#editor-board").get_by_label("h8, empty").click()
    page.reload()
    page.get_by_role("group", name="To move").get_by_label("White").check()
    page.get_by_role("button", name="Analyse", exact=True).click()
    expect_position(page, plywise.game("gomoku").start().play("h8"))


@pytest.mark.parametrize("route", ["catalogue", "position?*", "games"])
def test_no_control_is_on_offer_until_a_slow_server_has_sent_the_game(page, route):
    held = []
    page.route(f"**/api/{route}", lambda asked: held.append(asked), times=1)
    page.goto("/?game=gomoku", wait_until="commit")
    while not held:
        page.wait_for_timeout(10)
    expect(page.locator(":enabled:visible")).to_have_count(0)
    held[0].continue_()
    page.get_by_role("button", name="Set up").click()
    expect(page.locator("#editor-board").get_by_label("h8, empty")).to_be_attached()


def test_analysis_shows_a_value_on_each_pit_and_stops(page):
    prolong_searches(page)
    page.goto("/?game=kalah")
    page.get_by_role("switch", name="Analyse").check()
    expect(page.locator("#board .value")).to_have_count(6)
    page.get_by_role("button", name="Stop", exact=True).click()
    expect(page.get_by_role("button", name="Go deeper")).to_be_visible()
    expect(page.locator("#lines li")).to_have_count(5)


def test_forbidden_points_and_the_winning_line(page, server):
    open_saved(page, server, "gomoku:rule=renju", "h8 a1 i8 a3 g7 a5 g6 a7")
    expect(page.get_by_label("g8, forbidden")).to_be_attached()
    open_saved(page, server, "gomoku", "h8 a1 h9 a3 h10 a5 h11 a7 h12")
    expect(page.locator("#board .winning")).to_have_count(5)


def test_keys_walk_the_moves_and_their_variations(page, server):
    start = plywise.game("gomoku").start()
    open_saved(page, server, "gomoku", "h8 h9 g7")
    for key, moves in [("ArrowLeft", "h8 h9"), ("Home", ""), ("ArrowRight", "h8")]:
        page.keyboard.press(key)
        expect_position(page, start.play(moves))
    page.keyboard.press("m")
    page.keyboard.type("J10\n")
    expect_position(page, start.play("h8 j10"))
    page.keyboard.press("Escape")
    for key, moves in [("ArrowDown", "h8 h9"), ("u", "h8"), ("y", "h8 h9")]:
        page.keyboard.press(key)
        expect_position(page, start.play(moves))
    expect(page.locator("#moves .variation")).to_have_count(1)
    page.keyboard.press("f")
    expect(page.locator("#near-player")).to_contain_text("White")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Help")).to_be_visible()


def test_a_review_finds_the_blunder_and_its_graph_leads_to_moves(page, server):
    open_saved(page, server, "gomoku", "h8 h9 a15 i9 i8 j10 j8 a1 k8")
    page.keyboard.press("r")
    expect(page.locator("#verdict")).to_contain_text("The game turned on")
    expect(page.locator("#moves .blunder").first).to_be_visible()
    page.locator("#graph").click(position={"x": 1, "y": 10})
    expect_position(page, plywise.game("gomoku").start())
    page.reload()
    expect(page.locator("#verdict")).to_contain_text("The game turned on")


def test_swap2_gives_the_second_player_the_choice(page):
    page.goto("/")
    page.get_by_label("Five or more in a row").check()
    page.get_by_role("radio", name="Swap2").check()
    page.get_by_role("radio", name="Second").check()
    page.get_by_role("button", name="Play", exact=True).click()
    page.get_by_role("button", name="Place two more").click()
    expect(page.locator("#status")).to_contain_text("The second player places two stones")
    for placed in (4, 5):
        page.locator("#board").get_by_label(re.compile(", empty")).first.click()
        expect(page.locator("#moves .move").nth(placed - 1)).to_be_visible()
    expect(page.locator("#status")).to_contain_text(
        re.compile(r"took \w+\. You play \w+\. Your move")
    )
    page.locator("#board").get_by_label(re.compile(", empty")).last.click()
    expect(page.locator("#moves .move").nth(6)).to_be_visible()
    expect(page.locator("#status")).to_contain_text("Your move")
    with page.expect_request("**/api/review") as asked:
        page.keyboard.press("r")
    assert asked.value.post_data_json["swap2_stones"] == 5
    expect(page.locator("#verdict")).to_contain_text(re.compile("The game turned|Click the graph"))


def test_a_game_of_ones_own_gets_a_plain_board(page):
    page.goto("/")
    page.get_by_role("radio", name="Tic tac toe").check()
    page.get_by_role("radio", name="Both").check()
    page.get_by_role("button", name="Play", exact=True).click()
    for move in "1425":
        page.locator("#board").get_by_role("button", name=move, exact=True).click()
    expect(page.locator("#board pre")).to_have_text("x x 3 o o 6 7 8 9")
    page.get_by_role("switch").click()
    expect(page.locator("#board").get_by_role("button", name="3", exact=True)).to_contain_text("W1")
    page.locator("#board").get_by_role("button", name="3", exact=True).click()
    expect(page.locator("#status")).to_contain_text("x wins")


def test_the_search_tree_opens(page):
    page.goto("/?game=kalah")
    page.get_by_role("button", name="Search tree").click()
    expect(page.frame_locator("#tree iframe").locator("svg").first).to_be_visible()


def test_a_reload_and_a_restart_lose_nothing(page, server):
    # Chromium asks for the icon after each new address, so at times while the server is down.
    icon = server.client.get("/icon.svg").raise_for_status().content
    page.route("**/icon.svg", lambda route: route.fulfill(body=icon, content_type="image/svg+xml"))
    start = plywise.game("relay").start()
    page.goto("/?game=relay")
    press_move(page, start, "2")
    expect_position(page, start.play("2"))
    server.restart()
    press_move(page, start.play("2"), "3")
    expect_position(page, start.play("2 3"))
    page.reload()
    expect_position(page, start.play("2 3"))
    page.goto(page.locator("#link").get_attribute("href"))
    expect_position(page, start.play("2 3"))


def test_imported_names_and_comments_stay_text_and_export_again(page, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    (tmp_path / "game.sgf").write_text(f"(;GM[4]SZ[15]PB[{markup}];B[hh]C[{markup}];W[hi])")
    page.goto("/?game=kalah")
    page.get_by_role("button", name="Games").click()
    page.get_by_text("Import a .ply").click()
    page.get_by_label("From files").set_input_files(tmp_path / "game.sgf")
    expect(page.locator("#near-player")).to_contain_text(markup)
    expect(page.locator("#moves")).to_contain_text(markup)
    with page.expect_download() as download:
        page.get_by_role("button", name=".ply").click()
    download.value.save_as(tmp_path / "again.ply")
    [record] = plywise.read_games(tmp_path / "again.ply")
    assert (record.players[0], record.moves) == (markup, ["h8", "h7"])


@pytest.mark.parametrize("name", ["kalah:pits=12", "pawns", "gomoku:size=22"])
def test_a_phone_needs_no_sideways_scrolling_and_every_control_has_a_name(page, name):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"/?game={name}")
    expect_position(page, plywise.game(name).start())
    for key in ("Escape", "e", "n"):
        page.keyboard.press("Escape")
        page.keyboard.press(key)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        tree = page.locator("body").aria_snapshot()
        assert not re.findall(r"- (?:button|textbox|combobox|radio|switch|link)(?! \").*", tree)
