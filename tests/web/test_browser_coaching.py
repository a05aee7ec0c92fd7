"""Hints, warnings, a review's reasons, mistakes to learn from, and puzzles."""

import pytest
from browsing import (
    button,
    cell,
    expect_moves,
    expect_position,
    needs_chromium,
    open_saved,
    press_move,
)
from playwright.sync_api import expect

import plywise

pytestmark = [pytest.mark.thorough, needs_chromium]
HEXAPAWN = "pawns:files=3,ranks=3"
START = plywise.game(HEXAPAWN).start()
LOST = "a1a2 c3c2 a2b3"


@pytest.fixture(autouse=True)
def unhurried_searches(page):
    """These games are so small that each search ends by its proof, however busy the machine is."""

    def prolong(asked):
        asked.continue_(post_data=asked.request.post_data_json | {"time": 1.5})

    page.route("**/api/review", prolong)


def review_lost_game(page, server):
    number = open_saved(page, server, HEXAPAWN, LOST, people=[1])
    button(page, "Review").click()
    expect(page.locator("#verdict")).to_contain_text("The game turned on move 1, black's c3c2")
    return number


def test_a_hint_names_and_marks_the_best_move(page, server):
    open_saved(page, server, HEXAPAWN, "a1a2", people=[1], engine={"level": 1})
    button(page, "Hint").click()
    expect(page.locator("#notice")).to_contain_text("Hint: b3a2 (Black wins within 3 plies)")
    expect(page.locator("#board .value")).to_have_count(1)
    expect_moves(page, 1)


def test_a_blunder_is_played_only_after_its_warning(page, server):
    open_saved(page, server, HEXAPAWN, "a1a2")
    button(page, "Settings").click()
    page.get_by_label("Before a blunder").select_option("Warn me")
    page.keyboard.press("Escape")
    press_move(page, START, "c3c2")
    expect(page.locator("#notice")).to_contain_text("Careful with c3c2: this misses a win in 3")
    expect_moves(page, 1)
    press_move(page, START, "c3c2")
    expect_moves(page, 2)
    press_move(page, START, "a2b3")
    expect_moves(page, 3)


def test_a_verdict_says_why_and_its_lines_can_be_stepped_through(page, server):
    number, verdict = review_lost_game(page, server), page.locator("#verdict")
    button(page, "move 1, black's c3c2").click()
    reason = "1. Black's c3c2 was a blunder: this misses a win in 3 plies, and lets white win at"
    expect(verdict).to_contain_text(reason)
    best = verdict.get_by_role("group", name="Best").get_by_role("button")
    line = best.all_inner_texts()
    best.first.click()
    expect_position(page, START.play(["a1a2", line[0]]))
    button(page, "Forward").click()
    expect_position(page, START.play(["a1a2", *line[:2]]))
    expect(verdict).to_contain_text(reason)
    expect(best.nth(1)).to_have_attribute("aria-current", "step")
    assert server.ask("GET", f"games/{number}")["plies"] == 3

    button(page, "Start").click()
    button(page, "Forward").click()
    expect(verdict).to_contain_text("1. White's a1a2 was good: b1b2 holds out longer. Best was")
    page.get_by_label("Annotated").check()
    with page.expect_download() as download:
        button(page, ".ply").click()
    [notes] = plywise.read_games(download.value.path())
    assert notes.moves == LOST.split() and "was a blunder" in notes.comments[2]


def test_a_mistake_is_replayed_until_it_is_mended(page, server):
    number, remark = review_lost_game(page, server), page.locator("#exercise-remark")
    button(page, "Learn from your mistakes").click()
    expect(page.locator("#exercise-task")).to_contain_text("At move 1, black played c3c2")
    expect(page.locator("#verdict")).to_be_hidden()
    press_move(page, START, "b3b2")
    expect(remark).to_contain_text("b3b2 is a blunder")
    expect_position(page, START.play("a1a2"))
    remark.get_by_role("button").first.click()
    expect_position(page, START.play("a1a2 b3b2"))
    button(page, "Try again").click()
    expect_position(page, START.play("a1a2"))
    press_move(page, START, "b3a2")
    expect(remark).to_contain_text("Yes: b3a2 is the best move")
    expect_position(page, START.play("a1a2 b3a2"))
    button(page, "Next").click()
    expect(remark).to_contain_text("No mistake is left")
    button(page, "Stop practising").click()
    expect(page.locator("#graph")).to_be_visible()
    assert server.ask("GET", f"games/{number}")["plies"] == 3


@pytest.mark.phone
def test_a_puzzle_is_solved_by_touch_and_never_saved(page, server):
    game, remark = plywise.game("kalah:pits=4,stones=3"), page.locator("#exercise-remark")
    saved = len(server.ask("GET", "games"))
    page.goto(f"/?game={game}")
    page.get_by_role("tab", name="Review").tap()
    button(page, "Puzzles").tap()
    expect(page.locator("#exercise-task")).to_contain_text("to move and")
    position = game.position(page.locator("#position-text").input_value())
    values = plywise.solve(position, every_move=True).moves
    *others, solution = sorted(values, key=lambda move: values[move].margin)
    side = game.players[position.turn].capitalize()
    cell(page, f"{side} pit {others[0]}").tap()
    expect(remark).to_contain_text("Try again")
    cell(page, f"{side} pit {solution}").tap()
    expect(remark).to_contain_text(f"Yes: {solution} is the best move")
    expect_position(page, position.play(solution))
    for part in (page.locator("#board"), remark, button(page, "Next")):
        expect(part).to_be_in_viewport(ratio=0.99)

    button(page, "Next").tap()
    expect(button(page, "Solution")).to_be_visible()
    assert page.locator("#position-text").input_value() != str(position)
    button(page, "Solution").tap()
    expect(remark).to_contain_text("The solution is")
    assert len(server.ask("GET", "games")) == saved


def test_only_a_reviewed_game_is_exported_with_annotations(server):
    number = server.ask("POST", "games", {"game": HEXAPAWN, "moves": LOST})["id"]
    refusal = server.client.get(f"/api/games/{number}/export?annotated=true")
    assert refusal.status_code == 409 and "review it first" in refusal.json()["detail"]
