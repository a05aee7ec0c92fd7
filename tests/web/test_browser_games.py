"""The page loses no move, comment or result: in two tabs, with no server, under quick hands."""

import re

import pytest
from browsing import (
    button,
    cell,
    expect_moves,
    expect_position,
    hold,
    needs_chromium,
    open_saved,
    prolong_searches,
)
from in_process import comments_of, main_line
from playwright.sync_api import expect
from serving import Server

import plywise

pytestmark = [pytest.mark.thorough, needs_chromium]
requests_fail = pytest.mark.requests_fail

GOMOKU, KALAH = plywise.game("gomoku").start(), plywise.game("kalah").start()
WON = "h8 a1 h9 a2 h10 a3 h11 a4 h12"
AGAINST_ENGINE = {"people": [0], "engine": {"level": 1}}


def stored(server, number):
    return server.ask("GET", f"games/{number}")


def listed(server, number):
    return next(each for each in server.ask("GET", "games") if each["id"] == number)


def go_to(page, index):
    (move := page.locator("#moves .round .move").nth(index)).click()
    expect(move).to_have_attribute("aria-current", "step")


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    expect_position(other, page.locator("#position-text").input_value())
    return other


def review(page):
    button(page, "Review game").click()
    expect(page.locator("#verdict")).to_contain_text(re.compile("The game turned|Click the graph"))


def test_a_finished_game_is_explored_and_keeps_its_result_players_and_review(page, server):
    number = open_saved(page, server, "gomoku", WON, **AGAINST_ENGINE)
    before = listed(server, number)
    expect(page.locator("#mode")).to_have_text("Finished")
    review(page)
    go_to(page, 1)
    expect(page.locator("#mode")).to_have_text("Exploring")
    cell(page, "o15").click()
    expect_moves(page, 11)
    expect(page.locator("#status")).to_contain_text("Your move")

    go_to(page, 1)
    page.locator("#verdict .link").first.click()
    expect_moves(page, 12)
    button(page, "Players").click()
    page.get_by_role("radio", name="White").check()
    button(page, "Continue").click()
    expect_moves(page, 13)
    button(page, "Back").click()
    button(page, "Let the engine move").click()
    expect(page.locator("#status")).to_contain_text("Your move")
    button(page, "Return to the game").click()
    expect_position(page, GOMOKU.play(WON))

    assert listed(server, number) | {"revision": 0} == before | {"revision": 0}
    other = page.context.new_page()
    other.goto("/?game=kalah")
    button(other, "Games").click()
    other.get_by_role("button", name=re.compile(rf"^{number}\. Gomoku")).click()
    expect(other.locator("#verdict")).to_contain_text("The game turned on")


@pytest.mark.parametrize("helper", ["analysis", "review"])
def test_undo_and_another_move_is_the_game_and_is_answered(page, server, helper):
    number = open_saved(page, server, "gomoku", "h8 i9 g7 j10", **AGAINST_ENGINE)
    review(page) if helper == "review" else page.get_by_role("switch").check()
    button(page, "Undo").click()
    expect_position(page, GOMOKU.play("h8 i9"))
    expect(page.locator("#mode")).to_have_text("Playing")
    cell(page, "a1").click()
    expect_moves(page, 6)
    assert re.fullmatch(r"h8 i9 a1 \w+", main_line(stored(server, number)))


def test_a_line_of_analysis_is_a_trial_and_its_click_outlasts_a_redraw(page, server):
    number = open_saved(page, server, "kalah", "2 2", **AGAINST_ENGINE)
    prolong_searches(page)
    with page.expect_response("**/api/analysis") as answer:
        page.get_by_role("switch").check()
    (fourth := page.locator("#lines li").first.locator("button").nth(3)).hover()
    page.mouse.down()
    line = fourth.get_attribute("value")
    with page.expect_request_finished(lambda request: request.url.endswith("/analysis")):
        server.client.delete(answer.value.headers["location"])
    page.evaluate("new Promise(requestAnimationFrame)")
    page.mouse.up()
    expect_position(page, KALAH.play(f"2 2 {line}"))
    expect(page.locator("#mode")).to_have_text("Exploring")
    assert main_line(stored(server, number)) == "2 2"


@requests_fail
@pytest.mark.parametrize("deed", ["delete", "move", "back"])
def test_a_stale_tab_catches_up_and_says_so(page, server, deed):
    number = open_saved(page, server, "gomoku", WON.removesuffix(" h12"))
    server.ask("PATCH", f"games/{number}", {"play": "h12"})
    {"delete": button(page, "Delete"), "move": cell(page, "o15"), "back": button(page, "Back")}[
        deed
    ].click()
    expect(page.locator("#notice")).to_contain_text("changed elsewhere")
    expect_moves(page, 9)
    assert list(comments_of(stored(server, number)))[-1] == tuple(WON.split())


@requests_fail
def test_two_tabs_comments_on_one_move_are_both_kept(page, server):
    number = open_saved(page, server, "kalah", "2")
    other = second_tab(page)
    other.get_by_label("Comment on this move").fill("Theirs.")
    expect(other.locator("#moves")).to_contain_text("Theirs.")
    page.get_by_label("Comment on this move").fill("Mine.")
    expect(page.locator("#moves")).to_contain_text("Mine.")
    assert comments_of(stored(server, number))["2",] == "Theirs.\nMine."


def test_a_deleted_line_comes_back_with_its_result(page, server):
    number = open_saved(page, server, "gomoku", WON, **AGAINST_ENGINE)
    go_to(page, 3)
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Delete").click()
    expect_moves(page, 3)
    expect(button(page, "Let the engine move")).to_be_visible()
    button(page, "Restore deleted line").click()
    expect_moves(page, 9)
    assert listed(server, number)["result"] == "black wins with five in a row"


def test_a_comment_stays_on_its_move_while_the_engine_answers(page, server):
    number = open_saved(page, server, "gomoku", "h8 i9", **AGAINST_ENGINE)
    let_engine_answer = hold(page, "reply")
    cell(page, "g7").click()
    expect_moves(page, 3)
    page.get_by_label("Comment on this move").press_sequentially("A fine ")
    let_engine_answer()
    expect(page.locator("#comment-subject")).to_have_text("This comment is on black's g7.")
    page.keyboard.type("move.")
    expect(page.locator("#moves .remark")).to_have_text("A fine move.")
    assert list(comments_of(stored(server, number)).values()) == ["", "", "", "A fine move.", ""]


@requests_fail
@pytest.mark.parametrize("leave", ["reload", "close"])
def test_a_comment_typed_just_before_leaving_is_kept(page, server, leave):
    page.clock.install()
    open_saved(page, server, "kalah", "2")
    address, other = page.url, page.context.new_page()
    page.clock.pause_at("2100-01-01")
    page.get_by_label("Comment on this move").press_sequentially("Quick.")
    page.reload() if leave == "reload" else page.close(run_before_unload=True)
    while not comments_of(stored(server, address.split("=")[1]))["2",]:
        other.wait_for_timeout(50)
    other.goto(address)
    expect(other.get_by_label("Comment on this move")).to_have_value("Quick.")


@requests_fail
def test_a_stopped_server_is_named_and_the_page_carries_on(page, server):
    number = open_saved(page, server, "gomoku", "h8 i9", **AGAINST_ENGINE)
    with server.stopped():
        for gesture in (cell(page, "a1").click, button(page, "Back").click):
            gesture()
            expect(page.locator("#outage")).to_contain_text("does not answer")
            expect(page.locator("#status")).not_to_contain_text("Your move")
        page.get_by_label("Type a move").fill("g7")
        page.keyboard.press("Enter")
        page.get_by_label("Comment on this move").fill("Kept.")
        page.keyboard.press("Escape")
    expect(page.locator("#moves")).to_contain_text("Kept.")
    expect(page.locator("#outage")).to_be_hidden()
    page.get_by_label("Type a move").press("Enter")
    expect_moves(page, 4)
    assert main_line(stored(server, number)).startswith("h8 i9 g7 ")


@requests_fail
def test_the_engine_answers_once_the_server_is_back(page, server):
    open_saved(page, server, "gomoku", "h8 i9", **AGAINST_ENGINE)
    let_engine_answer = hold(page, "reply")
    cell(page, "g7").click()
    expect_moves(page, 3)
    with server.stopped():
        let_engine_answer()
        expect(page.locator("#outage")).to_be_visible()
    expect_moves(page, 4)


def test_a_changed_token_is_named_and_the_new_one_lets_the_page_carry_on(browser, tmp_path):
    with (
        Server(PLYWISE_DATA=tmp_path, PLYWISE_TOKEN="a" * 16) as server,
        browser.new_context(base_url=server.address, reduced_motion="reduce") as context,
    ):
        page = context.new_page()
        page.goto(f"/?token={'a' * 16}")
        page.goto("/?game=gomoku")
        cell(page, "h8").click()
        expect_moves(page, 1)
        with server.stopped():
            server.environment["PLYWISE_TOKEN"] = "b" * 16
        page.get_by_label("Comment on this move").fill("Kept.")
        expect(page.locator("#outage")).to_contain_text("another token")
        context.new_page().goto(f"/?token={'b' * 16}")
        expect(page.locator("#moves")).to_contain_text("Kept.")


@requests_fail
def test_a_deleted_game_is_named_and_can_be_kept(page, server):
    number = open_saved(page, server, "gomoku", WON, **AGAINST_ENGINE)
    before = listed(server, number)
    server.ask("DELETE", f"games/{number}")
    page.get_by_label("Comment on this move").fill("Kept.")
    expect(page.locator("#status")).to_contain_text("This game was deleted.")
    button(page, "Bring it back").click()
    expect(page.locator("#moves")).to_contain_text("Kept.")
    assert listed(server, number) == before | {"revision": before["revision"] + 1}
    expect(page.locator("#deleted")).to_be_hidden()


def test_a_double_click_leaves_the_list_of_moves_alive(page, server):
    number = open_saved(page, server, "gomoku", "h8 a1 h9", people=[0, 1])
    page.locator("#moves .move").first.dblclick()
    expect_position(page, GOMOKU.play("h8"))
    server.ask("PATCH", f"games/{number}", {"play": "b2"})
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect_moves(page, 4)


@requests_fail
def test_a_draft_outlives_its_tab_and_the_server(page, server):
    open_saved(page, server, "kalah", "2")
    address, other = page.url, page.context.new_page()
    with server.stopped():
        page.get_by_label("Comment on this move").fill("Kept.")
        page.close()
    other.goto(address)
    expect(other.locator("#moves")).to_contain_text("Kept.")


@pytest.mark.parametrize("answer", ["before the second click", "after it"])
def test_a_double_click_makes_one_move(page, server, answer):
    number = open_saved(page, server, "kalah", "2 2")
    pit = cell(page, "South pit 3")
    if answer == "after it":
        release = hold(page, f"games/{number}")
        pit.click()
        pit.click()
        release()
    else:
        pit.click()
        expect_moves(page, 3)
        cell(page, "North pit 3").hover()
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
    button(page, "Start").click()
    expect_position(page, KALAH)
    assert main_line(stored(server, number)) == "2 2 3"


def test_a_held_key_makes_one_move(page, server):
    number = open_saved(page, server, "kalah", "2 2")
    for _ in range(3):
        page.keyboard.down("3")
    page.keyboard.press("Home")
    expect_position(page, KALAH)
    assert main_line(stored(server, number)) == "2 2 3"


@requests_fail
def test_a_first_entry_cannot_play_the_engines_side(page):
    page.goto("/")
    page.get_by_label("Five or more in a row").check()
    button(page, "Play").click()
    page.get_by_label("Type a move").fill("h8 a1 h9")
    page.get_by_label("Type a move").press("Enter")
    expect(page.locator("#notice")).to_contain_text("Your turn ends before 'a1'")
    expect(page.get_by_label("Type a move")).to_have_value("h8 a1 h9")
    expect_position(page, GOMOKU)


def test_taraguchi_from_the_dialog_to_the_sixth_move(page):
    page.goto("/?game=gomoku:rule=renju")
    button(page, "New game").click()
    for choice in ("Taraguchi-10", "Both"):
        page.get_by_role("radio", name=choice, exact=True).check()
    button(page, "Play").click()
    expect(page.locator("#board .playable")).to_have_count(1)
    for move, pick in [("h8", "Swap"), ("h9", "Stay"), ("h10", "Stay"), ("j11", "Offer ten")]:
        expect(cell(page, move)).to_have_class(re.compile("playable"))
        cell(page, move).click()
        button(page, pick).click()
    for number, column in enumerate("abcdefghij", 1):
        expect(page.locator("#status")).to_contain_text(f"fifth move {number} of 10")
        cell(page, f"{column}2").click()
    expect(page.locator("#board .playable")).to_have_count(10)
    cell(page, "c2").click()
    expect_position(page, plywise.game("gomoku:rule=renju").start().play("h8 h9 h10 j11 c2"))
    expect(page.locator("#status")).to_contain_text("White to move")


def test_the_engine_picks_under_the_pie_rule(page, server):
    open_saved(page, server, "mancala", "3 6", opening={"rule": "pie"}, people=[0])
    expect(page.locator("#status")).to_contain_text("You play north")


def test_a_clock_runs_out(page, server):
    page.clock.install()
    number = open_saved(page, server, "gomoku", "h8", clock="3600")
    expect(page.get_by_role("timer", name="Black's clock")).to_have_text("60:00")
    page.clock.fast_forward("01:00:01")
    expect(page.locator("#status")).to_contain_text("black wins on time")
    assert listed(server, number)["result"] == "black wins by forfeit"


def test_the_explorer_and_the_choice_of_moves(page, server):
    game = plywise.game("gomoku:size=11")
    server.ask("POST", "games", {"game": str(game), "moves": "a1 b3 c7"})
    open_saved(page, server, str(game), "k11")
    page.get_by_text("Explore the saved games").click()
    page.locator("#explored button", has_text=re.compile("j9|i10")).click()
    expect_moves(page, 2)
    page.get_by_role("switch", name="Analyse").check()
    page.get_by_text("Choose the moves to analyse").click()
    page.get_by_label("Only these moves").fill("a1 a2 a3")
    page.get_by_label("Moves to leave out").fill("a2")
    button(page, "Apply").click()
    expect(page.locator("#lines li")).to_have_count(2)
    assert set(page.locator("#lines li button:first-of-type").all_inner_texts()) == {"a1", "a3"}
