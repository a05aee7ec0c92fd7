"""How games end, in words."""

from plywise.core.game import Game, Outcome, Position

_ENDINGS = {
    "far rank": "by reaching the far rank",
    "no move": "as {loser} has no legal move",
    "five": "with five in a row",
    "full board": "as the board is full",
    "foul": "as {loser} played a forbidden point",
}


def describe_result(game: Game, outcome: Outcome) -> str:
    """Such as "south wins 40:32"."""
    how = _ENDINGS.get(outcome.reason, f"by {outcome.reason}")
    if outcome.score is not None:
        how = "{}:{}".format(*sorted(outcome.score, reverse=True))
    if outcome.reason == "rules":
        return "a draw" if outcome.winner is None else f"{game.players[outcome.winner]} wins"
    if outcome.winner is None:
        return f"a draw, {how}"
    return (
        f"{game.players[outcome.winner]} wins {how.format(loser=game.players[1 - outcome.winner])}"
    )


def describe_ending(position: Position, outcome: Outcome | None) -> str | None:
    """A sentence that the game is over or decided, if it is."""
    game = position.game
    if outcome:
        return f"The game is over: {describe_result(game, outcome)}."
    if (winner := game.decided(position.board())) is not None:
        return f"The game is decided: {game.players[winner]} has more than half the stones."
    return None
