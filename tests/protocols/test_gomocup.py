"""`pbrain-plywise`, spoken to as managers speak to it."""

import random
import re
import subprocess

import pytest
from piping import run_script
from support import PBRAIN, Conversation, vectors

import plywise
from plywise.protocols.clock import seconds_to_think

POINT = r"\d+,\d+"
BRAIN = ["plywise.protocols.gomocup"]


@pytest.fixture
def brain():
    plywise.perft(plywise.game("gomoku").start(), 0)
    with Conversation([PBRAIN], "MESSAGE") as conversation:
        assert conversation.ask("INFO max_depth 3", "START 15") == "OK"
        yield conversation


def board(ours="", theirs="", command="BOARD"):
    stones = [f"{point},1" for point in ours.split()] + [f"{point},2" for point in theirs.split()]
    return command, *stones, "DONE"


def test_a_piped_script_with_windows_habits():
    script = b"\xef\xbb\xbfabout\r\n\r\ninfo RULE 1\r\nstart 20\r\n"
    script += b"Info max_node 99\r\nbegin\r\nEND\r\nABOUT\r\n"
    result = subprocess.run([PBRAIN], input=script, capture_output=True, timeout=300)
    about, started, _, move = result.stdout.decode().splitlines()
    assert re.fullmatch('name="Plywise", version="[^"]+", author="[^"]+"', about)
    assert (started, move, result.returncode, result.stderr) == ("OK", "10,9", 0, b"")


@pytest.mark.parametrize(
    ("ending", "grace"), [("", 0), ("INFO max_depth 1000\nTURN 0,0\nYXSTOP\n", 0), ("END\n", 300)]
)
def test_a_scripts_search_reaches_its_limit(ending, grace):
    script = f"START 15\nINFO max_depth 6\nBOARD\n7,7,2\nDONE\n{ending}"
    assert run_script(BRAIN, script, grace).stdout.startswith("OK\nMESSAGE depth 6 ")


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("limit", "ending"), [("timeout_turn 999999999", ""), ("timeout_turn 3600000", "END\n")]
)
@pytest.mark.parametrize("asking", ["BEGIN", "SWAP2BOARD\nDONE"])
def test_end_stops_any_search_and_the_end_of_input_an_endless_one(limit, ending, asking):
    printed = run_script(BRAIN, f"START 15\nINFO {limit}\n{asking}\n{ending}").stdout
    assert re.search(f"{POINT}\n$", printed)


def test_sizes(brain):
    assert [brain.ask(f"START {size}") for size in (5, 22)] == ["OK", "OK"]
    assert brain.ask("RECTSTART 9,9") == brain.ask("RESTART") == "OK"
    for line in ("START 4", "START 23", "START", "RECTSTART 9,10"):
        assert brain.ask(line).startswith("ERROR ")
    assert brain.ask("BEGIN") == "4,4"


def test_it_blocks_wins_and_takes_back(brain):
    assert brain.ask(*board("0,3 9,9 9,11", "1,3 2,3 3,3 4,3")) == "5,3"
    assert brain.ask("TURN 5,3").startswith("ERROR 5,3 is taken")
    assert brain.ask("TAKEBACK 5,3") == brain.ask("TAKEBACK 4,3") == "OK"
    assert brain.ask("TAKEBACK 4,3").startswith("ERROR")
    assert brain.ask("TURN 4,3") == "5,3"
    assert brain.ask(*board("0,0 0,1 0,2 0,3", "1,3 2,3 3,3 4,3")) == "0,4"
    assert "over" in brain.ask("TURN 14,14")


def test_the_rule_and_our_colour_decide_what_wins(brain):
    six = "0,0 1,0 2,0 4,0 5,0"
    as_black, as_white = (
        board(six, "9,9 9,12 12,9 12,13 5,9"),
        board(six, "9,9 9,12 12,9 12,13 5,9 2,12"),
    )
    wins = [
        brain.ask(f"INFO rule {rule}", *stones) == "3,0"
        for rule in (0, 1, 4)
        for stones in (as_black, as_white)
    ]
    assert wins == [True, True, False, False, False, True]


def test_caro_takes_no_five_that_is_closed_at_both_ends(brain):
    stones = board("1,0 2,0 3,0 4,0 14,14 14,12", "0,0 6,0 7,7 8,7 9,7 10,7")
    replies = [brain.ask(f"INFO rule {rule}", *stones) for rule in (1, 9)]
    assert replies[0] == "5,0" != replies[1]


def test_forbidden_points(brain):
    for case in vectors("renju_forbidden"):
        cells = case["position"][:-2].replace("/", "")
        black, white = (
            " ".join(
                f"{index % 15},{index // 15}" for index, cell in enumerate(cells) if cell == stone
            )
            for stone in "xo"
        )
        reply = brain.ask("INFO rule 4", *board(black, white, "yxboard"), "YXSHOWFORBID")
        expected = {f"{ord(move[0]) - 97:02}{15 - int(move[1:]):02}" for move in case["forbidden"]}
        assert re.fullmatch(r"FORBID (\d{4})*\.", reply)
        assert set(re.findall(r"\d{4}", reply)) == expected


def test_swap2(brain):
    three = brain.ask("SWAP2BOARD", "DONE").split()
    assert len(set(three)) == 3 and all(re.fullmatch(POINT, point) for point in three)
    assert brain.ask("SWAP2BOARD", "7,7", "0,0", "8,7", "DONE") == "SWAP"
    assert re.fullmatch(POINT, brain.ask("TURN 0,14"))
    assert re.fullmatch(
        POINT, brain.ask("SWAP2BOARD", "0,0", "7,7", "14,14", "8,7", "0,14", "DONE")
    )
    assert brain.ask("SWAP2BOARD", "7,7", "DONE").startswith("ERROR")
    assert brain.ask("SWAP2BOARD", "7,7", "1,1", "7,7", "DONE").startswith("ERROR")


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("rule 8", "rule 8 is not supported"),
        ("rule 2", "rule 2 is not supported"),
        ("max_memory 1000000", "max_memory 1000000 is too small; Plywise needs"),
        ("thread_num 999", "threads cannot be 999"),
        ("timeout_turn soon", "a number for timeout_turn"),
    ],
)
def test_a_bad_setting_is_reported_at_the_next_move(brain, setting, cause):
    assert brain.ask(f"INFO {setting}", "INFO folder /nowhere", "RESTART") == "OK"
    assert re.match(f"ERROR .*{cause}", brain.ask("BEGIN"))
    assert brain.ask(f"INFO {setting.split()[0]} 0", "BEGIN") == "7,7"


def test_stop_and_end_reach_a_search_and_no_command_is_lost(brain):
    brain.tell("INFO max_depth 0", "INFO timeout_turn 999999999")
    assert re.fullmatch(POINT, brain.ask("BEGIN", "ABOUT", "YXSTOP", "YXHASHCLEAR", "FLY away"))
    assert brain.ask().startswith("name=")
    assert brain.ask().startswith("UNKNOWN ")
    brain.tell("TURN 0,0", "END")
    assert (brain.process.wait(300), brain.process.stdout.read()) == (0, "")


def test_the_clock_lasts():
    assert seconds_to_think() is None
    assert seconds_to_think(0) == seconds_to_think(5, -3) == 0.001
    assert 0.05 < seconds_to_think(0.1, 1000) < 0.09
    clock = 10
    for _ in range(242):  # every move of the largest board, each a little late
        clock -= seconds_to_think(30, clock) + 0.004
        assert clock > 0


def generated_dialogue(chooser):
    def number():
        return chooser.choice([*range(8)] * 4 + [-1, 15, 22, 10**12, 10**30, "", "x", "٣"])

    def point():
        return f"{number()},{number()}"

    makers = [
        *[lambda: f"TURN {point()}"] * 6,
        lambda: f"START {number()}",
        lambda: f"TAKEBACK {point()}",
        lambda: f"RECTSTART {point()}",
        lambda: "\n".join(board(" ".join(point() for _ in range(chooser.randrange(4))), "0,0")),
        lambda: "\n".join(
            ["SWAP2BOARD", *(point() for _ in range(chooser.choice([0, 3, 5]))), "DONE"]
        ),
        lambda: f"{point()},{number()}",
        lambda: f"INFO {chooser.choice(['rule', 'max_depth', 'max_node', 'hash_size'])} {number()}",
        lambda: (
            f"INFO {chooser.choice(['time_left', 'timeout_match', 'thread_num', ''])} {number()}"
        ),
        lambda: "INFO rule 4\nINFO thread_num 1\nINFO hash_size 0",
        *[
            lambda: chooser.choice(
                ["BEGIN", "RESTART", "DONE", "YXSTOP", "YXSHOWFORBID", "YXHASHCLEAR"]
            )
        ]
        * 3,
        lambda: chooser.choice(["BOARD", "YXBOARD", "SWAP2BOARD", "\0", "\x1c", "é" * 300_000]),
    ]
    lines = ["INFO timeout_turn 1", *(chooser.choice(makers)() for _ in range(600))]
    return "\n".join([*lines, "DONE", "ABOUT\n"]).encode()


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(6))
def test_generated_dialogues(seed):
    script = generated_dialogue(random.Random(seed))
    result = subprocess.run([PBRAIN], input=script, capture_output=True, timeout=300)
    assert (result.returncode, result.stderr) == (0, b"")
    *replies, last = result.stdout.decode("ascii").splitlines()
    assert last.startswith("name=")
    assert any(re.fullmatch(POINT, reply) for reply in replies)
    for reply in replies:
        assert re.fullmatch(rf"OK|SWAP|{POINT}( {POINT})*|(ERROR|UNKNOWN|MESSAGE|FORBID) .+", reply)
