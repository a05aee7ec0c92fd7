"""Pawn chess's options, notation and pictures."""

import re
from dataclasses import dataclass

from plywise.core import grid, svg
from plywise.core.game import Game, Outcome
from plywise.core.options import Allowed, write_options
from plywise.core.rules import Rules
from plywise.core.values import ONE_PLY
from plywise.core.view import Grid, Story
from plywise.errors import IllegalMoveError, PositionError, UnreadableMoveError
from plywise.games.pawns import knowledge, rules
from plywise.games.pawns.rules import Board, Frame
from plywise.native.primitives import wrap

PAWN_OPTIONS: Allowed = {"files": range(2, 9), "ranks": range(3, 9)}
_PAWNS, _SIDES = "Pp", "wb"


@dataclass(frozen=True)
class Pawns(Game):
    files: int = 4
    ranks: int = 4

    players = ("white", "black")
    unit = 15
    rules = Rules(
        name="pawns",
        board=Board,
        turn=rules.turn,
        is_over=rules.is_over,
        final_value=rules.final_value,
        legal_moves=rules.legal_moves,
        play=rules.play,
        key=rules.key,
        evaluate=knowledge.evaluate,
        scouting_depth=3 * ONE_PLY,
        lower_bound=knowledge.lower_bound,
        upper_bound=knowledge.upper_bound,
    )

    def __str__(self) -> str:
        return write_options("pawns", files=self.files, ranks=self.ranks)

    def configure(self, board: Board) -> None:
        board.ranks = self.ranks

    def frame(self, board: Board, ply: int) -> Frame:
        return board.frames[ply]

    def _seen_by(self, side: int, rank: int) -> int:
        """Convert between a rank of the notation and one counted from `side`'s home."""
        return self.ranks - 1 - rank if side else rank

    def start_text(self) -> str:
        rows = ["P", *"." * (self.ranks - 2), "p"]
        return grid.write_grid([symbol * self.files for symbol in rows], "w")

    def set_up(self, board: Board, text: str) -> None:
        rows, turn = grid.read_grid(text, _PAWNS + ".", _SIDES)
        if (len(rows[0]), len(rows)) != (self.files, self.ranks):
            raise PositionError(
                f"it has files={len(rows[0])},ranks={len(rows)}, but the game is {self}"
            )
        if "p" in rows[0] and "P" in rows[-1]:
            raise PositionError("both sides have reached the far rank")
        pawns = [0, 0]
        for rank, row in enumerate(rows):
            for file, symbol in enumerate(row):
                if (side := _PAWNS.find(symbol)) >= 0:
                    pawns[side] |= wrap(1 << 8 * self._seen_by(side, rank) + file)
        frame = board.frames[0]
        frame.own, frame.other, frame.turn = pawns[turn], pawns[1 - turn], turn

    def _rows(self, board: Board) -> list[str]:
        frame = board.frames[0]

        def symbol(file: int, rank: int) -> str:
            for side, pawns in ((frame.turn, frame.own), (1 - frame.turn, frame.other)):
                if pawns >> 8 * self._seen_by(side, rank) + file & 1:
                    return _PAWNS[side]
            return "."

        files = range(self.files)
        return ["".join(symbol(file, rank) for file in files) for rank in range(self.ranks)]

    def write_position(self, board: Board) -> str:
        return grid.write_grid(self._rows(board), _SIDES[rules.turn(board, 0)])

    def split_moves(self, text: str) -> list[str]:
        spaced = re.sub("([a-z][0-9][-x:]?[a-z][0-9])(?=[a-z])", r"\1 ", text.lower())
        return super().split_moves(grid.without_move_numbers(spaced))

    def read_move(self, board: Board, word: str) -> int:
        match = re.fullmatch("([a-z][0-9]{1,2})[-x:]?([a-z][0-9]{1,2})", word)
        if not match:
            raise UnreadableMoveError("a move is two squares, such as a1a2")
        (file, rank), (to_file, to_rank) = squares = [*map(grid.read_square, match.groups())]
        if not all(column < self.files and 0 <= row < self.ranks for column, row in squares):
            corner = grid.square_name(self.files - 1, self.ranks - 1)
            raise IllegalMoveError(f"the board runs from a1 to {corner}")
        frame = board.frames[0]
        rank, to_rank = self._seen_by(frame.turn, rank), self._seen_by(frame.turn, to_rank)
        square, sideways = 8 * rank + file, to_file - file
        if not frame.own >> square & 1:
            raise IllegalMoveError(f"{self.players[frame.turn]} has no pawn on {match[1]}")
        if to_rank != rank + 1 or abs(sideways) > 1:
            raise IllegalMoveError("a pawn steps or captures exactly one square ahead")
        if not rules.movers(board, frame, sideways) >> square & 1:
            raise IllegalMoveError(
                f"there is nothing to capture on {match[2]}" if sideways else f"{match[2]} is taken"
            )
        return 4 * square + 1 + sideways

    def write_move(self, turn: int, move: int) -> str:
        return "".join(
            grid.square_name(square & 7, self._seen_by(turn, square >> 3))
            for square in (move >> 2, rules.target_of(move))
        )

    def outcome(self, board: Board) -> Outcome:
        frame = board.frames[0]
        winner = frame.turn if rules.final_value(board, 0) > 0 else 1 - frame.turn
        arrived = rules.on_far_rank(board, frame.own | frame.other)
        return Outcome(winner, None, "far rank" if arrived else "no move")

    def tell(self, board: Board, move: int) -> Story:
        return Story(["takes a pawn"] * (rules.target_of(move) != (move >> 2) + 8))

    def view(self, board: Board) -> Grid:
        return Grid(grid.owners_of(self._rows(board), _PAWNS), "squares")

    def draw_text(self, board: Board) -> str:
        return grid.draw_grid(self._rows(board))

    def draw_svg(self, board: Board) -> str:
        dark_squares = [
            svg.box(file + 0.75, self.ranks - rank - 0.75, 1, 1, svg.DARK_WOOD)
            for file in range(self.files)
            for rank in range(file % 2, self.ranks, 2)
        ]
        pawns = svg.pieces(self._rows(board), {"P": svg.IVORY, "p": svg.INK}, 0.33)
        shapes = dark_squares + pawns + svg.coordinates(self.files, self.ranks)
        return svg.picture(self.files + 1, self.ranks + 1, self.write_position(board), shapes)
