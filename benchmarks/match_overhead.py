"""What a match costs for each move, with players that answer at once.

The figure is the whole run's time, less that of a two-game run, over the moves played. So it
includes the players' own time, the pipes and the storing of games.
"""

import json
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PLYWISE = [sys.executable, "-m", "plywise"]
GAMES = 200
# Plays any free point, so that nearly all of the time is the runner's.
GOMOCUP_ENGINE = """
import random, sys
for line in sys.stdin:
    word = line.split()[-1]
    if line.startswith("START"):
        free = [f"{column},{row}" for row in range(20) for column in range(20)]
        random.shuffle(free)
        print("OK", flush=True)
    if "," in word:
        free.remove(",".join(word.split(",")[:2]))
    if line.startswith(("TURN", "DONE")):
        print(free.pop(), flush=True)
"""
MATCHES = {
    "kalah, random movers": ("kalah", "1 2", "random"),
    "kalah, Plywise at one node": ("kalah", "1 2", "nodes=1"),
    "gomoku 20, random movers": ("gomoku:size=20", "k10", "random"),
    "gomoku 20, outside programs": ("gomoku:size=20", "k10", "gomocup:{engine}"),
}


def run(folder, game, opening, player, games):
    book, export = folder / "book", folder / f"{time.monotonic_ns()}.jsonl"
    book.write_text(opening)
    (folder / "engine.py").write_text(GOMOCUP_ENGINE)
    player = player.format(engine=shlex.join([sys.executable, str(folder / "engine.py")]))
    arguments = "--games", games, "--jobs", 1, "--openings", book, "--export", export
    arguments += "--file", export.with_suffix(".sqlite")
    began = time.perf_counter()
    command = [*PLYWISE, "match", game, player, player, *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    seconds = time.perf_counter() - began
    records = [json.loads(line) for line in export.read_text().splitlines()]
    if any(record["forfeit"] for record in records):
        sys.exit(f"a game of {game} was forfeited")
    return seconds, sum(len(record["moves"]) for record in records)


def main():
    with tempfile.TemporaryDirectory() as folder:
        for name, match in MATCHES.items():
            _, (start_up, few), (seconds, moves) = (
                run(Path(folder), *match, games) for games in (2, 2, GAMES)
            )
            print(f"{name}: {1000 * (seconds - start_up) / (moves - few):.2f} ms a move")


if __name__ == "__main__":
    main()
