"""SGF for Gomoku, with variations, comments and set-up stones. sgfmill reads the grammar."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from string import ascii_lowercase
from typing import Any

from sgfmill import sgf_grammar

from plywise.core.game import Game, Outcome, Position, Ruling
from plywise.core.grid import read_square, square_name, write_grid
from plywise.errors import Error, quote
from plywise.games import catalogue
from plywise.games.gomoku.game import Gomoku
from plywise.records.reading import Reader, check_nesting
from plywise.records.record import Builder, Node, Place, Record

Properties = dict[str, list[bytes]]

_COLOURS = "BW"
# c-gomoku-cli writes Gomocup's codes.
_RULES = {"0": "freestyle", "1": "standard", "4": "renju", "gomoku": "freestyle", "rif": "renju"}
_RULINGS: dict[str, Ruling] = {"R": "resignation", "F": "forfeit", "T": "forfeit"}
_ROOT = re.compile(rb"\(\s*;(?=[^;()]{0,500}?\b(?:FF|GM|SZ)\[)")


def recognises(text: str) -> bool:
    return bool(re.search(r"\(\s*;\s*[A-Za-z]{1,20}\s*\[", text))


def encoding_of(content: bytes) -> str:
    match = re.search(rb"(?<![A-Z])CA\[\s*([\w.:-]{1,40})\s*\]", content)
    return match[1].decode() if match else "utf-8"


def split(text: str, game: Game | None) -> Iterator[Reader]:
    if game is not None and not isinstance(game, Gomoku):
        raise Error(f"an SGF file cannot hold {game}")
    content = text.encode(errors="replace")
    try:
        trees = sgf_grammar.parse_sgf_collection(content)
    except ValueError:
        # The parser gives up at the first fault, so find the games by their first properties.
        starts = [match.start() for match in _ROOT.finditer(content)] or [0]
        line = 1 + content.count(b"\n", 0, starts[0])
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            yield partial(_read_alone, content[start:end], line, game)
            line += content.count(b"\n", start, end)
    else:
        yield from (partial(_read, tree, game) for tree in trees)


def _read_alone(content: bytes, line: int, game: Gomoku | None) -> Record:
    try:
        tree = sgf_grammar.parse_sgf_game(content)
    except ValueError as error:
        line += content.count(b"\n", 0, sgf_grammar.tokenise(content)[1])
        raise Error(f"line {line}: the SGF is broken there or just after ({error})") from None
    return _read(tree, game)


def _text(properties: Properties, name: str) -> str:
    return str(sgf_grammar.text_value(properties.get(name, [b""])[0]).decode(errors="replace"))


def _square(value: bytes, size: int) -> str:
    text = value.decode(errors="replace").strip()
    places = [ascii_lowercase.find(letter) for letter in text.lower()]
    if len(places) != 2 or not all(0 <= place < size for place in places):
        raise Error(
            f"{quote(text)} is no point of the board" + ", and passing is no move" * (not text)
        )
    return square_name(places[0], size - 1 - places[1])


def _read_game(root: Properties, given: Gomoku | None) -> Gomoku:
    # Programs made for Go save Gomoku as GM[1].
    if _text(root, "GM").strip() not in ("", "1", "4"):
        raise Error(f"GM is {quote(_text(root, 'GM'))}, which is not Gomoku")
    width, _, height = _text(root, "SZ").partition(":")
    if height and height.strip() != width.strip():
        raise Error("the board must be square")
    size, rule = (
        width.strip() or str(given.size if given else 15),
        _text(root, "RU").strip().lower(),
    )
    rule = given.rule if given else _RULES.get(rule, rule or "freestyle")
    if rule not in _RULES.values():
        raise Error(f"RU is {quote(rule)}; say which rule that is, as in --game gomoku:rule=renju")
    if not size.isdigit():
        raise Error(f"SZ is {quote(size)}, which is no size")
    game = catalogue.game(f"gomoku:size={size},rule={rule}")
    assert isinstance(game, Gomoku)
    return game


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
    return game.position(write_grid(list(map("".join, rows)), first_colour.lower()))


def _read_ruling(text: str) -> Outcome | None:
    winner, _, how = text.strip().upper().partition("+")
    if winner in ("0", "DRAW"):
        return Outcome(None, None, "adjudication")
    if winner not in ("B", "W"):
        return None
    return Outcome(_COLOURS.index(winner), None, _RULINGS.get(how[:1], "adjudication"))


def _colour(properties: Properties) -> str | None:
    return next((colour for colour in _COLOURS if colour in properties), None)


def _read(tree: Any, given: Gomoku | None) -> Record:
    root = tree.sequence[0]
    game = _read_game(root, given)
    opening = next((index for index, node in enumerate(tree.sequence) if _colour(node)), None)
    set_up = tree.sequence[: None if opening is None else max(opening, 1)]
    colours = filter(None, map(_colour, sgf_grammar.main_sequence_iter(tree)))
    start = _read_start(game, set_up, next(colours, "B"))
    builder = Builder(start, (_text(root, "PB"), _text(root, "PW")))
    pending = [(tree, builder.origin, 0)]
    while pending:
        branch, place, depth = pending.pop()
        check_nesting(depth)
        for index, properties in enumerate(branch.sequence):
            if properties.keys() & {"AB", "AW", "AE"} and (depth or index >= len(set_up)):
                raise Error(f"after move {place.ply}: stones can be set up only before the moves")
            place = _read_node(builder, place, properties, game.size)
        pending += ((child, place, depth + 1) for child in reversed(branch.children))
    return builder.finish(_read_ruling(_text(root, "RE")))


def _read_node(builder: Builder, place: Place, properties: Properties, size: int) -> Place:
    if colour := _colour(properties):
        try:
            if len(properties.get("B", []) + properties.get("W", [])) > 1:
                raise Error("one node holds two moves")
            if colour != _COLOURS[place.position.turn]:
                raise Error(f"{colour} moves out of turn")
            square = _square(properties[colour][0], size)
        except Error as error:
            raise Error(f"move {place.ply + 1}: {error}") from None
        place = builder.play(place, square)
    place.node.comment = "\n".join(filter(None, [place.node.comment, _text(properties, "C")]))
    return place


def write(records: Sequence[Record]) -> str:
    return "".join(map(_write_one, records))


def _values(*texts: str) -> list[bytes]:
    return [sgf_grammar.escape_text(text.encode()) for text in texts if text]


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

    root = {
        "FF": ["4"],
        "GM": ["4"],
        "CA": ["UTF-8"],
        "SZ": [str(game.size)],
        "RU": [game.rule.capitalize()],
        "PB": [record.players[0]],
        "PW": [record.players[1]],
        "RE": [_write_result(record.outcome)],
        "AB": stones(0),
        "AW": stones(1),
        "PL": [_COLOURS[start.turn] * (start != game.start())],
    }
    last = record.root.end()
    foul = [Node(record.foul, record.final.turn)] if record.foul else []

    def properties(node: Node) -> Properties:
        own = {_COLOURS[node.side]: [point(*read_square(node.move))]} if node.move else root
        filled = {name: _values(*texts) for name, texts in (own | {"C": [node.comment]}).items()}
        return {name: values for name, values in filled.items() if values}

    tree = sgf_grammar.make_coarse_game_tree(
        record.root, lambda node: foul if node is last else node.children, properties
    )
    return str(sgf_grammar.serialise_game_tree(tree).decode())


def _write_result(outcome: Outcome | None) -> str:
    if outcome is None or outcome.winner is None:
        return "0" if outcome else ""
    how = {"resignation": "R", "forfeit": "F", "foul": "F"}.get(outcome.reason, "")
    return f"{_COLOURS[outcome.winner]}+{how}"
