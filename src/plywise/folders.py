"""Where Plywise keeps its files."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """For what can be made again."""
    return Path(os.environ.get("PLYWISE_CACHE") or platformdirs.user_cache_dir("plywise", False))


def data_folder() -> Path:
    """For games and matches."""
    return Path(os.environ.get("PLYWISE_DATA") or platformdirs.user_data_dir("plywise", False))
