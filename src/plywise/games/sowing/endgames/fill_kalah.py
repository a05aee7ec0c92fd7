"""Fills Kalah's entries without playing a move for each.

What a move does to the mover's row depends on that row alone, and what it does to the waiting
row depends only on the move's *kind*: how far it reaches, and whether it ends alone in a pit.
With both worked out for a whole tile, a move's value is one look-up.

An *effect* packs what a kind does to one waiting row: where the entries that it leads to begin,
whether it captures, and the stones that it stores.
"""

from plywise.games.sowing import rules
from plywise.games.sowing.endgames.index import MAX_TABLE_STONES, rank_of
from plywise.games.sowing.endgames.tile import Kind, Move, Tile
from plywise.games.sowing.rows import (
    IN_PLAY,
    STORE,
    Row,
    add_rows,
    add_stones,
    clear_pits,
    copy_row,
)
from plywise.games.sowing.rules import Board
from plywise.native.primitives import fill_array

_GAIN, _CAPTURES, _START_SHIFT = 255, 256, 9
_SLOT, _RANK_SHIFT = 0xFFFF, 16


def _describe(board: Board, tile: Tile, row: Row, pit: int, move: Move) -> None:
    table, before, after = board.table[0], board.frames[0], board.frames[1]
    copy_row(before.rows[0], row)
    clear_pits(before.rows[1])
    place = rules.sow(board, before, after, pit, row.cells[pit])
    own, reach = after.rows[0], pit + row.cells[pit]
    alone = rules.ends_alone(board, own, place)
    move.kind = 2 * reach + alone if alone or reach >= board.pits else 0
    move.ranks[0] = rank_of(table, own)
    if alone:
        add_stones(own, place, -1)
        move.ranks[1] = rank_of(table, own)
    kind = tile.kinds[move.kind]
    copy_row(kind.received, after.rows[1])
    kind.stored, kind.last_place = own.cells[STORE], place


def prepare(board: Board, tile: Tile) -> None:
    """List the moves of the tile's rows, sorted by kind."""
    tile.used_kinds = 2 * (tile.rows[0].cells[IN_PLAY] + board.pits)
    for number in range(tile.used_kinds):
        tile.kinds[number].end_move = tile.kinds[number].is_tabulated = 0
    count = 0
    # Pit by pit, so that neighbours in the list seldom wait on each other's slot.
    for pit in range(board.pits):
        for slot in range(tile.count):
            if tile.rows[slot].cells[pit]:
                move = tile.unsorted[count]
                _describe(board, tile, tile.rows[slot], pit, move)
                move.slot = slot
                tile.kinds[move.kind].end_move += 1
                count += 1
    start = 0
    for number in range(tile.used_kinds):
        kind = tile.kinds[number]
        kind.first_move, start = start, start + kind.end_move
        kind.end_move = kind.first_move
    for index in range(count):
        move = tile.unsorted[index]
        kind = tile.kinds[move.kind]
        for captures in range(2):
            tile.moves[captures][kind.end_move] = move.ranks[captures] << _RANK_SHIFT | move.slot
        kind.end_move += 1


def _effect(board: Board, tile: Tile, number: int, mover_total: int, waiting: Row) -> int:
    table, kind, row = board.table[0], tile.kinds[number], tile.scratch
    add_rows(row, waiting, kind.received)
    gain, captures = kind.stored, 0
    mover_total -= kind.stored + kind.received.cells[IN_PLAY]
    if number & 1 and rules.can_capture(board, row, kind.last_place):
        facing = board.pits - 1 - kind.last_place
        gain, captures, mover_total = gain + row.cells[facing] + 1, _CAPTURES, mover_total - 1
        add_stones(row, facing, -row.cells[facing])
    total, rank = row.cells[IN_PLAY], rank_of(table, row)
    if kind.last_place == board.pits:
        start = table.blocks[mover_total][total] + rank
    else:
        start = table.blocks[total][mover_total] + rank * table.rows[mover_total]
    return start << _START_SHIFT | captures | gain


def _sign(board: Board, kind: Kind) -> int:
    return 1 if kind.last_place == board.pits else -1


def _stride(board: Board, kind: Kind, waiting: Row) -> int:
    """From one rank of the mover's row to the next, in the entries that a kind leads to."""
    total = waiting.cells[IN_PLAY] + kind.received.cells[IN_PLAY]
    return board.table[0].rows[total] if kind.last_place == board.pits else 1


def fill(board: Board, tile: Tile, rank: int) -> None:
    """The entries of `tile.row`, which has this rank, with each row of the tile."""
    table, values = board.table[0], board.table[0].values
    small, large, count = tile.row.cells[IN_PLAY], tile.rows[0].cells[IN_PLAY], tile.count
    _move_the_row(board, tile)
    start = table.blocks[small][large] + rank * table.rows[large] + tile.first
    for slot in range(count):
        values[start + slot] = tile.best[slot]
    _move_the_tile(board, tile)
    stride = table.rows[small]
    start = table.blocks[large][small] + tile.first * stride + rank
    for slot in range(count):
        values[start + slot * stride] = tile.best[slot]


def _move_the_row(board: Board, tile: Tile) -> None:
    values, best, move, count = board.table[0].values, tile.best, tile.unsorted[0], tile.count
    fill_array(best, -MAX_TABLE_STONES)
    for pit in range(board.pits):
        if not tile.row.cells[pit]:
            continue
        _describe(board, tile, tile.row, pit, move)
        kind = tile.kinds[move.kind]
        if not kind.is_tabulated:
            kind.is_tabulated, total = True, tile.row.cells[IN_PLAY]
            for slot in range(count):
                kind.effects[slot] = _effect(board, tile, move.kind, total, tile.rows[slot])
        sign, stride = _sign(board, kind), _stride(board, kind, tile.rows[0])
        plain, capturing = move.ranks[0] * stride, move.ranks[1]
        for slot in range(count):
            effect = kind.effects[slot]
            entry = values[(effect >> _START_SHIFT) + (capturing if effect & _CAPTURES else plain)]
            best[slot] = max(best[slot], (effect & _GAIN) + sign * entry)


def _move_the_tile(board: Board, tile: Tile) -> None:
    values, best, total = board.table[0].values, tile.best, tile.rows[0].cells[IN_PLAY]
    fill_array(best, -MAX_TABLE_STONES)
    for number in range(tile.used_kinds):
        kind = tile.kinds[number]
        if kind.first_move == kind.end_move:
            continue
        effect = _effect(board, tile, number, total, tile.row)
        moves, start, gain = (
            tile.moves[effect & _CAPTURES != 0],
            effect >> _START_SHIFT,
            effect & _GAIN,
        )
        sign, stride = _sign(board, kind), _stride(board, kind, tile.row)
        for index in range(kind.first_move, kind.end_move):
            slot = moves[index] & _SLOT
            entry = values[start + (moves[index] >> _RANK_SHIFT) * stride]
            best[slot] = max(best[slot], gain + sign * entry)
