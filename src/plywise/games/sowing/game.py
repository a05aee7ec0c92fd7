"""The sowing games' options and notation."""

import re
from dataclasses import dataclass

from plywise.core.endgames import Endgames
from plywise.core.game import Game, Outcome
from plywise.core.options import Allowed, write_options
from plywise.core.rules import Rules
from plywise.core.values import ONE_PLY
from plywise.core.view import Pits, Story
from plywise.errors import IllegalMoveError, PositionError, UnreadableMoveError, quote
from plywise.games.sowing import drawing, knowledge, network, proof_order, rules, story
from plywise.games.sowing.endgames.files import Rule
from plywise.games.sowing.proof_weights import load_proof_weights
from plywise.games.sowing.rows import MAX_PITS, STORE, add_stones
from plywise.games.sowing.rules import MAX_STONES, Board, Frame
from plywise.native.records import point_to

_VARIANTS = {"kalah": rules.KALAH, "relay": rules.RELAY, "avalanche": rules.AVALANCHE}
_CAPTURES = {"facing": rules.FACING, "always": rules.ALWAYS, "never": rules.NEVER}
_SIDES = "sn"

SOWING_OPTIONS: Allowed = {"pits": range(1, MAX_PITS + 1), "stones": range(1, 21)}
KALAH_OPTIONS: Allowed = {**SOWING_OPTIONS, "capture": tuple(_CAPTURES)}


@dataclass(frozen=True)
class Sowing(Game):
    variant: str
    pits: int = 6
    stones: int = 6
    capture: str = "facing"

    players = ("south", "north")
    unit = 1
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
        lower_bound=knowledge.lower_bound,
        upper_bound=knowledge.upper_bound,
        candidates=knowledge.candidates,
        cost=knowledge.cost,
        swing=knowledge.swing,
    )

    def __str__(self) -> str:
        return self._name(pits=self.pits, stones=self.stones)

    def _name(self, **sizes: int) -> str:
        capture = {"capture": self.capture} if self.variant == "kalah" else {}
        return write_options(self.variant, **sizes, **capture)

    def table_rule(self) -> Rule:
        return Rule(self._name(pits=self.pits), self.pits)

    def endgames(self) -> Endgames:
        # It brings in what only a search needs.
        from plywise.games.sowing.endgames.supply import Supply

        return Supply(self.table_rule(), self.new_board)

    def stops_when_decided(self) -> bool:
        return self.variant == "relay"

    def configure(self, board: Board) -> None:
        board.pits = self.pits
        board.variant = _VARIANTS[self.variant]
        board.capture = _CAPTURES[self.capture]
        rules.tabulate_sowings(board)
        has_network = (self.variant, self.pits) == ("kalah", network.PITS)
        board.proof_weights = point_to(load_proof_weights(has_network))
        if has_network:
            board.network = point_to(network.load_network(self.capture))
            board.network_stones = network.MAX_NETWORK_STONES

    def frame(self, board: Board, ply: int) -> Frame:
        return board.frames[ply]

    def start_text(self) -> str:
        row = ",".join([str(self.stones)] * self.pits)
        return f"{row}/0/{row}/0 s"

    def set_up(self, board: Board, text: str) -> None:
        parts, side = text[:-1].split("/"), text[-1:].lower()
        if len(parts) != 4 or side not in _SIDES:
            raise PositionError(
                "expected south pits/store/north pits/store, then s or n, as in "
                + repr(self.start_text())
            )
        counts = [_read_counts(part) for part in parts]
        if (total := sum(map(sum, counts))) > MAX_STONES:
            raise PositionError(f"it has {total} stones; the most is {MAX_STONES}")
        frame = board.frames[0]
        frame.turn = _SIDES.index(side)
        for player, name in enumerate(self.players):
            pits, store = counts[2 * player : 2 * player + 2]
            if len(pits) != self.pits:
                raise PositionError(
                    f"{name} has {len(pits)} pits, but the game has pits={self.pits}"
                )
            if len(store) != 1:
                raise PositionError(f"{name}'s store must be one number")
            frame.rows[player].cells[STORE] = store[0]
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
        sides = zip(self._pits(board), self.stores(board), strict=True)
        text = "/".join(f"{','.join(map(str, pits))}/{store}" for pits, store in sides)
        return f"{text} {_SIDES[rules.turn(board, 0)]}"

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

    def draw_text(self, board: Board) -> str:
        return drawing.as_text(self._pits(board), self.stores(board))

    def draw_svg(self, board: Board) -> str:
        return drawing.as_svg(self._pits(board), self.stores(board), self.write_position(board))


def _read_counts(text: str) -> list[int]:
    words = re.split(r"\s*[,;]\s*|\s+", text.strip())
    for word in words:
        if not re.fullmatch("[0-9]{1,9}", word):
            raise PositionError(f"{quote(word)} is not a number of stones")
    return [int(word) for word in words]
