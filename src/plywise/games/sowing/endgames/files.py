"""Tables on disk, one for each rule. docs/solving.md describes the format."""

import contextlib
import functools
import os
import re
import struct
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from xxhash import xxh3_64_digest, xxh3_64_intdigest

from plywise.core.endgames import CarryOn
from plywise.errors import TableError
from plywise.folders import cache_folder
from plywise.games.sowing.endgames.index import count_entries, most_stones
from plywise.mapping import map_file, open_shared, replace_mapped, sweep
from plywise.native.structs import INT8, Array, array
from plywise.replacing import check_replaceable, create_like, real_path

VERSION = 1
CHUNK = 1 << 22
_MAGIC = b"Plywise endgames"
_HEADER = struct.Struct("<16sII40s")
_CHECKSUM_BYTES = 8


@dataclass(frozen=True)
class Rule:
    """What a table depends on. `name` is a game's, less its number of stones."""

    name: str
    pits: int

    @property
    def path(self) -> Path:
        return tables_folder() / f"{re.sub('[:,]', '-', self.name).replace('=', '_')}.table"

    def file_size(self, stones: int) -> int:
        entries = count_entries(self.pits, stones)
        return _HEADER.size + entries + _CHECKSUM_BYTES * -(-entries // CHUNK)

    def header(self, stones: int) -> bytes:
        return _HEADER.pack(_MAGIC, VERSION, stones, self.name.encode())


def tables_folder() -> Path:
    return cache_folder() / "tables"


def name_of(path: Path) -> str:
    """The name of the rule whose `path` this would be."""
    return path.stem.replace("-", ":", 1).replace("-", ",").replace("_", "=")


def _checksum(header: bytes, number: int, chunk: memoryview) -> bytes:
    """Seeded, so that it also vouches for the header and for the chunk's place."""
    return xxh3_64_digest(chunk, seed=xxh3_64_intdigest(header, seed=number))


class StoredTable:
    """A table's file, mapped into memory. No entry may be used before `check` has reached it."""

    def __init__(self, rule: Rule) -> None:
        self._rule, self._checking = rule, threading.Lock()
        self._checked = 0
        with open(rule.path, "rb", opener=open_shared) as file:
            self._header = file.read(_HEADER.size)
            self.stones = self._read_header(os.fstat(file.fileno()).st_size)
            pages = map_file(file.fileno())
        entries = count_entries(rule.pits, self.stones)
        self.entries = memoryview(pages)[_HEADER.size : _HEADER.size + entries]
        self._checksums = memoryview(pages)[_HEADER.size + entries :]
        self.values: Array[int] = array(INT8, entries).from_buffer(pages, _HEADER.size)

    def _read_header(self, size: int) -> int:
        if len(self._header) < _HEADER.size or not self._header.startswith(_MAGIC):
            raise self._fault("is no table" if size >= _HEADER.size else "is cut short")
        _, version, stones, _ = _HEADER.unpack(self._header)
        if version != VERSION:
            raise self._fault(f"has format {version}, and this Plywise reads format {VERSION}")
        if self._header != self._rule.header(stones):
            raise self._fault("is for another rule")
        if size != (expected := self._rule.file_size(stones)):
            raise self._fault("is cut short" if size < expected else "is too long")
        return int(stones)

    def _fault(self, cause: str) -> TableError:
        return TableError(f"{self._rule.path} {cause}")

    def check(self, stones: int, carry_on: CarryOn) -> int:
        """Check the levels up to `stones`. Returns the last that is known to be sound."""
        needed = count_entries(self._rule.pits, min(stones, self.stones))
        # Asking afterwards lets every call get a little further.
        while self._checked < needed:
            self._check_next_chunk()
            if not carry_on():
                break
        return most_stones(self._rule.pits, min(self._checked, needed))

    @property
    def checked_stones(self) -> int:
        return most_stones(self._rule.pits, self._checked)

    def _check_next_chunk(self) -> None:
        with self._checking:
            if chunk := self.entries[self._checked : self._checked + CHUNK]:
                number = self._checked // CHUNK
                stored = self._checksums[number * _CHECKSUM_BYTES :][:_CHECKSUM_BYTES]
                if _checksum(self._header, number, chunk) != stored:
                    raise self._fault("is damaged")
                self._checked += len(chunk)


def find(rule: Rule) -> StoredTable | None:
    """The rule's table, if it has one. What was checked stays so while the file is unchanged."""
    try:
        status = rule.path.stat()
        return _open(rule, rule.path, (status.st_ino, status.st_size, status.st_ctime_ns))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise TableError(f"{rule.path} cannot be read: {error.strerror}") from None


@functools.lru_cache(maxsize=4)
def _open(rule: Rule, path: Path, identity: object) -> StoredTable:
    return StoredTable(rule)


@contextlib.contextmanager
def writing_turn(rule: Rule, carry_on: CarryOn) -> Iterator[bool]:
    """Waits for other processes to finish with the rule's file. Yields whether they have."""
    from filelock import FileLock, Timeout

    lock = FileLock(rule.path.with_suffix(".lock"), timeout=0.05)
    with contextlib.ExitStack() as stack:
        try:
            tables_folder().mkdir(parents=True, exist_ok=True)
            while not lock.is_locked:
                with contextlib.suppress(Timeout):
                    stack.enter_context(lock)
                if not (lock.is_locked or carry_on()):
                    break
            if lock.is_locked:
                _partial(rule).unlink(missing_ok=True)  # left by a process that was killed
                sweep(real_path(rule.path))
            yield lock.is_locked
        except OSError as error:
            raise TableError(f"{rule.path} cannot be written: {error.strerror}") from None


def _partial(rule: Rule) -> Path:
    """Beside the file itself, which a link may put on another disk."""
    return real_path(rule.path).with_name(f"{rule.path.stem}.partial")


def write(rule: Rule, stones: int, entries: memoryview, ready: Iterator[int]) -> bool:
    """Replace the rule's file in one step, during a `writing_turn`.

    `ready` yields how many entries may be written. If it ends early, so does the writing.
    """
    header, checksums = rule.header(stones), list[bytes]()
    total = count_entries(rule.pits, stones)
    check_replaceable(rule.path)
    try:
        with create_like(_partial(rule), rule.path) as file:
            file.write(header)
            start = 0
            for count in ready:
                while start < total and (end := min(start + CHUNK, total)) <= count:
                    checksums.append(_checksum(header, len(checksums), entries[start:end]))
                    file.write(entries[start:end])
                    start = end
            file.write(b"".join(checksums))
        if start == total:
            replace_mapped(real_path(rule.path), _partial(rule))
        return start == total
    finally:
        _partial(rule).unlink(missing_ok=True)
