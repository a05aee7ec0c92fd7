"""What real `.psq`, SGF and `.ply` files mean, and that all we write reads back the same."""

import copy
import pickle
import random
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import DATA, ROOT, TIC_TAC_TOE, random_game

import plywise
from plywise import Outcome, Record
from plywise.records import plain
from plywise.records.files import describe_loss, format_games, parse_games
from plywise.records.library import Library
from plywise.records.record import MAX_NODES, Node

GOMOKU = plywise.game("gomoku")
DRAW = Outcome(None, None, "adjudication")
FOUR_MOVES = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,0\n9,9,0\n7,7,0\n"
FIVE_MOVES = ";B[hh];W[hg];B[jf];W[ig];B[ie]"


def read_all(text, name, game=None, **options):
    content = text.encode() if isinstance(text, str) else text
    return list(parse_games(content, name, game, pytest.fail, **options).values())


def read(text, name, game=None, **options):
    [record] = read_all(text, name, game, **options)
    return record


def rewritten(record, name):
    return read(format_games([record], name), name)


def everything(record):
    nodes = [
        (node.move, node.side, node.comment, node.labels, node.passes, len(node.children))
        for node in record.root.walk()
    ]
    return record.start, record.players, record.outcome, record.headers, nodes


def forfeit_by(side):
    return Outcome(1 - side, None, "forfeit")


@pytest.mark.parametrize(
    ("ending", "outcome"),
    [
        ("One\nTwo\n-1\n0,Renju\n", DRAW),
        ("One\nTwo\n-1\n1,Renju\n", forfeit_by(0)),
        ("One\nTwo\n-1\n2,Renju\n", forfeit_by(0)),
        ("One\nTwo\n15\n", forfeit_by(0)),
        ("One\nTwo\n-1\n", forfeit_by(0)),
        ("One\nTwo\n0\n", None),
        ("-1\n", None),
        ("", None),
        *(
            (f"{point},0\nOne\nTwo\n-1\n{result},Renju\n", forfeit_by(0))
            for point in ("8,8", "0,0", "16,1", "-1,-1")
            for result in (1, 2)
        ),
        ("9,7,0\n", forfeit_by(0)),
    ],
)
def test_how_a_psq_game_ended(ending, outcome):
    record = read(FOUR_MOVES + ending, "a.psq")
    assert (record.moves, record.outcome) == (["h8", "i9", "i7", "g9"], outcome)


def test_a_renju_game_that_the_judge_drew_at_move_200():
    # In this pattern no line has three stones of one colour in a row.
    sides = [[], []]
    for x, y in ((x, y) for y in range(1, 16) for x in range(1, 16)):
        sides[(x // 2 + y) % 2].append(f"{x},{y},7\n")
    moves = "".join(black + white for black, white in zip(*(s[:100] for s in sides), strict=True))
    record = read(f"Piskvorky 15x15, 11:11, 0\n{moves}One\nTwo\n-1\n0,Renju\n", "a.psq")
    assert (len(record.moves), record.outcome) == (200, DRAW)


def test_a_psq_heading_says_which_name_began_and_the_league_is_kept():
    text = FOUR_MOVES + "One\nTwo\n-1\n1,Standard2\n"
    assert read(text, "a.psq").players == ("One", "Two")
    assert read(text.replace("11, 0", "11, 1"), "a.psq").players == ("Two", "One")
    assert read(text, "a.psq").headers == {"Event": "Standard2"}


@pytest.mark.parametrize("name", ["a.psq", "a.sgf", "a.ply"])
@pytest.mark.parametrize("moves", ["", "h8", "h8 i9"])
def test_every_result_reads_back(name, moves):
    reasons = ("resignation", "forfeit", "adjudication")
    for ruling in (None, DRAW, *(Outcome(side, None, why) for side in (0, 1) for why in reasons)):
        record = Record.of(plywise.game("gomoku:rule=renju").start(), moves, ["1,x", "0"])
        record.ruling = ruling
        back = rewritten(record, name)
        assert (back.final, back.outcome, back.headers) == (record.final, ruling, {})
        assert describe_loss([record], name) is None


def test_what_a_format_drops_is_named():
    record = read("(;DT[2024];B[hh]C[good]LB[aa:A](;W[ii];B[])(;W[gg]))", "a.sgf")
    assert describe_loss([record], "a.psq") == (
        "A .psq file has no room for variations, comments, labels, passes or headers such as the "
        "date."
    )
    assert describe_loss([record], "a.sgf") is describe_loss([record], "a.ply") is None
    record = read("Game: kalah\nFirst: Ada\nRuling: first wins by resignation\n1", "a.ply")
    assert "players' names or a result off the board" in describe_loss([record], "a.sav")
    assert rewritten(record, "a.sav").outcome is None


@pytest.mark.parametrize(
    ("root", "rule", "outcome", "headers"),
    [
        ("GM[4]RE[B+Draw]", "freestyle", DRAW, {}),
        ("GM[4]RE[w+draw]", "freestyle", DRAW, {}),
        ("GM[4]RE[Void]", "freestyle", None, {"Result": "Void"}),
        ("GM[5]AP[ZJRenju]", "freestyle", None, {"AP": "ZJRenju"}),
        ("5A[gg][ii]RE[W+Resign]", "freestyle", Outcome(1, None, "resignation"), {"5A": "gg\tii"}),
        ("RU[Yamaguchi]RE[B+R]", "renju", Outcome(0, None, "resignation"), {"Rules": "Yamaguchi"}),
        ("RU[Soosyrv-8]", "renju", None, {"Rules": "Soosyrv-8"}),
        (
            "DT[2024-01-01]EV[5A club]RO[3]GN[ ]GC[a\nb]",
            "freestyle",
            None,
            {"Date": "2024-01-01", "Event": "5A club", "Round": "3", "Notes": "a\nb"},
        ),
    ],
)
def test_what_an_sgf_root_says_is_kept(root, rule, outcome, headers):
    record = read(f"(;{root}{FIVE_MOVES})", "pasted")
    assert record.moves == ["h8", "h9", "j10", "i9", "i11"]
    assert (record.start.game.rule, record.outcome, record.headers) == (rule, outcome, headers)
    for name in ("a.sgf", "a.ply"):
        assert everything(rewritten(record, name)) == everything(record)


@pytest.mark.parametrize(("passes", "count"), [(";W[tt]", 1), (";W[]", 1), (";W[];B[tt]", 2)])
def test_a_final_pass_is_kept(passes, count):
    record = read(f"(;GM[4]RE[Draw]{FIVE_MOVES}{passes})", "a.sgf")
    assert (len(record.moves), record.root.end().passes, record.outcome) == (5, count, DRAW)
    for name in ("a.sgf", "a.ply"):
        assert everything(rewritten(record, name)) == everything(record)


def test_tt_is_a_point_of_a_large_board():
    assert read("(;SZ[20];B[tt])", "a.sgf").moves == ["t1"]


def test_labels_are_kept_by_their_cell():
    record = read("(;LB[hh:centre];B[hh]LB[hg:a: b][zz:off]LB[ig:斜])", "a.sgf")
    labels = [node.labels for node in record.root.walk()]
    assert labels == [{"h8": "centre"}, {"h9": "a: b", "i9": "斜"}]


@pytest.mark.parametrize(
    ("stones", "turn"),
    [("AB[hh][ig][gg]AW[gi][gh]", 1), ("AB[hh]AW[gi]", 0), ("AB[hh]PL[B]", 0), ("AB[hh];B[aa]", 0)],
)
def test_who_moves_after_set_up_stones(stones, turn):
    assert read(f"(;GM[4]{stones})", "a.sgf").start.turn == turn


def test_each_sgf_game_has_its_own_encoding():
    # In Shift JIS and Big5, the second bytes of these are a backslash and a closing bracket.
    games = [
        ("Jürgen", "latin-1", "CA[ISO-8859-1]"),
        ("中村", "utf-8", "CA[UTF-8]"),
        ("江表", "shift_jis", "CA[Shift_JIS]"),
        ("René", "latin-1", ""),
        ("也功", "big5", "CA[Big5]"),
        ("镕", "gbk", "CA[GBK]"),
        ("René", "utf-8", ""),
    ]
    for layout in ("(;FF[4]{1}PB[{0}];B[hh]C[:) {0}])", "(;PB[{0}]{1}C[CA[x];B[hh]C[:) {0}])\n"):
        content = b"".join(layout.format(name, said).encode(real) for name, real, said in games)
        found = [(each.players[0], each.root.end().comment) for each in read_all(content, "a.sgf")]
        assert found == [(name, f":) {name}") for name, _, _ in games]


def test_a_wrong_encoding_loses_no_move():
    assert read("(;CA[UTF-8];B[hh]C[天元];W[ih])".encode("gbk"), "a.sgf").moves == ["h8", "i8"]
    # Read as GBK, half a character would swallow the bracket.
    assert read(b"(;CA[GB2312];B[hh]LB[aa:\xbd];W[ih])", "a.sgf").moves == ["h8", "i8"]


def test_a_game_with_a_broken_beginning_loses_no_other():
    good, faults = b"(;GM[4];B[hh])\n", []
    content = good + b"(GM[4];B[aa](;W[bb])(;W[cc]))\n" + good
    records = parse_games(content, "a.sgf", None, faults.append)
    assert {number: each.moves for number, each in records.items()} == {1: ["h8"], 3: ["h8"]}
    assert list(map(str, faults)) == ["'a.sgf': game 2, line 2: an SGF game begins with '(;'"]


@pytest.mark.parametrize(
    "layout", ["(;PB[{}];B[hh])", FOUR_MOVES + "{}\nTwo\n-1\n", "Game: kalah\nFirst: {}\n"]
)
def test_names_in_an_encoding_that_is_not_named(layout):
    for name in ("Jürgen", "René", "é", "½", "ÉÉÉ", "ÀÁÂÃÄÅ", "«Åsa»"):
        for encoding in ("utf-8", "latin-1"):
            assert read(layout.format(name).encode(encoding), "text").players[0] == name
    for name in ("Я", "中", "김", "ő", "😀"):
        assert read(layout.format(name), "text").players[0] == name


def test_a_note_may_follow_an_sgf_game():
    assert read("(;GM[4];B[hh])\nFrom the club's site (thanks!)\n", "a.sgf").moves == ["h8"]


def test_a_ply_file_of_version_1_reads_and_is_written_as_it_was():
    path = DATA / "record_format_1.ply"
    swap2, mancala, foul = records = plywise.read_games(path)
    assert (swap2.players, swap2.swap2_stones) == (("Jürgen", "中村"), 3)
    assert swap2.moves == ["h8", "h9", "j10", "i9", "i11"]
    assert swap2.variations == [["h8", "i9", "g7"], ["h8", "i9", "j10"]]
    assert swap2.root.comment == "@h8 is the centre"
    assert swap2.root.children[0].comment == "Game: A vs. B\nPlywise record 1\n{\\u0041}"
    assert swap2.outcome == Outcome(1, None, "resignation")
    assert (mancala.start.turn, mancala.moves) == (1, ["2", "1"])
    assert foul.outcome == Outcome(1, None, "foul")
    assert plain.write(records) == path.read_text("utf-8")


@pytest.mark.parametrize("version", [1, 2])
def test_headers_are_read_under_either_heading(version):
    text = f"Plywise record {version}\nDATE=2024-01-01\nGame: gomoku\nEvent: club\n\nh8 i9 {{a: b}}"
    record = read(text, "a.ply")
    assert (record.moves, record.headers) == (["h8", "i9"], {"Date": "2024-01-01", "Event": "club"})


def test_the_manuals_example_of_version_2():
    manual = (ROOT / "docs" / "records.md").read_text("utf-8")
    text = manual.split("```text\n")[1].split("```")[0]
    record = read(text, "a.ply")
    assert record.headers == {"Date": "2024-01-01", "Notes": "Played on\nthe train"}
    assert record.root.children[0].labels == {"h9": "direct", "i9": "indirect"}
    assert record.moves == ["h8", "h9", "j10", "pass"]


@pytest.mark.parametrize(
    ("field", "value", "version"),
    [
        ("comment", "@ {\\u0041}\n\x1b", 1),
        ("comment", "a\rb", 2),
        ("labels", {"h8": "A"}, 2),
        ("passes", 1, 2),
    ],
)
def test_version_2_is_written_only_when_it_is_needed(field, value, version):
    record = Record.of(GOMOKU.start(), "h8")
    setattr(record.root.end(), field, value)
    assert plain.write([record]).startswith(f"Plywise record {version}\n")
    assert everything(rewritten(record, "a.ply")) == everything(record)


def test_moves_that_look_like_fields_are_moves(tmp_path):
    source = Path(TIC_TAC_TOE).read_text("utf-8") + '\ndef name(move):\n    return f"x={move}"\n'
    (tmp_path / "equals.py").write_text(source, "utf-8")
    game = plywise.game(tmp_path / "equals.py")
    for comment, headers in (("", {}), ("a\nFirst: b", {}), ("a", {"x": "1", "Date": "x=1"})):
        record = Record.of(game.start(), game.start().moves()[:2])
        record.root.end().comment, record.headers = comment, headers
        assert everything(read(plain.write([record]), "a.ply", game)) == everything(record)


PIECES = [
    *'{}[]()\\;:="@ é\n\r\t\0\x1b\x85\u2028\ufeff\ud800',
    *("Plywise record 1", "Piskvorky 9x9", "H0 ", "(;FF[4]", "CA[x", "\\u0041", "pass"),
    *("Game", "Game: a.py", "first", "date", "Date", "Rules", "RIF", "DT", "SZ", "TR", "5A", "a1"),
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=5).map("".join)
RECORDS = st.tuples(
    st.integers(0, 1000),
    st.lists(TEXTS, min_size=2, max_size=2),
    st.lists(TEXTS, min_size=1, max_size=3),
    st.dictionaries(TEXTS, TEXTS, max_size=3),
)


def build(parts, clean):
    seed, names, comments, headers = parts
    chooser, start = random.Random(seed), plywise.game("gomoku:size=5").start()
    record = Record.of(start, "", names)
    record.headers = {clean(name): clean(value) for name, value in headers.items()}
    for _ in range(5):
        node = chooser.choice(list(record.root.walk()))
        position = start.play(node.path())
        node.child(chooser.choice(position.moves()), position.turn)
        node.comment = clean(chooser.choice(comments))
        if seed % 2:
            node.labels[chooser.choice(start.moves())] = clean(chooser.choice(comments))
    record.root.end().passes = int(seed % 5 == 4)
    return record


def replacing(characters, by):
    return lambda text: "".join(by if each in characters else each for each in text)


SURROGATES = set(map(chr, range(0xD800, 0xE000)))


@pytest.mark.thorough
@settings(max_examples=200)
@given(RECORDS)
@example((0, ["{", "}"], [""], {}))
def test_any_text_survives_ply_and_the_library(tmp_path_factory, parts):
    record, expected = build(parts, str), everything(build(parts, replacing(SURROGATES, "\ufffd")))
    assert list(map(everything, read_all(plain.write([record] * 2), "text"))) == [expected] * 2
    library = Library(tmp_path_factory.getbasetemp() / "any-text.sqlite")
    assert everything(library.load(*library.add([record]))[0].record) == expected


@pytest.mark.thorough
@settings(max_examples=200)
@given(RECORDS)
def test_any_text_survives_sgf_but_for_its_kinds_of_space(parts):
    def clean(text):
        return replacing({"\0", *SURROGATES}, "?")(replacing("\r\t\v\f", " ")(text)).strip()

    assert rewritten(build(parts, str), "a.sgf").moves == build(parts, str).moves
    record = build(parts, clean)
    found = read_all(format_games([record] * 2, "a.sgf"), "text")
    assert list(map(everything, found)) == [everything(record)] * 2


@given(st.lists(TEXTS, min_size=2, max_size=2))
def test_no_name_changes_a_psq_game(names):
    record = Record.of(GOMOKU.start(), "h8 i9", names)
    back = read(format_games([record], "a.psq"), "text")
    assert (back.final, back.outcome, back.headers) == (record.final, None, {})
    assert all(back.players[side].endswith(record.name_of(side)) for side in (0, 1))


def deep_record(moves):
    record = Record(GOMOKU.start())
    node = record.root
    for ply in range(moves):
        node = node.child("a1", ply % 2)
    return record


def test_what_could_not_be_read_back_is_not_written():
    with pytest.raises(plywise.Error, match="at most 100,000 moves"):
        plain.write([deep_record(MAX_NODES + 1)])
    record = deep_record(2001)
    for node in record.root.end().line():
        node.parent.children.insert(0, Node("b1", node.side, node.parent))
    with pytest.raises(plywise.Error, match="nested at most"):
        plain.write([record])


@pytest.mark.thorough
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_records_of_any_depth_are_pickled_and_copied(clone):
    positions, moves = random_game("gomoku:size=22,rule=standard", 1)
    assert len(moves) >= 200
    rich = read("(;DT[2024]RE[B+R];B[hh]C[good]LB[aa:A](;W[ii];B[])(;W[gg]))", "a.sgf")
    for record in (Record.of(positions[0], moves), deep_record(MAX_NODES), rich):
        twin = clone(record)
        assert twin.moves == record.moves and twin.root is not record.root
    assert everything(twin) == everything(rich)
    twin.headers.clear()
    twin.root.children[0].labels.clear()
    assert rich.headers and rich.root.children[0].labels


@pytest.mark.parametrize("players", [None, 2, "ab", ["a"], ["a", "b", "c"], [1, 2], ["a", None]])
def test_bad_players_are_named(players):
    with pytest.raises(plywise.RecordError, match=r"^players cannot be .*two names.*$"):
        Record.of(GOMOKU.start(), "h8", players)


def test_other_bad_arguments_are_named(tmp_path):
    record, path = Record.of(GOMOKU.start()), tmp_path / "a.ply"
    plywise.write_games(path, iter([record]))
    for cause, call in [
        ("start cannot be", lambda: Record.of(GOMOKU)),
        ("path cannot be", lambda: plywise.read_games(None)),
        ("unknown game", lambda: plywise.read_games(path, 3)),
        ("on_error cannot be", lambda: plywise.read_games(path, on_error="ignore")),
        ("path cannot be", lambda: plywise.write_games(3, [record])),
        ("records cannot be", lambda: plywise.write_games(path, record)),
        ("records cannot be", lambda: plywise.write_games(path, "h8 i9")),
        ("records cannot be", lambda: plywise.write_games(path, [GOMOKU.start()])),
        (
            "headers cannot be",
            lambda: plywise.write_games(path, [Record(GOMOKU.start(), headers={"Round": 3})]),
        ),
    ]:
        with pytest.raises(plywise.Error, match=f"^{cause}.*$"):
            call()
    assert len(plywise.read_games(path)) == 1
