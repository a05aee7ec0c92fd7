"""The memory behind a transposition table: its growth, and copies of its entries."""

import threading
from collections.abc import Callable, Sequence

from plywise.errors import LimitError
from plywise.native.reserving import commit, reserve
from plywise.native.structs import INT64, allocate, array, as_bytes
from plywise.search.compiled import transpositions
from plywise.search.compiled.transpositions import (
    BUCKETS_PER_BATCH,
    GENERATIONS,
    WORDS_PER_BUCKET,
    Batch,
    TranspositionTable,
)
from plywise.search.kernel import Kernel

# The table starts small enough for the processor's cache, and grows with the nodes searched.
_FIRST_BUCKETS = 1 << 12
_NODES_PER_BUCKET = 16
_GROWTH = 4
_BUCKET_BYTES = 8 * WORDS_PER_BUCKET
_BUCKETS_PER_REHASH = 1 << 13


def _buckets_in(memory: int) -> int:
    return max(memory // _BUCKET_BYTES, _FIRST_BUCKETS)


class Storage:
    """`views` are each thread's own view of the one table."""

    def __init__(self, kernel: Kernel, views: Sequence[TranspositionTable], memory: int) -> None:
        self._kernel, self._views, self.table = kernel, views, views[0]
        self.memory = memory
        self._moving = threading.Lock()
        self._start_empty()
        self.lend(0)

    def _start_empty(self) -> None:
        length = _buckets_in(self.memory) * WORDS_PER_BUCKET
        try:
            words = reserve(array(INT64, length))
        except OSError:
            words = None
        if words is None or not commit(words, _FIRST_BUCKETS * _BUCKET_BYTES):
            raise LimitError(f"this machine cannot spare {self.memory >> 20}M; use less memory")
        with self._moving:
            self._words = words
            for view in self._views:
                view.words, view.buckets = words, _FIRST_BUCKETS

    def lend(self, size: int) -> None:
        """From now on, leave so much of the memory unused. A table that has taken it is emptied.

        No search may be running.
        """
        self._most_buckets = _buckets_in(self.memory - size)
        if self.table.buckets > self._most_buckets:
            self._start_empty()

    def age(self) -> None:
        """Make the entries so far the first to be replaced."""
        for view in self._views:
            view.generation = (view.generation + 1) % GENERATIONS

    def grow(self, nodes: int, carry_on: Callable[[], bool]) -> None:
        """Make room for the entries of this many nodes. No search may be running."""
        old = buckets = self.table.buckets
        while buckets * _NODES_PER_BUCKET < nodes:
            buckets *= _GROWTH
        buckets = min(buckets, self._most_buckets)
        if buckets == old or not commit(self._words, buckets * _BUCKET_BYTES):
            return
        with self._moving:
            for view in self._views:
                view.buckets = buckets
            # In steps, to answer a stop in time. Entries that stay behind are only forgotten.
            step = max(1, _BUCKETS_PER_REHASH * old // buckets)
            for last in range(old - 1, -1, -step):
                if not carry_on():
                    break
                self._kernel[transpositions.rehash](self.table, max(0, last - step + 1), last)

    def costly_slots(self, least_effort: int) -> bytes:
        """The slots of the entries that took at least this effort. Safe during a search."""
        batch, parts = allocate(Batch), []
        with self._moving:
            for first in range(0, self.table.buckets, BUCKETS_PER_BATCH):
                self._kernel[transpositions.collect](self.table, first, least_effort, batch)
                parts.append(bytes(as_bytes(batch.words)[: 8 * batch.length]))
        return b"".join(parts)

    def restore(self, slots: bytes) -> None:
        batch = allocate(Batch)
        room = as_bytes(batch.words)
        for start in range(0, len(slots), len(room)):
            part = slots[start : start + len(room)]
            room[: len(part)], batch.length = part, len(part) // 8
            self._kernel[transpositions.restore](self.table, batch)
