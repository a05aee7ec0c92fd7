"""The sowing games' options and notation."""

import re
from dataclasses import dataclass
from pathlib import Path

from plywise.core import drawing
from plywise.core.actions import Numbering, number_moves
from plywise.core.endgames import Endgames
from plywise.core.game import Game, Outcome
from plywise.core.layout import Cells, Layout
from plywise.core.options import Allowed, write_options
from plywise.core.pits import read_pits, write_pits
from plywise.core.rules import Rules
from plywise.core.values import ONE_PLY
from plywise.core.view import Pits, Story, View
from plywise.errors import IllegalMoveError, PositionError, UnreadableMoveError
from plywise.games.shipped import shipped_books
from plywise.games.sowing import knowledge, network, proof_order, rules, story
from plywise.games.sowing.design import SowingDesign
from plywise.games.sowing.endgames.files import Rule
from plywise.games.sowing.packed import entry
from plywise.games.sowing.proof_weights import load_proof_weights
from plywise.games.sowing.rows import MAX_PITS, STORE, add_stones
from plywise.games.sowing.rules import MAX_STONES, Board, Frame
from plywise.native.structs import point_to

_VARIANTS = {"kalah": rules.KALAH, "relay": rules.RELAY, "avalanche": rules.AVALANCHE}
_CAPTURES = {"facing": rules.FACING, "always": rules.ALWAYS, "never": rules.NEVER}
_SIDES = "sn"
_SOWING = (
    "Lift the stones of one of your pits and sow them one by one: into your next pits, your store, "
    "the other row, and round again."
)
_VARIANTS_IN_WORDS = {
    "kalah": "A last stone in your store earns another move. The game ends when a row is empty, "
    "and each player stores their own row.",
    "relay": "A sowing that goes round and ends in an occupied pit of yours lifts that and sows "
    "on. One that leaves 2 or 3 in a pit of the other row captures them, and all such pits just "
    "before it. When the mover has no stones, the other player stores the rest.",
    "avalanche": "A sowing that ends in an occupied pit lifts that and sows on. A last stone in "
    "your store earns another move. The game ends when a row is empty, and each player stores "
    "their own row.",
}
_CAPTURES_IN_WORDS = {
    "facing": "A last stone in an empty pit of yours captures itself and the facing pit, unless "
    "that is empty. ",
    "always": "A last stone in an empty pit of yours captures itself and the facing pit. ",
    "never": "",
}

SOWING_OPTIONS: Allowed = {"pits": range(1, MAX_PITS + 1), "stones": range(1, 21)}
KALAH_OPTIONS: Allowed = {**SOWING_OPTIONS, "capture": tuple(_CAPTURES)}


def _read_cells(board: Board, cells: Cells) -> None:
    for side in range(2):
        row, first = board.frames[0].rows[side], side * (board.pits + 1)
        for pit in range(board.pits):
            cells.items[first + pit] = row.cells[pit]
        cells.items[first + board.pits] = row.cells[STORE]


@dataclass(frozen=True)
class Sowing(Game):
    variant: str
    pits: int = 6
    stones: int = 6
    capture: str = "facing"

    players = ("south", "north")
    unit = 1
    point_name = "stone"
    colours = ("#f0d9a8", "#5b4a3a")
    formats = ("ply", "sav")
    rules = Rules(
        name="sowing",
        board=Board,
        turn=rules.turn,
        is_over=rules.is_over,
        final_value=rules.lead,
        legal_moves=rules.legal_moves,
        play=rules.play,
        key=rules.key,
        by_margin=True,
        evaluate=rules.lead,
        banked=rules.lead,
        scouting_depth=4 * ONE_PLY,
        estimate=knowledge.estimate,
        proof_priority=proof_order.proof_priority,
        locate=knowledge.locate,
        read_entry=knowledge.read_entry,
        prove_ending=entry.prove_ending,
        lower_bound=knowledge.lower_bound,
        upper_bound=knowledge.upper_bound,
        candidates=knowledge.candidates,
        cost=knowledge.cost,
        # Of the selective methods only this one gains in matches: aspiration and reductions do not.
        futility_margin=knowledge.futility_margin,
        make_root=rules.make_root,
        observe=knowledge.observe,
    )

    def __str__(self) -> str:
        return self._name(pits=self.pits, stones=self.stones)

    def _name(self, **sizes: int) -> str:
        capture = {"capture": self.capture} if self.variant == "kalah" else {}
        return write_options(self.variant, **sizes, **capture)

    def about(self) -> str:
        capture = _CAPTURES_IN_WORDS[self.capture] * (self.variant == "kalah")
        return f"{_SOWING} {_VARIANTS_IN_WORDS[self.variant]} {capture}The fuller store wins."

    def choices(self) -> Allowed:
        return KALAH_OPTIONS if self.variant == "kalah" else SOWING_OPTIONS

    def file_name(self, stem: str, format: str) -> str:
        """Only its name gives the size of a .sav file's game."""
        return f"{stem}{f'-{self.pits}x{self.stones}' * (format == 'sav')}.{format}"

    def cells_of(self, board: Board, move: int) -> list[str]:
        return [str(move + 1)]

    def text_of(self, view: View, turn: int) -> str:
        if not isinstance(view, Pits):
            raise PositionError("that is the board of another kind of game")
        return write_pits(view.rows, _SIDES[turn])

    def table_rule(self) -> Rule:
        return Rule(self._name(pits=self.pits), self.pits)

    def book_rules(self) -> str:
        return self._name(pits=self.pits)

    def shipped_books(self) -> list[Path]:
        return shipped_books(self.book_rules())

    def endgames(self) -> Endgames:
        # It brings in what only a search needs.
        from plywise.games.sowing.endgames.provider import TableProvider

        return TableProvider(self.table_rule(), self.new_board)

    def design(self) -> SowingDesign:
        def name_with(stones: int) -> str:
            return self._name(pits=self.pits, stones=stones)

        return SowingDesign(self.rules, self._name(pits=self.pits), self.pits, name_with)

    def stops_when_decided(self) -> bool:
        return self.variant == "relay"

    def configure(self, board: Board) -> None:
        board.pits = self.pits
        board.variant = _VARIANTS[self.variant]
        board.capture = _CAPTURES[self.capture]
        rules.tabulate_sowings(board)
        is_tuned = (self.variant, self.pits) == ("kalah", network.USUAL_PITS)
        board.proof_weights = point_to(load_proof_weights(is_tuned))

    def search_board(self) -> Board:
        board: Board = self.new_board()
        entry.equip(board)
        return board

    def frame(self, board: Board, ply: int) -> Frame:
        return board.frames[ply]

    def start_text(self) -> str:
        row = ",".join([str(self.stones)] * self.pits)
        return f"{row}/0/{row}/0 s"

    def set_up(self, board: Board, text: str) -> None:
        rows, turn = read_pits(text, self.pits, self.players, self.start_text())
        if (total := sum(map(sum, rows))) > MAX_STONES:
            raise PositionError(f"it has {total} stones; the most is {MAX_STONES}")
        frame = board.frames[0]
        frame.turn = turn
        for player, (*pits, store) in enumerate(rows):
            frame.rows[player].cells[STORE] = store
            for pit, stones in enumerate(pits):
                add_stones(frame.rows[player], pit, stones)
        rules.sweep_if_ended(board, frame)

    def _pits(self, board: Board) -> list[list[int]]:
        rows = board.frames[0].rows
        return [[rows[side].cells[pit] for pit in range(self.pits)] for side in range(2)]

    def stores(self, board: Board) -> tuple[int, int]:
        rows = board.frames[0].rows
        return rows[0].cells[STORE], rows[1].cells[STORE]

    def write_position(self, board: Board) -> str:
        return self.text_of(self.view(board), rules.turn(board, 0))

    def read_move(self, board: Board, word: str) -> int:
        if not re.fullmatch("[0-9]{1,9}", word):
            raise UnreadableMoveError(f"a move is a pit number from 1 to {self.pits}")
        pit = int(word) - 1
        if not 0 <= pit < self.pits:
            raise IllegalMoveError(f"there is no such pit; they run from 1 to {self.pits}")
        if not rules.own_row(board, 0).cells[pit]:
            raise IllegalMoveError(f"{self.players[rules.turn(board, 0)]}'s pit {pit + 1} is empty")
        return pit

    def write_move(self, turn: int, move: int) -> str:
        return str(move + 1)

    def decided(self, board: Board) -> int | None:
        south, north = self.stores(board)
        if abs(south - north) <= rules.stones_in_play(board, 0):
            return None
        return int(north > south)

    def outcome(self, board: Board) -> Outcome:
        return Outcome(self.decided(board), self.stores(board), "empty row")

    def tell(self, board: Board, move: int) -> Story:
        return story.tell(board, move, self.players)

    def view(self, board: Board) -> Pits:
        sides = zip(self._pits(board), self.stores(board), strict=True)
        return Pits([[*pits, store] for pits, store in sides])

    def layout(self) -> Layout:
        return Layout((2, self.pits + 1), 0, MAX_STONES, _read_cells)

    def number_actions(self) -> Numbering:
        return number_moves(range(self.pits))

    def draw_text(self, board: Board) -> str:
        return drawing.draw_text(self.view(board), self.players)

    def draw_svg(self, board: Board) -> str:
        title = self.write_position(board)
        return drawing.draw_svg(self.view(board), self.players, self.colours, title)
