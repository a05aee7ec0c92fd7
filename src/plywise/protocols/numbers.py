"""Whole numbers in protocol lines."""

import re

from plywise.errors import Error, quote


def read_numbers(text: str, count: int, what: str) -> list[int]:
    """Exactly `count` integers, between commas or spaces."""
    words = re.findall(r"[^\s,]+", text)
    if len(words) != count or not all(re.fullmatch("[-+]?[0-9]{1,20}", word) for word in words):
        raise Error(f"expected {what}, not {quote(text)}")
    return [int(word) for word in words]
