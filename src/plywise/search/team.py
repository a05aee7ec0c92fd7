"""The threads, boards and table that search one game together."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import TypeVar

from plywise.core.game import Game, Position
from plywise.core.moves import MOVE_BITS, NO_MOVE
from plywise.core.values import INFINITY, ONE_PLY, scramble
from plywise.errors import LimitError
from plywise.native.primitives import wrap
from plywise.native.records import INT64, Array, allocate, array, overwrite
from plywise.search.kernel import kernel_for
from plywise.search.limits import MAX_NODES, Budget
from plywise.search.table import GENERATIONS, WORDS_PER_BUCKET
from plywise.search.verdict import AT_LEAST, AT_MOST, value_of
from plywise.search.worker import CLAIMS, FIRST_CLAIM, HALT, Worker

Result = TypeVar("Result")

# The table starts small enough for the processor's cache, and grows with the nodes searched.
_FIRST_BUCKETS = 1 << 12
_NODES_PER_BUCKET = 16
_GROWTH = 4
_BUCKETS_PER_SPREAD = 1 << 13
# Waking other threads is not worth it for the first few nodes of a job.
_SOLO_NODES = 5000
# Ctrl-C cannot interrupt a wait on every system, so waits are short.
_POLL_SECONDS = 0.05


@dataclass(frozen=True)
class Finding:
    """What one pass over the tree found. An unfinished pass has seen only some of the moves."""

    value: int
    at_least: bool
    at_most: bool
    moves: tuple[int, ...]
    finished: bool


class Team:
    """Runs one job at a time. A job is Python code that calls `load` and `search`."""

    def __init__(self, game: Game, threads: int, memory: int, selective: bool) -> None:
        self.game = game
        self.selective = selective
        self._kernel = kernel_for(game.rules)
        self._most_buckets = memory // (8 * WORDS_PER_BUCKET)
        try:
            words = allocate(array(INT64, self._most_buckets * WORDS_PER_BUCKET), huge_pages=True)
        except OSError:
            raise LimitError(
                f"this machine cannot spare {memory >> 20}M; use less memory"
            ) from None
        self._signals: Array[int] = allocate(array(INT64, FIRST_CLAIM + CLAIMS))
        self._boards = [game.new_board() for _ in range(threads)]
        self._workers = [allocate(Worker) for _ in range(threads)]
        for worker in self._workers:
            worker.table.words, worker.table.buckets = words, _FIRST_BUCKETS
            worker.signals, worker.selective = self._signals, selective
        self._lead = self._workers[0]
        self._earlier_nodes = 0

    @property
    def nodes(self) -> int:
        """The nodes of the current job."""
        return sum(worker.nodes for worker in self._workers)

    @property
    def probes(self) -> int:
        """The table look-ups of every job, since each builds on the entries of the last."""
        return sum(worker.probes for worker in self._workers)

    @property
    def seconds(self) -> float:
        return self._budget.elapsed()

    @property
    def exhausted(self) -> bool:
        """Whether the job is to end, with what it has."""
        return self._budget.stopped or self.nodes >= self._budget.nodes

    def halt(self) -> None:
        """End the pass in progress. Mark the job's budget as stopped first."""
        self._signals[HALT] = True

    def run(self, job: Callable[[], Result], budget: Budget, seed: int | None = None) -> Result:
        """Run `job` on another thread, while this one keeps the clock and hears Ctrl-C."""
        self._budget = budget
        self._earlier_nodes += self.nodes
        self._signals[HALT] = False
        for worker in self._workers:
            worker.nodes = 0
            worker.seed = 0 if seed is None else scramble(wrap(seed)) | 1
            worker.table.generation = (worker.table.generation + 1) % GENERATIONS
        with ThreadPoolExecutor(len(self._workers), "plywise") as self._pool:
            try:
                future = self._pool.submit(job)
                while not future.done() and (left := budget.seconds - budget.elapsed()) > 0:
                    wait([future], min(left, _POLL_SECONDS))
            finally:
                budget.stopped = True
                self.halt()
            return future.result()

    def load(self, position: Position) -> tuple[int, int, int]:
        """Make `position` the root. Returns a lower bound, an upper bound and a guess."""
        self.include_all()
        for board, worker in zip(self._boards, self._workers, strict=True):
            position.load(board)
            self._kernel.prepare(board, worker)
        lower, upper = self._lead.root_lower, self._lead.root_upper
        return lower, upper, max(lower, min(self._lead.root_guess, upper))

    def exclude(self, move: int) -> None:
        """Leave a root move out until `include_all`. At least one must remain when searching."""
        for worker in self._workers:
            worker.excluded[move & NO_MOVE] = worker.has_exclusions = True

    def include_all(self) -> None:
        for worker in self._workers:
            overwrite(worker.excluded, bytes(len(worker.excluded)))
            worker.has_exclusions = False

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
        self._grow_table()
        nodes = min(nodes, self._budget.nodes - self.nodes)
        crew = self._workers if min(self.nodes, nodes) > _SOLO_NODES else [self._lead]
        self._signals[HALT] = False
        if self.exhausted:  # asked after clearing the signal, so that no stop is lost
            return None
        for worker in crew:
            worker.has_company = len(crew) > 1
            worker.node_limit = worker.nodes + nodes // len(crew)
            worker.first_move = first_move & NO_MOVE

        def take_part(number: int) -> int:
            try:
                board, worker = self._boards[number], crew[number]
                return self._kernel.search_root(board, worker, plies * ONE_PLY, alpha, beta)
            finally:
                self.halt()

        helpers: list[Future[int]] = [self._pool.submit(take_part, n) for n in range(1, len(crew))]
        verdicts = [take_part(0), *(helper.result() for helper in helpers)]
        for worker, verdict in zip(crew, verdicts, strict=True):
            if not worker.stopped:
                return _finding(worker, verdict)
        begun = [worker for worker in crew if worker.lines[0].length]
        best = max(begun, key=lambda worker: worker.root_verdict, default=None)
        return _finding(best, best.root_verdict & ~AT_MOST) if best else None

    def finish_turn(self, moves: tuple[int, ...]) -> tuple[tuple[int, ...], int]:
        """Extend a line, even an empty one, to a whole turn. Returns it and the turn's length."""
        line = self._lead.lines[0]
        line.length = len(moves)
        for index, move in enumerate(moves):
            line.moves[index] = move
        length = self._kernel.finish_turn(self._boards[0], self._lead, 0)
        return _best_line(self._lead), length

    def name(self, move: int) -> str:
        """A move of a line, in the game's notation."""
        return self.game.write_move(move >> MOVE_BITS, move & NO_MOVE)

    def count_paths(self, length: int) -> int:
        return self._kernel.count_paths(self._boards[0], self._lead, 0, length)

    def _grow_table(self) -> None:
        old = buckets = self._lead.table.buckets
        while buckets * _NODES_PER_BUCKET < self._earlier_nodes + self.nodes:
            buckets *= _GROWTH
        buckets = min(buckets, self._most_buckets)
        if buckets == old:
            return
        for worker in self._workers:
            worker.table.buckets = buckets
        # In steps, to answer a stop in time. Entries that stay behind are only forgotten.
        step = max(1, _BUCKETS_PER_SPREAD * old // buckets)
        for last in range(old - 1, -1, -step):
            if self._budget.stopped:
                break
            self._kernel.spread(self._lead.table, max(0, last - step + 1), last)


def _best_line(worker: Worker) -> tuple[int, ...]:
    line = worker.lines[0]
    return tuple(line.moves[index] for index in range(line.length))


def _finding(worker: Worker, verdict: int) -> Finding:
    at_least, at_most = bool(verdict & AT_LEAST), bool(verdict & AT_MOST)
    return Finding(value_of(verdict), at_least, at_most, _best_line(worker), not worker.stopped)
