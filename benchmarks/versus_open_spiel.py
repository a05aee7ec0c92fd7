"""Kalah(6,4) to depth 12 on one thread, against OpenSpiel's `alpha_beta_search`.

The two take turns for several rounds, so that a busy machine slows both alike. Our times are
whole calls of `plywise.analyse`, each with a new table.
"""

import statistics
import time
from unittest import mock

import pyspiel
from open_spiel.python.algorithms import minimax

import plywise

DEPTH, ROUNDS, CALLS_PER_ROUND = 12, 5, 15
START = plywise.game("kalah:stones=4").start()


def store_lead(state):
    cells = state.observation_tensor(0)
    return cells[7] - cells[0]


def open_spiel_search():
    game = pyspiel.load_game("mancala")
    minimax.alpha_beta_search(game, None, store_lead, DEPTH, maximizing_player_id=0)


def open_spiel_nodes():
    """Counted in a run of its own, since counting takes time."""
    nodes, search = 0, minimax._alpha_beta

    def counted(*arguments, **options):
        nonlocal nodes
        nodes += 1
        return search(*arguments, **options)

    with mock.patch.object(minimax, "_alpha_beta", counted):
        open_spiel_search()
    return nodes


def our_search(selective):
    return plywise.analyse(START, depth=DEPTH, threads=1, selective=selective, tables=False)


def seconds(function, *arguments):
    began = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - began


def main():
    our_nodes = {selective: our_search(selective).nodes for selective in (False, True)}
    their_nodes, their_times, our_times = open_spiel_nodes(), [], {False: [], True: []}
    for _ in range(ROUNDS):
        their_times.append(seconds(open_spiel_search))
        for selective, times in our_times.items():
            times += [seconds(our_search, selective) for _ in range(CALLS_PER_ROUND)]

    their_time = statistics.median(their_times)
    their_speed = their_nodes / their_time
    print(f"OpenSpiel: {their_nodes:,} nodes, {their_time:.2f} s, {their_speed:,.0f} nodes/s")
    for selective, times in our_times.items():
        nodes, taken = our_nodes[selective], statistics.median(times)
        print(
            f"selective={selective}: {nodes:,} nodes, {taken * 1000:.1f} ms, "
            f"{nodes / taken:,.0f} nodes/s; {their_time / taken:.0f} times sooner, "
            f"{nodes / taken / their_speed:.1f} times the nodes/s"
        )


if __name__ == "__main__":
    main()
