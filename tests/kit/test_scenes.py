"""What the front ends get from a game's declaration, and that they need nothing else."""

import re
import shutil
from pathlib import Path

import pytest
from serving import Server
from support import random_game, scene_game

import plywise
from plywise.core.endings import describe_ending, describe_result
from plywise.core.game import Outcome
from plywise.core.scenes import cells_of_move
from plywise.core.steps import steps_between
from plywise.core.view import Pits, Step
from plywise.games.catalogue import FEATURED

FLIPS, JUMPS, RINGS, SEEDS = map(scene_game, ["flips", "jumps", "rings", "seeds"])
SOURCE = Path(plywise.__file__).parent


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(FLIPS, JUMPS, RINGS, PLYWISE_DATA=tmp_path_factory.mktemp("data")) as running:
        yield running


def test_the_page_names_no_game():
    names = {name.partition(":")[0] for name in FEATURED}
    names |= {"renju", "othello", "oware", "morris", "checkers", "connect.?four", "tic.?tac"}
    files = [file for file in (SOURCE / "web" / "page").rglob("*") if file.is_file()]
    pattern = re.compile(rf"\b(?:{'|'.join(names)})\b", re.IGNORECASE)
    found = [
        (file.name, name) for file in files for name in pattern.findall(file.read_text("utf-8"))
    ]
    assert len(files) > 30 and found == []


@pytest.mark.parametrize("package", ["web", "terminal"])
def test_a_front_end_imports_no_particular_game(package):
    code = "".join(file.read_text("utf-8") for file in (SOURCE / package).rglob("*.py"))
    assert set(re.findall(r"plywise\.games(?:\.| import )(\w+)", code)) <= {"catalogue", "titles"}


@pytest.mark.parametrize("name", ["kalah", "relay", "avalanche:pits=3,stones=9", SEEDS])
def test_guessed_steps_lead_from_each_view_to_the_next(name):
    for seed in range(5):
        positions, moves = random_game(name, seed)
        for before, after, move in zip(positions, positions[1:], moves, strict=False):
            rows, source = (
                before.view().rows,
                (before.turn, int(cells_of_move(before, move)[0]) - 1),
            )
            for step in steps_between(before.view(), after.view(), source):
                rows[step.source[0]][step.source[1]] -= step.stones
                assert min(map(min, rows)) >= 0
                for side, pit in step.targets:
                    rows[side][pit] += step.stones // len(step.targets)
            assert rows == after.view().rows


def test_a_sowing_is_guessed_to_pass_the_store_and_feed_the_pits_that_it_captures():
    before, after = Pits([[0, 4, 0, 0], [1, 2, 5, 0]]), Pits([[0, 0, 1, 5], [0, 0, 6, 0]])
    assert steps_between(before, after, (0, 1)) == [
        Step("sow", 4, (0, 1), [(0, 2), (1, 0), (1, 1), (1, 2)]),
        Step("capture", 2, (1, 0), [(0, 3)]),
        Step("capture", 3, (1, 1), [(0, 3)]),
    ]


def test_an_ending_gives_the_points_with_the_winners_first():
    game = plywise.game(FLIPS)
    final = game.position("xxxx/oooo/oooo/oooo r")
    assert describe_ending(final, final.outcome()) == "The game is over: blue wins 12:4."
    assert describe_result(game, Outcome(0, (3, 9), "rules")) == "red wins 3:9"
    assert describe_result(game, Outcome(None, (8, 8), "rules")) == "a draw, 8:8"


@pytest.mark.thorough
def test_a_board_carries_its_games_declaration(server):
    board = server.ask("GET", "position", game=FLIPS, position="ox../..../..../.... r")
    assert (board["cells"], board["points"]) == ({"pass": []}, ["disc", "discs"])
    assert (board["colours"], board["formats"]) == (["#c0392b", "#2c5fa8"], ["ply"])
    board = server.ask("GET", "position", game="pawns:files=2")
    assert board["cells"] == {"a1a2": ["a1", "a2"], "b1b2": ["b1", "b2"]}
    assert board["points"] is None


@pytest.mark.thorough
def test_a_given_file_is_served_with_its_options_and_no_other_file_is(server, tmp_path):
    offer = server.ask("GET", "catalogue")["games"][0]
    assert offer["options"] == [{"name": "size", "choices": ["4", "6"]}]
    state = server.ask("POST", "games", {"game": f"{FLIPS}:size=6", "moves": "c2"})
    file = server.ask("GET", f"games/{state['id']}/export")
    [number] = server.client.post("/api/import", content=file["content"]).json()["ids"]
    assert server.ask("GET", f"games/{number}")["board"] == state["board"]
    assert len(state["board"]["view"]["contents"]) == 6

    other = shutil.copy(FLIPS, tmp_path)
    for name, cause in [
        (f"{FLIPS}:size=5", "size cannot be '5'"),
        (f"{JUMPS}:size=4", "has no options"),
        (f"{other}:size=4", "has no game"),
        (f"{FLIPS}:size=4/../seeds.py", "has no game"),
    ]:
        assert cause in server.client.get("/api/position", params={"game": name}).json()["detail"]


@pytest.mark.parametrize("name", ["kalah", "pawns", "gomoku:size=7", FLIPS, JUMPS])
def test_a_sketch_of_a_position_gives_its_text(server, name):
    for position in random_game(name, 4)[0][:8]:
        view = position.view()
        contents = view.rows if isinstance(view, Pits) else view.contents
        sketch = {"game": name, "turn": position.turn, "contents": contents}
        assert server.ask("POST", "position/text", sketch) == {"position": str(position)}


@pytest.mark.parametrize(
    ("name", "contents", "cause"),
    [
        ("kalah:pits=1", [[1, 0], [1]], "2 rows of 2"),
        ("kalah:pits=1", [[1, 0], [-1, 0]], "greater than or equal to 0"),
        ("pawns", [], "4 rows of 4"),
        (RINGS, [[2, None, None]] + [[None] * 3] * 2, "from 0 to 1"),
        (RINGS, [[None, 0, None]] * 3, "row 2 is on no point"),
    ],
)
def test_a_bad_sketch_is_refused(server, name, contents, cause):
    sketch = {"game": name, "turn": 0, "contents": contents}
    answer = server.client.post("/api/position/text", json=sketch)
    assert answer.status_code == 422 and cause in answer.json()["detail"]
