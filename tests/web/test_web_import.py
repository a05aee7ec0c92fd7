"""The server reads all that it writes, and loads no file that a record names."""

import shutil

import pytest
from serving import Server
from support import TIC_TAC_TOE

import plywise

PSQ = "Piskvorky 15x15, 11:11, 0\n8,8,0\nOne\nTwo\n-1\n"
RENJU_9 = "gomoku:size=9,rule=renju"


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    """Two games whose files have one name."""
    return [str(shutil.copy(TIC_TAC_TOE, tmp_path_factory.mktemp("own") / "twin.py")) for _ in "ab"]


@pytest.fixture(scope="module")
def server(tmp_path_factory, twins):
    with Server(TIC_TAC_TOE, *twins, PLYWISE_DATA=tmp_path_factory.mktemp("data")) as running:
        yield running


def send(server, content, **parameters):
    return server.client.post("/api/import", content=content, params=parameters)


def imported(server, content, **parameters):
    answer = send(server, content, **parameters)
    assert answer.is_success and not answer.json()["faults"], answer.text
    [number] = answer.json()["ids"]
    return number


def exported(server, number, format="ply"):
    return server.ask("GET", f"games/{number}/export", format=format)["content"]


def game_of(server, number):
    return server.ask("GET", f"games/{number}")["board"]["game"]


@pytest.mark.thorough
@pytest.mark.parametrize("format", ["ply", "sgf"])
def test_an_export_imports_whatever_its_comments_say(server, format):
    comment = "Notes\nGame: A vs. B\nGame: /home/ada/x.py\nPlywise record 1\nPiskvorky 9x9"
    first = imported(server, f"Game: gomoku\nDate: 2024-01-01\n\nh8 {{{comment}}}", name="a.ply")
    second = imported(server, exported(server, first, format))
    assert exported(server, second) == exported(server, first)
    assert comment in exported(server, second) and "Date: 2024-01-01" in exported(server, second)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "name", ["tic_tac_toe.py", TIC_TAC_TOE, "/home/ada/tic_tac_toe.py", r"C:\ada\tic_tac_toe.py"]
)
def test_a_users_game_is_known_by_the_name_of_its_file(server, name):
    number = imported(server, f"Plywise record 1\nGame: {name}\n\n5 1\n", game="kalah")
    assert exported(server, number) == "Plywise record 1\nGame: tic_tac_toe.py\n\n5 1\n"
    assert game_of(server, number) == str(plywise.game(TIC_TAC_TOE))


def test_of_two_files_of_one_name_the_user_chooses(server, twins):
    assert "several games called 'twin.py'" in send(server, "Game: twin.py\n5").text
    assert game_of(server, imported(server, "Game: twin.py\n5", game=twins[1])) == twins[1]
    assert game_of(server, imported(server, f"Game: {twins[0]}\n5", game=twins[1])) == twins[0]


def test_no_file_that_a_record_names_is_loaded(server, tmp_path):
    for name, status in (("trap.py", 422), ("tic_tac_toe.py", 200)):
        (tmp_path / name).write_text(f"open({str(tmp_path / 'sprung')!r}, 'w').close()")
        answer = send(server, f"Game: {tmp_path / name}\n\n5\n", game=TIC_TAC_TOE)
        assert answer.status_code == status
    assert not (tmp_path / "sprung").exists()


@pytest.mark.parametrize(
    ("name", "content", "choice", "game"),
    [
        ("a.sgf", "(;SZ[15]RU[Standard];B[hh])", RENJU_9, "gomoku:rule=standard"),
        ("a.sgf", "(;RU[0];B[hh])", RENJU_9, "gomoku:size=9"),
        ("a.sgf", "(;SZ[15];B[hh])", RENJU_9, "gomoku:rule=renju"),
        ("a.sgf", "(;SZ[15]RU[Japanese];B[hh])", RENJU_9, "gomoku:rule=renju"),
        ("a.sgf", "(;SZ[15];B[hh])", "kalah", "gomoku"),
        ("a.psq", PSQ + "1,Standard1", RENJU_9, "gomoku:rule=standard"),
        ("a.psq", PSQ + "1,Fastgame", RENJU_9, "gomoku"),
        ("a.psq", PSQ, RENJU_9, "gomoku:rule=renju"),
        ("a.psq", PSQ, "pawns", "gomoku"),
        ("a-4x3.sav", "H0 C1", "kalah:capture=never", "kalah:pits=4,stones=3,capture=never"),
        ("a.sav", "H0 C1", "mancala", "mancala"),
        ("a.sav", "H0 H1", "relay", "kalah"),
        ("a.sav", "H0 H1", "gomoku", "kalah"),
        ("a.ply", "Game: mancala\n1", "gomoku", "mancala"),
        ("a.ply", "e5", RENJU_9, RENJU_9),
    ],
)
def test_the_choice_of_game_only_fills_gaps(server, name, content, choice, game):
    number = imported(server, content, name=name, game=choice)
    assert game_of(server, number) == str(plywise.game(game))


@pytest.mark.thorough
def test_a_large_opening_tree_imports_and_opens(server):
    points = [column + row for column in "abcdefghijklmno" for row in "abcdefghijklmno"]
    replies = "".join(f"(;W[{point}])" for point in points[:150])
    tree = "".join(f"(;B[{point}]LB[aa:A]{replies})" for point in points[150:])
    number = imported(server, f"(;GM[1]CA[GB2312]SZ[15]{tree})")
    assert game_of(server, number) == str(plywise.game("gomoku"))
    assert exported(server, number, "sgf").count("W[") == 75 * 150


def test_too_many_games_are_refused(server):
    answer = send(server, "(;SZ[5])" * 60_000)
    assert (answer.status_code, "at most 1,000 games" in answer.text) == (413, True)
