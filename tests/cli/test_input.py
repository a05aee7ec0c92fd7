"""What people type is read as they mean it, or refused in one line."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import plywise
from plywise.records.judge import read_cases

KALAH, PAWNS, GOMOKU = map(plywise.game, ("kalah", "pawns", "gomoku:size=5"))
CASE = ".ppp\n....\n.PPP\n....\n"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("chess", "unknown game 'chess'; use kalah"),
        ("kalah:holes=3", "no option 'holes'; use pits, stones or capture"),
        ("relay:capture=never", "no option 'capture'"),
        ("kalah:pits=13", "pits cannot be '13'; use a whole number from 1 to 12"),
        ("kalah:stones=0", "from 1 to 20"),
        ("kalah:pits", "pits cannot be ''"),
        ("kalah:pits=3,pits=4", "given twice"),
        ("pawns:ranks=2", "from 3 to 8"),
        ("gomoku:rule=pente", "use freestyle, standard, renju or caro"),
        ("gomoku:size=" + "9" * 5000, "from 5 to 22"),
    ],
)
def test_bad_games(name, cause):
    with pytest.raises(plywise.GameError, match=cause):
        plywise.game(name)


def test_game_names_are_read_loosely():
    assert plywise.game(" Mancala : PITS = 6, ") == plywise.game("kalah:stones=4")


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        (KALAH, "", "expected south pits"),
        (KALAH, "1,1,1,1,1,1/0/1,1,1,1,1,1/0", "then s or n"),
        (KALAH, "1,1,1/0/1,1,1/0 s", "south has 3 pits, but the game has pits=6"),
        (KALAH, "1,1,1,1,1,-1/0/1,1,1,1,1,1/0 s", "'-1' is not a number"),
        (KALAH, "1,1,1,1,1,1/0,0/1,1,1,1,1,1/0 s", "south's store"),
        (KALAH, "1,1,1,1,1,1/469/1,1,1,1,1,1/0 s", "481 stones; the most is 480"),
        (PAWNS, "pppp/..../..../PPPP", "w or b"),
        (PAWNS, "pppp/.../..../PPPP w", "row 2 from the top is 3 long"),
        (PAWNS, "pppp/.q../..../PPPP w", "'q' in row 2"),
        (PAWNS, "ppp/.../PPP w", "files=3,ranks=3"),
        (PAWNS, "P.../..../..../p... w", "both sides have reached"),
        (GOMOKU, "xxxxx/ooooo/...../...../..... b", "both sides have five"),
        (GOMOKU, "...../..... b", "size=5"),
        (GOMOKU, "." * 200_000, "at most 100000 characters"),
        (GOMOKU, None, "expected text"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_positions(game, text, cause):
    with pytest.raises(plywise.PositionError, match=cause):
        game.position(text)


def test_positions_are_read_loosely():
    assert KALAH.position("\ufeff6, 6, 6, 6, 6, 6 / 0 / 6 6 6 6 6 6 / 0  S\r\n") == KALAH.start()
    assert PAWNS.position("pppp\r\n....\r\n....\r\nPPPP\r\nW") == PAWNS.start()


def test_a_position_that_has_ended_is_swept():
    assert str(KALAH.position("0,0,0,0,0,0/3/1,2,0,0,0,0/1 n")) == "0,0,0,0,0,0/3/0,0,0,0,0,0/4 n"
    assert plywise.game("relay").position("0,0,0,0,0,0/3/1,2,0,0,0,0/1 n").moves() == ["1", "2"]


@pytest.mark.parametrize(
    ("game", "moves", "kind", "cause"),
    [
        (
            KALAH,
            "1 1",
            plywise.IllegalMoveError,
            r"'1' \(number 2 in the list\): south's pit 1 is empty",
        ),
        (KALAH, "7", plywise.IllegalMoveError, "from 1 to 6"),
        (KALAH, "0", plywise.IllegalMoveError, "no such pit"),
        (KALAH, "x", plywise.UnreadableMoveError, "a pit number"),
        (KALAH, None, plywise.UnreadableMoveError, "a pit number"),
        (KALAH, "1 " * 60_000, plywise.UnreadableMoveError, "at most"),
        (PAWNS, "a1a3", plywise.IllegalMoveError, "exactly one square ahead"),
        (PAWNS, "a1b2", plywise.IllegalMoveError, "nothing to capture on b2"),
        (PAWNS, "a4a3", plywise.IllegalMoveError, "white has no pawn on a4"),
        (PAWNS, "a1a2 a4a3 a2a3", plywise.IllegalMoveError, "a3 is taken"),
        (PAWNS, "e1e2", plywise.IllegalMoveError, "from a1 to d4"),
        (PAWNS, "a2", plywise.UnreadableMoveError, "two squares"),
        (GOMOKU, "a1a1", plywise.IllegalMoveError, "taken"),
        (GOMOKU, "a0", plywise.IllegalMoveError, "from a1 to e5"),
        (GOMOKU, "3,3", plywise.UnreadableMoveError, "such as c3"),
        (GOMOKU, "a1b1a2b2a3b3a4b4a5b5", plywise.IllegalMoveError, "'b5'.*the game is over"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_moves(game, moves, kind, cause):
    with pytest.raises(kind, match=cause):
        game.start().play(moves)


@pytest.mark.parametrize(
    ("game", "typed", "clean"),
    [
        (KALAH, "[1,4].", "1 4"),
        (KALAH, "\ufeff1;\r\n\r\n4\r\n", "1 4"),
        (KALAH, [1, "4"], "1 4"),
        (PAWNS, "1. A1-A2 b4-b3 2. a2xb3", "a1a2 b4b3 a2b3"),
        (PAWNS, "a1a2b4b3", "a1a2 b4b3"),
        (GOMOKU, "C3d4,E5", "c3 d4 e5"),
        (GOMOKU, "1.c3 d4\n2. e5.", "c3 d4 e5"),
    ],
)
def test_moves_are_read_loosely(game, typed, clean):
    assert game.start().play(typed) == game.start().play(clean.split())


@pytest.mark.parametrize(
    "limit",
    [
        *({"time": value} for value in (0, -1, float("nan"), float("inf"), "1", True)),
        *({"depth": value} for value in (0, 1001, 2.5, 10**5000)),
        *({"memory": value} for value in (0, "512", "lots", "2T", -1, 1.5)),
        {"nodes": 0},
        {"nodes": 2**63},
        {"lines": 0},
        {"threads": 0},
        {"threads": 257},
        {"seed": -1},
    ],
    ids=lambda limit: next(iter(limit)),
)
def test_bad_limits(limit):
    with pytest.raises(plywise.LimitError, match=f"^{next(iter(limit))} cannot be .*; use"):
        plywise.analyse(KALAH.start(), **limit)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "line 1: expected the number of cases"),
        (CASE, "line 1: expected the number of cases"),
        ("999999\n", "up to 100000"),
        ("2\n\n" + CASE, "line 6: the input ends after 0 of the four rows of case 2"),
        ("1\n\n" + CASE[:-5], "line 5: the input ends after 3"),
        ("1\n\n.ppp\n...\n.PPP\n....\n", "line 4: '...' is not a row"),
        ("1\n\n" + CASE + "\n" + CASE, "line 8: '.ppp' is beyond the count"),
        ("1\nP...\n....\n....\np...\n", "line 5: .*both sides"),
    ],
)
def test_bad_judge_files(text, cause):
    with pytest.raises(plywise.PositionError, match=cause):
        read_cases(text)


@pytest.mark.thorough
@given(
    st.sampled_from([KALAH, PAWNS, GOMOKU]),
    st.text(max_size=40) | st.text("0123459,/ .snwbxopPaeh\n-²", max_size=40),
)
def test_any_text_is_read_or_refused_in_one_line(game, text):
    readers = plywise.game, lambda text: plywise.game(f"kalah:{text}"), read_cases
    for read in (*readers, game.position, game.start().play):
        try:
            read(text)
        except plywise.Error as error:
            assert str(error).isprintable()
