"""What the formats' readers share. Each cuts a file into games that can fail one by one."""

import contextlib
from collections.abc import Callable, Iterator

from plywise.errors import Error
from plywise.records.record import Record

MAX_NESTING = 2000

Reader = Callable[[], Record]


@contextlib.contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except Error as error:
        raise Error(f"line {number}: {error}") from None


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise Error(f"variations may be nested at most {MAX_NESTING} deep")
