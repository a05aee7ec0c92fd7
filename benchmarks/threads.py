"""Time to depth on one thread and on two, over the positions of `plywise bench`.

A selective search's size varies severalfold with the order of equal moves, so each position is
searched under several seeds. The thread counts take turns, so a busy machine slows both alike.
"""

import plywise
from plywise.cli.bench import SEARCHES

SEEDS = range(6)
EXTRA_DEPTH = 1


def main():
    totals = {1: 0.0, 2: 0.0}
    for family, searches in SEARCHES.items():
        seconds, nodes = {1: 0.0, 2: 0.0}, {1: 0, 2: 0}
        for name, moves, depth in searches:
            position = plywise.game(name).start().play(moves)
            for seed in SEEDS:
                for threads in seconds:
                    analysis = plywise.analyse(
                        position, depth=depth + EXTRA_DEPTH, threads=threads, seed=seed
                    )
                    seconds[threads] += analysis.seconds
                    totals[threads] += analysis.seconds
                    nodes[threads] += analysis.nodes
        print(
            f"{family}: {nodes[1] / seconds[1]:,.0f} nodes/s on one thread; two are "
            f"{seconds[1] / seconds[2]:.2f} times sooner, "
            f"with {nodes[2] / nodes[1]:.2f} times the nodes"
        )
    print(f"all: {totals[1] / totals[2]:.2f} times sooner")


if __name__ == "__main__":
    main()
