"""The search's entry points, specialised for one family of games."""

from collections.abc import Callable
from typing import Any, NamedTuple

from plywise.core.rules import Rules
from plywise.native.binding import Source
from plywise.native.program import Mode, build, built_once
from plywise.search import alphabeta, prover, table, threats, walks
from plywise.search.table import Batch, Table
from plywise.search.worker import Worker


class Kernel(NamedTuple):
    prepare: Callable[[Any, Worker], None]
    search_root: Callable[[Any, Worker, int, int, int], int]
    prove_root: Callable[[Any, Worker, int], int]
    attack_root: Callable[[Any, Worker, int], int]
    defend_root: Callable[[Any, Worker, int], int]
    finish_turn: Callable[[Any, Worker, int], int]
    count_paths: Callable[[Any, Worker, int, int], int]
    spread: Callable[[Table, int, int], None]
    collect: Callable[[Table, int, int, Batch], None]
    restore: Callable[[Table, Batch], None]


_GENERIC = Kernel(
    walks.prepare,
    alphabeta.search_root,
    prover.prove_root,
    threats.attack_root,
    threats.defend_root,
    walks.finish_turn,
    walks.count_paths,
    table.spread,
    table.collect,
    table.restore,
)


def _unused(board: Any, worker: Worker, number: int) -> int:
    return 0


def _entries_for(rules: Rules) -> Kernel:
    """A search that the game has no use for is not worth its compile."""
    entries = _GENERIC if rules.by_margin else _GENERIC._replace(prove_root=_unused)
    return (
        entries if rules.has_threats else entries._replace(attack_root=_unused, defend_root=_unused)
    )


@built_once
def kernel_for(rules: Rules, mode: Mode) -> Kernel:
    source = Source(_entries_for(rules), rules, rules.board)
    return Kernel(*build(rules.name, source, mode))
