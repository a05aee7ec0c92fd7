"""Files that are mapped into memory, and may be replaced or removed meanwhile, by any process.

Windows can neither delete such a file nor move another onto it. It can rename it, if all who have
it open allow that. So there the old file is moved aside, and deleted once nobody has it any more.
"""

import contextlib
import glob
import mmap
import os
import sys
import uuid
from pathlib import Path

_ASIDE = "replaced"

if sys.platform == "win32":
    import _winapi
    import msvcrt

    _SHARE_READING_WRITING_AND_RENAMING = 7

    def open_shared(name: str, flags: int) -> int:
        """An `opener` for reading."""
        sharing = _SHARE_READING_WRITING_AND_RENAMING
        handle = _winapi.CreateFile(
            name, _winapi.GENERIC_READ, sharing, 0, _winapi.OPEN_EXISTING, 0, 0
        )
        return msvcrt.open_osfhandle(handle, os.O_RDONLY | os.O_NOINHERIT)

else:
    open_shared = os.open


def map_file(descriptor: int) -> mmap.mmap:
    """Copy-on-write, as ctypes wants writable memory. Nothing writes, so processes share it."""
    return mmap.mmap(descriptor, 0, access=mmap.ACCESS_COPY)


def _move_aside(path: Path) -> Path:
    return path.rename(path.with_name(f"{path.name}.{uuid.uuid4().hex}.{_ASIDE}"))


def replace_mapped(path: Path, new: Path) -> None:
    if sys.platform == "win32" and path.exists():
        old = _move_aside(path)
        try:
            new.replace(path)
        except BaseException:
            old.rename(path)
            raise
        sweep(path)
    else:
        new.replace(path)


def remove_mapped(path: Path) -> None:
    if sys.platform == "win32" and path.exists():
        _move_aside(path)
        sweep(path)
    else:
        path.unlink(missing_ok=True)


def sweep(path: Path) -> None:
    """Delete the file's earlier versions that are no longer in use."""
    for old in path.parent.glob(f"{glob.escape(path.name)}.*.{_ASIDE}"):
        with contextlib.suppress(OSError):
            old.unlink()
