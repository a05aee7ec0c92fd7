"""Object files on disk. Whatever goes wrong here costs a compile and nothing else.

A file is the SHA-256 of its name and code, then the code. The name holds the fingerprint.
"""

import contextlib
import hashlib
from pathlib import Path

from plywise.folders import cache_folder
from plywise.replacing import check_replaceable, replace_file

# Several installations, or machines, may share a cache: keep more than the newest file.
_KEPT_PER_PROGRAM = 6
_CHECKSUM_BYTES = 32


def _path(program: str, fingerprint: str) -> Path:
    return cache_folder() / "compiled" / f"{program}-{fingerprint}.v1"


def _new_path(program: str, fingerprint: str) -> Path:
    (path := _path(program, fingerprint)).parent.mkdir(parents=True, exist_ok=True)
    return path


def _checksum(path: Path, code: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + code).digest()


def is_writable() -> bool:
    try:
        check_replaceable(_new_path("program", "fingerprint"))
    except OSError:
        return False
    return True


def read(program: str, fingerprint: str) -> bytes | None:
    """The stored code, or None if it is missing or damaged."""
    path = _path(program, fingerprint)
    try:
        content = path.read_bytes()
    except OSError:
        return None
    checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
    return code if checksum == _checksum(path, code) else None


def write(program: str, fingerprint: str, code: bytes) -> None:
    """Store `code` if the disk allows, and remove the program's outdated files."""
    with contextlib.suppress(OSError):
        path = _new_path(program, fingerprint)
        replace_file(path, _checksum(path, code) + code)
        by_age = sorted(path.parent.glob(f"{program}-*"), key=lambda file: file.stat().st_mtime)
        for outdated in by_age[:-_KEPT_PER_PROGRAM]:
            outdated.unlink()
