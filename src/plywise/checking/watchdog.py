"""Interrupts a game's function that never returns. Only the processor's time counts."""

import _thread
import contextlib
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from time import process_time

PATIENCE_SECONDS, _LOOK_SECONDS = 5, 0.25

Feed = Callable[[], object]


def _bark(*_: object) -> None:
    raise TimeoutError(f"it was still running after {PATIENCE_SECONDS} seconds")


@contextlib.contextmanager
def _handling(number: int) -> Iterator[None]:
    earlier = signal.signal(number, _bark)
    try:
        yield
    finally:
        signal.signal(number, earlier)


@contextlib.contextmanager
def by_thread() -> Iterator[Feed]:
    """Unlike a timer, it cannot break into one endless operation, such as a huge power."""
    deadline, is_over = process_time() + PATIENCE_SECONDS, threading.Event()

    def feed() -> None:
        nonlocal deadline
        deadline = process_time() + PATIENCE_SECONDS

    def watch() -> None:
        while not is_over.wait(_LOOK_SECONDS):
            if process_time() > deadline:
                feed()
                _thread.interrupt_main(signal.SIGTERM)  # which nothing else sends on Windows

    with _handling(signal.SIGTERM):
        (watcher := threading.Thread(target=watch, daemon=True)).start()
        try:
            yield feed
        finally:
            is_over.set()
            watcher.join()


@contextlib.contextmanager
def watchdog() -> Iterator[Feed]:
    """Yields what to call on progress. Without any, the running function gets a `TimeoutError`."""
    if threading.current_thread() != threading.main_thread():
        yield lambda: None
    elif sys.platform == "win32":
        with by_thread() as feed:
            yield feed
    else:
        with _handling(signal.SIGVTALRM):
            try:
                yield lambda: signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE_SECONDS)
            finally:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
