"""The threads that search one game together, each with a board of its own."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from plywise.core.endgames import Endgames
from plywise.core.game import Game, Position
from plywise.core.moves import MOVE_BITS, NO_MOVE
from plywise.core.network_choice import rules_with
from plywise.core.networks import Network
from plywise.core.rules import Rules
from plywise.core.values import DECISIVE, INFINITY, ONE_PLY
from plywise.native.primitives import copy_struct, scramble, wrap
from plywise.native.structs import INT64, allocate, array, overwrite
from plywise.search.books.shelf import Shelf
from plywise.search.clock import Clock, Result
from plywise.search.compiled import alphabeta, playouts, prover, threats, walks
from plywise.search.compiled.verdict import AT_LEAST, AT_MOST, value_of
from plywise.search.compiled.worker import CLAIMS, FIRST_CLAIM, Worker
from plywise.search.endgames import EndgameAccess
from plywise.search.kernel import kernel_for
from plywise.search.ledger import Ledger
from plywise.search.limits import MAX_NODES, Budget
from plywise.search.storage import Storage

# Waking other threads is not worth it for the first few nodes of a job.
_SOLO_NODES = 5000
# The prover enters every child of a node, but stores only those that it goes into.
_PROVER_NODES_PER_ENTRY = 4


@dataclass(frozen=True)
class Setup:
    """A team that `builds` endgame tables sets a part of its memory aside for them."""

    game: Game
    threads: int
    memory: int
    selective: bool = True
    tables: bool = False
    builds: bool = False
    network: Network | None = None

    @property
    def rules(self) -> Rules:
        return rules_with(self.game, self.network)


@dataclass(frozen=True)
class Finding:
    """What one pass over the tree found. An unfinished pass has seen only some of the moves.

    `rivals_share` is the part of its nodes that went to the moves after the best.
    """

    value: int
    at_least: bool
    at_most: bool
    moves: tuple[int, ...]
    finished: bool
    from_book: bool = False
    rivals_share: float = field(default=1.0, compare=False)


class Team:
    """Runs one job at a time. A job is Python code that calls `load` and `search`.

    `clock` ends the job in time, `ledger` counts its work, and `storage` and `endgames` hold the
    tables. `shelf` has the job's books.
    """

    def __init__(self, setup: Setup) -> None:
        self.setup, self.game = setup, setup.game
        self._kernel = kernel_for(setup.rules)
        self._boards = [self.game.search_board() for _ in range(setup.threads)]
        if setup.selective:
            for board in self._boards:
                self.game.design().attach(board, setup.network, setup.builds)
        self._workers = [allocate(Worker) for _ in range(setup.threads)]
        self._lead = self._workers[0]
        signals = allocate(array(INT64, FIRST_CLAIM + CLAIMS))
        for worker in self._workers:
            worker.signals, worker.selective = signals, setup.selective
        self.shelf = Shelf(self.game)
        self.ledger = Ledger(self._workers)
        self.clock = Clock(setup.threads, signals, self.ledger)
        table = self.game.endgames() if setup.tables else Endgames()
        self.endgames = EndgameAccess(
            table, self._boards, setup.memory * setup.builds, self.clock, self.ledger
        )
        memory = setup.memory - (table.most_bytes(setup.memory) if setup.builds else 0)
        self.storage = Storage(self._kernel, [worker.table for worker in self._workers], memory)

    @property
    def nodes(self) -> int:
        return self.ledger.nodes

    @property
    def exhausted(self) -> bool:
        return self.clock.exhausted

    @property
    def has_met_cycle(self) -> bool:
        """Whether any search has, in a game whose positions may repeat."""
        return any(self.game.rules.path(board).has_cycles for board in self._boards)

    @property
    def move_in_hand(self) -> int:
        """The move that the prover was on last."""
        return self._lead.lines[0].moves[0]

    def run(
        self,
        job: Callable[[], Result],
        budget: Budget,
        seed: int | None = None,
        is_sequel: bool = False,
    ) -> Result:
        """The table's entries so far are the first to be replaced, unless the job `is_sequel`."""
        self.ledger.begin_job()
        if not is_sequel:
            self.storage.age()
        for worker in self._workers:
            worker.root.seed = 0 if seed is None else scramble(wrap(seed)) | 1
        return self.clock.run(job, budget)

    def load(self, position: Position) -> tuple[int, int, int]:
        """Make `position` the root. Returns a lower bound, an upper bound and a guess."""
        self.include_all()
        for board, worker in zip(self._boards, self._workers, strict=True):
            position.load(board)
            self._kernel[walks.prepare](board, worker)
        lower, upper = self._lead.root.lower, self._lead.root.upper
        return lower, upper, max(lower, min(self._lead.root.guess, upper))

    def exclude(self, move: int) -> None:
        """Leave a root move out until `include_all`. At least one must remain when searching."""
        for worker in self._workers:
            worker.root.excluded[move & NO_MOVE] = worker.root.has_exclusions = True

    def rank_unlisted(self, ranks: dict[int, int]) -> None:
        """Order the root moves that the game does not list, once exclusions make them matter."""
        for worker in self._workers:
            for move, rank in ranks.items():
                worker.root.ranks[move] = rank

    def include_all(self) -> None:
        for worker in self._workers:
            overwrite(worker.root.excluded, bytes(len(worker.root.excluded)))
            worker.root.has_exclusions = False

    def search(
        self,
        plies: int,
        alpha: int = -INFINITY,
        beta: int = INFINITY,
        *,
        first_move: int = NO_MOVE,
        nodes: int = MAX_NODES,
    ) -> Finding | None:
        """One pass over the root's moves, or None if it was stopped before any had a value."""
        for worker in self._workers:
            worker.root.first_move = first_move & NO_MOVE
        earlier_nodes = [worker.nodes for worker in self._workers]
        verdicts = self._pass(alphabeta.search_root, nodes, plies * ONE_PLY, alpha, beta)
        for (worker, verdict), earlier in zip(verdicts, earlier_nodes, strict=False):
            if not worker.stopped:
                share = (worker.nodes - worker.root.nodes) / (worker.nodes - earlier)
                return replace(_finding(worker, verdict), rivals_share=share)
        begun = [worker for worker, _ in verdicts if worker.lines[0].length]
        best = max(begun, key=lambda worker: worker.root.verdict, default=None)
        return _finding(best, best.root.verdict & ~AT_MOST) if best else None

    def play_out(self, nodes: int, most_nodes: int) -> None:
        """Let random games order the root's moves, in a game that `is_blind`.

        The last of them may go on past `nodes`.
        """
        self._pass(playouts.rank_root_moves, most_nodes, nodes, alone=True)
        for worker in self._workers[1:]:
            worker.root.has_ranks = self._lead.root.has_ranks
            copy_struct(worker.root.ranks, self._lead.root.ranks)

    def prove(self, beta: int, nodes: int) -> Finding | None:
        """A bound that shows whether the margin reaches `beta`, or None if it was stopped."""
        for worker, value in self._pass(prover.prove_root, nodes, beta):
            if not worker.stopped:
                return Finding(value, value >= beta, value < beta, _best_line(worker), True)
        return None

    def follow_threats(self, depth: int, means: int, by_mover: bool, nodes: int) -> Finding | None:
        """What `threats` finds for the mover or the opponent, or None if it was stopped."""
        self._lead.root.means = means
        entry = threats.attack_root if by_mover else threats.defend_root
        for worker, result in self._pass(entry, nodes, depth, alone=True):
            if result >= DECISIVE:
                value = result if by_mover else -result
                return Finding(value, by_mover, not by_mover, _best_line(worker), True)
            if not worker.stopped:
                return Finding(result, False, False, (), True)
        return None

    def _pass(
        self, entry: Callable[..., int], nodes: int, *arguments: int, alone: bool = False
    ) -> list[tuple[Worker, int]]:
        """Run compiled code on each thread, until the first is done."""
        self._grow_storage()
        nodes = min(nodes, self.clock.nodes_left)
        crew = [self._lead] if alone or min(self.nodes, nodes) <= _SOLO_NODES else self._workers
        if not self.clock.begin_pass():
            return []
        for worker in crew:
            worker.has_company = len(crew) > 1
            worker.node_limit = worker.nodes + nodes // len(crew)

        def take_part(number: int) -> int:
            try:
                return self._kernel[entry](self._boards[number], crew[number], *arguments)
            finally:
                self.clock.halt()

        helpers = [self.clock.pool.submit(take_part, number) for number in range(1, len(crew))]
        results = [take_part(0), *(helper.result() for helper in helpers)]
        return list(zip(crew, results, strict=True))

    def finish_turn(self, moves: tuple[int, ...]) -> tuple[tuple[int, ...], int]:
        """Extend a line, even an empty one, to a whole turn. Returns it and the turn's length."""
        line = self._lead.lines[0]
        line.length = len(moves)
        for index, move in enumerate(moves):
            line.moves[index] = move
        length = self._kernel[walks.finish_turn](self._boards[0], self._lead, 0)
        return _best_line(self._lead), length

    def moves_in_order(self, position: Position) -> list[str]:
        """The legal moves, as a search would try them. It makes `position` the root."""
        self.load(position)
        names = []
        for _ in position.moves():
            move = self.finish_turn(())[0][0]
            self.exclude(move)
            names.append(name_of(position, move))
        self.include_all()
        return names

    def count_paths(self, length: int) -> int:
        return self._kernel[walks.count_paths](self._boards[0], self._lead, 0, length)

    def restore(self, slots: bytes, nodes: int, probes: int) -> None:
        """Take over the `Storage.costly_slots` of a search that had made this much effort."""
        self.ledger.carry_over(nodes, probes)
        self._grow_storage()
        self.storage.restore(slots)

    def _grow_storage(self) -> None:
        nodes = self.ledger.all_nodes
        if self.setup.builds and self.game.rules.by_margin:
            nodes //= _PROVER_NODES_PER_ENTRY
        self.storage.grow(nodes, self.clock.carries_on)


def name_of(position: Position, move: int) -> str:
    """A legal move as a line holds it, in the game's notation."""
    return position.game.name_line(position, [move])[0]


def number_of(position: Position, move: str) -> int:
    """The reverse of `name_of`."""
    return position.turn << MOVE_BITS | position.game.read_move(position.board(), move)


def _best_line(worker: Worker) -> tuple[int, ...]:
    line = worker.lines[0]
    return tuple(line.moves[index] for index in range(line.length))


def _finding(worker: Worker, verdict: int) -> Finding:
    at_least, at_most = bool(verdict & AT_LEAST), bool(verdict & AT_MOST)
    return Finding(value_of(verdict), at_least, at_most, _best_line(worker), not worker.stopped)
