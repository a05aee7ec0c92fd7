"""Reads the TOML table of what a Gomoku stone scores for its shapes."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from plywise.classic import shapes
from plywise.classic.style import EvaluationError
from plywise.errors import either, quote

SHIPPED = Path(__file__).with_name("gomoku.toml")
MAX_BYTES = 100_000
MAX_POINTS = 1_000_000
SHAPES = {
    "five": shapes.FIVE,
    "open four": shapes.OPEN_FOUR,
    "closed four": shapes.CLOSED_FOUR,
    "open three": shapes.OPEN_THREE,
    "closed three": shapes.CLOSED_THREE,
    "open two": shapes.OPEN_TWO,
    "closed two": shapes.CLOSED_TWO,
}
_EXAMPLE = '{ points = 200, shapes = ["open three"] }'


@dataclass(frozen=True)
class Row:
    shapes: tuple[str, ...]
    points: int

    def is_met_by(self, found: Sequence[str]) -> bool:
        return all(found.count(shape) >= self.shapes.count(shape) for shape in self.shapes)


def first_met(rows: Sequence[Row], found: Sequence[str]) -> Row | None:
    return next((row for row in rows if row.is_met_by(found)), None)


def read_table(path: str | Path) -> tuple[Row, ...]:
    try:
        return _check_table(_parse(Path(path)))
    except EvaluationError as error:
        raise EvaluationError(f"score table {quote(str(path))}: {error}") from None


def _parse(path: Path) -> dict[str, object]:
    try:
        with path.expanduser().open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", error)
        raise EvaluationError(f"{cause}; use shapes, or a copy of {SHIPPED}") from None
    if len(content) > MAX_BYTES:
        raise EvaluationError(f"it is longer than the limit of {MAX_BYTES:,} bytes")
    try:
        return tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise EvaluationError("it is not UTF-8 text; save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise EvaluationError(f"it is not TOML: {error}") from None


def _check_table(table: dict[str, object]) -> tuple[Row, ...]:
    entries = table.pop("rows", None)
    if table:
        raise EvaluationError(f"unknown key {quote(next(iter(table)))}; use only rows")
    if not isinstance(entries, list) or not entries:
        raise EvaluationError(f"it has no rows; expected rows = [{_EXAMPLE}, ...]")
    rows: list[Row] = []
    for number, entry in enumerate(entries, 1):
        try:
            row = _check_row(entry)
        except EvaluationError as error:
            raise EvaluationError(f"row {number}: {error}") from None
        if earlier := first_met(rows, row.shapes):
            raise EvaluationError(
                f"row {number} can never score, as row {rows.index(earlier) + 1} "
                f"({', '.join(earlier.shapes)}) is met first; move it up or remove it"
            )
        rows.append(row)
    return tuple(rows)


def _check_row(entry: object) -> Row:
    if not isinstance(entry, dict) or entry.keys() != {"points", "shapes"}:
        raise EvaluationError(f"expected points and shapes, as in {_EXAMPLE}, not {quote(entry)}")
    points, listed = entry["points"], entry["shapes"]
    if type(points) is not int or abs(points) > MAX_POINTS:
        raise EvaluationError(
            f"points cannot be {quote(points)}; "
            f"use a whole number from {-MAX_POINTS} to {MAX_POINTS}"
        )
    if not isinstance(listed, list) or not 1 <= len(listed) <= 4:
        raise EvaluationError(f"shapes cannot be {quote(listed)}; use a list of one to four")
    names = tuple(re.sub(r"[\s_-]+", " ", str(shape)).strip().lower() for shape in listed)
    for shape, name in zip(listed, names, strict=True):
        if name not in SHAPES:
            raise EvaluationError(f"unknown shape {quote(shape)}; use {either(SHAPES)}")
    return Row(names, points)
