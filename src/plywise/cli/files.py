"""Reads the text files that commands are given."""

from typing import Any, TextIO

from plywise.errors import Error

_MAX_CHARACTERS = 16_000_000
# For Typer. A byte that is not UTF-8 can only be in a title, or be refused where it stands.
TEXT: dict[str, Any] = {"encoding": "utf-8-sig", "errors": "replace", "show_default": False}


def read_text(file: TextIO) -> str:
    text = file.read(_MAX_CHARACTERS + 1)
    if len(text) > _MAX_CHARACTERS:
        raise Error(f"the input is longer than the limit of {_MAX_CHARACTERS:,} characters")
    return text
