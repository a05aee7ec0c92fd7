"""Gomoku's options, notation and pictures."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass

from plywise.core import drawing, grid
from plywise.core.actions import Numbering, number_moves
from plywise.core.game import Game, Outcome, Position
from plywise.core.layout import Cells, Layout
from plywise.core.options import Allowed, write_options
from plywise.core.rules import Rules
from plywise.core.traits import PASS
from plywise.core.view import Grid, Piece, Story, View
from plywise.errors import IllegalMoveError, PositionError, UnreadableMoveError, quote
from plywise.games.gomoku import candidates, knowledge, lines, network, renju, rules, selectivity
from plywise.games.gomoku.accumulator import Accumulator
from plywise.games.gomoku.board import (
    BLACK,
    CARO,
    FREESTYLE,
    REACH,
    RENJU,
    STANDARD,
    WHITE,
    Board,
    Stones,
    free_points,
    free_window,
    has_stone,
    line_of,
    neighbour,
    offset_of,
    own_window,
    toggle,
)
from plywise.games.gomoku.design import GomokuDesign
from plywise.games.gomoku.geometry import MAX_SIZE
from plywise.games.gomoku.levels import LEVELS
from plywise.native.structs import allocate, point_to

_RULES = {"freestyle": FREESTYLE, "standard": STANDARD, "renju": RENJU, "caro": CARO}
_STONES, _SIDES = "xo", "bw"
_PIECES = [Piece(side, "disc", symbol) for side, symbol in enumerate(_STONES)]
_GOALS = {
    "freestyle": "Five or more of yours in a line win.",
    "standard": "Exactly five of yours in a line win; six do not.",
    "renju": "Five in a line win, and for white more do too. Unless it makes five, black may "
    "not make six in a line, two fours or two open threes.",
    "caro": "Exactly five of yours in a line win, unless the opponent's stones close both ends.",
}
_FOULS = {
    renju.OVERLINE: "an overline",
    renju.DOUBLE_FOUR: "two fours",
    renju.DOUBLE_THREE: "two open threes",
}
_ENDINGS: dict[int, tuple[int | None, str]] = {
    rules.BLACK_FIVE: (BLACK, "five"),
    rules.WHITE_FIVE: (WHITE, "five"),
    rules.FULL_BOARD: (None, "full board"),
    rules.NO_LEGAL_POINT: (WHITE, "no move"),
    rules.TWO_PASSES: (None, "two passes"),
}

# That of RenLib's files.
LIBRARY_SIZE = 15
GOMOKU_OPTIONS: Allowed = {"size": range(5, MAX_SIZE + 1), "rule": tuple(_RULES)}


def _read_cells(board: Board, cells: Cells) -> None:
    size, items = board.size, cells.items
    for row in range(size):
        black, white = board.stones.lines[BLACK][row], board.stones.lines[WHITE][row]
        for column in range(size):
            items[size * row + column] = (black >> column & 1) + 2 * (white >> column & 1)


@dataclass(frozen=True)
class Gomoku(Game):
    size: int = 15
    rule: str = "freestyle"

    players = ("black", "white")
    unit = 96
    value_per_logit = 288  # fitted to tournament games, by benchmarks/gomoku_chances.py
    first_move_varies = False
    mirrors = ("left-right", "top-bottom", "diagonal")
    levels = LEVELS
    openings = ("swap2",)
    rules = Rules(
        name="gomoku",
        board=Board,
        turn=rules.turn,
        is_over=rules.is_over,
        final_value=rules.final_value,
        legal_moves=rules.legal_moves,
        play=rules.play,
        undo=rules.undo,
        key=rules.key,
        evaluate=knowledge.evaluate,
        uses_history=True,
        prepare=knowledge.prepare,
        update_evaluation=knowledge.update_evaluation,
        revert_evaluation=knowledge.revert_evaluation,
        shortest_proofs=False,
        lower_bound=knowledge.lower_bound,
        upper_bound=knowledge.upper_bound,
        candidates=candidates.candidates,
        cost=selectivity.cost,
        is_forced=selectivity.is_forced,
        reduction=selectivity.reduction,
        principal_relief=selectivity.PRINCIPAL_RELIEF,
        cut_node_reduction=selectivity.CUT_NODE_REDUCTION,
        futility_margin=selectivity.futility_margin,
        reverse_futility_margin=selectivity.reverse_futility_margin,
        futility_trust=selectivity.FUTILITY_TRUST,
        threats=candidates.threats,
        is_threatened=knowledge.is_threatened,
        aspiration=selectivity.ASPIRATION,
        observe=network.observe,
    )

    def __str__(self) -> str:
        return write_options("gomoku", size=self.size, rule=self.rule)

    @property
    def formats(self) -> tuple[str, ...]:  # type: ignore[override]
        return ("ply", "psq", "sgf", "lib") if self.size == LIBRARY_SIZE else ("ply", "psq", "sgf")

    def may_pass(self) -> bool:
        return self.rule == "renju"

    def advance(self, board: Board, move: int) -> None:
        if move == rules.PASS:
            rules.play_pass(board)
        else:
            rules.play(board, 0, move)
            board.stones.passed_at = 0

    def about(self) -> str:
        return f"Take turns to put a stone on a free point. {_GOALS[self.rule]}"

    def choices(self) -> Allowed:
        return GOMOKU_OPTIONS

    def gomocup(self) -> tuple[int, str]:
        return self.size, self.rule

    def cells_of(self, board: Board, move: int) -> list[str]:
        return [] if move == rules.PASS else [self.write_move(board.stones.turn, move)]

    def text_of(self, view: View, turn: int) -> str:
        return grid.write_grid(grid.symbols_of(view, _STONES), _SIDES[turn])

    def _points(self) -> Iterator[int]:
        return (32 * row + column for row in range(self.size) for column in range(self.size))

    def configure(self, board: Board) -> None:
        board.size, board.rule = self.size, _RULES[self.rule]
        for point in self._points():
            for direction in range(4):
                board.inside[line_of(point, direction)] |= 1 << offset_of(point, direction)
        self.design().attach(board, None)

    def new_board(self) -> Board:
        board: Board = super().new_board()
        board.accumulator = point_to(allocate(Accumulator))
        return board

    def design(self) -> GomokuDesign:
        return GomokuDesign(self.rules, self.size, self.rule)

    def frame(self, board: Board, ply: int) -> Stones:
        return board.stones

    def start_text(self) -> str:
        return grid.write_grid(["." * self.size] * self.size, "b")

    def set_up(self, board: Board, text: str) -> None:
        rows, board.stones.turn = grid.read_grid(text.lower(), _STONES + ".", _SIDES)
        if (len(rows[0]), len(rows)) != (self.size, self.size):
            raise PositionError(
                f"it has {len(rows)} rows of {len(rows[0])}, but the game has size={self.size}"
            )
        stones = [
            (side, point)
            for point, symbol in zip(self._points(), "".join(rows), strict=True)
            if (side := _STONES.find(symbol)) >= 0
        ]
        for side, point in stones:
            toggle(board, side, point)
        board.stones.count = len(stones)
        winners = {side for side, point in stones if rules.makes_five(board, side, point)}
        if len(winners) > 1:
            raise PositionError("both sides have five in a row")
        board.stones.ending = (
            rules.BLACK_FIVE + winners.pop() if winners else rules.ending_without_five(board)
        )

    def _rows(self, board: Board) -> list[str]:
        def symbol(point: int) -> str:
            owners = (side for side in range(2) if has_stone(board, side, point))
            return next((_STONES[side] for side in owners), ".")

        symbols = "".join(map(symbol, self._points()))
        return [symbols[start : start + self.size] for start in range(0, len(symbols), self.size)]

    def write_position(self, board: Board) -> str:
        return grid.write_grid(self._rows(board), _SIDES[board.stones.turn])

    def split_moves(self, text: str) -> list[str]:
        spaced = re.sub("(?<=[0-9])-?(?=[A-Za-z][0-9])", " ", text)
        return super().split_moves(grid.without_move_numbers(spaced))

    def split_opening(self, line: str) -> list[str]:
        """Also reads Gomocup's offsets from the centre, `0,0, 1,-1`, whose rows count down."""
        if re.search("[A-Za-z][0-9]", line):
            return self.split_moves(line)
        words = re.findall(r"[^\s,;]+", line.replace("\N{MINUS SIGN}", "-"))
        for word in words:
            if not re.fullmatch("[-+]?[0-9]{1,9}", word):
                raise UnreadableMoveError(
                    f"{quote(word)} is neither a move such as h8 nor an offset such as -1"
                )
        places = [int(word) + self.size // 2 for word in words]
        if len(places) % 2:
            raise UnreadableMoveError("offsets come in pairs, but one is left over")
        if not all(0 <= place < self.size for place in places):
            raise IllegalMoveError(f"an offset is off the board of size={self.size}")
        pairs = zip(places[::2], places[1::2], strict=True)
        return [grid.square_name(column, self.size - 1 - row) for column, row in pairs]

    def propose_opening(self, chooser: random.Random, plies: int) -> list[str]:
        """Stones in one patch. Up to six of them can make neither a five nor a foul."""
        side = min(self.size, 6)
        left, bottom = (chooser.randint(0, self.size - side) for _ in range(2))
        places = chooser.sample(range(side * side), min(plies, 6))
        return [grid.square_name(left + place % side, bottom + place // side) for place in places]

    def read_move(self, board: Board, word: str) -> int:
        if word == PASS and self.may_pass():
            return rules.PASS
        if not re.fullmatch("[a-z][0-9]{1,3}", word):
            centre = grid.square_name(self.size // 2, self.size // 2)
            raise UnreadableMoveError(f"a move is a column letter and a row, such as {centre}")
        column, row = grid.read_square(word)
        if not (column < self.size and 0 <= row < self.size):
            corner = grid.square_name(self.size - 1, self.size - 1)
            raise IllegalMoveError(f"the board runs from a1 to {corner}")
        point = 32 * row + column
        if has_stone(board, BLACK, point) or has_stone(board, WHITE, point):
            raise IllegalMoveError("that point is taken")
        if not rules.is_allowed(board, board.stones.turn, point):
            foul = _FOULS[renju.judge_point(board, point)]
            raise IllegalMoveError(f"it makes {foul}, which is forbidden to black in renju")
        return point

    def write_move(self, turn: int, move: int) -> str:
        return PASS if move == rules.PASS else grid.square_name(move & 31, move >> 5)

    def outcome(self, board: Board) -> Outcome:
        winner, reason = _ENDINGS[board.stones.ending]
        return Outcome(winner, None, reason)

    def fouls(self, board: Board) -> list[str]:
        side = board.stones.turn
        if rules.is_over(board, 0) or not rules.is_restricted(board, side):
            return []
        free = (
            point for point in self._points() if free_points(board, point >> 5) >> (point & 31) & 1
        )
        return [
            self.write_move(side, point)
            for point in free
            if not rules.is_allowed(board, side, point)
        ]

    def _winning_line(self, board: Board) -> list[str]:
        side = board.stones.ending - rules.BLACK_FIVE
        if side not in (BLACK, WHITE):
            return []
        points = (point for point in self._points() if has_stone(board, side, point))
        return [
            self.write_move(side, point) for point in points if rules.makes_five(board, side, point)
        ]

    def tell(self, board: Board, move: int) -> Story:
        if move == rules.PASS:
            return Story([])
        side = board.stones.turn
        rules.play(board, 0, move)
        if line := self._winning_line(board):
            return Story([f"makes the line {' '.join(line)}"])
        threats = set()
        for direction in range(4):
            own, free = (
                own_window(board, side, move, direction),
                free_window(board, move, direction),
            )
            if not (lines.is_five(own, False) or rules.is_shut_in(board, side, move, direction)):
                ends = lines.completions(own, free, rules.needs_exact_five(board, side))
                bits = (bit for bit in range(2 * REACH + 1) if ends >> bit & 1)
                threats |= {neighbour(move, direction, bit) for bit in bits}
        names = " and ".join(self.write_move(side, point) for point in sorted(threats))
        return Story([f"threatens five at {names}"] * bool(threats))

    def overlook(self, position: Position, chooser: random.Random) -> Position:
        """Half of the opponent's stones go unnoticed."""
        theirs = _STONES[1 - position.turn]
        text = re.sub(theirs, lambda _: chooser.choice((theirs, ".")), str(position))
        return self.position(text)

    def view(self, board: Board) -> Grid:
        owners = grid.owners_of(self._rows(board), _STONES)
        return Grid(owners, "points", self._winning_line(board), self.fouls(board), _PIECES, owners)

    def layout(self) -> Layout:
        return Layout((self.size, self.size), 0, len(_PIECES), _read_cells)

    def number_actions(self) -> Numbering:
        return number_moves(list(self._points()))

    def draw_text(self, board: Board) -> str:
        return drawing.draw_text(self.view(board), self.players)

    def draw_svg(self, board: Board) -> str:
        title = self.write_position(board)
        return drawing.draw_svg(self.view(board), self.players, self.colours, title)
