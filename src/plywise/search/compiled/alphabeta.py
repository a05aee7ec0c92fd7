"""Principal-variation alpha-beta, written once for every game.

The contract, for the value `v` that a search to this depth would find with no window:
a result at or below `alpha` is at least `v`, one at or above `beta` is at most `v`, and one in
between is `v`. Results are verdicts, so they also say what is proven about perfect play.
"""

from typing import Any

from plywise.core.moves import MOVE_BITS, NO_MOVE, UNKNOWN_MOVES, MoveList, move_at
from plywise.core.rules import NOWHERE, rules
from plywise.core.values import DECISIVE, FINE, INFINITY, MAX_PLY, ONE_PLY, PRUNE
from plywise.native.primitives import scramble
from plywise.search.compiled import claims, cycles, history, ordering, recall, transpositions
from plywise.search.compiled.recall import UNSETTLED
from plywise.search.compiled.verdict import (
    AT_LEAST,
    AT_MOST,
    EXACTLY,
    clamp,
    make_verdict,
    negate,
    value_of,
)
from plywise.search.compiled.worker import Worker, must_stop

# Smaller subtrees cost less than it would to share them, or to try to avoid them.
_SHARING_DEPTH, _SHARING_DEPTH_IF_SCOUTED = 3 * ONE_PLY, 5 * ONE_PLY
_PROBING_MARGIN = 3 * ONE_PLY


def search_root(board: Any, worker: Worker, depth: int, alpha: int, beta: int) -> int:
    """Search the unfinished position at ply 0. The best line is left in `worker.lines[0]`."""
    worker.nodes += 1
    worker.stopped = worker.lines[0].length = 0
    if rules.repeats:  # a deep pass can spare more nodes for a proof
        cycles.begin_pass(board, worker, depth, depth * depth // 8)
    return _expand(board, worker, 0, depth, alpha, beta)


def _enter(board: Any, worker: Worker, ply: int, depth: int, alpha: int, beta: int) -> int:
    worker.nodes += 1
    worker.lines[ply].length = 0
    if rules.is_over(board, ply) and _accept_ending(board, worker, ply, alpha, beta):
        return make_verdict(rules.final_value(board, ply), EXACTLY)
    lower, upper = -INFINITY, INFINITY
    if worker.selective:
        if rules.has_threats and depth > 0:  # its bounds take about as long as the memory does
            transpositions.prefetch(worker.table, rules.key(board, ply))
        lower, upper = rules.lower_bound(board, ply), rules.upper_bound(board, ply)
        place = rules.locate(board, ply) if lower < beta and upper > alpha else NOWHERE
        if place != NOWHERE:
            lower = upper = rules.banked(board, ply) + rules.read_entry(board, place)
        if lower >= beta or upper <= alpha:
            return clamp(make_verdict(lower if lower >= beta else upper, 0), lower, upper)
        if lower == upper:  # the value is known, but the principal line should show how
            depth, alpha, beta = ONE_PLY, lower - 1, upper + 1
        elif lower > max(alpha, DECISIVE) and not rules.shortest_proofs:  # likewise
            depth, alpha = max(depth, ONE_PLY), lower - 1
        elif depth <= 0 and rules.is_forced(board, ply):
            depth = 1
    if depth <= 0 or ply == MAX_PLY:
        verdict = make_verdict(guess(board, worker, ply), 0)
    elif rules.scouting_depth and depth <= rules.scouting_depth and beta - alpha == 1:
        verdict = _scout(board, worker, ply, depth, beta)
    else:
        verdict = _expand(board, worker, ply, depth, alpha, beta)
    return clamp(verdict, lower, upper)


def _accept_ending(board: Any, worker: Worker, ply: int, alpha: int, beta: int) -> bool:
    """A cycle's draw need not be taken, since the shortest win never repeats a position."""
    if cycles.is_ended_by_path(board, ply):
        if worker.selective and not rules.has_settlement and cycles.asks_about_length(alpha, beta):
            return False
        cycles.depend_on_ending(board, ply)
    return True


def guess(board: Any, worker: Worker, ply: int) -> int:
    if worker.selective:
        return (rules.estimate(board, ply) + FINE // 2) // FINE
    return rules.evaluate(board, ply)


def _scout(board: Any, worker: Worker, ply: int, depth: int, beta: int) -> int:
    """A null-window search so near the horizon that the table would not pay."""
    moves, side = worker.moves[ply], rules.turn(board, ply)
    moves.count = 0
    rules.candidates(board, ply, moves)
    best, capped = UNSETTLED, AT_MOST
    for index in range(moves.count):
        if must_stop(worker):
            return 0
        move = ordering.pick_move(moves, index)
        rules.play(board, ply, move)
        rules.update_evaluation(board, ply, move)
        left = recall.depth_after(board, worker, ply + 1, depth)
        again = rules.turn(board, ply + 1) == side
        bound = beta if again else 1 - beta
        verdict = _enter(board, worker, ply + 1, left, bound - 1, bound)
        verdict = verdict if again else negate(verdict)
        rules.revert_evaluation(board, ply, move)
        rules.undo(board, ply, move)
        if value_of(verdict) >= beta:
            return verdict & ~AT_MOST
        capped &= verdict
        best = max(best, verdict)
    return best & ~AT_MOST | capped


def _expand(board: Any, worker: Worker, ply: int, depth: int, alpha: int, beta: int) -> int:
    """Answer from the table if possible, else search the moves and store the answer."""
    key = cycles.enter(board, ply)
    if (
        rules.repeats
        and not cycles.asks_about_length(alpha, beta)
        and cycles.closes_cycle(board, ply)
    ):
        return make_verdict(0, EXACTLY)
    entry = recall.look_up(worker, key)
    # Nodes with a wide window are always searched, so that the principal line is whole.
    may_settle = ply > 0 and beta - alpha == 1
    if may_settle:
        verdict = recall.settle(board, worker, entry, ply, depth, beta)
        if cycles.has_cycles(board):
            verdict = recall.settle_on_path(board, worker, key, ply, depth, beta, verdict)
        if verdict == UNSETTLED and worker.selective:
            verdict = _prune_if_futile(board, worker, ply, depth, beta)
        if verdict != UNSETTLED:
            return verdict

    hint = NO_MOVE if entry == transpositions.MISSING else transpositions.move_in(entry)
    if ply == 0 and worker.root.first_move != NO_MOVE:
        hint = worker.root.first_move
    moves = ordering.list_moves(board, worker, ply, hint)
    if rules.uses_history and worker.selective:
        history.favour(board, worker, moves, ply)
    if ply == 0:
        ordering.adjust_root_moves(worker)
    elif rules.scouting_depth and may_settle and depth >= rules.scouting_depth + _PROBING_MARGIN:
        index = recall.find_known_cut(board, worker, moves, ply, depth, beta)
        if index >= 0:
            ordering.promote(moves, index)
    return _search_moves(board, worker, moves, ply, depth, alpha, beta)


def _prune_if_futile(board: Any, worker: Worker, ply: int, depth: int, beta: int) -> int:
    """Futility pruning: the estimate, if a search would hardly move it across `beta`."""
    margin = rules.futility_margin(board, ply, depth)
    if margin == INFINITY or abs(beta) >= DECISIVE:
        return UNSETTLED
    value = guess(board, worker, ply)
    if value >= beta + rules.reverse_futility_margin(board, ply, depth):
        return make_verdict(beta + ((value - beta) * rules.futility_trust >> 4), 0)
    alpha = beta - 1
    if value <= alpha - margin:
        return make_verdict(alpha - ((alpha - value) * rules.futility_trust >> 4), 0)
    return UNSETTLED


def _search_moves(
    board: Any, worker: Worker, moves: MoveList, ply: int, depth: int, alpha: int, beta: int
) -> int:
    first_node, window_floor = worker.nodes, alpha
    best, best_move = UNSETTLED, NO_MOVE
    capped = AT_MOST  # kept while every move is proven to be worth no more than its result
    least_shared = _SHARING_DEPTH_IF_SCOUTED if rules.scouting_depth else _SHARING_DEPTH
    sharing = worker.has_company and depth >= least_shared
    index = seen = 0
    is_principal = beta - alpha > 1
    is_cut_node = rules.cut_node_reduction != 0 and worker.ordering.is_cut_node[ply] != 0
    dependence = cycles.INDEPENDENT  # of the moves before the last
    while alpha < beta:
        if index == moves.count:
            # Moves that the game left out matter only when they stand between us and a proof.
            if moves.omitted != UNKNOWN_MOVES or not capped:
                break
            ordering.add_other_moves(board, worker, ply)
            continue
        move = ordering.pick_move(moves, index)
        was_postponed, reduction = ordering.is_postponed(moves, index), 0
        if was_postponed:
            reduction = ordering.postponed_reduction(moves, index)
        elif seen and worker.selective:
            reduction = rules.reduction(board, ply, ordering.priority_at(moves, index), depth, seen)
            if reduction == PRUNE and value_of(best) > -DECISIVE:
                ordering.keep_only_postponed(moves, index)
                capped = 0
                continue
            if reduction == PRUNE:  # every move so far loses, so this one gets a look after all
                reduction = depth // 2
            elif is_principal:
                reduction = max(0, reduction - rules.principal_relief)
            elif is_cut_node:
                reduction += rules.cut_node_reduction
        if rules.cut_node_reduction:
            worker.ordering.is_cut_node[ply + 1] = seen > 0 or not (is_principal or is_cut_node)
        seen += 1

        claim = 0
        if sharing and index > 0:
            claim = scramble(rules.key(board, ply) ^ move << 16 ^ depth) | 1
            if not claims.try_claim(worker, claim) and not was_postponed:
                ordering.postpone(moves, index, seen, reduction)
                continue
        dependence = cycles.take_dependence(board, dependence)
        verdict = _search_move(board, worker, ply, move, depth, reduction, alpha, beta, index == 0)
        if claim:
            claims.release(worker, claim)
        if worker.stopped:
            return 0

        capped &= verdict
        if value_of(verdict) > value_of(best):
            best, best_move = verdict, move
            if ply == 0 or alpha < value_of(best) < beta:
                _record_line(worker, ply, rules.turn(board, ply) << MOVE_BITS | move, best)
            alpha = max(alpha, value_of(best))
        index += 1

    if index < moves.count or moves.omitted == UNKNOWN_MOVES:
        capped = 0
    if rules.repeats and dependence <= ply:
        if alpha >= beta:
            capped = 0
        else:
            cycles.depend(board, dependence)
    best = best & ~AT_MOST | capped
    bound = AT_LEAST if alpha >= beta else AT_MOST if alpha == window_floor else EXACTLY
    if bound == AT_LEAST:
        ordering.note_cut(worker, ply, best_move)
        if rules.uses_history and moves.count > 1:
            history.note_cut(board, worker, moves, ply, depth, index)
    elif bound == AT_MOST and rules.is_pruned:  # the bounds of pruned searches rank moves poorly
        best_move = move_at(moves, 0)
    if ply > 0 or not worker.root.has_exclusions:
        recall.remember(
            board, worker, ply, depth, best_move, bound, worker.nodes - first_node, best
        )
    return best


def _search_move(
    board: Any,
    worker: Worker,
    ply: int,
    move: int,
    depth: int,
    reduction: int,
    alpha: int,
    beta: int,
    is_first: bool,
) -> int:
    """Search one move as cheaply as will show that it is no better, and again if it is."""
    side = rules.turn(board, ply)
    rules.play(board, ply, move)
    rules.update_evaluation(board, ply, move)
    if rules.uses_history:
        history.note_move(worker, ply, move)
    depth = recall.depth_after(board, worker, ply + 1, depth)
    again = rules.turn(board, ply + 1) == side
    ceiling = beta if is_first else alpha + 1
    while True:
        if must_stop(worker):
            verdict = 0
            break
        lower, upper = (alpha, ceiling) if again else (-ceiling, -alpha)
        verdict = _enter(board, worker, ply + 1, depth - reduction, lower, upper)
        if not again:
            verdict = negate(verdict)
        if worker.stopped or value_of(verdict) <= alpha:
            break
        if reduction:
            reduction = 0
        elif ceiling < beta and value_of(verdict) < beta:
            ceiling = beta
        else:
            break
    rules.revert_evaluation(board, ply, move)
    rules.undo(board, ply, move)
    return verdict


def _record_line(worker: Worker, ply: int, move: int, verdict: int) -> None:
    line, rest = worker.lines[ply], worker.lines[ply + 1]
    line.moves[0] = move
    for index in range(rest.length):
        line.moves[index + 1] = rest.moves[index]
    line.length = rest.length + 1
    if ply == 0:
        worker.root.verdict, worker.root.nodes = verdict, worker.nodes
