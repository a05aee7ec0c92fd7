"""Fits Gomoku's winning chance to the results of real games, such as a tournament's."""

import argparse
import itertools
import random
from pathlib import Path

import numpy as np

import plywise

_BANDS = (0, 50, 100, 200, 400, 800, 30_000)


def scores_and_results(paths, game, nodes):
    """One position of each game, unless its result is in sight. Forfeits are left out."""
    engine, chooser = plywise.Engine(threads=1), random.Random(1)
    for path in paths:
        for record in plywise.read_games(path, game):
            if outcome := record.start.play(record.moves).outcome():
                position = record.start.play(record.moves[: chooser.randrange(len(record.moves))])
                score = engine.analyse(position, nodes=nodes).lines[0].score
                if not score.result:
                    yield score.value, {None: 0.5, position.turn: 1}.get(outcome.winner, 0)


def surprise(values, results, scale):
    return (np.logaddexp(0, values / scale) - results * values / scale).mean()


def best_scale(values, results):
    return min(range(50, 1000, 2), key=lambda scale: surprise(values, results, scale))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of .psq files")
    parser.add_argument("--game", default="gomoku:rule=renju")
    parser.add_argument("--nodes", type=int, default=20_000)
    options = parser.parse_args()
    paths = sorted(options.folder.rglob("*.psq"))
    values, results = np.array([*scores_and_results(paths, options.game, options.nodes)]).T
    scale, generator = best_scale(values, results), np.random.default_rng(1)
    draws = generator.integers(len(values), size=(200, len(values)))
    low, high = np.percentile([best_scale(values[at], results[at]) for at in draws], [2.5, 97.5])
    print(
        f"{len(values)} positions: odds of e to 1 are a score of {scale} ({low:.0f} to {high:.0f})"
    )
    leaders = np.where(values > 0, results, 1 - results)
    for least, most in itertools.pairwise(_BANDS):
        if (band := (abs(values) >= least) & (abs(values) < most)).any():
            fitted = (1 / (1 + np.exp(-abs(values[band]) / scale))).mean()
            print(
                f"from {least}: {band.sum()}, fitted {fitted:.0%}, real {leaders[band].mean():.0%}"
            )


if __name__ == "__main__":
    main()
