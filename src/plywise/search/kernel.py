"""The entry points of compiled algorithms, specialised for one family of games."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

from plywise.core.game import Game
from plywise.core.network_choice import NetworkChoice, choose_network, rules_with
from plywise.core.rules import Rules
from plywise.native.binding import Routine, Source
from plywise.native.program import Mode, build, built_once, load_compiled, needs_compiling
from plywise.search.compiled import alphabeta, playouts, prover, threats, transpositions, walks


class Kernel:
    """`kernel[routine]` is that generic routine, ready to call on this family's boards."""

    def __init__(
        self,
        name: str,
        entries: Sequence[Any],
        rules: Rules,
        mode: Mode,
        must_compile: bool = False,
    ) -> None:
        built = (load_compiled if must_compile else build)(
            name, Source(entries, rules, rules.board), mode
        )
        self._built = dict(zip(entries, built, strict=True))

    def __getitem__(self, routine: Routine) -> Routine:
        return cast(Routine, self._built[routine])


def _entries_for(rules: Rules) -> Iterator[Any]:
    """A search that the game has no use for is not worth its compile."""
    yield from (walks.prepare, alphabeta.search_root)
    if rules.by_margin:
        yield prover.prove_root
    if rules.is_blind:
        yield playouts.rank_root_moves
    if rules.has_threats:
        yield from (threats.attack_root, threats.defend_root)
    yield from (walks.finish_turn, walks.count_paths)
    yield from (transpositions.rehash, transpositions.collect, transpositions.restore)


@built_once
def kernel_for(rules: Rules, mode: Mode) -> Kernel:
    """The searches that share the transposition table are one program, to compile the rules once.

    An algorithm that few calls need has a `Kernel` of its own.
    """
    return Kernel(rules.name, list(_entries_for(rules)), rules, mode)


def is_ready(rules: Rules) -> bool:
    """Whether `kernel_for` would be quick."""
    source = Source(_entries_for(rules), rules, rules.board)
    return not needs_compiling(rules.name, source, Mode.from_environment())


def prepare_search(game: Game, network: NetworkChoice = None, is_solving: bool = False) -> None:
    """Compile now, and not in the middle of a job. A network that does not fit is refused."""
    kernel_for(rules_with(game, choose_network(game, network, is_solving)))
