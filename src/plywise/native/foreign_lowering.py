"""Hands `Foreign` functions to Numba, and says in plain words why it refuses one."""

import re
from collections.abc import Iterable
from types import CellType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np

from plywise.errors import CompileError
from plywise.native.bytecode import is_routine
from plywise.native.foreign import Foreign, constant, place_of, reads_of

_REASONS = {
    "Cannot unify|unify return type": "gives one variable or result values of different kinds",
    "Unknown attribute '(\\w+)'": "uses .{}, which compiled code does not have there",
    "Cannot modify readonly|setitem": "changes a table that is not in the state",
    "Cannot cast .* to array|whole c_": "assigns a whole array; set its items one by one",
    "resolve setattr": "sets a field that the state does not have",
    "recursion": "calls itself in a way that compiled code cannot follow; write a loop",
    "cannot be determined": "has a value whose kind is unclear; write x = f() in place of x := f()",
    "unicode_type": "uses text; compiled code handles only numbers",
}


def _table(value: Any) -> Any:
    """Arrays can be indexed by a variable at no cost, and a tuple of them can have ragged rows."""
    if not isinstance(value, tuple):
        return value
    try:
        return np.array(value) if value else np.zeros(0, np.int64)
    except ValueError:
        return tuple(map(_table, value))


def dispatchers(foreigners: Iterable[Foreign]) -> dict[FunctionType, Any]:
    """For each function that they reach: a copy that Numba compiles when it is called."""
    copies = {}
    for function in dict.fromkeys(each for foreign in foreigners for each in foreign.reach()):
        cells = tuple(CellType() for _ in function.__code__.co_freevars)
        scope: dict[str, Any] = {"__name__": __name__}
        copies[function] = FunctionType(
            function.__code__, scope, None, function.__defaults__, cells
        )
    compile_lazily = numba.njit(
        _nrt=False,
        boundscheck=True,
        forceinline=True,
        no_cpython_wrapper=True,
        no_cfunc_wrapper=True,
    )
    compiled = {function: compile_lazily(copy) for function, copy in copies.items()}
    for function, copy in copies.items():
        scope = copy.__globals__
        for (*holder, name), value in reads_of(function):
            if is_routine(value):
                value = compiled[value]
            elif not callable(value):
                value = _table(constant(value))
            for module in holder:
                setattr(scope.setdefault(module, ModuleType(module)), name, value)
            if not holder:
                scope[name] = value
        for name, cell in zip(copy.__code__.co_freevars, copy.__closure__ or (), strict=True):
            cell.cell_contents = scope[name]
    return compiled


def explain(error: Exception, functions: Iterable[FunctionType]) -> CompileError:
    """Numba's messages nest, the innermost first, and quote the lines at fault."""
    message, codes = (
        re.sub(r"\x1b\[[0-9;]*m", "", str(error)),
        [each.__code__ for each in functions],
    )
    places = (
        place_of(code, int(line))
        for file, line in re.findall(r'([^"/\\\s]+\.py)(?:", line | \()(\d+)', message)
        for code in codes
        if code.co_filename.endswith(file) and any(int(line) == each[2] for each in code.co_lines())
    )
    matches = ((re.search(pattern, message), reason) for pattern, reason in _REASONS.items())
    reasons = (reason.format(*match.groups()) for match, reason in matches if match)
    reason = next(reasons, "does something that compiled code cannot; keep to whole numbers")
    return CompileError(f"{next(places, 'one of the functions')}: it {reason}")
