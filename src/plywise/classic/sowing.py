"""The classic engine of the sowing games."""

from plywise.classic.style import Scoring, Style, check_evaluation, classic_rules
from plywise.games.sowing.game import Sowing
from plywise.games.sowing.rows import STORE
from plywise.games.sowing.rules import KALAH, RELAY, Board, other_row, own_row

_SQUARES, _DIFFERENCE, _STORE = range(3)
_MEANINGS = {
    "squares": "{viewer}'s store squared, less {other}'s store squared",
    "difference": "{viewer}'s store less {other}'s",
    "store": "{viewer}'s store",
}
_EXTRA_MOVE = 1 << 16


def _score(board: Board, ply: int, scoring: Scoring) -> int:
    rows = board.frames[ply].rows
    own, other = rows[scoring.viewer].cells[STORE], rows[1 - scoring.viewer].cells[STORE]
    if scoring.formula == _SQUARES:
        return own * own - other * other
    return own - other if scoring.formula == _DIFFERENCE else own


def _promise(board: Board, ply: int, pit: int, priority: int, scoring: Scoring) -> int:
    """Extra moves, nearest the store first, then the largest captures. No move is tried out."""
    own, pits = own_row(board, ply), board.pits
    landing = (pit + own.cells[pit]) % (2 * pits + 1)
    if landing == pits and board.variant != RELAY:
        return _EXTRA_MOVE + pit
    if landing < pits and board.variant == KALAH and (landing == pit or not own.cells[landing]):
        return other_row(board, ply).cells[pits - 1 - landing] + (landing <= pit)
    return 0


_RULES = classic_rules(Sowing.rules, score=_score, promise=_promise)


def style(game: Sowing, evaluation: str | None) -> Style:
    if evaluation is None:
        evaluation = "squares" if game.variant == "kalah" else "difference"
    name = check_evaluation(evaluation, tuple(_MEANINGS))
    scoring = Scoring()
    scoring.formula = list(_MEANINGS).index(name)
    return Style(rules=_RULES, scoring=scoring, evaluation=name, meaning=_MEANINGS[name], depth=6)
