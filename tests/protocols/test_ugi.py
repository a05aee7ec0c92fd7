"""`plywise ugi`, spoken to as managers speak to it."""

import random
import re

import pytest
from piping import run_script
from support import COMMAND, Conversation, random_game, run

UGI = "plywise.cli.main", "ugi", "kalah"


@pytest.fixture
def engine():
    with Conversation(
        [*COMMAND, "ugi", "mancala"], ("info depth", "id ", "option ")
    ) as conversation:
        assert conversation.ask("ugi") == "ugiok"
        assert conversation.ask("setoption name hash value 16", "isready") == "readyok"
        yield conversation


def test_extra_turns_and_results(engine):
    assert engine.ask("uginewgame", "position startpos", "go depth 10") == "bestmove 3"
    assert re.match(
        r"info depth 10 score cp \d+00 time \d+ nodes \d+ nps \d+ pv 3 6", engine.remarks[-1]
    )
    assert engine.ask("position startpos moves 3", "query p1turn") == "response true"
    assert engine.ask("position startpos moves 3 6", "query p1turn") == "response false"
    assert engine.ask("query result") == "response none"
    assert engine.ask("position startpos moves 3", "query p1turn") == "response true"
    ending = "position fen 0,0,0,0,0,1/3/0,0,0,2,0,0/15 s"
    assert engine.ask(ending, "query gameover") == "response false"
    assert engine.ask(f"{ending} moves 6", "query gameover") == "response true"
    assert engine.ask("query result") == "response p2win"
    assert "the game is over" in engine.ask("go depth 1")
    assert engine.ask() == "bestmove 0000"


def test_go_takes_uci_clocks_and_refuses_limits_that_it_does_not_know(engine):
    assert re.fullmatch("bestmove [1-6]", engine.ask("go wtime 200 btime 200 winc 0 binc 0"))
    assert "no limit" in engine.ask("go seconds 1")
    assert engine.ask() == "bestmove 0000"


def test_a_bad_position_is_reported_and_changes_nothing(engine):
    assert "pit 3 is empty" in engine.ask(
        "position startpos moves 1", "position startpos moves 3 3"
    )
    assert engine.ask("query p1turn") == "response false"


@pytest.mark.thorough
@pytest.mark.parametrize("position", ["startpos", "fen 0,0,0,0,0,1/3/0,0,0,2,0,0/15 s"])
def test_an_infinite_search_answers_pings_and_waits_for_stop(engine, position):
    assert engine.ask(f"position {position}", "go infinite", "isready") == "readyok"
    assert engine.ask("isready") == "readyok"
    assert re.fullmatch("bestmove [1-6]", engine.ask("stop"))
    engine.tell("go infinite", "quit")
    assert engine.process.wait(300) == 0


def test_a_managers_quit_ends_a_search_that_has_a_limit(engine):
    engine.tell("go movetime 3600000", "quit")
    assert engine.process.wait(300) == 0


@pytest.mark.thorough
@pytest.mark.parametrize("ending", ["", "quit\n", "go infinite\nstop\nquit\n"])
def test_a_scripts_searches_reach_their_limits(ending):
    printed = run_script(UGI, f"go depth 14\ngo nodes 300000\n{ending}").stdout
    first, second, *_ = re.findall(r"depth (\d+) .* nodes (\d+) .*\nbestmove", printed)
    assert (first[0], second[1]) == ("14", "300000")


@pytest.mark.thorough
@pytest.mark.parametrize("limit", ["", "infinite", "depth 1000", "movetime 2147483647"])
@pytest.mark.parametrize("ending", ["", "quit\n"])
def test_a_search_with_no_real_limit_ends_with_the_input(limit, ending):
    result = run_script(UGI, f"go {limit}\n{ending}")
    assert re.search("\nbestmove [1-6]\n$", result.stdout)


@pytest.mark.parametrize("limit", ["movetime 5", "nodes 1", "p1time 90 p2time 0 p1inc 1 p2inc 1"])
def test_limits(engine, limit):
    assert re.fullmatch("bestmove [1-6]", engine.ask(f"go {limit}"))


def test_a_win_is_counted_in_moves():
    script = "position startpos moves h8 g6 f6 g5 f7 g4 h7 g3 g2 a1\ngo depth 4\n"
    assert re.search("score mate 3 .*\nbestmove g7\n$", run("ugi", "gomoku", stdin=script).stdout)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "name", ["kalah", "relay", "avalanche", "pawns", "gomoku:size=7,rule=renju"]
)
def test_generated_dialogues(name):
    chooser, (positions, moves) = random.Random(name), random_game(name, 0)
    words = (
        "go depth nodes movetime p1time p2inc movestogo infinite stop position startpos fen moves"
    )
    words += (
        " query p1turn result setoption name value Hash Threads ugi isready uginewgame 0 2 -1 é \0"
    )
    makers = [
        lambda: " ".join(chooser.choices([*words.split(), "9" * 19], k=chooser.randrange(6))),
        lambda: " ".join(
            ["go", *chooser.choices([*words.split(), "9" * 19], k=chooser.randrange(4))]
        ),
        lambda: (
            f"setoption name {chooser.choice(['Hash', 'Threads'])} value {chooser.randrange(-1, 4)}"
        ),
        lambda: f"position startpos moves {' '.join(moves[: chooser.randrange(len(moves) + 1)])}",
        lambda: f"position fen {chooser.choice(positions)} moves {chooser.choice(moves)}",
        lambda: "go depth 2",
    ]
    lines = [chooser.choice(makers)() for _ in range(300)]
    result = run("ugi", name, stdin="\n".join([*lines, "query gameover\n"]))
    assert (result.returncode, result.stderr) == (0, "")
    replies = result.stdout.splitlines()
    assert replies[-1].startswith("response ")
    searches = sum(line.split()[:1] == ["go"] for line in lines)
    assert sum(reply.startswith("bestmove ") for reply in replies) == searches
