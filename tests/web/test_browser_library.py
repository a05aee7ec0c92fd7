"""The page's dialog of saved games, and importing."""

import itertools
import re

import pytest
from browsing import button, expect_position, hold, needs_chromium, open_saved
from playwright.sync_api import expect
from support import run

import plywise

pytestmark = [pytest.mark.thorough, needs_chromium]


def open_library(page, imports=False):
    page.goto("/?game=kalah")
    button(page, "Games").click()
    if imports:
        page.get_by_text("Import a .ply").click()


def test_every_game_can_be_found_sorted_and_paged_to(page, server):
    games = (f"Plywise record 1\nGame: mancala\nFirst: Pager {n:03}\n\n1\n" for n in range(120))
    server.client.post("/api/import", content="".join(games)).raise_for_status()
    open_library(page)
    page.get_by_label("Find a game").fill("mancala pager")
    expect(page.locator("#saved-note")).to_have_text("1 to 50 of 120")
    for note in ("51 to 100 of 120", "101 to 120 of 120"):
        button(page, "Next page").click()
        expect(page.locator("#saved-note")).to_have_text(note)
    expect(page.locator("#saved li").last).to_contain_text(re.compile(r"\. Mancala.*Pager 000"))
    page.get_by_label("Sort").select_option("players")
    expect(page.locator("#saved li").first).to_contain_text("Pager 000")
    page.get_by_label("Find a game").fill("<b>draughts")
    expect(page.locator("#saved-note")).to_have_text("No game matches “<b>draughts”.")


def test_two_clicks_import_once(page, server):
    open_library(page, imports=True)
    page.get_by_label("Or from text").fill("Game: kalah\nFirst: Once\n\n1")
    release = hold(page, "import?*")
    for _ in range(2):
        button(page, "Import the text").click()
    release()
    expect(page.locator("#near-player")).to_contain_text("Once")
    assert len(server.ask("GET", "games", find="Once")) == 1


@pytest.mark.phone
@pytest.mark.requests_fail
def test_an_imports_error_is_in_view(page, server):
    server.client.post("/api/import", content="Plywise record 1\nGame: kalah\n\n1\n" * 20)
    open_library(page, imports=True)
    page.get_by_label("Or from text").fill("Game: kalah\n\n9")
    button(page, "Import the text").tap()
    expect(page.get_by_text("no such pit")).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Or from text")).to_have_value("Game: kalah\n\n9")


def test_a_large_tree_that_the_command_imported_opens(page, server, tmp_path):
    record = plywise.Record.of(start := plywise.game("gomoku").start(), "h8")
    others = [move for move in start.moves() if move != "h8"]
    for second, third in itertools.islice(itertools.permutations(others, 2), 12_000):
        record.root.children[0].child(second, 1).child(third, 0)
    plywise.write_games(tmp_path / "tree.sgf", [record])
    data = server.environment["PLYWISE_DATA"]
    printed = run("games", "import", tmp_path / "tree.sgf", PLYWISE_DATA=data).stdout
    page.goto(f"/?saved={re.search('[0-9]+', printed)[0]}")
    expect_position(page, record.final)
    page.keyboard.press("ArrowDown")
    expect_position(page, start.play(record.variations[0]))


def test_files_that_are_chosen_during_an_import_follow_it(page, server):
    open_library(page, imports=True)
    release = hold(page, "import?*")
    for name in ("Earlier", "Later"):
        content = f"Plywise record 1\nGame: kalah\nFirst: {name} file\n\n1\n".encode() * 2
        file = {"name": "a.ply", "mimeType": "text/plain", "buffer": content}
        page.get_by_label("From files").set_input_files(file)
    release()
    expect(page.locator("#saved li").first).to_contain_text("Later file")
    assert len(server.ask("GET", "games", find="file")) == 4


@pytest.mark.requests_fail
def test_the_list_fills_once_the_server_is_back(page, server):
    server.ask("POST", "games", {"game": "relay", "moves": "1"})
    page.goto("/?game=kalah")
    expect(button(page, "Games")).to_be_enabled()
    with server.stopped():
        button(page, "Games").click()
        expect(page.locator("#saved-fault")).to_contain_text("does not answer")
    expect(page.locator("#saved li").first).to_contain_text("Relay")
    expect(page.locator("#saved-fault")).to_be_empty()


def test_a_large_library_opens_bit_by_bit_and_is_exported_whole(page, tmp_path):
    record = plywise.Record.of(start := plywise.game("gomoku:rule=renju").start(), "h8")
    others = [move for move in start.moves() if move != "h8"]
    for second, third in itertools.islice(itertools.permutations(others, 2), 12_000):
        record.root.children[0].child(second, 1).child(third, 0).comment = "x" * 50
    plywise.write_games(file := tmp_path / "tree.lib", [record])
    assert file.stat().st_size > 512 << 10
    open_library(page, imports=True)
    page.get_by_label("From files").set_input_files(file)
    expect_position(page, record.final)
    assert page.locator("#moves .move").count() < 500
    page.locator("#moves .variation .move", has_text=re.compile("^c1$")).first.click()
    page.keyboard.press("ArrowRight")
    expect_position(page, start.play("h8 c1 a1"))
    with page.expect_download() as download:
        button(page, ".lib").click()
    download.value.save_as(tmp_path / "again.lib")
    assert (tmp_path / "again.lib").read_bytes() == file.read_bytes()


def test_renju_has_a_button_to_pass(page, server):
    start = plywise.game("gomoku:rule=renju").start()
    open_saved(page, server, str(start.game), "h8")
    button(page, "Pass").click()
    expect_position(page, start.play("h8 pass"))
    button(page, "Pass").click()
    expect(page.get_by_text("a draw, as both have passed").first).to_be_visible()
    expect(button(page, "Pass")).to_be_hidden()
