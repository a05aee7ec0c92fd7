"""Kalah's packed prover, against minimax on the usual rules."""

import random

import pytest
from support import perfect_value

import plywise
from plywise.core.proving import UNDECIDED, Allowance
from plywise.games.sowing import rules
from plywise.games.sowing.endgames import upkeep
from plywise.games.sowing.endgames.index import index_of, lay_out
from plywise.games.sowing.packed import entry, prover
from plywise.games.sowing.packed.layout import PITS, Race
from plywise.native.structs import INT8, allocate, array, point_to

RULES = [
    f"kalah:pits={pits},capture={capture}"
    for pits in range(1, PITS + 1)
    for capture in ("facing", "always", "never")
]


def scattered(game, stones, chooser):
    """Often with a pile that goes round the board, and never with an empty row."""
    pits = [0] * 2 * game.pits
    pits[chooser.randrange(game.pits)] = pits[game.pits + chooser.randrange(game.pits)] = 1
    while sum(pits) < stones:
        pits[chooser.randrange(len(pits))] += chooser.randint(1, stones - sum(pits))
    south, north = (",".join(map(str, row)) for row in (pits[: game.pits], pits[game.pits :]))
    return game.position(f"{south}/{chooser.randrange(4)}/{north}/2 {chooser.choice('sn')}")


@pytest.mark.parametrize("name", RULES)
def test_packed_moves_and_places_are_those_of_the_rules(name):
    game, chooser = plywise.game(name), random.Random(name)
    board, table = game.search_board(), lay_out(game.pits, 127, allocate(array(INT8, 1)))
    board.table, board.table_stones = point_to(table), 127
    packed, compared = board.packed[0], 0
    for _ in range(40):
        position = scattered(game, chooser.randint(2, 127), chooser)
        position.load(board)
        entry.pack(board, 0, rules.stones_in_play(board, 0), race := Race())
        expansion, packed.pending = packed.expansions[0][0], 0
        if not prover.expand(board, packed, race, expansion):
            continue
        expected = []
        for move in reversed(position.moves()):
            if not (child := position.play(move)).outcome():
                own, other = (row(child.board(), 0) for row in (rules.own_row, rules.other_row))
                expected.append((index_of(table, own, other), child.turn == position.turn))
        children = expansion.children[PITS : PITS + expansion.tabled]
        assert [(child.place, child.again) for child in children] == expected
        compared += len(expected)
    assert compared or game.pits == 1


@pytest.mark.thorough
@pytest.mark.parametrize("table_stones", [0, 4])
@pytest.mark.parametrize("name", RULES)
def test_its_bounds_hold_and_answer_the_question(name, table_stones):
    game, chooser, answers = plywise.game(name), random.Random(name), 0
    board = game.search_board()
    if table_stones:
        upkeep.build(game, table_stones, 1, None, lambda *_: None)
        table = game.endgames()
        table.open(scattered(game, table_stones, chooser).board(), lambda: True)
        table.attach(board)
        assert board.table_stones == table_stones
    for _ in range(6):
        position = scattered(game, chooser.randint(5, 7), chooser)
        position.load(board)
        value = perfect_value(position)
        for beta in chooser.sample(range(-12, 13), 25):
            # A search that was cut short must leave nothing false behind.
            for nodes in (chooser.randrange(20), 10**6):
                if (bound := entry.prove_ending(board, 0, beta, Allowance(nodes))) != UNDECIDED:
                    assert beta <= bound <= value or value <= bound < beta
                    answers += 1
    assert answers >= 24


@pytest.mark.thorough
@pytest.mark.parametrize("capture", ["facing", "always", "never"])
def test_solves_agree_with_a_whole_table(capture):
    game, chooser = plywise.game(f"kalah:capture={capture}"), random.Random(capture)
    positions = [scattered(game, 17, chooser) for _ in range(30)]
    bare = [plywise.solve(position, tables=False).margin for position in positions]
    upkeep.build(game, 9, 1, None, lambda *_: None)
    small = [plywise.solve(position).margin for position in positions]
    upkeep.build(game, 17, 2, None, lambda *_: None)
    board, table = game.new_board(), game.endgames()
    table.open(positions[0].board(), lambda: True)
    table.attach(board)
    whole = []
    for position in positions:
        position.load(board)
        gain = game.rules.read_entry(board, game.rules.locate(board, 0))
        whole.append(rules.lead(board, 0) + gain)
    assert bare == small == whole
