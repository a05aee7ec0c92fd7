"""The program `pbrain-plywise`."""

import argparse
import contextlib
import sys

import plywise
from plywise.output import guard_output
from plywise.protocols.channel import Channel, Commands
from plywise.protocols.yixin import SEARCHES, YixinDialogue

_COMMANDS = Commands(
    searches=["begin", "turn", "board", "swap2board", *SEARCHES],
    stop="yxstop",
    end="end",
    ends_in_silence=True,
)
_USAGE = """\
pbrain-plywise plays Gomoku by the Gomocup protocol, on standard input and output.
Give its path to a manager such as Piskvork, c-gomoku-cli or Yixin-Board.
  --warm          compile the search now, so that the first game has its full strength
  --network FILE  play with a network that 'plywise train' made"""


def main() -> int:
    return guard_output(_run)


def warm() -> None:
    plywise.perft(plywise.game("gomoku").start(), 0)


def _network_argument() -> str | None:
    parser = argparse.ArgumentParser("pbrain-plywise", add_help=False, allow_abbrev=False)
    parser.add_argument("--network", nargs="?", const="")
    network: str | None = parser.parse_known_args()[0].network
    return network


def _run() -> int:
    """Managers may pass arguments of their own, so unknown ones are ignored."""
    with contextlib.suppress(KeyboardInterrupt):
        if "--warm" in sys.argv:
            warm()
        elif {"-h", "--help"} & set(sys.argv):
            print(_USAGE)
        else:
            YixinDialogue(Channel(_COMMANDS), _network_argument()).run()
        return 0
    return 130
