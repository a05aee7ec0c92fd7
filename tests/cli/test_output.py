"""Commands whose standard output is full, or is read by nobody."""

import os
import subprocess
from pathlib import Path

import pytest
from support import COMMAND, TIC_TAC_TOE

FULL = Path("/dev/full")
pytestmark = pytest.mark.skipif(not FULL.exists(), reason="this system has no /dev/full")

MATCH = ["match", "pawns", "random", "random", "--games", "2", "--jobs", "1"]
# One for each way of writing: by Typer, at the final flush, past the buffer, before another exit
# code, in a prompt, by a protocol, and with a flush of its own.
COMMANDS = {
    "help": (["--help"], ""),
    "short": (["games", "--json"], ""),
    "long": (["judge"], "1000\n" + "\n...p\n...p\npP.P\n...P\n" * 1000),
    "exit": (["check", TIC_TAC_TOE, "--games", "2"], ""),
    "prompt": (["play", "pawns", "--depth", "1"], "help\n"),
    "protocol": (["ugi", "pawns"], "ugi\ngo depth 2\n"),
    "server": (["serve", "--port", "0", "--no-browser"], ""),
}


def run_into(output, arguments, stdin="", unbuffered=""):
    result = subprocess.run(
        [*COMMAND, *arguments],
        input=stdin,
        stdout=output,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
        timeout=300,
    )
    return result.returncode, result.stderr


NO_SPACE = 2, "plywise: cannot write to standard output: No space left on device\n"


@pytest.mark.thorough
@pytest.mark.parametrize("kind", COMMANDS)
def test_a_full_output_gets_one_line(kind):
    with FULL.open("w") as full:
        assert run_into(full, *COMMANDS[kind]) == NO_SPACE


@pytest.mark.thorough
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("kind", ["help", "short", "protocol"])
def test_a_closed_pipe_ends_a_command_in_silence(kind, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        assert run_into(pipe, *COMMANDS[kind], unbuffered) == (141, "")


@pytest.mark.thorough
def test_a_match_is_exported_though_its_report_is_lost(tmp_path):
    with FULL.open("w") as full:
        assert run_into(full, [*MATCH, "--export", tmp_path / "games"], unbuffered="1") == NO_SPACE
    assert len((tmp_path / "games").read_text().splitlines()) == 2


@pytest.mark.thorough
def test_a_command_works_without_any_output(tmp_path):
    command = [*COMMAND, *MATCH, "--export", tmp_path / "games"]
    subprocess.run(["sh", "-c", '"$@" >&- 2>&-', "sh", *command], check=True, timeout=300)
    assert len((tmp_path / "games").read_text().splitlines()) == 2
