"""The main jobs, from a cold cache. `.ci/systems` runs these on other systems too."""

import ctypes
import json
import os
import re
import subprocess
import sys
import urllib.request

import pytest
from support import COMMAND, PBRAIN, SIGNATURE, TIC_TAC_TOE, Conversation, run

from plywise.native.reserving import commit, reserve
from plywise.native.structs import INT8, array

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module", autouse=True)
def cold_folders(tmp_path_factory):
    """The tests share them, so each family's first test is the one that finds nothing compiled."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLYWISE_CACHE", str(tmp_path_factory.mktemp("cold cache é")))
        patch.setenv("PLYWISE_DATA", str(tmp_path_factory.mktemp("data é")))
        yield


def answer(*arguments):
    result = run(*arguments, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_a_first_game_of_gomocup_does_not_wait_for_the_compiler(tmp_path):
    """As Piskvork does it: in another folder, with CR LF, and with one pipe for all output."""
    with Conversation([PBRAIN], "MESSAGE", cwd=tmp_path, stderr=subprocess.STDOUT) as brain:
        brain.process.stdin.reconfigure(newline="\r\n")
        assert brain.ask("START 20") == "OK"
        brain.tell("INFO max_memory 367001600", "INFO timeout_turn 100", "INFO timeout_match 0")
        threatened = ["BOARD", "4,9,1", *(f"{column},9,2" for column in range(5, 9)), "DONE"]
        assert brain.ask(*threatened) == "9,9"
        assert "until it has compiled" in brain.remarks[0]

        brain.remarks.clear()
        assert brain.ask("INFO timeout_turn 3000000", "INFO max_depth 9", "RESTART") == "OK"
        assert re.fullmatch(r"\d+,\d+", brain.ask("TURN 9,9"))
        assert brain.remarks[0].startswith("MESSAGE depth 9 ")
        brain.tell("END")
        assert brain.process.wait(60) == 0


def test_ugi_compiles_while_it_listens():
    with Conversation([*COMMAND, "ugi", "kalah"], "info") as engine:
        assert engine.ask("isready") == "readyok"
        assert re.fullmatch("bestmove [1-6]", engine.ask("position startpos", "go depth 6"))
        engine.tell("quit")
        assert engine.process.wait(60) == 0


def test_node_signature():
    assert answer("bench", "--threads", 1)["signature"] == SIGNATURE


def test_a_solve_on_two_threads():
    assert (
        answer("solve", "kalah:stones=3", "--threads", 2, "--no-books", "--no-tables")["margin"]
        == 2
    )


def test_a_table_is_enlarged_and_removed_while_another_process_uses_it():
    def build(stones):
        return answer("tables", "build", "kalah:pits=4", "--stones", stones)

    def search():
        assert engine.ask("position fen 1,0,1,1/9/0,1,1,0/10 s", "go depth 20").startswith("bestm")
        return re.search(r"score \w+ \S+", engine.remarks[-1])[0]

    folder = os.path.dirname(build(8)["path"])  # noqa: PTH120
    with Conversation([*COMMAND, "ugi", "kalah:pits=4"], "info") as engine:
        first = search()
        assert [build(stones)["stones"] for stones in (10, 12)] == [10, 12]
        assert run("tables", "verify").returncode == 0
        assert search() == first
        assert run("tables", "remove", "kalah:pits=4").returncode == 0
        assert search() == first
        engine.tell("quit")
        assert engine.process.wait(60) == 0
    build(8)
    assert {name.rpartition(".")[2] for name in os.listdir(folder)} <= {"table", "lock"}  # noqa: PTH208


def test_a_users_game_is_solved():
    assert answer("solve", TIC_TAC_TOE)["result"] == "draw"


def test_check_breaks_off_a_function_that_never_returns(tmp_path):
    with open(TIC_TAC_TOE, encoding="utf-8") as rules:  # noqa: PTH123
        source = rules.read() + "\ndef evaluate(state):\n    while True:\n        pass\n"
    (game := tmp_path / "endless.py").write_text(source, "utf-8")
    assert "never returns" in run("check", game).stdout


def test_a_game_is_played_and_saved():
    played = run("play", "kalah", "--level", 1, stdin="3\nquit\n")
    assert (played.returncode, "South plays 3" in played.stdout) == (0, True)
    assert "kalah" in run("games").stdout.lower()


def test_a_match_against_an_outside_program():
    players = "depth=2", f"gomocup:{PBRAIN}"
    result = run("match", "gomoku:size=9", *players, "--games", 2, "--depth", 2)
    assert (result.returncode, "Games: 2" in result.stdout) == (0, True), result.stderr
    assert "forfeit" not in result.stdout.lower()


def test_the_page_is_served():
    with Conversation([*COMMAND, "serve", "--no-browser", "--port", "0"], "\0") as server:
        address = re.search(r"http://127\.0\.0\.1:\d+/", server.ask())[0]
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(address, timeout=120) as page:
            script = re.search(r'<script[^>]* src="([^"]+)"', page.read().decode())[1]
        with direct.open(address + script.lstrip("./"), timeout=120) as module:
            assert module.headers.get_content_type() == "text/javascript"


@pytest.mark.skipif(sys.platform != "win32", reason="other systems commit a page when it is used")
def test_only_what_is_asked_for_is_committed():
    def is_committed(offset):
        region, address = (
            (ctypes.c_uint32 * 12)(),
            ctypes.c_void_p(ctypes.addressof(items) + offset),
        )
        assert ctypes.windll.kernel32.VirtualQuery(address, region, ctypes.sizeof(region))
        return region[8] == 0x1000

    items = reserve(array(INT8, 1 << 30))
    assert commit(items, 1 << 20)
    assert (is_committed(2**20 - 1), is_committed(2**20)) == (True, False)
