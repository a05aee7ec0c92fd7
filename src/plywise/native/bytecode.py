"""What the compiler reads from a function: the names that it uses, and which are routines."""

import dis
import functools
import itertools
from types import CodeType, FunctionType
from typing import Any

from plywise.native import lanes, primitives


def is_routine(value: object) -> bool:
    """Whether it is compiled from its Python, which the primitives are not."""
    built_in = primitives.__name__, lanes.__name__
    return isinstance(value, FunctionType) and value.__module__ not in built_in


@functools.cache
def outer_reads(code: CodeType) -> list[tuple[dis.Instruction, Any]]:
    """Each load of a name from outside, and the next operand: for a module, an attribute."""
    steps = (step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG")
    return [
        (step, following.argval)
        for step, following in itertools.pairwise(steps)
        if step.opname in ("LOAD_GLOBAL", "LOAD_DEREF")
    ]
