"""Boards as styled text. Every mark is also a character, so nothing depends on colour."""

import os
from collections.abc import Collection
from dataclasses import dataclass
from string import ascii_lowercase

from rich.style import Style
from rich.text import Text

from plywise.core.grid import square_name
from plywise.core.view import Grid, Pits

# A column and a row, counted from the bottom left. In a sowing game the row is the side.
Cell = tuple[int, int]

_WOOD, _DARK_WOOD, _LINES = "#dcb274", "#b88a4a", "#8a6530"
_PIECES = {"points": ("●", "○"), "squares": ("♙", "♟")}
_BLACK, _WHITE, _RED = "bold #000000", "bold #ffffff", "bold #b00020"
_CURSOR, _LAST, _WINNING = "on #3d9be9", "on #a9c46c", "on #f06a5a"


@dataclass(frozen=True)
class Marks:
    cursor: Cell | None
    last: Collection[Cell]
    picked: Cell | None = None


def wants_no_colour() -> bool:
    """Textual answers NO_COLOR with shades of grey, unless it is in its ANSI mode."""
    return bool(os.environ.get("NO_COLOR"))


def _clickable(style: str, cell: Cell) -> Style:
    return Style.parse(style) + Style.from_meta({"cell": cell})


def _brackets(cell: Cell, marks: Marks) -> str:
    return (
        "[]"
        if cell == marks.cursor
        else "<>"
        if cell == marks.picked
        else "()"
        if cell in marks.last
        else "  "
    )


def draw_grid(grid: Grid, marks: Marks, width: int, height: int) -> Text:
    """Cells are as large as fit. The narrowest share their brackets with their neighbours."""
    rows, columns = len(grid.owners), len(grid.owners[0])
    tall = 3 if grid.kind == "squares" and 3 * rows < height and 7 * columns + 4 <= width else 1
    wide = 7 if tall > 1 else 3 if 3 * columns + 4 <= width else 2
    text = Text(no_wrap=True)
    for row in reversed(range(rows)):
        for line in range(tall):
            is_middle = line == tall // 2
            text.append(f"{row + 1:2} " if is_middle else "   ", "dim")
            closing = " "
            for column in range(columns):
                symbol, ink, ground = _look(grid, (column, row), marks)
                left, right = tuple(_brackets((column, row), marks))
                if wide == 2:
                    gap = left if left != " " and closing != "]" else closing
                    text.append(gap, _clickable(f"{_BLACK} on {_WOOD}", (column, row)))
                    face, closing = symbol, right
                else:
                    face = f"{left}{symbol}{right}".center(wide) if is_middle else " " * wide
                text.append(face, _clickable(f"{ink} {ground}", (column, row)))
            text.append(closing * (wide == 2), f"{_BLACK} on {_WOOD}")
            text.append("\n")
    letters = "".join(
        f"{' ' * (wide // 2)}{letter}".ljust(wide) for letter in ascii_lowercase[:columns]
    )
    return text.append(f"   {letters}", "dim")


def _look(grid: Grid, cell: Cell, marks: Marks) -> tuple[str, str, str]:
    """A cell's symbol, ink and ground."""
    (column, row), name = cell, square_name(*cell)
    owner, on_squares = grid.owners[row][column], grid.kind == "squares"
    ground = f"on {_DARK_WOOD if on_squares and (column + row) % 2 == 0 else _WOOD}"
    if cell in (marks.cursor, marks.picked):
        ground = _CURSOR
    elif name in grid.winning:
        ground = _WINNING
    elif cell in marks.last:
        ground = _LAST
    if owner is None:
        return ("x", _RED, ground) if name in grid.forbidden else ("·", _LINES, ground)
    symbol = "★" if name in grid.winning else _PIECES[grid.kind][owner]
    return symbol, _WHITE if owner != on_squares else _BLACK, ground


def draw_pits(pits: Pits, before: Pits, marks: Marks, names: tuple[str, str], width: int) -> Text:
    """From south's seat. A pit shows its stones, and what it has gained since `before`."""
    count = len(pits.rows[0]) - 1
    inner = 7 if 9 * (count + 2) <= width else 5 if 7 * (count + 2) <= width else 3
    pit_lines = 5 if inner > 3 else 4

    def hollow(side: int, pit: int, height: int) -> list[Text]:
        stones = pits.rows[side][pit]
        gain, cell = stones - before.rows[side][pit], (pit, side)
        dots = "•" * stones if stones <= inner else "•" * (inner - 1) + "…"
        content = [str(stones), *[dots] * (inner > 3), f"{gain:+}" * bool(gain)]
        above = (height - 2 - len(content)) // 2
        content = ([""] * above + content + [""] * height)[: height - 2]
        frame = "╔═╗║╚╝" if cell == marks.cursor else "╭─╮│╰╯"
        lines = [
            frame[0] + frame[1] * inner + frame[2],
            *(frame[3] + line.center(inner) + frame[3] for line in content),
            frame[4] + frame[1] * inner + frame[5],
        ]
        ground = _CURSOR if cell == marks.cursor else _LAST if cell in marks.last else f"on {_WOOD}"
        style = f"{_BLACK} {ground}"
        return [Text(line, _clickable(style, cell) if pit < count else style) for line in lines]

    def labels(side: int, order: range) -> Text:
        numbers = "".join(str(pit + 1).center(inner + 2) for pit in order)
        name, blank = names[side].center(inner + 2), " " * (inner + 2)
        return Text(name + numbers + blank if side else blank + numbers + name, "dim")

    north, south = range(count - 1, -1, -1), range(count)
    columns = [
        hollow(1, count, 2 * pit_lines),
        *(
            hollow(1, above, pit_lines) + hollow(0, below, pit_lines)
            for above, below in zip(north, south, strict=True)
        ),
        hollow(0, count, 2 * pit_lines),
    ]
    lines = [Text().join(parts) for parts in zip(*columns, strict=True)]
    return Text("\n", no_wrap=True).join([labels(1, north), *lines, labels(0, south)])
