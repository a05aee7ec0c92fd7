"""Runs the searches behind an explanation, within limits."""

import math
from dataclasses import asdict, dataclass
from typing import Any

from plywise.classic.engine import ClassicEngine
from plywise.classic.gomoku import ScoredStones, ShapeReader, ShapeStyle
from plywise.classic.minimax import MINIMAX, ORDERING, PRUNING, TABLE
from plywise.core.game import Position
from plywise.errors import LimitError, either, quote
from plywise.explain.tree import Node, grow
from plywise.search.limits import check_count

ALGORITHMS = {"minimax": MINIMAX, "plain": PRUNING, "ordered": ORDERING, "alphabeta": TABLE}
# Shares of the node limit: for each other algorithm's count, and for the forecast.
_COUNT_SHARE, _FORECAST_SHARE = 10, 100


@dataclass(frozen=True)
class Count:
    """The nodes that an algorithm visits for the same values; if `capped`, it needs more."""

    algorithm: str
    nodes: int
    capped: bool


@dataclass(frozen=True)
class ShapeScore:
    """Where the score of the position after `moves` comes from."""

    moves: list[str]
    score: int
    rows: list[ScoredStones]


@dataclass(frozen=True)
class Explanation:
    """Values are from the first player's side. A finished position has none."""

    engine: ClassicEngine
    position: Position
    algorithm: str
    values: dict[str, int]
    tree: Node
    counts: list[Count]
    shapes: list[ShapeScore]

    @property
    def line(self) -> list[str]:
        """The best line, as far as the tree was kept."""
        return [node.move for node in self.tree.best_line()]

    def as_data(self) -> dict[str, Any]:
        outcome = self.position.outcome()
        return {
            "best": next(iter(self.line), None),
            "values": self.values,
            "nodes": self.tree.nodes,
            "depth": self.engine.depth,
            "eval": self.engine.evaluation,
            "algorithm": self.algorithm,
            "counts": [asdict(count) for count in self.counts],
            "shapes": [asdict(score) for score in self.shapes],
            "outcome": outcome and asdict(outcome),
        }


def check_settings(algorithm: str, nodes: int | None) -> None:
    if algorithm not in ALGORITHMS:
        raise LimitError(f"algorithm cannot be {quote(algorithm)}; use {either(ALGORITHMS)}")
    if nodes is not None:
        check_count("nodes", nodes)


def explain(
    engine: ClassicEngine,
    position: Position,
    algorithm: str = "alphabeta",
    nodes: int | None = None,
) -> Explanation:
    """Raises `LimitError` if the search needs more than `nodes`, or `engine` is stopped."""
    check_settings(algorithm, nodes)
    technique = ALGORITHMS[algorithm]
    limit = engine.style.many_nodes if nodes is None else nodes
    # A forecast overrates a tree that the game's end cuts short, so the defaults are always tried.
    if nodes is None and engine.depth > engine.style.depth:
        _refuse_if_hopeless(engine, position, algorithm, limit)

    def count(name: str) -> Count:
        if name == algorithm:
            return Count(name, findings.nodes, False)
        cap = max(1, limit // _COUNT_SHARE)
        other = engine.search(position, technique=ALGORITHMS[name], node_limit=cap)
        return Count(name, min(other.nodes, cap), not other.finished)

    findings = engine.search(position, technique=technique, node_limit=limit, logged=True)
    if not findings.finished:
        raise LimitError(
            f"{algorithm} to depth {engine.depth} did not finish within {limit:,} nodes; "
            "lower --depth or raise --nodes"
        )
    tree = grow(engine, position, findings, 0)
    values = {move: findings.values[move] for move in position.moves() if move in findings.values}
    counts = [count(name) for name in ALGORITHMS] if values else []
    shapes = []
    if reader := shape_reader(engine):
        line = [node.move for node in tree.best_line()]
        for moves in ([], line) if line else (line,):
            rows = reader.read(position.play(moves))
            shapes.append(ShapeScore(moves, total(rows), rows))
    return Explanation(engine, position, algorithm, values, tree, counts, shapes)


def shape_reader(engine: ClassicEngine) -> ShapeReader | None:
    return ShapeReader(engine.game, engine.style) if isinstance(engine.style, ShapeStyle) else None


def total(rows: list[ScoredStones]) -> int:
    return sum(row.points * len(row.stones) * (-1 if row.side else 1) for row in rows)


def _refuse_if_hopeless(
    engine: ClassicEngine, position: Position, algorithm: str, limit: int
) -> None:
    """Forecast from how fast the tree grows over the depths that take only a moment."""
    attempts = engine.deepen(
        position, technique=ALGORITHMS[algorithm], node_limit=limit // _FORECAST_SHARE
    )
    sizes = [1, 1, *(attempt.nodes for attempt in attempts if attempt.finished)]
    reached = len(sizes) - 2
    # Over two turns, because alpha-beta grows by long and short steps in turn.
    growth = math.sqrt(sizes[-1] / sizes[-3]) if reached else 1
    if sizes[-1] * growth ** (engine.depth - reached) > limit:
        within = reached + int(math.log(limit / sizes[-1], growth))
        raise LimitError(
            f"{algorithm} to depth {engine.depth} is forecast to pass the limit of {limit:,} "
            f"nodes; try --depth {within}, or set --nodes to search anyway"
        )
