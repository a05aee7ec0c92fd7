"""How long to think, so that a move arrives in time."""

_AT_ONCE = 0.001
_MOVES_TO_PLAN_FOR = 20
# A doubtful move may take this many times the usual time, and this much of a clock that is not low.
_MOST_STRETCH, _MOST_OF_CLOCK = 4, 0.25
# A low clock is spent more slowly still, since even an instant move takes some of it.
_TAPER_SECONDS = 2
# For stopping, answering and the pipe, on a machine that is busy.
_LEAST_MARGIN, _MARGIN_SHARE, _MOST_MARGIN = 0.02, 0.05, 0.25


def _taper(clock: float) -> float:
    return max(clock, 0) / (max(clock, 0) + _TAPER_SECONDS)


def seconds_to_think(
    move: float | None = None,
    clock: float | None = None,
    increment: float = 0,
    moves_to_go: int | None = None,
) -> float | None:
    """From the seconds allowed for this `move` and left on the `clock`. None if neither is set."""
    allowances = [] if move is None else [move]
    if clock is not None:
        share = clock / min(moves_to_go or _MOVES_TO_PLAN_FOR, _MOVES_TO_PLAN_FOR)
        share *= _taper(clock)
        allowances.append(min(share + increment, clock * 0.8))
    if not allowances:
        return None
    seconds = min(allowances)
    margin = min(_LEAST_MARGIN + _MARGIN_SHARE * seconds, _MOST_MARGIN, seconds / 2)
    return max(_AT_ONCE, seconds - margin)


def time_limits(
    move: float | None = None,
    clock: float | None = None,
    increment: float = 0,
    moves_to_go: int | None = None,
) -> dict[str, float]:
    """The same, as arguments for `analyse`. Only on a clock is time worth saving."""
    usual = seconds_to_think(move, clock, increment, moves_to_go)
    if usual is None or clock is None:
        return {"time": usual} if usual else {}
    stretch = 1 + (_MOST_STRETCH - 1) * _taper(clock - 3 * _TAPER_SECONDS)
    most = min(usual * stretch, clock * _MOST_OF_CLOCK, seconds_to_think(move) or clock)
    is_spare = usual == seconds_to_think(move)  # the clock holds more than the moves may take
    return {"time": usual} if is_spare else {"time": max(most, usual), "usual_time": usual}
