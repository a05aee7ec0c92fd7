"""Makes Gomoku's shipped networks: self-play and fitting as two long steps.

`plywise train` takes turns between them, and forgets old games. This keeps them all, and lets the
rate of learning fall to zero over one fit. A `play` that is stopped loses half a minute at most.

    python benchmarks/train_gomoku.py play gomoku FOLDER --seconds 3600
    python benchmarks/train_gomoku.py fit gomoku FOLDER --draws 30e6 --out new.network
"""

import argparse
import random
import uuid
from collections import defaultdict
from pathlib import Path
from time import monotonic

import numpy as np

import plywise
from plywise.core.network_choice import choose_network, name_for_people
from plywise.core.networks import Network, read_network
from plywise.games.gomoku.model import GomokuModel
from plywise.games.gomoku.network import FIRST_POINT
from plywise.training.fitter import Fitter, quantise
from plywise.training.jobs import SelfPlay, sample_type
from plywise.training.window import Window

_FILE_SECONDS, _STAGES = 30, 50


def play(game, options):
    """On one core. Several may share a folder."""
    network = choose_network(game, options.network)
    job = SelfPlay(game, network, options.nodes, GomokuModel.scale, FIRST_POINT + game.size**2)
    options.folder.mkdir(parents=True, exist_ok=True)
    end, positions = monotonic() + options.seconds, 0
    while (left := end - monotonic()) > 0:
        samples = job(random.getrandbits(63), min(left, _FILE_SECONDS))
        path = options.folder / f"{uuid.uuid4().hex}.partial"
        with path.open("wb") as file:
            np.save(file, samples)
        path.rename(path.with_suffix(".npy"))
        positions += len(samples)
        print(f"{positions:,} positions", flush=True)


def read_positions(folder):
    """A window for each size of board, and how many positions it has."""
    files = defaultdict(list)
    for path in sorted(folder.glob("*.npy")):
        samples = np.load(path, mmap_mode="r")
        files[samples.dtype].append(samples)
    windows = {}
    for kind, parts in files.items():
        window = Window(kind, 2 * sum(part.nbytes for part in parts), 1)
        for part in parts:
            window.add(part)
        windows[window] = sum(map(len, parts))
    return windows


def fit(game, options):
    """It may start from a network for another rule, and takes positions of every size."""
    start = read_network(Path(options.network)) if options.network else None
    model, windows = game.design().model(start, 1), read_positions(options.folder)
    fitter = Fitter(model, model.parameters, False, sample_type(model.sample_bytes))

    def draw(count):
        [window] = random.choices([*windows], windows.values())
        return window.draw(count, windows[window])

    for stage in range(_STAGES):
        rate = options.rate * (1 - stage / _STAGES)
        fitter.fit(draw, rate, lambda drawn: drawn * _STAGES / options.draws)
    for window, count in windows.items():
        losses = fitter.losses([window.draw(model.batch, count) for _ in range(20)])
        print(f"{count:,} positions: value error {losses.value:.4f}, policy {losses.policy:.3f}")
    weights = quantise(model.export(fitter.parameters))
    network = Network(name_for_people(game), game.design().identity(), model.shape, weights)
    options.out.write_bytes(network.content)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("step", choices=["play", "fit"])
    parser.add_argument("game")
    parser.add_argument("folder", type=Path, help="where the positions are kept")
    parser.add_argument("--network", help="to play with, or to start the fit from")
    parser.add_argument("--nodes", type=int, default=700, help="for each move")
    parser.add_argument("--seconds", type=float, default=3600)
    parser.add_argument("--draws", type=float, default=10e6, help="positions to fit, in all")
    parser.add_argument("--rate", type=float, default=4e-3, help="Adam's, at first")
    parser.add_argument("--out", type=Path, default=Path("gomoku.network"))
    options = parser.parse_args()
    (play if options.step == "play" else fit)(plywise.game(options.game), options)


if __name__ == "__main__":
    main()
