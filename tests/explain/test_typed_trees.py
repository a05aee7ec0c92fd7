"""Trees that people type: how they are read, searched and shown."""

import json
import math
import random
import re
from xml.etree import ElementTree

import pytest
from support import run

import plywise
from plywise.classic.minimax import UNBOUNDED
from plywise.explain import drawing, notation, page, steps, text
from plywise.explain.notation import EXAMPLE, read_tree
from plywise.explain.textbook import explain_tree


def random_tree(chooser, depth):
    """Few values, so that ties are common."""
    if depth == 0 or chooser.random() < 0.15:
        return chooser.randint(-6, 6) / chooser.choice([1, 1, 4])
    return [random_tree(chooser, depth - 1) for _ in range(chooser.randint(1, 4))]


def negamax(tree, entered, path=(), alpha=-math.inf, beta=math.inf):
    """Negamax, with cut-offs. `entered` gets each node's window and value, from MAX's side."""
    sign = -1 if len(path) % 2 else 1
    window = sorted(max(-UNBOUNDED, min(UNBOUNDED, sign * edge)) for edge in (alpha, beta))
    best = -math.inf if isinstance(tree, list) else sign * tree
    for number, child in enumerate(tree if isinstance(tree, list) else [], 1):
        best = max(best, -negamax(child, entered, (*path, number), -beta, -max(alpha, best)))
        if best >= beta:
            break
    entered[path] = (*window, sign * best)
    return best


def minimax(tree, sign=1):
    if not isinstance(tree, list):
        return tree
    return sign * max(sign * minimax(child, -sign) for child in tree)


def by_path(node, path=()):
    found = {path: (node.alpha, node.beta, node.value)}
    for child in node.children:
        found |= by_path(child, (*path, int(child.move)))
    return found


def every_node(tree, path=()):
    yield path, tree
    for number, child in enumerate(tree if isinstance(tree, list) else [], 1):
        yield from every_node(child, (*path, number))


def test_random_trees_are_searched_as_in_the_textbook():
    chooser, cut = random.Random(1), 0
    for _ in range(300):
        tree = [random_tree(chooser, chooser.randint(0, 4)) for _ in range(chooser.randint(1, 4))]
        typed, entered, nodes = read_tree(json.dumps(tree)), {}, dict(every_node(tree))
        value, found = negamax(tree, entered), explain_tree(typed)
        assert by_path(found.tree) == entered
        exact = {str(number): minimax(child, -1) for number, child in enumerate(tree, 1)}
        data = found.as_data()
        assert (data["value"], data["best"]) == (value, max(exact, key=exact.get))
        assert [count["nodes"] for count in data["counts"]] == [len(nodes), len(entered)]
        unread = [each for path, each in nodes.items() if path not in entered]
        assert data["skipped_leaves"] == [each for each in unread if not isinstance(each, list)]
        assert nodes[tuple(map(int, found.line))] == value
        for move, bound in data["values"].items():
            assert exact[move] <= bound if move in data["bounds"] else exact[move] == bound
        for other in (explain_tree(typed, "minimax"), explain_tree(typed, narrow=False)):
            assert (other.values, other.bounds, other.line) == (exact, {}, found.line)
        cut += bool(unread)
    assert cut > 100


@pytest.mark.parametrize(
    "typed",
    [
        "[[3,-12],0.5,[[2]]]",
        "\ufeff [ [3, -12] ,\r\n\t.5, [[ +2 ]], ]\n",
        "((3 \N{MINUS SIGN}12) 0.50 ((2.0)))",
        "{{3,\N{NO-BREAK SPACE}\N{EN DASH}12}, 5e-1, [(2.)]}",
        "[[3\n-12]0.5[[02]]]\u200b",
        "\uff08\uff08\uff13\uff0c\uff0d12\uff09\uff0c0.5\uff0c[[2]]\uff09",
    ],
)
def test_every_way_of_typing_gives_the_same_tree(typed):
    assert repr(read_tree(typed)) == "[[3, -12], 0.5, [[2]]]"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("\ufeff \n", "the tree is empty"),
        ("[[1,2],[]]", "'[' at character 8 holds nothing"),
        ("[[1,2],\n [3,4", "'[' at line 2, character 2 is never closed; add ']'"),
        ("[1,2]]", "']' at character 6 closes no bracket"),
        ("[(1,2],3)", "']' at character 6 cannot close '(' at character 2; use ')'"),
        ("[1,2],[3,4]", "put one pair of brackets round it all"),
        ("[1,,2]", "',' at character 4 is not a number"),
        ("[1,<b>\x1b]", r"'<b>\x1b' at character 4 is not a number"),
        ("[3-4]", "'3-4' at character 2 is not a number"),
        ("[2\N{SUPERSCRIPT TWO}]", "is not a number"),
        ("[nan]", "is not a number"),
        ("[1,-\N{INFINITY}]", "is not finite"),
        ("[1 2; 3 4]", "use commas or spaces"),
        ("[1,5 2,5]", "a point for decimals"),
        ("[1,000, 2]", "write 1000"),
        ("[1e999]", "out of range"),
        ("[-1000000001]", "from -1000000000 to 1000000000"),
        ("[0.10000000000000000001]", "too precise"),
        pytest.param("9" * 5000, "is not a number", id="long"),
        pytest.param("[" * 50_000, "at most 100 levels", id="deep"),
        pytest.param(str([0] * 501), "at most 500", id="wide"),
        pytest.param(str([[0] * 99] * 100), "at most 10,000", id="bushy"),
        pytest.param(" " * 100_001, "at most 100,000", id="large"),
    ],
)
def test_a_bad_tree_gets_one_line(typed, cause):
    with pytest.raises(plywise.Error, match=re.escape(cause)) as refusal:
        read_tree(typed)
    assert str(refusal.value).isprintable() and len(str(refusal.value)) < 200


@pytest.mark.parametrize(
    ("typed", "conclusion"),
    [
        ("-2.5", "The tree is a single leaf, worth -2.5."),
        ("[-1e9,[1e9,-0.0]]", "Best for MAX: 2, worth 0."),
        ("[" * notation.MAX_NESTING + "7" + "]" * notation.MAX_NESTING, "MAX: 1, worth 7."),
        (str([list(range(100))] * 99), "Best for MAX: 1, worth 0."),
    ],
    ids=["leaf", "range", "deep", "wide"],
)
def test_trees_at_the_limits_have_every_output(typed, conclusion):
    found = explain_tree(read_tree(typed))
    assert conclusion in "".join(ElementTree.fromstring(drawing.as_svg(found)).itertext())
    assert conclusion in text.as_text(found) and conclusion in page.as_html(found)


def test_the_steps_read_rightly_for_the_minimiser():
    found = explain_tree(read_tree(EXAMPLE))
    story = [step.text for step in steps.tell(found, found.tree)]
    assert story[2].startswith("MIN plays 1. This leaf is worth 3 to MAX. That is the lowest")
    assert story[5].endswith("so \N{GREEK SMALL LETTER ALPHA} rises to 3.")
    assert story[8] == (
        "Cut-off: MIN can hold MAX to at most 2 here, but MAX is already sure of 3 or more by an "
        "earlier move, and will not allow this. Left untried: leaves 4 6."
    )


def test_the_command_gives_every_output(tmp_path):
    svg, html = tmp_path / "tree.svg", tmp_path / "tree.html"
    data = json.loads(
        run("explain", "--tree", EXAMPLE, "--json", "--svg", svg, "--html", html).stdout
    )
    assert (data["nodes"], data["best"], data["value"]) == (11, "1", 3)
    assert (data["values"], data["bounds"]) == ({"1": 3, "2": 2, "3": 2}, {"2": "<=", "3": "<="})
    for path in (svg, html):
        assert path.read_text("utf-8").count('id="node-') == 11
    assert (
        json.loads(run("explain", "--tree", EXAMPLE, "--json", "--no-narrow").stdout)["nodes"] == 13
    )


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "give a GAME, or --tree"),
        (["--tree", ""], "the tree is empty"),
        (["--tree", "[1,", "2]"], "quote the tree"),
        (["--tree", EXAMPLE, "--depth", "0"], "--depth is for a game"),
        (["--tree", EXAMPLE, "--nodes", "10"], "takes 11 nodes"),
    ],
)
def test_the_command_refuses_in_one_line(arguments, cause):
    result = run("explain", *arguments)
    [line] = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (2, "") and cause in line
