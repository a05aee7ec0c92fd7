"""Makes a program runnable: from the cache, through the compiler, or on the interpreter."""

import contextlib
import enum
import functools
import hashlib
import logging
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from plywise.errors import CompileError
from plywise.native import cache
from plywise.native.binding import Source

_Rules = TypeVar("_Rules")
_Built = TypeVar("_Built")


class Mode(enum.Enum):
    COMPILED = "compiled"
    CHECKED = "checked"
    INTERPRETED = "interpreted"

    @classmethod
    def from_environment(cls) -> "Mode":
        """Numba's own switches for debugging apply here too."""
        if _insisted:
            return _insisted
        if os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0"):
            return cls.INTERPRETED
        if os.environ.get("NUMBA_BOUNDSCHECK", "0") not in ("", "0"):
            return cls.CHECKED
        return cls.COMPILED

    @staticmethod
    def insist_on(mode: "Mode | None") -> None:
        """Use this mode from now on, or again the environment's."""
        global _insisted
        _insisted = mode


_insisted: Mode | None = None


def built_once(builder: Callable[[_Rules, Mode], _Built]) -> Callable[[_Rules], _Built]:
    """Give `builder` the environment's mode, and keep what it builds for each rules and mode."""
    cached: Callable[..., _Built] = functools.cache(builder)
    # The cache alone would let two threads compile the same program.
    building = threading.Lock()

    def built(rules: _Rules) -> _Built:
        with building:
            return cached(rules, Mode.from_environment())

    return built


def build(name: str, source: Source, mode: Mode) -> list[Callable[..., Any]]:
    """The entry points of `source`, in order, ready to call. They are compiled if they can be."""
    if mode is not Mode.INTERPRETED:
        try:
            return load_compiled(name, source, mode)
        except CompileError as error:
            logging.getLogger("plywise").warning(
                "The game cannot be compiled, so it runs hundreds of times slower.\n%s", error
            )
    copies = source.copies()
    return [copies[entry] for entry in source.entries]


def _cache_key(name: str, source: Source, mode: Mode) -> tuple[str, str]:
    # LLVM and Numba are slow to import, so each waits until it is needed.
    from plywise.native import machine

    digest = hashlib.sha256(f"{source.fingerprint()} {machine.identity()}".encode())
    for file in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(file.read_bytes())
    return f"{name}.{mode.value}", digest.hexdigest()[:24]


def needs_compiling(name: str, source: Source, mode: Mode) -> bool:
    return mode is not Mode.INTERPRETED and cache.read(*_cache_key(name, source, mode)) is None


def load_compiled(name: str, source: Source, mode: Mode) -> list[Callable[..., Any]]:
    from plywise.native import machine

    program, fingerprint = _cache_key(name, source, mode)
    code = cache.read(program, fingerprint)
    if code is None:
        with _notice(name):
            from plywise.native.compiler import compile_source

            code = compile_source(source, check_bounds=mode is Mode.CHECKED)
        cache.write(program, fingerprint, code)
    loaded = machine.Loaded(source, code)
    return [loaded.entry(source.routines.index(entry)) for entry in source.entries]


def _notice(name: str) -> contextlib.AbstractContextManager[object]:
    if not (sys.stderr and sys.stderr.isatty()):
        return contextlib.nullcontext()
    from rich.console import Console

    return Console(stderr=True).status(f"Compiling the {name} search. This happens only once.")
