"""`pbrain-plywise`, spoken to as Yixin-Board speaks to it. Its points are `row,column`."""

import re

import pytest
from support import PBRAIN, Conversation

import plywise

GREETING = ("info show_detail 3", "yxshowinfo", "START 15 15")
SETTINGS = (
    *("INFO max_node 4000", "INFO timeout_match 100000000", "INFO time_left 100000000"),
    *("INFO timeout_turn 2000000", "INFO max_depth 225", "INFO time_increment 0"),
    *("INFO caution_factor 3", "INFO thread_num 1", "INFO hash_size 16384", "INFO vcthread 0"),
)
OPEN_THREE = "h8 a1 i8 a3 j8"


@pytest.fixture
def engine():
    plywise.perft(plywise.game("gomoku").start(), 0)
    with Conversation([PBRAIN], ("MESSAGE", "INFO")) as conversation:
        assert conversation.ask(*GREETING) == "OK"
        conversation.tell(*SETTINGS)
        yield conversation


def point(move):
    return f"{15 - int(move[1:])},{ord(move[0]) - ord('a')}"


def move(text):
    row, column = map(int, re.split("[, ]", text))
    return f"{chr(ord('a') + column)}{15 - row}"


def show(engine, moves, command="yxboard"):
    """It starts a game before every position, and the side to move is always 1."""
    moves = moves.split()
    assert engine.ask("start 15 15") == "OK"
    stones = (f"{point(each)},{1 + (len(moves) - ply) % 2}" for ply, each in enumerate(moves))
    engine.remarks.clear()
    engine.tell(command, *stones, "done")


def remarks(engine, *lines):
    """What these commands make it say, if none has an answer."""
    engine.remarks.clear()
    assert engine.ask(*lines, "ABOUT").startswith("name=")
    return [line.strip() for line in engine.remarks]


def value_after(moves):
    position = plywise.game("gomoku").start().play(moves)
    return plywise.analyse(position, nodes=30_000, threads=1).lines[0].score.value


def test_it_offers_threads_and_memory(engine):
    said = "".join(engine.remarks)
    assert int(re.search(r"MESSAGE INFO MAX_THREAD_NUM (\d+)", said)[1]) >= 1
    assert 10 < int(re.search(r"MESSAGE INFO MAX_HASH_SIZE (\d+)", said)[1]) < 31


def test_its_rule_2_is_renju(engine):
    engine.tell("INFO rule 2")
    show(engine, "g8 a1 i8 a3 h7 a5 h6 a7")
    assert engine.ask("yxshowforbid") == "FORBID 0707."


def test_several_lines_are_drawn_and_named_as_on_its_board(engine):
    show(engine, "h8 a1 i8 a3 j8")
    assert move(engine.ask("info nbestsym 0", "yxnbest 3")) in ("g8", "k8")
    said = "".join(engine.remarks[-(3 * 8 + 5) :])
    drawn = re.findall(r"INFO PV (\d)\n(?:.*\n)*?INFO BESTLINE (\d+,\d+).*\nINFO PV DONE", said)
    assert [rank for rank, _ in drawn[-3:]] == ["0", "1", "2"]
    logged = re.findall(r"MESSAGE \(\d\) \S+ (\w+)", said)[-3:]
    assert [move(each) for _, each in drawn[-3:]] == [name.lower() for name in logged]
    assert f"MESSAGE REALTIME BEST {drawn[-3][1]}\n" in said
    assert f"MESSAGE REALTIME LOSE {drawn[-1][1]}\n" in said and "INFO EVAL -M" in said


def test_lines_come_during_the_search(engine):
    show(engine, "h8 h9")
    engine.tell("INFO max_node -1", "yxnbest 2")
    while "INFO PV DONE" not in engine.process.stdout.readline():
        pass
    assert re.fullmatch(r"\d+,\d+", engine.ask("yxstop"))


def test_blocked_points_last_until_they_are_freed(engine):
    def answer(*commands):
        engine.tell(*commands)
        show(engine, "h8 a1 i8 a3 j8 g8 k8 a5", "board")
        return move(engine.ask())

    block = ("yxblock", point("l8"), "done")
    assert answer() == "l8" != answer(*block)
    assert answer() != "l8" == answer("yxblockundo", point("l8"), "done")
    assert answer(*block, "yxblockreset", "yxblockpathreset") == "l8"


@pytest.mark.thorough
@pytest.mark.parametrize(("command", "stones"), [("yxbalanceone 0", 1), ("yxbalancetwo 0", 2)])
def test_it_evens_out_a_lead(engine, command, stones):
    opening = "h8 g9 h7 a1"
    show(engine, opening)
    moves = list(map(move, engine.ask("INFO max_node 40000", command).split()))
    assert len(moves) == stones
    assert abs(value_after([opening, *moves])) < value_after(opening) / 3


def test_swap2_in_three_steps(engine):
    opened = remarks(engine, "yxswap2step1")
    assert [line.split()[2] for line in opened] == ["MOVE1", "MOVE2", "MOVE3"]
    assert len({line.split(maxsplit=3)[3] for line in opened}) == 3
    for moves, step, answer in [
        ("h8 a1 i8", "yxswap2step2", "SWAP1 YES"),
        ("a1 h8 o15", "yxswap2step2", "SWAP1 NO"),
        (OPEN_THREE, "yxswap2step3", "SWAP2 YES"),
        ("a1 h8 o15 i8 a15", "yxswap2step3", "SWAP2 NO"),
    ]:
        show(engine, moves)
        assert remarks(engine, step) == [f"MESSAGE SWAP2 {answer}"]
    assert engine.ask("yxswap2step2") == "ERROR this step of Swap2 needs 3 stones, not 5"


def test_after_taking_black_it_plays_black(engine):
    """No new board comes between the pick and the person's move."""
    show(engine, OPEN_THREE)
    remarks(engine, "yxswap2step3")
    assert move(engine.ask(f"turn {point('o15')}")) in ("g8", "k8")
    assert "INFO EVAL +M3\n" in engine.remarks


def test_the_database_is_empty_and_what_is_declined_keeps_the_dialogue_in_step(engine):
    for query in ("yxquerydatabaseall", "yxquerydatabaseallt"):
        assert remarks(engine, query, "7,7", "6,7", "done") == ["MESSAGE DATABASE DONE"]
    for lines in (
        ["yxeditlabeldatabase 7,7 a", "7,7", "done"],
        ["yxhashdump", "begin"],
        ["yxdraw"],
    ):
        assert engine.ask(*lines, "ABOUT").startswith("UNKNOWN")
        assert engine.ask().startswith("name=")


def test_pondering_gives_way_to_every_command(engine):
    engine.tell("INFO pondering 1")
    show(engine, "h8", "board")
    played = ["h8", move(engine.ask())]
    for reply in ("a1", "a3", "a5"):
        assert remarks(engine, "yxquerydatabaseallt", "done") == ["MESSAGE DATABASE DONE"]
        played += [reply, move(engine.ask(f"turn {point(reply)}"))]
    assert plywise.game("gomoku").start().play(played)
    engine.tell("END")
    assert engine.process.wait(300) == 0
