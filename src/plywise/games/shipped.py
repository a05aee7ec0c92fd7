"""The networks and books that come with the package. The docs have the command that made each."""

from pathlib import Path

from plywise.core.books import book_file_stem

_FOLDER = Path(__file__).parent / "networks"
PROOF_ORDER = _FOLDER / "kalah-proof-order.network"
_FILES = {
    "kalah:pits=6,capture=facing": "kalah-facing",
    "kalah:pits=6,capture=always": "kalah-always",
    "kalah:pits=6,capture=never": "kalah-never",
    "othello:size=8": "othello",
    "oware:pits=6,stones=4": "oware",
    "gomoku:rule=freestyle": "gomoku-freestyle",
    "gomoku:rule=standard": "gomoku-standard",
    "gomoku:rule=renju": "gomoku-renju",
    "gomoku:rule=caro": "gomoku-caro",
}


def shipped_network(identity: str) -> Path | None:
    name = _FILES.get(identity)
    return _FOLDER / f"{name}.network" if name else None


def shipped_books(rules: str | None = None) -> list[Path]:
    stem = "*" if rules is None else book_file_stem(rules)
    return sorted((Path(__file__).parent / "books").glob(f"{stem}.*.book"))
