"""The board of a game that draws itself as text: that text, and a cursor over its legal moves."""

from rich.style import Style
from rich.text import Text
from textual import events
from textual.widget import Widget

from plywise.playing.sitting import Sitting
from plywise.terminal.screens.board import Chosen

_WIDTH = 44


class PlainBoard(Widget):
    ALLOW_SELECT = False
    has_pits = False

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting = sitting
        self._cursor = 0
        self._moves = sitting.position.moves()

    @property
    def _name_width(self) -> int:
        return max(map(len, self._moves), default=0)

    @property
    def _columns(self) -> int:
        return max(1, _WIDTH // (self._name_width + 2))

    def show_position(self) -> None:
        """The cursor stays on its move, if that is still legal."""
        held, self._moves = self._moves[self._cursor :][:1], self._sitting.position.moves()
        self._cursor = min(self._cursor, max(0, len(self._moves) - 1))
        if held and held[0] in self._moves:
            self.point_at(held[0])
        self.refresh(layout=True)

    def point_at(self, move: str) -> None:
        self._cursor = self._moves.index(move)
        self.refresh()

    def move_cursor(self, across: int, up: int) -> None:
        if self._moves:
            self._cursor = (self._cursor + across - up * self._columns) % len(self._moves)
            self.refresh()

    def choose(self) -> None:
        if self._moves:
            self.post_message(Chosen(self._moves[self._cursor]))

    def on_click(self, event: events.Click) -> None:
        if (move := event.style.meta.get("move")) in self._moves:
            self.point_at(move)
            self.choose()

    def render(self) -> Text:
        position = self._sitting.position
        text = Text.from_ansi(position.game.draw_text(position.board()), no_wrap=True)
        text.append("\n")
        for index, move in enumerate(self._moves):
            left, right = "[]" if index == self._cursor else "  "
            style = Style(reverse=index == self._cursor, meta={"move": move})
            text.append("\n" * (index % self._columns == 0))
            text.append(f"{left}{move:^{self._name_width}}{right}", style)
        return text
