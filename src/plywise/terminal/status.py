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


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], object]]:
    """Yields a function that takes the text, the work done, and the work in all."""
    if not sys.stderr.isatty():
        yield lambda text, done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda text, done, total: bar.update(
            task, description=text, completed=done, total=total
        )
