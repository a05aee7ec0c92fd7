"""The public ways to search: `Engine`, and functions that use one once."""

import contextlib
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, get_args

from plywise.core.game import Game, Position
from plywise.core.network_choice import NetworkChoice, choose_network
from plywise.core.networks import Network
from plywise.core.values import MAX_PLY
from plywise.errors import (
    BookError,
    CheckpointError,
    Error,
    GameError,
    LimitError,
    quote,
)
from plywise.search.analysis import Analyser
from plywise.search.books.shelf import Shelf, uses_books
from plywise.search.clock import Result
from plywise.search.forcing import ForcingSolver, Means
from plywise.search.kernel import kernel_for
from plywise.search.levels import FULL_STRENGTH, analyse_at_level
from plywise.search.limits import (
    MAX_NODES,
    MAX_SECONDS,
    Budget,
    check_count,
    check_limits,
    check_memory,
    check_position,
    check_threads,
    default_solving_memory,
)
from plywise.search.move_choice import check_moves, distinct_moves
from plywise.search.pace import Pace
from plywise.search.results import Analysis, Solution, Value
from plywise.search.retrograde.analyst import Analyst, suits
from plywise.search.solver import Solver, new_proof
from plywise.search.team import Setup, Team

if TYPE_CHECKING:
    from plywise.search.split.manager import Manager

DEFAULT_SECONDS = 1.0


class Engine:
    """A searcher that keeps its table between calls of one kind on the same game.

    `threads` defaults to every core. `memory` caps the tables, in bytes or as text like "2G". By
    default `analyse` takes up to 512M, and `solve` up to half of what is free.
    `network` is for calls that name none: a file, or False for no network at all. So is `books`.
    One call runs at a time. `progress` callbacks run on a search thread, and hold it up.
    """

    def __init__(
        self,
        *,
        threads: int | None = None,
        memory: int | str | None = None,
        network: NetworkChoice = None,
        books: bool | None = None,
    ) -> None:
        self._network, self._books = network, books
        self._threads = check_threads(threads)
        self._memory = check_memory(memory)
        self._solving_memory = None if memory is None else self._memory
        self._for_workers = 1 if threads is None else self._threads, self._solving_memory or 0
        self._team: Team | None = None
        self._analyst: Analyst | None = None
        self._weakened: Engine | None = None
        self._busy = threading.Lock()
        self._budget = Budget()

    def analyse(
        self,
        position: Position,
        *,
        time: float | None = None,
        usual_time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        lines: int = 1,
        level: int | None = None,
        moves: Iterable[str] | None = None,
        distinct: bool = True,
        seed: int | None = None,
        selective: bool = True,
        tables: bool = True,
        network: NetworkChoice = None,
        books: bool | None = None,
        progress: Callable[[Analysis], object] | None = None,
    ) -> Analysis:
        """Search until the first limit is met, or for a second if none is given.

        `usual_time` is for a game on a clock: it stops sooner if the move is clear, and later if it
        is in doubt, but always within `time`.
        `moves` are the only ones to consider. `seed` varies the choice among equal moves.
        Where there are dozens of moves, `distinct` lines hold no mirror images of each other.
        `selective=False` gives the value of plain minimax to the depth, and ignores `network`.
        `tables=False` ignores endgame tables. `books` of proven values are used by default unless
        a depth or nodes are given, and never with `selective=False`.
        With a `level` the one line is the move of that level, which `seed` repeats.
        """
        given = check_limits(time=time, usual_time=usual_time, depth=depth, nodes=nodes, seed=seed)
        if level is not None:
            if lines != 1 or moves is not None or not selective:
                raise LimitError(
                    "a level chooses one move, so it takes no lines, moves or selective"
                )
            options = {"tables": tables, "network": network, "books": books, "progress": progress}
            return self._play_level(
                position, check_count("level", level), given.pop("seed", None), given | options
            )
        limits = given | check_limits(lines=lines)
        if given.keys() <= {"seed"}:
            limits["time"] = DEFAULT_SECONDS
        budget = Budget(limits.get("time", MAX_SECONDS), limits.get("nodes", MAX_NODES))
        if outcome := check_position(position).outcome():
            return Analysis(None, 0, 0, 0.0, [], outcome)
        only = None if moves is None else check_moves(position, moves)
        if only is None and distinct and selective and limits.get("lines", 1) > 1:
            only = distinct_moves(position, limits["lines"])
        chosen = self._choose_network(position.game, network) if selective else None
        setup = Setup(
            position.game,
            self._threads,
            self._memory,
            bool(selective),
            bool(tables and selective),
            network=chosen,
        )
        with self._team_for(setup, budget) as team:
            is_counted = depth is not None or nodes is not None
            self._lend_books(team, selective and self._uses_books(books, is_counted))
            analyser = Analyser(team, position, limits.get("lines", 1), only, progress)
            plies = limits.get("depth", MAX_PLY)
            pace = Pace(limits["usual_time"], position.game.unit) if usual_time else None
            return team.run(lambda: analyser.run(plies, pace), budget, limits.get("seed"))

    def _play_level(
        self, position: Position, level: int, seed: int | None, arguments: dict[str, Any]
    ) -> Analysis:
        """Below full strength it has one thread, an empty table and no endgame table, so that a
        seed repeats it.
        """
        engine = self
        if level < FULL_STRENGTH:
            engine = self._weakened = Engine(
                threads=1, memory=self._memory, network=self._network, books=bool(self._books)
            )
            arguments |= {"tables": False}

        def search(seen: Position, **own: Any) -> Analysis:
            return engine.analyse(seen, **own | arguments)

        return analyse_at_level(search, check_position(position), level, seed)

    def solve(
        self,
        position: Position,
        *,
        every_move: bool = False,
        time: float | None = None,
        tables: bool = True,
        weak: bool = False,
        by: Means | None = None,
        checkpoint: str | os.PathLike[str] | None = None,
        cluster: str | None = None,
        network: NetworkChoice = None,
        books: bool | None = None,
        progress: Callable[[Solution], object] | None = None,
    ) -> Solution:
        """Prove the position's value. If time runs out, return the bounds proven so far.

        `weak=True` asks only who wins. A `checkpoint` file is kept up to date, and resumed from.
        `tables=False` neither reads nor builds endgame tables, and `books=False` neither reads nor
        adds to books.
        `by` asks only whether the mover wins Gomoku by "fours" alone, or by "threats" alone.
        On a `cluster`, given by its address, `threads` and `memory` are for each worker thread.
        """
        game, path = check_position(position).game, _check_path(checkpoint)
        if by is not None:
            if weak or checkpoint or cluster:
                raise Error("a solve by fours or threats takes no weak, checkpoint or cluster")
            return self._solve_by(position, by, time, network, progress)

        def job(team: Team, manager: "Manager | None") -> Solution:
            return Solver(
                team, position, every_move, bool(weak), path, progress, manager, self._analyst
            ).run()

        return self._prove(game, job, time, tables, books, cluster, network)

    def _solve_by(
        self,
        position: Position,
        means: Means,
        time: float | None,
        network: NetworkChoice,
        progress: Callable[[Solution], object] | None,
    ) -> Solution:
        game, budget = position.game, Budget(check_limits(time=time).get("time", MAX_SECONDS))
        if means not in get_args(Means):
            raise LimitError(f"by cannot be {quote(means)}; use fours or threats")
        if not game.rules.has_threats:
            raise Error(f"{game} has no fours or threats to solve by")
        setup = Setup(game, 1, self._memory, network=self._choose_network(game, network))
        with self._team_for(setup, budget, is_private=True) as team:
            return team.run(ForcingSolver(team, position, means, progress).run, budget)

    def _prove(
        self,
        game: Game,
        job: Callable[[Team, "Manager | None"], Result],
        time: float | None = None,
        tables: bool = True,
        books: bool | None = None,
        cluster: str | None = None,
        network: NetworkChoice = None,
    ) -> Result:
        """Run a job that is made of proofs."""
        budget = Budget(check_limits(time=time).get("time", MAX_SECONDS))
        chosen = self._choose_network(game, network, is_solving=True)
        with self._solving(game, chosen, bool(tables), cluster, budget) as (team, manager):
            self._lend_books(team, self._uses_books(books))
            return team.run(lambda: job(team, manager), budget)

    def _uses_books(self, books: bool | None, is_counted: bool = False) -> bool:
        return uses_books(self._books if books is None else books, is_counted)

    def _lend_books(self, team: Team, is_wanted: bool) -> None:
        team.shelf = Shelf.open(team.game) if is_wanted else Shelf(team.game)

    def _choose_network(
        self, game: Game, network: NetworkChoice, is_solving: bool = False
    ) -> Network | None:
        return choose_network(game, self._network if network is None else network, is_solving)

    @contextlib.contextmanager
    def _solving(
        self, game: Game, network: Network | None, tables: bool, address: str | None, budget: Budget
    ) -> "Iterator[tuple[Team, Manager | None]]":
        if address is None:
            self._solving_memory = self._solving_memory or default_solving_memory()
            setup = Setup(
                game,
                self._threads,
                self._solving_memory,
                tables=tables,
                builds=True,
                network=network,
            )
            with self._team_for(setup, budget) as team:
                yield team, None
            return
        from plywise.cluster import connect
        from plywise.search.split.manager import Manager
        from plywise.search.split.remote import RemoteCrew

        setup = Setup(game, *self._for_workers, tables=tables, builds=True, network=network)
        with (
            connect(address) as cluster,
            contextlib.closing(RemoteCrew(cluster, setup)) as crew,
            self._team_for(Setup(game, 1, check_memory(None), network=network), budget) as team,
        ):
            yield team, Manager(team, crew)

    def stop(self) -> None:
        """Make the call in progress, if any, return what it has. Safe from any thread."""
        self._budget.stopped = True
        if team := self._team:
            team.clock.halt()
        if self._weakened:
            self._weakened.stop()

    @contextlib.contextmanager
    def _team_for(self, setup: Setup, budget: Budget, is_private: bool = False) -> Iterator[Team]:
        """A team that `is_private` serves no other call."""
        if not self._busy.acquire(blocking=False):
            raise Error("this engine is already searching; use one engine for each search")
        try:
            self._budget = budget
            kernel_for(setup.rules)
            if setup.builds and setup.tables:
                setup.game.endgames().prepare()
            budget.started = monotonic()  # compiling is no part of the time to think
            if is_private or not self._team or self._team.setup != setup:
                self._team = self._analyst = None  # free the old table before taking the new one
                self._team = Team(setup)
                self._analyst = Analyst(self._team) if suits(setup.game.rules) else None
            yield self._team
        except (GameError, BookError):
            self._team = self._analyst = None  # a faulty game or book may have left false entries
            raise
        finally:
            self._team = None if is_private else self._team
            self._busy.release()


def _check_path(path: str | os.PathLike[str] | None) -> Path | None:
    if path is None:
        return None
    if not isinstance(path, str | os.PathLike) or not Path(path).name or "\0" in str(path):
        raise CheckpointError(f"checkpoint cannot be {quote(path)}; name a file")
    return Path(path)


def analyse(
    position: Position,
    *,
    time: float | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    lines: int = 1,
    level: int | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    seed: int | None = None,
    selective: bool = True,
    tables: bool = True,
    network: NetworkChoice = None,
    books: bool | None = None,
) -> Analysis:
    """The best moves in `position`, from a new `Engine`. See `Engine.analyse`."""
    return Engine(threads=threads, memory=memory).analyse(
        position,
        time=time,
        depth=depth,
        nodes=nodes,
        lines=lines,
        level=level,
        seed=seed,
        selective=selective,
        tables=tables,
        network=network,
        books=books,
    )


def solve(
    position: Position,
    *,
    every_move: bool = False,
    time: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    tables: bool = True,
    weak: bool = False,
    by: Means | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    cluster: str | None = None,
    network: NetworkChoice = None,
    books: bool | None = None,
) -> Solution:
    """The proven value of `position`, from a new `Engine`. See `Engine.solve`."""
    engine = Engine(threads=threads, memory=memory)
    return engine.solve(
        position,
        every_move=every_move,
        time=time,
        tables=tables,
        weak=weak,
        by=by,
        checkpoint=checkpoint,
        cluster=cluster,
        network=network,
        books=books,
    )


def solve_each(positions: Sequence[Position]) -> list[Value]:
    """The values of many small positions of one game, without lines."""

    def value(position: Position) -> Value:
        proof = new_proof(team, position)
        proof.settle()
        return proof.value()

    if not positions:
        return []
    team = Team(Setup(positions[0].game, 1, check_memory(None)))
    return team.run(lambda: [value(each) for each in positions if not team.exhausted], Budget())


def perft(position: Position, length: int) -> int:
    """The number of move sequences of exactly `length` plies."""
    length = check_count("length", length)
    team = Team(Setup(check_position(position).game, 1, check_memory("1M"), selective=False))
    team.load(position)
    return team.run(lambda: team.count_paths(length), Budget())
