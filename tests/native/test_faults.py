"""A fault in compiled code ends the call that met it, at once, and no other."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import TIC_TAC_TOE, claimed_value, perfect_value

import plywise
from plywise.classic.engine import ClassicEngine
from plywise.native.binding import Source, translated
from plywise.native.primitives import load_shared, store_shared
from plywise.native.program import Mode, build
from plywise.native.structs import INT64, Array, array, struct
from plywise.search.limits import Budget
from plywise.search.solver import new_proof
from plywise.search.team import Setup, Team

WAITING, RELEASED, RETURNS = range(3)


@struct
class Signals:
    words: Array[int] = array(INT64, 3)


@translated
def complain() -> None:
    raise plywise.GameError("the bottom was reached")


def descend(signals: Signals, depth: int) -> int:
    if depth == 0:
        complain()
        return 0
    below = descend(signals, depth - 1)
    signals.words[RETURNS] += 1
    return below


def await_release(signals: Signals) -> int:
    store_shared(signals.words, WAITING, 1)
    while not load_shared(signals.words, RELEASED):
        pass
    return 7


@pytest.mark.parametrize("mode", Mode)
def test_a_fault_ends_its_own_call_at_once_and_no_other(mode):
    faulty, healthy = build("faults", Source([descend, await_release], None, Signals), mode)
    signals = Signals()
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(healthy, signals)
        try:
            while not signals.words[WAITING]:
                time.sleep(0.001)
            with pytest.raises(plywise.GameError, match="the bottom"):
                faulty(signals, 5)
        finally:
            signals.words[RELEASED] = 1
        assert waiting.result() == 7
    assert signals.words[RETURNS] == 0


@pytest.fixture(scope="module")
def trapped(tmp_path_factory):
    """Tic-tac-toe whose play fails at the eighth mark, if x has the centre and o the corner 1."""
    trap = "move + 99 * (sum(state.cells) == 10 and state.cells[4] == 1 and state.cells[0] == 2)"
    file = tmp_path_factory.mktemp("games") / "trapped.py"
    file.write_text(Path(TIC_TAC_TOE).read_text().replace("cells[move] =", f"cells[{trap}] ="))
    return plywise.game(str(file))


@pytest.mark.thorough
@pytest.mark.parametrize("threads", [1, 2])
def test_a_fault_leaves_nothing_false_in_the_table(trapped, threads, monkeypatch):
    """The same table would answer a second try, if the first had filled it with guesses."""
    monkeypatch.setattr("plywise.search.team._SOLO_NODES", 0)
    team = Team(Setup(trapped, threads, 1 << 20))
    for _ in range(20):
        proof = new_proof(team, trapped.start().play("5 1"))
        with pytest.raises(plywise.GameError, match="play"):
            team.run(proof.settle, Budget())
        assert proof.lower < 0 < proof.upper


@pytest.mark.thorough
def test_a_checkpoint_keeps_nothing_from_after_a_fault(trapped, tmp_path):
    for _ in range(20):
        with pytest.raises(plywise.GameError, match="play"):
            plywise.solve(trapped.start().play("5 1"), threads=1, checkpoint=tmp_path / "kept")


@pytest.mark.thorough
def test_a_fault_ends_the_classic_search(trapped):
    engine = ClassicEngine(trapped, depth=7)
    with pytest.raises(plywise.GameError, match="play"):
        engine.choose(trapped.start().play("5 1"), None)
    assert engine.choose(trapped.start().play("1 5 2"), None).move == "3"


def test_an_engine_is_right_while_another_keeps_failing(trapped):
    safe, is_done = trapped.start().play("1 2"), threading.Event()

    def keep_failing():
        while not is_done.is_set():
            with pytest.raises(plywise.GameError):
                plywise.solve(trapped.start().play("5 1"), threads=1, memory="1M")

    with ThreadPoolExecutor(1) as pool:
        failing = pool.submit(keep_failing)
        try:
            solutions = [plywise.solve(safe, threads=1, memory="1M") for _ in range(30)]
        finally:
            is_done.set()
        failing.result()
    assert set(map(claimed_value, solutions)) == {perfect_value(safe)}
    assert len({solution.nodes for solution in solutions}) == 1
