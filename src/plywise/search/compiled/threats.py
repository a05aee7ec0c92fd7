"""Proves a win by a chain of threats.

The attacker plays only forcing moves, or only threats, or also likely quiet moves while it is well
ahead. So this reaches much deeper than the usual search. The defender tries every legal reply, but
for those that `candidates` knows to be no better. Wins go into the table as proofs, like the usual
search's; failures go under keys of their own.

A result is the attacker's value if it is a win, and otherwise `TOO_SHALLOW` or `RAN_OUT`.
"""

from typing import Any

from plywise.core.moves import MOVE_BITS, NO_MOVE, UNKNOWN_MOVES
from plywise.core.rules import rules
from plywise.core.values import DECISIVE, INFINITY, MAX_PLY
from plywise.native.primitives import scramble
from plywise.search.compiled import ordering, recall, transpositions
from plywise.search.compiled.verdict import AT_LEAST, AT_MOST, make_verdict, value_of
from plywise.search.compiled.worker import Worker, must_stop

RAN_OUT, TOO_SHALLOW = range(2)
FORCING_MOVES, THREATS, LIKELY_MOVES = range(3)
# Depth here is a budget of its own, in steps of a threat's least cost. A move costs more the lower
# its priority is than the first threat's.
_THREAT_COST, _PRIORITY_PER_COST, _MOST_EXTRA_COST = 2, 1400, 16
# It costs more if any defence may help, and more again if it is quiet. A quiet move must also
# leave the attacker with this evaluation.
_WIDE_COST, _QUIET_COST, _QUIET_LEAD = 2, 3, 150
# Most defences after the first are poor, so shallow attacks on them come first.
_TRIAL_STEP = 4


def attack_root(board: Any, worker: Worker, depth: int) -> int:
    """For the mover at ply 0. A winning move is left in `worker.lines[0]`."""
    worker.stopped = worker.lines[0].length = 0
    hint = _hint(recall.look_up(worker, rules.key(board, 0)))
    result = _try_threats(board, worker, 0, depth * _THREAT_COST, hint)
    if result >= DECISIVE:
        worker.lines[0].moves[0] = rules.turn(board, 0) << MOVE_BITS | worker.proving.cutting_move
        worker.lines[0].length = 1
    return result


def defend_root(board: Any, worker: Worker, depth: int) -> int:
    """For the opponent of the mover at ply 0."""
    worker.stopped = worker.lines[0].length = 0
    return _defend(board, worker, 0, depth * _THREAT_COST)


def _failure_key(board: Any, worker: Worker, ply: int) -> int:
    return scramble(rules.key(board, ply) ^ worker.root.means)


def _hint(entry: int) -> int:
    return NO_MOVE if entry == transpositions.MISSING else transpositions.move_in(entry)


def _attack(board: Any, worker: Worker, ply: int, depth: int) -> int:
    worker.nodes += 1
    if rules.is_over(board, ply):
        value = rules.final_value(board, ply)
        return value if value >= DECISIVE else RAN_OUT
    lower = rules.lower_bound(board, ply)
    if lower >= DECISIVE:
        return lower
    if ply + 2 >= MAX_PLY or rules.upper_bound(board, ply) < DECISIVE:
        return RAN_OUT
    entry = recall.look_up(worker, rules.key(board, ply))
    verdict = recall.settle(board, worker, entry, ply, INFINITY, DECISIVE)
    if verdict & AT_LEAST and value_of(verdict) >= DECISIVE:
        return value_of(verdict)
    failure = recall.look_up(worker, _failure_key(board, worker, ply))
    if failure != transpositions.MISSING and transpositions.verdict_in(failure) == RAN_OUT:
        return RAN_OUT
    if depth <= 0 or (
        failure != transpositions.MISSING and transpositions.depth_in(failure) >= depth
    ):
        return TOO_SHALLOW
    return _try_threats(board, worker, ply, depth, _hint(entry))


def _try_threats(board: Any, worker: Worker, ply: int, depth: int, hint: int) -> int:
    moves, first_node, failure = worker.moves[ply], worker.nodes, RAN_OUT
    moves.count = par = has_par = 0
    if worker.root.means == LIKELY_MOVES:
        rules.candidates(board, ply, moves)
    else:
        rules.threats(board, ply, moves)
    ordering.favour(worker, moves, ply, hint)
    for index in range(moves.count):
        move = ordering.pick_move(moves, index)
        par = par if has_par else ordering.priority_at(moves, index)
        extra = min(
            (par - ordering.priority_at(moves, index)) // _PRIORITY_PER_COST, _MOST_EXTRA_COST
        )
        # The answer to a threat is free, or each of the defender's would hide the win for longer.
        cost = 0 if rules.is_forced(board, ply) else _THREAT_COST + extra
        if cost > depth:
            failure = TOO_SHALLOW
            break
        rules.play(board, ply, move)
        rules.update_evaluation(board, ply, move)
        nodes = worker.nodes
        result = _defend(board, worker, ply + 1, depth - cost)
        has_par |= worker.nodes > nodes + 1 and move != hint
        rules.revert_evaluation(board, ply, move)
        rules.undo(board, ply, move)
        if must_stop(worker):
            return TOO_SHALLOW
        if result >= DECISIVE:
            verdict, effort = make_verdict(result, AT_LEAST), worker.nodes - first_node
            recall.remember(board, worker, ply, 0, move, AT_LEAST, effort, verdict)
            ordering.note_cut(worker, ply, move)
            worker.proving.cutting_move = move
            return result
        failure = max(failure, result)
    effort = worker.nodes - first_node
    entry = transpositions.make_entry(worker.table, NO_MOVE, depth, AT_MOST, effort, failure)
    transpositions.save(worker.table, _failure_key(board, worker, ply), entry)
    return failure


def _defend(board: Any, worker: Worker, ply: int, depth: int) -> int:
    worker.nodes += 1
    if rules.is_over(board, ply):
        value = -rules.final_value(board, ply)
        return value if value >= DECISIVE else RAN_OUT
    if worker.root.means == FORCING_MOVES and not rules.is_forced(board, ply):
        return RAN_OUT
    least = -rules.upper_bound(board, ply)
    if least >= DECISIVE:
        return least
    if not rules.is_threatened(board, ply):
        if worker.root.means != LIKELY_MOVES:
            return RAN_OUT
        depth -= _QUIET_COST
        if depth <= 0 or -rules.evaluate(board, ply) < _QUIET_LEAD:
            return TOO_SHALLOW
    if rules.lower_bound(board, ply) > -DECISIVE:
        return RAN_OUT
    entry = recall.look_up(worker, rules.key(board, ply))
    verdict = recall.settle(board, worker, entry, ply, INFINITY, 1 - DECISIVE)
    if verdict & AT_MOST and value_of(verdict) <= -DECISIVE:
        return -value_of(verdict)
    first_node, slowest, best_move, index = worker.nodes, INFINITY, NO_MOVE, 0
    moves = ordering.list_moves(board, worker, ply, _hint(entry))
    if moves.omitted == UNKNOWN_MOVES:
        depth = max(0, depth - _WIDE_COST)
    while index < moves.count or moves.omitted == UNKNOWN_MOVES:
        if index == moves.count:
            ordering.add_other_moves(board, worker, ply)
            continue
        move = ordering.pick_move(moves, index)
        rules.play(board, ply, move)
        rules.update_evaluation(board, ply, move)
        trial = min(_THREAT_COST, depth) if index else depth
        while True:
            result = _attack(board, worker, ply + 1, trial)
            if result != TOO_SHALLOW or trial == depth or must_stop(worker):
                break
            trial = min(trial + _TRIAL_STEP, depth)
        rules.revert_evaluation(board, ply, move)
        rules.undo(board, ply, move)
        if must_stop(worker):
            return TOO_SHALLOW
        if result < DECISIVE:
            ordering.note_cut(worker, ply, move)
            return result
        if result < slowest:
            slowest, best_move = result, move
        index += 1
    verdict, effort = make_verdict(-slowest, AT_MOST), worker.nodes - first_node
    recall.remember(board, worker, ply, 0, best_move, AT_MOST, effort, verdict)
    return slowest
