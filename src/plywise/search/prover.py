"""Answers "is the margin at least `beta`?" by searching to the end of the game.

The contract: a result of `beta` or more is a proven lower bound, and a smaller one is a proven
upper bound. Estimates only ever choose which move is tried first.
"""

from typing import Any

from plywise.core.moves import MAX_PRIORITY, MOVE_BITS, add_move, move_at
from plywise.core.rules import NOWHERE, rules
from plywise.core.values import FINE, INFINITY, MAX_PLY
from plywise.native.primitives import scramble
from plywise.search import claims, ordering, table
from plywise.search.worker import Worker, must_stop

# Keeps the prover's entries apart from those of searches to a depth.
_PROVER_KEY = 0x5851F42D4C957F2D
_EVEN_PRIORITY = MAX_PRIORITY // 2
# Where the first moves took less, the others are not worth sharing among threads.
_LEAST_NODES_TO_SHARE = 300


def prove_root(board: Any, worker: Worker, beta: int) -> int:
    """For the unfinished position at ply 0. A move that reaches `beta` begins `worker.lines[0]`."""
    worker.nodes += 1
    worker.stopped = 0
    value = _prove(board, worker, 0, beta)
    line = worker.lines[0]
    line.moves[0] = rules.turn(board, 0) << MOVE_BITS | worker.cutting_move
    line.length = value >= beta and not worker.stopped
    return value


def _prove(board: Any, worker: Worker, ply: int, beta: int) -> int:
    key, banked = rules.key(board, ply) ^ _PROVER_KEY, rules.banked(board, ply)
    entry, first_node = table.probe(worker.table, key), worker.nodes
    worker.probes += 1
    lower, upper = -INFINITY, INFINITY
    if entry != table.MISSING:
        lower, upper = table.lower_in(entry), table.upper_in(entry)
        if ply > 0 and not lower < beta - banked <= upper:
            return banked + (lower if banked + lower >= beta else upper)
    if ply == MAX_PLY or must_stop(worker):
        worker.stopped = True
        return 0

    value = _try_at_a_glance(board, worker, ply, beta)
    if value < beta and worker.moves[ply].count:
        value = _try_in_turn(board, worker, ply, beta, value)

    if worker.stopped:
        return 0
    if value >= beta:
        lower = max(lower, value - banked)
    else:
        upper = min(upper, value - banked)
    nodes = worker.nodes - first_node
    table.save(worker.table, key, table.make_bounds(worker.table, entry, lower, upper, nodes))
    return value


def _try_at_a_glance(board: Any, worker: Worker, ply: int, beta: int) -> int:
    """The best of the moves that bounds or tables decide. Lists the others, unless one cuts."""
    moves, side, best = worker.moves[ply], rules.turn(board, ply), -INFINITY
    moves.count = waiting = 0
    rules.legal_moves(board, ply, moves)
    # Two rounds, so that the memory accesses overlap.
    for index in range(moves.count):
        child, move = worker.children[waiting], move_at(moves, index)
        worker.nodes += 1
        rules.play(board, ply, move)
        rules.follow(board, ply, move)
        sign = 1 if rules.turn(board, ply + 1) == side else -1
        if rules.is_over(board, ply + 1):
            lower = upper = sign * rules.final_value(board, ply + 1)
        else:
            lower, upper = rules.lower_bound(board, ply + 1), rules.upper_bound(board, ply + 1)
            lower, upper = (lower, upper) if sign > 0 else (-upper, -lower)
        if lower < beta <= upper:
            waiting += 1
            child.move, child.sign, child.banked = move, sign, rules.banked(board, ply + 1)
            child.place = rules.locate(board, ply + 1)
            if child.place == NOWHERE:
                child.key = rules.key(board, ply + 1) ^ _PROVER_KEY
                table.announce(worker.table, child.key)
                surplus = sign * rules.estimate(board, ply + 1) - beta * FINE
                child.score = rules.proof_priority(board, ply + 1, move, surplus)
        elif lower < beta:
            best = max(best, upper)
        rules.unfollow(board, ply, move)
        rules.undo(board, ply, move)
        if lower >= beta:
            worker.cutting_move = move
            return lower

    moves.count = 0
    for index in range(waiting):
        child = worker.children[index]
        if child.place != NOWHERE:
            lower = upper = rules.read_entry(board, child.place)
        else:
            worker.probes += 1
            entry = table.probe(worker.table, child.key)
            lower, upper = -2 * INFINITY, 2 * INFINITY
            if entry != table.MISSING:
                lower, upper = table.lower_in(entry), table.upper_in(entry)
        lower, upper = lower + child.banked, upper + child.banked
        lower, upper = (lower, upper) if child.sign > 0 else (-upper, -lower)
        if lower >= beta:
            worker.cutting_move = child.move
            return lower
        if upper < beta:
            best = max(best, upper)
        else:
            add_move(moves, child.move, max(0, min(_EVEN_PRIORITY + child.score, MAX_PRIORITY)))
    return best


def _try_in_turn(board: Any, worker: Worker, ply: int, beta: int, best: int) -> int:
    moves, side, index = worker.moves[ply], rules.turn(board, ply), 0
    first_node = worker.nodes
    while index < moves.count:
        move = ordering.pick_move(moves, index)
        claim = 0
        if worker.has_company and worker.nodes - first_node > _LEAST_NODES_TO_SHARE:
            claim = scramble(rules.key(board, ply) ^ move) | 1
            if not claims.try_claim(worker, claim) and not ordering.is_postponed(moves, index):
                ordering.postpone(moves, index, index, 0)
                continue
        rules.play(board, ply, move)
        rules.follow(board, ply, move)
        if rules.turn(board, ply + 1) == side:
            value = _prove(board, worker, ply + 1, beta)
        else:
            value = -_prove(board, worker, ply + 1, 1 - beta)
        rules.unfollow(board, ply, move)
        rules.undo(board, ply, move)
        if claim:
            claims.release(worker, claim)
        if value >= beta or worker.stopped:
            worker.cutting_move = move
            return value
        best = max(best, value)
        index += 1
    return best
