"""The JSON API of `plywise serve`: games, searches, files, limits and who may ask."""

import contextlib
import json
import time

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, given, settings, strategies
from serving import Server
from support import random_game, run

import plywise

TOKEN = "a-secret-of-20-chars"
LONG_SEARCH = {"game": "kalah", "time": 200}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server("--searches", 3, PLYWISE_DATA=tmp_path_factory.mktemp("data")) as running:
        yield running


def refusal(response):
    detail = response.json()["detail"]
    assert "\n" not in detail
    return response.status_code, detail


@contextlib.contextmanager
def searching(server, route="analysis", **question):
    """A search that has begun, and the rest of its events."""
    with server.client.stream("POST", f"/api/{route}", json=question) as response:
        assert response.is_success
        events = map(json.loads, response.iter_lines())
        next(event for event in events if event.get("analysis") or event.get("depth"))
        yield response.headers["Location"], events


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["kalah", "avalanche", "pawns", "gomoku:size=7,rule=renju"])
def test_a_game_played_move_by_move_follows_the_rules(server, name):
    positions, moves = random_game(name, 1)
    state = server.ask("POST", "games", {"game": name, "moves": moves[0], "play_on": True})
    for position, move in zip(positions[1:], moves[1:], strict=False):
        assert (state["board"]["position"], state["board"]["moves"]) == (
            str(position),
            position.moves(),
        )
        state = server.ask("PATCH", f"games/{state['id']}", {"play": move})
    assert state["finished"]
    assert state["board"]["outcome"]["winner"] == positions[-1].outcome().winner


@pytest.mark.thorough
def test_variations_and_comments_survive_a_restart_and_reach_the_terminal(tmp_path):
    with Server(PLYWISE_DATA=tmp_path) as server:
        number = server.ask("POST", "games", {"game": "gomoku", "moves": "h8 h9 g7"})["id"]
        change = {"at": ["h8"], "play": "i9", "by": "analyst", "comment": "<b>why not?</b>"}
        before = server.ask("PATCH", f"games/{number}", change)
        server.restart()
        assert server.ask("GET", f"games/{number}") == before
    assert [node["move"] for node in before["nodes"] if node["parent"] == 1] == ["h9", "i9"]
    run("games", "export", number, tmp_path / "game.ply", PLYWISE_DATA=str(tmp_path))
    [record] = plywise.read_games(tmp_path / "game.ply")
    assert record.moves == ["h8", "h9", "g7"]


def test_a_refused_move_changes_nothing(server):
    before = server.ask("POST", "games", {"game": "kalah", "moves": "2"})
    route = f"/api/games/{before['id']}"
    assert refusal(server.client.patch(route, json={"play": "9"}))[0] == 422
    assert refusal(server.client.patch(route, json={"at": ["5"], "play": "1"}))[0] == 409
    assert server.client.get(route).json() == before


@pytest.mark.parametrize(
    ("name", "formats"), [("relay", ["ply"]), ("kalah", ["sav"]), ("gomoku", ["psq", "sgf"])]
)
def test_an_exported_game_imports_as_the_same_moves(server, name, formats):
    moves = random_game(name, 2)[1]
    state = server.ask("POST", "games", {"game": name, "moves": " ".join(moves)})
    for kind in formats:
        file = server.ask("GET", f"games/{state['id']}/export", format=kind)
        answer = server.client.post(f"/api/import?name={file['name']}", content=file["content"])
        [number] = answer.json()["ids"]
        assert [node["move"] for node in server.ask("GET", f"games/{number}")["nodes"][1:]] == moves


def test_analysis_streams_and_marks_what_is_proven(server):
    question = {"game": "gomoku", "moves": "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1", "time": 200}
    last = server.search("analysis", **question)[-1]
    [line] = last["analysis"]["lines"]
    assert (last["stage"], line["score"]["result"], line["score"]["proven"]) == (
        "done",
        "win",
        True,
    )


def test_a_stopped_search_ends_with_its_result(server):
    with searching(server, **LONG_SEARCH) as (location, events):
        server.client.delete(location)
        *_, last = events
    assert last["stage"] == "done"
    assert last["analysis"]["seconds"] < LONG_SEARCH["time"] / 2


def test_searches_are_limited_but_the_engine_can_still_move_and_leaving_frees_a_seat(server):
    with searching(server, **LONG_SEARCH), searching(server, **LONG_SEARCH):
        status, detail = refusal(server.client.post("/api/analysis", json=LONG_SEARCH))
        assert (status, "at most 3 searches" in detail) == (429, True)
        assert server.search("reply", game="kalah", engine={"level": 2})[-1]["moves"]
    answers = (
        time.sleep(0.1) or server.client.post("/api/analysis", json={"game": "kalah", "depth": 1})
        for _ in range(1500)
    )
    assert any(answer.is_success for answer in answers)


@pytest.mark.thorough
def test_review_and_tree(server):
    review = server.search("review", game="pawns", moves="a1a2 c4c3", time=0.02)[-1]
    assert [verdict["move"] for verdict in review["moves"]] == ["a1a2", "c4c3"]
    assert "<svg" in server.search("explain", game="kalah", depth=1)[-1]["html"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "127.0.0.1.elsewhere.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
    ids=str,
)
def test_another_origin_or_host_is_refused(server, headers):
    assert server.client.get("/api/games", headers=headers).status_code == 403
    answer = server.client.post("/api/games", json={"game": "kalah"}, headers=headers)
    assert answer.status_code == 403


def test_a_websocket_from_another_origin_is_refused(server):
    handshake = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
        "Sec-WebSocket-Version": "13",
        "Origin": "http://elsewhere.example",
    }
    assert server.client.get("/api/games", headers=handshake).status_code == 403


@pytest.mark.thorough
def test_a_token_is_needed_once_it_is_set(tmp_path):
    with Server("--token", TOKEN, PLYWISE_DATA=tmp_path) as server:
        client = server.client
        assert f"?token={TOKEN}" in server.greeting
        assert client.get("/api/games").status_code == 401
        assert client.get(f"/?token={TOKEN}x").status_code == 401
        assert client.get("/api/games", headers={"Authorization": f"Bearer {TOKEN}"}).json() == []
        assert client.get(f"/?token={TOKEN}", follow_redirects=True).is_success
        assert client.get("/api/games").json() == []


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--host", "0.0.0.0"], "add a secret"), (["--token", "short"], "16 to 200"), (["go"], "go")],
)
def test_bad_settings_are_refused_before_listening(arguments, cause):
    result = run("serve", "--no-browser", *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


@pytest.mark.thorough
def test_a_port_in_use_is_named(server):
    assert f"port {server.port}" in run("serve", "--no-browser", "--port", server.port).stderr


def test_no_path_is_taken_as_a_game_or_an_evaluation(server, tmp_path):
    path = str(tmp_path / "game.py")
    for answer in (
        server.client.get("/api/position", params={"game": path}),
        server.client.post("/api/import", content=f"Plywise 1\nGame: {path}\n\n1\n"),
        server.client.post("/api/explain", json={"game": "gomoku", "evaluation": path}),
    ):
        assert refusal(answer)[0] == 422


def test_limits_are_refused_with_their_cause(server):
    post = server.client.post
    assert refusal(post("/api/import", content=b" " * 600_000)) == (
        413,
        "a request may have at most 512K",
    )
    assert refusal(post("/api/import", content=iter([b"1"])))[0] == 411
    assert "300" in refusal(post("/api/analysis", json={"game": "kalah", "time": 301}))[1]
    assert refusal(server.client.get("/api/games/999999"))[0] == 404


@pytest.mark.thorough
@pytest.mark.parametrize("mode", schemathesis.GenerationMode, ids=lambda mode: mode.value)
def test_generated_requests_cause_no_server_error(server, mode):
    schema = schemathesis.openapi.from_dict(server.client.get("/openapi.json").json())
    statuses = set()
    for name in ("kalah", "gomoku", "pawns"):
        number = server.ask("POST", "games", {"game": name, "moves": random_game(name, 0)[1][0]})[
            "id"
        ]

    @settings(max_examples=25, suppress_health_check=list(HealthCheck))
    @given(choices=strategies.data())
    def try_out(operation, choices):
        case = choices.draw(operation.as_strategy(generation_mode=mode))
        # Or hardly a request would get past its game's name or number.
        if choices.draw(strategies.booleans()):
            name = choices.draw(strategies.sampled_from(["kalah", "gomoku", "pawns"]))
            for part in (case.body, case.query, case.path_parameters):
                if isinstance(part, dict):
                    known = {"game": name, "id": number - choices.draw(strategies.integers(0, 2))}
                    part.update({key: known[key] for key in part.keys() & known})
        # Only the status is read: leaving ends any search that has begun.
        with requests.request(**case.as_transport_kwargs(server.address), stream=True) as response:
            statuses.add(response.status_code)
            assert response.status_code < 500

    for result in schema.get_all_operations():
        operation = result.ok()
        if mode.is_positive or operation.body or operation.query:
            try_out(operation)
    assert statuses >= ({200, 422} if mode.is_positive else {422})
