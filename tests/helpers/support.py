"""Helpers and oracles that several test modules share."""

import functools
import json
import os
import random
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import plywise

ROOT = Path(__file__).parents[2]
DATA, HELPERS = ROOT / "tests" / "data", Path(__file__).parent
VECTORS = DATA / "vectors"
EXAMPLES = ROOT / "examples"
TIC_TAC_TOE = str(EXAMPLES / "tic_tac_toe.py")
# A change to the search or an evaluation changes this. Put the new one in the commit.
SIGNATURE = 14565874
COMMAND = [sys.executable, "-m", "plywise"]
PBRAIN = shutil.which("pbrain-plywise", path=sysconfig.get_path("scripts"))
# The command line, with Ctrl-C pressed as soon as a search reports.
INTERRUPTING = """
import signal, sys
from plywise.cli.main import main
from plywise.terminal.watch import Watch
report = Watch.progress
Watch.progress = lambda *arguments: (report(*arguments), signal.raise_signal(signal.SIGINT))
sys.exit(main())
"""


def scene_game(name):
    """The path of a small game that has a scene."""
    return str(DATA / "games" / f"{name}.py")


def vectors(name):
    return [json.loads(line) for line in (VECTORS / f"{name}.jsonl").read_text().splitlines()]


def run(*arguments, stdin="", **environment):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONUTF8": "1"} | environment,
        timeout=int(os.environ.get("PLYWISE_TEST_SECONDS", 300)),
    )


class Conversation:
    """A program to exchange lines with. `remark` begins the lines that are no answers."""

    def __init__(self, command, remark, **options):
        self._remark = remark
        self.remarks = []
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8", **options
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.__exit__(*error)

    def tell(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    def ask(self, *lines):
        self.tell(*lines)
        while (line := self.process.stdout.readline()).startswith(self._remark):
            self.remarks.append(line)
        return line.rstrip("\n")


@functools.cache
def random_game(name, seed):
    """Every position of a seeded random game, and the moves between them."""
    chooser, positions, moves = random.Random(seed), [plywise.game(name).start()], []
    while legal := positions[-1].moves():
        moves.append(chooser.choice(legal))
        positions.append(positions[-1].play(moves[-1]))
    return positions, moves


@functools.cache
def perfect_value(position):
    """Plain minimax to the end: the margin, or 1000 less the plies to a win, for the mover."""
    if outcome := position.outcome():
        if outcome.score:
            return outcome.score[position.turn] - outcome.score[1 - position.turn]
        return {None: 0, position.turn: 1000}.get(outcome.winner, -1000)
    return max(perfect_move_value(position, move) for move in position.moves())


def perfect_move_value(position, move):
    after = position.play(move)
    value = perfect_value(after) * (1 if after.turn == position.turn else -1)
    return value - (value > 500) + (value < -500)


def claimed_value(value):
    """A solved `Value` on the scale of `perfect_value`."""
    if value.margin is not None:
        return value.margin
    return {"win": 1, "draw": 0, "loss": -1}[value.result] * (1000 - (value.plies or 0))
