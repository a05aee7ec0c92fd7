"""The full-screen review, exercises, values and warnings, at 80x24."""

import pytest
from screens import driven, press, settle, shows, sit, tells

import plywise
from plywise.playing.exercises import PuzzleSeries
from plywise.playing.puzzles import PuzzleFinder
from plywise.playing.saved_review import load_review
from plywise.records.library import Library
from plywise.terminal.screens.game_app import GameApp
from plywise.terminal.screens.puzzle_app import PuzzleApp

pytestmark = [pytest.mark.thorough, pytest.mark.usefixtures("unhurried_coach")]
HEXAPAWN = "pawns:files=3,ranks=3"


async def play(pilot, move):
    pilot.app.screen._board.point_at(move)
    await press(pilot, "space")


@driven
async def test_a_review_explains_exports_and_teaches(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = sit(HEXAPAWN, [1], library=(library := Library(tmp_path / "games.sqlite")))
    session.play(moves := ["a1a2", "c3c2", "a2b3"])
    async with (app := GameApp(session)).run_test() as pilot:
        assert tells(app, "v to review, y for a rematch")
        await press(pilot, "v")
        assert tells(app, "2. Black's c3c2 was a blunder") and tells(app, "Best was b3a2")
        await press(pilot, "w")
        assert tells(app, "c3c2 [a2b3]")
        await press(pilot, "b", "right")
        assert app.screen._session.node.path()[:2] == ["a1a2", "b3a2"] and tells(app, "b3a2 [")
        await press(pilot, "escape", "left")
        assert tells(app, "1. White's a1a2 was good: b1b2 holds out longer.")
        await press(pilot, "x", "x")
        assert tells(app, "Wrote plywise-1-review-2.ply")

        await press(pilot, "l")
        assert tells(app, "At ply 2, black played c3c2")
        await play(pilot, "b3b2")
        assert tells(app, "b3b2 is a blunder") and tells(app, "Try again")
        await play(pilot, "b3a2")
        assert tells(app, "Yes: b3a2 is the best move")
        await press(pilot, "n")
        assert tells(app, "No mistake is left")
        await press(pilot, "escape", "escape", "y")
    assert app.return_value == "rematch"
    assert session.record.moves == moves and not session.record.variations
    assert load_review(library, 1, session.record)["turning_point"] == 2
    assert plywise.read_games("plywise-1-review.ply")[0].variations


@driven
async def test_a_review_can_be_left_while_it_runs():
    session = sit("kalah", moves="3 3")
    async with (app := GameApp(session)).run_test() as pilot:
        await pilot.press("v", "escape")
        await press(pilot, "1")
        assert tells(app, "plays 1")


@driven
async def test_values_rules_and_warnings():
    session = sit(HEXAPAWN, moves="a1a2")
    async with (app := GameApp(session)).run_test() as pilot:
        await press(pilot, "e")
        assert tells(app, "b3a2 win in 3 plies") and tells(app, "c3c2 loss in 2 plies")
        await press(pilot, "g")
        assert shows(app, "A pawn steps one square ahead")
        await press(pilot, "escape", "c")
        app._board.point_at("c3c2")
        await press(pilot, "space")
        assert tells(app, "Careful with c3c2") and session.record.moves == ["a1a2"]
        app._board.point_at("c3c2")
        await press(pilot, "space")
        assert session.record.moves == ["a1a2", "c3c2"]


@driven
async def test_a_puzzle_takes_only_its_solution():
    game = plywise.game("kalah:pits=4,stones=3")
    async with (app := PuzzleApp(PuzzleSeries(PuzzleFinder(game, 1), None))).run_test() as pilot:
        await settle(pilot)
        first = app.screen.exercise
        others = set(game.start().play(first.moves).moves()) - {first.solution[0]}
        await press(pilot, min(others))
        assert tells(app, "Try again")
        await press(pilot, first.solution[0])
        assert tells(app, "Yes: ")
        await press(pilot, "n", "s")
        assert app.screen.exercise != first and tells(app, "The solution is")
