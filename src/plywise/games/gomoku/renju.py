"""The points that renju forbids to black."""

from plywise.games.gomoku.board import BLACK, Board, free_window, neighbour, own_window, toggle
from plywise.games.gomoku.lines import NEAR, completions, run_length
from plywise.native.binding import out_of_line
from plywise.native.primitives import count_bits, lowest_bit

ALLOWED, MAKES_FIVE, OVERLINE, DOUBLE_FOUR, DOUBLE_THREE = range(5)


@out_of_line
def is_forbidden(board: Board, point: int) -> bool:
    # Most points have too few black stones around them to need a closer look.
    crowded = 0
    for direction in range(4):
        stones = count_bits(own_window(board, BLACK, point, direction) & NEAR)
        crowded += (stones >= 3) + (stones >= 5)
    return crowded >= 2 and judge_point(board, point) >= OVERLINE


def stays_allowed(board: Board, point: int) -> bool:
    """Whether a four on `point` is allowed, and no white stone elsewhere can change that.

    Such a stone can make a false three true, but a foul would need threes on two more lines.
    """
    crowded = 0
    for direction in range(4):
        crowded += count_bits(own_window(board, BLACK, point, direction) & NEAR) >= 3
    return crowded < 3 and not is_forbidden(board, point)


def _is_open_four(ends: int) -> bool:
    """Whether these completions are the two ends of four stones in a row."""
    return ends & ends >> 5 != 0


@out_of_line
def judge_point(board: Board, point: int) -> int:
    """What a black stone on the free `point` would be."""
    overline = False
    fours = 0
    for direction in range(4):
        own = own_window(board, BLACK, point, direction)
        length = run_length(own)
        if length == 5:
            return MAKES_FIVE
        overline |= length > 5
        ends = completions(own, free_window(board, point, direction), True)
        fours += 1 if _is_open_four(ends) else count_bits(ends)
    if overline:
        return OVERLINE
    if fours > 1:
        return DOUBLE_FOUR

    # Whether a three counts is a recursive question: ask it only if two lines look like one.
    lines_left = 0
    for direction in range(4):
        lines_left += _opening_points(board, point, direction) != 0
    threes = 0
    toggle(board, BLACK, point)
    for direction in range(4):
        if threes == 2 or threes + lines_left < 2:
            break
        points = _opening_points(board, point, direction)
        lines_left -= points != 0
        threes += _any_allowed(board, point, direction, points)
    toggle(board, BLACK, point)
    return DOUBLE_THREE if threes == 2 else ALLOWED


def _opening_points(board: Board, point: int, direction: int) -> int:
    """The bits of the window on which one more stone would turn a three into an open four."""
    own, free = own_window(board, BLACK, point, direction), free_window(board, point, direction)
    if count_bits(own & NEAR) < 3 or completions(own, free, True):
        return 0
    found = 0
    untried = free & NEAR
    while untried:
        stone = untried & -untried
        untried ^= stone
        if run_length(own | stone) == 4 and _is_open_four(
            completions(own | stone, free ^ stone, True)
        ):
            found |= stone
    return found


def _any_allowed(board: Board, point: int, direction: int, bits: int) -> bool:
    """A stone that makes a five on another line ends the game, so it makes no open four."""
    while bits:
        if judge_point(board, neighbour(point, direction, lowest_bit(bits))) == ALLOWED:
            return True
        bits &= bits - 1
    return False
