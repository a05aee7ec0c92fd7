"""Makes a file of forced wins for `gomoku_wins.py`, one from each game of self-play.

Each is the earliest position of its game from which the winner's win is proven throughout. So many
are at the limit of what `solve` proves in that time.
"""

import argparse
import json
import random
from pathlib import Path

import plywise

_GAME_NODES, _LONGEST_GAME = 1500, 90


def decided_game(game, chooser):
    engine, moves = plywise.Engine(threads=1), game.propose_opening(chooser, chooser.randint(3, 6))
    position = game.start().play(moves)
    while not position.outcome() and len(moves) < _LONGEST_GAME:
        moves.append(engine.analyse(position, nodes=_GAME_NODES).best)
        position = position.play(moves[-1])
    return moves if position.outcome() else []


def earliest_win(game, moves, seconds):
    case = None
    for length in range(len(moves) - 1, 5, -2):
        position = game.start().play(moves[:length])
        solution = plywise.solve(position, time=seconds, threads=1, books=False, memory="64M")
        if solution.result != "win":
            break
        case = {"moves": " ".join(moves[:length]), "plies": solution.plies, "best": solution.best}
    return case


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("file", type=Path, help="added to, if it exists")
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=1, help="the most for a proof")
    options = parser.parse_args()
    game = plywise.game("gomoku")
    with options.file.open("a+") as file:
        file.seek(0)
        for number in range(len(file.readlines()), options.count):
            chooser = random.Random(number)
            while not (case := earliest_win(game, decided_game(game, chooser), options.seconds)):
                pass
            print(json.dumps(case), file=file, flush=True)


if __name__ == "__main__":
    main()
