"""Our own record, `.ply`: text that holds any game. docs/records.md describes version 1."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast, get_args

from plywise.core.game import Game, Outcome, Ruling
from plywise.errors import Error, either, quote
from plywise.games import catalogue
from plywise.games.gomoku.game import Gomoku
from plywise.records.reading import Reader, at_line, check_nesting
from plywise.records.record import Builder, Node, Place, Record

VERSION = 1
_LINE_WIDTH = 100
_COMMENT = r"\{(?:[^\\{}]|\\.)*+\}"
# A comment is matched only to be passed over, since it may quote a heading.
_HEADING = re.compile(rf"(?ims){_COMMENT}|^[ \t\ufeff]*(plywise[ \t]+record\b[^\n]*)")
_FIELD = re.compile(r"(?i)\s*(game|position|first|second|ruling|swap2)[ \t]*[:=]([^\n]*)")
_TOKEN = re.compile(rf"(?s){_COMMENT}|[(){{}}]|[^(){{}}\n]+")


def recognises(text: str) -> bool:
    return any(match[1] for match in _HEADING.finditer(text))


def split(text: str, game: Game | None) -> Iterator[Reader]:
    headings = [match for match in _HEADING.finditer(text) if match[1]]
    if not headings:
        yield partial(_read, text, 1, game)
    line, counted = 1, 0
    for heading, end in zip(
        headings, [*(each.start() for each in headings), None][1:], strict=False
    ):
        line += text.count("\n", counted, heading.start())
        counted = heading.start()
        yield partial(_read_headed, heading[1], text[heading.end() : end], line, game)


def _read_headed(heading: str, text: str, line: int, game: Game | None) -> Record:
    if heading.split()[2:] != [str(VERSION)]:
        raise Error(f"line {line}: this Plywise reads record {VERSION}, not {quote(heading)}")
    return _read(text, line, game)


def _read(text: str, first_line: int, game: Game | None) -> Record:
    fields: dict[str, tuple[str, int]] = {}
    offset, line = 0, first_line
    while match := _FIELD.match(text, offset):
        offset, line = match.end(), line + match[0].count("\n")
        if match[1].lower() in fields:
            raise Error(f"line {line}: {match[1]} is given twice")
        fields[match[1].lower()] = match[2].strip(), line

    def field(name: str) -> tuple[str, int]:
        return fields.get(name, ("", first_line))

    with at_line(field("game")[1]):
        if "game" in fields and not catalogue.is_file(field("game")[0]):
            game = catalogue.game(field("game")[0])
        elif "game" in fields and game is None:  # a record must not be able to run a file
            raise Error(f"the game is the file {quote(field('game')[0])}; name it with --game")
        if game is None:
            raise Error("the game is not named; add a line such as 'Game: kalah', or give --game")
    with at_line(field("position")[1]):
        start = game.position(field("position")[0]) if "position" in fields else game.start()
    with at_line(field("ruling")[1]):
        ruling = _read_ruling(field("ruling")[0]) if "ruling" in fields else None
    builder = Builder(start, (field("first")[0], field("second")[0]))
    if "swap2" in fields:
        with at_line(field("swap2")[1]):
            if field("swap2")[0] not in ("3", "5") or not isinstance(game, Gomoku):
                raise Error("Swap2 counts the stones of that opening of gomoku: 3 or 5")
        builder.record.swap2_stones = int(field("swap2")[0])
    _read_moves(builder, text[offset:], line)
    return builder.finish(ruling)


def _read_ruling(text: str) -> Outcome:
    winners = {"first wins": 0, "second wins": 1, "draw": None}
    result, _, reason = " ".join(text.lower().split()).partition(" by ")
    if result not in winners or reason not in get_args(Ruling):
        raise Error(f"a ruling is {either(winners)}, 'by', then {either(get_args(Ruling))}")
    return Outcome(winners[result], None, cast(Ruling, reason))


def _read_moves(builder: Builder, text: str, line: int) -> None:
    # A variation replaces the last move, so it starts from the place before that.
    place, counted = builder.origin, 0
    before: Place | None = None
    waiting: list[tuple[Place, Place, int]] = []
    for match in _TOKEN.finditer(text):
        token, line, counted = (
            match[0],
            line + text.count("\n", counted, match.start()),
            match.start(),
        )
        with at_line(line):
            if token == "(" and before:
                waiting.append((before, place, line))
                check_nesting(len(waiting))
                place, before = before, None
            elif token == ")" and waiting:
                before, place, _ = waiting.pop()
            elif token in ("(", ")", "{", "}"):
                raise Error(f"{token!r} is out of place or has no partner")
            elif token.startswith("{"):
                place.node.comment += re.sub(r"(?s)\\(.)", r"\1", token[1:-1])
            else:
                for word in place.position.game.split_moves(token):
                    before, place = place, builder.play(place, word)
    if waiting:
        raise Error(f"line {waiting[-1][2]}: '(' is never closed")


def write(records: Sequence[Record]) -> str:
    return "\n".join(map(_write_one, records))


def _write_one(record: Record) -> str:
    game, ruling = record.start.game, record.ruling
    fields = {
        "Game": str(game),
        "Position": str(record.start) * (record.start != game.start()),
        "First": record.players[0],
        "Second": record.players[1],
        "Swap2": str(record.swap2_stones or ""),
    }
    if ruling and not record.foul:
        result = {0: "first wins", 1: "second wins", None: "draw"}[ruling.winner]
        fields["Ruling"] = f"{result} by {ruling.reason}"
    lines = [f"Plywise record {VERSION}"]
    lines += [*(f"{name}: {value}" for name, value in fields.items() if value), "", ""]
    for word in (*_words(record.root), *filter(None, [record.foul])):
        if len(lines[-1]) + len(word) >= _LINE_WIDTH:
            lines.append("")
        joined = not lines[-1] or lines[-1].endswith("(") or word == ")"
        lines[-1] += word if joined else f" {word}"
    return "\n".join(lines) + "\n"


def _words(root: Node) -> Iterator[str]:
    def own(node: Node) -> list[str]:
        escaped = re.sub(r"[\\{}]", r"\\\g<0>", node.comment)
        return list(filter(None, [node.move, escaped and f"{{{escaped}}}"]))

    # A node on the stack stands for all that follows it.
    pending: list[Node | str] = [root, *reversed(own(root))]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            yield item
        elif item.children:
            main, *others = item.children
            ahead: list[Node | str] = [*own(main)]
            for other in others:
                ahead += ["(", *own(other), other, ")"]
            pending += reversed([*ahead, main])
