"""Cores, memory and the watchdog: what each system provides in its own way."""

import os
import sys
from types import SimpleNamespace

import pytest

from plywise import cores
from plywise.checking import watchdog
from plywise.search.limits import check_threads, default_solving_memory

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has control groups")


@on_linux
@pytest.mark.parametrize(("quota", "threads"), [(None, 8), (0.5, 1), (2.5, 3), (64, 8)])
def test_threads_keep_to_a_quota(monkeypatch, quota, threads):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)))
    monkeypatch.setattr("proclimits.get_cpu_limit", lambda: quota)
    monkeypatch.setattr(cores, "_quota", cores._quota.__wrapped__)
    assert check_threads(None) == threads


@on_linux
def test_a_solve_takes_half_of_what_its_group_has_left(monkeypatch):
    monkeypatch.setattr("proclimits.get_memory_budget", lambda: SimpleNamespace(available=64 << 20))
    assert default_solving_memory() == 32 << 20


def test_the_watchdog_of_windows_breaks_into_a_loop(monkeypatch):
    monkeypatch.setattr(watchdog, "PATIENCE_SECONDS", 0.1)
    with pytest.raises(TimeoutError, match="still running"), watchdog.by_thread():
        while True:
            pass
