"""The words that the text, the picture and the page share. They are ASCII until `typeset`."""

from plywise.classic.gomoku import ScoredStones
from plywise.classic.minimax import GAME_OVER, RECALLED, UNBOUNDED
from plywise.core.game import Position
from plywise.explain.explanation import Count, Explanation
from plywise.explain.tree import Node

ALGORITHM_NAMES = {
    "minimax": "minimax",
    "plain": "alpha-beta",
    "ordered": "alpha-beta with move ordering",
    "alphabeta": "alpha-beta with move ordering and a transposition table",
}
_COUNT_NAMES = {
    **ALGORITHM_NAMES,
    "ordered": "+ move ordering",
    "alphabeta": "+ transposition table",
}
_SYMBOLS = {"<=": "\N{LESS-THAN OR EQUAL TO} ", ">=": "\N{GREATER-THAN OR EQUAL TO} "}
_SYMBOLS |= {"inf": "\N{INFINITY}", "-": "\N{MINUS SIGN}"}


def typeset(numbers: str) -> str:
    """For values and windows only."""
    for plain, symbol in _SYMBOLS.items():
        numbers = numbers.replace(plain, symbol)
    return numbers


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def window(alpha: int, beta: int) -> str:
    return f"({'-inf' if alpha == -UNBOUNDED else alpha}, {'inf' if beta == UNBOUNDED else beta})"


def bound(node: Node) -> str:
    """Outside its window, a search learns only which side of a value the truth is on."""
    if node.is_leaf or node.alpha < node.value < node.beta:
        return ""
    return "<=" if node.value <= node.alpha else ">="


def value(node: Node) -> str:
    return f"{bound(node)}{node.value}"


def remarks(node: Node) -> list[str]:
    applying = {
        "moves again": node.moves_again,
        "game over": node.ending == GAME_OVER,
        "from the table": node.ending == RECALLED,
        "folded": node.is_folded,
    }
    return [remark for remark, applies in applying.items() if applies]


def some_moves(moves: list[str], most: int) -> str:
    if len(moves) <= most:
        return " ".join(moves)
    return f"{' '.join(moves[: most - 2])} and {len(moves) - most + 2} more"


def folding(tree: Node) -> str:
    """Empty if the whole tree is shown."""
    shown = sum(1 for _ in tree.walk())
    return f"The tree is folded: {shown:,} of its {tree.nodes:,} nodes are shown." * (
        shown < tree.nodes
    )


def title(explanation: Explanation) -> str:
    engine = explanation.engine
    evaluation = "".join(letter if letter.isprintable() else "?" for letter in engine.evaluation)
    return f"{engine.game}, depth {engine.depth}, evaluation {evaluation}"


def roles(players: tuple[str, str]) -> tuple[str, str]:
    return f"{players[0]} maximises", f"{players[1]} minimises"


def name(players: tuple[str, str], node: Node) -> str:
    if node.mover is None:
        return f"{players[node.turn]} to move"
    return f"{players[node.mover]} {node.move}"


def method(explanation: Explanation) -> str:
    return f"Searched by {ALGORITHM_NAMES[explanation.algorithm]}."


def scale(explanation: Explanation) -> str:
    viewer, other = explanation.engine.game.players
    return f"A value is {explanation.engine.style.meaning.format(viewer=viewer, other=other)}."


def result(position: Position) -> str:
    """Empty while the game goes on."""
    if not (outcome := position.outcome()):
        return ""
    players = position.game.players
    verdict = "a draw" if outcome.winner is None else f"{players[outcome.winner]} wins"
    score = " {}:{}".format(*outcome.score) if outcome.score else ""
    return f"The game is over: {verdict}{score} ({outcome.reason})."


def conclusion(explanation: Explanation) -> str:
    position, tree = explanation.position, explanation.tree
    if not explanation.values:
        return result(position)
    player = position.game.players[position.turn]
    return f"Best for {player}: {explanation.line[0]}, worth {tree.value}."


def count_row(count: Count) -> tuple[str, str]:
    return _COUNT_NAMES[count.algorithm], f"{'more than ' * count.capped}{count.nodes:,}"


def shape_row(players: tuple[str, str], row: ScoredStones) -> tuple[str, str, str, str]:
    points = f"{len(row.stones)} x {row.points}"
    return players[row.side], " + ".join(row.shapes), points, " ".join(row.stones)
