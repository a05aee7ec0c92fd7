"""Time to depth on one thread and on two, over positions of `plywise bench`.

A selective search's size varies severalfold with the order of equal moves, so each position is
searched under several seeds. The runs take turns, so a busy machine slows all alike. Two separate
searches at once show the most that the machine's second core can give.
"""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import plywise
from plywise.cli.bench import SEARCHES

SEEDS = range(6)
# Gomoku's searches in `plywise bench` are too short for a second thread to pay. Deeper, some find a
# forced win, whose cost is a matter of luck and would outweigh all the rest. These stay open.
DEEPER_GOMOKU = [
    ("gomoku", "h8 i9 j7", 22),
    ("gomoku:rule=renju", "h8 h9 j10 i9 g9", 22),
    ("gomoku", "h8 h7 i7 g9 h6 g5", 22),
    ("gomoku", "c3 e4 f6 d6", 22),
]
# For each kind of run: the threads of each search that it makes at once.
RUNS = {"one": [1], "two": [2], "separate": [1, 1]}


def measure(searches, pool):
    seconds, nodes = Counter(), Counter()
    for name, moves, depth in searches:
        position = plywise.game(name).start().play(moves)
        plywise.analyse(position, depth=1)
        for seed in SEEDS:
            for run, threads in RUNS.items():
                began = time.perf_counter()
                futures = [
                    pool.submit(plywise.analyse, position, depth=depth, threads=each, seed=seed)
                    for each in threads
                ]
                nodes[run] += sum(future.result().nodes for future in futures)
                seconds[run] += time.perf_counter() - began
    return seconds, nodes


def main():
    totals = Counter()
    with ThreadPoolExecutor(2) as pool:
        for family, searches in (SEARCHES | {"gomoku": DEEPER_GOMOKU}).items():
            seconds, nodes = measure(searches, pool)
            totals += seconds
            print(
                f"{family}: {nodes['one'] / seconds['one']:,.0f} nodes/s on one thread; "
                f"two are {seconds['one'] / seconds['two']:.2f} times sooner, "
                f"with {nodes['two'] / nodes['one']:.2f} times the nodes; "
                f"the machine allows {2 * seconds['one'] / seconds['separate']:.2f}"
            )
    print(f"all: {totals['one'] / totals['two']:.2f} times sooner")


if __name__ == "__main__":
    main()
