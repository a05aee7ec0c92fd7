import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import settings

from plywise.games.sowing.endgames.files import tables_folder
from plywise.playing.review import DEFAULT_LIMITS

pytest_plugins = ["browsing"]

# A run in the background inherits an ignored Ctrl-C, and would pass that on to its commands.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """Leave the user's folders alone. If they name a cache, only its compiled code is shared."""
    cache = tmp_path_factory.mktemp("cache")
    shared = os.environ.get("PLYWISE_CACHE")
    if not shared and "PYTEST_XDIST_WORKER" in os.environ and os.name == "posix":
        shared = tmp_path_factory.getbasetemp().parent  # so the run compiles each game once
    if shared:
        compiled = Path(shared, "compiled").absolute()
        compiled.mkdir(parents=True, exist_ok=True)
        (cache / "compiled").symlink_to(compiled)
    os.environ["PLYWISE_CACHE"] = str(cache)
    os.environ["PLYWISE_DATA"] = str(tmp_path_factory.mktemp("data"))
    # Or else one test's solve would spare the next its work.
    os.environ["PLYWISE_BOOKS"] = "off"


@pytest.fixture(autouse=True)
def no_tables(private_folders):
    """A solve leaves a table whose size depends on timing, and that changes later searches."""
    shutil.rmtree(tables_folder(), ignore_errors=True)


@pytest.fixture
def own_data(tmp_path, monkeypatch):
    """For a test that leaves a default network."""
    monkeypatch.setenv("PLYWISE_DATA", str(tmp_path / "data"))


@pytest.fixture
def unhurried_coach(monkeypatch):
    """For games so small that each search ends by its proof, however busy the machine is."""
    monkeypatch.setitem(DEFAULT_LIMITS, "time", 100)
    monkeypatch.setattr("plywise.playing.puzzles._PROOF_SECONDS", 100)
