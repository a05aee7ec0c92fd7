"""An explanation as one HTML page that needs no other file, and steps through the search."""

import json
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from plywise.core.game import Position
from plywise.explain import drawing, steps, wording
from plywise.explain.explanation import Explanation, shape_reader, total
from plywise.explain.tree import Node, fold

MOST_NODES = 600
_HERE = Path(__file__)


def as_data(explanation: Explanation, tree: Node) -> dict[str, Any]:
    """What the page's script works from. Nodes are numbered as in `drawing.bare_tree`."""
    game, reader = explanation.position.game, shape_reader(explanation.engine)
    # Boards differ in a few stones, so each is a list of numbers of shared pieces of SVG.
    pieces: dict[str, int] = {}

    numbers = {node: number for number, node in enumerate(tree.walk())}

    def describe(node: Node, position: Position, parent: int | None) -> Iterator[dict[str, Any]]:
        board = re.split("(?=<)", game.draw_svg(position.board()))
        shapes = reader.read(position) if reader else []
        yield {
            "parent": parent,
            "name": wording.name(game.players, node),
            "window": wording.typeset(wording.window(node.alpha, node.beta)),
            "value": wording.typeset(wording.value(node)),
            "board": [pieces.setdefault(piece, len(pieces)) for piece in board],
            "shapes": [wording.shape_row(game.players, row) for row in shapes],
            "score": wording.typeset(str(total(shapes))),
        }
        for child in node.children:
            yield from describe(child, position.after(child.move)[0], numbers[node])

    return {
        "nodes": list(describe(tree, explanation.position, None)),
        "pieces": list(pieces),
        "steps": [
            {"kind": step.kind, "node": numbers[step.node], "text": step.text}
            for step in steps.tell(explanation, tree)
        ],
    }


def as_html(explanation: Explanation) -> str:
    players, tree = explanation.position.game.players, fold(explanation.tree, MOST_NODES)
    summary = [wording.method(explanation), wording.scale(explanation), wording.folding(tree)]
    first, second = wording.roles(players)
    texts = {
        "title": wording.title(explanation),
        "summary": " ".join(summary) if explanation.values else "",
        "first": first,
        "second": second,
    }
    return Template(_HERE.with_suffix(".html").read_text("utf-8")).substitute(
        {name: escape(text) for name, text in texts.items()},
        style=_HERE.with_suffix(".css").read_text("utf-8"),
        script=_HERE.with_suffix(".js").read_text("utf-8"),
        tree=drawing.bare_tree(players, tree) if explanation.values else "",
        counts="".join(_count_rows(explanation)),
        data=json.dumps(as_data(explanation, tree), separators=(",", ":")).replace("<", "\\u003c"),
    )


def _count_rows(explanation: Explanation) -> Iterator[str]:
    for count in explanation.counts:
        name, nodes = wording.count_row(count)
        share = 100 * count.nodes / max(other.nodes for other in explanation.counts)
        kind = "shown" if count.algorithm == explanation.algorithm else ""
        yield (
            f'<tr class="{kind}"><td>{name}</td><td class="number">{nodes}</td>'
            f'<td class="bar"><div style="width:{share:.1f}%"></div></td></tr>'
        )
