"""Works out a table's entries, given all its smaller levels.

A move that stores no stone only pushes the mover's stones forward. So a block and its mirror
image, filled together in falling order of rank, need nothing else of their level.
"""

from plywise.games.sowing import rules
from plywise.games.sowing.endgames import fill_kalah
from plywise.games.sowing.endgames.index import index_of, set_row
from plywise.games.sowing.endgames.tile import HALT, TILE_ROWS, Tile
from plywise.games.sowing.rows import STORE, Row, copy_row
from plywise.games.sowing.rules import Board
from plywise.native.primitives import load_shared


def fill_blocks(board: Board, tile: Tile, small: int, large: int) -> None:
    """Both blocks whose rows hold `small` and `large` stones, a tile at a time for the cache."""
    table, row = board.table[0], tile.row
    by_rows = board.variant == rules.KALAH and small > 0
    for end in range(table.rows[large], 0, -TILE_ROWS):
        tile.first = max(0, end - TILE_ROWS)
        tile.count = end - tile.first
        for slot in range(tile.count):
            set_row(table, tile.rows[slot], large, tile.first + slot)
        if by_rows:
            fill_kalah.prepare(board, tile)
        # A block that is its own mirror image gets the rest from its lower tiles.
        lowest = tile.first if small == large else 0
        for rank in range(table.rows[small] - 1, lowest - 1, -1):
            if load_shared(tile.signals, HALT):
                return
            set_row(table, row, small, rank)
            if by_rows:
                fill_kalah.fill(board, tile, rank)
            else:
                for slot in range(tile.count - 1, -1, -1):
                    _fill_by_playing(board, row, tile.rows[slot])
                    _fill_by_playing(board, tile.rows[slot], row)


def _fill_by_playing(board: Board, own: Row, other: Row) -> None:
    table, frame = board.table[0], board.frames[0]
    copy_row(frame.rows[0], own)
    copy_row(frame.rows[1], other)
    rules.sweep_if_ended(board, frame)
    best = rules.lead(board, 0) if rules.is_over(board, 0) else -rules.MAX_STONES
    for pit in range(board.pits):
        if frame.rows[0].cells[pit]:
            rules.play(board, 0, pit)
            mover, waiter = rules.own_row(board, 1), rules.other_row(board, 1)
            value = mover.cells[STORE] - waiter.cells[STORE]
            value += table.values[index_of(table, mover, waiter)]
            best = max(best, -value if rules.turn(board, 1) else value)
    table.values[index_of(table, own, other)] = best
