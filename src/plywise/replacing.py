"""Writes a file so that it is whole, old or new, whatever interrupts the writing."""

import os
import uuid
from pathlib import Path

# Enough to show whose leftover a file is, and short enough for any file system.
_NAME_CHARACTERS = 40


def replace_file(path: Path, content: bytes) -> None:
    partial = path.with_name(f"{path.name[:_NAME_CHARACTERS]}.{uuid.uuid4().hex}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
