import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """Leave the user's folders alone, unless they name a cache to save the compiles."""
    os.environ["PLYWISE_DATA"] = str(tmp_path_factory.mktemp("data"))
    if not os.environ.get("PLYWISE_CACHE"):
        os.environ["PLYWISE_CACHE"] = str(tmp_path_factory.mktemp("cache"))
