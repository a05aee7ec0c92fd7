"""Functions from outside the search: a game author's, which need no annotations.

Numba infers their types and checks every index (see `foreign_lowering`). Their faults become
`GameError`s that name the line.
"""

import dis
import inspect
import itertools
import math
import numbers
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from plywise.errors import CompileError, GameError, quote
from plywise.native.bytecode import is_routine, outer_reads

_BUILT_INS = (abs, bool, divmod, enumerate, float, int, len, max, min, range, round, sum, zip)
_OBSTACLES = {
    "BUILD_LIST": "builds a list; use yield, a tuple, or an array in the state",
    "BUILD_MAP": "builds a dict; use a tuple, or an array in the state",
    "BUILD_SET": "builds a set; use the bits of a number, or an array in the state",
    "MAKE_FUNCTION": "has a comprehension, a lambda or an inner function; write a for loop",
    "FORMAT_VALUE": "formats text; compiled code handles only numbers",
    "STORE_GLOBAL": "changes a global; keep all that changes in the state",
    "IMPORT_NAME": "imports a module; import at the top of the file",
    "PUSH_EXC_INFO": "catches an exception; test the condition with if",
    "GET_YIELD_FROM_ITER": "has yield from; write a for loop that yields",
}
_OBSTACLES["BUILD_CONST_KEY_MAP"] = _OBSTACLES["BUILD_MAP"]
_OBSTACLES["FORMAT_SIMPLE"] = _OBSTACLES["FORMAT_VALUE"]


def place_of(code: CodeType, line: int | None) -> str:
    return f"{Path(code.co_filename).name}, line {line or code.co_firstlineno}, in {code.co_name}"


def describe_failure(error: BaseException, file: str) -> str:
    """What went wrong, at the last line of `file` that it passed through."""
    frames = traceback.walk_tb(error.__traceback__)
    places = [
        place_of(each.f_code, line) for each, line in frames if each.f_code.co_filename == file
    ]
    cause = f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, IndexError):
        cause = "an index is out of range"
    return " ".join(": ".join([*places[-1:], cause]).split())


class Foreign:
    def __init__(self, function: FunctionType) -> None:
        self.function = function
        self._is_generator = inspect.isgeneratorfunction(function)

    def __call__(self, *arguments: Any) -> Any:
        try:
            result = self.function(*arguments)
            # More than a position may have, so that even an endless generator is refused.
            return list(itertools.islice(result, 1000)) if self._is_generator else result
        except Exception as error:
            raise GameError(describe_failure(error, self.function.__code__.co_filename)) from error

    def reach(self) -> list[FunctionType]:
        """This function and all that it calls. Raises `CompileError` at the first obstacle."""
        found = [self.function]
        for function in found:  # the list grows as it is read
            for step in dis.get_instructions(function):
                if step.opname in _OBSTACLES:
                    raise _obstacle(function, step, _OBSTACLES[step.opname])
            for _, value in reads_of(function):
                if is_routine(value) and value not in found:
                    found.append(value)
        return found

    def description(self) -> object:
        """Everything that decides its machine code."""
        found = self.reach()

        def describe(value: Any) -> object:
            if is_routine(value):
                return found.index(value)
            return value.__name__ if callable(value) else constant(value)

        return [
            (
                (code := function.__code__).co_code,
                code.co_consts,
                code.co_names,
                code.co_argcount,
                function.__defaults__,
                [(path, describe(value)) for path, value in reads_of(function)],
            )
            for function in found
        ]


def constant(value: Any) -> Any:
    """A number, or nested tuples of them; None for what is neither."""
    if isinstance(value, numbers.Integral):
        return int(value) if -(2**63) <= int(value) < 2**63 else None
    if isinstance(value, numbers.Real):
        return float(value)
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, tuple | list | range):
        items = tuple(map(constant, value))
        return None if None in items else items
    return None


def _obstacle(function: FunctionType, step: dis.Instruction, cause: str) -> CompileError:
    line = step.positions and step.positions.lineno
    return CompileError(f"{place_of(function.__code__, line)}: it {cause}")


def _is_usable(value: Any) -> bool:
    if isinstance(value, type) and issubclass(value, Exception):
        return True
    is_known = any(value is each for each in (*_BUILT_INS, math.sqrt))
    return is_known or isinstance(value, FunctionType) or constant(value) is not None


def reads_of(function: FunctionType) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each global that `function` reads, `(name,)` or `(module, attribute)`, and its value."""
    closure = inspect.getclosurevars(function)
    scope = {**closure.builtins, **function.__globals__, **closure.nonlocals}
    for step, attribute in outer_reads(function.__code__):
        path: tuple[str, ...] = (step.argval,)
        value = scope.get(step.argval)
        if isinstance(value, ModuleType):
            name = str(attribute)
            is_foreign = value.__name__.partition(".")[0] in ("random", "numpy")
            path, value = (*path, name), None if is_foreign else getattr(value, name, None)
        if not _is_usable(value):
            cause = "a constant may hold only whole numbers of 64 bits, or fractions"
            if callable(value) or len(path) > 1:
                cause = "compiled code lacks that; write a loop, or a function of your own"
            raise _obstacle(function, step, f"uses {quote('.'.join(path))}, but {cause}")
        yield path, value
