"""The tree of a classic search, its three renderings, and the command."""

import json
import math
import operator
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from support import ROOT, random_game, run

import plywise
from plywise.classic.engine import ClassicEngine
from plywise.classic.minimax import RECALLED, UNBOUNDED
from plywise.classic.score_table import SHIPPED
from plywise.explain import drawing, page, steps, text
from plywise.explain.explanation import explain
from plywise.explain.tree import fold

FINISHED = "0,0,0,0,0,0/40/1,0,0,0,0,0/31 s"
SVG = "{http://www.w3.org/2000/svg}"
# The command line, with Ctrl-C pressed once a classic search is well into compiled code.
INTERRUPTING = """
import signal, sys
from plywise.classic import runner
from plywise.cli.main import main
allocate, wait, searches = runner.allocate, runner.wait, []
def allocate_and_note(record):
    searches.append(allocate(record))
    return searches[-1]
def wait_and_interrupt(*arguments):
    wait(*arguments)
    if searches[-1].nodes > 1000:
        signal.raise_signal(signal.SIGINT)
runner.allocate, runner.wait = allocate_and_note, wait_and_interrupt
sys.exit(main())
"""


def explained(name, moves="", algorithm="alphabeta", nodes=None, **settings):
    game = plywise.game(name)
    return explain(ClassicEngine(game, **settings), game.start().play(moves), algorithm, nodes)


def page_data(html):
    return json.loads(re.search('type="application/json">(.*?)</script>', html)[1])


def textbook(position, depth, alpha=-math.inf, beta=math.inf, is_root=True):
    """Alpha-beta with the `difference`: the window, value, children and skipped moves."""
    window = max(alpha, -UNBOUNDED), min(beta, UNBOUNDED)
    moves, children = position.moves(), {}
    if depth == 0 or not moves:
        south, north = map(int, str(position)[:-2].split("/")[1::2])
        return window, south - north, {}, []
    while moves and alpha < beta:
        after = position.play(move := moves.pop(0))
        children[move] = textbook(after, depth - (after.turn != position.turn), alpha, beta, False)
        value = (min if position.turn else max)(child[1] for child in children.values())
        if not is_root:
            alpha, beta = (alpha, min(beta, value)) if position.turn else (max(alpha, value), beta)
    return window, value, children, moves


def nested(node):
    children = {child.move: nested(child) for child in node.children}
    return (node.alpha, node.beta), node.value, children, node.skipped


@pytest.mark.parametrize("name", ["kalah:pits=4,stones=3", "avalanche:pits=3,stones=2"])
def test_the_tree_is_the_textbook_search(name):
    engine = ClassicEngine(plywise.game(name), depth=4, evaluation="difference")
    for position in random_game(name, 2)[0][:-1]:
        tree = explain(engine, position, "plain").tree
        assert nested(tree) == textbook(position, 4)
        assert tree.nodes == len(list(tree.walk()))
        end = position.play([node.move for node in tree.best_line()])
        assert tree.best_line()[-1].is_leaf and textbook(end, 0)[1] == tree.value


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["kalah:pits=4,stones=3", "avalanche:pits=3,stones=2"])
def test_a_root_that_narrows_is_like_any_other_node(name):
    engine = ClassicEngine(plywise.game(name), depth=4, evaluation="difference")
    for position in random_game(name, 3)[0][:-1]:
        tree = explain(engine, position, "plain", narrow=True).tree
        assert nested(tree) == textbook(position, 4, is_root=False)
        exact = explain(engine, position)
        for algorithm in ("minimax", "alphabeta"):
            found = explain(engine, position, algorithm, narrow=True)
            assert (found.line[0], found.tree.value) == (exact.line[0], exact.tree.value)
            assert algorithm != "minimax" or not found.bounds
            for move, value in found.values.items():
                holds = {"=": operator.eq, "<=": operator.le, ">=": operator.ge}
                assert holds[found.bounds.get(move, "=")](exact.values[move], value)


@pytest.mark.thorough
def test_only_narrow_cuts_off_within_two_plies():
    command = "explain", "gomoku", "--moves", "h8", "--algorithm", "plain"
    wide, narrow = run(*command).stdout, run(*command, "--narrow").stdout
    assert "cut-off" not in wide and ">=" not in wide
    assert "cut-off" in narrow and re.search(r"^Values: .* \w+>=", narrow, re.M)
    assert wide.splitlines()[-1] == narrow.splitlines()[-1]
    assert re.fullmatch(r"Best for white: \w+, worth \d+ to black.", wide.splitlines()[-1])


@pytest.mark.thorough
def test_each_algorithm_reports_its_own_count_for_the_same_values():
    names = ["minimax", "plain", "ordered", "alphabeta"]
    found = [explained("kalah:pits=4,stones=3", "", name, depth=7) for name in names]
    nodes = [explanation.tree.nodes for explanation in found]
    assert nodes == sorted(set(nodes), reverse=True)
    for explanation in found:
        assert [count.nodes for count in explanation.counts] == nodes
        assert explanation.values == found[0].values
    assert not any(node.skipped or node.alpha != -UNBOUNDED for node in found[0].tree.walk())
    assert any(node.ending == RECALLED for node in found[-1].tree.walk())


def test_a_costly_count_is_capped_and_says_so():
    explanation = explained("kalah", nodes=200_000)
    assert [count.capped for count in explanation.counts] == [True, False, False, False]
    assert re.search("minimax +more than 20,000\n", text.as_text(explanation))


def test_a_large_tree_is_folded_and_every_node_is_accounted_for():
    explanation = explained("kalah", depth=9, nodes=10**6)
    assert 1000 < len(list(explanation.tree.walk())) < explanation.tree.nodes
    small = fold(explanation.tree, 60)
    assert 50 < len(list(small.walk())) <= 60 and len(small.best_line()) > 4
    for node in (*explanation.tree.walk(), *small.walk()):
        assert node.is_folded or node.nodes == 1 + sum(child.nodes for child in node.children)
    for render in (text.as_text, drawing.as_svg, page.as_html):
        assert f"of its {explanation.tree.nodes:,} nodes are shown" in render(explanation)
    assert "folded" not in text.as_text(explained("kalah", depth=2))


def test_the_trace_is_of_the_search_that_chooses():
    game = plywise.game("kalah")
    engine, position = ClassicEngine(game, depth=3, evaluation="store"), game.start().play("1 2")
    choice = engine.choose(position, None, viewer=1)
    rows = re.findall(
        r"^[|`]- north (\d)( \*)? .*?\) +(\d+) +(\d+)", text.trace(engine, position, 1), re.M
    )
    assert {move: int(value) for move, _, value, _ in rows} == choice.values
    assert {move: int(nodes) for move, _, _, nodes in rows} == choice.nodes_by_move
    assert [move for move, star, _, _ in rows if star] == [choice.move]


def test_the_shapes_add_up_to_the_value():
    explanation = explained("gomoku", "h8 a1 i8 a2 j8")
    now, later = explanation.shapes
    assert [(row.side, row.shapes, row.points, row.stones) for row in now.rows] == [
        (0, ("open three",), 200, ["h8", "i8", "j8"]),
        (1, ("closed two",), 3, ["a1", "a2"]),
    ]
    assert (now.score, later.score) == (594, min(explanation.values.values()))
    assert re.search("black +open three +3 x 200 +h8 i8 j8", text.as_text(explanation))


@pytest.mark.parametrize(
    ("name", "moves"), [("kalah", "2"), ("pawns:files=3,ranks=3", ""), ("gomoku:size=5", "a1")]
)
def test_the_picture_and_the_page_show_the_tree(name, moves):
    explanation = explained(name, moves, depth=3)
    tree, position = fold(explanation.tree, drawing.MOST_NODES), explanation.position
    groups = ElementTree.fromstring(drawing.as_svg(explanation)).iterfind(f"{SVG}g[@id]")
    cards = {group.get("id"): group for group in groups}
    assert len({card.get("transform") for card in cards.values()}) == len(cards)
    for number, node in enumerate(tree.walk()):
        words = "".join(cards[f"node-{number}"].itertext()).replace("\N{MINUS SIGN}", "-")
        assert node.move in words and f"{node.value}(" in words
        assert ("again" in words, f"cut-{number}" in cards) == (
            node.moves_again,
            bool(node.skipped),
        )

    html = page.as_html(explanation)
    assert not re.search(r"src=|url\(|@import|href=\"(?!data:)", html)
    data, positions = page_data(html), []
    for node in data["nodes"]:
        is_root = node["parent"] is None
        here = position if is_root else positions[node["parent"]].play(node["name"].split()[1])
        positions.append(here)
        assert "".join(data["pieces"][piece] for piece in node["board"]) == here._repr_svg_()
    left = [step["node"] for step in data["steps"] if step["kind"] == "leave"]
    assert sorted(left) == list(range(len(positions))) and left[-1] == 0


def test_the_picture_in_the_docs_is_current():
    explanation = explained(
        "kalah:pits=3,stones=3", "2 2", "plain", depth=3, evaluation="difference"
    )
    picture = ROOT / "docs" / "alphabeta.svg"
    assert picture.read_text("utf-8") == drawing.as_svg(explanation)


def test_the_steps_tell_how_the_window_narrows_to_a_cut_off():
    explanation = explained("kalah:pits=3,stones=2", "", "plain", depth=3)
    story = "\n".join(step.text for step in steps.tell(explanation, explanation.tree))
    assert "North plays 2 and moves again, which uses up no depth." in story.splitlines()[6]
    assert "\N{GREEK SMALL LETTER BETA} falls to 1." in story.splitlines()[5]
    story = story.replace("\N{MINUS SIGN}", "-")
    assert "south can get at least -1 here, but north is already sure of -3 or less" in story


@pytest.mark.skipif(sys.platform == "win32", reason="no file can have such a name")
def test_a_table_name_stays_text(tmp_path):
    (path := tmp_path / "<b>&$tree\x01.toml").write_bytes(SHIPPED.read_bytes())
    explanation = explained("gomoku", "h8", evaluation=str(path))
    assert "<b>&$tree?.toml" in ElementTree.fromstring(drawing.as_svg(explanation))[0].text
    html = page.as_html(explanation)
    assert "<b>" not in html and "&lt;b&gt;&amp;$tree?.toml" in html


def test_the_command_prints_json_and_writes_the_files(tmp_path):
    files = ["--svg", tmp_path / "tree.svg", "--html", tmp_path / "tree.html"]
    moves = "1 5 5 3 6 5 4 1 6 5 4 3 3 5 1 4 6"
    result = run(
        "explain", "kalah", "--moves", moves, "--depth", 2, "--eval", "difference", "--json", *files
    )
    printed = json.loads(result.stdout)
    assert printed["values"] == {"1": -16, "2": 2, "3": -15, "4": -15, "5": 2, "6": 3}
    assert (printed["best"], printed["outcome"], result.stderr) == ("6", None, "")
    assert printed["nodes"] == len(page_data((tmp_path / "tree.html").read_text("utf-8"))["nodes"])
    assert ElementTree.parse(tmp_path / "tree.svg").getroot().tag == f"{SVG}svg"


def test_a_finished_position_gets_its_result():
    game = plywise.game("kalah")
    explanation = explain(ClassicEngine(game, depth=40), game.position(FINISHED))
    for render in (text.as_text, drawing.as_svg, page.as_html):
        assert "The game is over: south wins 40:32" in render(explanation)
    data = explanation.as_data()
    assert (data["values"], data["best"], data["outcome"]["winner"]) == ({}, None, 0)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["kalah", "--depth", "0"], "from 1 to 40"),
        (["kalah", "--depth", "deep"], "'deep'"),
        (["kalah", "--eval", "luck"], "squares, difference or store"),
        (["kalah", "--algorithm", "mtdf"], "'mtdf'"),
        (["kalah", "--nodes", "0"], "nodes cannot be 0"),
        (["kalah", "--nodes", "50"], "did not finish within 50 nodes"),
        (["kalah", "--depth", "30"], "forecast to pass the limit of 200,000,000"),
        (["kalah", "--depth", "11", "--algorithm", "minimax"], "try --depth 9"),
        (["kalah", "--depth", "1", "--svg", "no such folder/tree.svg"], "cannot write"),
        (["kalah", "--html", "."], "directory"),
        (["gomoku", "--eval", "no such table"], "no such table"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(arguments, cause):
    result = run("explain", *arguments)
    assert (result.returncode, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert cause in line


def test_ctrl_c_ends_a_search():
    arguments = "explain", "kalah", "--depth", "40", "--nodes", "1e18"
    command = [sys.executable, "-c", INTERRUPTING, *arguments]
    result = subprocess.run(command, capture_output=True, timeout=300)
    assert (result.returncode, result.stderr) == (130, b"")
