"""Tells a search one step at a time, in the order that it happened."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from plywise.classic.minimax import GAME_OVER, HORIZON, RECALLED
from plywise.explain import wording
from plywise.explain.explanation import Explanation
from plywise.explain.tree import Node

_ALPHA, _BETA = "\N{GREEK SMALL LETTER ALPHA}", "\N{GREEK SMALL LETTER BETA}"


@dataclass(frozen=True)
class Step:
    """`leave` gives a node its value. A node with no children in the tree has only that step."""

    kind: Literal["enter", "cut", "leave"]
    node: Node
    text: str


def tell(explanation: Explanation, tree: Node) -> list[Step]:
    """The steps of `tree`, which is the explanation's own or a folded copy."""
    players, conclusion = explanation.position.game.players, wording.conclusion(explanation)
    if not tree.children:
        return [Step("leave", tree, conclusion)]
    opening = (
        f"{_aim(players, tree)} Every first move is searched with a full window, "
        "so that each gets its exact value."
    )
    steps = [Step("enter", tree, opening)]
    for child in tree.children:
        steps += _visit(players, child, "", explanation.algorithm != "minimax")
    return [*steps, Step("leave", tree, f"All the first moves have their values. {conclusion}")]


def _visit(players: tuple[str, str], node: Node, effect: str, prunes: bool) -> Iterator[Step]:
    """`effect` tells what the node's value does to its parent."""
    assert node.mover is not None
    played = f"{players[node.mover].capitalize()} plays {node.move}"
    played += " and moves again, which uses up no depth." if node.moves_again else "."
    if not node.children:
        yield Step("leave", node, f"{played} {_unopened(node)} {effect}".strip())
        return
    yield Step("enter", node, f"{played} {_aim(players, node)}")

    player, other = players[node.turn], players[1 - node.turn]
    sign, letter, moves = ((1, _ALPHA, "rises"), (-1, _BETA, "falls"))[node.turn]
    assured, best = (node.alpha, node.beta)[node.turn], None
    for child in node.children:
        if best is not None and sign * child.value <= sign * best:
            change = f"That is no better for {player} than {_number(best)}."
        elif prunes and sign * child.value <= sign * assured:
            best, change = child.value, f"{player.capitalize()} is already sure of "
            change += f"{_number(assured)} by an earlier move, so {letter} stays."
        else:
            best = assured = child.value
            change = f"That is {player}'s best here so far"
            change += f", so {letter} {moves} to {_number(best)}." if prunes else "."
        yield from _visit(players, child, change, prunes)
    if node.skipped:
        yield Step(
            "cut",
            node,
            f"Cut-off: {player} can get {_worth(node)} here, but {other} is already sure of "
            f"{_number((node.beta, node.alpha)[node.turn])} by an earlier move, and has no reason "
            f"to allow this. Left untried: {wording.some_moves(node.skipped, 12)}.",
        )
    name = wording.name(players, node)
    yield Step("leave", node, f"So {name} is worth {_worth(node)}. {effect}".strip())


def _number(value: int) -> str:
    return wording.typeset(str(value))


def _worth(node: Node) -> str:
    return {"": "", "<=": "at most ", ">=": "at least "}[wording.bound(node)] + _number(node.value)


def _aim(players: tuple[str, str], node: Node) -> str:
    return f"Now {players[node.turn]} looks for the {('highest', 'lowest')[node.turn]} value."


def _unopened(node: Node) -> str:
    if node.ending == HORIZON:
        return f"The depth is used up, and the evaluation gives {_worth(node)}."
    if node.ending == GAME_OVER:
        return f"The game is over, and is worth {_worth(node)}."
    if node.ending == RECALLED:
        return f"Other moves led to this position before, and the table recalls {_worth(node)}."
    below = wording.plural(node.nodes - 1, "more node")
    return f"Searching {below}, folded here, shows that it is worth {_worth(node)}."
