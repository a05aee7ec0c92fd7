"""SGF for Gomoku, with variations, comments, labels and set-up stones."""

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from string import ascii_lowercase
from typing import Any

from sgfmill import sgf_grammar

from plywise.core.game import Outcome, Position, Ruling
from plywise.core.grid import read_square, square_name, write_grid
from plywise.errors import Error, quote
from plywise.games.gomoku.game import Gomoku
from plywise.records import sgf_collection
from plywise.records.reading import Given, Reader, check_nesting, gomoku_of
from plywise.records.record import Builder, Node, Place, Record, clean_name
from plywise.records.sgf_collection import Properties
from plywise.records.sgf_headers import read_headers, read_text, write_headers, write_text

_COLOURS = "BW"
# c-gomoku-cli writes Gomocup's codes.
_RULES = {"0": "freestyle", "1": "standard", "4": "renju", "9": "caro", "gomoku": "freestyle"}
_RULES |= {rule: rule for rule in _RULES.values()}
_RENJU_OPENINGS = re.compile(r"(?i)\b(rif|yamaguchi|soosyrv|taraguchi|tarannikov|sakata|jonsson)")
_RULINGS: dict[str, Ruling] = {"R": "resignation", "F": "forfeit", "T": "forfeit"}


def first_sign(text: str) -> re.Match[str] | None:
    return re.search(r"\(\s*;\s*5?[A-Za-z]{1,20}\s*\[", text)


def split(content: bytes, given: Given) -> Iterator[Reader]:
    game = given.of_family(Gomoku, "an SGF file")
    for parse in sgf_collection.split(content):
        yield partial(_read, parse, game, given.overrides)


def _text(properties: Properties, name: str) -> str:
    return read_text(properties[name][0]) if name in properties else ""


def _square(value: bytes, size: int) -> str:
    text = value.decode(errors="replace").strip()
    places = [ascii_lowercase.find(letter) for letter in text.lower()]
    if len(places) != 2 or not all(0 <= place < size for place in places):
        raise Error(f"{quote(text)} is no point of the board")
    return square_name(places[0], size - 1 - places[1])


def _rule_of(text: str) -> str | None:
    return "renju" if _RENJU_OPENINGS.search(text) else _RULES.get(text.lower())


def _read_game(root: Properties, given: Gomoku | None, overrides: bool) -> Gomoku:
    # Programs made for Go save Gomoku as GM[1], and ZJRenju as GM[5].
    if _text(root, "GM").strip() not in ("", "1", "4", "5"):
        raise Error(f"GM is {quote(_text(root, 'GM'))}, which is not Gomoku")
    width, _, height = _text(root, "SZ").partition(":")
    if height and height.strip() != width.strip():
        raise Error("the board must be square")
    size, stated = width.strip(), _text(root, "RU").strip()
    rule = _rule_of(stated)
    if stated and not (rule or given):
        raise Error(
            f"RU is {quote(stated)}; say which rule that is, as in --game gomoku:rule=renju"
        )
    if size and not size.isdecimal():
        raise Error(f"SZ is {quote(size)}, which is no size")
    return gomoku_of(size, rule, given, overrides)


def _read_start(game: Gomoku, nodes: Sequence[Properties], first_colour: str) -> Position:
    rows = [["."] * game.size for _ in range(game.size)]
    for properties in nodes:
        for name, symbol in (("AB", "x"), ("AW", "o"), ("AE", ".")):
            for value in properties.get(name, []):
                corners = [read_square(_square(part, game.size)) for part in value.split(b":", 1)]
                columns, heights = zip(*corners, strict=True)
                for row in range(min(heights), max(heights) + 1):
                    for column in range(min(columns), max(columns) + 1):
                        rows[row][column] = symbol
        first_colour = _text(properties, "PL").strip() or first_colour
    lines = list(map("".join, rows))
    black, white = map("".join(lines).count, "xo")
    return game.position(write_grid(lines, first_colour.lower() or "bw"[black > white]))


def _read_ruling(text: str) -> Outcome | None:
    winner, _, how = text.strip().upper().partition("+")
    if winner in ("0", "DRAW", "JIGO") or how.strip() == "DRAW":
        return Outcome(None, None, "adjudication")
    if winner not in ("B", "W"):
        return None
    return Outcome(_COLOURS.index(winner), None, _RULINGS.get(how[:1], "adjudication"))


def _colour(properties: Properties) -> str | None:
    return next((colour for colour in _COLOURS if colour in properties), None)


def _read(parse: Callable[[], Any], given: Gomoku | None, overrides: bool) -> Record:
    tree = parse()
    root = tree.sequence[0]
    game = _read_game(root, given, overrides)
    opening = next((index for index, node in enumerate(tree.sequence) if _colour(node)), None)
    set_up = tree.sequence[: None if opening is None else max(opening, 1)]
    colours = filter(None, map(_colour, sgf_grammar.main_sequence_iter(tree)))
    start = _read_start(game, set_up, next(colours, ""))
    builder = Builder(start, (_text(root, "PB"), _text(root, "PW")))
    pending, main_end = [(tree, builder.origin, 0)], None
    while pending:
        branch, place, depth = pending.pop()
        check_nesting(depth)
        for index, properties in enumerate(branch.sequence):
            if properties.keys() & {"AB", "AW", "AE"} and (depth or index >= len(set_up)):
                raise Error(f"after move {place.ply}: stones can be set up only before the moves")
            place = _read_node(builder, place, properties, game.size)
        pending += ((child, place, depth + 1) for child in reversed(branch.children))
        main_end = main_end or (None if branch.children else place)
    builder.end_main_line(main_end or builder.origin)
    headers = builder.record.headers = read_headers(root)
    rules, result = _text(root, "RU").strip(), _text(root, "RE").strip()
    if rules and rules.lower() not in _RULES:
        headers["Rules"] = rules
    if result and not _read_ruling(result):
        headers["Result"] = result
    return builder.finish(_read_ruling(result))


def _read_node(builder: Builder, place: Place, properties: Properties, size: int) -> Place:
    if colour := _colour(properties):
        value = properties[colour][0].strip().lower()
        passes = not value or (value == b"tt" and size < 20)
        try:
            if len(properties.get("B", []) + properties.get("W", [])) > 1:
                raise Error("one node holds two moves")
            if colour != _COLOURS[(place.position.turn + place.node.passes) % 2]:
                raise Error(f"{colour} moves out of turn")
            square = "" if passes else _square(value, size)
        except Error as error:
            raise Error(f"move {place.ply + 1}: {error}") from None
        place = builder.play_pass(place) if passes else builder.play(place, square)
    place.node.comment = "\n".join(filter(None, [place.node.comment, _text(properties, "C")]))
    for point, _, label in (value.partition(b":") for value in properties.get("LB", [])):
        with contextlib.suppress(Error):  # a label off the board is no reason to lose the game
            place.node.labels[_square(point, size)] = read_text(label)
    return place


def write(records: Sequence[Record]) -> str:
    return "".join(map(_write_one, records))


def _values(*texts: str) -> list[bytes]:
    return [write_text(text) for text in texts if text]


def _write_one(record: Record) -> str:
    start, game = record.start, record.start.game
    if not isinstance(game, Gomoku):
        raise Error("an SGF file holds only gomoku; use .ply")

    def point(column: int, row: int) -> str:
        return ascii_lowercase[column] + ascii_lowercase[game.size - 1 - row]

    def stones(side: int) -> list[str]:
        rows = enumerate(game.view(start.board()).owners)
        return [
            point(column, row)
            for row, owners in rows
            for column, owner in enumerate(owners)
            if owner == side
        ]

    headers, rules = dict(record.headers), game.rule.capitalize()
    if game.rule == "renju" and _RENJU_OPENINGS.search(headers.get("Rules", "")):
        rules = headers.pop("Rules")
    root = {
        "FF": ["4"],
        "GM": ["4"],
        "SZ": [str(game.size)],
        "RU": [rules],
        "PB": [clean_name(record.players[0])],
        "PW": [clean_name(record.players[1])],
        "RE": [_write_result(record.outcome)],
        "AB": stones(0),
        "AW": stones(1),
        "PL": [_COLOURS[start.turn] * (start != game.start())],
    }
    last, places = record.root.end(), range(game.size)
    points = {square_name(column, row): point(column, row) for column in places for row in places}

    def children(node: Node) -> list[Node]:
        side = start.turn if node is record.root else 1 - node.side
        if node is last and record.foul:
            return [Node(record.foul, side)]
        if node.passes and not node.children:
            return [Node("pass", side, passes=node.passes - 1)]
        return node.branches()

    def properties(node: Node) -> Properties:
        labels = [f"{points[cell]}:{text}" for cell, text in node.labels.items() if cell in points]
        texts = {"C": [node.comment], "LB": labels} | (root if node is record.root else {})
        filled = {name: values for name in texts if (values := _values(*texts[name]))}
        if node is record.root:
            return filled | write_headers(headers)
        move = {_COLOURS[node.side]: [points.get(node.move, "").encode()]}
        return filled | move if node.move else {}

    tree = sgf_grammar.make_coarse_game_tree(record.root, children, properties)
    # A reader must know the encoding before it meets any text.
    text = sgf_grammar.serialise_game_tree(tree).decode()
    return str(text.replace("FF[4]", "FF[4]CA[UTF-8]", 1))


def _write_result(outcome: Outcome | None) -> str:
    if outcome is None or outcome.winner is None:
        return "0" if outcome else ""
    how = {"resignation": "R", "forfeit": "F", "foul": "F"}.get(outcome.reason, "")
    return f"{_COLOURS[outcome.winner]}+{how}"
