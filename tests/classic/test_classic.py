"""The classic engines, against published values and plain searches over `Position`."""

import functools
import json
import random
import threading

import pytest
from support import random_game, run, vectors

import plywise
from plywise.classic import minimax
from plywise.classic.engine import ClassicEngine
from plywise.classic.score_table import MAX_BYTES, SHIPPED

KALAH, GOMOKU = plywise.game("kalah"), plywise.game("gomoku")
TECHNIQUES = (minimax.MINIMAX, minimax.PRUNING, minimax.ORDERING, minimax.TABLE)
FORMULAS = {
    "squares": lambda own, other: own**2 - other**2,
    "difference": lambda own, other: own - other,
    "store": lambda own, other: own,
}


def plain_minimax(position, depth, viewer, score, moves=plywise.Position.moves):
    """Each move's value, and the positions entered."""
    values, nodes = {}, 1
    for move in moves(position):
        after = position.play(move)
        left = depth - (after.turn != position.turn)
        if left == 0 or after.outcome():
            values[move], below = score(after), 1
        else:
            replies, below = plain_minimax(after, left, viewer, score, moves)
            values[move] = (max if after.turn == viewer else min)(replies.values())
        nodes += below
    return values, nodes


def assert_agrees(engine, position, viewer, expected):
    values, nodes = expected
    for technique in TECHNIQUES:
        findings = engine.search(position, viewer=viewer, technique=technique)
        assert findings.values == values, (position, technique)
        assert findings.nodes == 1 + sum(findings.nodes_by_move.values())
        assert findings.nodes == nodes if technique == minimax.MINIMAX else findings.nodes <= nodes


@pytest.mark.thorough
def test_the_fixed_depth_vectors():
    for case in vectors("kalah_fixed_depth"):
        engine = ClassicEngine(KALAH, depth=case["depth"], evaluation=case["eval"])
        assert engine.choose(KALAH.start().play(case["moves"]), None).values == case["values"]


@pytest.mark.parametrize(
    ("depth", "values"),
    [(7, [20, 7, 7, 7, 9, 7]), (9, [65, 27, 21, 27, 20, 16]), (11, [152, 91, 84, 84, 51, 33])],
)
def test_the_published_values_of_the_start(depth, values):
    choice = ClassicEngine(KALAH, depth=depth).choose(KALAH.start(), None)
    assert choice.values == dict(zip("123456", values, strict=True))
    assert (choice.move, choice.ties, choice.depth) == ("1", 1, depth)
    assert choice.nodes < 73_900_000 / 4


@pytest.mark.thorough
@pytest.mark.parametrize("evaluation", FORMULAS)
@pytest.mark.parametrize(
    ("name", "depth"),
    [
        ("kalah:pits=3,stones=3", 5),
        ("kalah:pits=4,stones=9,capture=always", 3),
        ("relay:pits=3,stones=4", 5),
        ("avalanche:pits=3,stones=2", 3),
    ],
)
def test_sowing_agrees_with_plain_minimax(name, depth, evaluation):
    engine = ClassicEngine(plywise.game(name), depth=depth, evaluation=evaluation)
    for number, position in enumerate(random_game(name, len(evaluation))[0][:-1:3]):
        viewer = number % 2

        def score(leaf, viewer=viewer):
            stores = [int(store) for store in str(leaf)[:-2].split("/")[1::2]]
            return FORMULAS[evaluation](stores[viewer], stores[1 - viewer])

        assert_agrees(engine, position, viewer, plain_minimax(position, depth, viewer, score))


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["kalah:pits=4,stones=2", "relay:pits=3,stones=2", "pawns"])
def test_the_table_saves_nodes_and_changes_no_value(name):
    engine, saved = ClassicEngine(plywise.game(name), depth=11), 0
    for seed in range(4):
        for position in random_game(name, seed)[0]:
            plain = engine.search(position, technique=minimax.ORDERING)
            tabled = engine.search(position)
            assert tabled.values == plain.values
            saved += plain.nodes - tabled.nodes
    assert saved > 0


def test_pawns_searched_to_the_end_have_their_proven_lengths():
    for case in vectors("pawn_positions"):
        game = plywise.game(case["game"])
        if sum(map(len, game.start().view().owners)) <= 16:
            position = game.position(case["position"])
            choice = ClassicEngine(game, depth=40).choose(position, None, viewer=position.turn)
            assert choice.values == {
                move: (32000 - plies) * (1 if plies % 2 else -1)
                for move, plies in case["plies"].items()
            }


def test_defaults():
    names = ["kalah", "relay", "avalanche", "pawns", "gomoku"]
    engines = [ClassicEngine(plywise.game(name)) for name in names]
    assert [(engine.depth, engine.evaluation) for engine in engines] == [
        (6, "squares"),
        (6, "difference"),
        (6, "difference"),
        (4, "plain"),
        (2, "shapes"),
    ]


def test_lots_are_drawn_among_the_best_moves_of_the_mover():
    position = KALAH.start().play("1 5 5 3 6 5 4 1 6 5 4 3 3 5 1 4 6 6")
    engine = ClassicEngine(KALAH, depth=2)
    assert position.turn == 0
    for viewer in range(2):
        choices = [
            engine.choose(position, random.Random(seed), viewer=viewer) for seed in range(20)
        ]
        assert {(choice.move, choice.ties) for choice in choices} == {("2", 2), ("5", 2)}
        assert engine.choose(position, None, viewer=viewer).move == "2"


@pytest.mark.thorough
@pytest.mark.parametrize("game", [KALAH, GOMOKU], ids=str)
def test_a_stopped_engine_answers_from_a_shallower_search(game):
    position, choices = random_game(str(game), 1)[0][6], []
    engine = ClassicEngine(game, depth=40)
    thread = threading.Thread(target=lambda: choices.append(engine.choose(position, None)))
    thread.start()
    while thread.is_alive():
        engine.stop()
        thread.join(0.02)
    [choice] = choices
    assert 1 <= choice.depth < 40
    engine.depth = choice.depth
    again = engine.choose(position, None)
    assert (again.move, again.values, again.depth) == (choice.move, choice.values, choice.depth)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        *(("kalah", {"depth": depth}) for depth in (0, 41, 2.5, "3", True)),
        ("kalah", {"evaluation": "shapes"}),
        ("pawns", {"evaluation": "squares"}),
        *(("gomoku", {"evaluation": path}) for path in ("squares", ".", "", "a\0b", 3)),
    ],
)
def test_bad_settings_are_refused(name, settings):
    with pytest.raises(plywise.Error):
        ClassicEngine(plywise.game(name), **settings)


def test_bad_calls_are_refused():
    engine = ClassicEngine(KALAH)
    with pytest.raises(plywise.PositionError):
        engine.choose(GOMOKU.start(), None)
    with pytest.raises(plywise.LimitError):
        engine.choose(KALAH.start(), None, viewer=2)
    with pytest.raises(plywise.IllegalMoveError):
        engine.choose(random_game("kalah", 0)[0][-1], None)


@pytest.mark.thorough
@pytest.mark.parametrize("arguments", [["kalah:stones=2"], ["gomoku:size=6", "--moves", "a1 a2"]])
def test_the_interpreter_counts_the_same_nodes(arguments):
    command = ["explain", *arguments, "--depth", 3, "--json"]
    assert json.loads(run(*command, NUMBA_DISABLE_JIT="1").stdout) == json.loads(
        run(*command).stdout
    )


# Gomoku, read naively from the text of a position.

TABLE = [
    (["five"], 30000),
    (["open four"], 10000),
    (["closed four"] * 2, 10000),
    (["closed four", "open three"], 10000),
    (["open three"] * 2, 5000),
    (["closed three", "open three"], 1000),
    (["closed four"], 500),
    (["open three"], 200),
    (["open two"] * 2, 100),
    (["closed three"], 50),
    (["open two"], 5),
    (["closed two"], 3),
]
ONE_SHORT = {
    "open four": "open three",
    "closed four": "closed three",
    "open three": "open two",
    "closed three": "closed two",
}


@functools.cache
def naive_shape(line, exact):
    """The shape through the middle of 11 points: `x` is one's own, `.` is free."""
    length = 11 - len(line[:5].rstrip("x")) - len(line[5:].lstrip("x"))
    if length >= 5:
        return "five" if length == 5 or not exact else None
    grown = [
        naive_shape(f"{line[:index]}x{line[index + 1 :]}", exact)
        for index in range(1, 10)
        if line[index] == "."
    ]
    if "five" in grown:
        return "open four" if grown.count("five") > 1 else "closed four"
    return next((shorter for shape, shorter in ONE_SHORT.items() if shape in grown), None)


def points_of(position):
    rows = str(position)[:-2].split("/")[::-1]
    return {
        (column, row): symbol for row, text in enumerate(rows) for column, symbol in enumerate(text)
    }


def naive_score(position, table=TABLE):
    points, rule, total = points_of(position), position.game.rule, 0
    for (column, row), stone in points.items():
        if stone == ".":
            continue
        exact, found = rule in ("standard", "caro") or (rule, stone) == ("renju", "x"), []
        for across, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
            line = [points.get((column + across * step, row + up * step)) for step in range(-5, 6)]
            theirs = {
                index for index, symbol in enumerate(line) if symbol not in (stone, ".", None)
            }
            if rule == "caro" and any({index, index + 6} <= theirs for index in range(5)):
                continue
            text = "".join({stone: "x", ".": "."}.get(symbol, "#") for symbol in line)
            found.append(naive_shape(text, exact))
        met = (
            worth
            for shapes, worth in table
            if all(found.count(shape) >= shapes.count(shape) for shape in shapes)
        )
        total += next(met, 0) * (1 if stone == "x" else -1)
    return total


def next_to_a_stone(position):
    near = {
        f"{chr(ord('a') + column + across)}{row + up + 1}"
        for (column, row), symbol in points_of(position).items()
        for across in (-1, 0, 1)
        for up in (-1, 0, 1)
        if symbol != "."
    }
    return [move for move in position.moves() if move in near]


@pytest.mark.thorough
@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju", "caro"])
def test_gomoku_agrees_with_a_naive_reader(rule):
    name = f"gomoku:size=8,rule={rule}"
    cases = [(1, position) for seed in range(3) for position in random_game(name, seed)[0][-2:0:-9]]
    for depth, position in [*cases, (2, random_game(name, 3)[0][3])]:
        expected = plain_minimax(position, depth, 0, naive_score, next_to_a_stone)
        assert_agrees(ClassicEngine(position.game, depth=depth), position, 0, expected)


@pytest.mark.thorough
def test_gomoku_pruning_changes_no_value():
    engine, position = ClassicEngine(GOMOKU, depth=4), GOMOKU.start().play("a1 b2 a2")
    plain = engine.search(position, viewer=1, technique=minimax.MINIMAX)
    assert_agrees(engine, position, 1, (plain.values, plain.nodes))


def test_gomoku_starts_in_the_centre_and_takes_the_first_of_equals():
    engine = ClassicEngine(GOMOKU)
    assert list(engine.choose(GOMOKU.start(), None).values) == ["h8"]
    position = GOMOKU.start().play("h8")
    choices = [engine.choose(position, random.Random(seed)) for seed in range(8)]
    assert list(choices[0].values) == ["h7", "g8", "i8", "h9", "g7", "i7", "g9", "i9"]
    assert {(choice.move, choice.ties) for choice in choices} == {("h7", 8)}


def test_gomoku_blocks_a_four_and_takes_a_five_whatever_it_scores(tmp_path):
    four = GOMOKU.start().play("h8 g8 i8 a1 j8 a3 k8")
    assert ClassicEngine(GOMOKU).choose(four, None).move == "l8"
    (table := tmp_path / "shy.toml").write_text('rows = [{ points = -9, shapes = ["five"] }]')
    assert ClassicEngine(GOMOKU, evaluation=str(table)).choose(four.play("a5"), None).move == "l8"


def test_renju_never_considers_a_forbidden_point():
    game = plywise.game("gomoku:rule=renju")
    engine = ClassicEngine(game, depth=1)
    for case in vectors("renju_forbidden"):
        position = game.position(case["position"])
        considered = set(engine.search(position).values)
        assert considered == set(next_to_a_stone(position))
        assert not considered & set(case["forbidden"])


def test_a_changed_table_saved_on_windows(tmp_path):
    row = '{ points = 77, shapes = ["Closed two", "open-two", "closed_two"] },'
    text = SHIPPED.read_text().replace("rows = [", f"rows = [\n{row}").replace("= 200,", "= 321,")
    (path := tmp_path / "mine.toml").write_text(text, "utf-8-sig", newline="\r\n")
    changed = [(shapes, 321 if points == 200 else points) for shapes, points in TABLE]
    table = [(["closed two", "open two", "closed two"], 77), *changed]
    position = random_game("gomoku:size=10", 0)[0][20]
    values = ClassicEngine(position.game, depth=1, evaluation=str(path)).search(position).values
    assert values == {move: naive_score(position.play(move), table) for move in values}
    assert values != {move: naive_score(position.play(move), changed) for move in values}


def one_row(points="1", shapes='["five"]'):
    return f"rows = [{{ points = {points}, shapes = {shapes} }}]".encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no rows"),
        (b"# a table\nrows = = 1", "line 2"),
        (b"five = 30000", "unknown key 'five'"),
        (b"rows = [3]", "row 1: expected points and shapes"),
        (b"[[rows]]\npoints = 3", "row 1: expected points and shapes"),
        (one_row().decode().encode("utf-16"), "UTF-8"),
        (one_row(points="1.5"), "points cannot be 1.5"),
        (one_row(points="true"), "points cannot be True"),
        (one_row(points="1000001"), "to 1000000"),
        (one_row(points="9" * 5000), "not TOML"),
        (one_row(shapes="[]"), "one to four"),
        (one_row(shapes='"five"'), "one to four"),
        (one_row(shapes='["six"]'), "unknown shape 'six'"),
        (one_row(shapes="[" * 5000), "not TOML"),
        (
            b"[[rows]]\npoints = 1\nshapes = ['open two']\n"
            b"[[rows]]\npoints = 9\nshapes = ['open two', 'open two']",
            "row 2 can never score, as row 1",
        ),
        (one_row().ljust(MAX_BYTES + 1), "100,000 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_table_is_refused_with_its_cause(content, cause, tmp_path):
    (path := tmp_path / "bad.toml").write_bytes(content)
    with pytest.raises(plywise.Error) as raised:
        ClassicEngine(GOMOKU, evaluation=str(path))
    [line] = str(raised.value).splitlines()
    assert cause in line and "bad.toml" in line
