"""The compiler and its cache, on small programs of their own."""

import random
from types import SimpleNamespace
from typing import Any

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from plywise.native import compiler, lanes, primitives
from plywise.native.binding import Placeholder, Source
from plywise.native.program import Mode, build
from plywise.native.structs import INT8, INT16, INT32, Array, array, struct

hooks = Placeholder()


@struct
class Sample:
    small: Array[int] = array(INT8, 4)
    rows: Array[Array[int]] = array(INT16, 3, 8)


def arithmetic(first: int, second: int, choice: int) -> int:
    if choice == 0:
        return primitives.wrap(first * second + first) ^ (primitives.wrap(first + 1) < first)
    if choice == 1:
        return primitives.shift_right(first, second & 63)
    if choice == 2:
        return primitives.multiply_high(first, second)
    if choice == 5:
        return primitives.scramble(first)
    if choice == 3:
        return primitives.reverse_bytes(first)
    return (
        primitives.count_bits(first) << 16
        | primitives.lowest_bit(first) << 8
        | primitives.bit_length(first)
    )


@struct
class Layers:
    rows: Array[Array[int]] = array(INT16, 4, 8)
    chosen: Array[int] = array(INT16, 3)
    outputs: Array[int] = array(INT16, 4)
    leading: Array[int] = array(INT16, 6)
    sums: Array[int] = array(INT32, 8)


def infer(layers: Layers, shift: int) -> int:
    first = lanes.load_lanes(layers.rows[0])
    inputs = lanes.rectify(lanes.sum_rows(layers.rows, layers.chosen) - first) + first
    lanes.store_lanes(layers.outputs, lanes.transform(inputs, layers.rows, shift))
    lanes.store_leading(layers.leading, lanes.multiply_high(inputs, first) + lanes.square(inputs))
    lanes.add_wide(layers.sums, layers.sums, inputs)
    return lanes.dot(inputs, first + lanes.load_wide(layers.sums, shift))


def is_even(number: int) -> bool:
    return True if number == 0 else is_odd(number - 1)


def is_odd(number: int) -> bool:
    return False if number == 0 else is_even(number - 1)


def store(sample: Any, index: int, number: int) -> int:
    sample.small[index] = hooks.adjust(number)
    sample.rows[0][index] = sample.rows[1][index] = sample.small[index]
    primitives.add_arrays(sample.rows[2], sample.rows[0], sample.rows[1])
    return sample.rows[2][index]


BONUS = 1


def add_bonus(number: int) -> int:
    return number + BONUS


def program(mode=Mode.COMPILED):
    source = Source([store, is_even, arithmetic], SimpleNamespace(adjust=add_bonus), Sample)
    return build("sample", source, mode)


@pytest.fixture
def compiles(monkeypatch, tmp_path):
    """An empty cache, and a list that grows with each compile."""
    monkeypatch.setenv("PLYWISE_CACHE", str(tmp_path))
    calls, original = [], compiler.compile_source

    def counted(*arguments, **options):
        calls.append(None)
        return original(*arguments, **options)

    monkeypatch.setattr(compiler, "compile_source", counted)
    return calls


@pytest.fixture(scope="module")
def compiled_arithmetic():
    return program()[2]


WORDS = st.integers(-(2**63), 2**63 - 1)


@given(WORDS, WORDS)
@example(2**63 - 1, 0)
def test_primitives_compile_to_what_they_interpret(compiled_arithmetic, first, second):
    for choice in range(6):
        assert compiled_arithmetic(first, second, choice) == arithmetic(first, second, choice)


@pytest.mark.parametrize("largest", [9, 2**15 - 1])
def test_lanes_compile_to_what_they_interpret(largest):
    [compiled], chooser = (
        build("lanes", Source([infer], None, Layers), Mode.COMPILED),
        random.Random(1),
    )
    for shift in range(20):
        layers = Layers()
        layers.chosen[:] = chooser.choices(range(4), k=3)
        for row in layers.rows:
            row[:] = chooser.choices(range(-largest - 1, largest + 1), k=8)
        layers.sums[:] = chooser.choices(range(-9 * largest, 9 * largest), k=8)
        copy = Layers.from_buffer_copy(layers)
        assert (compiled(layers, shift), bytes(layers)) == (infer(copy, shift), bytes(copy))


@pytest.mark.parametrize("mode", Mode)
def test_structs_and_mutual_recursion(mode):
    store_number, even, _ = program(mode)
    sample = Sample()
    assert store_number(sample, 3, 127) == -256
    assert sample.small[3] == -128
    assert even(10) and not even(7)


def test_a_checked_program_names_the_function_that_left_its_array():
    store_number = program(Mode.CHECKED)[0]
    for index in (4, -1):
        with pytest.raises(IndexError, match="in store"):
            store_number(Sample(), index, 0)


def test_a_changed_constant_is_never_served_stale(compiles, monkeypatch):
    assert [program()[0](Sample(), 0, 1) for _ in range(2)] == [4, 4]
    assert len(compiles) == 1
    monkeypatch.setitem(globals(), "BONUS", 2)
    assert program()[0](Sample(), 0, 1) == 6


def test_outdated_files_are_removed(compiles, monkeypatch, tmp_path):
    for bonus in range(8):
        monkeypatch.setitem(globals(), "BONUS", bonus)
        program()
    assert len(list((tmp_path / "compiled").iterdir())) == 6


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-99], lambda data: data[:200] + b"?!" + data[202:]],
    ids=["empty", "short", "altered"],
)
def test_a_damaged_cache_costs_one_compile(compiles, tmp_path, damage):
    program()
    [file] = (tmp_path / "compiled").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [program()[0](Sample(), 0, 1) for _ in range(2)] == [4, 4]
    assert len(compiles) == 2


def test_an_unwritable_cache_costs_a_compile_each_time(compiles, tmp_path):
    (tmp_path / "compiled").write_text("a file in the folder's place")
    assert [program()[0](Sample(), 0, 1) for _ in range(2)] == [4, 4]
    assert len(compiles) == 2
