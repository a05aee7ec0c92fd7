"""The reflections and rotations of a board, from the mirrors that its game declares."""

from collections.abc import Callable
from functools import cache

from plywise.core.game import Position
from plywise.core.grid import read_square, square_name
from plywise.core.scenes import cells_by_move
from plywise.core.traits import Mirror
from plywise.core.view import Grid
from plywise.errors import PositionError

# The image of each cell, by name.
Symmetry = dict[str, str]


@cache
def symmetries(mirrors: tuple[Mirror, ...], columns: int, rows: int) -> tuple[Symmetry, ...]:
    """Every combination of the mirrors. The first changes nothing."""
    reflections: dict[Mirror, Callable[[int, int], tuple[int, int]]] = {
        "left-right": lambda column, row: (columns - 1 - column, row),
        "top-bottom": lambda column, row: (column, rows - 1 - row),
        "diagonal": lambda column, row: (row, column),
    }
    cells = [square_name(column, row) for row in range(rows) for column in range(columns)]
    found = [{cell: cell for cell in cells}]
    for known in found:  # it grows meanwhile
        for mirror in mirrors:
            reflect = reflections[mirror]
            image = {cell: square_name(*reflect(*read_square(known[cell]))) for cell in cells}
            found += [image] * (image not in found)
    return tuple(found)


def contents_by_cell(view: Grid) -> dict[str, int | None]:
    return {
        square_name(column, row): content
        for row, contents in enumerate(view.contents)
        for column, content in enumerate(contents)
    }


def _own_symmetries(position: Position) -> list[Symmetry]:
    """Those that leave it as it is. None, unless its picture tells all that there is to it."""
    game = position.game
    if not (game.mirrors and isinstance(view := position.view(), Grid)):
        return []
    rows, held = view.contents, contents_by_cell(view)
    every = symmetries(game.mirrors, len(rows[0]), len(rows))[1:]
    kept = [each for each in every if all(held[each[cell]] == held[cell] for cell in held)]
    try:
        return kept if kept and game.position(game.text_of(view, position.turn)) == position else []
    except PositionError:
        return []


def mirrored_moves(position: Position) -> set[str]:
    """The legal moves that are mirror images of later ones."""
    if not (kept := _own_symmetries(position)):
        return set()
    cells, seen, twins = cells_by_move(position), set[tuple[str, ...]](), set[str]()
    if len(set(map(tuple, cells.values()))) < len(cells):  # the cells do not tell the moves apart
        return set()
    for move, pressed in reversed(cells.items()):
        if tuple(pressed) in seen:
            twins.add(move)
        seen |= {tuple(each.get(cell, cell) for cell in pressed) for each in kept}
    return twins
