"""The board on the screen, with its cursor. It turns keys and clicks into moves, legal or not."""

import re

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from plywise.core.game import Position
from plywise.core.grid import read_square, square_name
from plywise.core.view import Grid, Pits
from plywise.playing.sitting import Sitting
from plywise.terminal.screens.pictures import Cell, Marks, draw_grid, draw_pits

_PANEL_WIDTH = 30


def _drawn_view(position: Position) -> Pits | Grid:
    view = position.view()
    assert isinstance(view, Pits | Grid)
    return view


class Chosen(Message):
    def __init__(self, move: str) -> None:
        super().__init__()
        self.move = move


class Board(Widget):
    ALLOW_SELECT = False

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting = sitting
        self._picked: Cell | None = None
        self._read_position()
        view = self._view
        middle = 0 if isinstance(view, Pits) else len(view.owners[0]) // 2
        self.cursor: Cell = (middle, middle if view.kind == "points" else 0)
        self._face_the_mover()

    @property
    def has_pits(self) -> bool:
        return isinstance(self._view, Pits)

    def _read_position(self) -> None:
        sitting, line = self._sitting, self._sitting.node.line()
        self._view = _drawn_view(sitting.position)
        self._last = self._cells(line[-1].move, line[-1].side) if line else []
        # Gains are shown for the whole of the last turn.
        side = line[-1].side if line else None
        while line and line[-1].side == side:
            line.pop()
        self._before = sitting.record.start.play([node.move for node in line]).view()

    def _cells(self, move: str, side: int) -> list[Cell]:
        if self.has_pits:
            return [(int(move) - 1, side)]
        return list(map(read_square, re.findall("[a-z][0-9]+", move)))

    def show_position(self) -> None:
        self._picked = None
        self._read_position()
        self._face_the_mover()
        self.refresh(layout=True)

    def _face_the_mover(self) -> None:
        """Where pieces have owners, put the cursor on the nearest one that can move."""
        sitting, side = self._sitting, self._sitting.position.turn
        if self._view.kind != "points" and side in sitting.people:
            starts = [self._cells(move, side)[0] for move in sitting.position.moves()]
            column, row = self.cursor
            self.cursor = min(
                starts,
                key=lambda cell: abs(cell[0] - column) + abs(cell[1] - row),
                default=self.cursor,
            )

    def point_at(self, move: str) -> None:
        """Set the cursor so that space plays `move`."""
        *origin, self.cursor = self._cells(move, self._sitting.position.turn)
        self._picked = origin[0] if origin else None
        self.refresh()

    def move_cursor(self, across: int, up: int) -> None:
        (column, row), view = self.cursor, self._view
        if isinstance(view, Pits):
            self.cursor = (column + (-across if row else across)) % (len(view.rows[0]) - 1), row
        else:
            self.cursor = (column + across) % len(view.owners[0]), (row + up) % len(view.owners)
        self.refresh()

    def choose(self) -> None:
        (column, row), view, position = self.cursor, self._view, self._sitting.position
        name = square_name(column, row)
        if isinstance(view, Pits):
            self.post_message(Chosen(str(column + 1)))
        elif view.kind == "points":
            self.post_message(Chosen(name))
        elif self._picked and view.owners[row][column] != position.turn:
            self.post_message(Chosen(square_name(*self._picked) + name))
        elif self._picked == self.cursor:
            self._picked = None
        elif moves := [move for move in position.moves() if move.startswith(name)]:
            self.point_at(moves[0])
        else:  # the rules will say why it cannot step ahead
            ahead = max(0, row + (-1 if position.turn else 1))
            self.post_message(Chosen(name + square_name(column, ahead)))
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        cell = event.style.meta.get("cell")
        if cell and not (self.has_pits and cell[1] != self._sitting.position.turn):
            self.cursor = cell[0], cell[1]
            self.choose()

    def render(self) -> Text:
        sitting, (width, height) = self._sitting, self.app.size
        is_active = sitting.people and not sitting.is_finished
        marks = Marks(self.cursor if is_active else None, self._last, self._picked)
        if isinstance(self._view, Pits):
            assert isinstance(self._before, Pits)
            return draw_pits(self._view, self._before, marks, sitting.game.players, width)
        return draw_grid(self._view, marks, width - _PANEL_WIDTH, height - 1)
