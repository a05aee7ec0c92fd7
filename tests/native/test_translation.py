"""What compiles means what Python means, and what does not is refused with its line."""

import contextlib
import itertools
import re
import sys
import textwrap
from typing import Any

import pytest
from random_programs import HEADER, random_function

from plywise.errors import CompileError, GameError
from plywise.native.binding import Source, translated
from plywise.native.program import Mode, load_compiled
from plywise.native.syntax import SOURCE
from plywise.native.user_functions import UserFunction

INPUTS = [*itertools.product((-7, -1, 0, 2, 5), (-3, 0, 1, 4))]


def routine_for(function):
    user_function = UserFunction(function)

    @translated
    def routine(state: Any, first: int, second: int) -> int:
        return int(user_function(state, first, second))

    return routine


class Batch:
    """The `case_` functions of one text, compiled together."""

    def __init__(self, text):
        self.lines, self.scope = text.splitlines(), {"__name__": "cases", SOURCE: text}
        exec(compile(text, "cases.py", "exec"), self.scope)
        cases = {name: each for name, each in self.scope.items() if name.startswith("case_")}
        self.interpreted = {name: routine_for(each) for name, each in cases.items()}
        source = Source(self.interpreted.values(), None, self.scope["State"])
        self.compiled = dict(zip(cases, load_compiled("cases", source, Mode.COMPILED), strict=True))

    def outcome(self, routine, inputs):
        """The result or the line of the failure, and the state."""
        state = self.scope["State"]((3, 0, -2, 8, 1), ((1, 0, 2), (-4, 6, 6)), 5)
        try:
            return routine(state, *inputs), bytes(state)
        except GameError as error:
            return self.lines[int(re.search(r"line (\d+)", str(error))[1]) - 1], bytes(state)

    def compare(self, name, inputs, context=contextlib.nullcontext):
        with context():
            expected = self.outcome(self.interpreted[name], inputs)
        assert self.outcome(self.compiled[name], inputs) == expected, (name, inputs)
        return expected[0]


class TooLarge(BaseException):
    """A random function has left the numbers and the lengths for which it is meant."""


@contextlib.contextmanager
def kept_small():
    steps = itertools.count()

    def watch(frame, event, argument):
        if frame.f_code.co_filename != "cases.py":
            return None
        for value in frame.f_locals.values():
            items = value if isinstance(value, list | tuple) else [value]
            if len(items) > 200 or any(type(item) is int and abs(item) > 2**30 for item in items):
                raise TooLarge
        if next(steps) > 5000:
            raise TooLarge
        return watch

    earlier = sys.gettrace()
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(earlier)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "first", [0, *(pytest.param(each, marks=pytest.mark.slow) for each in range(15, 600, 15))]
)
def test_random_functions_mean_what_python_means(first):
    batch, results = Batch(HEADER + "\n".join(map(random_function, range(first, first + 15)))), []
    for name, inputs in itertools.product(batch.compiled, INPUTS):
        with contextlib.suppress(TooLarge):
            results.append(batch.compare(name, inputs, kept_small))
    assert len({each for each in results if isinstance(each, int)}) > 100


# Each is the body of a function of `state`, `a` and `b`. These cover what the random ones lack.
BODIES = {
    "a slice is a copy": "old = state.cells[:]; state.cells[1] = 7; return old[1]",
    "a row is an alias": "row = state.grid[:][0]; row[0] = a; return state.grid[0][0]",
    "an array is copied onto itself in order": "state.cells[::-1] = state.cells; return 0",
    "an array's slice keeps its length": "state.cells[:a] = [b] * 2; return 0",
    "indexes": "return state.cells[a] + [1, 2, 3][b] + (4, 5, 6, 7)[b] + range(2, 20, 3)[a]",
    "division": "return a // b * 100 + a % b",
    "the least number": "return kit.wrap((kit.wrap(1 << 63) + b * b) // (a or 1)) % 1000",
    "wrapping": "return kit.wrap((a + 9) * 3**39 * kit.wrap(0x9E3779B97F4A7C15) << 30 * abs(b))",
    "large masks": "return kit.scramble(a * 0x9E3779B97F4A7C15 & 2**64 - 2 ^ b) % 1000",
    "shifts": "return (a >> 20 * b) + kit.shift_right(a, 16 * b) % 1000",
    "powers": "return 1000 * a**b",
    "floats": "return 100 * (a / 4 % (b + 0.5)) + round(a / 2) + math.floor(-a / 3) + (a > b / 2)",
    "roots": "return 100 * math.sqrt(a) + math.ceil(2.0**b)",
    "a float is no index": "return state.cells[a / 1 if b else 0]",
    "a float is not stored": "state.total = a if b else 0.5; return 1",
    "infinity gives way": """
        best, least = -math.inf, float("inf")
        for cell in range(b):
            best, least = max(best, cell), min(least, cell)
        return state.cells[best] + least""",
    "booleans": "return (a > 0) + (b > 0) * 10 - True + ((a > 0) & (b > 0)) + sum([True, a == 2])",
    "None": "found = find(state.cells, b); return found + 1 if a else found in (None, 4)",
    "an unset variable": """
        for last in range(b):
            pass
        return last""",
    "a name for several kinds": """
        for item in state.grid:
            a += item[0]
        for item in STEPS:
            a += item[1]
        item = [a] if b > 0 else (a, b) if b else a
        return item if isinstance(item, int) else item[-1]""",
    "a comprehension's variable is its own": "items = [a for a in range(3)]; return a + len(items)",
    "a list that changes under its loop": """
        items = [a, b, 3]
        for item in items:
            if item > 2:
                items.append(item - 2)
            elif item < 0:
                items.remove(item)
        for item in reversed(items):
            del items[-2:]
            a += item
        return mix(a, items)""",
    "a generator is lazy": """
        items = (note(state, cell) + b for cell in state.cells)
        state.cells[0], b = a, 100
        return any(item > 101 for item in items)""",
    "an endless generator": "return next(each for each in counting(a) if each % 7 == b % 7)",
    "generators from branches": "return mix(0, list(either(state, a)))",
    "one generator within itself": """
        return sum(one * other for one in positives(state, [a, b]) for other in either(state, one))
        """,
    "recursion": "return mix(0, [sum(path) * len(path) for path in walks((a,), b % 4)])",
    "mutual recursion": "return is_even(abs(a))",
    "inner functions": """
        count = 0
        def add(step):
            nonlocal count
            count += step * scale
            return count
        scale = b
        twice = lambda step: add(step) + add(step=step)
        return twice(a) + apply(twice, 1) + apply(abs, a) + count""",
    "a generator that outlives its function": """
        later = None
        def prepare(step):
            nonlocal later
            later = (cell * step for cell in state.cells)
        prepare(a)
        return sum(later)""",
    "arguments": "return spread(*STEPS[b % 3], a) + spread(a, scale=b) + spread(*state.grid[0])",
    "nested lists": """
        rows = [row[:] for row in state.grid] + [[]]
        shallow = rows[:]
        shallow[0].append(a); shallow.pop(); rows[2] += rows[0]
        columns = [list(column) for column in zip(*state.grid)]
        return mix(rows.index([-4, 6, 6]), sum(rows + columns, [])) + ([1, -4] in columns)""",
    "sorting is stable": """
        pairs = sorted([(a, 1), (b, 2), (a, 3), (0, 4)], key=lambda pair: pair[0], reverse=b > 0)
        return mix(max(pairs)[1], [number for _, number in pairs])""",
    "unpacking": "(c, d), *rest, e = [(a, b), (1, 2), (3, 4)][:b]; return c - d + len(rest) + e[0]",
    "lists are not tuples": "return ([a] == (a,)) + 2 * ((a, b) == (2, 1)) + 4 * (a == [a])",
    "empty lists": "return max([cell for cell in state.cells if cell > 2 * a]) + [1][:b].pop()",
    "zip": "return sum(c * d for c, d in zip(range(b), state.cells[1:], strict=a > 0))",
    "ranges": "return mix(a in range(9, -8, b), range(a, 3, b)) + (b in {1, 4})",
    "tables": "return MIXED[b][-1] + len(LONG[a]) + ARRAY[a % 2, b % 2] + sum(ARRAY[1][::-1])",
    "a class of constants": "return Piece.KING * (a == Piece.MAN) + (HOLES[b] or 9)",
    "raise and assert": """
        assert a < 5, "too large"
        if b < 0:
            raise ValueError(f"{b} is negative")
        return a""",
}
HELPERS = """
import enum, math, numpy

MIXED = [(1, 2), [3], range(5), (0.5, 8.5)]
LONG = tuple(tuple(range(length)) for length in range(12))
ARRAY = numpy.array([[1, 2], [3, 4]])
HOLES = [None, 2, None]

class Piece(enum.IntEnum):
    MAN, KING = 2, 7

def counting(number):
    while True:
        yield number
        number += 1

def either(state, choice):
    if choice > 2:
        return [choice]
    if choice > 0:
        return (cell + choice for cell in state.cells)
    return positives(state, TABLE)

def walks(path, steps):
    if not steps:
        return [path]
    return [each for step in (1, -2) for each in walks((*path, path[-1] + step), steps - 1)]

def is_even(number):
    return number == 0 or is_odd(number - 1)

def is_odd(number):
    return number != 0 and is_even(number - 1)

def apply(function, number):
    return function(number)

def spread(first, *rest, scale=2):
    return first * scale + sum(rest)

def case_hoard(state, a, b):
    return len([0] * a)

def case_plunge(state, a, b):
    return is_even(a)
"""


def functions_of(bodies):
    return "".join(
        f"def case_{number}(state, a, b):\n{textwrap.indent(textwrap.dedent(body), '    ')}\n"
        for number, body in enumerate(bodies)
    )


@pytest.fixture(scope="module")
def written():
    return Batch(HEADER + HELPERS + functions_of(BODIES.values()))


@pytest.mark.thorough
@pytest.mark.parametrize("number", range(len(BODIES)), ids=list(BODIES))
def test_chosen_functions_mean_what_python_means(written, number):
    results = [written.compare(f"case_{number}", inputs) for inputs in INPUTS]
    assert any(isinstance(each, int) for each in results)


@pytest.mark.thorough
def test_running_out_of_room_is_a_fault_and_each_call_starts_afresh(written):
    hoard, state = written.compiled["case_hoard"], written.scope["State"]()
    with pytest.raises(GameError, match=r"case_hoard failed.*line \d+: .*more than 64M of lists"):
        hoard(state, 2**62, 0)
    assert [hoard(state, 10**6, 0) for _ in range(20)] == [10**6] * 20


def test_endless_recursion_is_a_fault(written):
    plunge, state = written.compiled["case_plunge"], written.scope["State"]()
    with pytest.raises(GameError, match="calls itself more than 1000 deep"):
        plunge(state, -1, 0)
    assert plunge(state, 900, 0) == 1


OBSTACLES = {
    "seen = {a: b}": "builds a dict; use a list",
    "seen = {cell for cell in state.cells}": "builds a set; use a list",
    "seen = set()": "uses 'set', but compiled code has no sets",
    "a = SCORES[a]": "uses 'SCORES', but compiled code has no dicts",
    "a = len('text')": "uses text",
    "print(a)": "uses 'print', but compiled code lacks that",
    "a = random.randrange(3)": "uses 'random.randrange'",
    "a = copy.copy(a)": "uses 'copy.copy'",
    "a = misspelt": "uses 'misspelt', which is not defined",
    "a = state.total.bit_length()": "uses .bit_length.*kit.bit_length",
    "a = state.cells.count(0)": r"uses .count.*list\(...\).count",
    "state.trun = 0": "sets a field .trun",
    "state.grid[0] = state.grid[1]": "assigns a whole array",
    "a = state.cells == [0] * 5": "compares an array of the state",
    "TABLE[0] = 1": "changes a table that is not in the state",
    "(RAGGED[0] if b else [1]).append(1)": "changes a table",
    "global COUNT; COUNT = 1": "changes a global",
    "a = b < 10**20": "uses a number of 67 bits.*kit.wrap",
    "a = sum(SMALL)": "uses 'SMALL', but a NumPy array must hold int64",
    "a = (ARRAY + 1)[0][0]": "works on a whole NumPy array",
    "a = [b] is [b]": "has 'is' with something other than None",
    "once = (v for v in TABLE); a = sum(once) + sum(once)": "uses a generator twice",
    "a = len([(v for v in TABLE)])": "stores or hands on a generator",
    "a = sum(deeper(b))": None,
    "a = max(*state.cells[:b])": r"has \* in a call",
    "a = round(b / 3, 1)": "calls round in a way",
    "import os": "imports a module",
    "with open(a): pass": "has with",
}
OBSTRUCTED = """
import copy, numpy, random

SCORES, ARRAY, SMALL = {0: 1}, numpy.array([[1]]), numpy.array([1], numpy.int8)

def deeper(depth):
    yield depth
    if depth:
        yield from deeper(depth - 1)
"""


def test_every_obstacle_gets_its_line_and_a_remedy_in_one_run():
    before = HEADER + OBSTRUCTED
    with pytest.raises(CompileError) as caught:
        Batch(before + functions_of(["\n".join([*OBSTACLES, "return a"])]))
    recursion, *others = str(caught.value).splitlines()
    assert re.match(
        rf"cases.py, line {before.count(chr(10))}, in deeper: .*calls itself", recursion
    )
    lines = enumerate(OBSTACLES.values(), before.count("\n") + 2)
    expected = [f"cases.py, line {line}, in case_0: it {cause}" for line, cause in lines if cause]
    for pattern, found in itertools.zip_longest(expected, others):
        assert re.match(pattern, found) and ";" in found


@pytest.mark.thorough
@pytest.mark.parametrize(
    "body",
    [
        "items = iter(TABLE)\nfor _ in range(3):\n    a += next(items)\nreturn a",
        "nest = None\nfor _ in range(b):\n    nest = nest, nest\nreturn nest is None",
        "nest = []\nnest.append(nest)\nreturn nest == nest",
        "def four(items):\n    for v in items:\n        yield v; yield v; yield v; yield v\n"
        f"return sum({'four(' * 9}TABLE{')' * 9})",
        "try:\n    return a // b\nexcept ZeroDivisionError:\n    return 0",
    ],
    ids=range(5),
)
def test_what_would_be_miscompiled_is_refused(body):
    with pytest.raises(CompileError, match=r"cases\.py, line \d+, in case_0: it "):
        Batch(HEADER + functions_of([body]))
