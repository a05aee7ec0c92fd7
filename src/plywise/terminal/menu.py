"""The games on offer when none is named, and the menu for line-by-line play."""

from dataclasses import dataclass, replace

from plywise.errors import Error
from plywise.games.catalogue import FEATURED, game
from plywise.terminal.report import table


@dataclass(frozen=True)
class Choice:
    """A new `game`, or a `saved` one. What is None is left to the defaults."""

    game: str = ""
    side: str | None = None
    level: int | None = None
    saved: str | None = None


def ask(defaults: Choice) -> Choice | None:
    """None if the person leaves."""
    names = {str(number): name for number, name in enumerate(FEATURED, 1)}
    print(table([(number, name, FEATURED[name]) for number, name in names.items()]))
    while True:
        try:
            answer = input("Which game? ").lstrip("\ufeff").strip()
        except EOFError:
            print()
            return None
        if answer.lower() in ("q", "quit", "exit"):
            return None
        try:
            return replace(defaults, game=str(game(names.get(answer, answer))))
        except Error as error:
            print(f"Type a number or a name: {error}")
