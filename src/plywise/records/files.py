"""Reads and writes files of games, in whichever format they are."""

import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePath

from plywise.core.game import Game
from plywise.errors import Error, RecordError, either, quote
from plywise.games import catalogue
from plywise.records import plain, psq, sav, sgf
from plywise.records.reading import Reader
from plywise.records.record import Record
from plywise.replacing import replace_file

MAX_BYTES = 32 << 20
MAX_FAULTS = 1000
SUFFIXES = (".ply", ".sav", ".psq", ".sgf")

FaultHandler = Callable[[RecordError], object]


def _warn(error: RecordError) -> None:
    warnings.warn(str(error), stacklevel=4)


def read_games(
    path: str | os.PathLike[str], game: Game | str | None = None, *, on_error: FaultHandler = _warn
) -> list[Record]:
    """The games in a `.ply`, `.sav`, `.psq` or SGF file.

    `game` supplies what the file does not say, such as a rule. A damaged game is left out and
    given to `on_error`, which warns by default. If no game can be read, `RecordError` is raised.
    """
    return list(parse_games(read_bytes(path), Path(path).name, game, on_error).values())


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError, TypeError) as error:
        raise RecordError(f"{quote(str(path))}: {getattr(error, 'strerror', error)}") from None


def parse_games(
    content: bytes, name: str, game: Game | str | None, on_error: FaultHandler
) -> dict[int, Record]:
    """Like `read_games`, for the content of a file of this name. Games are numbered from 1."""
    game = game if game is None or isinstance(game, Game) else catalogue.game(game)
    records: dict[int, Record] = {}
    faults: list[str] = []
    try:
        for number, read in enumerate(_split(content, name, game), 1):
            try:
                records[number] = read()
            except Error as error:
                faults.append(f"game {number}, {error}")
            if len(faults) == MAX_FAULTS:
                faults.append(f"{MAX_FAULTS} games are damaged, so the rest was not read")
                break
    except Error as error:
        faults.append(str(error))
    if not records:
        raise RecordError(f"{quote(name)}: {faults[0] if faults else 'it holds no game'}")
    for fault in faults:
        on_error(RecordError(f"{quote(name)}: {fault}"))
    return records


def _decode(content: bytes, encoding: str) -> str:
    try:
        text = content.decode(encoding, "replace")
    except (LookupError, ValueError):
        raise Error(f"its encoding {quote(encoding)} is unknown") from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _split(content: bytes, name: str, game: Game | None) -> Iterator[Reader]:
    if len(content) > MAX_BYTES:
        raise Error(f"it is larger than the limit of {MAX_BYTES >> 20}M")
    if b"\0" in content:
        raise Error("it is not text in UTF-8")
    text, suffix = _decode(content, "utf-8"), PurePath(name).suffix.lower()
    if not text.strip():
        return iter(())
    if suffix not in SUFFIXES:
        formats = {".ply": plain, ".psq": psq, ".sgf": sgf, ".sav": sav}
        suffix = next((key for key, module in formats.items() if module.recognises(text)), ".ply")
    match suffix:
        case ".sav":
            return sav.split(text, game, name)
        case ".psq":
            return psq.split(text, game)
        case ".sgf":
            return sgf.split(_decode(content, sgf.encoding_of(content)), game)
    return plain.split(text, game)


def format_games(records: Sequence[Record], name: str) -> str:
    """The content for a file of this name, in the format of its suffix."""
    try:
        match PurePath(name).suffix.lower():
            case ".ply" | ".txt":
                return plain.write(records)
            case ".sav":
                return sav.write(records, name)
            case ".psq":
                return psq.write(records)
            case ".sgf":
                return sgf.write(records)
        raise Error(f"end its name in {either(SUFFIXES)}")
    except Error as error:
        raise RecordError(f"cannot write {quote(name)}: {error}") from None


def describe_loss(records: Sequence[Record], name: str) -> str | None:
    """What the format of this name has no room for."""
    suffix, lost = PurePath(name).suffix.lower(), []
    if suffix in (".sav", ".psq"):
        nodes = [node for record in records for node in record.root.walk()]
        lost += ["variations"] * any(len(node.children) > 1 for node in nodes)
        lost += ["comments"] * any(node.comment for node in nodes)
    if suffix in (".sgf", ".psq") and any(record.swap2_stones for record in records):
        lost.append("Swap2: its stones will read as moves")
    if suffix == ".psq" and not records[0].outcome:
        lost.append("unfinished games: it will read as forfeited")
    return f"A {suffix} file has no room for {either(lost)}." if lost else None


def write_games(path: str | os.PathLike[str], records: Sequence[Record]) -> None:
    """Write the games in the format that the name ends in. A failure leaves any old file whole."""
    target = Path(path)
    content = format_games(records, target.name).encode(errors="replace")
    try:
        replace_file(target, content)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise RecordError(f"cannot write {quote(str(path))}: {cause}") from None
