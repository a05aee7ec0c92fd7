"""Endgame tables: their values, their files, and the commands that look after them."""

import errno
import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import COMMAND, DATA, perfect_value, run

import plywise
from plywise.errors import TableError
from plywise.games.sowing.endgames import files, provider, upkeep
from plywise.games.sowing.endgames.index import count_entries, index_of, lay_out
from plywise.games.sowing.rules import other_row, own_row

RULES = ["kalah:capture=facing", "kalah:capture=always", "kalah:capture=never"]
RULES += ["relay:stones=4", "avalanche:stones=4"]
NAME = "kalah:pits=4,stones=3"
MARGIN = 6
# The command line, which says so and blocks when a new table is about to replace the old.
BLOCKING = """
import pathlib, sys, threading
from plywise.cli.main import main
rename = pathlib.Path.replace
def replace(path, target):
    if str(target).endswith(".table"):
        print("blocked", flush=True)
        threading.Event().wait()
    return rename(path, target)
pathlib.Path.replace = replace
sys.exit(main())
"""


def build(name, stones, threads=2):
    game = plywise.game(name)
    upkeep.build(game, stones, threads, None, lambda *_: None)
    return game.table_rule()


def random_position(game, stones, chooser):
    while True:
        pits = [0] * (2 * game.pits)
        for place in chooser.choices(range(len(pits)), k=stones):
            pits[place] += 1
        south, north = (",".join(map(str, row)) for row in (pits[: game.pits], pits[game.pits :]))
        if not (position := game.position(f"{south}/0/{north}/0 s")).outcome():
            return position


def entry(stored, position):
    table, board = lay_out(position.game.pits, stored.stones, stored.values), position.board()
    return stored.values[index_of(table, own_row(board, 0), other_row(board, 0))]


@pytest.mark.parametrize(("pits", "stones"), [(1, 30), (2, 14), (3, 8), (6, 4), (12, 2)])
@pytest.mark.parametrize("rule", RULES)
def test_entries_agree_with_plain_minimax(rule, pits, stones):
    game, chooser = plywise.game(f"{rule},pits={pits}"), random.Random(rule)
    stored = files.find(build(str(game), stones))
    for _ in range(12):
        position = random_position(game, chooser.randint(2, stones), chooser)
        assert entry(stored, position) == perfect_value(position), position


@pytest.mark.thorough
@pytest.mark.parametrize(("pits", "stones"), [(3, 30), (4, 20), (6, 14), (9, 8)])
@pytest.mark.parametrize("rule", RULES)
def test_larger_entries_agree_with_a_search_that_uses_no_table(rule, pits, stones):
    game, chooser = plywise.game(f"{rule},pits={pits}"), random.Random(rule)
    stored, engine = files.find(build(str(game), stones)), plywise.Engine(threads=1)
    for _ in range(5):
        position = random_position(game, stones, chooser)
        assert entry(stored, position) == engine.solve(position, tables=False).margin, position


def test_threads_and_a_smaller_table_to_start_from_change_no_byte():
    path = build("kalah", 13, threads=1).path
    whole = path.read_bytes()
    path.unlink()
    build("kalah", 9)
    built = json.loads(run("tables", "build", "kalah", "--stones", 13, "--json").stdout)
    assert (built["reused"], built["stones"], path.read_bytes() == whole) == (9, 13, True)


def test_format_1_still_opens():
    rule = plywise.game("kalah:pits=2").table_rule()
    rule.path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(DATA / "table_format_1.bin", rule.path)
    solution = plywise.solve(plywise.game("kalah:pits=2,stones=3").start())
    assert (solution.margin, solution.table_stones) == (-2, 12)


def test_analysis_is_proven_at_once_inside_a_table():
    start = plywise.game(NAME).start()
    build(NAME, 24)
    score = plywise.analyse(start, depth=1).lines[0].score
    assert (score.value, score.proven) == (MARGIN, True)
    assert not plywise.analyse(start, depth=1, tables=False).lines[0].score.proven


def test_a_long_solve_builds_a_table_within_its_memory_and_keeps_it():
    game = plywise.game("kalah:pits=5,stones=4")
    solution = plywise.solve(game.start(), memory="8M")
    assert solution.margin == 10
    assert 0 < count_entries(5, solution.table_stones) < 8 << 20
    assert files.find(game.table_rule()).stones == solution.table_stones


def _flip(content, place):
    return content[:place] + bytes([content[place] ^ 2]) + content[place + 1 :]


FAULTS = {
    "is cut short": lambda content: content[:-1000],
    "is too long": lambda content: content + b"\0",
    "is damaged": lambda content: _flip(content, len(content) // 2),
    "is no table": lambda content: _flip(content, 0),
    "has format 3": lambda content: _flip(content, 16),
    "is for another rule": lambda _: build(f"{NAME},capture=always", 20).path.read_bytes(),
}


@pytest.mark.thorough
@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_file_is_never_trusted_and_can_be_built_again(fault, caplog):
    path = build(NAME, 20).path
    path.write_bytes(FAULTS[fault](path.read_bytes()))
    solution = plywise.solve(plywise.game(NAME).start())
    assert (solution.margin, solution.table_stones) == (MARGIN, 0)
    assert fault in caplog.text
    verdict = run("tables", "verify", NAME)
    assert (verdict.returncode, fault in verdict.stderr) == (2, True)
    assert upkeep.inspect(build(NAME, 20), verify=True).fault is None


def _start_building(stones, command=COMMAND, stdout=subprocess.DEVNULL):
    arguments = "tables", "build", "relay", "--stones", str(stones), "--threads", "1"
    return subprocess.Popen([*command, *arguments], stdout=stdout)


def test_a_kill_during_a_build_leaves_the_old_table_whole():
    rule = build("relay", 8)
    with _start_building(12, [sys.executable, "-c", BLOCKING], subprocess.PIPE) as builder:
        said = builder.stdout.readline()
        builder.kill()
    assert said.startswith(b"blocked") and rule.path.with_suffix(".partial").exists()
    listing = upkeep.inspect(rule, verify=True)
    assert (listing.stones, listing.fault) == (8, None)
    build("relay", 9)
    assert not rule.path.with_suffix(".partial").exists()


@pytest.mark.thorough
def test_two_builders_at_once_leave_the_larger_table():
    builders = [_start_building(stones) for stones in (14, 13)]
    assert [builder.wait() for builder in builders] == [0, 0]
    listing = upkeep.inspect(plywise.game("relay").table_rule(), verify=True)
    assert (listing.stones, listing.fault) == (14, None)


def test_a_full_disk_keeps_the_old_table_and_spoils_no_solve(monkeypatch, caplog):
    def fill_the_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    game = plywise.game("kalah:pits=5,stones=4")
    rule = build(str(game), 6)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", fill_the_disk)
        with pytest.raises(TableError, match="No space left"):
            build(str(game), 10)
        assert plywise.solve(game.start()).margin == 10
    assert "table is not kept" in caplog.text
    assert [path.stat().st_size for path in rule.path.parent.glob("*[!k]")] == [rule.file_size(6)]


def test_a_large_write_is_announced_and_needs_free_disk(monkeypatch, caplog):
    game = plywise.game("kalah:pits=5,stones=4")
    monkeypatch.setattr(provider, "_NOTABLE_BYTES", 1000)
    build(str(game), 6)
    assert "Writing a 6-stone table" in caplog.text
    monkeypatch.setattr(provider, "spare_disk", lambda _: 100_000)
    assert plywise.solve(game.start()).table_stones > files.find(game.table_rule()).stones == 6
    assert "too little free space" in caplog.text


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["build", "kalah", "--stones", 30, "--memory", "300M"], "--stones 20 (215M) would fit"),
        (["build", "kalah", "--stones", 100], "would fit"),
        (["build", "kalah", "--stones", 0], "stones cannot be 0"),
        (["build", "gomoku", "--stones", 5], "has no endgame tables"),
        (["remove"], "--all"),
        (["verify", "relay"], "there is no table"),
    ],
    ids=str,
)
def test_bad_requests_are_refused_in_one_line(arguments, cause):
    result = run("tables", *arguments)
    assert (result.returncode, result.stderr.count("\n"), cause in result.stderr) == (2, 1, True)


@pytest.mark.thorough
def test_list_and_remove():
    def listed():
        tables = json.loads(run("tables", "list", "--json").stdout)["tables"]
        return [(table["game"], table["stones"]) for table in tables]

    build("avalanche:pits=3", 5)
    build("mancala", 4)
    assert listed() == [("avalanche:pits=3", 5), ("kalah:pits=6,capture=facing", 4)]
    run("tables", "remove", "kalah")
    assert listed() == [("avalanche:pits=3", 5)]
