"""Short jobs of self-play and of matches, which run on any thread or any worker of a cluster."""

import math
import random
from dataclasses import dataclass
from time import monotonic
from typing import Any

import numpy as np

from plywise.core.game import Game, Position
from plywise.core.network_choice import rules_with
from plywise.core.networks import Network
from plywise.core.rules import Rules
from plywise.core.values import DECISIVE
from plywise.games import catalogue
from plywise.native.program import Mode, built_once
from plywise.native.structs import INT64, allocate, array
from plywise.search.compiled.transpositions import WORDS_PER_BUCKET
from plywise.search.compiled.worker import Worker
from plywise.search.kernel import Kernel
from plywise.training import compiled
from plywise.training.compiled import LONGEST_GAME, ONGOING, TOO_LONG, Bout, Turn

_BUCKETS, _LEAST_GAMES = 1 << 13, 6
_MOST_RANDOM_PLIES, _MATCH_RANDOM_PLIES = 10, (2, 3, 4, 5, 6)
# Uneven openings make short games, which teach only how to finish. These are log-odds.
_MOST_ADVANTAGES, _OPENING_ATTEMPTS, _GLANCE_NODES = (0.6, 1.0, 1.0, 2.0), 40, 10
# A search meets far more poor moves than good ones, so most games are careless too.
_CARELESS_PERCENTS = (0, 5, 10, 20)
# The share of a label that comes from the next position's label, and not from its own search.
_HINDSIGHT = 0.8


def sample_type(sample_bytes: int) -> Any:
    """`label` is the mover's expected score, or in the model's scale, the margin still to come."""
    return np.dtype([("items", "u1", sample_bytes), ("side", "u1"), ("label", "<f4")])


@built_once
def training_kernel_for(rules: Rules, mode: Mode) -> Kernel:
    entries = [compiled.begin, compiled.advance, compiled.random_move, compiled.think]
    return Kernel(f"{rules.name}_training", [*entries, compiled.play_game], rules, mode, True)


def compile_for_training(game: Game, start: Network | None) -> None:
    for rules in (game.design().rules, rules_with(game, start)):
        training_kernel_for(rules)


class _Player:
    def __init__(self, game: Game, network: Network | None, nodes: int) -> None:
        self.kernel = training_kernel_for(rules_with(game, network))
        self.board, self.worker, self.bout = game.new_board(), allocate(Worker), allocate(Bout)
        game.design().attach(self.board, network)
        table = self.worker.table
        table.words, table.buckets = allocate(array(INT64, _BUCKETS * WORDS_PER_BUCKET)), _BUCKETS
        self.worker.signals, self.worker.selective = allocate(array(INT64, 1)), True
        self.bout.nodes, self.bout.last_ply = nodes, LONGEST_GAME

    def set_up(self, start: Position, opening: list[int]) -> None:
        start.load(self.board)
        self.kernel[compiled.begin](self.board, self.bout)
        for move in opening:
            self.kernel[compiled.advance](self.board, self.bout, move)

    def think(self, nodes: int) -> int:
        return self.kernel[compiled.think](self.board, self.worker, nodes)


def _starts(game: Game) -> list[Position]:
    return [game.start(), *(catalogue.game(name).start() for name in game.design().starts())]


@dataclass(frozen=True)
class SelfPlay:
    """It plays whole games until its `seconds` are over."""

    game: Game
    network: Network
    nodes: int
    scale: float
    sample_bytes: int

    def __call__(self, seed: int, seconds: float) -> Any:
        player, chooser = _Player(self.game, self.network, self.nodes), random.Random(seed)
        bout, starts, deadline = player.bout, _starts(self.game), monotonic() + seconds
        turns, games = np.frombuffer(bout.turns, np.dtype(Turn)), list[Any]()  # type: ignore[call-overload]
        most_random_plies = _MOST_RANDOM_PLIES
        while len(games) < _LEAST_GAMES or monotonic() < deadline:
            bout.seed, bout.last_ply = chooser.getrandbits(63), LONGEST_GAME
            is_set_up = self._open(player, chooser.choice(starts), chooser)
            bout.random_plies = 0 if is_set_up else chooser.randint(0, most_random_plies)
            bout.last_ply = self.game.design().plies_to_play(chooser) or LONGEST_GAME
            bout.careless_percent = chooser.choice(_CARELESS_PERCENTS)
            count = player.kernel[compiled.play_game](player.board, player.worker, bout)
            if count == 0:  # its games may all be that short
                most_random_plies = min(most_random_plies, max(bout.plies - 2, 0))
            samples = np.empty(count, sample_type(self.sample_bytes))
            samples["items"] = turns["sample"]["items"][:count, : self.sample_bytes]
            samples["side"] = turns["side"][:count]
            samples["label"] = self._labels(turns[:count], bout)
            games.append(samples)
        return np.concatenate(games)

    def _open(self, player: _Player, start: Position, chooser: random.Random) -> bool:
        """Set up one of the design's openings that is even enough, or else the `start`."""
        design, limit = self.game.design(), chooser.choice(_MOST_ADVANTAGES) * self.scale
        for _ in range(_OPENING_ATTEMPTS):
            if not (opening := design.opening(chooser)):
                break
            player.set_up(start, opening)
            is_likely = abs(player.think(_GLANCE_NODES)) < limit + self.scale
            if is_likely and abs(player.think(self.nodes)) < limit:
                return True
        start.load(player.board)
        return False

    def _worth(self, value: int) -> float:
        """A margin, or an expected score from -1 to 1."""
        if self.game.rules.by_margin:
            return value / self.scale
        return (
            math.copysign(1, value) if abs(value) >= DECISIVE else math.tanh(value / self.scale / 2)
        )

    def _labels(self, turns: Any, bout: Bout) -> Any:
        """Each search's value, blended with what came of its move: TD(lambda)."""
        labels, later_side = [], bout.side
        later = None if bout.status == TOO_LONG else self._worth(bout.value)
        for side, value, was_careless in turns[["side", "value", "was_careless"]][::-1].tolist():
            label = self._worth(value)
            if later is not None and not was_careless and abs(value) < DECISIVE:
                label += _HINDSIGHT * ((later if side == later_side else -later) - label)
            labels.append(label)
            later, later_side = label, side
        worths = np.array(labels[::-1])
        return (
            worths - turns["banked"] / self.scale if self.game.rules.by_margin else (1 + worths) / 2
        )


@dataclass(frozen=True)
class Duel:
    """Pairs of games from one opening. It gives the first network's score in each pair."""

    game: Game
    networks: tuple[Network | None, Network | None]
    nodes: int

    def __call__(self, seed: int, seconds: float) -> Any:
        players = [_Player(self.game, network, self.nodes) for network in self.networks]
        chooser, deadline, scores = random.Random(seed), monotonic() + seconds, list[float]()
        while not scores or monotonic() < deadline:
            opening = self._opening(players[0], chooser)
            first, second = self._play(players, opening), self._play(players[::-1], opening)
            scores.append((first + 1 - second) / 2)
        return np.array(scores)

    def _opening(self, player: _Player, chooser: random.Random) -> list[int]:
        board, bout, opening = player.board, player.bout, list[int]()
        player.set_up(self.game.start(), opening)
        bout.seed = chooser.getrandbits(63)
        for _ in range(chooser.choice(_MATCH_RANDOM_PLIES)):
            move = player.kernel[compiled.random_move](board, player.worker, bout)
            player.kernel[compiled.advance](board, bout, move)
            if bout.status != ONGOING:
                break
            opening.append(move)
        return opening

    def _play(self, players: list[_Player], opening: list[int]) -> float:
        """The first side's score."""
        for player in players:
            player.set_up(self.game.start(), opening)
        bout = players[0].bout
        while bout.status == ONGOING:
            mover = players[bout.side]
            mover.think(self.nodes)
            move = mover.worker.root.first_move
            for player in players:
                player.kernel[compiled.advance](player.board, player.bout, move)
        return 0.5 if bout.value == 0 else float((bout.value > 0) == (bout.side == 0))
