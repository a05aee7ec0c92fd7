"""The Connect Four example: its solving, and its speed beside easyAI's own Connect Four."""

import argparse
import json
import statistics
import time
from pathlib import Path

from easyAI import AI_Player, Negamax
from easyAI.games.ConnectFour import ConnectFour

import plywise

EXAMPLE = Path(__file__).parents[1] / "examples" / "connect_four.py"
DEPTH, CALLS = 8, 15


def solve_all(start, file):
    """Each position gets a new table."""
    cases, began, nodes = list(map(json.loads, file.read_text().splitlines())), time.monotonic(), 0
    for case in cases:
        solution = plywise.solve(start.play(case["moves"]), threads=1, books=False)
        if (solution.result, solution.plies) != (case["result"], case["plies"]):
            raise SystemExit(f"wrong: {case} gave {solution}")
        nodes += solution.nodes
    print(f"Solved {len(cases)} positions in {time.monotonic() - began:.1f} s, {nodes:,} nodes")


class Counted(ConnectFour):
    nodes = 0

    def make_move(self, column):
        Counted.nodes += 1
        super().make_move(column)

    def unmake_move(self, column):
        """Without this, easyAI copies the game for each move, and is slower still."""
        self.board[(self.board[:, column] != 0).sum() - 1, column] = 0


def time_search(start):
    began = time.perf_counter()
    nodes = plywise.analyse(start, depth=DEPTH, threads=1, selective=False).nodes
    return time.perf_counter() - began, nodes


def compare(start):
    search, began = Negamax(DEPTH), time.monotonic()
    search(Counted([AI_Player(search), AI_Player(search)]))
    theirs = Counted.nodes / (time.monotonic() - began)
    print(f"easyAI, depth {DEPTH}: {Counted.nodes:,} nodes, {theirs:,.0f} a second")
    # One call takes only milliseconds, so its time says little.
    seconds, nodes = statistics.median_low(time_search(start) for _ in range(CALLS))
    ours = nodes / seconds
    print(
        f"Plywise, depth {DEPTH}: {nodes:,} nodes, {ours:,.0f} a second: {ours / theirs:.0f} times"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="lines of JSON with moves, result and plies")
    file, start = parser.parse_args().file, plywise.game(EXAMPLE).start()
    plywise.analyse(start, depth=1)  # compiles
    solve_all(start, file)
    compare(start)


if __name__ == "__main__":
    main()
