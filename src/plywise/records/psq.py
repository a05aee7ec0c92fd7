"""Piskvork's `.psq`: a heading, `x,y,ms` a move from 1,1 at the top left, then names and status.

The result field is no colour, so the moves decide. A game that they do not end was forfeited.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from plywise.core.game import Game, Outcome
from plywise.core.grid import read_square, square_name
from plywise.errors import Error, quote
from plywise.games import catalogue
from plywise.games.gomoku.game import Gomoku
from plywise.records.reading import Reader, at_line
from plywise.records.record import Builder, Record

_HEADING = re.compile(r"(?im)^[ \t\ufeff\"]*piskvorky[ \t]+([0-9]{1,9})x([0-9]{1,9})")
_MOVE = re.compile(r"([0-9]{1,9}),([0-9]{1,9}),-?[0-9]{1,12}")
_STATUS = re.compile(r"-?[0-9]+")
_LEAGUE = re.compile(r"[0-9],([^\W\d].*)")


def recognises(text: str) -> bool:
    return bool(_HEADING.search(text))


def split(text: str, game: Game | None) -> Iterator[Reader]:
    if game is not None and not isinstance(game, Gomoku):
        raise Error(f"a .psq file cannot hold {game}")
    lines = text.split("\n")
    starts = [index for index, line in enumerate(lines) if _HEADING.match(line)]
    if not starts:
        raise Error("line 1: expected a heading such as 'Piskvorky 15x15, 11:11, 0'")
    for first, end in zip(starts, [*starts[1:], None], strict=True):
        yield partial(_read, lines[first:end], first + 1, game)


def _read(lines: list[str], first_line: int, given: Gomoku | None) -> Record:
    moves: list[tuple[int, int, int]] = []
    names: list[str] = []
    league, closing = "", None
    for number, line in enumerate(lines[1:], first_line + 1):
        fields = ",".join(re.findall(r'[^\s,;"]+', line))
        if move := _MOVE.fullmatch(fields):
            if closing:
                raise Error(f"line {closing[0]}: expected x,y,ms, not {quote(closing[1])}")
            moves.append((number, int(move[1]), int(move[2])))
        elif fields:
            closing = closing or (number, line.strip())
            if match := _LEAGUE.fullmatch(fields):
                league = match[1].lower()
            elif re.match("-?[0-9]+,", line.strip()) or (not names and re.match("[0-9]+,", fields)):
                raise Error(f"line {number}: expected x,y,ms, not {quote(line.strip())}")
            elif not _STATUS.fullmatch(fields):
                names.append(line)

    heading = _HEADING.match(lines[0])
    assert heading
    with at_line(first_line):
        size = int(heading[1])
        if size != int(heading[2]):
            raise Error("the board must be square")
        if "caro" in league and not given:
            raise Error("its league plays caro, which is none of our rules")
        named = next((rule for rule in ("renju", "standard") if rule in league), "freestyle")
        game = catalogue.game(f"gomoku:size={size},rule={given.rule if given else named}")
    builder = Builder(game.start(), [*names, "", ""])
    place = builder.origin
    for number, across, down in moves:
        with at_line(number):
            if not (0 < across <= size and 0 < down <= size):
                raise Error(f"move {place.ply + 1}: {across},{down} is off the board")
            place = builder.play(place, square_name(across - 1, size - down))
    return builder.finish(Outcome(1 - place.position.turn, None, "forfeit"))


def write(records: Sequence[Record]) -> str:
    if len(records) != 1:
        raise Error("a .psq file holds one game; use .sgf or .ply")
    [record] = records
    game = record.start.game
    if not isinstance(game, Gomoku) or record.start != game.start():
        raise Error("a .psq file holds only gomoku, from the empty board; use .ply")
    squares = map(read_square, [*record.moves, *filter(None, [record.foul])])
    outcome = record.outcome
    result = 0 if outcome is None or outcome.winner is None else outcome.winner + 1
    # A name that looks like a move or a status would be read as one.
    names = (
        re.sub(r'^(?=[-\d\s,;"]|(?i:piskvorky))', "_", record.name_of(side)) for side in (0, 1)
    )
    lines = [
        f"Piskvorky {game.size}x{game.size}, 11:11, 0",
        *(f"{column + 1},{game.size - row},0" for column, row in squares),
        *names,
        "-1",
        f"{result},{game.rule.capitalize()}",
    ]
    return "".join(f"{line}\r\n" for line in lines)
