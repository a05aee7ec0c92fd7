"""Every way of writing a file that the user names: what is kept, and what is refused."""

import json
import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from support import COMMAND, run

import plywise
from plywise.errors import TableError
from plywise.games.sowing.endgames import files, upkeep
from plywise.records.library import Library
from plywise.replacing import back_up, check_replaceable, replace_file

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX modes and links")

MATCH = ["match", "pawns", "random", "random", "--jobs", "1", "--games"]
# If these were not refused at once, they would not end in time.
ENDLESS_MATCH = ["match", "gomoku", "time=1000", "time=1000", "--jobs", "1"]
ENDLESS_SEARCH = ["explain", "kalah", "--depth", "40", "--nodes", "1e18"]
RECORDS = [plywise.Record.of(plywise.game("kalah").start(), "1")]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def create(name, text, mode=0o644):
    Path(name).write_text(text)
    Path(name).chmod(mode)
    return Path(name)


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def mode_of(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


@pytest.fixture(scope="module")
def precious(tmp_path_factory):
    """A folder of files that must not be written over, each named for the cause."""
    folder = tmp_path_factory.mktemp("precious")
    create(folder / "read-only", "mine", 0o444)
    Library(folder / "saved games").add(RECORDS)
    assert run(*MATCH, 2, "--file", folder / "a Plywise match").returncode == 0
    return folder


@pytest.mark.thorough
@pytest.mark.parametrize("is_link", [False, True])
@pytest.mark.parametrize("cause", ["read-only", "saved games", "a Plywise match"])
def test_a_protected_file_is_known_whatever_its_name(cause, is_link, precious):
    shutil.copy(precious / cause, "real" if is_link else "out.ply")
    if is_link:
        Path("out.ply").symlink_to("real")
    before = contents()
    with pytest.raises(plywise.RecordError, match=cause):
        plywise.write_games("out.ply", RECORDS)
    with pytest.raises(plywise.CheckpointError):
        plywise.solve(plywise.game("pawns").start(), checkpoint="out.ply")
    assert contents() == before


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([*ENDLESS_MATCH, "--export", "out"], "read-only"),
        ([*ENDLESS_MATCH, "--export", "out"], "saved games"),
        ([*ENDLESS_MATCH, "--export", "out.ply"], "a Plywise match"),
        ([*ENDLESS_SEARCH, "--svg", "out"], "read-only"),
        ([*ENDLESS_SEARCH, "--svg", "new", "--html", "out"], "saved games"),
        (["games", "export", "--force", "last", "out.ply"], "saved games"),
    ],
)
def test_commands_refuse_a_protected_file_before_they_work(arguments, cause, precious):
    Library().add(RECORDS)
    shutil.copy(precious / cause, arguments[-1])
    before = contents()
    result = run(*arguments)
    [line] = result.stderr.splitlines()
    assert (result.returncode, result.stdout, contents()) == (2, "", before)
    assert cause in line


@pytest.mark.parametrize("arguments", [[*MATCH, 2, "--file"], ["solve", "pawns", "--checkpoint"]])
def test_even_an_empty_file_is_not_written_if_it_is_read_only(arguments):
    result = run(*arguments, create("out", "", 0o444))
    assert (result.returncode, contents()) == (2, {"out": b""})
    assert "read-only" in result.stderr


@pytest.mark.thorough
def test_a_read_only_match_is_exported_but_not_played_on(precious):
    shutil.copy(precious / "a Plywise match", "match")
    Path("match").chmod(0o444)
    before = contents()
    longer = run(*MATCH, 4, "--file", "match")
    assert longer.returncode == 2 and "read-only" in longer.stderr
    assert run(*MATCH, 2, "--file", "match", "--export", "out.ply").returncode == 0
    assert len(plywise.read_games("out.ply")) == 2 and contents()["match"] == before["match"]


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["out", "out.ply"])
def test_an_export_keeps_the_old_file_and_says_so(name):
    create(name, "mine", 0o600)
    result = run(*MATCH, 2, "--export", name, "--json")
    assert (result.returncode, json.loads(result.stdout)["games"]) == (0, 2)
    assert result.stderr == f"Kept the old {name} as {name}.bak\n"
    assert contents().keys() == {name, f"{name}.bak"} and contents()[f"{name}.bak"] == b"mine"
    assert "random" in Path(name).read_text()
    assert mode_of(name) == mode_of(f"{name}.bak") == 0o600


def test_no_earlier_backup_is_lost():
    for text in "abc":
        kept = back_up(create("out", text))
    assert contents() == {"out": b"c", "out.bak": b"c", "out.bak.1": b"a", "out.bak.2": b"b"}
    assert kept == [(Path("out"), Path("out.bak")), (Path("out.bak"), Path("out.bak.2"))]


@pytest.mark.parametrize("cause", ["read-only", "saved games"])
def test_a_protected_backup_stays_where_it_is(cause, precious):
    shutil.copy(precious / cause, "out.bak")
    assert back_up(create("out", "mine")) == [(Path("out"), Path("out.bak.1"))]
    assert contents()["out.bak"] == (precious / cause).read_bytes()
    assert contents()["out.bak.1"] == b"mine"


def test_what_would_fail_later_is_refused_now():
    Path("loop").symlink_to("loop")
    Path("astray").symlink_to("no such folder/out")
    for path in (Path("loop"), Path("astray"), Path(), create("n" * 254, "no room for .bak")):
        with pytest.raises(OSError) as refusal:
            check_replaceable(path, with_backup=True)
        assert refusal.value.strerror


def test_an_export_that_fills_the_disk_leaves_the_old_file(precious):
    limited = (
        "import resource, runpy; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)); "
        "runpy.run_module('plywise', run_name='__main__')"
    )
    shutil.copy(precious / "a Plywise match", "match")
    Path("match").chmod(0o444)
    create("out", "mine")
    result = subprocess.run(
        [sys.executable, "-c", limited, *MATCH, "2", "--file", "match", "--export", "out"],
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 2 and "cannot export" in result.stderr
    assert "Games: 2" in result.stdout
    assert contents()["out"] == b"mine" and contents().keys() == {"match", "out", "out.bak"}


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666, 0o755])
def test_a_link_and_a_mode_are_kept_and_the_new_file_is_never_more_open(mode, monkeypatch):
    Path("link").symlink_to(create("real", "old", mode))
    modes, open_file = [], os.open

    def watch(*arguments):
        descriptor = open_file(*arguments)
        modes.append(stat.S_IMODE(os.fstat(descriptor).st_mode))
        return descriptor

    monkeypatch.setattr(os, "open", watch)
    replace_file(Path("link"), b"new")
    assert Path("link").is_symlink() and contents() == {"link": b"new", "real": b"new"}
    assert (mode_of("real"), [each & ~mode for each in modes]) == (mode, [0])


def test_a_link_to_nothing_gets_its_file_with_the_usual_mode():
    Path("link").symlink_to("real")
    Path("usual").touch()
    replace_file(Path("link"), b"new")
    assert contents()["real"] == b"new" and mode_of("real") == mode_of("usual")


def test_a_table_keeps_its_link_and_mode_and_may_be_read_only(tmp_path):
    game = plywise.game("kalah:pits=3")
    rule, moved = game.table_rule(), tmp_path / "moved"

    def build(stones):
        upkeep.build(game, stones, 1, None, lambda *_: None)

    build(4)
    rule.path.symlink_to(shutil.move(rule.path, moved))
    moved.chmod(0o600)
    build(5)
    assert rule.path.is_symlink() and mode_of(moved) == 0o600
    moved.chmod(0o400)
    with pytest.raises(TableError, match="read-only"):
        build(6)
    assert files.find(rule).stones == 5 and contents().keys() == {"moved"}


@pytest.mark.thorough
@pytest.mark.parametrize("is_redirected", [False, True])
def test_an_export_to_standard_output_comes_before_the_report(is_redirected):
    command = [*COMMAND, *MATCH, "2", "--json", "--export", "/dev/stdout"]
    with create("log", '{"earlier": 1}\n').open("a") as log:
        output = log if is_redirected else subprocess.PIPE
        log.write(subprocess.run(command, stdout=output, text=True, check=True).stdout or "")
    earlier, *games, report = map(json.loads, Path("log").read_text().splitlines())
    assert earlier == {"earlier": 1} and contents().keys() == {"log"}
    assert sorted(game["number"] for game in games) == [0, 1] and report["games"] == 2


@pytest.mark.thorough
def test_an_export_goes_into_a_named_pipe():
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    with os.fdopen(reader) as pipe:
        result = run(*MATCH, 2, "--export", "pipe")
        assert (result.returncode, result.stderr, len(pipe.readlines())) == (0, "", 2)
    assert Path("pipe").is_fifo() and not contents()
