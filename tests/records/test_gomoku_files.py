"""The files of PlayOK, RenLib, Yixin-Board, Piskvork and renju.net."""

import contextlib
import pickle
import random

import pytest
from support import run

import plywise
from plywise import Outcome, Record, RecordError
from plywise.playing.session import GameSession
from plywise.records import renlib
from plywise.records.files import encode_games, parse_games
from plywise.records.library import Library

HEADER = b"\xffRenLib\xff\x03\x04" + b"\xff" * 10
RENJU = plywise.game("gomoku:rule=renju")
PLAYOK = """[Event "?"]
[Site "PlayOK"]
[Date "2021.02.03"]
[Black "ada"]
[White "ben"]
[Result "{result}"]
[GameType "61,15"]
[BlackElo "1500"]
[WhiteElo "1600"]

1. h8 i9 2. c3 {moves} {result}
"""
RIF = """<?xml version="1.0" encoding="UTF-8"?>
<database>
<rules><rule id="1" name="Taraguchi-10"/><rule id="2" name="Gomoku - Swap 2"/></rules>
<players><player id="7" name="Ada" surname="Ash"/><player id="9" name="Ben" surname=""/></players>
<tournaments><tournament id="4" name="Spring &amp; Co" start="2020-03-01"/></tournaments>
<games>
<game id="1" tournament="4" round="2" rule="1" black="7" white="9" bresult="0.5" alt="j9">
<move>h8 i9 j10</move></game>
<game id="2" rule="2" black="9" white="7" bresult="0"><move>a1 b2</move></game>
</games></database>
"""
TEXTS = {
    "a.txt": PLAYOK.format(moves="black 3. d4 e5", result="0-1"),
    "a.rif": RIF,
    "a.rec": "Ada\nBen\n10,10,0\n9,9,125\n10,9,0\n-1\n",
    "a.sav": "15\n15\n3\n7 7\n6 8\n0 14\n",
}
# h8, with a comment; then i9 and its sequel j10, or h9, labelled "a"; a lone label on g7.
LIBRARY = HEADER + b"\x00\x00\x78\x08Top\x08two\r\nthree\0\0\x69\x80\x5a\x40"
LIBRARY += b"\x68\xc1\x00\x01a\0\x87\x43\x00\x01bb\0\0"


def read_all(content, name, game=None):
    faults, content = [], content.encode() if isinstance(content, str) else content
    return list(parse_games(content, name, game, faults.append).values()), list(map(str, faults))


def read(content, name, game=None):
    [record], faults = read_all(content, name, game)
    assert not faults
    return record


def shape(record):
    return [(node.path(), node.side, node.comment, node.labels) for node in record.root.walk()]


def summary(content, name):
    return [(shape(each), each.players, each.outcome) for each in read_all(content, name)[0]]


@pytest.mark.parametrize(
    ("moves", "result", "black", "stones", "winner"),
    [
        ("white 3. -- d4 4. e5", "1-0", "ada", 3, 0),
        ("black 3. d4 e5", "1-0", "ben", 3, 1),
        ("black 3. d4 e5", "0-1", "ben", 3, 0),
        ("d4 3. e5 -- 4. black f6", "1/2-1/2", "ada", 5, None),
        ("d4 3. e5 -- 4. white -- 5. f6", "0-1", "ben", 5, 0),
    ],
)
def test_playok_goes_by_seat(moves, result, black, stones, winner):
    record = read(PLAYOK.format(moves=moves, result=result), "text")
    assert record.moves[:5] == ["h8", "i9", "c3", "d4", "e5"]
    assert (record.players[0], record.swap2_stones) == (black, stones)
    assert record.outcome == Outcome(winner, None, "adjudication")
    assert record.headers["Black rating"] == {"ada": "1500", "ben": "1600"}[black]
    assert (record.headers["Date"], record.start.game.rule) == ("2021-02-03", "standard")


def test_playoks_renju_offers_two_fifth_moves():
    text = '[Site "kurnik"]\n[Black "ada"]\n[White "ben"]\n\n'
    text += "1. h8 -- 2. h9 -- 3. h7 black 4. h6 i8 5. -- j8 6. j8 -- 7. g8 f7 0-1"
    record = read(text, "text")
    assert record.moves == ["h8", "h9", "h7", "h6", "j8", "g8", "f7"]
    assert (record.start.game, record.players, record.outcome.winner) == (RENJU, ("ben", "ada"), 0)


def test_a_damaged_game_of_several_is_named():
    good, bad = TEXTS["a.txt"], TEXTS["a.txt"].replace("e5", "h8")
    records, faults = read_all(f"{good}\n{bad}\n{good}", "a.txt")
    assert len(records) == 2
    assert faults == ["'a.txt': game 2, line 13: move 5: cannot play 'h8': that point is taken"]


def test_a_database_of_renju_net():
    (first, second), _ = read_all(RIF, "a.rif")
    assert (first.moves, first.players) == (["h8", "i9", "j10"], ("Ada Ash", "Ben"))
    assert (first.start.game, first.outcome.winner) == (RENJU, None)
    assert first.headers == {
        **{"Event": "Spring & Co", "Date": "2020-03-01", "Round": "2"},
        **{"Rules": "Taraguchi-10", "5A": "j9"},
    }
    assert (second.start.game.rule, second.outcome.winner) == ("standard", 1)


def test_xml_cannot_define_entities():
    bomb = (
        '<!DOCTYPE database [<!ENTITY a "h8">]>\n<database><game><move>&a;</move></game></database>'
    )
    with pytest.raises(RecordError, match="line 2: its XML is damaged: undefined entity"):
        read(bomb, "a.rif")


def test_lists_of_points():
    record = read(TEXTS["a.rec"], "a.rec")
    assert (record.moves, record.players) == (["k10", "j11", "k11"], ("Ada", "Ben"))
    assert read(TEXTS["a.sav"], "a.sav").moves == ["h8", "i9", "o15"]
    assert read(bytes([3, 112, 0, 224]), "a.pos").moves == ["h8", "a15", "o1"]
    assert read("H0 H1\n", "a.sav").moves == ["1"]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "\n" + text.replace("\n", " \n\n"),
        lambda text: text.rstrip(),
    ],
)
@pytest.mark.parametrize("name", TEXTS)
def test_texts_read_alike_however_they_are_saved_or_pasted(name, change):
    expected = summary(TEXTS[name], name)
    assert summary(change(TEXTS[name]), name.upper()) == expected
    assert summary(change(TEXTS[name]), "text") == expected
    assert summary(f"My games\n{change(TEXTS[name]).lstrip(chr(0xFEFF))}", name) == expected


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (bytes([200, 112]), "a.pos", "its first byte counts 200 moves, but 1 follow"),
        (bytes([1, 230]), "a.pos", "move 1 is off the board"),
        ("15\n15\n999999999999\n7 7\n", "a.sav", "counts '999999999999' moves, but 1 follow"),
        ("15\n15\n1\n7 x\n", "a.sav", "line 4: expected a row and a column"),
        ("Ada\nBen\n10,20,0\n", "a.rec", "line 3: move 1 is off the board"),
        (TEXTS["a.txt"].replace("61,15", "20"), "a.txt", "GameType '20' is not Gomoku"),
        (RIF.replace("</games>", ""), "a.rif", "its XML is damaged"),
        (HEADER + b"\x78\x08never ends", "a.lib", "cut short in the text at byte 22"),
        (HEADER + b"\x78\x00\xf3\x40", "a.lib", "damaged at byte 22"),
        (HEADER + b"\x78\x00" * 9999, "a.lib", "damaged at byte 924"),
        (HEADER.replace(b"\x03", b"\x04"), "a.lib", "version 4.4"),
        (b"!<arch>\n", "a.lib", "it is no RenLib library"),
    ],
)
def test_faults_are_named(content, name, cause):
    with pytest.raises(RecordError, match=cause):
        read(content, name)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *((name, text.encode()) for name, text in TEXTS.items()),
        ("a.lib", LIBRARY),
        ("a.pos", bytes([5, 112, 126, 128, 96, 143])),
    ],
)
def test_fuzzed_files_open_whole_or_are_refused(name, content):
    chooser, opened = random.Random(name), 0
    for _ in range(300):
        spoilt = bytearray(content)
        for _ in range(chooser.randint(1, 3)):
            at, source = (chooser.randrange(len(spoilt)) for _ in range(2))
            pieces = [b"", chooser.randbytes(1), spoilt[source : source + 4]]
            spoilt[at : at + chooser.randint(0, 1)] = chooser.choice(pieces)
        with contextlib.suppress(RecordError):
            for record in read_all(bytes(spoilt), name)[0]:
                opened += 1
                assert all(map(record.start.play, [*record.variations, record.moves]))
                assert shape(read(encode_games([record], "a.ply"), "a.ply")) == shape(record)
    assert opened >= 20


def test_a_library():
    record = read(LIBRARY, "any name")
    assert (record.start.game, record.moves) == (RENJU, ["h8", "i9", "j10"])
    assert record.variations == [["h8", "h9"]]
    centre = record.root.children[0]
    assert (centre.comment, centre.labels) == ("Top\ntwo\nthree", {"h9": "a", "g7": "bb"})
    assert encode_games([record], "a.lib") == LIBRARY


def test_old_libraries_and_chinese_ones():
    assert read(b"\x78\x20Ol\xe4\0\x69\x40", "a.lib").root.children[0].comment == "Old"
    text = "黑方必胜，这是花月的基本变化"  # noqa: RUF001
    assert (
        read(HEADER + b"\x78\x48" + text.encode("gbk") + b"\0\0", "a.lib").root.end().comment
        == text
    )


def test_a_library_tells_its_rule_and_what_it_loses():
    moves = "g8 a1 i8 a3 h7 a5 h9 a7 h8 a9"  # h8 makes two threes
    content = encode_games([Record.of(plywise.game("gomoku").start(), moves)], "a.lib")
    assert read(content, "a.lib").start.game.rule == "freestyle"
    [record], [fault] = read_all(content, "a.lib", RENJU)
    assert len(record.moves) == 8 and "1 of its moves are left out, as renju" in fault
    [record], [fault] = read_all(content[:-4], "a.lib")
    assert len(record.moves) == 8 and "cut short" in fault


@pytest.mark.parametrize("name", ["a.ply", "a.sgf", "a.lib"])
def test_renju_has_its_pass(name):
    record = Record.of(RENJU.start(), "h8 pass i8 a1 pass pass")
    assert record.outcome == Outcome(None, None, "two passes")
    again = read(encode_games([record], name), name)
    assert shape(again) == shape(record) and again.outcome == record.outcome


def test_a_pass_is_played_and_reviewed_but_never_searched(tmp_path):
    position = RENJU.start().play("h8 a1 i8 a3 j8")
    assert "pass" not in position.moves()
    assert plywise.analyse(position.play("pass"), depth=3).lines[0].score.result == "win"
    with pytest.raises(plywise.Error, match="moves cannot hold a pass"):
        plywise.Engine().analyse(position, moves=["pass"])
    with pytest.raises(plywise.UnreadableMoveError):
        plywise.game("gomoku").start().play("pass")
    (file := tmp_path / "a.txt").write_text("h8 h9 i8 i9 j8 pass k8")
    printed = run("review", file, "--game", RENJU, "--depth", 3).stdout
    assert "blunder" in next(line for line in printed.lower().splitlines() if "pass" in line)


def random_library(seed, size=2600):
    """Dense enough for fives and fouls. Each move is checked by the rules as they are played."""
    chooser, record = random.Random(seed), Record(RENJU.start())
    patch = [f"{column}{row}" for column in "efghij" for row in range(5, 11)]
    places = [(record.root, record.start)]
    while len(places) < size:
        node, position = chooser.choice(places[-30:] if chooser.random() < 0.97 else places)
        with contextlib.suppress(plywise.MoveError):
            after, move = position.after(chooser.choice([*patch, "pass"]))
            places.append((child := node.child(move, position.turn), after))
            child.comment = f"é {len(places)}" * (chooser.random() < 0.1)
            node.labels |= {chooser.choice(patch): "x"} if chooser.random() < 0.1 else {}
    return record


@pytest.fixture(scope="module")
def original():
    return random_library(1)


@pytest.fixture
def large(original, monkeypatch):
    monkeypatch.setattr(renlib, "MOST_UNPACKED", 100)
    return read(encode_games([original], "a.lib"), "a.lib")


def unpacked(record):
    return sum(1 for _ in record.root.walk(unpacks=False))


@pytest.mark.thorough
def test_a_large_library_unpacks_only_what_is_visited(original, large):
    assert large.moves == original.moves and unpacked(large) < 100
    assert encode_games([large], "a.lib") == encode_games([original], "a.lib")
    copy = pickle.loads(pickle.dumps(large))
    assert unpacked(large) < 100
    assert shape(large) == shape(copy) == shape(original)


def test_the_compiled_check_cuts_what_the_rules_refuse(original):
    """Under the standard rule, passes are refused, and so is play after a five."""
    [record], [fault] = read_all(encode_games([original], "a.lib"), "a.lib", "gomoku:rule=standard")
    expected = [node.path() for node in original.root.walk() if "pass" not in node.path()]
    assert [node.path() for node in record.root.walk()] == expected
    assert f"{len(shape(original)) - len(expected):,} of its moves are left out" in fault


def test_a_large_library_is_saved_edited_and_restored(original, large, tmp_path):
    library = Library(tmp_path / "games.sqlite")
    [number] = library.add([large])
    line = max(original.variations, key=len)
    session = GameSession.resume(library, number)
    session.go_to(session.record.root.follow(line[:2]))
    session.remove_move()
    session = GameSession.resume(library, number)
    assert session.record.root.follow(line).path() == line[:1]
    session.restore()
    session.annotate(line, "Mine")
    stored = library.load(number)[0].record
    assert unpacked(stored) < 300 and stored.root.follow(line).comment == "Mine"
    stored.root.follow(line).comment = original.root.follow(line).comment
    assert sorted(shape(stored), key=str) == sorted(shape(original), key=str)
    library.remove([number])
    library.bring_back(number)
    assert library.load(number)[0].record.root.follow(line).path() == line
