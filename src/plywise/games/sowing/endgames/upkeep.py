"""Builds, lists, verifies and removes table files on request."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass

from plywise.errors import LimitError, TableError
from plywise.games.sowing.endgames import files
from plywise.games.sowing.endgames.builder import Builder
from plywise.games.sowing.endgames.files import Rule
from plywise.games.sowing.endgames.index import MAX_TABLE_STONES, count_entries
from plywise.games.sowing.endgames.provider import announce_writing, sound_stones
from plywise.games.sowing.game import Sowing
from plywise.mapping import remove_mapped
from plywise.sizes import describe_size, spare_disk, spare_memory

# Hears what is going on, the entries done, and the entries in all.
Progress = Callable[[str, int, int], object]


@dataclass(frozen=True)
class Listing:
    """A table's file. One with a `fault` is never used."""

    game: str
    stones: int | None
    bytes: int
    path: str
    fault: str | None


def inspect(rule: Rule, verify: bool) -> Listing:
    """Only `verify` reads the entries."""
    stones = fault = None
    try:
        if stored := files.find(rule):
            stones = stored.stones
            if verify:
                stored.check(stones, lambda: True)
    except TableError as error:
        fault = str(error).removeprefix(f"{rule.path} ")
    return Listing(rule.name, stones, rule.path.stat().st_size, str(rule.path), fault)


def remove(rule: Rule) -> None:
    with files.writing_turn(rule, lambda: False) as is_ours:
        if not is_ours:
            raise TableError(f"another process is writing the table for {rule.name}")
        remove_mapped(rule.path)


def _check_room(rule: Rule, stones: int, memory: int | None) -> None:
    rooms = {
        "memory": spare_memory() if memory is None else memory,
        "free disk": spare_disk(files.tables_folder()),
    }
    scarce = min(rooms, key=lambda kind: rooms[kind])
    fitting = [
        size for size in range(1, MAX_TABLE_STONES + 1) if rule.file_size(size) <= rooms[scarce]
    ]
    if stones in fitting:
        return
    cause = f"a table has at most {MAX_TABLE_STONES} stones"
    if rule.file_size(stones) > rooms[scarce]:
        cause = (
            f"a {stones}-stone table takes {describe_size(rule.file_size(stones))}, "
            f"but there is {describe_size(rooms[scarce])} of {scarce}"
        )
    if fitting:
        cause += (
            f"; --stones {fitting[-1]} ({describe_size(rule.file_size(fitting[-1]))}) would fit"
        )
    raise LimitError(cause)


def build(game: Sowing, stones: int, threads: int, memory: int | None, progress: Progress) -> int:
    """Make the game's file cover `stones`. Returns the stones that it covered already."""
    rule, total = game.table_rule(), count_entries(game.pits, stones)

    def telling(activity: str, done: Callable[[], int] = lambda: 0) -> Callable[[], bool]:
        def carry_on() -> bool:
            progress(activity, done(), total)
            return True

        return carry_on

    def existing() -> int:
        return sound_stones(rule, MAX_TABLE_STONES, telling("Checking the stored table"))

    if not rule.path.exists() or (inspect(rule, verify=False).stones or 0) < stones:
        _check_room(rule, stones, memory)
    with files.writing_turn(rule, telling("Waiting for another process")):
        if (reused := existing()) >= stones:
            return reused
        _check_room(rule, stones, memory)
        announce_writing(rule, stones)
        try:
            builder = Builder(game.new_board, stones)
        except OSError:
            size = describe_size(total)
            raise LimitError(f"this machine cannot spare {size}; use fewer stones") from None
        carry_on = telling("Building", lambda: builder.filled)
        if reused and (stored := files.find(rule)):
            builder.reuse(stored, stored.check(reused, carry_on), carry_on)
        with (
            ThreadPoolExecutor(threads, "plywise") as pool,
            closing(builder.fill(stones, pool, carry_on)) as ready,
        ):
            files.write(rule, stones, builder.entries, ready)
    return reused
