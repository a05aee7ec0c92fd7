"""One line of progress on standard error, shown only on a terminal."""

import contextlib
import sys
from collections.abc import Callable, Iterator


@contextlib.contextmanager
def status_line(text: str) -> Iterator[Callable[[str], object]]:
    """Yields a function that replaces the text."""
    if not sys.stderr.isatty():
        yield lambda text: None
        return
    from rich.console import Console

    with Console(stderr=True).status(text) as status:
        yield status.update
