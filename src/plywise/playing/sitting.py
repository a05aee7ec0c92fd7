"""A game in progress: its tree of moves, the position on show, who plays which side, and saving."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from plywise.core.endings import describe_ending
from plywise.core.game import Outcome, Position
from plywise.core.view import Story
from plywise.errors import Error, IllegalMoveError, quote
from plywise.playing.opponent import Opponent, Progress, Reply, Strength
from plywise.playing.swap2 import (
    OPENING_STONES,
    Pick,
    Stage,
    Task,
    check_game,
    check_stones,
    stones_of,
    task_at,
)
from plywise.records.library import Library, LibraryError, Saved, Ticket
from plywise.records.record import MAX_NODES, Node, Record

PERSON = "Human"
BOTH_SIDES = frozenset((0, 1))


@dataclass(frozen=True)
class Setup:
    """`people` holds the sides that the engine does not play.

    In a `study`, such as an imported game, the names and the main line stay as they are.
    `play_on` says whether to go on in a decided game; None leaves that to the game.
    `swap2` is the stage of that opening rule, until a colour is picked.
    """

    people: frozenset[int] = BOTH_SIDES
    strength: Strength = Strength()  # noqa: RUF009  # it is never changed
    play_on: bool | None = None
    study: bool = False
    swap2: Stage | None = None

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"people": sorted(self.people)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Setup":
        if not data:
            return cls(study=True)
        people, strength = frozenset(data["people"]), Strength(**data["strength"])
        return cls(people, strength, data["play_on"], data["study"], data.get("swap2"))


@dataclass(frozen=True)
class Event:
    """A move that was just played."""

    before: Position
    move: str
    story: Story
    forced: bool

    @classmethod
    def of(cls, before: Position, move: str) -> "Event":
        return cls(before, move, before.story(move), len(before.moves()) == 1)

    def __str__(self) -> str:
        name = self.before.game.players[self.before.turn].capitalize()
        action = f"{name} {'must play' if self.forced else 'plays'} {self.move}"
        return ": ".join(filter(None, [action, ", ".join(self.story.phrases)]))


class Sitting:
    """Every change is in the library before its method returns.

    If saving fails, play goes on and `save_fault` says why. `engine` holds `Opponent`'s settings.
    """

    def __init__(
        self, record: Record, setup: Setup, library: Library | None, **engine: Any
    ) -> None:
        self.record = record
        self.game = record.start.game
        self.people = setup.people
        self.opponent = Opponent(self.game, setup.strength, **engine)
        self.play_on = setup.play_on
        self.study = setup.study
        self.swap2 = setup.swap2
        if self.swap2:
            check_game(self.game)
            if record.start != self.game.start():
                raise Error("Swap2 begins on an empty board, so it takes no position")
            check_stones(self.swap2, len(record.moves))
            record.swap2_stones = stones_of(self.swap2)
        self.ticket: Ticket | None = None
        self.save_fault: str | None = None
        # The side that classic values are seen from.
        self.viewer = min(setup.people, default=0)
        self._library = library
        self._former_people = setup.people
        self._furthest = record.root.end()
        self.node, self.position = self._furthest, record.final
        self._name_players()

    @classmethod
    def resume(cls, library: Library, name: str | int, **engine: Any) -> "Sitting":
        """The saved game with this number, or the `last` one, where it was left."""
        return cls.of_saved(*library.load(name), library, **engine)

    @classmethod
    def of_saved(cls, saved: Saved, ticket: Ticket, library: Library, **engine: Any) -> "Sitting":
        sitting = cls(saved.record, Setup.from_json(saved.setup), library, **engine)
        sitting.ticket = ticket
        sitting._stand_at(saved.record.root.follow(saved.cursor))
        return sitting

    @property
    def setup(self) -> Setup:
        return Setup(self.people, self.opponent.strength, self.play_on, self.study, self.swap2)

    @property
    def task(self) -> Task | None:
        """What Swap2 asks for now, if it is going on."""
        return task_at(self.swap2, len(self.node.line())) if self.swap2 else None

    @property
    def actor(self) -> int:
        """The side whose turn it is. In Swap2, that need not be the next stone's colour."""
        return task.side if (task := self.task) else self.position.turn

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, if it has at the position on show."""
        at_end = self.node is self.record.root.end()
        return self.position.outcome() or (self.record.ruling if at_end else None)

    @property
    def decided(self) -> int | None:
        return self.game.decided(self.position.board())

    @property
    def is_finished(self) -> bool:
        stops = self.game.stops_when_decided() if self.play_on is None else not self.play_on
        return bool(self.outcome) or (stops and self.decided is not None)

    @property
    def is_engines_turn(self) -> bool:
        return self.actor not in self.people and not self.is_finished

    @property
    def forced_move(self) -> str | None:
        moves = self.position.moves()
        return moves[0] if len(moves) == 1 and not self.is_finished else None

    def describe_ending(self) -> str | None:
        return describe_ending(self.position, self.outcome)

    def play_typed(self, text: str) -> list[Event]:
        """Play a person's moves: all of them or, if one is refused, none."""
        if self.is_finished:
            raise IllegalMoveError("the game is over")
        position, moves = self.position, list[str]()
        for word in self.game.split_moves(text):
            task = self.swap2 and task_at(self.swap2, len(self.node.line()) + len(moves))
            actor = task.side if task else position.turn
            if actor not in self.people and not position.outcome():
                raise IllegalMoveError(f"your turn ends before {quote(word)}")
            position, move = position.after(word)
            moves.append(move)
        return self.play(moves)

    def play(self, moves: Sequence[str], aside: bool = False) -> list[Event]:
        """Play legal moves, for either side, as far as the game goes on.

        Moves played `aside` leave the main line as it is, as all do in a study.
        """
        if sum(1 for _ in self.record.root.walk()) + len(moves) > MAX_NODES:
            raise Error(f"a game may have at most {MAX_NODES:,} moves, variations included")
        if (task := self.task) and len(moves) > task.stones:
            raise IllegalMoveError(f"Swap2 comes first: {str(task).lower()}")
        events = []
        for move in moves:
            if self.is_finished:
                break
            before = self.position
            self.position = before.play(move)
            self.node = self.node.child(move, before.turn)
            events.append(Event.of(before, move))
        if not (self.study or aside):
            self._promote()
        self._remember_line()
        self.save()
        return events

    def pick(self, pick: Pick) -> str:
        """Make a pick of Swap2, for whoever has to. Returns a sentence that tells of it."""
        if not (task := self.task) or pick not in task.picks:
            cause = str(task).lower() if task else "no Swap2 is going on"
            raise IllegalMoveError(f"cannot pick {pick} now: {cause}")
        self.swap2 = "adding" if pick == "two" else None
        if self.swap2:
            self.record.swap2_stones = stones_of(self.swap2)
        if task.swaps(pick):
            self._former_people = frozenset(1 - side for side in self._former_people)
            self.people = frozenset(1 - side for side in self.people)
            self.viewer = min(self.people, default=0)
        self.save()
        return task.describe(pick)

    def think(self, progress: Progress | None = None) -> Reply:
        """The opponent's choice for the side to move. It changes nothing, so any thread may ask."""
        if task := self.task:
            return self.opponent.negotiate(self.position, task)
        if move := self.forced_move:
            return Reply([move])
        ply = len(self.node.line()) if self.record.start == self.game.start() else None
        return self.opponent.reply(self.position, ply, self.viewer, progress)

    def advise(self, progress: Progress | None = None) -> Reply:
        """A hint, at full strength whatever the level. Any thread may ask."""
        return self.opponent.advise(self.position, self.task, progress)

    def take_back(self) -> bool:
        """Go back to a person's last turn. False if there is none."""
        stops = self._stops(self.node)
        earlier = [node for node in stops if node is not self.node]
        if earlier:
            self.go_to(earlier[-1])
        return bool(earlier)

    def redo(self) -> bool:
        """Go forward again, to a person's next turn or the end of the line."""
        depth = len(self.node.line())
        later = [node for node in self._stops(self._furthest) if len(node.line()) > depth]
        if self.node is self._furthest:
            return False
        self.go_to(later[0] if later else self._furthest)
        return True

    def _stops(self, last: Node) -> list[Node]:
        """The nodes up to `last` at which a person has the first real choice of a turn."""
        stops: list[Node] = []
        position, board, chose = self.record.start, self.game.new_board(), False
        # A pick cannot be taken back.
        picked_at = {"opening": 0, "adding": OPENING_STONES, None: self.record.swap2_stones}[
            self.swap2
        ]
        for ply, node in enumerate([self.record.root, *last.line()]):
            if node.parent:
                position, _ = position.after(node.move, board)
                chose = chose and position.turn == node.side
            if ply < picked_at:
                continue
            if self.swap2:
                stops += [node] * (task_at(self.swap2, ply).side in (self.people or BOTH_SIDES))
            elif not chose and position.turn in (self.people or BOTH_SIDES):
                chose = len(position.moves()) > 1
                stops += [node] * chose
        return stops

    def go_to(self, node: Node) -> None:
        self._stand_at(node)
        self.save()

    def make_main_line(self) -> None:
        """Make the line on show the game."""
        self._promote()
        self.save()

    def remove_move(self) -> None:
        """Delete the move on show, with all that follows it."""
        if parent := self.node.parent:
            with self._main_line_may_change():
                parent.children.remove(self.node)
            self._furthest = parent
            self.go_to(parent)

    def assign(self, people: frozenset[int]) -> None:
        """Give these sides to people, and the others to the engine."""
        self._former_people, self.people = self.people or self._former_people, people
        if len(people) == 1:
            [self.viewer] = people
        self.save()

    def change_sides(self) -> None:
        """With two people or none, the engine takes the side to move."""
        engines = self.people if len(self.people) == 1 else {self.actor}
        self.assign(BOTH_SIDES - engines)

    def hand_over(self) -> None:
        """Let the engine play both sides or, if it does, take back control."""
        returning = self._former_people or frozenset([self.actor])
        self.assign(frozenset() if self.people else returning)

    def save(self) -> None:
        """A game is not worth a place in the library before its first move."""
        self._name_players()
        if self._library and (self.record.root.children or self.ticket):
            saved = Saved(self.record, self.node.path(), self.setup.to_json())
            try:
                self.ticket, self.save_fault = self._library.save(saved, self.ticket), None
            except LibraryError as error:
                self.save_fault = f"This game is not being saved: {error}"

    def _stand_at(self, node: Node) -> None:
        self.node, self.position = node, self.record.start.play(node.path())
        self._remember_line()

    def _remember_line(self) -> None:
        """Redo follows the line that was last on show."""
        on_line = self.node is self.record.root or self.node in self._furthest.line()
        self._furthest = (self._furthest if on_line else self.node).end()

    def _promote(self) -> None:
        """The line that is being played is the game; what was taken back becomes a variation."""
        with self._main_line_may_change():
            for node in self.node.line():
                assert node.parent
                node.parent.children.remove(node)
                node.parent.children.insert(0, node)

    @contextlib.contextmanager
    def _main_line_may_change(self) -> Iterator[None]:
        """A ruling or a foul belongs to the position that it ended the game in."""
        end = self.record.root.end()
        yield
        if self.record.root.end() is not end:
            self.record.ruling = self.record.foul = None

    def _name_players(self) -> None:
        if not self.study:
            first, second = (
                PERSON if side in self.people else self.opponent.name for side in (0, 1)
            )
            self.record.players = first, second
