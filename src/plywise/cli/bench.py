"""The `bench` command: fixed searches, for their speed and their node count."""

import json
from typing import Any

import plywise
from plywise.cli import options

# Each family's positions: a game, the moves played, and the depth to search.
SEARCHES = {
    "sowing": [
        ("kalah:stones=4", "", 14),
        ("kalah", "1 2 1 1", 14),
        ("kalah:capture=always", "3 2 5 4", 13),
        ("relay", "2 5", 15),
        ("avalanche:stones=6", "4 1", 7),
    ],
    "pawns": [
        ("pawns:files=6,ranks=6", "", 17),
        ("pawns:files=8,ranks=8", "d1d2 e8e7", 13),
        ("pawns:files=7,ranks=5", "c1c2", 16),
    ],
    "gomoku": [
        ("gomoku", "h8 i9 j7", 17),
        ("gomoku:size=20,rule=standard", "k10 k11 m12 j9", 17),
        ("gomoku:rule=renju", "h8 h9 j10 i9 g9", 17),
        ("gomoku", "h8 h7 i7 g9 h6 g5", 17),
        ("gomoku", "c3 e4 f6 d6", 17),
        ("gomoku:rule=standard", "h8 i8 g10 i10 i9", 17),
        ("gomoku:size=20", "b2 d5 f4 f7 h6", 17),
        ("gomoku:rule=renju", "h8 i9 f6 g7", 17),
    ],
}
_SOLVES = ("pawns:files=5,ranks=5", "kalah:stones=3")


def _engine_for(game: "plywise.Game", threads: int) -> "plywise.Engine":
    """A network of the user's would change the signature."""
    return plywise.Engine(threads=threads, network=game.design().shipped or False, books=False)


def measure_family(family: str, threads: int) -> tuple[int, float]:
    """The nodes and seconds that a family's searches take."""
    analyses = []
    for name, moves, depth in SEARCHES[family]:
        game = plywise.game(name)
        analyses.append(
            _engine_for(game, threads).analyse(game.start().play(moves), depth=depth, tables=False)
        )
    return sum(each.nodes for each in analyses), sum(each.seconds for each in analyses)


def bench(threads: options.Threads = None, as_json: options.Json = False) -> None:
    """Measure the search's speed, and print its node signature.

    The signature is the node count on one thread. It changes only when the search does.
    """
    from plywise.search.limits import check_threads
    from plywise.terminal.report import table

    threads = check_threads(threads)
    searches: dict[str, dict[str, Any]] = {}
    for family in SEARCHES:
        nodes, seconds = measure_family(family, 1)
        speedup = seconds / measure_family(family, threads)[1] if threads > 1 else 1.0
        searches[family] = {"nodes": nodes, "seconds": seconds, "speedup": speedup}
    solves = {}
    for name in _SOLVES:
        game = plywise.game(name)
        solution = _engine_for(game, threads).solve(game.start(), tables=False)
        solves[name] = {"nodes": solution.nodes, "seconds": solution.seconds}
    signature = sum(row["nodes"] for row in searches.values())

    if as_json:
        print(
            json.dumps(
                {"signature": signature, "threads": threads, "searches": searches, "solves": solves}
            )
        )
        return
    rows = [("Search", "Nodes", "Nodes/s", f"Speed-up on {threads} threads")]
    for family, row in searches.items():
        speed = row["nodes"] / row["seconds"]
        rows.append((family, f"{row['nodes']:,}", f"{speed:,.0f}", f"{row['speedup']:.2f}"))
    print(table(rows), end="\n\n")
    solved = [(name, f"{row['nodes']:,}", f"{row['seconds']:.2f}") for name, row in solves.items()]
    print(table([("Solve", "Nodes", "Seconds"), *solved]))
    print(f"\nSignature: {signature}")
