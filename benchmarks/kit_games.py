"""Othello and Oware on one thread against OpenSpiel's `alpha_beta_search`, and Othello's proofs.

`--endings FOLDER` names `.obf` files of positions with each move's margin, best first.
"""

import argparse
import re
import statistics
import time
from pathlib import Path
from unittest import mock

import pyspiel
from open_spiel.python.algorithms import minimax

import plywise

THEIR_DEPTHS = {"othello": 7, "oware": 8}
OUR_NODES, ROUNDS, MOST_EMPTY_CELLS = 5_000_000, 3, 20


def their_search(name):
    """Its evaluation is as cheap as one can be, and still varies."""

    def guess(state):
        return len(state.legal_actions()) * (1 - 2 * state.current_player())

    minimax.alpha_beta_search(pyspiel.load_game(name), None, guess, THEIR_DEPTHS[name], 0)


def compare(name):
    with mock.patch.object(minimax, "_alpha_beta", wraps=minimax._alpha_beta) as counted:
        their_search(name)
    start, theirs, ours = plywise.game(name).start(), [], {False: [], None: []}
    for _ in range(ROUNDS):
        began = time.perf_counter()
        their_search(name)
        theirs.append(counted.call_count / (time.perf_counter() - began))
        for network, speeds in ours.items():
            analysis = plywise.analyse(start, nodes=OUR_NODES, threads=1, network=network)
            speeds.append(analysis.nodes / analysis.seconds)
    plain, trained, their_speed = map(statistics.median, (ours[False], ours[None], theirs))
    print(
        f"{name}: {plain:,.0f} nodes/s, {plain / their_speed:.0f} times OpenSpiel's; "
        f"{trained:,.0f} with its network"
    )


def solve_endings(folder, threads):
    seconds = []
    for file in sorted(folder.glob("*.obf")):
        for text, margin in re.findall(r"(?m)^([-XO]{64} [XO]); \w+:([-+]\d+)", file.read_text()):
            if text.count("-") <= MOST_EMPTY_CELLS:
                solution = plywise.solve(
                    plywise.game("othello").position(text),
                    threads=threads,
                    memory="1G",
                    time=600,
                    books=False,
                )
                assert solution.margin == int(margin), text
                seconds.append(solution.seconds)
    print(
        f"{len(seconds)} endings agree: {sum(seconds):.1f} s in all, {max(seconds):.1f} s at most"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--endings", type=Path)
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    for name in THEIR_DEPTHS:
        compare(name)
    if arguments.endings:
        solve_endings(arguments.endings, arguments.threads)


if __name__ == "__main__":
    main()
